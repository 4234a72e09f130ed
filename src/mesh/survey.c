// What the patterns need to know of a solid: a tight box round it, and where its material is.
#include "mesh/mass.h"
#include "mesh/solid.h"

// Another frame replaces the mesh's own only when its box is this much of the size, or less.
#define SURVEY_TIGHTER 0.9
// Voxels along each side of the box: the root of the triangle count, within these.
#define SURVEY_COARSEST 8u
#define SURVEY_FINEST 24u
// Rays pass off the voxels' middles, where the edges of a regular mesh would be.
#define SURVEY_RAY_X 0.4871
#define SURVEY_RAY_Y 0.5237

static double survey_volume(const heft_oriented_box *box) {
    return box->halves[0] * box->halves[1] * box->halves[2];
}

// The box with two given axes, which are square to each other and of length 1.
static heft_oriented_box survey_fit(const heft_solid *solid, dvec first, dvec second) {
    heft_oriented_box box = {.centre = bounds_centre(solid->bounds),
                             .axes = {first, second, dvec_cross(first, second)}};
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < solid->point_count; i++) {
        bounds = bounds_add(bounds, dvec_round(solid_box_local(&box, dvec_from(solid->points[i]))));
    }
    const dvec sides = dvec_between(bounds.low, bounds.high);
    const double least = bounds_precision(solid->bounds);
    box.centre = solid_box_point(&box, bounds_centre(bounds));
    box.halves[0] = dvec_max(0.5 * sides.x, least);
    box.halves[1] = dvec_max(0.5 * sides.y, least);
    box.halves[2] = dvec_max(0.5 * sides.z, least);
    return box;
}

static void survey_try(heft_solid *solid, dvec first, dvec second) {
    if (dvec_length(dvec_cross(first, second)) > 0.99) {
        const heft_oriented_box box = survey_fit(solid, first, second);
        solid->box =
            survey_volume(&box) < SURVEY_TIGHTER * survey_volume(&solid->box) ? box : solid->box;
    }
}

// The points' principal axes. They suit a log or a statue.
static void survey_try_principal(heft_solid *solid) {
    dvec mean = {0};
    for (uint32_t i = 0; i < solid->point_count; i++) {
        mean = dvec_add_scaled(mean, dvec_from(solid->points[i]), 1.0 / solid->point_count);
    }
    heft_covariance sum = {0};
    for (uint32_t i = 0; i < solid->point_count; i++) {
        covariance_add(&sum, dvec_subtract(dvec_from(solid->points[i]), mean), 1.0);
    }
    dvec axes[3];
    heft_covariance_axes(&sum, axes);
    survey_try(solid, axes[0], axes[1]);
}

// The largest triangle's plane, with each of its edges. They suit a box or a pane.
static void survey_try_largest(heft_solid *solid) {
    const heft_vec3 *points = solid->points;
    const uint32_t *largest = solid->triangles[0].points;
    dvec normal = {0};
    for (uint32_t i = 0; i < solid->triangle_count; i++) {
        const uint32_t *corners = solid->triangles[i].points;
        const dvec other =
            dvec_triangle_normal(points[corners[0]], points[corners[1]], points[corners[2]]);
        if (dvec_dot(other, other) > dvec_dot(normal, normal)) {
            normal = other;
            largest = corners;
        }
    }
    for (int i = 0; i < 3; i++) {
        survey_try(solid, dvec_unit(normal),
                   dvec_unit(dvec_between(points[largest[i]], points[largest[(i + 1) % 3]])));
    }
}

// Puts the longest side first. Of equal sides the upright one leads, since grain mostly stands.
static void survey_order_axes(heft_oriented_box *box) {
    static const int pairs[3] = {0, 1, 0};
    for (int i = 0; i < 3; i++) {
        const int k = pairs[i];
        const heft_oriented_box before = *box;
        if (before.halves[k + 1] > before.halves[k]) {
            box->axes[k] = before.axes[k + 1];
            box->axes[k + 1] = dvec_scale(before.axes[k], -1.0);
            box->halves[k] = before.halves[k + 1];
            box->halves[k + 1] = before.halves[k];
        }
    }
}

