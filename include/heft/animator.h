// Poses any humanoid from a heft_motion, with no clips: gait, planted feet, weapons and ledges.
#ifndef HEFT_ANIMATOR_H
#define HEFT_ANIMATOR_H

#include "context.h"
#include "keys.h"
#include "motion.h"
#include "pose.h"
#include "spring.h"

typedef struct heft_animator_def {
    float blend_time;     // s for a change of state to settle
    float turn_time;      // s for the body to catch up with a turn
    float cadence;        // multiplies the steps a second
    float most_cadence;   // steps a second, which holds back short legs
    float step_lift;      // multiplies how high the feet swing
    float bounce;         // leg lengths that the hips rise and fall in a run
    float arm_swing;      // multiplies the swing of the arms
    float lean;           // rad into an acceleration, at most
    float landing_squash; // multiplies how far a landing sinks
    float foot_reach;     // m above and below the feet that ground is looked for
    float look_limit;     // rad that the head turns to the aim or the axe
} heft_animator_def;

HEFT_API heft_animator_def heft_animator_default_def(void);

// The inner types are the animator's own, and may change in any release.
typedef struct heft_foot_inner {
    heft_body_id body;        // that it is planted on, or will be
    heft_transform anchor;    // while planted, its sole in that body's frame; else where it left
    heft_transform goal;      // in a swing, where it will land, in that body's frame
    heft_vec3 aimed;          // and the point that this ground was found for
    heft_vec3 shift;          // from where the stride would land it to where there is ground
    float swing;              // 0 to 1 through a step
    float haste;              // steps a second when it lands by the clock; 0 by the stride
    float heel, heel_at_lift; // rad that the heel is raised about the ball
    uint32_t material, flags; // of the body
    uint32_t has_goal, planted;
    uint32_t torn;  // 1 when the leg could not hold it where it was planted
    uint32_t keyed; // 1 while key poses hold it off the ground
} heft_foot_inner;

typedef struct heft_gait_inner {
    heft_foot_inner feet[2]; // by heft_side
    float phase;             // 0 to 1 through a stride, from the left foot's landing
    float drop;              // m that the hips are lowered for the feet to reach
    heft_spring steps[2][4]; // each foot's heft_key_step, smoothed
    float fighting;          // 0 to 1, how far the feet are set for an action
    float square;            // rad that the action turns the hips
    float lunging;           // 0 to 1, how far travel is a lunge and no run
    heft_spring brake[2];    // along X and Z, the way it was going; 1 in a hard stop
    uint32_t braking_foot;   // heft_side
    uint32_t braking;        // 1 from the start of a stop until it is over
    float low;               // 0 to 1, how far it is crouched
    float guard;             // 0 to 1, how far it is squared up to what has its attention
    float climb;             // m/s up or down, of late
    float smoothed_speed;    // m/s; drives the lean and arm swing
    uint32_t unused;
    uint32_t stepping; // 0 while it stands still
    uint32_t backward; // 1 while it backpedals
} heft_gait_inner;

// Directions here are against the wall: right, up and out of it.
typedef struct heft_hang_inner {
    heft_spring swing[2]; // rad that the legs hang to the right, and in toward the wall
    heft_spring lean[3];  // toward the next hold; of length 1 when it leans fully
    heft_spring aim;      // rad of yaw
    heft_spring gaze;     // rad up a surface
    float hands_off[2];   // 0 to 1, how far each has left a hold that the motion has it on
    float walls[2];       // m from the face of the hold in to the wall at each foot
    heft_vec3 way;        // of the last hop
} heft_hang_inner;

// One joint, from the feet and along the world's axes.
typedef struct heft_track_inner {
    heft_vec3 place, velocity;
    heft_vec3 lag; // behind where it was wanted
} heft_track_inner;

typedef struct heft_spin_inner {
    heft_quat rotation; // in the world
    heft_vec3 spin, lag;
} heft_spin_inner;

typedef struct heft_steady_inner {
    heft_spin_inner trunk[4]; // from the hips to the neck
    heft_track_inner hips;
    heft_track_inner limbs[4][4]; // each elbow or knee, wrist or ankle, toe, and shoulder or hip
    float bends[4];               // rad, of each elbow and knee
    heft_vec3 root_velocity;
    float dt;       // s, of the last step
    uint32_t steps; // taken so far, up to the two that give a velocity
} heft_steady_inner;

typedef struct heft_animator_inner {
    heft_gait_inner gait;
    heft_hang_inner hang;
    heft_steady_inner steady;
    heft_blender blender;
    uint32_t body_state, arms_state; // what was last animated, to tell a change
    uint32_t ability;                // likewise
    float move_progress, action_progress, ability_progress;
    uint32_t last_move;     // the heft_move before this one
    uint32_t lead;          // the heft_side whose knee leads a jump
    uint32_t falls_forward; // 1 in a death by a blow from behind
    uint32_t fresh;         // 1 until the first step
    float move_time, clock; // s
    float yaw;              // rad, the facing last asked for
    float rise;             // m that the body lags behind a stair
    float fall_speed;       // m/s
    float impact;           // 0 to 1, how long a fall it last landed from
    float bracing;          // 0 to 1
    heft_vec3 feet, velocity, slow_velocity;
    heft_vec3 origin; // the feet at the start of a climb, from the edge
    heft_spring turn, hips_yaw, squash, lean[2], look[2], aim[2];
    heft_spring flinches[6][3]; // m that the trunk, the head and each limb are knocked aside
} heft_animator_inner;

typedef struct heft_animator {
    heft_pose pose;
    heft_rig rig;
    uint32_t planted[2]; // 1 while a foot bears on the ground, by heft_side
    heft_animator_inner inner;
} heft_animator;

// Starts in the pose of `motion`. The rig is copied.
HEFT_API heft_status heft_animator_init(heft_animator *animator, const heft_rig *rig,
                                        const heft_motion *motion);

// Casts a few rays for the feet, and emits HEFT_EVENT_FOOTSTEP.
HEFT_API heft_status heft_animator_step(heft_animator *animator, const heft_animator_def *def,
                                        const heft_motion *motion, const heft_context *context);

// Makes the part that has this heft_joint give way to a blow, and spring back. `push` is in the
// world, and its length is the force: 1 for a heavy blow, and at most 1.5 is used.
HEFT_API heft_status heft_animator_flinch(heft_animator *animator, uint32_t joint, heft_vec3 push);

// A host's own animation: poses from its clips, which stand in for the procedural ones, and key
// poses for its abilities. All are still blended, aimed, planted on the ground and put on the
// ledge.
typedef struct heft_clips {
    const heft_pose *body; // for the move; or null
    const heft_pose *arms; // for the action; or null
    uint32_t body_clip;    // any number below 65,536 that changes when the clip does
    uint32_t arms_clip;
    uint32_t placed; // 1 if the body's root is where it belongs in the world, as by root motion
    // The motion's `ability` N plays abilities[N - 1], on the ground and in the air. One that is
    // past the end, or has no keys, shows nothing.
    uint32_t ability_count;
    const heft_animation *abilities;
} heft_clips;

HEFT_API heft_status heft_animator_step_clips(heft_animator *animator, const heft_animator_def *def,
                                              const heft_motion *motion, const heft_clips *clips,
                                              const heft_context *context);

#endif
