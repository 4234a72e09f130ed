// What steady.c, which bounds the hips and the trunk, shares with steady_limb.c.
#ifndef HEFT_BODY_STEADY_H
#define HEFT_BODY_STEADY_H

#include "body/posing.h"

#define STEADY_NO_LAG 1e-4f // m

// A limb's tracks.
typedef enum steady_point {
    STEADY_MIDDLE,
    STEADY_END,
    STEADY_TOE,
    STEADY_ROOT
} steady_point;

// All in the root's frame.
typedef struct steady_step {
    heft_vec3 moved; // the root, in this step
    heft_vec3 jolt;  // how far it strayed from coasting, which a joint may share
    float most;      // m that a joint may stray; HEFT_FARTHEST until there is a velocity
    float fade;      // the share of a lag that is left after this step
} steady_step;

// Where a joint would be if it went on from its last place at `velocity`.
static inline heft_vec3 steady_coast(const heft_posing *p, const steady_step *step,
                                     const heft_track_inner *track, heft_vec3 velocity) {
    return heft_subtract(heft_posing_direction(p, heft_add_scaled(track->place, velocity, p->dt)),
                         step->moved);
}

// The place nearest to `place` that a joint can get to in this step.
static inline heft_vec3 steady_limit(const heft_posing *p, const steady_step *step,
                                     const heft_track_inner *track, heft_vec3 place) {
    heft_vec3 coasted = steady_coast(p, step, track, track->velocity);
    const float shared = heft_dot(heft_subtract(place, coasted), step->jolt) /
                         heft_max(heft_dot(step->jolt, step->jolt), 1e-12f);
    coasted = heft_add_scaled(coasted, step->jolt, heft_clamp(shared, 0.0f, 1.0f));
    const heft_vec3 stray = heft_subtract(place, coasted);
    return heft_length(stray) > step->most ? heft_add(coasted, heft_shorten(stray, step->most))
                                           : place;
}

// `wanted`, less what is left of the joint's lag.
static inline heft_vec3 steady_lagging(const heft_posing *p, const steady_step *step,
                                       const heft_track_inner *track, heft_vec3 wanted) {
    return heft_add_scaled(wanted, heft_posing_direction(p, track->lag), step->fade);
}

// Moves `wanted` to as near to `goal` as the joint can be. False if it need not move.
static inline bool steady_hold_back(const heft_posing *p, const steady_step *step,
                                    const heft_track_inner *track, heft_vec3 goal,
                                    heft_vec3 *wanted) {
    const heft_vec3 place = steady_limit(p, step, track, goal);
    const bool held = heft_distance(place, *wanted) > STEADY_NO_LAG;
    if (held) {
        *wanted = place;
    }
    return held;
}

static inline void steady_record(const heft_posing *p, const steady_step *step,
                                 heft_track_inner *track, heft_vec3 wanted, heft_vec3 place) {
    const heft_quat to_world = p->pose.root.rotation;
    const heft_vec3 now = heft_rotate(to_world, place);
    const heft_vec3 moved =
        heft_add(heft_subtract(now, track->place), heft_rotate(to_world, step->moved));
    *track = (heft_track_inner){now, heft_scale(moved, 1.0f / p->dt),
                                heft_rotate(to_world, heft_subtract(place, wanted))};
}

// `end` is where the hand or foot was put before the hips were held back, and `bend` is the angle
// of the elbow or knee, from one step to the next.
void heft_steady_limb(heft_posing *p, const steady_step *step, uint32_t limb, heft_vec3 end,
                      heft_track_inner *tracks, float *bend);

#endif
