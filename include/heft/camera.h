// The third-person camera: an orbit, an aiming shoulder view and first person, kept out of
// geometry. The crosshair is the ray from `eye` along `look`.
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
} heft_camera_input;

// How far a collision holds one arm of the rig in. Part of heft_camera_inner, and may change with
// it.
typedef struct heft_camera_limit {
    float length; // m at the last collision
    float hold;   // 1 then, falling to 0 as it lets out
} heft_camera_limit;

// The camera's working state. Later releases may change it.
typedef struct heft_camera_inner {
    heft_vec3 feet;
    heft_spring lag; // m above where it would be with no smoothing
    heft_camera_limit side, boom;
    float wait;        // s left after a throw
    uint32_t airborne; // at the last step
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
