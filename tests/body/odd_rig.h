// Seeded skeletons with the quirks of real ones.
#ifndef TESTS_BODY_ODD_RIG_H
#define TESTS_BODY_ODD_RIG_H

#include <heft/humanoid.h>
#include <heft/random.h>

#define ODD_RIG_BONES 64
#define ODD_RIG_SCHEMES 7 // of naming; the last says nothing

typedef struct odd_rig {
    heft_bone bones[ODD_RIG_BONES];
    char names[ODD_RIG_BONES][48];
    uint32_t count;
    uint32_t joints[HEFT_JOINT_COUNT]; // the right answer
} odd_rig;

// Any proportions, unit, up axis, facing and bone axes; a T or A pose; with or without a waist,
// neck, shoulders, toes, twist bones, fingers, a tail and IK controls.
void odd_rig_make(odd_rig *rig, uint32_t scheme, uint64_t seed);

// What the library measures on such a skeleton.
heft_rig odd_rig_proportions(uint64_t seed);

#endif
