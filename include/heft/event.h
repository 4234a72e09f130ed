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
    HEFT_EVENT_HOP = 31,    // the start of a hop or a leap from one hold to another
    HEFT_EVENT_PUSH = 32,   // the motor presses on the pushable `body` along `direction` at `speed`
    HEFT_EVENT_ESCAPE = 33, // a capsule with no room was moved to `point`, along `direction`
    HEFT_EVENT_CROUCH = 34, // `detail` is 1 going down and 0 standing up
    HEFT_EVENT_LAUNCH = 35, // the motor was given `speed` along `direction`
    HEFT_EVENT_CHARGE = 36, // a heavy attack starts to charge; again with `detail` 1 when full
    HEFT_EVENT_RELOAD = 37, // a reload starts; again with `detail` 1 when the rounds are in
    HEFT_EVENT_DRY_FIRE = 38,      // the trigger was pulled on an empty magazine
    HEFT_EVENT_LOCK = 39,          // the camera locks on to `body`, or lets go with 0
    HEFT_EVENT_ABILITY_START = 40, // `detail` is the ability's index
    HEFT_EVENT_ABILITY_END = 41,   // likewise; `strength` is 1 if it ran out and 0 if cut short
    HEFT_EVENT_PARRY = 42,         // a blow met an ability's guard; `detail` is its index
    HEFT_EVENT_OWN = 1000,         // from here on, the numbers are the host's
} heft_event_type;

// A kind of weapon. A spear or a boomerang is an axe with another def.
typedef enum heft_weapon {
    HEFT_WEAPON_AXE = 0,
    HEFT_WEAPON_BOW = 1, // in a hit: its arrow
    HEFT_WEAPON_GUN = 2,
    HEFT_WEAPON_MELEE = 3, // bare hands, or a weapon that is only swung
} heft_weapon;

// How a weapon came to hit.
typedef enum heft_attack {
    HEFT_ATTACK_SHOT = 1, // an arrow or a bullet
    HEFT_ATTACK_THROW = 2,
    HEFT_ATTACK_RETURN = 3,
    HEFT_ATTACK_SWING = 4,
    HEFT_ATTACK_HEAVY = 5, // a charged swing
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

    uint32_t weapon;    // which of the character's weapons: the context's `weapon`
    uint32_t part;      // heft_part of `body`
    heft_body_id owner; // of `body`, or 0
    // Tells a repeat from news. When a tick is stepped again after a rollback, an event that
    // happens again has the same id. It needs the context's `tick`, which heft_player supplies.
    uint64_t id;
} heft_event;

// The host's buffer. Steps append; the host sets `count` to 0 once it has read them.
typedef struct heft_events {
    heft_event *items;
    uint32_t capacity;
    uint32_t count;
    uint32_t dropped; // events that did not fit; nothing else changes when it is full
} heft_events;

// An event at a hit, with its body, owner, part, point, normal, material and flags filled in.
HEFT_API heft_event heft_event_at_hit(uint32_t type, const heft_hit *hit);

// A lower-case name such as "let_go", or "unknown".
HEFT_API const char *heft_event_name(uint32_t type);

#endif
