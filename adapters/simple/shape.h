// One shape of a body, placed and scaled.
#ifndef HEFT_SIMPLE_SHAPE_H
#define HEFT_SIMPLE_SHAPE_H

#include "simple/mesh.h"

// Each checks a value from the host, and writes it with its zeros filled in.
heft_status heft_simple_read_pose(heft_transform given, heft_transform *pose);
heft_status heft_simple_read_scale(heft_vec3 given, heft_vec3 *scale);
heft_status heft_simple_read_shape(const heft_simple *simple, const heft_simple_shape *given,
                                   heft_simple_shape *shape);

// In its body's frame, before the body's scale.
heft_tree_bounds heft_simple_shape_bounds(const heft_simple_shape *shape);

// Shows the search a shape of the body that has this place and scale.
void heft_simple_shape_search(const heft_simple_shape *shape, const heft_place *place,
                              heft_vec3 scale, heft_search *search);

static inline bool heft_simple_is_unscaled(heft_vec3 scale) {
    return scale.x == 1.0f && scale.y == 1.0f && scale.z == 1.0f;
}

#endif
