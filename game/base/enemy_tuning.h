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
    float steady_time; // s after a stagger in which it cannot be staggered again
    float rock_damage; // 0 never throws
    float rock_range;  // m
    float rock_rest;   // s between throws
} brute_def;

// A shield-bearer and an archer are as a brute in all that their own defs leave out.
typedef struct shield_def {
    float health, poise;
    float speed;        // m/s
    float stagger_time; // s
    float guard_angle;  // rad either side of its facing
} shield_def;

typedef struct archer_def {
    float health, poise;
    float sight;       // m
    float speed;       // m/s
    float nearest;     // m within which it backs away
    float range;       // m
    float draw_time;   // s
    float rest_time;   // s between shots
    float arrow_speed; // m/s
    float arrow_damage, arrow_poise;
} archer_def;

// What holds for every fight.
typedef struct combat_def {
    uint32_t routes, hitboxes;
    float mantle_height; // m
    float drop_height;   // m
    float flinch;        // force of a blow that takes a tenth of an enemy's health
    uint32_t ragdolls;   // at once
    float safe_landing;  // m/s
    float fall_damage;   // for each m/s past that
} combat_def;

extern const heft_section dummy_section, brute_section, shield_section, archer_section,
    combat_section;

#endif
