// The part of enemy.h that only brutes have.
#ifndef GAME_SIM_ENEMY_BRUTE_H
#define GAME_SIM_ENEMY_BRUTE_H

#include "sim/enemy.h"

enemy_report brute_step(enemy *e, const brute_def *def, const enemy_senses *senses,
                        const heft_context *context);

static inline void enemy_enter(enemy *e, enemy_mode mode) {
    e->mode = mode;
    e->mode_time = 0.0f;
}

#endif
