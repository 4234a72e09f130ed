// What the files of a fighter's step share.
#ifndef GAME_SIM_ENEMY_TICK_H
#define GAME_SIM_ENEMY_TICK_H

#include "sim/enemy.h"

#define ENEMY_EYE_HEIGHT 1.9f   // m
#define ENEMY_CHEST_HEIGHT 1.2f // m
#define ENEMY_HIGHEST_BLOW 1.6f // m between its feet and the player's
#define ENEMY_TIME_SLACK 1e-4f  // s, for sums of ticks

typedef struct enemy_tick {
    enemy *e;
    const brute_def *def; // with its kind's own values
    enemy_defs defs;
    const enemy_senses *senses;
    const heft_context *context;
    heft_vec3 toward; // the player; level, and of length 1
    float distance;   // m, level
} enemy_tick;

// What the other living fighters mean for this one.
typedef struct enemy_crowd {
    heft_vec3 push; // away from those that are too near
    bool calls;     // one within earshot is alerted
    bool attacking; // it is the turn of one beside it
} enemy_crowd;

// enemy_fighter.c
enemy_report fighter_step(const enemy_tick *t);

// enemy_senses.c
enemy_crowd enemy_look_around(const enemy_tick *t); // also wakes it, or sends it home
bool enemy_is_blocked(const enemy_tick *t, heft_vec3 from, heft_vec3 motion);
bool enemy_has_line(const enemy_tick *t, float height); // to the player's chest
bool enemy_is_within(const enemy_tick *t, float reach, float least_cosine);

// enemy_walk.c
bool enemy_plan(const enemy_tick *t); // true in a tick in which it has made a new plan
heft_motor_input enemy_chase(const enemy_tick *t, const enemy_crowd *others);
bool enemy_wants_to_smash(const enemy_tick *t);
void enemy_walk(const enemy_tick *t, heft_motor_input input, bool knocked);

// enemy_missiles.c
float enemy_find_lob(const enemy_tick *t); // s of flight, or 0 when nothing would get there
void enemy_throw(const enemy_tick *t);
bool enemy_has_shot(const enemy_tick *t);
void enemy_step_missiles(const enemy_tick *t, enemy_report *report); // after `motion` is set

static inline void enemy_enter(enemy *e, enemy_mode mode) {
    e->mode = mode;
    e->mode_time = 0.0f;
}

static inline bool enemy_has_lasted(const enemy *e, float duration) {
    return e->mode_time >= duration - ENEMY_TIME_SLACK;
}

static inline bool enemy_is_guarding(const enemy *e) {
    return e->kind == ENEMY_SHIELD && e->mode != ENEMY_STAGGERED && e->mode != ENEMY_DEAD &&
           e->climb.phase == HEFT_CLIMB_NONE;
}

static inline heft_vec3 enemy_player_chest(const enemy_tick *t) {
    return heft_add(t->senses->player, heft_v3(0, ENEMY_CHEST_HEIGHT, 0));
}

#endif
