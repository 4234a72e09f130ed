// Turns key poses into poses of a rig.
#include "body/keys.h"

#include <string.h>

#define KEY_FLOATS (sizeof(heft_key) / sizeof(float))
#define KEY_ARM_ROOM 0.05f                   // m between a hanging arm and a wide body
#define KEY_SHRUG (22.0f * HEFT_DEGREE)      // of the collarbone, with the hand overhead
#define KEY_HUNCH (14.0f * HEFT_DEGREE)      // and with the hand out in front
#define KEY_WRIST_BACK (30.0f * HEFT_DEGREE) // the most that a handle tips toward the elbow
#define KEY_WRIST_OUT (55.0f * HEFT_DEGREE)  // and away from it

heft_key heft_key_mix(const heft_key *a, const heft_key *b, float weight) {
    float first[KEY_FLOATS];
    float second[KEY_FLOATS];
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    for (size_t i = 0; i < KEY_FLOATS; i++) {
        first[i] = heft_mix(first[i], second[i], weight);
    }
    heft_key mixed;
    memcpy(&mixed, first, sizeof mixed);
    return mixed;
}

static heft_key_angles key_mirror_angles(heft_key_angles angles) {
    return (heft_key_angles){-angles.left, angles.bow, -angles.tilt};
}

heft_key heft_key_mirror(const heft_key *key) {
    return (heft_key){{-key->shift.out, key->shift.up, key->shift.ahead},
                      key_mirror_angles(key->hips),
                      key_mirror_angles(key->chest),
                      key_mirror_angles(key->head),
                      {key->arms[1], key->arms[0]},
                      {key->legs[1], key->legs[0]}};
}

static heft_vec3 key_vector(heft_key_vector v, uint32_t side) {
    return heft_v3(v.out * heft_side_sign(side), v.up, -v.ahead);
}

static heft_quat key_rotation(heft_key_angles angles) {
    return heft_quat_from_angles((heft_angles){angles.left * HEFT_DEGREE, -angles.bow * HEFT_DEGREE,
                                               angles.tilt * HEFT_DEGREE});
}

static void key_pose_trunk(heft_pose *pose, const heft_key *key) {
    const heft_quat hips = key_rotation(key->hips);
    const heft_quat chest = key_rotation(key->chest);
    const heft_quat head = key_rotation(key->head);
    heft_body_set_rotation(pose, HEFT_JOINT_HIPS, hips);
    heft_body_set_rotation(pose, HEFT_JOINT_SPINE, heft_quat_slerp(hips, chest, 0.5f));
    heft_body_set_rotation(pose, HEFT_JOINT_CHEST, chest);
    heft_body_set_rotation(pose, HEFT_JOINT_NECK, heft_quat_slerp(chest, head, 0.45f));
    heft_body_set_rotation(pose, HEFT_JOINT_HEAD, head);
}

// Moves a low hand out past a wide trunk, and a high one past a large head. `hand` is in the
// chest's frame, in arm lengths.
static heft_vec3 key_clear_body(const heft_rig *rig, uint32_t side, heft_vec3 hand) {
    const uint32_t arm = heft_arm(side);
    const float shoulder = fabsf(rig->offsets[arm - 1].x + rig->offsets[arm].x);
    const float trunk = heft_max(rig->body_width + KEY_ARM_ROOM - shoulder, 0.0f);
    const float head = heft_max(rig->head_radius - shoulder, 0.0f);
    const float room =
        trunk * heft_ramp(-hand.y, -0.2f, 0.6f) + head * heft_ramp(hand.y, 0.0f, 0.5f);
    const float out = heft_min(1.3f * room / heft_limb_length(rig, arm), 0.8f);
    const heft_vec3 moved = heft_add(hand, heft_v3(out * heft_side_sign(side), 0, 0));
    return heft_scale(heft_normalize(moved), heft_length(hand));
}

// Twists the forearm and tips the wrist to point the thumb, as far as a wrist goes.
static void key_pose_wrist(heft_pose *pose, uint32_t arm, heft_vec3 thumb) {
    const heft_vec3 local = heft_rotate(heft_quat_invert(heft_body_rotation(pose, arm + 1)), thumb);
    const heft_angles angles =
        heft_length(thumb) > 0.0f ? heft_direction_angles(local) : (heft_angles){0};
    const heft_quat half_twist = heft_quat_from_yaw(0.5f * angles.yaw);
    const float tip = heft_clamp(angles.pitch, -KEY_WRIST_OUT, KEY_WRIST_BACK);
    pose->rotations[arm + 1] = heft_quat_multiply(pose->rotations[arm + 1], half_twist);
    pose->rotations[arm + 2] = heft_quat_multiply(half_twist, heft_quat_from_pitch(tip));
}

