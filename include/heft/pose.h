// One humanoid skeleton of 21 joints, with any proportions, and tools for its poses.
// humanoid.h carries poses to and from a host's own skeleton.
#ifndef HEFT_POSE_H
#define HEFT_POSE_H

#include "event.h"

// Parents come first. Numbers never change.
typedef enum heft_joint {
    HEFT_JOINT_HIPS = 0, // midway between the thighs
    HEFT_JOINT_SPINE,
    HEFT_JOINT_CHEST,
    HEFT_JOINT_NECK,
    HEFT_JOINT_HEAD,
    HEFT_JOINT_LEFT_SHOULDER, // the collarbone
    HEFT_JOINT_LEFT_UPPER_ARM,
    HEFT_JOINT_LEFT_FOREARM,
    HEFT_JOINT_LEFT_HAND,
    HEFT_JOINT_RIGHT_SHOULDER,
    HEFT_JOINT_RIGHT_UPPER_ARM,
    HEFT_JOINT_RIGHT_FOREARM,
    HEFT_JOINT_RIGHT_HAND,
    HEFT_JOINT_LEFT_THIGH,
    HEFT_JOINT_LEFT_SHIN,
    HEFT_JOINT_LEFT_FOOT,
    HEFT_JOINT_LEFT_TOE, // the ball of the foot
    HEFT_JOINT_RIGHT_THIGH,
    HEFT_JOINT_RIGHT_SHIN,
    HEFT_JOINT_RIGHT_FOOT,
    HEFT_JOINT_RIGHT_TOE,
    HEFT_JOINT_COUNT
} heft_joint;

// Sets of joints, with bit N for joint N.
#define HEFT_JOINTS_ALL 0x1fffffu
#define HEFT_JOINTS_UPPER 0x1ffeu // the spine and all that it carries

// A lower-case name such as "left_upper_arm", or "unknown".
HEFT_API const char *heft_joint_name(uint32_t joint);

// A body's proportions, in metres. With no rotations it stands on the origin facing -Z, its limbs
// straight down, palms inward and thumbs forward. Elbows and knees hinge about X.
typedef struct heft_rig {
    // From the parent; the hips' from the ground. Those of forearms, hands, shins and feet are
    // along -Y.
    heft_vec3 offsets[HEFT_JOINT_COUNT];
    heft_vec3 palms[2]; // from the wrist to the middle of what the hand holds, by heft_side
    float heel;         // from the ankle back to the end of the foot
    float toe;          // from the ball forward to its tip
    float body_width;   // from the middle of the trunk to its side
    float body_depth;   // and to its front
    float head_radius;
    // Each of these is estimated while it is 0.
    float back;                   // from the chest joint to the skin of the back, cloak and all
    float arm_radius, leg_radius; // of a forearm and a shin
    float hand_thickness;
} heft_rig;

// A person 1.8 m tall.
HEFT_API heft_rig heft_rig_default(void);

typedef struct heft_pose {
    heft_transform root;                   // in the world, on the ground under the body
    heft_vec3 hips;                        // in the root's frame
    heft_quat rotations[HEFT_JOINT_COUNT]; // each against its parent's
    float fists[2];                        // 0 open to 1 closed, by heft_side
} heft_pose;

// Standing straight on the origin. The hips are there too when `rig` is null.
HEFT_API heft_pose heft_pose_rest(const heft_rig *rig);

// These three give a frame in the world, or the origin for a null or unknown argument.
HEFT_API heft_transform heft_pose_joint(const heft_rig *rig, const heft_pose *pose, uint32_t joint);
// At the palm, with +Y along a held handle toward the thumb and -Z the way the knuckles face.
HEFT_API heft_transform heft_pose_grip(const heft_rig *rig, const heft_pose *pose, uint32_t side);
// On the sole under the ball of the foot, with the toes toward -Z.
HEFT_API heft_transform heft_pose_sole(const heft_rig *rig, const heft_pose *pose, uint32_t side);

// Moves `pose` toward `other` by `weight`, 0 to 1.
HEFT_API heft_status heft_pose_blend(heft_pose *pose, const heft_pose *other, float weight);

// The same for the upper body alone. The chest takes the facing that it has in `upper`, whichever
// way the hips are turned, so an aim holds while the legs strafe.
HEFT_API heft_status heft_pose_layer(heft_pose *pose, const heft_pose *upper, float weight);

// Bends an arm so that its heft_pose_grip is at `grip`, or as near as it reaches.
HEFT_API heft_status heft_pose_reach(const heft_rig *rig, heft_pose *pose, uint32_t side,
                                     heft_transform grip);

// The blender's own, which may change in any release.
typedef struct heft_blender_inner {
    heft_pose shown_before, source;
    heft_vec3 gaps[HEFT_JOINT_COUNT + 1]; // each joint's turn, then the hips' place
    heft_vec3 speeds[HEFT_JOINT_COUNT + 1];
    uint32_t fresh; // the joints that changed in the last step
    float dt;       // s, of the last step
} heft_blender_inner;

// Inertial blending: at a change of state the body keeps its motion, and the gap to the new
// animation dies away. Only the new animation has to be evaluated.
typedef struct heft_blender {
    heft_pose shown; // the last result; replace it with what was drawn if IK came after
    heft_blender_inner inner;
} heft_blender;

HEFT_API heft_status heft_blender_init(heft_blender *blender, const heft_pose *pose);

// Takes this step's animation in `pose` and smooths it. `changed` is the set of joints whose
// animation has just switched, usually 0. A gap is all but gone after `seconds`.
HEFT_API heft_status heft_blender_step(heft_blender *blender, heft_pose *pose, uint32_t changed,
                                       float seconds, float dt);

#endif
