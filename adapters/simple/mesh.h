#ifndef HEFT_SIMPLE_MESH_H
#define HEFT_SIMPLE_MESH_H

#include "simple/tree.h"

#include <heft/simple.h>

#define HEFT_SIMPLE_FARTHEST 1e7f // m

// Triangles, a hull or a height field. One allocation, with its arrays behind it.
struct heft_simple_mesh {
    heft_simple_mesh *previous, *next; // in its world's list
    const heft_simple *owner;
    uint32_t users; // its bodies, and the host until it releases it
    heft_tree_bounds bounds;
    heft_tree tree;      // of triangles, or of a height field's tiles
    heft_vec3 *corners;  // three a triangle, in the order of the leaves; or a hull's points
    uint32_t hull_count; // above 0 in a hull
    float *heights;      // not null in a height field
    uint32_t columns, rows;
};

heft_status heft_simple_mesh_build(const heft_allocator *allocator, const heft_mesh *source,
                                   heft_simple_mesh **mesh);
heft_status heft_simple_hull_build(const heft_allocator *allocator, const heft_vec3 *points,
                                   uint32_t count, heft_simple_mesh **mesh);
heft_status heft_simple_field_build(const heft_allocator *allocator, const float *heights,
                                    uint32_t columns, uint32_t rows, heft_simple_mesh **mesh);

#define HEFT_SIMPLE_TILE 4 // squares along the side of a height field's tile
#define HEFT_SIMPLE_TILE_CORNERS (6 * HEFT_SIMPLE_TILE * HEFT_SIMPLE_TILE)

// Writes the triangles that lie over `near` of the tile that starts at a column and a row, and
// returns how many.
uint32_t heft_simple_field_tile(const heft_simple_mesh *field, uint32_t column, uint32_t row,
                                heft_tree_bounds near, heft_vec3 *corners);

static inline heft_status heft_simple_check_point(heft_vec3 v) {
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z)) {
        return HEFT_ERROR_NOT_FINITE;
    }
    const float farthest = heft_max(heft_max(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
    return farthest <= HEFT_SIMPLE_FARTHEST ? HEFT_OK : HEFT_ERROR_RANGE;
}

#endif
