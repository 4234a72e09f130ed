// What happened in a step. The host turns events into damage, sound, particles and rumble.
#ifndef HEFT_EVENT_H
#define HEFT_EVENT_H

#include "world.h"

// Numbers never change. Later releases add types, so pass over those you do not know.
typedef enum heft_event_type {
    HEFT_EVENT_JUMP = 1,
    HEFT_EVENT_LAND = 2,
    HEFT_EVENT_ROLL = 3,
    HEFT_EVENT_STAGGER = 4,
    HEFT_EVENT_SHOVE = 5,    // the motor pushes the debris `body` along `direction` at `speed`
    HEFT_EVENT_FOOTSTEP = 6, // `detail` is the heft_side
    HEFT_EVENT_LEAP = 7,
    HEFT_EVENT_GRAB = 8,
    HEFT_EVENT_HAND_PLANT = 9, // a shimmying hand takes a new grip; `detail` is the heft_side
    HEFT_EVENT_MANTLE = 10,
    HEFT_EVENT_VAULT = 11,
    HEFT_EVENT_CLIMBED = 12,
    HEFT_EVENT_LET_GO = 13,
    HEFT_EVENT_LEDGE_REFUSED = 14, // `detail` is the heft_refusal
    HEFT_EVENT_THROW = 15,
    HEFT_EVENT_RECALL = 16,
    HEFT_EVENT_CATCH = 17,
    HEFT_EVENT_SWING = 18,
    HEFT_EVENT_HIT = 19,    // a weapon strikes a body, a wall too; `detail` is the heft_weapon
    HEFT_EVENT_STICK = 20,  // follows a hit; `detail` is the heft_weapon
    HEFT_EVENT_GLANCE = 21, // the same; also each harmless bounce of a dropped weapon, with no hit
    HEFT_EVENT_TEAR_FREE = 22,
    HEFT_EVENT_DRAW = 23,
    HEFT_EVENT_FULL_DRAW = 24,
    HEFT_EVENT_LOOSE = 25,
    HEFT_EVENT_SHOT = 26,
    HEFT_EVENT_STANCE = 27, // `detail` is the new heft_weapon
    HEFT_EVENT_HURT = 28,
    HEFT_EVENT_DODGE = 29, // a blow met the invulnerable part of a roll
    HEFT_EVENT_DEATH = 30,
} heft_event_type;

typedef enum heft_weapon {
    HEFT_WEAPON_AXE = 0,
    HEFT_WEAPON_BOW = 1, // in a hit: its arrow
    HEFT_WEAPON_GUN = 2,
} heft_weapon;

// How a weapon came to hit.
typedef enum heft_attack {
    HEFT_ATTACK_SHOT = 1, // an arrow or a bullet
    HEFT_ATTACK_THROW = 2,
    HEFT_ATTACK_RETURN = 3,
    HEFT_ATTACK_SWING = 4,
} heft_attack;

typedef enum heft_side {
    HEFT_LEFT = 0,
    HEFT_RIGHT = 1,
} heft_side;

// A weapon's share in the damage formula of damage.h.
typedef struct heft_blow {
    float scale; // multiplies the damage; 0 in a harmless contact
    float bonus; // the formula's weapon bonus
    float poise; // poise taken from the target
} heft_blow;

// Fields that do not apply to the type are zero.
typedef struct heft_event {
    heft_body_id body;   // what was hit, stood on or gripped
    heft_body_id source; // the context's `self`: whose step this was
    uint32_t type;       // heft_event_type
    uint32_t detail;     // as the type says
    uint32_t material;   // the body's material tag
    uint32_t flags;      // the body's heft_body_flag bits
    heft_vec3 point;     // where
    heft_vec3 normal;    // of the surface there
    heft_vec3 direction; // of the motion, length 1
    float speed;         // m/s
    float strength;      // how hard, 0 to 1, for volume and particles
    float rumble;        // 0 to 1
    heft_blow blow;      // in a hit
    uint32_t attack;     // heft_attack, in a hit and what follows it
    uint32_t arrow;      // its `serial`, likewise and in a loose
    float late;          // s between the moment itself and the end of the step
} heft_event;

// The host's buffer. Steps append; the host sets `count` to 0 once it has read them.
typedef struct heft_events {
    heft_event *items;
    uint32_t capacity;
    uint32_t count;
    uint32_t dropped; // events that did not fit; nothing else changes when it is full
} heft_events;

// A lower-case name such as "let_go", or "unknown".
HEFT_API const char *heft_event_name(uint32_t type);

#endif
