// Training dummies, which stand and take hits, and the fighters: brutes, shield-bearers and
// archers. They are made from the library's public parts, and know the game only by their senses.
#ifndef GAME_SIM_ENEMY_H
#define GAME_SIM_ENEMY_H

#include "base/enemy_tuning.h"

#include <heft/bow.h>
#include <heft/climb.h>
#include <heft/damage.h>
#include <heft/spring.h>

typedef enum enemy_kind {
    ENEMY_DUMMY,
    ENEMY_BRUTE,
    ENEMY_SHIELD,
    ENEMY_ARCHER,
    ENEMY_KIND_COUNT
} enemy_kind;

typedef enum enemy_mode {
    ENEMY_IDLE,
    ENEMY_CHASING,
    ENEMY_WINDING_UP,
    ENEMY_RECOVERING,
    ENEMY_STAGGERED,
    ENEMY_DEAD, // only a fighter
} enemy_mode;

// What a wind-up leads to.
typedef enum enemy_attack {
    ENEMY_SWING,
    ENEMY_SMASH, // at what is in its way
    ENEMY_THROW,
    ENEMY_SHOOT,
} enemy_attack;

#define ENEMY_ROUTE_CORNERS 4
#define ENEMY_DUCKED_HEIGHT 1.6f  // m
#define ENEMY_ARROW_LIFETIME 3.0f // s
#define ENEMY_ROCK_RADIUS 0.2f    // m

// The start of a way to the player. With no corners, none is known, and the enemy heads straight.
typedef struct enemy_route {
    heft_vec3 corners[ENEMY_ROUTE_CORNERS];
    uint32_t count;
    bool arrives; // within a blow of the player; otherwise it ends as near as it can
    bool smashes; // it leads through something breakable
} enemy_route;

typedef struct enemy_rock {
    heft_arc arc;
    float time; // s along it
    bool flying;
} enemy_rock;

// Plain data.
typedef struct enemy {
    heft_motor motor;   // of a fighter
    heft_motion motion; // for a fighter's animator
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

    enemy_attack attack;
    float warning; // s that this wind-up lasts
    float steady;  // s left in which it cannot be staggered
    float guard;   // 0 to 1, how far a shield is raised

    heft_climb climb;
    enemy_route route;
    uint32_t corner;   // of the route, that it heads for
    float plan_wait;   // s until it asks for a route again
    float stuck;       // s for which it has made no headway
    float balked;      // s for which it has had no way to the player, or an archer no shot
    float climb_wait;  // s until it tries to mantle again
    float duck;        // s left of ducking
    float back_off;    // s left of looking for a place to throw from
    heft_hit obstacle; // that it smashes

    float foiled; // s left in which an archer whose arrow was stopped short looks for another place
    float lob_time; // s of flight of a throw that would get there, or 0
    heft_vec3 aim;  // of a throw or a shot
    enemy_rock rock;
    heft_bow bow; // of an archer
} enemy;

typedef struct enemy_defs {
    const dummy_def *dummy;
    const brute_def *brute;
    const shield_def *shield;
    const archer_def *archer;
    const combat_def *combat;
    const heft_bow_def *bow;
} enemy_defs;

// What an enemy knows of the rest of the game.
typedef struct enemy_senses {
    heft_vec3 player; // feet
    bool player_alive;
    // The enemy whose capsule a query has met, or null.
    const enemy *(*identify)(const void *game, const heft_hit *hit);
    bool (*is_breakable)(const void *game, const heft_hit *hit);
    enemy_route (*find_route)(void *game, heft_vec3 from, heft_vec3 to);
    void *game;
    heft_body_id player_body;
    heft_transform bow_hand; // of its own model, or all zero
} enemy_senses;

// What a step did. A swing, and the motor's doings, go to the context's events.
typedef struct enemy_report {
    bool telegraphed;    // it began a wind-up
    bool landed;         // its blow, rock or arrow reached the player
    heft_damage blow;    // if so
    heft_vec3 direction; // of that blow
    bool fell;           // it died by falling out of the world
    bool smashed;        // its blow fell on its `obstacle`
    heft_hit rock_hit;   // where its rock came down, if this has a body
} enemy_report;

// `health` and `poise` of 0 are those of its kind.
void enemy_init(enemy *e, enemy_kind kind, enemy_defs defs, heft_vec3 feet, float yaw, float health,
                float poise);

// The context's `self` is the enemy's capsule. To carry a dummy about, set its `feet` and `yaw`.
enemy_report enemy_step(enemy *e, enemy_defs defs, const enemy_senses *senses,
                        const heft_context *context);

// For heft_damage_roll.
heft_stats enemy_stats(const enemy *e, enemy_defs defs);

// Whether its shield stops a heft_attack that comes along `direction`. The returning axe and a
// heavy attack get through.
bool enemy_blocks(const enemy *e, enemy_defs defs, uint32_t attack, heft_vec3 direction);

// A dummy out of health gives HEFT_HARM_KILLED, stays, and is whole again.
heft_harm enemy_take_hit(enemy *e, heft_damage damage, heft_vec3 direction);

// The frame to draw a dummy in: at its feet, with its yaw and its wobble.
static inline heft_transform enemy_pose(const enemy *e) {
    const heft_quat lean = heft_quat_from_vector(heft_v3(e->lean_z.value, 0, -e->lean_x.value));
    return (heft_transform){e->feet, heft_quat_multiply(lean, heft_quat_from_yaw(e->yaw))};
}

// The pose of its capsule's centre, wobble included, so that what is stuck in it sways along.
static inline heft_transform enemy_body_pose(const enemy *e) {
    return heft_transform_multiply(enemy_pose(e),
                                   heft_transform_at(heft_v3(0, 0.5f * e->height, 0)));
}

#endif
