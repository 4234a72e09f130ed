// Judges each tick with queries of its own, and trusts none of the library's.
#ifndef GAME_BOT_REFEREE_H
#define GAME_BOT_REFEREE_H

#include "sim/sim.h"

// Zero is ready.
typedef struct referee {
    heft_vec3 lingers_at;
    float lingering; // s spent near there
    float unsettled; // s since it last stood or hung
    float disturbed; // s for which a body that moved or came back may still explain a crush
} referee;

// Call it between the halves of each step. False, with the rule that was broken, on a violation.
bool referee_check(referee *r, const sim *s, failure *error);

#endif
