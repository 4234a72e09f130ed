// The convex hull of any points, or as much of it as HEFT_MAX_HULL_POINTS of them can span.
#ifndef HEFT_MESH_QUICKHULL_H
#define HEFT_MESH_QUICKHULL_H

#include "mesh/dvec.h"
#include "mesh/pool.h"

#include <heft/fracture.h>

// By Euler's formula.
#define QUICKHULL_MOST_FACES (2 * HEFT_MAX_HULL_POINTS - 4)

// The points whose dot product with `normal` is `offset`.
typedef struct heft_halfspace {
    dvec normal; // outward, of any length
    double offset;
} heft_halfspace;

typedef struct heft_quickhull {
    heft_vec3 points[HEFT_MAX_HULL_POINTS];
    heft_halfspace faces[QUICKHULL_MOST_FACES];
    uint32_t point_count, face_count; // 0 when the points lie in a plane
    double volume;
} heft_quickhull;

// Zero is ready for use, and its memory is used again by the next hull.
typedef POOL_LIST(struct quickhull_outsider) heft_quickhull_scratch;

// False when memory runs out.
bool heft_quickhull_build(heft_quickhull *hull, heft_quickhull_scratch *scratch, heft_pool *pool,
                          const heft_vec3 *points, uint32_t count);

#endif
