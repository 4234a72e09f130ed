// The blade of one melee move. heft_melee and the axe's own swing both cut with it.
#ifndef HEFT_WEAPON_CUT_H
#define HEFT_WEAPON_CUT_H

#include "weapon/strike.h"

typedef struct heft_swing {
    heft_strike strike;
    const heft_melee_move *move;
    heft_transform owner;                           // the feet, and the way that the cut faces
    float height, radius, smash_depth, freeze_time; // as in heft_melee_def
    float *time;                                    // s into the move
    float *freeze;                                  // s of hit-freeze left
} heft_swing;

// Forgets what has been struck, and emits the SWING at `point`.
void heft_swing_begin(const heft_swing *cut, heft_vec3 point, float late);

// Runs the move over the last `time` seconds of the step.
void heft_swing_advance(const heft_swing *cut, float time);

// s into a move at which its blade stops cutting.
float heft_swing_end_time(const heft_melee_move *move);

#endif
