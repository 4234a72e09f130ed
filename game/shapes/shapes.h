// Named built-in models that fill a box. They are made of closed parts with few triangles, so one
// model serves for drawing, collision and fracture.
#ifndef GAME_SHAPES_SHAPES_H
#define GAME_SHAPES_SHAPES_H

#include "files/level.h"
#include "shapes/surface.h"

// Builds the shape to fill `size` about the origin. Free it with model_free. An unknown name fails
// with a list of the known ones, and leaves the model empty.
bool shape_build(model *m, const char *name, heft_vec3 size, level_material material,
                 failure *error);

// How many triangles shape_build would make, without making any. 0 for an unknown name.
uint32_t shape_count_triangles(const char *name, heft_vec3 size, level_material material);

// m: how thick the walls of a container of this size are; 0 for a shape that is full.
float shape_wall_thickness(const char *name, heft_vec3 size);

// The names in turn, then null.
const char *shape_name(uint32_t index);

// The surface of a plain box.
surface shape_box_surface(level_material material);

#endif
