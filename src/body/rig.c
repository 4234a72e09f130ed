// The skeleton: its joints, its checks, and where a pose puts them.
#include "body/body.h"

#define RIG_SHORTEST_BONE 0.005f // m
#define RIG_LARGEST 100.0f       // m

// Turns a hand that hangs with its thumb forward into its grip frame.
static const heft_quat rig_hand_to_grip = {-0.70710678f, 0.0f, 0.0f, 0.70710678f};

const char *heft_joint_name(uint32_t joint) {
    static const char *const names[HEFT_JOINT_COUNT] = {
        "hips",       "spine",          "chest",           "neck",
        "head",       "left_shoulder",  "left_upper_arm",  "left_forearm",
        "left_hand",  "right_shoulder", "right_upper_arm", "right_forearm",
        "right_hand", "left_thigh",     "left_shin",       "left_foot",
        "left_toe",   "right_thigh",    "right_shin",      "right_foot",
        "right_toe"};
    return joint < HEFT_JOINT_COUNT ? names[joint] : "unknown";
}

uint32_t heft_joint_parent(uint32_t joint) {
    switch (joint) {
    case HEFT_JOINT_HIPS:
    case HEFT_JOINT_LEFT_THIGH:
    case HEFT_JOINT_RIGHT_THIGH:
        return HEFT_JOINT_HIPS;
    case HEFT_JOINT_LEFT_SHOULDER:
    case HEFT_JOINT_RIGHT_SHOULDER:
        return HEFT_JOINT_CHEST;
    default:
        return joint - 1;
    }
}

heft_rig heft_rig_default(void) {
    heft_rig rig = {
        .offsets = {{0, 0.94f, 0}, {0, 0.13f, 0}, {0, 0.2f, 0}, {0, 0.23f, 0}, {0, 0.08f, 0}},
        .heel = 0.07f,
        .toe = 0.07f,
        .body_width = 0.17f,
        .body_depth = 0.13f,
        .head_radius = 0.11f};
    for (uint32_t side = 0; side < 2; side++) {
        const float out = heft_side_sign(side);
        heft_vec3 *arm = &rig.offsets[heft_arm(side) - 1];
        arm[0] = heft_v3(0.03f * out, 0.18f, 0);
        arm[1] = heft_v3(0.17f * out, 0, 0);
        arm[2] = heft_v3(0, -0.29f, 0);
        arm[3] = heft_v3(0, -0.27f, 0);
        heft_vec3 *leg = &rig.offsets[heft_leg(side)];
        leg[0] = heft_v3(0.1f * out, 0, 0);
        leg[1] = heft_v3(0, -0.43f, 0);
        leg[2] = heft_v3(0, -0.42f, 0);
        leg[3] = heft_v3(0, -0.065f, -0.14f);
        rig.palms[side] = heft_v3(-0.025f * out, -0.085f, 0);
    }
    return rig;
}

heft_status heft_check_transforms(const heft_transform *transforms, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const heft_status status = HEFT_CHECK_NUMBERS(&transforms[i]);
        if (status != HEFT_OK || !heft_quat_is_unit(transforms[i].rotation)) {
            return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
        }
    }
    return HEFT_OK;
}

heft_status heft_check_pose(const heft_pose *pose) {
    const heft_status status = pose ? HEFT_CHECK_NUMBERS(pose) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    bool unit = heft_quat_is_unit(pose->root.rotation);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        unit = unit && heft_quat_is_unit(pose->rotations[joint]);
    }
    return unit ? HEFT_OK : HEFT_ERROR_RANGE;
}

static bool rig_limb_is_straight(const heft_rig *rig, uint32_t limb) {
    const heft_vec3 a = rig->offsets[limb + 1];
    const heft_vec3 b = rig->offsets[limb + 2];
    return a.x == 0.0f && a.z == 0.0f && b.x == 0.0f && b.z == 0.0f &&
           heft_max(a.y, b.y) <= -RIG_SHORTEST_BONE;
}

heft_status heft_check_rig(const heft_rig *rig) {
    const heft_status status = rig ? HEFT_CHECK_NUMBERS(rig) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    bool sound = true;
    for (size_t i = 0; i < sizeof *rig / sizeof(float); i++) {
        sound = sound && fabsf(((const float *)rig)[i]) <= RIG_LARGEST;
    }
    for (uint32_t side = 0; side < 2; side++) {
        sound = sound && rig_limb_is_straight(rig, heft_arm(side)) &&
                rig_limb_is_straight(rig, heft_leg(side));
    }
    return sound ? HEFT_OK : HEFT_ERROR_RANGE;
}

