#include "camera/boom.h"

#include "move/planes.h"

#include <heft/query.h>

#define BOOM_SKIN 0.005f // m kept between the sphere and what stops it
#define BOOM_THIN_THINGS 4
#define BOOM_CONTACTS 8
#define BOOM_ROOT_PASSES 3

static heft_query boom_query(const heft_context *context) {
    return heft_query_make(context, HEFT_PURPOSE_CAMERA, HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS);
}

heft_vec3 heft_boom_root(const heft_camera_def *def, heft_vec3 centre,
                         const heft_context *context) {
    const heft_query query = boom_query(context);
    for (int pass = 0; pass < BOOM_ROOT_PASSES; pass++) {
        heft_hit hits[BOOM_CONTACTS];
        heft_plane planes[BOOM_CONTACTS];
        const uint32_t count = heft_overlap(context, heft_sphere(centre, def->radius + BOOM_SKIN),
                                            &query, hits, BOOM_CONTACTS);
        for (uint32_t i = 0; i < count; i++) {
            planes[i] = (heft_plane){hits[i].normal, hits[i].depth + BOOM_SKIN};
        }
        heft_vec3 shift;
        if (count == 0 || !heft_planes_solve(planes, count, &shift) ||
            heft_length(shift) > 2.0f * def->radius) {
            break;
        }
        centre = heft_add(centre, shift);
    }
    return centre;
}

// Whether the view passes on both sides of `point`, and on for `beyond` metres.
static bool boom_sees_round(heft_vec3 from, heft_vec3 point, heft_vec3 aside, float beyond,
                            const heft_context *context) {
    const heft_query query = boom_query(context);
    for (int side = -1; side <= 1; side += 2) {
        const heft_vec3 line = heft_subtract(heft_add_scaled(point, aside, (float)side), from);
        heft_hit hit;
        if (heft_raycast(context, from, heft_add_scaled(line, heft_normalize(line), beyond), &query,
                         &hit)) {
            return false;
        }
    }
    return true;
}

// A level may be one mesh, so thinness is seen with rays and not read off the body.
static bool boom_is_thin(const heft_camera_def *def, heft_vec3 from, heft_vec3 way, heft_vec3 point,
                         const heft_context *context) {
    const heft_vec3 right = heft_normalize(heft_cross(way, heft_v3(0, 1, 0)));
    const heft_vec3 up = heft_cross(right, way);
    const float beyond = def->thin_width + def->radius;
    return def->thin_width > 0.0f &&
           (boom_sees_round(from, point, heft_scale(right, def->thin_width), beyond, context) ||
            boom_sees_round(from, point, heft_scale(up, def->thin_width), beyond, context));
}

static bool boom_is_clear(const heft_camera_def *def, heft_vec3 centre,
                          const heft_context *context) {
    const heft_query query = boom_query(context);
    heft_hit contact;
    return heft_overlap(context, heft_sphere(centre, def->radius), &query, &contact, 1) == 0;
}

float heft_boom_reach(const heft_camera_def *def, heft_vec3 from, heft_vec3 way, float length,
                      bool past_thin, const heft_context *context) {
    const heft_query query = boom_query(context);
    float start = 0.0f;
    for (int passed = 0;; passed++) {
        const heft_capsule sphere = heft_sphere(heft_add_scaled(from, way, start), def->radius);
        heft_hit hit;
        if (!heft_sweep(context, sphere, heft_scale(way, length - start), &query, &hit)) {
            return length;
        }
        // Backs off by the skin along the normal, or by a few skins where the line only grazes.
        const float retreat = BOOM_SKIN / heft_max(-heft_dot(way, hit.normal), 0.2f);
        const float reach = heft_max(heft_mix(start, length, hit.fraction) - retreat, start);
        const float behind = heft_dot(heft_subtract(hit.point, from), way) + def->thin_width;
        start = heft_clamp(behind + def->radius, reach, length);
        if (!past_thin || passed == BOOM_THIN_THINGS ||
            !boom_is_thin(def, from, way, hit.point, context) ||
            !boom_is_clear(def, heft_add_scaled(from, way, start), context)) {
            return reach;
        }
    }
}
