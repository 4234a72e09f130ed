// Shape3D resources as shapes of the simple world, each made once however many nodes use it.
#ifndef HEFT_GODOT_SHAPES_H
#define HEFT_GODOT_SHAPES_H

#include "mirror.h"

mirror_shape *shapes_acquire(mirror *m, gd_value resource);
void shapes_release(mirror *m, mirror_shape *shape);

// Wakes a collider, so that it is read on the next ticks.
void mirror_wake(mirror *m, mirror_collider *collider);

// Every mirror.
extern gd_list mirrors;

#endif
