// Changing a pose: blends, the upper-body layer, and limbs that hinge as the rig's do.
#include "body/body.h"

#define POSE_STRAIGHTEST 0.9995f              // of a limb's length
#define POSE_MOST_BEND (158.0f * HEFT_DEGREE) // where a calf meets its thigh
#define POSE_FOREARM_SHARE 0.5f               // of the wrist's twist, so that no skin pinches

static bool pose_is_arm(uint32_t limb) {
    return limb < HEFT_JOINT_LEFT_THIGH;
}

// Elbows fold forward and knees backward.
static float pose_fold_sign(uint32_t limb) {
    return pose_is_arm(limb) ? 1.0f : -1.0f;
}

void heft_body_bend(heft_pose *pose, const heft_rig *rig, uint32_t limb, heft_vec3 reach,
                    heft_vec3 pole) {
    const float a = -rig->offsets[limb + 1].y;
    const float b = -rig->offsets[limb + 2].y;
    const float folded = sqrtf(a * a + b * b + 2.0f * a * b * heft_cos(POSE_MOST_BEND));
    const float distance = heft_clamp(heft_length(reach), folded, (a + b) * POSE_STRAIGHTEST);
    const float sign = pose_fold_sign(limb);
    // Looking along the limb and pitching up a quarter turn lays -Y along it, and +Z on the pole.
    const heft_quat along = heft_quat_look(reach, heft_scale(pole, -sign));
    const float lift = 0.5f * HEFT_PI - sign * heft_triangle_angle(a, distance, b);
    heft_body_set_rotation(pose, limb, heft_quat_multiply(along, heft_quat_from_pitch(lift)));
    pose->rotations[limb + 1] =
        heft_quat_from_pitch(sign * (HEFT_PI - heft_triangle_angle(a, b, distance)));
}

static void pose_share_twist(heft_pose *pose, uint32_t arm) {
    const heft_quat wrist = pose->rotations[arm + 2];
    // Half the sine of the twist times its cosine: it has no jump where the twist wraps round.
    const float twist = 2.0f * wrist.y * wrist.w * 0.5f * HEFT_PI;
    const heft_quat share = heft_quat_from_yaw(twist * POSE_FOREARM_SHARE);
    pose->rotations[arm + 1] = heft_quat_multiply(pose->rotations[arm + 1], share);
    pose->rotations[arm + 2] = heft_quat_multiply(heft_quat_invert(share), wrist);
}

void heft_body_reach(heft_pose *pose, const heft_rig *rig, uint32_t limb, heft_transform end,
                     float weight) {
    if (weight <= 0.0f) {
        return;
    }
    const heft_transform root = heft_body_joint(rig, pose, limb);
    const heft_transform now = heft_body_joint(rig, pose, limb + 2);
    const heft_transform goal = weight < 1.0f ? heft_transform_blend(now, end, weight) : end;
    const heft_vec3 reach = heft_subtract(goal.position, root.position);
    const heft_quat swing = heft_quat_between(heft_subtract(now.position, root.position), reach);
    const heft_vec3 hinge =
        heft_rotate(heft_quat_multiply(swing, root.rotation), heft_v3(pose_fold_sign(limb), 0, 0));
    heft_body_bend(pose, rig, limb, reach, heft_cross(reach, hinge));
    heft_body_set_rotation(pose, limb + 2, goal.rotation);
    if (pose_is_arm(limb)) {
        pose_share_twist(pose, limb);
    }
}

void heft_body_guard_hinges(heft_pose *pose) {
    const uint32_t limbs[] = {heft_arm(0), heft_arm(1), heft_leg(0), heft_leg(1)};
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; i++) {
        heft_quat *hinge = &pose->rotations[limbs[i] + 1];
        const heft_vec3 bone = heft_rotate(*hinge, heft_v3(0, -1, 0));
        if (bone.z * pose_fold_sign(limbs[i]) > 0.0f) {
            const heft_quat back = heft_quat_between(bone, heft_v3(bone.x, bone.y, 0));
            *hinge = heft_quat_normalize(heft_quat_multiply(back, *hinge));
        }
    }
}

