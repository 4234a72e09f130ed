// Voronoi cells from voro++.
#ifndef BENCH_FRACTURE_VORO_H
#define BENCH_FRACTURE_VORO_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct voro_point {
    double x, y, z;
} voro_point;

// Gets a cell's corners, three numbers each.
typedef void voro_visit(void *user, const double *corners, unsigned corner_count);

// Computes each site's cell within a box that holds them all. With no `visit` nothing is read out.
// Returns how many cells there were.
unsigned voro_compute(const voro_point *sites, unsigned count, voro_point low, voro_point high,
                      voro_visit *visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
