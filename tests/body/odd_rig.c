#include "odd_rig.h"

#include "support/expect.h"

#include <stdio.h>

// The five of the trunk, four of an arm and four of a leg; then how a side is written round them.
static const struct {
    const char *parts[13];
    const char *before[2], *after[2];
} schemes[ODD_RIG_SCHEMES - 1] = {
    {{"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine2", "mixamorig:Neck", "mixamorig:Head",
      "Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot", "ToeBase"},
     {"mixamorig:Left", "mixamorig:Right"},
     {"", ""}},
    {{"pelvis", "spine_01", "spine_03", "neck_01", "head", "clavicle", "upperarm", "lowerarm",
      "hand", "thigh", "calf", "foot", "ball"},
     {"", ""},
     {"_l", "_r"}},
    {{"DEF-spine", "DEF-spine.001", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006", "shoulder",
      "upper_arm", "forearm", "hand", "thigh", "shin", "foot", "toe"},
     {"DEF-", "DEF-"},
     {".L", ".R"}},
    {{"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_UpperChest", "J_Bip_C_Neck", "J_Bip_C_Head",
      "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "ToeBase"},
     {"J_Bip_L_", "J_Bip_R_"},
     {"", ""}},
    {{"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine2", "Bip01 Neck", "Bip01 Head", "Clavicle",
      "UpperArm", "Forearm", "Hand", "Thigh", "Calf", "Foot", "Toe0"},
     {"Bip01 L ", "Bip01 R "},
     {"", ""}},
    {{"pelvis", "spine1", "spine3", "neck", "head", "collar", "shoulder", "elbow", "wrist", "hip",
      "knee", "ankle", "foot"},
     {"left_", "right_"},
     {"", ""}},
};

typedef struct maker {
    odd_rig *rig;
    heft_random random;
    uint32_t scheme;
    heft_vec3 places[ODD_RIG_BONES];
} maker;

static bool toss(maker *m) {
    return heft_random_next(&m->random) & 1u;
}

// `joint` is HEFT_JOINT_COUNT for an extra bone.
static uint32_t add(maker *m, uint32_t joint, uint32_t parent, heft_vec3 offset) {
    odd_rig *rig = m->rig;
    const uint32_t bone = rig->count++;
    m->places[bone] = parent == HEFT_NO_BONE ? offset : heft_add(m->places[parent], offset);
    rig->bones[bone] = (heft_bone){.name = rig->names[bone], .parent = parent};
    snprintf(rig->names[bone], sizeof rig->names[bone], "Bone.%03u", bone);
    if (joint == HEFT_JOINT_COUNT) {
        return bone;
    }
    rig->joints[joint] = bone;
    if (m->scheme < ODD_RIG_SCHEMES - 1) {
        const bool sided = joint > HEFT_JOINT_HEAD;
        const uint32_t along = sided ? joint - HEFT_JOINT_LEFT_SHOULDER : 0;
        const uint32_t side = along / 4 % 2;
        snprintf(rig->names[bone], sizeof rig->names[bone], "%s%s%s",
                 sided ? schemes[m->scheme].before[side] : "",
                 schemes[m->scheme].parts[sided ? 5 + along / 8 * 4 + along % 4 : joint],
                 sided ? schemes[m->scheme].after[side] : "");
    }
    return bone;
}

// Gives the hand or foot.
static uint32_t add_limb(maker *m, uint32_t joint, uint32_t parent, heft_vec3 start, heft_vec3 bone,
                         bool twists) {
    uint32_t last = add(m, joint, parent, start);
    for (uint32_t i = 1; i <= 2; i++) {
        last = twists ? add(m, HEFT_JOINT_COUNT, last, heft_scale(bone, 0.5f)) : last;
        last = add(m, joint + i, last, heft_scale(bone, twists ? 0.5f : 1.0f));
    }
    return last;
}

static void add_limbs(maker *m, uint32_t hips, uint32_t chest, float leg) {
    const float arm = heft_random_range(&m->random, 0.2f, 0.4f);
    const float droop = heft_random_range(&m->random, 0, 1);
    const uint32_t has = heft_random_next(&m->random);
    const uint32_t first = toss(m);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t side = i ^ first;
        const float out = side == HEFT_LEFT ? -1.0f : 1.0f;
        const uint32_t shoulder = HEFT_JOINT_LEFT_SHOULDER + 4 * side;
        const heft_vec3 along = {out * heft_cos(droop), -heft_sin(droop), 0};
        const uint32_t top =
            has & 1u ? add(m, shoulder, chest, heft_v3(0.04f * out, 0.15f, 0)) : chest;
        const uint32_t hand =
            add_limb(m, shoulder + 1, top, heft_v3(0.15f * out, has & 1u ? 0 : 0.15f, 0),
                     heft_scale(along, arm), has & 2u);
        for (int finger = 0; finger < 3 && (has & 4u); finger++) {
            add(m, HEFT_JOINT_COUNT, hand,
                heft_add_scaled(heft_v3(0, 0, 0.02f * (float)finger), along, 0.08f));
        }
        const uint32_t thigh = HEFT_JOINT_LEFT_THIGH + 4 * side;
        const uint32_t foot =
            add_limb(m, thigh, hips, heft_v3(0.1f * out, -0.05f, 0), heft_v3(0, -leg, 0), has & 2u);
        // With no names and straight knees, only toes say which way it faces.
        if ((has & 8u) || m->scheme == ODD_RIG_SCHEMES - 1) {
            add(m, thigh + 3, foot, heft_v3(0, -0.06f, -0.12f));
        }
        if (has & 16u) {
            add(m, HEFT_JOINT_COUNT, add(m, HEFT_JOINT_COUNT, 0, heft_v3(0.1f * out, 0.08f, 0)),
                heft_v3(0, 0, -0.1f));
        }
    }
}

