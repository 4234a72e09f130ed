// Finding the humanoid in a host's skeleton. `found` has a bone for each joint, or HEFT_NO_BONE.
#ifndef HEFT_BODY_BONES_H
#define HEFT_BODY_BONES_H

#include "body/body.h"

#include <heft/humanoid.h>

// Whether `bone` is `top` or hangs from it.
static inline bool heft_bone_is_under(const heft_bone *bones, uint32_t bone, uint32_t top) {
    while (bone != HEFT_NO_BONE && bone > top) {
        bone = bones[bone].parent;
    }
    return bone != HEFT_NO_BONE && bone == top;
}

// Keeps a bone that is there already.
static inline void heft_bone_fill(uint32_t *slot, uint32_t bone) {
    *slot = *slot == HEFT_NO_BONE ? bone : *slot;
}

// From the model's frame and unit to the rig's.
static inline heft_transform heft_humanoid_in_frame(const heft_humanoid *humanoid,
                                                    heft_transform bone) {
    bone.position = heft_scale(bone.position, humanoid->scale);
    return heft_transform_multiply(humanoid->frame, bone);
}

typedef enum heft_digit {
    HEFT_DIGIT_NONE,
    HEFT_DIGIT_FINGER,
    HEFT_DIGIT_THUMB,
} heft_digit;

heft_digit heft_bone_digit(const char *name);
// A heft_side, or 2 for a name that has none.
uint32_t heft_bone_side(const char *name);

// Each fills in only what is not found yet.
void heft_bones_find_by_name(const heft_skeleton *skeleton, uint32_t *found);
void heft_bones_find_limbs_by_shape(const heft_skeleton *skeleton, uint32_t *found);
void heft_bones_find_trunk(const heft_skeleton *skeleton, uint32_t *found);

#endif