void heft_body_mix(heft_pose *pose, const heft_pose *poses, const float *weights, uint32_t count) {
    heft_pose sum = {.root = pose->root};
    for (uint32_t i = 0; i < count; i++) {
        sum.hips = heft_add_scaled(sum.hips, poses[i].hips, weights[i]);
        sum.fists[0] += poses[i].fists[0] * weights[i];
        sum.fists[1] += poses[i].fists[1] * weights[i];
    }
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        heft_quat total = {0};
        heft_quat last = poses[0].rotations[joint];
        float sign = 1.0f;
        for (uint32_t i = 0; i < count; i++) {
            const heft_quat q = poses[i].rotations[joint];
            if (q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < 0.0f) {
                sign = -sign;
            }
            last = q;
            const float w = weights[i] * sign;
            total = (heft_quat){total.x + q.x * w, total.y + q.y * w, total.z + q.z * w,
                                total.w + q.w * w};
        }
        sum.rotations[joint] = heft_quat_normalize(total);
    }
    *pose = sum;
}

static heft_status pose_check_pair(const heft_pose *pose, const heft_pose *other, float weight) {
    heft_status status = heft_check_pose(pose);
    if (status == HEFT_OK) {
        status = heft_check_pose(other);
    }
    if (status == HEFT_OK) {
        status = heft_check_floats(&weight, 1);
    }
    return status == HEFT_OK && (weight < 0.0f || weight > 1.0f) ? HEFT_ERROR_RANGE : status;
}

heft_status heft_pose_blend(heft_pose *pose, const heft_pose *other, float weight) {
    const heft_status status = pose_check_pair(pose, other, weight);
    if (status == HEFT_OK) {
        const heft_pose pair[] = {*pose, *other};
        pose->root = heft_transform_blend(pose->root, other->root, weight);
        heft_body_mix(pose, pair, (const float[]){1.0f - weight, weight}, 2);
    }
    return status;
}

heft_status heft_pose_layer(heft_pose *pose, const heft_pose *upper, float weight) {
    const heft_status status = pose_check_pair(pose, upper, weight);
    if (status != HEFT_OK) {
        return status;
    }
    heft_pose pair[] = {*pose, *pose};
    heft_pose *layered = &pair[1];
    for (uint32_t joint = HEFT_JOINT_SPINE; joint < HEFT_JOINT_LEFT_THIGH; joint++) {
        layered->rotations[joint] = upper->rotations[joint];
    }
    // The waist takes up half of what the hips differ by, and the chest the rest.
    const heft_quat waist = heft_quat_slerp(heft_body_rotation(layered, HEFT_JOINT_SPINE),
                                            heft_body_rotation(upper, HEFT_JOINT_SPINE), 0.5f);
    heft_body_set_rotation(layered, HEFT_JOINT_SPINE, waist);
    heft_body_set_rotation(layered, HEFT_JOINT_CHEST, heft_body_rotation(upper, HEFT_JOINT_CHEST));
    layered->fists[0] = upper->fists[0];
    layered->fists[1] = upper->fists[1];
    heft_body_mix(pose, pair, (const float[]){1.0f - weight, weight}, 2);
    return HEFT_OK;
}

heft_status heft_pose_reach(const heft_rig *rig, heft_pose *pose, uint32_t side,
                            heft_transform grip) {
    heft_status status = heft_check_pose(pose);
    if (status == HEFT_OK) {
        status = heft_check_rig(rig);
    }
    if (status == HEFT_OK) {
        status = heft_check_transforms(&grip, 1);
    }
    if (status != HEFT_OK || side > HEFT_RIGHT) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const heft_transform local = heft_transform_relative(pose->root, grip);
    heft_body_reach(pose, rig, heft_arm(side), heft_body_wrist_for(rig, side, local), 1.0f);
    return HEFT_OK;
}
