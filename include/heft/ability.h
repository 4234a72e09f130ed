// Actions of your own, such as a dash, a parry or a spell, and the rules between actions.
//
// An ability is data. Its rule says what it needs, forbids, ends and is ended by, in masks of
// activities. Its other fields give the usual effects: speed, a launch, a guard, a camera and an
// animation. For any other effect, read its events or `heft_abilities.active` and act yourself.
//
// heft_player runs the set in its tuning. With a hero of your own, call heft_abilities_step and
// then heft_abilities_drive before the motor's step.
// Events: ABILITY_START and ABILITY_END, and from heft_abilities_guard, PARRY or DODGE.
#ifndef HEFT_ABILITY_H
#define HEFT_ABILITY_H

#include "field.h"
#include "motor.h"

#define HEFT_MAX_ABILITIES 16

// What a character can be doing, as bits of a 64-bit mask. Numbers never change.
typedef enum heft_activity {
    HEFT_ACTIVITY_AIM = 1 << 0,   // the axe is raised, or the gun's sights are
    HEFT_ACTIVITY_THROW = 1 << 1, // until the axe leaves the hand
    HEFT_ACTIVITY_SWING = 1 << 2, // any melee attack
    HEFT_ACTIVITY_RECALL = 1 << 3,
    HEFT_ACTIVITY_BOW = 1 << 4,  // it is out
    HEFT_ACTIVITY_GUN = 1 << 5,  // likewise
    HEFT_ACTIVITY_JUMP = 1 << 6, // under way for any time in the air
    HEFT_ACTIVITY_ROLL = 1 << 7,
    HEFT_ACTIVITY_CLIMB = 1 << 8,
    HEFT_ACTIVITY_STAGGER = 1 << 9,
    HEFT_ACTIVITY_SHOOT = 1 << 10, // the bow is drawn, or the gun's trigger is pulled
    HEFT_ACTIVITY_RELOAD = 1 << 11,
    HEFT_ACTIVITY_MOVE = 1 << 12, // the stick is pushed
    HEFT_ACTIVITY_SPRINT = 1 << 13,
    HEFT_ACTIVITY_CROUCH = 1 << 14,
    HEFT_ACTIVITY_LOCK = 1 << 15,   // the camera is locked on
    HEFT_ACTIVITY_GROUND = 1 << 16, // it stands on something; this cannot be forbidden or ended
} heft_activity;

// The activity of a set's ability, in the same masks.
#define HEFT_ACTIVITY_OWN(index) ((uint64_t)1 << (32 + (index)))

// How one activity gets on with the others. Zero starts at any time, and disturbs nothing.
typedef struct heft_rule {
    uint64_t needs;        // it starts only while all of these are under way
    uint64_t forbidden_by; // and none of these
    uint64_t forbids;      // these cannot start while it is under way
    uint64_t ends;         // these end when it starts
    uint64_t ended_by;     // it ends when one of these starts
} heft_rule;

// The activities that may not start now because of the rule of `activity`.
HEFT_API uint64_t heft_rule_refuses(const heft_rule *rule, uint64_t activity, uint64_t under_way);

// The activities that must end because of the rule of `activity`, now that those of `begun` start.
HEFT_API uint64_t heft_rule_ends(const heft_rule *rule, uint64_t activity, uint64_t begun);

// What happens to a blow that meets an ability. Numbers never change.
typedef enum heft_guard {
    HEFT_GUARD_NONE = 0,
    HEFT_GUARD_DODGE = 1, // it misses
    HEFT_GUARD_PARRY = 2, // it is turned aside
} heft_guard;

// Takes the choice of the camera's mode from the character. Numbers never change.
typedef enum heft_camera_override {
    HEFT_OVERRIDE_NONE = 0,
    HEFT_OVERRIDE_FOLLOW = 1,
    HEFT_OVERRIDE_AIM = 2,
    HEFT_OVERRIDE_FIRST_PERSON = 3,
} heft_camera_override;

