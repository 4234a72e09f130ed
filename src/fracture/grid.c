#include "fracture/grid.h"

#include "mesh/order.h"

// Each site has a weight of this many bits, from its position. It moves a wall by a hundredth of a
// step, which no float shows; but a wall that would pass through corners of the mesh now misses
// them, so caps are simple polygons and the slow exact tests are rare.
#ifndef GRID_WEIGHT_BITS
#define GRID_WEIGHT_BITS 16
#endif
// Leaves room for rounding the origin and the points.
#define GRID_MARGIN 1.001

static dvec grid_offset(const heft_grid *grid, heft_vec3 point) {
    return grid_squash(grid, dvec_subtract(dvec_from(point), grid->origin));
}

// Lists the sites that may own a point within `radius` of the origin, and widens `reach` to them.
static uint32_t grid_pick_members(const heft_grid *grid, const heft_layout *layout, double radius,
                                  uint32_t *members, double *reach) {
    double nearest = DBL_MAX;
    for (uint32_t i = 0; i < layout->count; i++) {
        nearest = dvec_min(nearest, dvec_length(grid_offset(grid, layout->sites[i])));
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        const dvec offset = grid_offset(grid, layout->sites[i]);
        if (dvec_length(offset) <= nearest + 2.0 * radius) {
            members[count++] = i;
            *reach = dvec_max(*reach, dvec_largest(offset));
        }
    }
    return count;
}

static heft_site grid_site(const heft_grid *grid, heft_vec3 point) {
    const dvec at = grid_enter(grid, point);
    const uint32_t hash =
        order_hash((uint32_t)(int32_t)at.x, (uint32_t)(int32_t)at.y, (uint32_t)(int32_t)at.z);
    return (heft_site){at, hash % (1u << GRID_WEIGHT_BITS)};
}

bool heft_grid_build(heft_grid *grid, heft_diagram *diagram, heft_pool *pool, heft_bounds bounds,
                     const heft_layout *layout) {
    *diagram = (heft_diagram){.site_count = layout->count};
    diagram->sites = POOL_TAKE(pool, heft_site, layout->count + DIAGRAM_OUTER_SITES);
    uint32_t *members = POOL_TAKE(pool, uint32_t, layout->count);
    if (!diagram->sites || !members) {
        return false;
    }
    *grid = (heft_grid){.origin = bounds_centre(bounds),
                        .grain = layout->grain,
                        .squash = 1.0 / layout->stretch - 1.0,
                        .stretch = layout->stretch - 1.0};
    const double radius = 0.5 * dvec_length(dvec_between(bounds.low, bounds.high));
    double reach = layout->stretch == 1.0 ? 0.5 * bounds_size(bounds) : radius;
    const uint32_t count = grid_pick_members(grid, layout, radius, members, &reach);
    int exponent;
    (void)frexp(GRID_MARGIN * reach / EXACT_REACH, &exponent);
    grid->step = ldexp(1.0, exponent);
    grid->scale = 1.0 / grid->step;
    grid->origin = dvec_snap(grid->origin, grid->step);
    for (uint32_t i = 0; i < count; i++) {
        diagram->sites[members[i]] = grid_site(grid, layout->sites[members[i]]);
    }
    return heft_diagram_tessellate(diagram, pool, members, count) &&
           heft_diagram_connect(diagram, pool);
}
