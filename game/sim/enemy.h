// Training dummies, which stand and take hits, and brutes, which fight back.
#ifndef GAME_SIM_ENEMY_H
#define GAME_SIM_ENEMY_H

#include "base/enemy_tuning.h"

#include <heft/damage.h>
#include <heft/motion.h>
#include <heft/motor.h>
#include <heft/spring.h>

typedef enum enemy_kind {
    ENEMY_DUMMY,
    ENEMY_BRUTE
} enemy_kind;

typedef enum enemy_mode {
    ENEMY_IDLE,
    ENEMY_CHASING,
    ENEMY_WINDING_UP,
    ENEMY_RECOVERING,
    ENEMY_STAGGERED,
    ENEMY_DEAD, // only a brute
} enemy_mode;

// Plain data.
typedef struct enemy {
    heft_motor motor;   // of a brute
    heft_motion motion; // for a brute's animator
    enemy_kind kind;
    enemy_mode mode;
    float mode_time; // s
    heft_vec3 feet;
    float yaw;
    float radius, height;        // m, of its capsule
    heft_vitals vitals;          // health, poise and the time since the last hit
    heft_vitals_def whole;       // health and poise when whole
    float own_health, own_poise; // the level's values, or 0 for those of its kind
    heft_spring lean_x, lean_z;  // rad that a dummy's top leans toward +X and +Z
    heft_vec3 home;
    heft_vec3 knock; // the direction of the last hit
    float rest;      // s of chasing before it may swing again
    float detour;    // s left of walking round something; its sign is the side
    bool alerted;
    bool swung; // its club has been heard in this wind-up
} enemy;

typedef struct enemy_defs {
    const dummy_def *dummy;
    const brute_def *brute;
} enemy_defs;

// What an enemy knows of the rest of the game.
typedef struct enemy_senses {
    heft_vec3 player; // feet
    bool player_alive;
    // The enemy whose capsule a query has met, or null.
    const enemy *(*identify)(const void *game, const heft_hit *hit);
    const void *game;
} enemy_senses;

// What a step did. A swing, and the motor's doings, go to the context's events.
typedef struct enemy_report {
    bool telegraphed;    // it began a wind-up
    bool landed;         // its blow reached the player
    heft_damage blow;    // if so
    heft_vec3 direction; // of that blow
    bool fell;           // it died by falling out of the world
} enemy_report;

// `health` and `poise` of 0 are those of its kind.
void enemy_init(enemy *e, enemy_kind kind, enemy_defs defs, heft_vec3 feet, float yaw, float health,
                float poise);

// The context's `self` is the enemy's capsule. To carry a dummy about, set its `feet` and `yaw`.
enemy_report enemy_step(enemy *e, enemy_defs defs, const enemy_senses *senses,
                        const heft_context *context);

// For heft_damage_roll.
heft_stats enemy_stats(const enemy *e, enemy_defs defs);

// A dummy out of health gives HEFT_HARM_KILLED, stays, and is whole again.
heft_harm enemy_take_hit(enemy *e, heft_damage damage, heft_vec3 direction);

// The frame to draw a dummy in: at its feet, with its yaw and its wobble.
heft_transform enemy_pose(const enemy *e);
// The pose of its capsule's centre, wobble included, so that what is stuck in it sways along.
heft_transform enemy_body_pose(const enemy *e);

#endif
