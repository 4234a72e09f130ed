// Seeded test data.
#ifndef TESTS_SUPPORT_DRAW_H
#define TESTS_SUPPORT_DRAW_H

#include <heft/random.h>
#include <heft/tuning.h>

// Each component from `low` to `high`.
heft_vec3 draw_point(heft_random *random, float low, float high);

// Each component within `size` of 0.
heft_vec3 draw_vector(heft_random *random, float size);

// About `share` of the fields are at one end of their range, and the rest at their defaults.
heft_tuning draw_extreme_tuning(heft_random *random, float share);

// How many of a sweep's cases to run: all with HEFT_SWEEP set, and otherwise `quick`.
uint32_t sweep_size(uint32_t all, uint32_t quick);

#endif
