// Covers a rig with capsules. Each is laid out on the rig standing straight, where every joint has
// the world's axes, and is then kept in the frame of the joint that carries it.
#include "body/body.h"

#include <heft/hitbox.h>

#define HITBOX_THINNEST 0.02f     // m of radius
#define HITBOX_SHORTEST 0.005f    // m of half height, since some engines refuse a capsule with none
#define HITBOX_ARM_RADIUS 0.09f   // of the arm's length, where the rig gives none
#define HITBOX_LEG_RADIUS 0.075f  // of the leg's, likewise
#define HITBOX_UPPER_LIMB 1.25f   // an upper arm's or thigh's radius, over the lower bone's
#define HITBOX_TRUNK_RADIUS 0.24f // of the trunk's height at least, so that its three overlap
#define HITBOX_HEAD_CENTRE 0.75f  // radii above the head's joint

// The capsule from `a` to `b`, which are given from the joint.
static heft_hitbox hitbox_between(uint32_t joint, uint32_t part, heft_vec3 a, heft_vec3 b,
                                  float radius) {
    const float half = 0.5f * heft_distance(a, b);
    heft_quat rotation = heft_quat_identity();
    if (half > HITBOX_SHORTEST) {
        rotation = heft_quat_between(heft_v3(0, 1, 0), heft_subtract(a, b));
    }
    return (heft_hitbox){.offset = {heft_lerp(a, b, 0.5f), rotation},
                         .half_height = heft_max(half, HITBOX_SHORTEST),
                         .radius = heft_max(radius, HITBOX_THINNEST),
                         .joint = joint,
                         .part = part};
}

// Three capsules that lie across the body, stacked from the hips to just under the shoulders.
static void hitbox_cover_trunk(const heft_rig *rig, heft_hitbox *boxes) {
    const heft_pose rest = heft_pose_rest(rig);
    const heft_vec3 shoulders =
        heft_lerp(heft_body_joint(rig, &rest, heft_arm(HEFT_LEFT)).position,
                  heft_body_joint(rig, &rest, heft_arm(HEFT_RIGHT)).position, 0.5f);
    const float height = shoulders.y - rest.hips.y;
    const float radius = heft_max(rig->body_depth, HITBOX_TRUNK_RADIUS * height);
    const heft_vec3 out = {heft_max(rig->body_width - radius, 0.0f), 0, 0};
    const heft_vec3 top = heft_add(shoulders, heft_v3(0, -0.5f * radius, 0));
    for (uint32_t joint = HEFT_JOINT_HIPS; joint <= HEFT_JOINT_CHEST; joint++) {
        const heft_vec3 middle = heft_subtract(heft_lerp(rest.hips, top, 0.5f * (float)joint),
                                               heft_body_joint(rig, &rest, joint).position);
        boxes[joint] = hitbox_between(joint, HEFT_PART_TRUNK, heft_add(middle, out),
                                      heft_subtract(middle, out), radius);
    }
}

// Down from the joint to the next. The last capsule of a limb stops a radius short, and so ends
// there.
static heft_hitbox hitbox_down(uint32_t joint, uint32_t part, float length, float radius) {
    return hitbox_between(joint, part, heft_v3(0, 0, 0), heft_v3(0, -heft_max(length, 0.0f), 0),
                          radius);
}

static void hitbox_cover_arm(const heft_rig *rig, uint32_t side, heft_hitbox *boxes) {
    const uint32_t arm = heft_arm(side);
    const float radius =
        rig->arm_radius > 0.0f ? rig->arm_radius : HITBOX_ARM_RADIUS * heft_limb_length(rig, arm);
    const float to_fingers = -rig->offsets[arm + 2].y - 1.5f * rig->palms[side].y;
    boxes[0] =
        hitbox_down(arm, HEFT_PART_ARM, -rig->offsets[arm + 1].y, HITBOX_UPPER_LIMB * radius);
    boxes[1] = hitbox_down(arm + 1, HEFT_PART_ARM, to_fingers - radius, radius);
}

