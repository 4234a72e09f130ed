// The tuning of the game's enemies.
#ifndef GAME_BASE_ENEMY_TUNING_H
#define GAME_BASE_ENEMY_TUNING_H

#include <heft/field.h>

typedef struct dummy_def {
    float health, poise, defence;
    float refill_delay; // s
} dummy_def;

typedef struct brute_def {
    float health, poise, defence;
    float poise_delay;    // s
    float poise_recovery; // share of the whole a second
    float sight;          // m
    float speed;          // m/s
    float spacing;        // m kept between brutes
    float reach;          // m from its axis to the player's
    float swing_angle;    // rad either side of its facing
    float windup_time;    // s
    float commit_time;    // s before the blow in which it no longer turns
    float recovery_time;  // s
    float rest_time;      // s between swings
    float stagger_time;   // s
    float blow_damage, blow_poise;
} brute_def;

extern const heft_section dummy_section, brute_section;

#endif
