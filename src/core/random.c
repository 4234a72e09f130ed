// SplitMix64: any bit pattern is a good state, zero included.
#include "core/splitmix.h"

#include <heft/random.h>

static heft_random random_from_counter(uint64_t counter) {
    return (heft_random){(uint32_t)counter, (uint32_t)(counter >> 32)};
}

heft_random heft_random_seed(uint64_t seed) {
    return random_from_counter(splitmix_scramble(seed));
}

uint32_t heft_random_next(heft_random *random) {
    if (!random) {
        return 0;
    }
    const uint64_t counter = ((uint64_t)random->high << 32 | random->low) + SPLITMIX_INCREMENT;
    *random = random_from_counter(counter);
    return (uint32_t)(splitmix_scramble(counter) >> 32);
}

float heft_random_range(heft_random *random, float low, float high) {
    return low + (high - low) * ((float)(heft_random_next(random) >> 8) * 0x1p-24f);
}