static void hitbox_cover_leg(const heft_rig *rig, uint32_t side, heft_hitbox *boxes) {
    const uint32_t leg = heft_leg(side);
    const float length = heft_limb_length(rig, leg);
    const float radius = rig->leg_radius > 0.0f ? rig->leg_radius : HITBOX_LEG_RADIUS * length;
    const float ankle = rig->offsets[HEFT_JOINT_HIPS].y + rig->offsets[leg].y - length;
    boxes[0] =
        hitbox_down(leg, HEFT_PART_LEG, -rig->offsets[leg + 1].y, HITBOX_UPPER_LIMB * radius);
    boxes[1] = hitbox_down(leg + 1, HEFT_PART_LEG,
                           -rig->offsets[leg + 2].y - heft_max(radius - ankle, 0.0f), radius);
    // The foot lies on the ground, from its heel to its tip.
    const float tip = rig->offsets[leg + 3].z - rig->toe;
    const float thick =
        heft_max(heft_min(0.8f * radius, 0.4f * (rig->heel - tip)), HITBOX_THINNEST);
    boxes[2] = hitbox_between(leg + 2, HEFT_PART_LEG, heft_v3(0, thick - ankle, rig->heel - thick),
                              heft_v3(0, thick - ankle, tip + thick), thick);
}

heft_status heft_hitboxes_init(heft_hitboxes *hitboxes, const heft_rig *rig) {
    const heft_status status = hitboxes ? heft_check_rig(rig) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    heft_hitboxes made = {.rig = *rig};
    const float head = rig->head_radius;
    hitbox_cover_trunk(rig, made.boxes);
    made.boxes[3] = hitbox_between(HEFT_JOINT_HEAD, HEFT_PART_HEAD,
                                   heft_v3(0, (HITBOX_HEAD_CENTRE + 0.2f) * head, 0),
                                   heft_v3(0, (HITBOX_HEAD_CENTRE - 0.2f) * head, 0), head);
    for (uint32_t side = 0; side < 2; side++) {
        hitbox_cover_arm(rig, side, &made.boxes[4 + 2 * side]);
        hitbox_cover_leg(rig, side, &made.boxes[8 + 3 * side]);
    }
    *hitboxes = made;
    return HEFT_OK;
}

heft_status heft_hitboxes_pose(const heft_hitboxes *hitboxes, const heft_pose *pose,
                               heft_transform frames[HEFT_HITBOX_COUNT]) {
    const heft_status status = hitboxes && frames ? heft_check_pose(pose) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        if (hitboxes->boxes[i].joint >= HEFT_JOINT_COUNT || !(hitboxes->boxes[i].radius > 0.0f)) {
            return HEFT_ERROR_STATE;
        }
    }
    heft_transform joints[HEFT_JOINT_COUNT] = {{pose->hips, pose->rotations[HEFT_JOINT_HIPS]}};
    for (uint32_t joint = 1; joint < HEFT_JOINT_COUNT; joint++) {
        joints[joint] = heft_transform_multiply(
            joints[heft_joint_parent(joint)],
            (heft_transform){hitboxes->rig.offsets[joint], pose->rotations[joint]});
    }
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        const heft_hitbox *box = &hitboxes->boxes[i];
        frames[i] = heft_transform_multiply(
            pose->root, heft_transform_multiply(joints[box->joint], box->offset));
        frames[i].rotation = heft_quat_normalize(frames[i].rotation);
    }
    return HEFT_OK;
}

heft_capsule heft_hitbox_capsule(const heft_hitbox *box, heft_transform frame) {
    if (!box) {
        return (heft_capsule){0};
    }
    return (heft_capsule){heft_transform_point(frame, heft_v3(0, -box->half_height, 0)),
                          heft_transform_point(frame, heft_v3(0, box->half_height, 0)),
                          box->radius};
}
