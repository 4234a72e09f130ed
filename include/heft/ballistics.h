// Exact parabolas: aim one at a point, follow it, and find what it meets.
#ifndef HEFT_BALLISTICS_H
#define HEFT_BALLISTICS_H

#include "context.h"

#define HEFT_MAX_ARC_TIME 60.0f // s

typedef struct heft_arc {
    heft_vec3 origin;   // at time 0
    heft_vec3 velocity; // m/s at time 0
    float gravity;      // m/s^2, downward
} heft_arc;

typedef struct heft_launch {
    heft_arc arc;
    float time;       // s until it is at the target, or else under it; at most HEFT_MAX_ARC_TIME
    uint32_t reaches; // 1, or 0 when it falls short or needs longer
} heft_launch;

typedef struct heft_arc_end {
    heft_hit hit;    // all zero when nothing was met
    heft_vec3 point; // of the hit, or where the time ran out
    float time;      // s along the arc
    uint32_t met;    // 1 when there is a hit
    uint32_t unused; // 0
} heft_arc_end;

// A dropped weapon's working state. Part of heft_axe_inner and heft_arrow_inner, and may change
// with them.
typedef struct heft_fall {
    heft_body_id bounced_on;
    heft_vec3 place; // in that body's frame, a step ago
    heft_arc arc;
    float time;
    uint32_t bounces;
} heft_fall;

// A thrown or loosed weapon's path. Part of heft_axe_inner and heft_arrow_inner, and may change
// with them.
typedef struct heft_flight {
    heft_arc arc;    // until `bend`; from there on it falls under `gravity`
    heft_vec3 drift; // m/s at which the whole path is carried along
    heft_vec3 line;  // the crosshair's direction, or zero
    float time, arrival, bend, gravity, side_gap;
} heft_flight;

// How the body under the crosshair moves. Part of heft_axe_inner and heft_bow_inner, and may change
// with them.
typedef struct heft_sighting {
    heft_body_id body;
    heft_vec3 local, point, drift;
    uint32_t watching;
} heft_sighting;

HEFT_INLINE heft_vec3 heft_arc_point(heft_arc arc, float time) {
    return heft_v3(arc.origin.x + arc.velocity.x * time,
                   arc.origin.y + (arc.velocity.y - 0.5f * arc.gravity * time) * time,
                   arc.origin.z + arc.velocity.z * time);
}

HEFT_INLINE heft_vec3 heft_arc_velocity(heft_arc arc, float time) {
    return heft_v3(arc.velocity.x, arc.velocity.y - arc.gravity * time, arc.velocity.z);
}

// The flattest arc from one point through another. It rises at most `most_loft` radians (0 to pi/2)
// above the straight line, and falls short when that is not enough. `speed` is at least 0.01 m/s
// and `gravity` is not negative. Equal points give a launch along -Z, with time 0.
HEFT_API heft_status heft_arc_solve(heft_vec3 from, heft_vec3 to, float speed, float gravity,
                                    float most_loft, heft_launch *launch);

// The first body on the arc between two times, from 0 to HEFT_MAX_ARC_TIME. It casts a ray for each
// 1/60 s of the arc's own time, so tracing in parts meets what tracing at once does. The context's
// `dt` is not used.
HEFT_API heft_status heft_arc_trace(heft_arc arc, float from_time, float to_time,
                                    const heft_context *context, heft_arc_end *end);

#endif
