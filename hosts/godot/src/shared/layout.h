// Heft's structs as dictionaries, and its enums as constants. The tables are generated from the
// public headers, so a field that a release adds reaches scripts with no change here.
#ifndef HEFT_GODOT_LAYOUT_H
#define HEFT_GODOT_LAYOUT_H

#include "world/view.h"

typedef enum layout_kind {
    LAYOUT_FLOAT,
    LAYOUT_COUNT,
    LAYOUT_BITS,
    LAYOUT_BODY,
    LAYOUT_VECTOR2,
    LAYOUT_VECTOR3,
    LAYOUT_QUATERNION,
    LAYOUT_TRANSFORM,
    LAYOUT_STRUCT,
} layout_kind;

typedef struct layout layout;

typedef struct layout_field {
    const char *name;
    layout_kind kind;
    size_t offset;
    uint32_t length; // 0 unless it is an array
    size_t size;     // of one item
    const layout *inner;
} layout_field;

struct layout {
    const layout_field *fields; // until one with no name
};

typedef struct layout_constant {
    const char *enumeration, *name;
    int64_t value;
    const char *comment;
} layout_constant;

extern const layout layout_heft_player, layout_heft_motion, layout_heft_event, layout_heft_axe,
    layout_heft_bow, layout_heft_gun, layout_heft_shake, layout_heft_ledge, layout_heft_key,
    layout_heft_hit;
extern const layout_constant layout_constants[];

// Bodies become their nodes.
gd_value layout_read(const layout *of, const void *data, const world_view *view);

// Sets the floats that the dictionary names. On failure it returns the cause, and otherwise null.
const char *layout_write(const layout *of, void *data, gd_value dictionary);

// Gives the class that is being registered an enum of Heft's, without the "HEFT_" of its names.
void layout_add_enum(const char *heft_name, const char *godot_name);

// The values of an enum of bits, as the inspector's flags: "Aim:1,Throw:2".
const char *layout_flags_hint(const char *heft_name, const char *prefix, int64_t below);

#endif
