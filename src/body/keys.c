// Turns key poses into poses of a rig.
#include "body/keys.h"

#include <string.h>

#define KEY_FLOATS (sizeof(heft_key) / sizeof(float))
#define KEY_ARM_ROOM 0.05f                   // m between a hanging arm and a wide body
#define KEY_SHRUG (22.0f * HEFT_DEGREE)      // of the collarbone, with the hand overhead
#define KEY_HUNCH (14.0f * HEFT_DEGREE)      // and with the hand out in front
#define KEY_WRIST_BACK (30.0f * HEFT_DEGREE) // the most that a handle tips toward the elbow
#define KEY_WRIST_OUT (55.0f * HEFT_DEGREE)  // and away from it
#define KEY_KNEE_OUT (7.0f * HEFT_DEGREE)
#define KEY_KNEE_FOLLOWS_HIPS 0.5f
#define KEY_STANDING_REACH 0.97f // of the leg

static const heft_key_vector key_easy_elbow = {0.6f, -0.7f, -0.5f};
static const heft_key_vector key_easy_knee = {0.12f, 0.3f, 1.0f};

heft_status heft_check_animation(const heft_animation *animation) {
    if (animation->count > HEFT_MAX_KEYS || animation->layer > HEFT_LAYER_ARMS) {
        return HEFT_ERROR_RANGE;
    }
    if (animation->count > 0 && !animation->keys) {
        return HEFT_ERROR_NULL;
    }
    for (uint32_t i = 0; i < animation->count; i++) {
        const heft_key *key = &animation->keys[i];
        float numbers[KEY_FLOATS];
        memcpy(numbers, key, sizeof numbers);
        const heft_status status = heft_check_floats(numbers, KEY_FLOATS);
        bool sound = key->at >= 0.0f && key->at <= 1.0f && (i == 0 || key->at > key[-1].at);
        for (size_t n = 0; n < KEY_FLOATS; n++) {
            sound = sound && fabsf(numbers[n]) <= HEFT_KEY_MOST;
        }
        if (status != HEFT_OK || !sound) {
            return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
        }
    }
    return HEFT_OK;
}

heft_sequence heft_sequence_of(const heft_animation *animation) {
    heft_sequence sequence = {0};
    for (uint32_t i = 0; i < animation->count; i++) {
        sequence.cues[i] = (heft_cue){animation->keys[i].at, &animation->keys[i]};
    }
    return sequence;
}

static const heft_cue *key_last_cue(const heft_sequence *sequence) {
    uint32_t last = 0;
    while (last + 1 < HEFT_MAX_KEYS && sequence->cues[last + 1].key) {
        last++;
    }
    return &sequence->cues[last];
}

heft_span heft_sequence_span(const heft_sequence *sequence, float progress) {
    const heft_cue *last = key_last_cue(sequence);
    heft_span span = {sequence->cues, sequence->cues};
    while (progress >= span.to->at && span.from != last) {
        span.from = span.to;
        span.to += span.to != last;
    }
    return span;
}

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
    return (heft_key){key->at,
                      {-key->shift.out, key->shift.up, key->shift.ahead},
                      key_mirror_angles(key->hips),
                      key_mirror_angles(key->chest),
                      key_mirror_angles(key->head),
                      {key->arms[1], key->arms[0]},
                      {key->legs[1], key->legs[0]},
                      {key->steps[1], key->steps[0]}};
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
    if (!heft_key_given(key->hand)) {
        return;
    }
    const uint32_t arm = heft_arm(side);
    const float sign = heft_side_sign(side);
    const heft_quat chest = heft_body_rotation(pose, HEFT_JOINT_CHEST);
    const heft_vec3 hand = key_clear_body(
        rig, side, heft_rotate(heft_quat_invert(chest), key_vector(key->hand, side)));
    const float shrug = KEY_SHRUG * (heft_ramp(hand.y, -0.5f, 1.0f) - 0.15f);
    pose->rotations[arm - 1] =
        heft_quat_from_angles((heft_angles){-sign * KEY_HUNCH * hand.z, 0.0f, sign * shrug});
    heft_body_bend(pose, rig, arm, heft_scale(heft_rotate(chest, hand), heft_limb_length(rig, arm)),
                   key_vector(heft_key_given(key->elbow) ? key->elbow : key_easy_elbow, side));
    key_pose_wrist(pose, arm, key_vector(key->thumb, side));
    pose->fists[side] = heft_clamp(key->fist, 0.0f, 1.0f);
}

