#include "value.h"

#include "memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define STR_TO_VAR_HASH 1891498491
#define INTERNED_BITS 12 // room for several times the names that the extension has
#define KEPT_SLOTS 64    // of the pool, without asking for memory

static GDExtensionVariantFromTypeConstructorFunc wrappers[GD_TYPE(VARIANT_MAX)];
static GDExtensionVariantGetInternalPtrFunc peekers[GD_TYPE(VARIANT_MAX)];

typedef struct pooled {
    gd_value value;
    void *memory;
} pooled;

// Resources and scenes may be loaded on any thread, so each has its own.
static _Thread_local struct {
    pooled first[KEPT_SLOTS];
    pooled *rest;
    uint32_t count, capacity;
} pool;

void gd_values_start(void) {
    for (int type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); type++) {
        wrappers[type] = gd.get_variant_from_type_constructor((gd_type)type);
        peekers[type] = gd.variant_get_ptr_internal_getter((gd_type)type);
    }
}

static pooled *pool_slot(uint32_t index) {
    return index < KEPT_SLOTS ? &pool.first[index] : &pool.rest[index - KEPT_SLOTS];
}

static void pool_add(pooled item) {
    if (pool.count == KEPT_SLOTS + pool.capacity) {
        pool.capacity = 2 * pool.capacity + KEPT_SLOTS;
        pool.rest = gd_reallocate(pool.rest, pool.capacity * sizeof(pooled));
    }
    *pool_slot(pool.count++) = item;
}

gd_scope gd_scope_open(void) {
    return pool.count;
}

void gd_scope_close(gd_scope scope) {
    // Letting go of an object may call back into the extension, and so open further scopes.
    while (pool.count > scope) {
        pooled item = *pool_slot(--pool.count);
        gd.variant_destroy(&item.value);
        gd_free(item.memory);
    }
    if (pool.count == 0 && pool.rest != NULL) {
        gd_free(pool.rest);
        pool.rest = NULL;
        pool.capacity = 0;
    }
}

gd_value gd_adopt(gd_value value) {
    gd_type type = gd_type_of(value);
    if (type > GD_TYPE(FLOAT) && type != GD_TYPE(VECTOR3) && type != GD_TYPE(RID)) {
        pool_add((pooled){value, NULL});
    }
    return value;
}

gd_value gd_copy(gd_value value) {
    gd_value copy;
    gd.variant_new_copy(&copy, &value);
    return gd_adopt(copy);
}

void gd_hold(gd_value *slot, gd_value value) {
    gd_value old = *slot;
    gd.variant_new_copy(slot, &value);
    gd.variant_destroy(&old);
}

void *gd_scratch(size_t size) {
    void *memory = gd_allocate(size);
    pool_add((pooled){GD_NIL, memory});
    return memory;
}

