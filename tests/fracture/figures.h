// Meshes made in code, for tests and benchmarks. Each call appends to a mesh.
#ifndef TESTS_FRACTURE_FIGURES_H
#define TESTS_FRACTURE_FIGURES_H

#include "files/mesh.h"

// Its faces, of two triangles each, come in the order -X, +X, -Y, +Y, -Z, +Z. A vertex's uv is its
// x and y.
void figure_box(mesh *m, heft_vec3 centre, heft_vec3 size, uint32_t material);

// A surface over the unit square, in `columns` by `rows` pairs of triangles. Where it closes on
// itself, `shape` must give the same bits at 0 and at 1.
typedef heft_vec3 figure_shape(float u, float v);
void figure_surface(mesh *m, figure_shape *shape, uint32_t columns, uint32_t rows);

figure_shape figure_sphere; // of radius 1
figure_shape figure_torus;  // of radii 1 and 0.25, about Y
figure_shape figure_vase;   // closed, with a neck
figure_shape figure_rock;   // a sphere with deep, uneven bumps
figure_shape figure_knot;   // a thick trefoil
figure_shape figure_pane;   // flat, 2 by 1, facing +Z
figure_shape figure_banner; // the pane, waving

// Reverses the triangles from `first` on, but not their normals.
void figure_reverse(mesh *m, uint32_t first);

#endif