// A standing leg reaches for its step, with the knee between the way of the hips and of the toes.
// The gait then finds the real ground.
static void key_pose_standing_leg(heft_pose *pose, const heft_rig *rig, uint32_t side,
                                  const heft_key_step *step) {
    const uint32_t leg = heft_leg(side);
    const float length = heft_limb_length(rig, leg);
    const heft_vec3 ankle =
        heft_add_scaled(heft_add(rig->offsets[HEFT_JOINT_HIPS], rig->offsets[leg]),
                        key_vector((heft_key_vector){step->out, -1.0f, step->ahead}, side), length);
    const heft_vec3 reach = heft_subtract(ankle, heft_body_joint(rig, pose, leg).position);
    const float toes = -heft_side_sign(side) * (step->turn * HEFT_DEGREE + KEY_KNEE_OUT);
    const float hips = heft_facing(heft_quat_normalize(
        (heft_quat){0, pose->rotations[HEFT_JOINT_HIPS].y, 0, pose->rotations[HEFT_JOINT_HIPS].w}));
    const heft_vec3 knee = heft_direction(toes + KEY_KNEE_FOLLOWS_HIPS * hips, 0.0f);
    heft_body_bend(pose, rig, leg, heft_shorten(reach, KEY_STANDING_REACH * length), knee);
    heft_body_set_rotation(pose, leg + 2, heft_quat_from_yaw(toes));
}

static void key_pose_leg(heft_pose *pose, const heft_rig *rig, uint32_t side, const heft_key *key) {
    const uint32_t leg = heft_leg(side);
    const heft_key_leg *lifted = &key->legs[side];
    pose->rotations[leg + 3] = heft_quat_identity();
    if (!heft_key_given(lifted->foot)) {
        key_pose_standing_leg(pose, rig, side, &key->steps[side]);
        return;
    }
    heft_body_bend(pose, rig, leg,
                   heft_scale(key_vector(lifted->foot, side), heft_limb_length(rig, leg)),
                   key_vector(heft_key_given(lifted->knee) ? lifted->knee : key_easy_knee, side));
    pose->rotations[leg + 2] = heft_quat_from_pitch(-lifted->point * HEFT_DEGREE);
}

static void key_pose_arms(heft_pose *pose, const heft_rig *rig, const heft_key *key) {
    key_pose_arm(pose, rig, HEFT_LEFT, &key->arms[HEFT_LEFT]);
    key_pose_arm(pose, rig, HEFT_RIGHT, &key->arms[HEFT_RIGHT]);
}

void heft_key_pose(heft_pose *pose, const heft_rig *rig, const heft_key *key) {
    pose->hips = heft_add_scaled(rig->offsets[HEFT_JOINT_HIPS], key_vector(key->shift, HEFT_RIGHT),
                                 heft_limb_length(rig, HEFT_JOINT_LEFT_THIGH));
    key_pose_trunk(pose, key);
    key_pose_arms(pose, rig, key);
    key_pose_leg(pose, rig, HEFT_LEFT, key);
    key_pose_leg(pose, rig, HEFT_RIGHT, key);
}

// A cubic curve through the cues, which starts and ends at rest. It mixes the joints' rotations and
// not the places of the hands, so that limbs move in arcs.
static void key_follow_curve(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                             float progress,
                             void (*apply)(heft_pose *, const heft_rig *, const heft_key *)) {
    const heft_span span = heft_sequence_span(sequence, progress);
    if (span.from == span.to) {
        apply(pose, rig, span.from->key);
        return;
    }
    const bool first = span.from == sequence->cues;
    const bool last = span.to == key_last_cue(sequence);
    const heft_cue *around[] = {span.from - !first, span.from, span.to, span.to + !last};
    const float length = span.to->at - span.from->at;
    const float t = (progress - span.from->at) / length;
    const float leaving = first ? 0.0f : length / (span.to->at - around[0]->at);
    const float arriving = last ? 0.0f : length / (around[3]->at - span.from->at);
    const float early = t * (1.0f - t) * (1.0f - t) * leaving;
    const float late = t * t * (1.0f - t) * arriving;
    const float weights[] = {-early, 1.0f - heft_ease(t) + late, heft_ease(t) + early, -late};
    heft_pose poses[4];
    for (int i = 0; i < 4; i++) {
        poses[i] = *pose;
        apply(&poses[i], rig, around[i]->key);
    }
    heft_body_mix(pose, poses, weights, 4);
}

void heft_sequence_pose(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                        float progress) {
    key_follow_curve(pose, rig, sequence, progress, heft_key_pose);
}

void heft_sequence_pose_arms(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                             float progress) {
    key_follow_curve(pose, rig, sequence, progress, key_pose_arms);
}
