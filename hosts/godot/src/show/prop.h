// A model that the extension places itself on each frame, such as a weapon.
#ifndef HEFT_GODOT_PROP_H
#define HEFT_GODOT_PROP_H

#include "engine/call.h"

typedef struct prop {
    gd_id node; // 0 until it is first shown
    bool made, hidden;
} prop;

// Where a prop comes from.
typedef struct prop_source {
    gd_value parent;
    gd_value scene;       // a PackedScene, or nil
    const char *built_in; // the add-on's own model, for when there is no scene
} prop_source;

// A hidden child of the parent, or nil after an error.
gd_value prop_instantiate(prop_source source);

// Makes a node keep the transform in the world that each frame gives it.
void prop_detach(gd_value node);

void prop_show(prop *self, prop_source source, gd_affine place);
void prop_hide(prop *self);

// Frees its node, so that it is made again from its source.
void prop_drop(prop *self);

// The node's descendants of a class, and itself if it is one.
gd_value prop_find_all(gd_value node, const char *class_name);

// The pose `blend` of the way between two, turning about `pivot`, which is in their own frame.
heft_transform prop_blend_about(heft_transform from, heft_transform to, heft_vec3 pivot,
                                float blend);

#endif
