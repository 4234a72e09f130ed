// Inertial blending. The hips are followed in the world, so that a jump of the root is smoothed
// too.
#include "body/body.h"

#include <heft/context.h>
#include <heft/spring.h>

#define INERTIA_PLACE HEFT_JOINT_COUNT
#define INERTIA_SETTLING 4.75f  // a critical spring is within 5% after this many radians
#define INERTIA_MOST_SPEED 2.5f // m/s carried over, so that a long fall does not bury the hips
#define INERTIA_MOST_SPIN 12.0f // rad/s

static heft_quat inertia_rotation(const heft_pose *pose, uint32_t joint) {
    return joint == HEFT_JOINT_HIPS
               ? heft_quat_multiply(pose->root.rotation, pose->rotations[joint])
               : pose->rotations[joint];
}

// What takes a channel from one pose to another.
static heft_vec3 inertia_change(const heft_pose *from, const heft_pose *to, uint32_t channel) {
    if (channel == INERTIA_PLACE) {
        return heft_add(heft_subtract(to->root.position, from->root.position),
                        heft_subtract(heft_rotate(to->root.rotation, to->hips),
                                      heft_rotate(from->root.rotation, from->hips)));
    }
    return heft_quat_to_vector(heft_quat_multiply(
        inertia_rotation(to, channel), heft_quat_invert(inertia_rotation(from, channel))));
}

static void inertia_apply(heft_pose *pose, uint32_t channel, heft_vec3 change) {
    if (channel == INERTIA_PLACE || channel == HEFT_JOINT_HIPS) {
        change = heft_rotate(heft_quat_invert(pose->root.rotation), change);
    }
    if (channel == INERTIA_PLACE) {
        pose->hips = heft_add(pose->hips, change);
    } else if (heft_dot(change, change) > 0.0f) {
        pose->rotations[channel] = heft_quat_normalize(
            heft_quat_multiply(heft_quat_from_vector(change), pose->rotations[channel]));
    }
}

static void inertia_settle(heft_vec3 *gap, heft_vec3 *speed, float frequency, float dt) {
    const float fade = heft_exp(-frequency * dt);
    const heft_vec3 drift = heft_add_scaled(*speed, *gap, frequency);
    *gap = heft_scale(heft_add_scaled(*gap, drift, dt), fade);
    *speed = heft_scale(heft_add_scaled(*speed, drift, -frequency * dt), fade);
    if (heft_dot(*gap, *gap) + heft_dot(*speed, *speed) < 1e-12f) {
        *gap = *speed = heft_v3(0, 0, 0);
    }
}

// The gap is to where the body would have coasted. The new animation's own speed is not known until
// the next step, which takes it off.
static void inertia_open_gap(heft_blender *inertia, const heft_pose *pose, uint32_t channel,
                             float dt) {
    const heft_vec3 speed = heft_scale(
        inertia_change(&inertia->shown_before, &inertia->shown, channel), 1.0f / inertia->dt);
    heft_pose coasted = inertia->shown;
    inertia_apply(&coasted, channel, heft_scale(speed, heft_min(dt, inertia->dt)));
    inertia->gaps[channel] = inertia_change(pose, &coasted, channel);
    inertia->speeds[channel] = speed;
}

heft_status heft_blender_init(heft_blender *inertia, const heft_pose *pose) {
    const heft_status status = inertia ? heft_check_pose(pose) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *inertia = (heft_blender){
            .shown = *pose, .shown_before = *pose, .source = *pose, .dt = HEFT_MAX_DT};
    }
    return status;
}

heft_status heft_blender_step(heft_blender *inertia, heft_pose *pose, uint32_t changed,
                              float seconds, float dt) {
    heft_status status = inertia ? heft_check_pose(pose) : HEFT_ERROR_NULL;
    status = status == HEFT_OK ? heft_check_floats(&seconds, 1) : status;
    if (status != HEFT_OK || seconds < 0.001f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    if (!(dt > 0.0f && dt <= HEFT_MAX_DT) || !(inertia->dt > 0.0f)) {
        return inertia->dt > 0.0f ? HEFT_ERROR_DT : HEFT_ERROR_STATE;
    }
    // Speeds are taken over a step, which must not be so short that rounding fills them.
    dt = heft_max(dt, 1e-4f);
    const heft_pose source = *pose;
    for (uint32_t channel = 0; channel <= INERTIA_PLACE; channel++) {
        const uint32_t bit = 1u << (channel == INERTIA_PLACE ? HEFT_JOINT_HIPS : channel);
        heft_vec3 *speed = &inertia->speeds[channel];
        if (changed & bit) {
            inertia_open_gap(inertia, &source, channel, dt);
        } else {
            if (inertia->fresh & bit) {
                const heft_vec3 moved = inertia_change(&inertia->source, &source, channel);
                *speed = heft_limit_length(heft_add_scaled(*speed, moved, -1.0f / dt),
                                           channel == INERTIA_PLACE ? INERTIA_MOST_SPEED
                                                                    : INERTIA_MOST_SPIN);
            }
            inertia_settle(&inertia->gaps[channel], speed, INERTIA_SETTLING / seconds, dt);
        }
        inertia_apply(pose, channel, inertia->gaps[channel]);
    }
    for (uint32_t side = 0; side < 2; side++) {
        pose->fists[side] = heft_decay(inertia->shown.fists[side], source.fists[side],
                                       2.0f * INERTIA_SETTLING / seconds, dt);
    }
    inertia->shown_before = inertia->shown;
    inertia->shown = *pose;
    inertia->source = source;
    inertia->fresh = changed & HEFT_JOINTS_ALL;
    inertia->dt = dt;
    return HEFT_OK;
}
