// A prepared solid: closed surfaces, grouped into bodies.
#ifndef HEFT_MESH_SOLID_H
#define HEFT_MESH_SOLID_H

#include "mesh/dvec.h"
#include "mesh/pool.h"

#include <heft/fracture.h>

// A point is a welded position. A vertex is a point with attributes: a seam has several.
typedef struct heft_triangle {
    uint32_t points[3];
    uint32_t vertices[3];
    uint32_t edges[3]; // from each corner to the next; the same number for the same two points
    uint32_t material;
} heft_triangle;

// A tight box round the solid.
typedef struct heft_oriented_box {
    dvec centre;
    dvec axes[3];     // the longest first
    double halves[3]; // m, above 0
} heft_oriented_box;

struct heft_solid {
    heft_pool pool; // holds the solid itself
    heft_vec3 *points;
    heft_vertex *vertices;
    heft_colour *colours; // null when the mesh had none
    uint32_t *vertex_points;
    uint32_t *sources;        // by vertex: the mesh's vertex that it came from
    heft_triangle *triangles; // by body, and within one along a space-filling curve
    // A body is a surface with its cavities. Bodies may overlap, so each is capped by itself.
    uint32_t *body_ends;
    uint32_t point_count, vertex_count, triangle_count, edge_count, body_count;
    bool hollowed;
    heft_bounds bounds;
    heft_oriented_box box;
    // The box cut into `resolution` cubed voxels: the running sum of the material in them.
    float *filling;
    uint32_t resolution;
};

// heft_solid_prepare, for arguments that have been checked.
heft_status heft_solid_make(const heft_mesh *mesh, const heft_fracture_def *def,
                            const heft_allocator *allocator, heft_solid **solid,
                            heft_repairs *repairs);

// Fills in the box and the filling.
bool heft_solid_survey(heft_solid *solid);

// The point of the box with the given coordinates along its axes, in metres from its centre.
static inline dvec solid_box_point(const heft_oriented_box *box, dvec local) {
    const dvec along = dvec_add_scaled(box->centre, box->axes[0], local.x);
    return dvec_add_scaled(dvec_add_scaled(along, box->axes[1], local.y), box->axes[2], local.z);
}

static inline dvec solid_box_local(const heft_oriented_box *box, dvec point) {
    const dvec offset = dvec_subtract(point, box->centre);
    return (dvec){dvec_dot(offset, box->axes[0]), dvec_dot(offset, box->axes[1]),
                  dvec_dot(offset, box->axes[2])};
}

#endif
