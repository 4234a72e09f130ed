// Short scripted levels that between them put a character through every state.
#ifndef GAME_REHEARSAL_REHEARSAL_H
#define GAME_REHEARSAL_REHEARSAL_H

#include "sim/game.h"

typedef struct rehearsal {
    const char *name;
    const char *objects; // besides the floor; JSON, with ' for "
    const char *script;  // likewise
    double from, to;     // s, the part worth watching
    bool of_brute;       // what is worth watching is the first enemy
} rehearsal;

// In turn, then null.
const rehearsal *rehearsal_at(uint32_t index);

// Close the game with game_close. It runs a second past `to`.
bool rehearsal_open(game *g, const rehearsal *scene, const sim_options *options, failure *error);

#endif
