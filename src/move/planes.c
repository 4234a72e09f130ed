// Planes are added one at a time. When the shift so far breaks the new one, the answer lies on it,
// which leaves the same problem with one dimension less.
#include "move/planes.h"

#define PLANES_PARALLEL 1e-6f // the squared sine below which two normals make no line
#define PLANES_PINCH 3e-4f    // m by which facing planes may overlap and still leave a way

static float plane_shortfall(heft_plane plane, heft_vec3 shift) {
    return plane.depth - heft_dot(plane.normal, shift);
}

static bool planes_solve_on_line(const heft_plane *planes, uint32_t count, heft_vec3 nearest,
                                 heft_vec3 along, heft_vec3 *shift) {
    float low = -INFINITY;
    float high = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const float slope = heft_dot(planes[i].normal, along);
        const float need = plane_shortfall(planes[i], nearest) - HEFT_PLANE_SLACK;
        if (slope * slope < PLANES_PARALLEL) {
            if (need > PLANES_PINCH) {
                return false;
            }
        } else if (slope > 0.0f) {
            low = heft_max(low, need / slope);
        } else {
            high = heft_min(high, need / slope);
        }
    }
    *shift = heft_add_scaled(nearest, along, heft_clamp(0.0f, low, high));
    return low <= high;
}

static bool planes_solve_on_plane(const heft_plane *planes, uint32_t count, heft_plane on,
                                  heft_vec3 *shift) {
    const heft_vec3 nearest = heft_scale(on.normal, on.depth);
    *shift = nearest;
    for (uint32_t i = 0; i < count; i++) {
        const float shortfall = plane_shortfall(planes[i], *shift);
        if (shortfall <= HEFT_PLANE_SLACK) {
            continue;
        }
        const heft_vec3 across = heft_reject(planes[i].normal, on.normal);
        const float sine_squared = heft_dot(across, across);
        if (sine_squared < PLANES_PARALLEL) {
            if (shortfall > PLANES_PINCH) {
                return false;
            }
            continue;
        }
        const heft_vec3 crease =
            heft_add_scaled(nearest, across, plane_shortfall(planes[i], nearest) / sine_squared);
        if (!planes_solve_on_line(planes, i, crease, heft_normalize(heft_cross(on.normal, across)),
                                  shift)) {
            return false;
        }
    }
    return true;
}

bool heft_planes_solve(const heft_plane *planes, uint32_t count, heft_vec3 *shift) {
    *shift = heft_v3(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (plane_shortfall(planes[i], *shift) > HEFT_PLANE_SLACK &&
            !planes_solve_on_plane(planes, i, planes[i], shift)) {
            return false;
        }
    }
    return true;
}
