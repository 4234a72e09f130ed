// Where the Voronoi sites of a cut go.
#ifndef HEFT_FRACTURE_LAYOUT_H
#define HEFT_FRACTURE_LAYOUT_H

#include "mesh/solid.h"

// The sites of one fracture.
typedef struct heft_layout {
    heft_vec3 *sites;
    uint32_t count;
    dvec grain;     // of length 1
    double stretch; // of the cells along the grain; 1 for none
} heft_layout;

// Places the sites that the def or the input asks for, in `pool`.
bool heft_layout_make(heft_layout *layout, heft_pool *pool, const heft_solid *solid,
                      const heft_fracture_def *def, const heft_fracture_input *input);

// Two sites whose cells meet in a plane, the first behind it. `normal` has length 1.
bool heft_layout_halves(heft_layout *layout, heft_pool *pool, const heft_solid *solid,
                        heft_vec3 point, dvec normal);

#endif
