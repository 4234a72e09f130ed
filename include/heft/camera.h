// The third-person camera: an orbit, an aiming shoulder view, first person and lock-on, kept out of
// geometry. The crosshair is the ray from `eye` along `look`, with `tilt` added to its pitch.
//
// Events: LOCK.
#ifndef HEFT_CAMERA_H
#define HEFT_CAMERA_H

#include "context.h"
#include "spring.h"

typedef struct heft_camera_def {
    float distance;          // m behind the shoulders
    float shoulder_height;   // m above the feet
    float aim_distance;      // m
    float shoulder_offset;   // m to the right while aiming
    float aim_time;          // s to ease in or out
    float reticle_time;      // s to fade in or out
    float throw_wait;        // s after a throw before it eases out
    float eye_height;        // m above the feet, in first person
    float first_person_time; // s to move into or out of the head
    float field_of_view;     // rad, vertical
    float min_pitch;         // rad
    float max_pitch;         // rad
    float radius;            // m kept clear round the eye; less than the character's radius
    float near_plane;        // m at most
    float recover_time;      // s to let out after a collision
    float thin_width;        // m; narrower things may cross the view
    float height_stiffness;  // rad/s of the spring that smooths stairs and jumps
    float max_lag;           // m that this spring may trail by
    float fade_start;        // m from the shoulders at which the character starts to fade
    float fade_end;          // m at which it is gone
    float shake_scale;       // multiplies all shake; 0 turns it off

    float follow_offset; // m to the right outside aiming
    float swap_time;     // s to move to the other shoulder
    uint32_t wall_swap;  // 1 takes the other shoulder while a wall is in the way of its own
    float wall_rise;     // m that it rises with a wall close behind
    float wall_tilt;     // rad that it looks down then
    float fight_range;   // m within which another character makes a fight; 0 for never
    float fight_share;   // of that rise and tilt, in a fight with no wall behind
    float calm_share;    // of them, with a wall behind and no fight

    float lock_range;      // m within which a target is picked; 0 turns lock-on off
    float lock_angle;      // rad to either side of the look within which the first one is
    float lock_pitch;      // rad that it looks down on the fight
    float lock_ease_time;  // s to come onto a new target
    float lock_turn_speed; // rad/s at most; 0 for no limit
    float lock_flick;      // rad of a quick turn that changes the target; 0 for never
    float lock_lost_time;  // s for which the target may be hidden
} heft_camera_def;

// Numbers never change.
typedef enum heft_camera_mode {
    HEFT_CAMERA_FOLLOW = 0,
    HEFT_CAMERA_AIM = 1,
    HEFT_CAMERA_FIRST_PERSON = 2,
} heft_camera_mode;

typedef struct heft_camera_input {
    heft_vec3 feet;            // after the character has moved
    heft_vec3 ground_velocity; // m/s of what carries it, which is followed without lag
    heft_angles look;          // the roll is ignored
    heft_vec3 target;          // with `has_target`, which keeps within the pitch limits
    uint32_t has_target;       // 1 replaces `look` by angles that put the crosshair on `target`
    uint32_t mode;             // heft_camera_mode
    uint32_t threw;            // 1 in the tick of a throw
    uint32_t airborne;         // 1 off the ground, where first person does not lag

    uint32_t swap_shoulder; // 1 in the tick of a press
    uint32_t lock;          // likewise: locks on to the best target, or lets go
    uint32_t unlock;        // 1 lets go, and refuses `lock`
    float turn;             // rad of yaw that the player asked for in this tick, for flicks
    float duck;             // m by which the shoulders are lowered, as in a crouch
} heft_camera_input;

// How far a collision holds one arm of the rig in. Part of heft_camera_inner, and may change with
// it.
typedef struct heft_camera_limit {
    float length; // m at the last collision
    float hold;   // 1 then, falling to 0 as it lets out
} heft_camera_limit;

// Lock-on's working state. Part of heft_camera_inner, and may change with it.
typedef struct heft_camera_lock {
    heft_vec3 chest;        // in the target's frame
    heft_spring yaw, pitch; // rad from where the look belongs to where it is
    float hidden, flick;
    uint32_t flicked;
} heft_camera_lock;

// The camera's working state. Later releases may change it.
typedef struct heft_camera_inner {
    heft_vec3 feet;
    heft_spring lag; // m above where it would be with no smoothing
    heft_camera_limit lift, side, boom;
    float wait;        // s left after a throw
    uint32_t airborne; // at the last step
    heft_camera_lock lock;
    heft_spring rise; // 0 to 1 of the rise at a wall
    float swap;       // 0 on the right shoulder to 1 on the left
    float duck;
    uint32_t unused;
    float crowded; // s for which a wall keeps it on the other shoulder
} heft_camera_inner;

typedef struct heft_camera {
    heft_vec3 eye;
    heft_angles look;
    heft_vec3 pivot; // on the crosshair's ray beside the character: start aiming rays here
    float reticle;   // 0 to 1, its opacity
    float opacity;   // 0 to 1, the character's
    float aim;       // 0 to 1 on the way to the shoulder view
    float inside;    // 0 to 1 on the way into the head

    heft_camera_inner inner;

    heft_body_id lock;    // the character that it is locked on to, or 0
    heft_vec3 lock_point; // its chest: turn the body toward it, and mark it
    uint32_t steering;    // 1 when the lock set `look`: hand that back, and blend it between ticks
    float tilt;           // rad, 0 or less: add it to the pitch of `look` to get the view's
    uint32_t left;        // 1 when the left shoulder is the chosen one
} heft_camera;

// One drawn frame, between two ticks.
typedef struct heft_camera_view_input {
    heft_angles look;    // with the mouse motion that no tick has had yet
    float blend;         // 0 at the earlier tick, 1 at the later
    float field_of_view; // rad, vertical; 0 for the def's
    float aspect;        // width over height; 0 for 16:9
} heft_camera_view_input;

typedef struct heft_camera_view {
    heft_vec3 eye;
    float near_plane; // m; up to this it is outside geometry, however shake turns the view
    float reticle;    // 0 to 1
    float opacity;    // 0 to 1, the character's
    float tilt;       // rad to add to the pitch of the frame's look
} heft_camera_view;

HEFT_API heft_camera_def heft_camera_default_def(void);

// Also after a teleport. The eye is at the character until the first step.
HEFT_API heft_status heft_camera_init(heft_camera *camera, heft_vec3 feet, heft_angles look);

HEFT_API heft_status heft_camera_step(heft_camera *camera, const heft_camera_def *def,
                                      const heft_camera_input *input, const heft_context *context);

// The eye for a drawn frame, checked against the world anew. The context's `dt` is not used.
HEFT_API heft_status heft_camera_place(const heft_camera *earlier, const heft_camera *later,
                                       const heft_camera_def *def,
                                       const heft_camera_view_input *frame,
                                       const heft_context *context, heft_camera_view *view);

// `look` plus `turn`, with the yaw wrapped and the pitch within the def's limits, if there is one.
HEFT_API heft_angles heft_camera_turn(const heft_camera_def *def, heft_angles look,
                                      heft_angles turn);

#endif
