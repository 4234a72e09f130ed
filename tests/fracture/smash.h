// Prepares and fractures, and fails the test unless every piece is sound.
#ifndef TESTS_FRACTURE_SMASH_H
#define TESTS_FRACTURE_SMASH_H

#include "figures.h"
#include "files/pieces.h"
#include "inspect.h"
#include "support/expect.h"

// Frees the mesh. `repairs` may be null.
heft_solid *smash_prepare(mesh *m, heft_repairs *repairs);

heft_solid *smash_box(heft_vec3 size);

heft_debris *smash(const heft_solid *solid, heft_pattern pattern, uint32_t pieces,
                   heft_fracture_input input);

heft_debris *smash_at(const heft_solid *solid, const heft_vec3 *sites, uint32_t count);

// The sums over all the pieces. Releases the debris.
inspection smash_total(heft_debris *debris);

// The solid in one cell.
inspection smash_whole(const heft_solid *solid);

#endif
