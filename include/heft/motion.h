// What a character is doing, described plainly for the animator. heft_player fills one in; so can
// an enemy, or any controller of the host's. Zero is standing at the origin with empty hands.
#ifndef HEFT_MOTION_H
#define HEFT_MOTION_H

#include "event.h"

// What the whole body does. Numbers never change.
typedef enum heft_move {
    HEFT_MOVE_GROUND = 0,
    HEFT_MOVE_AIR = 1,
    HEFT_MOVE_ROLL = 2,
    HEFT_MOVE_STAGGER = 3,
    HEFT_MOVE_LEAP = 4, // up to a ledge: the hands reach their grips at progress 1
    HEFT_MOVE_HANG = 5, // shimmying too
    HEFT_MOVE_CLIMB_UP = 6,
    HEFT_MOVE_MANTLE = 7,
    HEFT_MOVE_VAULT = 8,
    HEFT_MOVE_DEAD = 9,     // needs no progress
    HEFT_MOVE_HOP = 10,     // gathers until progress 0.25; then `holds` travel to the next grips
    HEFT_MOVE_SURFACE = 11, // on a climbing surface
    HEFT_MOVE_DROP = 12,    // turns and lowers itself from an edge to a hang
} heft_move;

// What the upper body does meanwhile. Numbers never change.
typedef enum heft_action {
    HEFT_ACTION_NONE = 0,  // carries the stance's weapon; with the bow or gun out, points it
    HEFT_ACTION_AIM = 1,   // the axe is raised, or the gun's sights are
    HEFT_ACTION_THROW = 2, // the axe leaves at `action_strike`
    HEFT_ACTION_SWING = 3, // the blade crosses the front at `action_strike`
    HEFT_ACTION_REACH = 4, // for the returning axe; needs no progress
    HEFT_ACTION_CATCH = 5,
    HEFT_ACTION_DRAW = 6, // follows `draw`
    HEFT_ACTION_LOOSE = 7,
    HEFT_ACTION_SLAM = 8,     // a heavy swing from overhead, which lands at `action_strike`
    HEFT_ACTION_BACKHAND = 9, // a swing from left to right
    HEFT_ACTION_THRUST = 10,
    HEFT_ACTION_PUNCH = 11,
    HEFT_ACTION_CHARGE = 12, // a heavy attack is held back; its progress is the charge
    HEFT_ACTION_HEAVY = 13,  // and let go
    HEFT_ACTION_RELOAD = 14,
} heft_action;

// One hand's place on a ledge.
typedef struct heft_handhold {
    heft_vec3 point;  // on the edge; of a travelling hand, where it is on its way
    heft_vec3 normal; // out of the wall there; zero for straight back at the character
    float lift;       // 0 while it grips; up to 1 in the middle of a move to the next grip
} heft_handhold;

// Points and directions are in the world. A zero rotation is none.
typedef struct heft_motion {
    heft_body_id ground; // what it stands on or holds, so that planted feet ride along; or 0
    uint32_t move;       // heft_move
    uint32_t action;     // heft_action
    uint32_t stance;     // heft_weapon
    uint32_t armed;      // 1 while the axe is in the hand
    uint32_t braced;     // 1 while a wall below the ledge can take the feet

    heft_vec3 feet;     // the bottom of the capsule
    float yaw;          // rad, the body's facing
    heft_vec3 velocity; // m/s, relative to `ground`

    float move_progress;      // 0 to 1 through a roll, stagger, leap, climb, mantle or vault
    heft_vec3 move_direction; // of a roll, or of the blow that staggers or kills; zero for default

    float action_progress; // 0 to 1 through a throw, swing, catch or loose
    float action_strike;   // the progress at which a throw releases or a swing lands; 0 for 0.4
    float draw;            // 0 to 1, how far the bow is drawn
    float brace;           // m from the bow's grip to its string at rest; 0 for 0.2
    float draw_length;     // m, the same at a full draw; 0 for 0.68
    float aim_yaw;         // rad
    float aim_pitch;       // rad
    float attention;     // 0 to 1, how far it watches the aim, on guard, while no weapon follows it
    heft_vec3 aim_point; // under the crosshair; zero to go by the angles alone
    heft_vec3 axe;       // where the returning axe is
    heft_transform gun;  // its grip, which the hands go to; all zero to shoulder it by the aim

    // In a leap, hang, climb, mantle or vault.
    heft_handhold holds[2]; // by heft_side
    heft_vec3 stand;        // where the feet end up after a climb, mantle or vault

    heft_handhold next_hold; // where a hop would go
    float reach;             // 0 to 1, how far the body leans toward it; 0 when there is none
    float crouch;            // 0 standing to 1 crouched
    uint32_t ability;        // one of heft_clips' `abilities`, counted from 1; or 0
    float ability_progress;  // 0 to 1 through it
    uint32_t pistol;         // 1 when the gun is held in one hand
} heft_motion;

#endif
