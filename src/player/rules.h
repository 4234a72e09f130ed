// What may interrupt what.
#ifndef HEFT_PLAYER_RULES_H
#define HEFT_PLAYER_RULES_H

#include <heft/player.h>

typedef enum heft_doing {
    HEFT_DOING_AIM,   // the axe
    HEFT_DOING_THROW, // until the axe leaves the hand
    HEFT_DOING_SWING,
    HEFT_DOING_RECALL,
    HEFT_DOING_BOW,
    HEFT_DOING_GUN,
    HEFT_DOING_JUMP, // as a state, any time in the air
    HEFT_DOING_ROLL,
    HEFT_DOING_CLIMB,
    HEFT_DOING_STAGGER,
    HEFT_DOING_COUNT
} heft_doing;

bool heft_player_is_doing(const heft_player *player, heft_doing doing);

// Whether nothing that is under way refuses `wanted`.
bool heft_player_may(const heft_player *player, heft_doing wanted);

// Ends whatever `begun` interrupts.
void heft_player_interrupt(heft_player *player, const heft_tuning *tuning, heft_doing begun,
                           const heft_context *context);

void heft_player_take_stance(heft_player *player, heft_weapon stance, const heft_context *context);

#endif
