// Heft's flags for a node, from its class, its groups and its metadata.
#ifndef HEFT_GODOT_FLAGS_H
#define HEFT_GODOT_FLAGS_H

#include "engine/call.h"

// Metadata in which the extension's own nodes give a body flags.
#define FLAGS_OWN_META "_heft_flags"

typedef struct flag_marks {
    uint32_t set, cleared; // heft_body_flag bits
    uint32_t material, part;
    bool own; // it has FLAGS_OWN_META
} flag_marks;

// From the group heft_soft, or the metadata heft_soft, and so on.
flag_marks flags_read(gd_value node);

// Those that its ancestors are marked with.
uint32_t flags_inherited(gd_value node);

// A CharacterBody3D is a character. A RigidBody3D is debris or is pushable, by its mass and by
// `size`, in m.
uint32_t flags_of_class(gd_value node, float size);

#endif
