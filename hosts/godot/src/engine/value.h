// Godot's Variant in C.
//
// Every gd_value is borrowed. Those that functions here return belong to the innermost scope, which
// each call from the engine opens and closes, so code that uses them frees nothing. To keep one for
// longer, gd_hold it. Objects that others may free are kept as ids.
#ifndef HEFT_GODOT_VALUE_H
#define HEFT_GODOT_VALUE_H

#include "affine.h"
#include "api.h"

typedef struct gd_value {
    uint64_t opaque[3];
} gd_value;

// A StringName or a String by itself.
typedef struct gd_word {
    void *opaque;
} gd_word;

typedef GDObjectInstanceID gd_id;

#define GD_NIL ((gd_value){{0}})

void gd_values_start(void);

typedef uint32_t gd_scope;
gd_scope gd_scope_open(void);
void gd_scope_close(gd_scope scope);

// Gives the scope a value that the engine has just made.
gd_value gd_adopt(gd_value value);

// A reference of the scope's own, to what may be let go of meanwhile.
gd_value gd_copy(gd_value value);

// Replaces what `slot` holds. A zeroed slot holds nil, and holding nil lets go.
void gd_hold(gd_value *slot, gd_value value);

// Zeroed memory that lasts as long as the scope.
void *gd_scratch(size_t size);

// Text that lasts as long as the scope.
__attribute__((format(__printf__, 1, 2))) const char *gd_format(const char *format, ...);

// The StringName of ASCII text that is never changed or freed, such as a literal.
const gd_word *gd_intern(const char *lasting);

// From the type's own layout, and back to it. gd_peek is null for a value of another type.
gd_value gd_wrap(gd_type type, const void *data);
void *gd_peek(const gd_value *value, gd_type type);

gd_type gd_type_of(gd_value value);
bool gd_is_nil(gd_value value); // a freed object too

// As the type's constructor converts it, or nil. With a nil `value`, the type's empty value.
gd_value gd_convert(gd_type type, gd_value value);

// What GDScript's str_to_var reads.
gd_value gd_parse(const char *text);

gd_value gd_bool(bool value);
gd_value gd_int(int64_t value);
gd_value gd_bits(uint64_t value);
gd_value gd_float(double value);
gd_value gd_string(const char *text);
gd_value gd_name(const char *lasting);
gd_value gd_vector2(heft_vec2 value);
gd_value gd_vector3(heft_vec3 value);
gd_value gd_quaternion(heft_quat value);
gd_value gd_transform(gd_affine value);
gd_value gd_pose(heft_transform value);
gd_value gd_colour(float red, float green, float blue, float alpha);
gd_value gd_object(gd_id id); // nil once it is freed
gd_value gd_same(gd_value value);

// Zero, or the identity, for a value of another type.
bool gd_to_bool(gd_value value);
int64_t gd_to_int(gd_value value);
uint32_t gd_to_count(gd_value value);
double gd_to_double(gd_value value);
float gd_to_float(gd_value value);
const char *gd_to_text(gd_value value); // any value, as print shows it
heft_vec2 gd_to_vector2(gd_value value);
heft_vec3 gd_to_vector3(gd_value value);
gd_affine gd_to_affine(gd_value value);
gd_id gd_to_id(gd_value value);

// clang-format off
#define GD_VALUE(x) _Generic((x), \
    gd_value: gd_same, bool: gd_bool, int32_t: gd_int, uint32_t: gd_int, int64_t: gd_int, \
    uint64_t: gd_bits, float: gd_float, double: gd_float, char *: gd_string, \
    const char *: gd_string, heft_vec2: gd_vector2, heft_vec3: gd_vector3, \
    heft_quat: gd_quaternion, gd_affine: gd_transform, heft_transform: gd_pose)(x)
// clang-format on

#endif
