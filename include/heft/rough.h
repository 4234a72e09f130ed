// Rough cut faces, for drawing only: mass, colliders and further breaks use the flat ones.
//
// The bumps depend only on where they are, so the two sides of a cut still fit together.
#ifndef HEFT_ROUGH_H
#define HEFT_ROUGH_H

#include "fracture.h"

// A mesh to draw. Read-only, and valid until it is released.
typedef struct heft_rough_mesh {
    const heft_vertex *vertices;
    const heft_colour *colours; // null when the mesh had none
    const uint32_t *indices;    // 3 a triangle
    const uint32_t *materials;  // 1 a triangle
    uint32_t vertex_count;
    uint32_t triangle_count;
} heft_rough_mesh;

// Copies a mesh with normals, such as heft_piece_mesh gives, with its HEFT_CUT_MATERIAL triangles
// divided and moved by up to the def's `rough_depth`. A closed mesh stays closed, and the rim of an
// open one stays put. Expect about one triangle for each 3 `rough_depth` squared of cut face.
//
// `allocator` may be null. On failure `*rough` is null, and the status is as from
// heft_solid_prepare: HEFT_ERROR_LIMIT when it would pass HEFT_MAX_FRACTURE_TRIANGLES.
HEFT_API heft_status heft_roughen(const heft_mesh *mesh, const heft_fracture_def *def,
                                  const heft_allocator *allocator, heft_rough_mesh **rough);

HEFT_API void heft_rough_mesh_release(heft_rough_mesh *rough); // null is allowed

#endif
