// Camera shake: jolts, trauma and directional pushes, which add up.
//
// Step first, then add what happened during that step. Each `late` is the time from the happening
// to the end of the step, from 0 to HEFT_MAX_DT, as events give it. The angles are for the drawn
// view only. Multiply them by the player's setting, and never aim with them.
#ifndef HEFT_SHAKE_H
#define HEFT_SHAKE_H

#include "context.h"
#include "random.h"
#include "spring.h"

typedef struct heft_shake_def {
    float jolt_decay;       // 1/s at which a jolt's target goes back to zero
    float snappiness;       // 1/s at which the view chases that target
    float trauma_angle;     // rad at a trauma of 1
    float trauma_frequency; // Hz
    float trauma_decay;     // 1/s
    float push_frequency;   // Hz at which a push rings
    float push_damping;     // 1 settles with no overshoot
    float falloff;          // m at which a push is halved

    // What heft_shake_react does for an event of strength 1.
    float shot_jolt;   // rad
    float catch_push;  // rad, sideways
    float land_push;   // rad, downward
    float hit_push;    // rad, along an axe's blow
    float loose_push;  // rad, upward
    float hurt_trauma; // 0 to 1
} heft_shake_def;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_shake_inner {
    heft_random random;
    float target[3], jolt[3];
    heft_spring push[3];
    uint32_t noise_cell;
    float noise_phase, span;
} heft_shake_inner;

typedef struct heft_shake {
    heft_shake_inner inner;
    heft_angles angles; // the sum of all shakes, in the view's frame
    float trauma;       // 0 to 1
} heft_shake;

HEFT_API heft_shake_def heft_shake_default_def(void);
HEFT_API heft_status heft_shake_init(heft_shake *shake, uint64_t seed);

// It takes no input, and uses only the context's `dt`.
HEFT_API heft_status heft_shake_step(heft_shake *shake, const heft_shake_def *def,
                                     const heft_context *context);

// A random rotation of `size` radians (0 to pi), about an axis that is as likely as any other.
HEFT_API heft_status heft_shake_jolt(heft_shake *shake, const heft_shake_def *def, float size,
                                     float late);

// Smooth noise, scaled by the square of the trauma. `amount` is 0 to 1, and the sum stops at 1.
HEFT_API heft_status heft_shake_trauma(heft_shake *shake, const heft_shake_def *def, float amount,
                                       float late);

// Knocks the view toward `push`, which is in the view's frame (+X right, +Y up, +Z back). Its
// length is the peak in radians, up to pi, which falls off with the `distance` to its cause.
HEFT_API heft_status heft_shake_push(heft_shake *shake, const heft_shake_def *def, heft_vec3 push,
                                     float distance, float late);

// Adds the shake that suits one of the owner's events, if any does. `eye` is the camera.
HEFT_API heft_status heft_shake_react(heft_shake *shake, const heft_shake_def *def,
                                      const heft_event *event, heft_transform eye);

// The angles for a frame drawn `blend` (0 to 1) of the way from one step's state to the next's.
// They follow the true curve, not a straight line. Zero when an argument is bad.
HEFT_API heft_angles heft_shake_between(const heft_shake *before, const heft_shake *after,
                                        const heft_shake_def *def, float blend);

#endif
