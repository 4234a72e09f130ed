// The player's recent past, for rewinding.
#ifndef GAME_VIEW_SHELL_HISTORY_H
#define GAME_VIEW_SHELL_HISTORY_H

#include "sim/sim.h"

typedef struct history {
    sim_snapshot *snapshots; // a ring
    uint32_t capacity, count, newest;
    uint32_t back; // ticks from the newest to the one that was last sought
} history;

// It can go back by `ticks`.
history history_make(uint32_t ticks);
void history_free(history *h);

// Call after each tick. Playing on after a rewind forgets what came after that moment.
void history_note(history *h, const sim *s);

// The player `back` ticks before the newest, or the oldest that is kept; null when there is none.
const sim_snapshot *history_seek(history *h, uint32_t back);

#endif
