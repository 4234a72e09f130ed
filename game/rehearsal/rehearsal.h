// Short scripted levels that between them put a character through every state.
#ifndef GAME_REHEARSAL_REHEARSAL_H
#define GAME_REHEARSAL_REHEARSAL_H

#include "sim/game.h"

// What a scene has the body do that the hero's controls do not ask for. It starts at `from`.
typedef struct rehearsal_act {
    heft_motion motion;              // its stance, action, action_strike and pistol
    double seconds;                  // that the action or animation takes
    const heft_animation *animation; // a host's own; or null
    uint32_t flinches;               // the set of joints that are struck from the front, in turn
} rehearsal_act;

typedef struct rehearsal {
    const char *name;
    const char *objects;      // besides the floor; JSON, with ' for "
    const char *script;       // likewise
    double from, to;          // s, the part worth watching
    bool of_brute;            // what is worth watching is the first enemy
    bool action;              // the level is of format 2, with the action preset
    double start;             // m, the height that the hero starts at
    const rehearsal_act *act; // or null
} rehearsal;

// In turn, then null.
const rehearsal *rehearsal_at(uint32_t index);

// Close the game with game_close. It runs a second past `to`.
bool rehearsal_open(game *g, const rehearsal *scene, const sim_options *options, failure *error);

// Steps the scene by a tick, and gives the motion that the hero's figure was posed from. `scene` is
// null for any other level.
heft_motion rehearsal_step(game *g, const rehearsal *scene);

#endif