const char *gd_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = gd_scratch(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

// Names are found by the address of their text, so a call by name hashes no string. A name is
// published only once it is made, and so only making one takes the lock.
const gd_word *gd_intern(const char *lasting) {
    static struct {
        _Atomic(const char *) text;
        gd_word name;
    } table[1 << INTERNED_BITS];
    static atomic_flag lock = ATOMIC_FLAG_INIT;
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    size_t at = (size_t)(((uintptr_t)lasting * golden_ratio) >> (64 - INTERNED_BITS));
    for (;; at = (at + 1) % (1 << INTERNED_BITS)) {
        if (atomic_load_explicit(&table[at].text, memory_order_acquire) == NULL) {
            while (atomic_flag_test_and_set(&lock)) {
            }
            if (table[at].text == NULL) {
                gd.string_name_new_with_latin1_chars(&table[at].name, lasting, true);
                table[at].text = lasting;
            }
            atomic_flag_clear(&lock);
        }
        if (atomic_load_explicit(&table[at].text, memory_order_acquire) == lasting) {
            return &table[at].name;
        }
    }
}

gd_value gd_wrap(gd_type type, const void *data) {
    gd_value value;
    wrappers[type](&value, (void *)data);
    return gd_adopt(value);
}

gd_type gd_type_of(gd_value value) {
    return gd.variant_get_type(&value);
}

void *gd_peek(const gd_value *value, gd_type type) {
    return gd_type_of(*value) == type ? peekers[type]((void *)value) : NULL;
}

bool gd_is_nil(gd_value value) {
    gd_type type = gd_type_of(value);
    if (type == GD_TYPE(OBJECT)) {
        return gd.object_get_instance_from_id(gd.variant_get_object_instance_id(&value)) == NULL;
    }
    return type == GD_TYPE(NIL);
}

gd_value gd_convert(gd_type type, gd_value value) {
    gd_type had = gd_type_of(value);
    if (had == type) {
        return value;
    }
    gd_value result = GD_NIL;
    GDExtensionCallError error;
    GDExtensionConstVariantPtr argument = &value;
    gd.variant_construct(type, &result, &argument, had != GD_TYPE(NIL), &error);
    gd_adopt(result);
    return error.error == GDEXTENSION_CALL_OK ? result : GD_NIL;
}

gd_value gd_parse(const char *text) {
    gd_value string = gd_string(text);
    gd_value result = GD_NIL;
    GDExtensionConstTypePtr argument = gd_peek(&string, GD_TYPE(STRING));
    gd.variant_get_ptr_utility_function(gd_intern("str_to_var"), STR_TO_VAR_HASH)(&result,
                                                                                  &argument, 1);
    return gd_adopt(result);
}

gd_value gd_bool(bool value) {
    GDExtensionBool byte = value;
    return gd_wrap(GD_TYPE(BOOL), &byte);
}

gd_value gd_int(int64_t value) {
    return gd_wrap(GD_TYPE(INT), &value);
}

gd_value gd_bits(uint64_t value) {
    return gd_wrap(GD_TYPE(INT), &value);
}

gd_value gd_float(double value) {
    return gd_wrap(GD_TYPE(FLOAT), &value);
}

static gd_value take_string(gd_word string) {
    gd_value value = gd_wrap(GD_TYPE(STRING), &string);
    gd.variant_get_ptr_destructor(GD_TYPE(STRING))(&string);
    return value;
}

gd_value gd_string(const char *text) {
    gd_word string;
    gd.string_new_with_utf8_chars(&string, text);
    return take_string(string);
}

gd_value gd_name(const char *lasting) {
    return gd_wrap(GD_TYPE(STRING_NAME), gd_intern(lasting));
}

gd_value gd_vector2(heft_vec2 value) {
    return gd_wrap(GD_TYPE(VECTOR2), &value);
}

gd_value gd_vector3(heft_vec3 value) {
    return gd_wrap(GD_TYPE(VECTOR3), &value);
}

gd_value gd_quaternion(heft_quat value) {
    return gd_wrap(GD_TYPE(QUATERNION), &value);
}

gd_value gd_transform(gd_affine value) {
    return gd_wrap(GD_TYPE(TRANSFORM3D), &value);
}

gd_value gd_pose(heft_transform value) {
    return gd_transform(gd_affine_rigid(value));
}

gd_value gd_colour(float red, float green, float blue, float alpha) {
    return gd_wrap(GD_TYPE(COLOR), (float[]){red, green, blue, alpha});
}

gd_value gd_object(gd_id id) {
    GDExtensionObjectPtr object = id != 0 ? gd.object_get_instance_from_id(id) : NULL;
    return object != NULL ? gd_wrap(GD_TYPE(OBJECT), &object) : GD_NIL;
}

gd_value gd_same(gd_value value) {
    return value;
}

bool gd_to_bool(gd_value value) {
    return gd.variant_booleanize(&value);
}

int64_t gd_to_int(gd_value value) {
    const int64_t *whole = gd_peek(&value, GD_TYPE(INT));
    return whole != NULL ? *whole : 0;
}

uint32_t gd_to_count(gd_value value) {
    return (uint32_t)gd_to_int(value);
}

double gd_to_double(gd_value value) {
    const double *number = gd_peek(&value, GD_TYPE(FLOAT));
    if (number != NULL) {
        return *number;
    }
    return gd_type_of(value) == GD_TYPE(BOOL) ? gd_to_bool(value) : (double)gd_to_int(value);
}

float gd_to_float(gd_value value) {
    return (float)gd_to_double(value);
}

const char *gd_to_text(gd_value value) {
    gd_word string = {0};
    gd.variant_stringify(&value, &string);
    GDExtensionInt length = gd.string_to_utf8_chars(&string, NULL, 0);
    char *text = gd_scratch((size_t)length + 1);
    gd.string_to_utf8_chars(&string, text, length);
    gd.variant_get_ptr_destructor(GD_TYPE(STRING))(&string);
    return text;
}

heft_vec2 gd_to_vector2(gd_value value) {
    const heft_vec2 *vector = gd_peek(&value, GD_TYPE(VECTOR2));
    return vector != NULL ? *vector : (heft_vec2){0, 0};
}

heft_vec3 gd_to_vector3(gd_value value) {
    const heft_vec3 *vector = gd_peek(&value, GD_TYPE(VECTOR3));
    return vector != NULL ? *vector : heft_v3(0, 0, 0);
}

gd_affine gd_to_affine(gd_value value) {
    const gd_affine *affine = gd_peek(&value, GD_TYPE(TRANSFORM3D));
    return affine != NULL ? *affine : gd_affine_identity();
}

gd_id gd_to_id(gd_value value) {
    return gd_type_of(value) == GD_TYPE(OBJECT) ? gd.variant_get_object_instance_id(&value) : 0;
}
