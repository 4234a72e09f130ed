// Keeps each collider's parts in the simple world as Godot has them.
#ifndef HEFT_GODOT_COLLIDERS_H
#define HEFT_GODOT_COLLIDERS_H

#include "mirror.h"

// It has no parts until it is read.
mirror_collider *colliders_add(mirror *m, mirror_kind kind, gd_id node, mirror_body *body);
void colliders_remove(mirror *m, mirror_collider *collider);

// Reads it and its body again, and says whether anything changed.
bool colliders_read(mirror *m, mirror_collider *collider);

// The same, once in a step.
bool colliders_freshen(mirror *m, mirror_collider *collider);

// Starts a step, in which nothing is fresh.
void colliders_begin_step(mirror *m);

#endif
