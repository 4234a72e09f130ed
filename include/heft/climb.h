// Climbing, on top of a motor: mantles, vaults, leaps to ledges, the shimmy, hops from hold to
// hold, and ladders, nets and ivy.
#ifndef HEFT_CLIMB_H
#define HEFT_CLIMB_H

#include "ledge.h"
#include "motion.h"
#include "motor.h"

typedef struct heft_climb_def {
    float reach;            // m from the capsule to a wall that a jump climbs
    float max_angle;        // rad between the facing and that wall
    float mantle_lowest;    // m
    float mantle_highest;   // m; higher ledges are leapt to
    float leap_highest;     // m
    float vault_highest;    // m
    float vault_thickness;  // m
    float vault_drop;       // m that the ground behind an obstacle may lie below the start
    float catch_reach;      // m from the capsule to an edge that is caught in the air
    float catch_lowest;     // m above the feet; lower edges are mantled
    float catch_highest;    // m above the feet
    float hang_depth;       // m from the edge down to the hanging feet
    float hand_spacing;     // m between the hands
    float hand_time;        // s that a hand takes to its next grip
    float shimmy_speed;     // m/s
    float leap_time;        // s
    float catch_time;       // s
    float climb_time;       // s from hanging to standing
    float mantle_time;      // s for the lowest ledge; the highest takes `climb_time`
    float vault_time;       // s
    float let_go_speed;     // m/s away from the wall
    float regrab_time;      // s after letting go in which nothing is caught
    uint32_t round_corners; // 0 makes a corner the ledge's end
    uint32_t fall_at_end;   // 1 lets go at the ledge's end

    // Zero turns each of these moves off.
    float hop_height;       // m up or down to a hold that is hopped to
    float hop_distance;     // m sideways, from the nearer hand to that hold
    float hop_time;         // s for a hop of 1.5 m, or 0 for `leap_time`; longer ones take more
    float leap_back;        // m from the held edge to a ledge behind that is leapt to
    float gap_reach;        // m of gap in a ledge that the shimmy reaches across
    float drop_time;        // s from walking off an edge while crouched to hanging from it
    float surface_speed;    // m/s on a body with HEFT_BODY_SURFACE
    uint32_t one_hand_free; // 1 lets the input's `free_hand` take a hand off the wall
} heft_climb_def;

// Numbers never change.
typedef enum heft_climb_phase {
    HEFT_CLIMB_NONE = 0,
    HEFT_CLIMB_LEAP = 1, // or a catch in the air; ends in a hang
    HEFT_CLIMB_HANG = 2, // shimmying too
    HEFT_CLIMB_UP = 3,
    HEFT_CLIMB_MANTLE = 4,
    HEFT_CLIMB_VAULT = 5,
    HEFT_CLIMB_HOP = 6,     // from one hold to another, or the leap backward
    HEFT_CLIMB_SURFACE = 7, // on a ladder, a net or ivy
    HEFT_CLIMB_DROP = 8,    // down from an edge; ends in a hang
} heft_climb_phase;

typedef struct heft_climb_input {
    heft_motor_input motor; // its `jump` also starts climbs, climbs up, hops and lets go
    heft_vec2 stick;        // right and forward; while hanging, these are relative to the wall
    uint32_t forbid;        // 1 starts no climb and catches no edge
    heft_vec3 look;         // the way the camera faces, for the leap backward; or zero
    uint32_t free_hand;     // held: the heft_side of a hand that a weapon needs, plus 1; or 0
} heft_climb_input;

#define HEFT_CLIMB_HOP_GATHER 0.25f // the share of a hop in which the body gathers, still gripping

#define HEFT_CLIMB_PATH_POINTS 13 // part of heft_climb_inner, and may change with it

// A point and a direction in a body's frame. Part of heft_climb_inner, and may change with it.
typedef struct heft_climb_anchor {
    heft_body_id body;
    heft_vec3 point;
    heft_vec3 normal;
} heft_climb_anchor;

// A place to hang. Part of heft_climb_inner, and may change with it.
typedef struct heft_hang_position {
    heft_climb_anchor edge; // between the hands
    heft_climb_anchor axis; // the capsule's, level with the edge; its normal points behind the back
    heft_climb_anchor grips[2]; // by heft_side
    uint32_t on_surface;        // 1 when these are on a climbing surface, and not on an edge
    uint32_t material;
} heft_hang_position;

