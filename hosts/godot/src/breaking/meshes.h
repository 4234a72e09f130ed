// Between Godot's meshes and Heft's.
#ifndef HEFT_GODOT_MESHES_H
#define HEFT_GODOT_MESHES_H

#include "engine/call.h"
#include "engine/mesh.h"

#include <heft/fracture.h>

// Triangles that the extension owns. Zero is empty.
typedef struct soup {
    heft_vertex *vertices;
    heft_colour *colours;
    uint32_t *indices, *materials;
    uint32_t vertex_count, triangle_count;
    bool lacks_normals, has_colours;
} soup;

// Appends a Mesh, moved by `place`, and each of its surfaces' materials to the array `materials`.
// `instance` is the GeometryInstance3D that may override them, or nil.
void soup_add_mesh(soup *self, gd_value mesh, gd_value instance, gd_affine place,
                   gd_value materials);

// A copy of a piece, about its centre of mass.
soup soup_of_piece(const heft_piece *piece);
void soup_release(soup *self);

// On failure it returns the cause, and otherwise null.
const char *soup_prepare(const soup *self, const heft_fracture_def *def, heft_solid **solid);

typedef struct mesh_look {
    gd_value materials; // an array, by the triangles' numbers
    gd_value cut_material;
    const heft_fracture_def *def; // for rough cut faces
} mesh_look;

// An ArrayMesh with a surface for each material, less `centre`.
gd_value mesh_to_godot(const heft_mesh *mesh, heft_vec3 centre, const mesh_look *look);

// The faces of a ConcavePolygonShape3D, moved by `place`.
gd_value mesh_to_faces(const heft_mesh *mesh, gd_affine place);

// A ConvexPolygonShape3D for each of a piece's colliders, about its centre of mass. They are
// shrunk by about `slack` m on each side.
gd_value mesh_to_hulls(const heft_piece *piece, float slack);

#endif
