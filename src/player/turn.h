// One call on a player. It works on a copy with events of its own, so that a failure changes
// nothing, and so that the host's buffer, full or absent, has no say in the outcome.
#ifndef HEFT_PLAYER_TURN_H
#define HEFT_PLAYER_TURN_H

#include <heft/player.h>

#define HEFT_TURN_EVENTS 128 // two for each arrow, and as many again

typedef struct heft_turn {
    heft_player player;
    const heft_tuning *tuning;
    heft_context context;
    heft_status status; // the first failure of a mechanic
    heft_events events;
    heft_event room[HEFT_TURN_EVENTS];
} heft_turn;

void heft_turn_begin(heft_turn *turn, const heft_player *player, const heft_tuning *tuning,
                     const heft_context *context);

// Keeps the first status that is not HEFT_OK.
void heft_turn_note(heft_turn *turn, heft_status status);

// Shakes the camera for the turn's events, then hands them and the player over, if nothing failed.
heft_status heft_turn_end(heft_turn *turn, heft_player *player, const heft_context *context);

#endif
