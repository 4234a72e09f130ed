// A seeded generator that is plain data.
#ifndef HEFT_RANDOM_H
#define HEFT_RANDOM_H

#include "base.h"

typedef struct heft_random {
    uint32_t low, high; // halves of a 64-bit counter, so that a state holding one needs no padding
} heft_random;

HEFT_API heft_random heft_random_seed(uint64_t seed);

// 0 when `random` is null.
HEFT_API uint32_t heft_random_next(heft_random *random);

// Uniform from `low` up to `high`. From 0 to 1 it never gives 1.
HEFT_API float heft_random_range(heft_random *random, float low, float high);

#endif
