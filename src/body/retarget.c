// Carries poses between the rig and a host's skeleton.
#include "body/bones.h"

static heft_status retarget_check(const heft_humanoid *humanoid) {
    bool sound = heft_check_rig(&humanoid->rig) == HEFT_OK &&
                 humanoid->bone_count <= HEFT_MAX_BONES &&
                 humanoid->finger_counts[0] <= HEFT_MAX_FINGER_BONES &&
                 humanoid->finger_counts[1] <= HEFT_MAX_FINGER_BONES;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        sound = sound && (humanoid->bones[joint] < humanoid->bone_count ||
                          humanoid->bones[joint] == HEFT_NO_BONE);
    }
    return sound ? HEFT_OK : HEFT_ERROR_STATE;
}

// Where a bone is in the pose's root, given those before it.
static heft_transform retarget_place(const heft_humanoid *humanoid, const heft_bone *bones,
                                     const heft_pose *pose, const heft_transform *posed,
                                     uint32_t bone) {
    const uint32_t carrier = humanoid->carriers[bone];
    const uint32_t parent = bones[bone].parent;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (humanoid->bones[joint] == bone) {
            // A bone that stands in for a made-up chest too turns with that.
            const uint32_t mover = carrier == HEFT_JOINT_CHEST ? carrier : joint;
            return heft_transform_multiply(heft_body_joint(&humanoid->rig, pose, mover),
                                           humanoid->binds[joint]);
        }
    }
    const heft_transform rest = heft_humanoid_in_frame(humanoid, bones[bone].rest);
    if (carrier < HEFT_JOINT_COUNT &&
        (parent == HEFT_NO_BONE || humanoid->carriers[parent] != carrier)) {
        return heft_transform_multiply(heft_body_joint(&humanoid->rig, pose, carrier),
                                       heft_transform_relative(humanoid->rests[carrier], rest));
    }
    if (parent == HEFT_NO_BONE) {
        return rest;
    }
    heft_transform local = heft_transform_relative(bones[parent].rest, bones[bone].rest);
    local.position = heft_scale(local.position, humanoid->scale);
    return heft_transform_multiply(posed[parent], local);
}

heft_status heft_humanoid_write(const heft_humanoid *humanoid, const heft_bone *bones,
                                const heft_pose *pose, heft_transform *posed) {
    heft_status status = humanoid && posed ? retarget_check(humanoid) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_bones(bones, humanoid->bone_count);
    }
    if (status == HEFT_OK) {
        status = heft_check_pose(pose);
    }
    if (status != HEFT_OK) {
        return status;
    }
    uint32_t cursors[2] = {0, 0}; // along the two lists of fingers
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        posed[bone] = retarget_place(humanoid, bones, pose, posed, bone);
        for (uint32_t side = 0; side < 2; side++) {
            if (cursors[side] < humanoid->finger_counts[side] &&
                humanoid->fingers[side][cursors[side]].bone == bone) {
                const heft_vec3 curl = heft_scale(humanoid->fingers[side][cursors[side]++].curl,
                                                  heft_clamp(pose->fists[side], 0.0f, 1.0f));
                posed[bone].rotation =
                    heft_quat_multiply(posed[bone].rotation, heft_quat_from_vector(curl));
            }
        }
    }
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        posed[bone] = heft_transform_multiply(pose->root, posed[bone]);
    }
    return HEFT_OK;
}

heft_status heft_humanoid_read(const heft_humanoid *humanoid, const heft_transform *posed,
                               heft_pose *pose) {
    heft_status status = humanoid && posed && pose ? retarget_check(humanoid) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_transforms(posed, humanoid->bone_count);
    }
    if (status != HEFT_OK) {
        return status;
    }
    *pose = heft_pose_rest(&humanoid->rig);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (humanoid->bones[joint] != HEFT_NO_BONE) {
            const heft_transform place = heft_transform_multiply(
                heft_humanoid_in_frame(humanoid, posed[humanoid->bones[joint]]),
                heft_transform_invert(humanoid->binds[joint]));
            heft_body_set_rotation(pose, joint, place.rotation);
            if (joint == HEFT_JOINT_HIPS) {
                pose->hips = place.position;
            }
        }
    }
    pose->fists[HEFT_LEFT] = pose->fists[HEFT_RIGHT] = 0.5f;
    return HEFT_OK;
}