heft_pose heft_pose_rest(const heft_rig *rig) {
    heft_pose pose = {.root = heft_transform_at(heft_v3(0, 0, 0))};
    if (rig) {
        pose.hips = rig->offsets[HEFT_JOINT_HIPS];
    }
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        pose.rotations[joint] = heft_quat_identity();
    }
    return pose;
}

heft_transform heft_body_joint(const heft_rig *rig, const heft_pose *pose, uint32_t joint) {
    heft_transform place = heft_transform_at(heft_v3(0, 0, 0));
    for (; joint != HEFT_JOINT_HIPS; joint = heft_joint_parent(joint)) {
        place = heft_transform_multiply(
            (heft_transform){rig->offsets[joint], pose->rotations[joint]}, place);
    }
    return heft_transform_multiply((heft_transform){pose->hips, pose->rotations[joint]}, place);
}

heft_quat heft_body_rotation(const heft_pose *pose, uint32_t joint) {
    heft_quat rotation = pose->rotations[joint];
    while (joint != HEFT_JOINT_HIPS) {
        joint = heft_joint_parent(joint);
        rotation = heft_quat_multiply(pose->rotations[joint], rotation);
    }
    return rotation;
}

void heft_body_set_rotation(heft_pose *pose, uint32_t joint, heft_quat rotation) {
    const heft_quat parent = joint == HEFT_JOINT_HIPS
                                 ? heft_quat_identity()
                                 : heft_body_rotation(pose, heft_joint_parent(joint));
    pose->rotations[joint] =
        heft_quat_normalize(heft_quat_multiply(heft_quat_invert(parent), rotation));
}

void heft_body_turn(heft_pose *pose, uint32_t joint, heft_quat turn) {
    heft_body_set_rotation(pose, joint, heft_quat_multiply(turn, heft_body_rotation(pose, joint)));
}

static heft_transform rig_grip(const heft_rig *rig, const heft_pose *pose, uint32_t side) {
    return heft_transform_multiply(heft_body_joint(rig, pose, heft_arm(side) + 2),
                                   (heft_transform){rig->palms[side], rig_hand_to_grip});
}

heft_transform heft_body_wrist_for(const heft_rig *rig, uint32_t side, heft_transform grip) {
    return heft_transform_multiply(
        grip, heft_transform_invert((heft_transform){rig->palms[side], rig_hand_to_grip}));
}

// From the ball of the foot down to its sole.
static heft_vec3 rig_ball_to_sole(const heft_rig *rig, uint32_t side) {
    const heft_vec3 *leg = &rig->offsets[heft_leg(side)];
    const float height =
        rig->offsets[HEFT_JOINT_HIPS].y + leg[0].y + leg[1].y + leg[2].y + leg[3].y;
    return heft_v3(0, -height, 0);
}

heft_transform heft_body_sole(const heft_rig *rig, const heft_pose *pose, uint32_t side) {
    return heft_transform_multiply(heft_body_joint(rig, pose, heft_leg(side) + 3),
                                   heft_transform_at(rig_ball_to_sole(rig, side)));
}

heft_transform heft_body_ankle_for(const heft_rig *rig, uint32_t side, heft_transform sole,
                                   float heel) {
    const heft_transform ball = {heft_scale(rig_ball_to_sole(rig, side), -1.0f),
                                 heft_quat_from_pitch(-heel)};
    return heft_transform_multiply(
        heft_transform_multiply(sole, ball),
        heft_transform_at(heft_scale(rig->offsets[heft_leg(side) + 3], -1.0f)));
}

heft_transform heft_pose_joint(const heft_rig *rig, const heft_pose *pose, uint32_t joint) {
    return rig && pose && joint < HEFT_JOINT_COUNT
               ? heft_transform_multiply(pose->root, heft_body_joint(rig, pose, joint))
               : heft_transform_at(heft_v3(0, 0, 0));
}

heft_transform heft_pose_grip(const heft_rig *rig, const heft_pose *pose, uint32_t side) {
    return rig && pose && side <= HEFT_RIGHT
               ? heft_transform_multiply(pose->root, rig_grip(rig, pose, side))
               : heft_transform_at(heft_v3(0, 0, 0));
}

heft_transform heft_pose_sole(const heft_rig *rig, const heft_pose *pose, uint32_t side) {
    return rig && pose && side <= HEFT_RIGHT
               ? heft_transform_multiply(pose->root, heft_body_sole(rig, pose, side))
               : heft_transform_at(heft_v3(0, 0, 0));
}
