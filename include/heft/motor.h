// A character's capsule: running, stairs, slopes, jumps, rolls, crouching and moving ground. The
// motor alone owns the character's position. Move the world's bodies first, then step it.
#ifndef HEFT_MOTOR_H
#define HEFT_MOTOR_H

#include "context.h"
#include "motion.h"

typedef struct heft_motor_def {
    float height;           // m, both caps included; at least twice the radius is used
    float radius;           // m
    float run_speed;        // m/s
    float sprint_speed;     // m/s
    float response_time;    // s from rest to the faster of the two, and back
    float air_acceleration; // m/s^2 of steering in the air
    float turn_speed;       // rad/s
    float step_height;      // m
    float max_slope;        // rad
    float gravity;          // m/s^2
    float max_fall_speed;   // m/s
    float jump_height;      // m
    float coyote_time;      // s after walking off an edge in which a jump still works
    float jump_buffer;      // s for which a press waits for the ground
    float roll_distance;    // m
    float roll_time;        // s
    float stagger_time;     // s
    float hard_landing;     // m/s at which a landing has strength 1
    float crouch_height;    // m of the crouched capsule; 0 never crouches
    float crouch_slow;      // 0 to 1, the share of the speed that crouching takes away
} heft_motor_def;

// Numbers never change.
typedef enum heft_motor_mode {
    HEFT_MOTOR_GROUND = 0,
    HEFT_MOTOR_AIR = 1,
    HEFT_MOTOR_ROLL = 2,
    HEFT_MOTOR_STAGGER = 3,
    HEFT_MOTOR_LED = 4, // by heft_motor_lead: climbing or root motion
} heft_motor_mode;

// What heft_motor_launch does with its velocity. Numbers never change.
typedef enum heft_launch_mode {
    HEFT_LAUNCH_SET = 0,        // replaces the motor's: a jump pad
    HEFT_LAUNCH_ADD = 1,        // is added to it: a blast
    HEFT_LAUNCH_VERTICAL = 2,   // replaces only its vertical part: a double jump
    HEFT_LAUNCH_HORIZONTAL = 3, // replaces only its horizontal part
} heft_launch_mode;

typedef struct heft_motor_input {
    heft_vec3 move;   // in the world; the height is ignored, and a length above 1 counts as 1
    heft_vec3 facing; // the way to face while strafing; zero faces the motion
    float slow;       // 0 to 1, the share of the speed that is taken away
    uint32_t sprint;  // held
    uint32_t jump;    // pressed in this tick
    uint32_t roll;    // pressed in this tick
    uint32_t crouch;  // held

    // A dash or a lunge moves at a given velocity, whatever the stick says. On each tick give the
    // time that it has left: it then covers the same distance at every tick rate, and goes on at
    // no more than the stick's speed. A roll or a stagger overrides it.
    heft_vec3 dash;       // m/s in the world; the height is ignored
    float dash_time;      // s from the start of this tick; 0 is no dash
    uint32_t dash_hovers; // 1 neither rises nor falls in the air meanwhile
} heft_motor_input;

// The motor's working state. Later releases may change it.
typedef struct heft_motor_inner {
    heft_vec3 drive;            // m/s that it would move at with nothing in the way
    float coyote;               // s left
    heft_transform ground_pose; // at the last step
    float ride_owed;            // s spent on a new ground before its speed was known
} heft_motor_inner;

typedef struct heft_motor {
    heft_body_id ground;       // what it stands on; 0 in the air
    heft_vec3 feet;            // the bottom of the capsule
    float yaw;                 // rad
    heft_vec3 velocity;        // m/s as it really moves, apart from `ground_velocity`
    heft_vec3 ground_velocity; // m/s of what carries it; kept in the air
    heft_vec3 ground_normal;   // of the contact under it; up in the air
    uint32_t ground_material;  // the host's tag
    uint32_t grounded;         // 1 while something holds it up, in a roll or stagger too
    uint32_t mode;             // heft_motor_mode
    float mode_time;           // s in this mode
    heft_vec3 thrust;          // m that the present roll or stagger covers in all
    float jump_wait;           // s left to a buffered press; set it to 0 to take the press
    float crushed;             // s for which bodies have left the capsule no room, or 0

    uint32_t crouched;  // 1 while `crouch` is held, and after it until there is room to stand
    float crouch_blend; // follows `crouched` from 0 to 1 in a moment, for the body and the camera
    // m, of the capsule now. It grows to the def's size only where there is room. Both are 0 until
    // the first step.
    float height, radius;

    heft_motor_inner inner;
} heft_motor;

HEFT_API heft_motor_def heft_motor_default_def(void);

// Also teleports. The first step finds the ground, and frees a capsule that was put in a body.
HEFT_API heft_status heft_motor_init(heft_motor *motor, heft_vec3 feet, float yaw);

// Emits HEFT_EVENT_JUMP, LAND, ROLL, CROUCH, SHOVE, PUSH and ESCAPE. While it is led, only the
// jump buffer runs.
HEFT_API heft_status heft_motor_step(heft_motor *motor, const heft_motor_def *def,
                                     const heft_motor_input *input, const heft_context *context);

// Takes control away for `stagger_time`, from any mode, and emits HEFT_EVENT_STAGGER. `push` is in
// m/s and horizontal, and dies away meanwhile.
HEFT_API heft_status heft_motor_stagger(heft_motor *motor, const heft_motor_def *def,
                                        heft_vec3 push, const heft_context *context);

// Changes the velocity at once, on the ground or in the air, and emits HEFT_EVENT_LAUNCH. `mode`
// is a heft_launch_mode, and `velocity` is in m/s, relative to `ground_velocity`. It ends a roll, a
// stagger or a lead. An upward launch leaves the ground and takes any buffered jump press.
HEFT_API heft_status heft_motor_launch(heft_motor *motor, const heft_motor_def *def,
                                       heft_vec3 velocity, uint32_t mode,
                                       const heft_context *context);

// For climbing and root motion: moves toward `feet` as far as the world allows, sliding, with no
// gravity. The motor stays led until it is released, staggered or initialised.
HEFT_API heft_status heft_motor_lead(heft_motor *motor, const heft_motor_def *def, heft_vec3 feet,
                                     float yaw, const heft_context *context);

// Gives a led motor back its control, moving at `velocity` m/s: on the ground if it has any.
HEFT_API heft_status heft_motor_release(heft_motor *motor, const heft_motor_def *def,
                                        heft_vec3 velocity, const heft_context *context);

// The capsule of a character that stands on `feet`. All zero when `def` is null.
HEFT_API heft_capsule heft_motor_capsule(const heft_motor_def *def, heft_vec3 feet);

// The motor's capsule as it is now, crouched or not. All zero for a null argument.
HEFT_API heft_capsule heft_motor_current_capsule(const heft_motor *motor,
                                                 const heft_motor_def *def);

// What a bare motor is doing, for heft_animator. Zero for a null argument.
HEFT_API heft_motion heft_motor_motion(const heft_motor *motor, const heft_motor_def *def);

#endif
