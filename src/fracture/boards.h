// Sites that part a hollow solid into planks or staves.
#ifndef HEFT_FRACTURE_BOARDS_H
#define HEFT_FRACTURE_BOARDS_H

#include "mesh/solid.h"

#define BOARDS_LEAST_SITES 6u // one for each side of a box

// Writes up to `most` sites, which is at least BOARDS_LEAST_SITES. Returns how many, or 0 when
// memory runs out.
uint32_t heft_boards_lay_out(heft_vec3 *sites, heft_pool *pool, const heft_solid *solid,
                             const heft_fracture_input *input, uint32_t most);

#endif
