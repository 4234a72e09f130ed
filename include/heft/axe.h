// An axe that is swung, thrown, and called back to the hand. With another def it is a spear or a
// boomerang.
//
// Its frame has the origin at the grip, the handle along +Y and the edge toward -Z.
// Events: THROW, SWING, HIT, STICK, GLANCE, RECALL, TEAR_FREE and CATCH.
#ifndef HEFT_AXE_H
#define HEFT_AXE_H

#include "ballistics.h"
#include "melee.h"
#include "motion.h"

typedef struct heft_axe_def {
    float head_height; // m from the grip up to the middle of the edge
    float edge_reach;  // m from the handle out to the edge
    float glow_time;   // s for the glow to come and go

    float release_time;   // s into the throw at which the axe leaves the hand
    float follow_time;    // s that the throw goes on after that
    float speed;          // m/s
    float spin;           // rad/s, end over end
    float gravity;        // m/s^2, once it has passed the target or glanced
    float throw_radius;   // m by which it may miss a character and still hit
    float sink;           // m that the edge goes in
    float character_sink; // m, the same for characters, whose capsules are wider than they look
    float stick_lean;     // rad that the handle stands off the surface
    float bounce;         // share of its speed that a glance keeps

    float wiggle_time;     // s before it tears free
    float wiggle_angle;    // rad
    float return_shortest; // s of flight from close by
    float return_longest;  // s from the call to the catch, at most
    float return_distance; // m at which the time is two thirds of the way between those
    float return_radius;   // m round the axe in which it hits on the way back
    float curve_right;     // m from the owner's feet to the curve's control point
    float curve_up;        // m
    float curve_ahead;     // m
    float curve_distance;  // m from which the curve has that size; 0 for any distance
    float curve_most;      // times that size, at most
    float catch_time;      // s that the arm gives

    float strike_time;   // s into the swing at which the blade crosses the front
    float sweep_time;    // s for which the blade cuts, centred on that
    float recovery_time; // s that the swing goes on after the strike
    float swing_angle;   // rad that the blade sweeps, from right to left
    float swing_reach;   // m from the owner's axis
    float swing_height;  // m above the feet
    float swing_radius;  // m, the thickness of the cut
    float freeze_time;   // s that a hit on a character holds the swing

    float bonus;         // the damage formula's weapon bonus
    float throw_damage;  // multiplies the damage
    float throw_poise;   // poise taken
    float return_damage; // multiplies the damage
    float return_poise;  // poise taken
    float swing_damage;  // multiplies the damage
    float swing_poise;   // poise taken

    float head_bonus;     // share added to the damage of a hit on a head
    float smash_depth;    // m; it sticks in a thicker breakable. With 0, it goes through any
    float smash_loss;     // share of its speed that going through one costs
    uint32_t point_first; // 1 flies and sticks with +Y leading, as a spear does; `spin` is unused
    float bank;           // rad that it leans to the right in flight; pi/2 spins flat
    float return_range;   // m; above 0 it turns home by itself there, at the target or at a hit
    float return_seek;    // m by which the way home bends to pass through a character; 0 for none
} heft_axe_def;

typedef enum heft_axe_state {
    HEFT_AXE_HELD = 0,
    HEFT_AXE_FLYING = 1,    // falling too
    HEFT_AXE_STUCK = 2,     // lying at rest too
    HEFT_AXE_RETURNING = 3, // from the call on, so wiggling too
} heft_axe_state;

// What the arm is doing.
typedef enum heft_axe_action {
    HEFT_AXE_IDLE = 0,
    HEFT_AXE_THROW = 1,
    HEFT_AXE_SWING = 2,
    HEFT_AXE_REACH = 3,
    HEFT_AXE_CATCH = 4,
} heft_axe_action;

#define HEFT_AXE_MAX_STRUCK HEFT_MAX_STRUCK // part of heft_axe_inner, and may change with it

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_axe_inner {
    heft_struck struck;
    heft_sighting sighting;
    heft_fall fall;
    heft_body_id owner;
    heft_flight flight;
    heft_transform anchor;
    heft_quat attitude;
    heft_blow blow;
    heft_vec3 side, slip, twist, start, bend, overshoot;
    float time, settle_time, settle_left, duration, wiggle_left, turns, curve_size, flown;
    uint32_t material, queued, stale_recall, unused;
} heft_axe_inner;

typedef struct heft_axe {
    heft_body_id body; // what it is stuck in or lies on, or 0
    heft_axe_inner inner;
    heft_transform pose;   // of the grip, in the world
    heft_vec3 centre;      // of mass, which follows the flight's line and the recall's curve
    heft_vec3 edge;        // the middle of the edge
    heft_vec3 velocity;    // m/s of the centre; zero while held or stuck
    float spin;            // rad/s, end over end
    float glow;            // 0 to 1, while aiming with the axe in hand
    uint32_t state;        // heft_axe_state
    uint32_t dropped;      // 1 while it falls or lies, harmless
    uint32_t action;       // heft_axe_action
    float action_time;     // s into the action
    float action_progress; // 0 to 1; in a reach, of the return
    float action_strike;   // the progress at which a throw releases or a swing lands
    float freeze;          // s of hit-freeze left
    uint32_t throws;       // so far
} heft_axe;

// An intent that does not fit the state is passed over, so each may be a button's press or its
// whole time down. A zero rotation is none.
typedef struct heft_axe_input {
    heft_transform owner; // the feet and the facing
    heft_transform hand;  // where a held axe's grip goes; all zero for a place beside the owner
    heft_vec3 target;     // the point under the crosshair, read at the release
    uint32_t aiming;
    uint32_t start_throw;
    uint32_t start_swing; // late in a swing, it queues the next
    uint32_t recall;      // if it is down at the release, it must come up first
    uint32_t cancel;      // ends a swing, or a throw that has not released, and starts neither

    // A point on the crosshair's line, such as the camera's pivot; zero for none. With it, a
    // target that it can see is hit even where the line from the hand is blocked.
    heft_vec3 eye;
    heft_vec3 ground_velocity; // m/s of what carries the owner
    uint32_t drop; // ends a recall: the axe falls, or stays where it has not yet torn free
} heft_axe_input;

HEFT_API heft_axe_def heft_axe_default_def(void);

// Held. It goes to the hand in the first step.
HEFT_API heft_status heft_axe_init(heft_axe *axe);

// A breakable that it reports a hit on is passed through, so the host may break it after the step.
HEFT_API heft_status heft_axe_step(heft_axe *axe, const heft_axe_def *def,
                                   const heft_axe_input *input, const heft_context *context);

// Leaves a stuck axe where it is, but in another body, such as the piece that holds its `edge`.
// HEFT_ERROR_STATE when it is in no body or the new one is gone.
HEFT_API heft_status heft_axe_attach(heft_axe *axe, heft_body_id body, const heft_context *context);

// Puts the axe in a motion's hand, with what the arm is doing.
HEFT_API void heft_axe_motion(const heft_axe *axe, bool aiming, heft_motion *motion);

#endif
