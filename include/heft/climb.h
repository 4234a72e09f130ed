// Leaping to ledges, hanging, shimmying, climbing up, mantling and vaulting, on top of a motor.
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
} heft_climb_def;

// Numbers never change.
typedef enum heft_climb_phase {
    HEFT_CLIMB_NONE = 0,
    HEFT_CLIMB_LEAP = 1, // or a catch in the air; ends in a hang
    HEFT_CLIMB_HANG = 2, // shimmying too
    HEFT_CLIMB_UP = 3,
    HEFT_CLIMB_MANTLE = 4,
    HEFT_CLIMB_VAULT = 5,
} heft_climb_phase;

typedef struct heft_climb_input {
    heft_motor_input motor; // its `jump` also starts climbs, climbs up and lets go
    heft_vec2 stick;        // right and forward; while hanging, these are relative to the wall
    uint32_t forbid;        // 1 starts no climb and catches no edge
} heft_climb_input;

#define HEFT_CLIMB_PATH_POINTS 7 // part of heft_climb_inner, and may change with it

// A point and a direction in a body's frame. Part of heft_climb_inner, and may change with it.
typedef struct heft_climb_anchor {
    heft_body_id body;
    heft_vec3 point;
    heft_vec3 normal;
} heft_climb_anchor;

// A place to hang. Part of heft_climb_inner, and may change with it.
typedef struct heft_climb_perch {
    heft_climb_anchor edge; // between the hands
    heft_climb_anchor axis; // the capsule's, level with the edge; its normal points behind the back
    heft_climb_anchor grips[2]; // by heft_side
} heft_climb_perch;

// The climb's working state. Later releases may change it.
typedef struct heft_climb_inner {
    heft_climb_perch from, to;              // the shimmy goes from one to the other
    heft_climb_anchor hands[2];             // the last grip of each
    heft_climb_anchor hand_goal;            // of the travelling hand
    heft_vec3 path[HEFT_CLIMB_PATH_POINTS]; // of the feet, in the frame of `body`
    heft_vec3 up;                           // as it was when the grip was taken, in that frame
    uint32_t path_count;
    uint32_t travelling; // the heft_side of a hand between grips, plus 1; or 0
    float hand_progress; // 0 to 1
    float stride;        // 0 to 1 between `from` and `to`
    float stride_side;   // 1 when `to` is right of `from`, -1 when left, 0 when they are one
    float duration;      // s of the whole move
    float start_turn;    // rad from facing the wall, when the move began
    float regrab_wait;   // s left
} heft_climb_inner;

typedef struct heft_climb {
    heft_body_id body; // what it holds or climbs; 0 when it does neither
    uint32_t phase;    // heft_climb_phase
    float progress;    // 0 to 1 through a leap, climb, mantle or vault

    // In the world, while there is a phase.
    heft_handhold holds[2]; // by heft_side; a hand grips while its `lift` is 0, after the leap
    heft_vec3 normal;       // out of the wall
    heft_vec3 stand;        // where a climb, mantle or vault ends
    uint32_t braced;        // 1 while a wall below the ledge can take the feet
    uint32_t material;      // the host's tag

    heft_climb_inner inner;
} heft_climb;

HEFT_API heft_climb_def heft_climb_default_def(void);
HEFT_API heft_status heft_climb_init(heft_climb *climb);

// Call this in place of heft_motor_step: it leads the motor while climbing, and steps it for the
// rest of the tick. A jump that no ledge takes is the motor's. Staggering or teleporting the motor
// ends the climb at the next step. Emits the motor's events and HEFT_EVENT_LEAP, GRAB, HAND_PLANT,
// MANTLE, VAULT, CLIMBED, LET_GO and LEDGE_REFUSED. A leap is a JUMP too.
HEFT_API heft_status heft_climb_step(heft_climb *climb, const heft_climb_def *def,
                                     heft_motor *motor, const heft_motor_def *motor_def,
                                     const heft_climb_input *input, const heft_context *context);

// Ends any climb at once, and the character falls. Does nothing when there is none.
HEFT_API heft_status heft_climb_let_go(heft_climb *climb, const heft_climb_def *def,
                                       heft_motor *motor, const heft_motor_def *motor_def,
                                       const heft_context *context);

// Adds the climb, if there is one, to what heft_motor_motion gave.
HEFT_API void heft_climb_motion(const heft_climb *climb, heft_motion *motion);

#endif