// Leave at zero whatever does not apply. An ability's direction is the stick's when it starts, or
// with no stick the body's facing.
typedef struct heft_ability {
    heft_rule rule;
    uint64_t refilled_by; // its charges come back while one of these activities is under way
    uint32_t button;      // heft_button bits that start it; a built-in action then misses the press
    uint32_t held;        // 1: it goes on past its duration for as long as the button is down
    uint32_t charges;     // uses between refills; 0 for no limit
    float duration;       // s
    float cooldown;       // s from one start to the next, at least

    float slow;          // 0 to 1, the share of the running speed that it takes away
    float speed;         // m/s at which it carries the body along its direction
    uint32_t weightless; // 1: the body does not fall while it is carried
    float launch_up;     // m/s that the rise is set to at the start; below 0 is down
    float launch_ahead;  // m/s that the level speed is set to, along its direction
    uint32_t faces_aim;  // 1: the body faces the way that the camera looks
    uint32_t camera;     // heft_camera_override

    uint32_t guard;    // heft_guard
    float guard_start; // s into the ability
    float guard_end;   // s into it; 0 for its end
    float guard_angle; // rad to each side of the facing that it covers; 0 for all round

    uint32_t animation; // for heft_motion's `ability`, counted from 1; 0 for none
    uint32_t unused;    // 0
} heft_ability;

// When several could start on one press, the earliest does.
typedef struct heft_ability_set {
    heft_ability items[HEFT_MAX_ABILITIES];
    uint32_t count;
    uint32_t unused; // 0
} heft_ability_set;

// The rows of an ability's numbers, to tune them by name or to find one that is out of range.
HEFT_API const heft_section *heft_ability_section(void);

typedef struct heft_ability_state {
    heft_vec3 direction; // level, and of length 1
    float time;          // s since it started, while it is active
    float cooldown;      // s until it can start again
    uint32_t used;       // charges since the last refill
} heft_ability_state;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_abilities_inner {
    uint64_t under_way; // as the last step was told
} heft_abilities_inner;

// Zero is the state to start from.
typedef struct heft_abilities {
    uint64_t active;  // the HEFT_ACTIVITY_OWN bits of those under way
    uint64_t started; // of those that started in the last step
    uint64_t refused; // the activities that they do not let start now
    uint64_t ended;   // the activities that the last step's starts end: the caller ends its own
    uint32_t taken;   // the buttons whose presses started one in the last step
    uint32_t camera;  // heft_camera_override, of the first active one that has any
    heft_abilities_inner inner;
    heft_ability_state items[HEFT_MAX_ABILITIES];
} heft_abilities;

typedef struct heft_abilities_input {
    uint64_t under_way; // the heft_activity bits of what else the character is doing
    uint64_t start;     // abilities to start with no button, if their rules allow
    uint64_t forbid;    // abilities that may not start
    uint64_t cancel;    // abilities to end now
    uint32_t held;      // buttons that are down
    uint32_t pressed;   // buttons that went down since the last step
    heft_vec3 feet;     // for the events
    float yaw;          // rad, the body's facing
    heft_vec3 move;     // the stick, in the world
    uint32_t unused;    // 0
} heft_abilities_input;

// Ends those whose time is up or that were interrupted, then starts those that are asked for.
HEFT_API heft_status heft_abilities_step(heft_abilities *abilities, const heft_ability_set *set,
                                         const heft_abilities_input *input,
                                         const heft_context *context);

// Gives the step's effects to the motor: launches it, and changes the input for its next step.
// `aim_yaw` is the way that the camera looks, in radians.
HEFT_API heft_status heft_abilities_drive(const heft_abilities *abilities,
                                          const heft_ability_set *set, heft_motor *motor,
                                          const heft_motor_def *motor_def, float aim_yaw,
                                          heft_motor_input *input, const heft_context *context);

// Ends at once the abilities that the start of the activities in `begun` ends. The next step would
// notice it too, so call this only for what cannot wait, such as a stagger. `feet` is for the
// events, and the context's `dt` is not used.
HEFT_API heft_status heft_abilities_interrupt(heft_abilities *abilities,
                                              const heft_ability_set *set, uint64_t begun,
                                              heft_vec3 feet, const heft_context *context);

// Whether an ability stops a blow that travels along `direction`, for a body at `owner`. If so it
// emits PARRY or DODGE. A blow with no direction is stopped from any side.
HEFT_API bool heft_abilities_guard(const heft_abilities *abilities, const heft_ability_set *set,
                                   heft_transform owner, heft_vec3 direction,
                                   const heft_context *context);

// Adds the animation of the active ability that started last, if any has one.
HEFT_API void heft_abilities_motion(const heft_abilities *abilities, const heft_ability_set *set,
                                    heft_motion *motion);

#endif
