#ifndef GAME_BOT_PILOT_H
#define GAME_BOT_PILOT_H

#include "sim/sim.h"

typedef struct pilot {
    heft_random random;
    uint64_t next_tick; // of its next decision
    bool smashes;       // it often turns on the nearest breakable
} pilot;

// True when it has something new to do in the coming tick.
bool pilot_decide(pilot *p, const sim *s, level_entry *entry);

// A place with room to stand on top of one of the level's objects; failing that, the level's own.
heft_vec3 pilot_pick_start(heft_random *random, const sim *s);

static inline bool pilot_chance(heft_random *random, float share) {
    return heft_random_range(random, 0, 1) < share;
}

// Each part is uniform between those of `low` and `high`.
heft_vec3 pilot_random_point(heft_random *random, heft_vec3 low, heft_vec3 high);

#endif