static void key_pose_arm(heft_pose *pose, const heft_rig *rig, uint32_t side,
                         const heft_key_arm *key) {
    const uint32_t arm = heft_arm(side);
    const float sign = heft_side_sign(side);
    const heft_quat chest = heft_body_rotation(pose, HEFT_JOINT_CHEST);
    const heft_vec3 hand = key_clear_body(
        rig, side, heft_rotate(heft_quat_invert(chest), key_vector(key->hand, side)));
    const float shrug = KEY_SHRUG * (heft_ramp(hand.y, -0.5f, 1.0f) - 0.15f);
    pose->rotations[arm - 1] =
        heft_quat_from_angles((heft_angles){-sign * KEY_HUNCH * hand.z, 0.0f, sign * shrug});
    heft_body_bend(pose, rig, arm, heft_scale(heft_rotate(chest, hand), heft_limb_length(rig, arm)),
                   key_vector(key->elbow, side));
    key_pose_wrist(pose, arm, key_vector(key->thumb, side));
    pose->fists[side] = key->fist;
}

static void key_pose_leg(heft_pose *pose, const heft_rig *rig, uint32_t side,
                         const heft_key_leg *key) {
    const uint32_t leg = heft_leg(side);
    heft_vec3 foot = key_vector(key->foot, side);
    heft_vec3 knee = key_vector(key->knee, side);
    if (heft_length(foot) == 0.0f) {
        foot = heft_v3(0, -0.97f, 0);
        knee = heft_rotate(pose->rotations[HEFT_JOINT_HIPS],
                           key_vector((heft_key_vector){0.12f, 0, 1}, side));
    }
    heft_body_bend(pose, rig, leg, heft_scale(foot, heft_limb_length(rig, leg)), knee);
    pose->rotations[leg + 2] = heft_quat_from_pitch(-key->point * HEFT_DEGREE);
    pose->rotations[leg + 3] = heft_quat_identity();
}

void heft_key_pose(heft_pose *pose, const heft_rig *rig, const heft_key *key) {
    pose->hips = heft_add_scaled(rig->offsets[HEFT_JOINT_HIPS], key_vector(key->shift, HEFT_RIGHT),
                                 heft_limb_length(rig, HEFT_JOINT_LEFT_THIGH));
    key_pose_trunk(pose, key);
    for (uint32_t side = 0; side < 2; side++) {
        key_pose_arm(pose, rig, side, &key->arms[side]);
        key_pose_leg(pose, rig, side, &key->legs[side]);
    }
}

// A cubic curve through the cues, which starts and ends at rest.
void heft_sequence_pose(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                        float progress) {
    const heft_cue *cues = sequence->cues;
    uint32_t last = 1;
    while (last + 1 < HEFT_MOST_CUES && cues[last + 1].key) {
        last++;
    }
    uint32_t from = 0;
    while (from + 1 < last && progress > cues[from + 1].at) {
        from++;
    }
    const uint32_t around[] = {from > 0 ? from - 1 : 0, from, from + 1,
                               from + 1 < last ? from + 2 : last};
    const float span = cues[from + 1].at - cues[from].at;
    const float t = heft_clamp((progress - cues[from].at) / span, 0.0f, 1.0f);
    const float leaving = from > 0 ? span / (cues[around[2]].at - cues[around[0]].at) : 0.0f;
    const float arriving = from + 1 < last ? span / (cues[around[3]].at - cues[from].at) : 0.0f;
    const float early = t * (1.0f - t) * (1.0f - t) * leaving;
    const float late = t * t * (1.0f - t) * arriving;
    const float weights[] = {-early, 1.0f - heft_ease(t) + late, heft_ease(t) + early, -late};
    heft_pose poses[4];
    for (int i = 0; i < 4; i++) {
        poses[i] = *pose;
        heft_key_pose(&poses[i], rig, cues[around[i]].key);
    }
    heft_body_mix(pose, poses, weights, 4);
}
