#ifndef HEFT_SIMPLE_MESH_H
#define HEFT_SIMPLE_MESH_H

#include "simple/tree.h"

#include <heft/simple.h>

#define HEFT_SIMPLE_FARTHEST 1e7f // m

// One allocation, with its nodes and corners behind it.
struct heft_simple_mesh {
    heft_simple_mesh *previous, *next; // in its world's list
    const heft_simple *owner;
    uint32_t users; // its bodies, and the host until it releases it
    heft_tree tree;
    heft_vec3 *corners; // three a triangle, in the order of the leaves
};

heft_status heft_simple_mesh_build(const heft_allocator *allocator, const heft_mesh *source,
                                   heft_simple_mesh **mesh);

// Shows the search the triangles within its reach. It has entered the mesh's frame.
void heft_simple_mesh_search(const heft_simple_mesh *mesh, heft_search *search);

static inline heft_status heft_simple_check_point(heft_vec3 v) {
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z)) {
        return HEFT_ERROR_NOT_FINITE;
    }
    const float farthest = heft_max(heft_max(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
    return farthest <= HEFT_SIMPLE_FARTHEST ? HEFT_OK : HEFT_ERROR_RANGE;
}

#endif
