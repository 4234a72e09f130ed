// Hitboxes: capsules that cover a posed rig, so that a weapon hits a limb and stays in it.
//
// Make one kinematic body for each, flagged HEFT_BODY_HITBOX, with the character as its owner and
// the hitbox's part. Move them after each step of the animator.
#ifndef HEFT_HITBOX_H
#define HEFT_HITBOX_H

#include "pose.h"

// The hips, waist, chest and head; each upper arm, and forearm with its hand; each thigh, shin and
// foot. Parents come first.
#define HEFT_HITBOX_COUNT 14

// A capsule along the Y axis of its body's frame, and centred there, as most engines make one.
typedef struct heft_hitbox {
    heft_transform offset; // the body's frame in its joint's; it never changes
    float half_height;     // m from the middle to the centre of each end's sphere; above 0
    float radius;          // m
    uint32_t joint;        // the heft_joint that carries it
    uint32_t part;         // heft_part
} heft_hitbox;

typedef struct heft_hitboxes {
    heft_rig rig;
    heft_hitbox boxes[HEFT_HITBOX_COUNT];
} heft_hitboxes;

// Sizes the capsules for a rig, which is copied. Any number of characters can share the result.
HEFT_API heft_status heft_hitboxes_init(heft_hitboxes *hitboxes, const heft_rig *rig);

// Writes each body's frame in the world. A frame is fixed in its limb, roll included, so whatever
// is stuck in the body rides the limb.
HEFT_API heft_status heft_hitboxes_pose(const heft_hitboxes *hitboxes, const heft_pose *pose,
                                        heft_transform frames[HEFT_HITBOX_COUNT]);

// A hitbox whose body is at `frame`. All zero for a null `box`.
HEFT_API heft_capsule heft_hitbox_capsule(const heft_hitbox *box, heft_transform frame);

#endif
