// Finds the trunk by where the limbs fork, whatever its bones are called, so that every joint
// carries just what it does in the host's skeleton.
#include "body/bones.h"

#include <float.h>

#define TRUNK_LOWEST_HEAD 0.8f // of the way from the hips to the shoulders
#define TRUNK_SKULL 0.33f      // of the way from the shoulders to the crown

// Where the ways up from two bones meet.
static uint32_t trunk_fork(const heft_bone *bones, uint32_t a, uint32_t b) {
    while (a != b && a != HEFT_NO_BONE && b != HEFT_NO_BONE) {
        if (a > b) {
            a = bones[a].parent;
        } else {
            b = bones[b].parent;
        }
    }
    return a == b ? a : HEFT_NO_BONE;
}

// The child of `top` on the way down to `bone`, if it is not that bone itself.
static uint32_t trunk_between(const heft_bone *bones, uint32_t top, uint32_t bone) {
    if (bone == HEFT_NO_BONE || top == HEFT_NO_BONE || bone == top ||
        !heft_bone_is_under(bones, bone, top)) {
        return HEFT_NO_BONE;
    }
    uint32_t child = HEFT_NO_BONE;
    for (uint32_t above = bones[bone].parent; above != top; above = bones[above].parent) {
        child = above;
    }
    return child;
}

// 0 at the hips and 1 at the shoulders.
static float trunk_level(const heft_bone_guess *guess, heft_vec3 point) {
    const heft_vec3 hips = heft_joints_middle(guess->places, HEFT_JOINT_LEFT_THIGH);
    const heft_vec3 up =
        heft_subtract(heft_joints_middle(guess->places, HEFT_JOINT_LEFT_UPPER_ARM), hips);
    return heft_dot(heft_subtract(point, hips), up) / heft_max(heft_dot(up, up), FLT_MIN);
}

// High enough, between the shoulders, and neither on an arm nor above one in the tree.
static bool trunk_may_be_head(const heft_bone_tree *tree, const heft_bone_guess *guess,
                              uint32_t bone) {
    const heft_vec3 place = heft_bone_place(tree, bone);
    const heft_vec3 left = guess->places[HEFT_JOINT_LEFT_UPPER_ARM];
    const heft_vec3 across = heft_subtract(guess->places[HEFT_JOINT_RIGHT_UPPER_ARM], left);
    const float aside = heft_dot(heft_subtract(place, heft_add_scaled(left, across, 0.5f)), across);
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t arm = guess->bones[heft_arm(side)];
        if (heft_bone_is_under(tree->bones, bone, arm) ||
            heft_bone_is_under(tree->bones, arm, bone)) {
            return false;
        }
    }
    return (tree->flags[bone] & HEFT_BONE_REAL) && trunk_level(guess, place) > TRUNK_LOWEST_HEAD &&
           fabsf(aside) < 0.25f * heft_dot(across, across);
}

// Of the bones that carry the crown, the one nearest to where a skull sits on its neck.
static uint32_t trunk_find_head_by_skin(const heft_bone_tree *tree, const heft_bone_guess *guess) {
    uint32_t top = HEFT_NO_BONE;
    float crown = 1.0f;
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        const float level =
            trunk_level(guess, heft_add(heft_bone_place(tree, bone), heft_bone_extent(tree, bone)));
        if (tree->reaches[bone] > 0.0f && level > crown && trunk_may_be_head(tree, guess, bone)) {
            crown = level;
            top = bone;
        }
    }
    uint32_t head = HEFT_NO_BONE;
    float nearest = INFINITY;
    for (; top != HEFT_NO_BONE && trunk_may_be_head(tree, guess, top);
         top = tree->bones[top].parent) {
        const float gap = fabsf(trunk_level(guess, heft_bone_place(tree, top)) -
                                heft_mix(1.0f, crown, TRUNK_SKULL));
        if (gap <= nearest) {
            nearest = gap;
            head = top;
        }
    }
    return head;
}

// The second bone, or the only one, of the chain that rises highest from the chest.
static uint32_t trunk_find_head_by_shape(const heft_bone_tree *tree, const heft_bone_guess *guess) {
    uint32_t head = HEFT_NO_BONE;
    float highest = 0.0f;
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        const uint32_t next = heft_bone_next(tree, bone);
        const uint32_t top = next == HEFT_NO_BONE ? bone : next;
        const float level = trunk_level(guess, heft_bone_place(tree, top));
        if (tree->bones[bone].parent == guess->bones[HEFT_JOINT_CHEST] && level > highest &&
            trunk_may_be_head(tree, guess, top)) {
            highest = level;
            head = top;
        }
    }
    return head;
}

// The first bone above the hips' joint, since a waist that bends below the thighs folds the pelvis.
static uint32_t trunk_find_spine(const heft_bone_tree *tree, const heft_bone_guess *guess) {
    const uint32_t chest = guess->bones[HEFT_JOINT_CHEST];
    const uint32_t first = trunk_between(tree->bones, guess->bones[HEFT_JOINT_HIPS], chest);
    uint32_t spine = first;
    while (spine != HEFT_NO_BONE && trunk_level(guess, heft_bone_place(tree, spine)) < 0.0f) {
        spine = trunk_between(tree->bones, spine, chest);
    }
    return spine == HEFT_NO_BONE ? first : spine;
}

void heft_bones_find_trunk(const heft_bone_tree *tree, heft_bone_guess *guess) {
    const heft_bone *bones = tree->bones;
    uint32_t *found = guess->bones;
    heft_bone_fill(&found[HEFT_JOINT_CHEST], trunk_fork(bones, found[HEFT_JOINT_LEFT_UPPER_ARM],
                                                        found[HEFT_JOINT_RIGHT_UPPER_ARM]));
    const uint32_t chest = found[HEFT_JOINT_CHEST];
    const uint32_t pelvis =
        trunk_fork(bones, found[HEFT_JOINT_LEFT_THIGH], found[HEFT_JOINT_RIGHT_THIGH]);
    heft_bone_fill(&found[HEFT_JOINT_HIPS],
                   chest == HEFT_NO_BONE ? pelvis : trunk_fork(bones, pelvis, chest));
    if (chest == HEFT_NO_BONE || found[HEFT_JOINT_HIPS] == HEFT_NO_BONE) {
        return;
    }
    heft_bone_fill(&found[HEFT_JOINT_SPINE], trunk_find_spine(tree, guess));
    heft_bone_fill(&found[HEFT_JOINT_HEAD], trunk_find_head_by_skin(tree, guess));
    heft_bone_fill(&found[HEFT_JOINT_HEAD], trunk_find_head_by_shape(tree, guess));
    heft_bone_fill(&found[HEFT_JOINT_NECK], trunk_between(bones, chest, found[HEFT_JOINT_HEAD]));
    for (uint32_t side = 0; side < 2; side++) {
        heft_bone_fill(&found[heft_arm(side) - 1],
                       trunk_between(bones, chest, found[heft_arm(side)]));
        const uint32_t foot = found[heft_leg(side) + 2];
        heft_bone_fill(&found[heft_leg(side) + 3],
                       foot == HEFT_NO_BONE ? foot : heft_bone_next(tree, foot));
    }
}
