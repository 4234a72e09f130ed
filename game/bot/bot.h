// Plays with seeded random input, and checks the player on every tick.
#ifndef GAME_BOT_BOT_H
#define GAME_BOT_BOT_H

#include "sim/sim.h"

#include <stdio.h>

#define BOT_SOAK_PERIODS 6

typedef struct bot_options {
    const level *level; // null: a new pile of turned and moving boxes for each round
    game_tuning tuning;
    sim_options sim;
    uint64_t ticks;
    uint64_t seed;
    bool soak;                // one unbroken round, in which whatever breaks or dies comes back
    const char *failure_path; // where a round with a violation is saved
    FILE *misses; // gets a line for each refusal that the oracle would have allowed; or null
} bot_options;

typedef struct bot_period {
    double microseconds; // of processor time a tick
    double megabytes;    // resident at its end
    double pieces;       // of debris, on average
} bot_period;

typedef struct bot_report {
    uint64_t ticks, rounds;
    uint64_t hanging_ticks, riding_ticks, crushed_ticks;
    uint64_t surface_ticks, crouched_ticks;
    uint64_t grabs, climbs, hops, drops, refusals, breaks;
    uint64_t misses;                      // refusals that the oracle would have allowed
    bot_period periods[BOT_SOAK_PERIODS]; // equal parts of the run
} bot_report;

// False at the first violation, with the round saved as a level file that replays it.
bool bot_run(const bot_options *options, bot_report *report, failure *error);

#endif
