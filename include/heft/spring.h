// Smoothing in closed form: one long step ends where many short ones do.
#ifndef HEFT_SPRING_H
#define HEFT_SPRING_H

#include "base.h"

typedef struct heft_spring {
    float value;
    float velocity; // value per second
} heft_spring;

// `value` after it has approached `target` for `dt` seconds at `rate` per second.
HEFT_API float heft_decay(float value, float target, float rate, float dt);

// The spring after `dt` seconds. `frequency` is in rad/s. `damping` 1 settles fastest with no
// overshoot, less rings, and more is taken as 1.
HEFT_API heft_spring heft_spring_advance(heft_spring spring, float target, float frequency,
                                         float damping, float dt);

#endif