// The climb's working state. Later releases may change it.
typedef struct heft_climb_inner {
    heft_hang_position from, to;            // a stride or a hop goes from one to the other
    heft_climb_anchor hands[2];             // the last grip of each
    heft_climb_anchor hand_goal;            // of the travelling hand
    heft_climb_anchor next_hold;            // as it was last searched for
    heft_vec3 path[HEFT_CLIMB_PATH_POINTS]; // of the feet, in the frame of `body`
    heft_vec3 up;                           // as it was when the grip was taken, in that frame
    uint32_t path_count;
    uint32_t crouches;      // 1 when the move needs the crouched capsule
    uint32_t travelling;    // the heft_side of a hand between grips, plus 1; or 0
    float hand_progress;    // 0 to 1
    uint32_t freed;         // the heft_side of a hand that is off the wall, plus 1; or 0
    float freed_lift;       // 0 to 1
    float stride;           // 0 to 1 between `from` and `to`
    heft_vec2 stride_way;   // the stick's direction that began it; zero when there is none
    float stride_length;    // m, when it began
    float duration;         // s of the whole move
    float start_turn;       // rad from facing the wall, when the move began
    float regrab_wait;      // s left
    float search_wait;      // s until the next hold is searched for again
    heft_vec2 search_stick; // as it was at that search
} heft_climb_inner;

typedef struct heft_climb {
    heft_body_id body; // what it holds or climbs; 0 when it does neither
    uint32_t phase;    // heft_climb_phase
    float progress;    // 0 to 1 through a leap, hop, drop, climb, mantle or vault

    // In the world, while there is a phase.
    heft_handhold holds[2]; // by heft_side; a hand grips while its `lift` is 0, after the leap
    heft_vec3 normal;       // out of the wall
    heft_vec3 stand;        // where the feet are when the move ends
    uint32_t braced;        // 1 while a wall below the ledge can take the feet
    uint32_t material;      // the host's tag

    // The hold that a jump would hop to, given the stick and the look. In a hop, where it goes.
    heft_handhold next_hold;
    uint32_t has_next_hold; // 1 while there is one
    float reach;            // follows `has_next_hold` from 0 to 1 in a moment, for a lean or a mark
    heft_vec3 direction;    // of a hop, length 1

    uint32_t can_free_hand; // 1 while it hangs or is on a surface, and the def allows it
    uint32_t hand_is_free;  // 1 while the input's `free_hand` is off the wall; the body stays put

    heft_climb_inner inner;
} heft_climb;

HEFT_API heft_climb_def heft_climb_default_def(void);
HEFT_API heft_status heft_climb_init(heft_climb *climb);

// Call this in place of heft_motor_step: it leads the motor while climbing, and steps it for the
// rest of the tick. A jump that no ledge takes is the motor's. Staggering or teleporting the motor
// ends the climb at the next step. Emits the motor's events and HEFT_EVENT_LEAP, HOP, GRAB,
// HAND_PLANT, MANTLE, VAULT, CLIMBED, LET_GO and LEDGE_REFUSED. A leap is a JUMP too.
HEFT_API heft_status heft_climb_step(heft_climb *climb, const heft_climb_def *def,
                                     heft_motor *motor, const heft_motor_def *motor_def,
                                     const heft_climb_input *input, const heft_context *context);

// Goes for the edge at the ledge's `point` and `normal`, within 10 m and whatever the def's reach:
// by a hop if it hangs, and otherwise by a leap or a mantle. The path is checked as for any climb.
// If it cannot, nothing changes and HEFT_EVENT_LEDGE_REFUSED is emitted. `refusal`, if not null,
// gets the heft_refusal, or 0 when the move has begun.
HEFT_API heft_status heft_climb_grab(heft_climb *climb, const heft_climb_def *def,
                                     heft_motor *motor, const heft_motor_def *motor_def,
                                     const heft_ledge *ledge, const heft_context *context,
                                     uint32_t *refusal);

// Ends any climb at once, and the character falls. Does nothing when there is none.
HEFT_API heft_status heft_climb_let_go(heft_climb *climb, const heft_climb_def *def,
                                       heft_motor *motor, const heft_motor_def *motor_def,
                                       const heft_context *context);

// Adds the climb, if there is one, to what heft_motor_motion gave.
HEFT_API void heft_climb_motion(const heft_climb *climb, heft_motion *motion);

#endif
