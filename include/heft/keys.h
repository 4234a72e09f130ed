// Key poses: an animation as a few lines of data that fit any rig. The animator's own moves are
// written this way. Whatever a key leaves at zero stands naturally.
//
//     // Sink and draw the right hand back, then step in and push it out.
//     static const heft_key push_keys[] = {
//         {.at = 0.3f, .shift.up = -0.1f, .chest.left = -40, .arms[HEFT_RIGHT].hand = {0.4f, -0.3f,
//         -0.3f}},
//         {.at = 0.5f, .shift = {0, -0.15f, 0.2f}, .chest = {30, 15, 0},
//          .arms[HEFT_RIGHT].hand = {0, 0.1f, 0.95f}, .steps[HEFT_LEFT].ahead = 0.5f},
//         {.at = 1}};
//     static const heft_animation push = {push_keys, 3, HEFT_LAYER_BODY};
//
// Give a list of animations in heft_clips, and choose one with heft_motion's `ability`.
#ifndef HEFT_KEYS_H
#define HEFT_KEYS_H

#include "base.h"

#define HEFT_MAX_KEYS 8

// Along the axes of the whole body, however the trunk is turned. `out` is away from the middle for
// a limb, so the same numbers serve either side, and to the right for the hips.
typedef struct heft_key_vector {
    float out, up, ahead;
} heft_key_vector;

// Degrees, each against the whole body and not against the part below.
typedef struct heft_key_angles {
    float left, bow, tilt; // turned to the left, bowed forward, tilted to the left
} heft_key_angles;

typedef struct heft_key_arm {
    heft_key_vector hand;  // from the shoulder, in arm lengths; zero leaves the arm as it was
    heft_key_vector elbow; // the way it points; zero for down and out
    heft_key_vector thumb; // the way a held handle points; zero leaves the wrist straight
    float fist;            // 0 open to 1 closed
} heft_key_arm;

// A leg that is off the ground, as in a kick or a dive.
typedef struct heft_key_leg {
    heft_key_vector foot; // from the hip, in leg lengths; zero leaves it standing, or running
    heft_key_vector knee; // the way it points; zero for ahead
    float point;          // degrees that the toes are pointed
} heft_key_leg;

// Where a foot stands while the character is not travelling. It steps there on the way to the key.
typedef struct heft_key_step {
    float out, ahead; // leg lengths from where it stands at ease
    float turn;       // degrees that the toes are turned out
    float heel;       // degrees that the heel is raised, which lets the foot pivot on its ball
} heft_key_step;

typedef struct heft_key {
    float at;              // 0 to 1, the progress at which the body passes through this pose
    heft_key_vector shift; // of the hips from standing straight, in leg lengths
    heft_key_angles hips, chest, head;
    heft_key_arm arms[2]; // these three by heft_side
    heft_key_leg legs[2];
    heft_key_step steps[2];
} heft_key;

// How much of the body an animation takes over. Numbers never change.
typedef enum heft_layer {
    HEFT_LAYER_BODY = 0,  // all of it, in place of any action
    HEFT_LAYER_UPPER = 1, // from the waist up, in place of any action
    HEFT_LAYER_ARMS = 2,  // the arms that its keys place, over any action: a shield, a torch
} heft_layer;

// A smooth curve through the keys. It holds the first before its time and the last after.
typedef struct heft_animation {
    const heft_key *keys; // in rising order of `at`
    uint32_t count;       // 1 to HEFT_MAX_KEYS
    uint32_t layer;       // heft_layer
} heft_animation;

#endif