// In voxels, with the rays at whole numbers of x and y.
static dvec survey_voxel_place(const heft_solid *solid, heft_vec3 point) {
    const dvec local = solid_box_local(&solid->box, dvec_from(point));
    const double *halves = solid->box.halves;
    const double half = 0.5 * solid->resolution;
    return (dvec){(local.x / halves[0] + 1.0) * half - SURVEY_RAY_X,
                  (local.y / halves[1] + 1.0) * half - SURVEY_RAY_Y,
                  (local.z / halves[2] + 1.0) * half};
}

// The first ray past a coordinate.
static uint32_t survey_ray_after(const heft_solid *solid, double place) {
    return (uint32_t)dvec_min(dvec_max(place + 1.0, 0.0), solid->resolution);
}

// Where a ray passes through the triangle, changes the material from that voxel on.
static void survey_cast(heft_solid *solid, dvec a, dvec b, dvec c) {
    const uint32_t side = solid->resolution;
    const uint32_t end_x = survey_ray_after(solid, dvec_max(a.x, dvec_max(b.x, c.x)));
    const uint32_t end_y = survey_ray_after(solid, dvec_max(a.y, dvec_max(b.y, c.y)));
    const uint32_t first_y = survey_ray_after(solid, dvec_min(a.y, dvec_min(b.y, c.y)));
    for (uint32_t x = survey_ray_after(solid, dvec_min(a.x, dvec_min(b.x, c.x))); x < end_x; x++) {
        for (uint32_t y = first_y; y < end_y; y++) {
            const double u = (b.x - x) * (c.y - y) - (b.y - y) * (c.x - x);
            const double v = (c.x - x) * (a.y - y) - (c.y - y) * (a.x - x);
            const double w = (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
            if (!(u > 0.0 && v > 0.0 && w > 0.0) && !(u < 0.0 && v < 0.0 && w < 0.0)) {
                continue;
            }
            const double depth =
                side * dvec_saturate((u * a.z + v * b.z + w * c.z) / ((u + v + w) * side));
            const uint32_t z = (uint32_t)dvec_min(depth, side - 1);
            const double change = u > 0.0 ? -1.0 : 1.0;
            float *voxel = &solid->filling[(x * side + y) * side + z];
            voxel[0] += (float)(change * (z + 1 - depth));
            if (z + 1 < side) {
                voxel[1] += (float)(change * (depth - z));
            }
        }
    }
}

// Turns changes along each ray into material, and that into a running sum.
static float survey_sum(heft_solid *solid) {
    const uint32_t side = solid->resolution;
    float total = 0.0f;
    for (float *ray = solid->filling; ray < solid->filling + side * side * side; ray += side) {
        float material = 0.0f;
        for (uint32_t z = 0; z < side; z++) {
            material += ray[z];
            total += heft_clamp(material, 0.0f, 1.0f);
            ray[z] = total;
        }
    }
    return total;
}

static bool survey_fill(heft_solid *solid) {
    const double root = sqrt(solid->triangle_count);
    const uint32_t side = (uint32_t)dvec_min(dvec_max(root, SURVEY_COARSEST), SURVEY_FINEST);
    solid->resolution = side;
    solid->filling = POOL_TAKE_ZEROED(&solid->pool, float, side *side *side);
    dvec *places = POOL_TAKE(&solid->pool, dvec, solid->point_count);
    if (!solid->filling || !places) {
        return false;
    }
    for (uint32_t i = 0; i < solid->point_count; i++) {
        places[i] = survey_voxel_place(solid, solid->points[i]);
    }
    for (uint32_t i = 0; i < solid->triangle_count; i++) {
        const uint32_t *points = solid->triangles[i].points;
        survey_cast(solid, places[points[0]], places[points[1]], places[points[2]]);
    }
    heft_pool_drop(&solid->pool, places);
    // Wires can slip between all the rays; the whole box then counts as material.
    if (survey_sum(solid) < FLT_EPSILON * (float)side) {
        for (uint32_t i = 0; i < side * side * side; i++) {
            solid->filling[i] = (float)(i + 1);
        }
    }
    return true;
}

bool heft_solid_survey(heft_solid *solid) {
    solid->box = survey_fit(solid, (dvec){0, 1, 0}, (dvec){0, 0, 1});
    survey_try_largest(solid);
    survey_try_principal(solid);
    survey_order_axes(&solid->box);
    return survey_fill(solid);
}
