// Close combat from a table of moves: chains, charged blows and a step toward the target. It needs
// no axe. The blade is swept in the owner's frame, so it hits the same with any animation.
//
// Events: CHARGE, SWING, HIT and GLANCE.
#ifndef HEFT_MELEE_H
#define HEFT_MELEE_H

#include "context.h"
#include "motion.h"

#define HEFT_MELEE_MAX_MOVES 8

// A move's number is its place in the def's `moves`, counted from 1. These are the default def's.
typedef enum heft_melee_number {
    HEFT_MELEE_NONE = 0,
    HEFT_MELEE_FOREHAND = 1,
    HEFT_MELEE_BACKHAND = 2,
    HEFT_MELEE_OVERHEAD = 3,
    HEFT_MELEE_HEAVY = 4,
    HEFT_MELEE_PUNCH = 5,
    HEFT_MELEE_THRUST = 6, // nothing leads to this one, nor to the two spare ones after it
} heft_melee_number;

typedef struct heft_melee_move {
    uint32_t action;     // heft_action that animates it
    uint32_t thrust;     // 1 goes straight out; 0 sweeps an arc
    float angle;         // rad that an arc sweeps
    float tilt;          // rad: 0 cuts from right to left, pi/2 downward, pi from left to right
    float reach;         // m from the owner's axis
    float strike_time;   // s into the move at which the blade crosses the front
    float sweep_time;    // s for which the blade cuts, centred on that
    float recovery_time; // s that the move goes on after the strike
    float lunge;         // m that it may step toward the target
    float damage;        // multiplies the damage
    float poise;         // poise taken
    float charge_time;   // s of holding the button to a full charge; 0 strikes at once
    uint32_t next_light; // the number of the move that a light press chains to, or 0
    uint32_t next_heavy; // likewise
    float chain_time;    // s after the strike from which those may start
} heft_melee_move;

typedef struct heft_melee_def {
    uint32_t light;     // the number of the move that a light press opens with, or 0
    uint32_t heavy;     // likewise
    uint32_t unarmed;   // likewise for either press, with empty hands
    float buffer_time;  // s for which an early press is kept
    float target_angle; // rad to either side within which a target is picked
    float close_angle;  // rad, the same for one that is in reach with no lunge
    float stand_off;    // share of a move's reach at which its lunge stops
    float height;       // m of the shoulder above the feet
    float radius;       // m, the thickness of the cut
    float smash_depth;  // m; a thicker breakable shields what is behind it. With 0, none does
    float freeze_time;  // s that a hit on a character holds the move
    float bonus;        // the damage formula's weapon bonus
    float head_bonus;   // share added to the damage of a hit on a head
    float charge_bonus; // share added to the damage and the poise by a full charge
    heft_melee_move moves[HEFT_MELEE_MAX_MOVES];
} heft_melee_def;

typedef enum heft_melee_phase {
    HEFT_MELEE_IDLE = 0,
    HEFT_MELEE_CHARGING = 1,
    HEFT_MELEE_STRIKING = 2,   // the wind-up and the cut
    HEFT_MELEE_RECOVERING = 3, // let a roll cancel this
} heft_melee_phase;

#define HEFT_MAX_STRUCK 16

// What one blow has struck so far. Part of heft_melee_inner and heft_axe_inner, and may change with
// them.
typedef struct heft_struck {
    heft_body_id owners[HEFT_MAX_STRUCK];
    uint32_t count, cuts, scraped;
    float debris_pause;
} heft_struck;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_melee_inner {
    heft_struck struck;
    float lunge_left, press_left;
    uint32_t press, held, down, unarmed;
} heft_melee_inner;

typedef struct heft_melee {
    heft_body_id target; // the character that the move is aimed at, or 0
    heft_vec3 velocity;  // m/s of the lunge, over the ground: have the motor move by it
    heft_vec3 facing;    // toward the target, or else the input's direction; zero while idle
    uint32_t phase;      // heft_melee_phase
    uint32_t move;       // its number, or 0 while idle
    uint32_t action;     // the move's heft_action
    float time;          // s into the charge, then into the move
    float progress;      // 0 to 1 through the move
    float strike;        // the progress at which it lands
    float charge;        // 0 to 1
    float freeze;        // s of hit-freeze left
    heft_melee_inner inner;
} heft_melee;

// A zero rotation is none.
typedef struct heft_melee_input {
    heft_body_id target;  // a character to prefer on any side, such as the camera's lock; or 0
    heft_transform owner; // the feet and the facing
    heft_vec3 direction;  // the way to attack, such as the stick's or the look's; zero for ahead
    uint32_t light;       // 1 while the button is down; each press is one attack
    uint32_t heavy;       // likewise; a move that charges is held back until it is up
    uint32_t unarmed;     // the hands are empty
    uint32_t with_axe;    // events say HEFT_WEAPON_AXE instead of HEFT_WEAPON_MELEE
    uint32_t cancel;      // ends the move and forgets a kept press
    uint32_t forget;      // only forgets it, so that the chain ends with this move
} heft_melee_input;

// The hero's moves: a chain of forehand, backhand and overhead, a charged heavy, and a punch.
HEFT_API heft_melee_def heft_melee_default_def(void);
HEFT_API heft_status heft_melee_init(heft_melee *melee);

// The def's moves are checked only in a step that uses them.
HEFT_API heft_status heft_melee_step(heft_melee *melee, const heft_melee_def *def,
                                     const heft_melee_input *input, const heft_context *context);

// Puts the move in a motion's action. Leaves the motion alone while idle.
HEFT_API void heft_melee_motion(const heft_melee *melee, heft_motion *motion);

#endif
