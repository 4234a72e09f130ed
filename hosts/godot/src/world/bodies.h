// The mirror's bodies: their lasting ids, layers and flags.
#ifndef HEFT_GODOT_BODIES_H
#define HEFT_GODOT_BODIES_H

#include "mirror.h"

// Made if it is not there yet.
mirror_body *bodies_of_node(mirror *m, gd_value node);

// One of several for a node, such as its hitboxes. `number` is from 1.
mirror_body *bodies_add_part(mirror *m, const mirror_body *whole, uint32_t number);

// Its colliders must have gone.
void bodies_remove(mirror *m, mirror_body *body);

// Reads its layers and flags again, and says whether they changed. A thorough reading also has its
// ancestors' marks, its owner, and whether it is disabled.
bool bodies_read(mirror *m, mirror_body *body, bool thorough);

// What each of its shapes is in the simple world.
heft_simple_body bodies_describe(const mirror_body *body, bool enabled);

#endif
