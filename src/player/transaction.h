// One call on a player, which happens whole or not at all. A failure is rolled back, and events are
// held until the end, so that the host's buffer, full or absent, has no say in the outcome.
//
// The bow is too large to copy at every step, so it cannot be rolled back: change it last, and only
// while `status` is HEFT_OK.
#ifndef HEFT_PLAYER_TRANSACTION_H
#define HEFT_PLAYER_TRANSACTION_H

#include <heft/player.h>

#define HEFT_TRANSACTION_EVENTS 128 // two for each arrow, and as many again

typedef struct heft_transaction {
    heft_player *player;
    const heft_tuning *tuning;
    heft_context context; // the host's, with `events` in place of its buffer
    heft_status status;   // the first failure
    heft_events events;
    heft_event room[HEFT_TRANSACTION_EVENTS];
    size_t saved_size; // bytes from the start of `before` that hold the player, but for its bow
    heft_player before;
} heft_transaction;

// Asks for what a step reads, so that a crowd does not push the world out of the cache.
void heft_transaction_prefetch(const heft_player *player);

void heft_transaction_begin(heft_transaction *call, heft_player *player, const heft_tuning *tuning,
                            const heft_context *context);

// Keeps the first status that is not HEFT_OK.
void heft_transaction_note(heft_transaction *call, heft_status status);

// The transaction's context, for the step of the weapon with this HEFT_WEAPON_NUMBER.
heft_context heft_transaction_for_weapon(const heft_transaction *call, uint32_t weapon);

// Shakes the camera for the events and hands them to the host, or rolls back after a failure.
heft_status heft_transaction_end(heft_transaction *call, const heft_context *context);

#endif
