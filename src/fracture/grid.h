// The whole-number coordinates that cells are cut in. Squashing them along the grain is what makes
// splinters long.
#ifndef HEFT_FRACTURE_GRID_H
#define HEFT_FRACTURE_GRID_H

#include "fracture/diagram.h"
#include "fracture/layout.h"

typedef struct heft_grid {
    dvec origin, grain;
    double squash, stretch; // what a length along the grain gains, going in and coming out
    double step, scale;     // m, a power of two; and its inverse
} heft_grid;

// Fits a grid round the bounds and the sites that can reach them, and builds the diagram in it.
bool heft_grid_build(heft_grid *grid, heft_diagram *diagram, heft_pool *pool, heft_bounds bounds,
                     const heft_layout *layout);

// The squash is symmetric, so it also takes a plane's normal out of the grid.
static inline dvec grid_squash(const heft_grid *grid, dvec v) {
    return dvec_add_scaled(v, grid->grain, grid->squash * dvec_dot(v, grid->grain));
}

static inline dvec grid_enter(const heft_grid *grid, heft_vec3 point) {
    const dvec offset = grid_squash(grid, dvec_subtract(dvec_from(point), grid->origin));
    return dvec_snap(dvec_scale(offset, grid->scale), 1.0);
}

static inline dvec grid_leave(const heft_grid *grid, dvec at) {
    const dvec offset = dvec_add_scaled(at, grid->grain, grid->stretch * dvec_dot(at, grid->grain));
    return dvec_add_scaled(grid->origin, offset, grid->step);
}

// Rounds a new point, so that those which only the sites' weights part come out equal.
static inline heft_vec3 grid_settle(const heft_grid *grid, dvec point) {
    return dvec_round(dvec_snap(point, 0.25 * grid->step));
}

#endif
