// Key poses. They say where hands and feet go in limb lengths, so one key fits every rig.
#ifndef HEFT_BODY_KEYS_H
#define HEFT_BODY_KEYS_H

#include "body/body.h"

// Along the axes of the whole body, however the trunk is turned. `out` is away from the middle for
// a limb, and to the right for the hips.
typedef struct heft_key_vector {
    float out, up, ahead;
} heft_key_vector;

// Degrees, each against the whole body and not against the part below.
typedef struct heft_key_angles {
    float left, bow, tilt; // turned to the left, bowed forward, tilted to the left
} heft_key_angles;

typedef struct heft_key_arm {
    heft_key_vector hand;  // from the shoulder, in arm lengths
    heft_key_vector elbow; // the way it points
    heft_key_vector thumb; // the way a held handle points; zero leaves the wrist straight
    float fist;            // 0 open to 1 closed
} heft_key_arm;

typedef struct heft_key_leg {
    heft_key_vector foot; // from the hip, in leg lengths; zero stands
    heft_key_vector knee; // the way it points
    float point;          // degrees that the toes are pointed
} heft_key_leg;

typedef struct heft_key {
    heft_key_vector shift; // of the hips from standing straight, in leg lengths
    heft_key_angles hips, chest, head;
    heft_key_arm arms[2]; // by heft_side
    heft_key_leg legs[2];
} heft_key;

typedef struct heft_cue {
    float at; // progress
    const heft_key *key;
} heft_cue;

// Cues in rising order; a null key ends a short list.
#define HEFT_MOST_CUES 7
typedef struct heft_sequence {
    heft_cue cues[HEFT_MOST_CUES];
} heft_sequence;

heft_key heft_key_mix(const heft_key *a, const heft_key *b, float weight);
heft_key heft_key_mirror(const heft_key *key);

// These keep the pose's root.
void heft_key_pose(heft_pose *pose, const heft_rig *rig, const heft_key *key);
void heft_sequence_pose(heft_pose *pose, const heft_rig *rig, const heft_sequence *sequence,
                        float progress);

// The progress in a throw's, swing's or slam's sequence at which it strikes.
#define HEFT_KEY_STRIKE 0.4f

// Each gait is one end of its stride, with the left foot ahead.
typedef struct heft_gait_keys {
    heft_key key;
    heft_key_arm axe_ahead, axe_behind; // the right arm, when it carries the axe
} heft_gait_keys;

extern const heft_gait_keys heft_keys_stand, heft_keys_walk, heft_keys_run, heft_keys_sprint;
extern const heft_key heft_key_reel, heft_key_hang, heft_key_dangle, heft_key_step_up;
extern const heft_sequence heft_keys_hop, heft_keys_bound, heft_keys_roll, heft_keys_death;
extern const heft_sequence heft_keys_leap, heft_keys_climb, heft_keys_vault;

extern const heft_key heft_key_aim, heft_key_reach, heft_key_gun;
extern const heft_sequence heft_keys_throw, heft_keys_swing, heft_keys_slam, heft_keys_catch;
extern const heft_sequence heft_keys_draw;

#endif
