// Draws a bow that bends, its arrows, and the dots of the flight that a draw would give.
#ifndef HEFT_GODOT_ARCHERY_H
#define HEFT_GODOT_ARCHERY_H

#include "prop.h"

#include <heft/bow.h>

typedef struct archery {
    gd_value bow_scene, arrow_scene; // properties of the node
    uint32_t shows_arc;              // likewise
    prop bow, nocked, arrows[HEFT_MAX_ARROWS];
    gd_id skeleton, dots;
    heft_vec3 bent_to; // where the string's middle was last put
} archery;

typedef struct archery_frame {
    gd_value parent;
    const heft_bow *before, *after;
    const heft_bow_def *def;
    float blend;
    bool visible, out;
    bool aims; // someone is looking along it
    heft_transform grip;
    const heft_vec3 *fingers; // of the drawing hand, in the world; may be null
} archery_frame;

void archery_draw(archery *self, const archery_frame *frame);
void archery_drop(archery *self);

// Adds its properties to the class that is being registered.
void archery_add_members(size_t offset, void (*changed)(void *self));

#endif
