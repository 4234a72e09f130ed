// Convex decomposition: a few hulls that fit a concave, closed surface much closer than one does.
#ifndef HEFT_MESH_HULLS_H
#define HEFT_MESH_HULLS_H

#include "mesh/pool.h"

#include <heft/fracture.h>

// Working memory, which any number of fits can share. It lives in `pool`; null when that runs out.
typedef struct heft_hull_fitter heft_hull_fitter;
heft_hull_fitter *heft_hull_fitter_make(heft_pool *pool);

// Gives a piece that has its mesh and volume its `hull`, and up to `most` colliders.
// Their memory comes from `lasting`. False when memory runs out.
bool heft_hulls_fit(heft_hull_fitter *fitter, heft_piece *piece, uint32_t most, heft_pool *lasting);

#endif
