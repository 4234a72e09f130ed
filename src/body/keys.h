// Key poses. They say where hands and feet go in limb lengths, so one key fits every rig.
#ifndef HEFT_BODY_KEYS_H
#define HEFT_BODY_KEYS_H

#include "body/body.h"

#include <heft/keys.h>

#define HEFT_KEY_MOST 1000.0f // the size of any number in a key

typedef struct heft_cue {
    float at; // progress; it stands for the key's own, so that sequences can share keys
    const heft_key *key;
} heft_cue;

// Cues in rising order; a null key ends a short list.
typedef struct heft_sequence {
    heft_cue cues[HEFT_MAX_KEYS];
} heft_sequence;

// The two cues on either side of a progress. Past either end they are the same cue.
typedef struct heft_span {
    const heft_cue *from, *to;
} heft_span;

static inline bool heft_key_given(heft_key_vector v) {
    return v.out != 0.0f || v.up != 0.0f || v.ahead != 0.0f;
}

heft_status heft_check_animation(const heft_animation *animation);
heft_sequence heft_sequence_of(const heft_animation *animation);
heft_span heft_sequence_span(const heft_sequence *sequence, float progress);

heft_key heft_key_mix(const heft_key *a, const heft_key *b, float weight);
heft_key heft_key_mirror(const heft_key *key);

// These change `pose`, and keep its root and any arm that a key does not place.
void heft_key_pose(heft_pose *pose, const heft_rig *rig, const heft_key *key);
void heft_sequence_pose(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                        float progress);
void heft_sequence_pose_arms(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                             float progress);

// The progress in a throw's, swing's or slam's sequence at which it strikes.
#define HEFT_KEY_STRIKE 0.4f

// Each gait is one end of its stride, with the left foot ahead.
typedef struct heft_gait_keys {
    heft_key key;
    heft_key_arm axe_ahead, axe_behind; // the right arm, when it carries the axe
} heft_gait_keys;

extern const heft_gait_keys heft_keys_stand, heft_keys_walk, heft_keys_run, heft_keys_sprint;
extern const heft_key heft_key_crouch, heft_key_guard, heft_key_brake, heft_key_push_off,
    heft_key_land;
extern const heft_key heft_key_reel, heft_key_plummet;
extern const heft_sequence heft_keys_jump, heft_keys_bound, heft_keys_roll;
extern const heft_sequence heft_keys_fall_back, heft_keys_fall_forward;

// One moment of a hop, for each way that it can go.
typedef struct heft_hop_keys {
    heft_key up, down, right, back;
} heft_hop_keys;

extern const heft_hop_keys heft_keys_hop_gather, heft_keys_hop_fly;
extern const heft_key heft_key_hang, heft_key_dangle, heft_key_cling, heft_key_hop_catch;
extern const heft_key heft_key_step_up;
extern const heft_sequence heft_keys_leap, heft_keys_climb, heft_keys_vault;

extern const heft_sequence heft_keys_aim, heft_keys_throw, heft_keys_reach, heft_keys_catch;
extern const heft_sequence heft_keys_draw, heft_keys_loose;
extern const heft_sequence heft_keys_gun[2], heft_keys_reload[2]; // two-handed, and a pistol

extern const heft_sequence heft_keys_swing, heft_keys_backhand, heft_keys_slam, heft_keys_thrust;
extern const heft_sequence heft_keys_punch, heft_keys_charge, heft_keys_heavy;

#endif
