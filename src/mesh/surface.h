// Questions about closed surfaces: what is inside one, and whether two touch.
#ifndef HEFT_MESH_SURFACE_H
#define HEFT_MESH_SURFACE_H

#include "mesh/dvec.h"
#include "mesh/pool.h"

#include <heft/fracture.h>

typedef struct heft_surface {
    const heft_vertex *vertices;
    const uint32_t *indices;
    uint32_t triangle_count;
    // A tree of boxes over runs of triangles, which come in a spatial order already. Box 1 is the
    // root, box n holds boxes 2n and 2n + 1, and the leaves start at `leaf_count`.
    uint32_t leaf_count;
    heft_bounds *boxes;
} heft_surface;

// Builds the tree, unless it is there.
bool heft_surface_index(heft_surface *surface, heft_pool *pool);

// How many times the surface winds round a point. Without a tree, it looks at every triangle.
int32_t heft_surface_winding(const heft_surface *surface, heft_vec3 point);

// Whether two surfaces with trees come within about `gap` of each other.
bool heft_surfaces_touch(const heft_surface *a, const heft_surface *b, float gap);

// How far a ray goes before it meets a surface with a tree, up to `limit`. `way` has length 1.
double heft_surface_ray(const heft_surface *surface, dvec from, dvec way, double limit);

// The square of the distance from a point.
double heft_surface_distance(const heft_surface *surface, heft_vec3 point);

static inline heft_vec3 surface_corner(const heft_surface *surface, uint32_t triangle, uint32_t i) {
    return surface->vertices[surface->indices[3 * triangle + i]].position;
}

#endif
