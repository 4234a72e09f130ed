// Where a limb should end, going by its first two bones and their skin.
#include "body/bones.h"

#define LIMB_SHORTEST 0.25f // of the upper bone, for the lower one
#define LIMB_LONGEST 4.0f
#define LIMB_STRAIGHT 0.5f // the least cosine between the lower bone and the way it should go
#define LIMB_IN_SKIN 0.82f // of the way to the end of the skin: the palm, or the ankle

heft_vec3 heft_bone_estimate_end(const heft_bone_tree *tree, const uint32_t limb[2]) {
    const heft_vec3 upper = heft_bone_span(tree, limb[0], limb[1]);
    const heft_vec3 skin = heft_bone_extent(tree, limb[1]);
    const float length = heft_length(upper);
    if (heft_length(skin) < LIMB_SHORTEST * length) {
        return upper;
    }
    return heft_shorten(heft_scale(skin, LIMB_IN_SKIN), 0.75f * LIMB_LONGEST * length);
}

bool heft_bone_can_end(const heft_bone_tree *tree, const uint32_t limb[2], uint32_t bone) {
    const heft_vec3 lower = heft_bone_span(tree, limb[1], bone);
    const float upper = heft_bone_gap(tree, limb[0], limb[1]);
    const float straight =
        heft_dot(heft_normalize(lower), heft_normalize(heft_bone_estimate_end(tree, limb)));
    const bool hangs = heft_bone_is_under(tree->bones, bone, limb[1]);
    return heft_length(lower) > LIMB_SHORTEST * upper &&
           heft_length(lower) < LIMB_LONGEST * upper &&
           straight > (hangs ? -LIMB_STRAIGHT : LIMB_STRAIGHT);
}
