// SplitMix64: any bit pattern is a good state, zero included.
#include <heft/random.h>

static uint64_t random_scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static heft_random random_from_counter(uint64_t counter) {
    return (heft_random){(uint32_t)counter, (uint32_t)(counter >> 32)};
}

heft_random heft_random_seed(uint64_t seed) {
    return random_from_counter(random_scramble(seed));
}

uint32_t heft_random_next(heft_random *random) {
    if (!random) {
        return 0;
    }
    const uint64_t counter = ((uint64_t)random->high << 32 | random->low) + 0x9e3779b97f4a7c15u;
    *random = random_from_counter(counter);
    return (uint32_t)(random_scramble(counter) >> 32);
}

float heft_random_range(heft_random *random, float low, float high) {
    return low + (high - low) * ((float)(heft_random_next(random) >> 8) * 0x1p-24f);
}
