// Timers that end at the same moment at every tick rate.
#ifndef HEFT_TIMER_H
#define HEFT_TIMER_H

#include "math.h"

// s. Twelve ticks of 1/60 sum to a hair under or over 0.2, and must count as 0.2 at every rate.
#define HEFT_TIME_SLACK 1e-4f

// Whether a time that was summed from ticks has reached `duration`.
HEFT_INLINE bool heft_time_reached(float elapsed, float duration) {
    return elapsed >= duration - HEFT_TIME_SLACK;
}

// Counts down, and lands exactly on 0.
HEFT_INLINE float heft_time_count_down(float remaining, float dt) {
    return heft_time_reached(dt, remaining) ? 0.0f : remaining - dt;
}

// Moves `value` toward `target` by at most `most`, without passing it.
HEFT_INLINE float heft_approach(float value, float target, float most) {
    return value < target ? heft_min(value + most, target) : heft_max(value - most, target);
}

#endif
