// What the body's files share. Positions here are in the frame of a pose's root, which keeps them
// exact far from the origin, and nothing is checked again.
#ifndef HEFT_BODY_BODY_H
#define HEFT_BODY_BODY_H

#include "core/check.h"
#include "core/vector.h"

#include <heft/pose.h>

#define HEFT_SETTLING 4.75f // rad for a critical spring to come within 5%

// For a struct that holds only floats.
#define HEFT_CHECK_NUMBERS(pointer) \
    heft_check_floats((const float *)(pointer), sizeof *(pointer) / sizeof(float))

heft_status heft_check_transforms(const heft_transform *transforms, uint32_t count);
heft_status heft_check_pose(const heft_pose *pose);
heft_status heft_check_rig(const heft_rig *rig);

// A limb is named by its first joint; the elbow or knee is one on, and the hand or foot two.
static inline uint32_t heft_arm(uint32_t side) {
    return side == HEFT_LEFT ? HEFT_JOINT_LEFT_UPPER_ARM : HEFT_JOINT_RIGHT_UPPER_ARM;
}

static inline uint32_t heft_leg(uint32_t side) {
    return side == HEFT_LEFT ? HEFT_JOINT_LEFT_THIGH : HEFT_JOINT_RIGHT_THIGH;
}

// Which way along X a side lies.
static inline float heft_side_sign(uint32_t side) {
    return side == HEFT_LEFT ? -1.0f : 1.0f;
}

static inline float heft_limb_length(const heft_rig *rig, uint32_t limb) {
    return -rig->offsets[limb + 1].y - rig->offsets[limb + 2].y;
}

// Eases from 0 at `from` to 1 at `to`.
static inline float heft_ramp(float x, float from, float to) {
    return heft_ease((x - from) / (to - from));
}

// A stretch of some progress, over which something eases from 0 to 1.
typedef struct heft_window {
    float from, to;
} heft_window;

static inline float heft_through(float x, heft_window window) {
    return heft_ramp(x, window.from, window.to);
}

static inline float heft_facing(heft_quat rotation) {
    return heft_direction_angles(heft_rotate(rotation, heft_v3(0, 0, -1))).yaw;
}

static inline heft_quat heft_quat_from_pitch(float pitch) {
    return heft_quat_about(heft_v3(1, 0, 0), pitch);
}

// The angle between two sides of a triangle.
float heft_triangle_angle(float first, float second, float opposite);

// A reach that closes in on `length` over the last `softness` of it.
float heft_soften_reach(float distance, float length, float softness);

uint32_t heft_joint_parent(uint32_t joint); // the hips are their own

heft_transform heft_body_joint(const heft_rig *rig, const heft_pose *pose, uint32_t joint);
heft_quat heft_body_rotation(const heft_pose *pose, uint32_t joint);
void heft_body_set_rotation(heft_pose *pose, uint32_t joint, heft_quat rotation);
// Turns a joint, and all that it carries, about itself.
void heft_body_turn(heft_pose *pose, uint32_t joint, heft_quat turn);

// Between a wrist and its grip frame, and between an ankle and its sole.
heft_transform heft_body_wrist_for(const heft_rig *rig, uint32_t side, heft_transform grip);
heft_transform heft_body_sole(const heft_rig *rig, const heft_pose *pose, uint32_t side);
// `heel` is the angle that the foot is raised about its ball.
heft_transform heft_body_ankle_for(const heft_rig *rig, uint32_t side, heft_transform sole,
                                   float heel);

// Bends a limb to span `reach`, with its elbow or knee toward `pole`.
void heft_body_bend(heft_pose *pose, const heft_rig *rig, uint32_t limb, heft_vec3 reach,
                    heft_vec3 pole);

// Moves a wrist or ankle toward `end` by `weight`, disturbing the limb as little as it can.
void heft_body_reach(heft_pose *pose, const heft_rig *rig, uint32_t limb, heft_transform end,
                     float weight);

// Straightens any elbow or knee that blending has bent backward.
void heft_body_guard_hinges(heft_pose *pose);

// A weighted sum of poses that lie in a row, each near the last. It keeps the root of `pose`.
void heft_body_mix(heft_pose *pose, const heft_pose *poses, const float *weights, uint32_t count);

#endif
