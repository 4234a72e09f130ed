// Poses any humanoid from a heft_motion, with no clips: gait, planted feet, weapons and ledges.
#ifndef HEFT_ANIMATOR_H
#define HEFT_ANIMATOR_H

#include "context.h"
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

typedef struct heft_foot {
    heft_body_id body;     // that it is planted on
    heft_transform anchor; // while planted, its sole in that body's frame; else where it left
    heft_vec3 shift;       // from where the stride would land it to where there is ground
    float swing;           // 0 to 1 through a step
    float haste;           // steps a second when it is only being set down; else 0
    float heel;            // rad that the heel is raised about the ball
    float heel_at_lift;    // rad
    uint32_t planted;      // 1 while it bears on the ground
    uint32_t spent;        // 1 from a clip's foot tearing loose until it is next raised
} heft_foot;

typedef struct heft_gait {
    heft_foot feet[2]; // by heft_side
    float phase;       // 0 to 1 through a stride, from the left foot's landing
    float drop;        // m that the hips are lowered for the feet to reach
    uint32_t stepping; // 0 while it stands still
    uint32_t backward; // 1 while it backpedals
} heft_gait;

// Read `pose`, and `gait.feet[side].planted`. The rest is the animator's own.
typedef struct heft_animator {
    heft_gait gait;
    heft_pose pose;
    heft_rig rig;
    heft_blender inertia;
    uint32_t body_state, arms_state; // what was last animated, to tell a change
    uint32_t lead;                   // the heft_side whose knee leads a jump
    uint32_t fresh;                  // 1 until the first step
    float move_time, clock;          // s
    float yaw;                       // rad, the facing last asked for
    float rise;                      // m that the body lags behind a stair
    float fall_speed;                // m/s
    float bracing;                   // 0 to 1
    heft_vec3 feet, velocity, slow_velocity;
    heft_vec3 origin; // the feet at the start of a climb, from the edge
    heft_spring turn, hips_yaw, squash, lean[2], look[2], shift[3];
} heft_animator;

// Starts in the pose of `motion`. The rig is copied.
HEFT_API heft_status heft_animator_init(heft_animator *animator, const heft_rig *rig,
                                        const heft_motion *motion);

// Casts a few rays for the feet, and emits HEFT_EVENT_FOOTSTEP.
HEFT_API heft_status heft_animator_step(heft_animator *animator, const heft_animator_def *def,
                                        const heft_motion *motion, const heft_context *context);

// Poses from a host's own clips, which stand in for the procedural ones. They are still blended,
// aimed, planted on the ground and put on the ledge.
typedef struct heft_clips {
    const heft_pose *body; // for the move; or null
    const heft_pose *arms; // for the action; or null
    uint32_t body_clip;    // any number below 65,536 that changes when the clip does
    uint32_t arms_clip;
    uint32_t placed; // 1 if the body's root is where it belongs in the world, as by root motion
} heft_clips;

HEFT_API heft_status heft_animator_step_clips(heft_animator *animator, const heft_animator_def *def,
                                              const heft_motion *motion, const heft_clips *clips,
                                              const heft_context *context);

#endif
