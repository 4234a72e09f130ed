// One call on a player. A failure is undone, and events are held back until the end, so that the
// host's buffer, full or absent, has no say in the outcome. The bow cannot be undone: change it
// last, and only while `status` is HEFT_OK.
#ifndef HEFT_PLAYER_TURN_H
#define HEFT_PLAYER_TURN_H

#include <heft/player.h>

#define HEFT_TURN_EVENTS 128 // two for each arrow, and as many again

typedef struct heft_turn {
    heft_player *player;
    heft_player before; // its bow is not set
    const heft_tuning *tuning;
    heft_context context;
    heft_status status; // the first failure of a mechanic
    heft_events events;
    heft_event room[HEFT_TURN_EVENTS];
} heft_turn;

// Asks for all of a player but its arrows, so that a crowd does not push the world out of the
// cache.
void heft_turn_prefetch(const heft_player *player);

void heft_turn_begin(heft_turn *turn, heft_player *player, const heft_tuning *tuning,
                     const heft_context *context);

// Keeps the first status that is not HEFT_OK.
void heft_turn_note(heft_turn *turn, heft_status status);

// Shakes the camera for the turn's events, and hands them over, or undoes a turn that failed.
heft_status heft_turn_end(heft_turn *turn, const heft_context *context);

#endif
