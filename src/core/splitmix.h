// The parts of SplitMix64, for random numbers and for the ids of events.
#ifndef HEFT_CORE_SPLITMIX_H
#define HEFT_CORE_SPLITMIX_H

#include <stdint.h>

#define SPLITMIX_INCREMENT 0x9e3779b97f4a7c15u

static inline uint64_t splitmix_scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

#endif
