// A sim together with the files that it is made from.
#ifndef GAME_SIM_GAME_H
#define GAME_SIM_GAME_H

#include "sim/sim.h"

typedef struct game {
    level level;
    sim *sim; // points to `level`, so a game must not be moved
} game;

// A null `level_path` is the built-in level; `tuning_path` may be null. The level's own tuning goes
// over the file's, and that over the preset's. Options left at zero follow a recording's, where
// they can. After a failure there is nothing to close.
bool game_open(game *g, const char *level_path, const char *tuning_path, const sim_options *options,
               failure *error);
void game_close(game *g);

// The preset of this name, which may be null.
heft_preset game_preset(const char *name, heft_preset otherwise);

// The number of ticks in the level's `seconds`.
uint64_t game_tick_count(const game *g);

#endif
