#include "core/check.h"
#include "core/debug.h"
#include "weapon/projectile.h"

#include <heft/query.h>

// Chords lie on a grid of the arc's own time, so that a preview and a flight at any tick rate cast
// along the same lines. Under Earth's gravity one is at most 0.4 mm from the parabola.
#define ARC_CHORDS_A_SECOND 60.0f
// m that a ray starts early. One that started exactly on a surface could pass through it.
#define ARC_OVERLAP 0.005f
#define ARC_SLOWEST 0.01f // m/s
#define ARC_DRAWN_LINES 32

// The shorter time of flight that solves |offset + gravity t^2 / 2| = speed t, or 0 when none does.
static double arc_flight_time(heft_vec3 offset, double speed, double gravity) {
    const double distance = (double)heft_length(offset);
    const double margin = speed * speed - gravity * (double)offset.y;
    const double discriminant = margin * margin - gravity * gravity * distance * distance;
    if (margin <= 0.0 || discriminant < 0.0) {
        return 0.0;
    }
    return distance * sqrt(2.0 / (margin + sqrt(discriminant)));
}

// As much loft as is allowed, but no more than would carry farthest along the line to the target.
static heft_launch arc_fall_short(heft_vec3 from, heft_vec3 offset, float speed, float gravity,
                                  float most_loft) {
    const heft_angles straight = heft_direction_angles(heft_normalize(offset));
    const float farthest = 0.5f * (0.5f * HEFT_PI + straight.pitch);
    const float pitch = heft_min(straight.pitch + most_loft, farthest);
    const heft_vec3 velocity = heft_scale(heft_direction(straight.yaw, pitch), speed);
    const float across = heft_length(heft_flatten(velocity));
    const float time = across > 1e-3f * speed ? heft_length(heft_flatten(offset)) / across
                                              : heft_length(offset) / speed;
    return (heft_launch){{from, velocity, gravity}, heft_min(time, HEFT_MAX_ARC_TIME), 0};
}

heft_status heft_arc_solve(heft_vec3 from, heft_vec3 to, float speed, float gravity,
                           float most_loft, heft_launch *launch) {
    const float values[] = {from.x, from.y, from.z, to.x, to.y, to.z, speed, gravity, most_loft};
    const heft_status status =
        launch ? heft_check_floats(values, sizeof values / sizeof *values) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    if (speed < ARC_SLOWEST || gravity < 0.0f || most_loft < 0.0f || most_loft > 0.5f * HEFT_PI) {
        return HEFT_ERROR_RANGE;
    }
    const heft_vec3 offset = heft_subtract(to, from);
    if (heft_length(offset) < 1e-6f) {
        *launch = (heft_launch){{from, heft_v3(0, 0, -speed), gravity}, 0.0f, 1};
        return HEFT_OK;
    }
    const float time = (float)arc_flight_time(offset, (double)speed, (double)gravity);
    if (time > 0.0f) {
        const heft_vec3 lift = heft_v3(0, 0.5f * gravity * time, 0);
        const heft_vec3 velocity = heft_add_scaled(lift, offset, 1.0f / time);
        const float loft =
            heft_atan2(heft_length(heft_cross(offset, lift)), heft_dot(offset, velocity));
        if (loft <= most_loft) {
            *launch = (heft_launch){{from, velocity, gravity},
                                    heft_min(time, HEFT_MAX_ARC_TIME),
                                    time <= HEFT_MAX_ARC_TIME};
            return HEFT_OK;
        }
    }
    *launch = arc_fall_short(from, offset, speed, gravity, most_loft);
    return HEFT_OK;
}

// Casts along the part of one chord between two shares of its length.
static bool arc_cast_chord(const heft_context *context, heft_arc arc, float chord, float first,
                           float last, float radius, const heft_query *query, heft_arc_end *end) {
    const heft_vec3 start = heft_arc_point(arc, chord / ARC_CHORDS_A_SECOND);
    const heft_vec3 span = heft_scale(heft_arc_velocity(arc, (chord + 0.5f) / ARC_CHORDS_A_SECOND),
                                      1.0f / ARC_CHORDS_A_SECOND);
    const float overlap = ARC_OVERLAP / heft_max(heft_length(span), ARC_OVERLAP);
    const float early = heft_max(first - overlap, -chord);
    const heft_vec3 from = heft_add_scaled(start, span, early);
    const heft_vec3 motion = heft_scale(span, last - early);
    heft_hit hit;
    if (radius > 0.0f ? !heft_sweep(context, heft_sphere(from, radius), motion, query, &hit)
                      : !heft_raycast(context, from, motion, query, &hit)) {
        return false;
    }
    const float share = heft_max(heft_mix(early, last, hit.fraction), first);
    *end = (heft_arc_end){
        .hit = hit, .point = hit.point, .time = (chord + share) / ARC_CHORDS_A_SECOND, .met = 1};
    return true;
}

bool heft_arc_cast(const heft_context *context, heft_arc arc, float from_time, float to_time,
                   float radius, const heft_query *query, heft_arc_end *end) {
    const float first = heft_max(from_time, 0.0f) * ARC_CHORDS_A_SECOND;
    const float last = heft_min(to_time, HEFT_MAX_ARC_TIME) * ARC_CHORDS_A_SECOND;
    if (context->world && first < last) {
        for (uint32_t i = (uint32_t)first; (float)i < last; i++) {
            const float chord = (float)i;
            if (arc_cast_chord(context, arc, chord, heft_max(first - chord, 0.0f),
                               heft_min(last - chord, 1.0f), radius, query, end)) {
                return true;
            }
        }
    }
    *end = (heft_arc_end){.point = heft_arc_point(arc, to_time), .time = to_time};
    return false;
}

heft_status heft_arc_trace(heft_arc arc, float from_time, float to_time,
                           const heft_context *context, heft_arc_end *end) {
    const float values[] = {arc.origin.x,   arc.origin.y,   arc.origin.z,
                            arc.velocity.x, arc.velocity.y, arc.velocity.z,
                            arc.gravity,    from_time,      to_time};
    heft_status status = end ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_floats(values, sizeof values / sizeof *values);
    }
    if (status != HEFT_OK) {
        return status;
    }
    if (from_time < 0.0f || to_time < from_time || to_time > HEFT_MAX_ARC_TIME) {
        return HEFT_ERROR_RANGE;
    }
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_arc_cast(context, arc, from_time, to_time, 0.0f, &query, end);
    return HEFT_OK;
}

void heft_arc_draw(const heft_context *context, heft_arc arc, float duration, uint32_t rgb) {
    if (!heft_debug_is_on(context)) {
        return;
    }
    heft_vec3 from = arc.origin;
    for (uint32_t i = 1; i <= ARC_DRAWN_LINES; i++) {
        const heft_vec3 to = heft_arc_point(arc, duration * (float)i / ARC_DRAWN_LINES);
        heft_debug_line(context, HEFT_DEBUG_ARC, from, to, rgb);
        from = to;
    }
    heft_debug_point(context, HEFT_DEBUG_ARC, from, rgb);
}
