// GridMaps, with a collider for each cell. Nothing announces a new cell, so each query first looks
// at the cells on its way.
#ifndef HEFT_GODOT_GRIDS_H
#define HEFT_GODOT_GRIDS_H

#include "mirror.h"

// Makes `body` a grid if it is not one, and reads all its cells.
void grids_read(mirror *m, mirror_body *body);
void grids_remove(mirror *m, mirror_body *body);

// Reads all the cells of each grid that has moved or has other sizes or another library.
void grids_poll(mirror *m);

void grids_look_along(mirror *m, const heft_capsule *capsule, heft_vec3 motion);

#endif
