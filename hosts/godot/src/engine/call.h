// Calls into the engine by name, as GDScript makes them. No method's hash is built in, so one
// library serves later releases of Godot.
//
//     gd_value hit = GD_CALL(node, "to_local", point);
//
// A call on nil or on a freed object does nothing and gives nil, so that a script which frees a
// node can never crash the extension. Any other failure is reported as an error.
#ifndef HEFT_GODOT_CALL_H
#define HEFT_GODOT_CALL_H

#include "value.h"

#define GD_MAX_ARGUMENTS 6

gd_value gd_call(gd_value target, const char *method, const gd_value *arguments, uint32_t count);

// clang-format off
#define GD_CALL_0(target, method) gd_call(target, method, NULL, 0)
#define GD_CALL_N(target, method, count, ...) gd_call(target, method, (gd_value[]){__VA_ARGS__}, count)
#define GD_CALL_1(t, m, a) GD_CALL_N(t, m, 1, GD_VALUE(a))
#define GD_CALL_2(t, m, a, b) GD_CALL_N(t, m, 2, GD_VALUE(a), GD_VALUE(b))
#define GD_CALL_3(t, m, a, b, c) GD_CALL_N(t, m, 3, GD_VALUE(a), GD_VALUE(b), GD_VALUE(c))
#define GD_CALL_4(t, m, a, b, c, d) GD_CALL_N(t, m, 4, GD_VALUE(a), GD_VALUE(b), GD_VALUE(c), GD_VALUE(d))
#define GD_CALL_PICK(t, m, a, b, c, d, macro, ...) macro
#define GD_CALL(...) GD_CALL_PICK(__VA_ARGS__, GD_CALL_4, GD_CALL_3, GD_CALL_2, GD_CALL_1, GD_CALL_0, 0)(__VA_ARGS__)
// clang-format on

// A call whose answer is yes or no.
#define GD_ASK(...) gd_to_bool(GD_CALL(__VA_ARGS__))

// An item of an array or dictionary, or a member of anything else. Nil when there is none.
gd_value gd_get(gd_value from, gd_value key);
void gd_set(gd_value into, gd_value key, gd_value value);
#define GD_GET(from, key) gd_get(from, GD_VALUE(key))
#define GD_SET(into, key, value) gd_set(into, GD_VALUE(key), GD_VALUE(value))

uint32_t gd_size(gd_value container);
gd_value gd_array(void);
gd_value gd_typed_array(gd_type type, const char *class_name); // "" unless it holds objects
gd_value gd_dictionary(void);

// A packed array of bytes, 32-bit numbers, Vector2, Vector3 or Color, and its items. Those of one
// just made may be written to. They are null when it is empty.
gd_value gd_packed(gd_type type, uint32_t count, void **items);
const void *gd_items(gd_value packed);

gd_value gd_new(const char *class_name);
gd_value gd_singleton(const char *name);
bool gd_is(gd_value value, const char *class_name);
bool gd_in_editor(void);

// A Callable that runs a C function with `data`. It stops being valid when `owner` is freed.
typedef void gd_handler(gd_id data, const gd_value *arguments);
gd_value gd_callable(gd_id owner, gd_handler *handler, gd_id data);

// Each names `subject`, if it is not nil, by its path and class.
void gd_error(gd_value subject, const char *cause);
void gd_warning(gd_value subject, const char *cause);

// Appends a cause, unless it is null, to a node's configuration warnings, as a sentence.
void gd_add_warning(gd_value warnings, const char *cause);

#endif