void odd_rig_make(odd_rig *rig, uint32_t scheme, uint64_t seed) {
    *rig = (odd_rig){0};
    maker m = {.rig = rig, .random = heft_random_seed(seed), .scheme = scheme};
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        rig->joints[joint] = HEFT_NO_BONE;
    }
    const float leg = heft_random_range(&m.random, 0.2f, 0.55f);
    const uint32_t root = add(&m, HEFT_JOINT_COUNT, HEFT_NO_BONE, heft_v3(0, 0, 0));
    const uint32_t hips = add(&m, HEFT_JOINT_HIPS, root, heft_v3(0, 2 * leg + 0.13f, 0));
    uint32_t spine = hips;
    if (toss(&m)) {
        spine = add(&m, HEFT_JOINT_SPINE, hips, heft_v3(0, 0.1f, 0.01f));
        spine = toss(&m) ? add(&m, HEFT_JOINT_COUNT, spine, heft_v3(0, 0.1f, 0)) : spine;
    }
    const uint32_t chest = add(&m, HEFT_JOINT_CHEST, spine, heft_v3(0, 0.2f, 0));
    const uint32_t neck = toss(&m) ? add(&m, HEFT_JOINT_NECK, chest, heft_v3(0, 0.15f, 0)) : chest;
    add(&m, HEFT_JOINT_HEAD, neck, heft_v3(0, neck == chest ? 0.25f : 0.1f, -0.01f));
    for (uint32_t tail = toss(&m) ? hips : HEFT_NO_BONE, i = 0; tail != HEFT_NO_BONE && i < 4;
         i++) {
        tail = add(&m, HEFT_JOINT_COUNT, tail, heft_v3(0, -0.05f, 0.2f));
    }
    add_limbs(&m, hips, chest, leg);

    const float unit = toss(&m) ? 100.0f : 0.37f;
    const float yaw = 0.5f * HEFT_PI * (float)(heft_random_next(&m.random) % 4);
    const heft_quat frame = heft_quat_multiply(
        heft_quat_about(heft_v3(1, 0, 0), toss(&m) ? 0.5f * HEFT_PI : 0), heft_quat_from_yaw(yaw));
    for (uint32_t bone = 0; bone < rig->count; bone++) {
        const float turn = heft_random_range(&m.random, -3, 3);
        rig->bones[bone].rest =
            (heft_transform){heft_rotate(frame, heft_scale(m.places[bone], unit)),
                             heft_quat_from_angles((heft_angles){turn, 2.3f * turn, -1.7f * turn})};
    }
}

heft_rig odd_rig_proportions(uint64_t seed) {
    odd_rig rig;
    odd_rig_make(&rig, 0, seed);
    heft_humanoid humanoid;
    assert_ok(heft_humanoid_init(&humanoid,
                                 &(heft_skeleton){.bones = rig.bones, .count = rig.count}, NULL));
    return humanoid.rig;
}
