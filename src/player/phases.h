// The phases of a player's step. step.c runs them in order.
#ifndef HEFT_PLAYER_PHASES_H
#define HEFT_PLAYER_PHASES_H

#include "transaction.h"

// The stick and the buttons as the phases want them: nothing for the dead, and without the presses
// that an ability took.
typedef struct heft_intent {
    heft_vec2 move;   // of length 1 at most
    uint32_t down;    // held, or tapped since the last step
    uint32_t pressed; // newly down
} heft_intent;

#define PHASES_STILL_STICK 0.1f // a push shorter than this is standing still

static inline bool heft_intent_is_still(heft_intent intent) {
    return fabsf(intent.move.x) + fabsf(intent.move.y) < PHASES_STILL_STICK;
}

// look.c
void heft_player_turn_look(heft_transaction *call, const heft_player_input *input);
void heft_player_step_camera(heft_transaction *call, const heft_player_input *input,
                             heft_intent intent);
// Whether a weapon, an ability or the host points at the crosshair.
bool heft_player_is_pointing(const heft_player *player, const heft_player_input *input);
// Sets the player's `target`, and returns whether that is on a body.
bool heft_player_find_target(heft_transaction *call, const heft_player_input *input);

// stance.c
void heft_player_fit_loadout(heft_transaction *call);
void heft_player_step_stance(heft_transaction *call, const heft_player_input *input,
                             heft_intent intent);

// move.c
void heft_player_step_abilities(heft_transaction *call, const heft_player_input *input,
                                heft_intent *intent);
void heft_player_step_body(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent);

// attack.c
// Holds back a roll that is pressed during a strike, and an attack during a roll, until its end.
void heft_player_keep_presses(heft_transaction *call, heft_intent *intent);
// Adds the move's facing and lunge to the motor's input.
void heft_player_drive_melee(const heft_transaction *call, heft_motor_input *orders);
void heft_player_step_melee(heft_transaction *call, const heft_player_input *input,
                            heft_intent intent);

// arms.c
void heft_player_step_guns(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent);
void heft_player_step_axes(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent);
void heft_player_step_bow(heft_transaction *call, const heft_player_input *input,
                          heft_intent intent, bool sighted);

#endif
