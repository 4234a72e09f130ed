// Inertial blending. The hips are followed in the world, so that a jump of the root is smoothed
// too.
#include "body/body.h"

#include <heft/context.h>
#include <heft/spring.h>

#define BLENDER_PLACE HEFT_JOINT_COUNT
#define BLENDER_MOST_SPEED 2.5f // m/s carried over, so that a long fall does not bury the hips
#define BLENDER_MOST_SPIN 12.0f // rad/s

static heft_quat blender_rotation(const heft_pose *pose, uint32_t joint) {
    return joint == HEFT_JOINT_HIPS
               ? heft_quat_multiply(pose->root.rotation, pose->rotations[joint])
               : pose->rotations[joint];
}

// What takes a channel from one pose to another.
static heft_vec3 blender_change(const heft_pose *from, const heft_pose *to, uint32_t channel) {
    if (channel == BLENDER_PLACE) {
        return heft_add(heft_subtract(to->root.position, from->root.position),
                        heft_subtract(heft_rotate(to->root.rotation, to->hips),
                                      heft_rotate(from->root.rotation, from->hips)));
    }
    return heft_quat_to_vector(heft_quat_multiply(
        blender_rotation(to, channel), heft_quat_invert(blender_rotation(from, channel))));
}

static void blender_apply(heft_pose *pose, uint32_t channel, heft_vec3 change) {
    if (channel == BLENDER_PLACE || channel == HEFT_JOINT_HIPS) {
        change = heft_rotate(heft_quat_invert(pose->root.rotation), change);
    }
    if (channel == BLENDER_PLACE) {
        pose->hips = heft_add(pose->hips, change);
    } else if (heft_dot(change, change) > 0.0f) {
        pose->rotations[channel] = heft_quat_normalize(
            heft_quat_multiply(heft_quat_from_vector(change), pose->rotations[channel]));
    }
}

static void blender_settle(heft_vec3 *gap, heft_vec3 *speed, float frequency, float dt) {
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
static void blender_open_gap(heft_blender *blender, const heft_pose *pose, uint32_t channel,
                             float dt) {
    const heft_vec3 speed =
        heft_scale(blender_change(&blender->inner.shown_before, &blender->shown, channel),
                   1.0f / blender->inner.dt);
    heft_pose coasted = blender->shown;
    blender_apply(&coasted, channel, heft_scale(speed, heft_min(dt, blender->inner.dt)));
    blender->inner.gaps[channel] = blender_change(pose, &coasted, channel);
    blender->inner.speeds[channel] = speed;
}

heft_status heft_blender_init(heft_blender *blender, const heft_pose *pose) {
    const heft_status status = blender ? heft_check_pose(pose) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *blender = (heft_blender){
            .shown = *pose, .inner = {.shown_before = *pose, .source = *pose, .dt = HEFT_MAX_DT}};
    }
    return status;
}

heft_status heft_blender_step(heft_blender *blender, heft_pose *pose, uint32_t changed,
                              float seconds, float dt) {
    heft_status status = blender ? heft_check_pose(pose) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_floats(&seconds, 1);
    }
    if (status != HEFT_OK || seconds < 0.001f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    if (!(dt > 0.0f && dt <= HEFT_MAX_DT) || !(blender->inner.dt > 0.0f)) {
        return blender->inner.dt > 0.0f ? HEFT_ERROR_DT : HEFT_ERROR_STATE;
    }
    // Speeds are taken over a step, which must not be so short that rounding fills them.
    dt = heft_max(dt, 1e-4f);
    const heft_pose source = *pose;
    for (uint32_t channel = 0; channel <= BLENDER_PLACE; channel++) {
        const uint32_t bit = 1u << (channel == BLENDER_PLACE ? HEFT_JOINT_HIPS : channel);
        heft_vec3 *speed = &blender->inner.speeds[channel];
        if (changed & bit) {
            blender_open_gap(blender, &source, channel, dt);
        } else {
            if (blender->inner.fresh & bit) {
                const heft_vec3 moved = blender_change(&blender->inner.source, &source, channel);
                *speed =
                    heft_shorten(heft_add_scaled(*speed, moved, -1.0f / dt),
                                 channel == BLENDER_PLACE ? BLENDER_MOST_SPEED : BLENDER_MOST_SPIN);
            }
            blender_settle(&blender->inner.gaps[channel], speed, HEFT_SETTLING / seconds, dt);
        }
        blender_apply(pose, channel, blender->inner.gaps[channel]);
    }
    for (uint32_t side = 0; side < 2; side++) {
        pose->fists[side] = heft_decay(blender->shown.fists[side], source.fists[side],
                                       2.0f * HEFT_SETTLING / seconds, dt);
    }
    blender->inner.shown_before = blender->shown;
    blender->shown = *pose;
    blender->inner.source = source;
    blender->inner.fresh = changed & HEFT_JOINTS_ALL;
    blender->inner.dt = dt;
    return HEFT_OK;
}
