// What may interrupt what. All masks hold heft_activity and HEFT_ACTIVITY_OWN bits.
#ifndef HEFT_PLAYER_RULES_H
#define HEFT_PLAYER_RULES_H

#include "transaction.h"

// Whether any of these is under way.
bool heft_player_is_doing(const heft_player *player, uint64_t activities);

// Whether neither the host nor anything under way refuses `wanted`.
bool heft_player_may(const heft_player *player, uint64_t wanted);

// Ends those of the built-in `activities` that are under way.
void heft_player_end(heft_transaction *call, uint64_t activities);

// Ends whatever the start of `begun` interrupts, abilities too.
void heft_player_interrupt(heft_transaction *call, uint64_t begun);

// Takes the chosen weapon of a kind in hand.
void heft_player_take_stance(heft_transaction *call, uint32_t stance);

#endif
