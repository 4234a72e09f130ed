#include "call.h"

#include "memory.h"

#include <ctype.h>
#include <string.h>

gd_value gd_call(gd_value target, const char *method, const gd_value *arguments, uint32_t count) {
    if (gd_is_nil(target)) {
        return GD_NIL;
    }
    GDExtensionConstVariantPtr pointers[GD_MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
    gd_value result;
    GDExtensionCallError error;
    gd.variant_call(&target, gd_intern(method), pointers, count, &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        gd_error(GD_NIL, gd_format("could not call %s on %s (error %d, argument %d)", method,
                                   gd_to_text(target), (int)error.error, (int)error.argument));
    }
    return gd_adopt(result);
}

gd_value gd_get(gd_value from, gd_value key) {
    if (gd_is_nil(from)) {
        return GD_NIL;
    }
    gd_value result;
    GDExtensionBool valid;
    gd.variant_get(&from, &key, &result, &valid);
    gd_adopt(result);
    return valid ? result : GD_NIL;
}

void gd_set(gd_value into, gd_value key, gd_value value) {
    GDExtensionBool valid = true;
    if (!gd_is_nil(into)) {
        gd.variant_set(&into, &key, &value, &valid);
    }
    if (!valid) {
        gd_error(GD_NIL, gd_format("could not set %s of %s", gd_to_text(key), gd_to_text(into)));
    }
}

uint32_t gd_size(gd_value container) {
    return gd_to_count(GD_CALL(container, "size"));
}

gd_value gd_array(void) {
    return gd_convert(GD_TYPE(ARRAY), GD_NIL);
}

gd_value gd_typed_array(gd_type type, const char *class_name) {
    gd_value array = gd_array();
    gd_value name = gd_convert(GD_TYPE(STRING_NAME), gd_string(class_name));
    gd.array_set_typed(gd_peek(&array, GD_TYPE(ARRAY)), type, gd_peek(&name, GD_TYPE(STRING_NAME)),
                       &GD_NIL);
    return array;
}

gd_value gd_dictionary(void) {
    return gd_convert(GD_TYPE(DICTIONARY), GD_NIL);
}

gd_value gd_packed(gd_type type, uint32_t count, void **items) {
    gd_value packed = gd_convert(type, GD_NIL);
    GD_CALL(packed, "resize", count);
    *items = (void *)gd_items(packed);
    return packed;
}

const void *gd_items(gd_value packed) {
    if (gd_size(packed) == 0) {
        return NULL;
    }
    gd_type type = gd_type_of(packed);
    const void *array = gd_peek(&packed, type);
    switch (type) {
    case GD_TYPE(PACKED_BYTE_ARRAY):
        return gd.packed_byte_array_operator_index_const(array, 0);
    case GD_TYPE(PACKED_INT32_ARRAY):
        return gd.packed_int32_array_operator_index_const(array, 0);
    case GD_TYPE(PACKED_FLOAT32_ARRAY):
        return gd.packed_float32_array_operator_index_const(array, 0);
    case GD_TYPE(PACKED_VECTOR2_ARRAY):
        return gd.packed_vector2_array_operator_index_const(array, 0);
    case GD_TYPE(PACKED_VECTOR3_ARRAY):
        return gd.packed_vector3_array_operator_index_const(array, 0);
    case GD_TYPE(PACKED_COLOR_ARRAY):
        return gd.packed_color_array_operator_index_const(array, 0);
    default:
        return NULL;
    }
}

gd_value gd_new(const char *class_name) {
    GDExtensionObjectPtr object = gd.classdb_construct_object(gd_intern(class_name));
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

gd_value gd_singleton(const char *name) {
    GDExtensionObjectPtr object = gd.global_get_singleton(gd_intern(name));
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

bool gd_is(gd_value value, const char *class_name) {
    // A build of Godot may leave a class out, and then has no tag for it.
    GDExtensionObjectPtr object = gd.object_get_instance_from_id(gd_to_id(value));
    void *tag = object != NULL ? gd.classdb_get_class_tag(gd_intern(class_name)) : NULL;
    return tag != NULL && gd.object_cast_to(object, tag) != NULL;
}

bool gd_in_editor(void) {
    return GD_ASK(gd_singleton("Engine"), "is_editor_hint");
}

typedef struct closure {
    gd_handler *handler;
    gd_id data;
} closure;

static void run_closure(void *user, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error) {
    (void)result;
    gd_value values[GD_MAX_ARGUMENTS] = {0};
    for (GDExtensionInt i = 0; i < count && i < GD_MAX_ARGUMENTS; i++) {
        values[i] = *(const gd_value *)arguments[i];
    }
    closure self = *(closure *)user;
    gd_scope scope = gd_scope_open();
    self.handler(self.data, values);
    gd_scope_close(scope);
    error->error = GDEXTENSION_CALL_OK;
}

static uint32_t hash_closure(void *user) {
    return (uint32_t)((closure *)user)->data;
}

static GDExtensionBool same_closure(void *a, void *b) {
    const closure *first = a;
    const closure *second = b;
    return first->handler == second->handler && first->data == second->data;
}

gd_value gd_callable(gd_id owner, gd_handler *handler, gd_id data) {
    closure *self = gd_allocate(sizeof *self);
    *self = (closure){handler, data};
    GDExtensionCallableCustomInfo2 info = {.callable_userdata = self,
                                           .token = gd.library,
                                           .object_id = owner,
                                           .call_func = run_closure,
                                           .free_func = gd_free,
                                           .hash_func = hash_closure,
                                           .equal_func = same_closure};
    uint64_t callable[2];
    gd.callable_custom_create2(callable, &info);
    gd_value value = gd_wrap(GD_TYPE(CALLABLE), callable);
    gd.variant_get_ptr_destructor(GD_TYPE(CALLABLE))(callable);
    return value;
}

static const char *describe(gd_value subject, const char *cause) {
    if (gd_is_nil(subject)) {
        return gd_format("Heft: %s", cause);
    }
    const char *class_name = gd_to_text(GD_CALL(subject, "get_class"));
    const char *name = "";
    if (gd_is(subject, "Node")) {
        bool inside = GD_ASK(subject, "is_inside_tree");
        name = gd_to_text(GD_CALL(subject, inside ? "get_path" : "get_name"));
    } else if (gd_is(subject, "Resource")) {
        name = gd_to_text(GD_CALL(subject, "get_path"));
    }
    return gd_format("%s%s%s: %s", class_name, *name != '\0' ? " " : "", name, cause);
}

void gd_error(gd_value subject, const char *cause) {
    gd.print_error(describe(subject, cause), "Heft", "addons/heft", 0, true);
}

void gd_warning(gd_value subject, const char *cause) {
    gd.print_warning(describe(subject, cause), "Heft", "addons/heft", 0, true);
}

void gd_add_warning(gd_value warnings, const char *cause) {
    if (cause != NULL) {
        GD_CALL(warnings, "append",
                gd_format("%c%s%s", toupper((unsigned char)cause[0]), cause + 1,
                          cause[strlen(cause) - 1] == '.' ? "" : "."));
    }
}
