// Checks a guess against what any two-legged body has in common, with wide limits that let a chibi,
// an ape and a stick man through. What the user's map names is taken on trust.
#include "body/bones.h"

#define CHECK_UPRIGHT 0.6f       // the least cosine between the legs and the trunk
#define CHECK_PROPORTION 0.2f    // the shorter bone of a limb over the longer, at least
#define CHECK_SYMMETRY 0.4f      // the shorter of two twin bones over the longer, at least
#define CHECK_LOWEST_HEAD 0.6f   // of the way from the hips to the shoulders
#define CHECK_FARTHEST_HEAD 4.0f // trunk lengths from the shoulders
#define CHECK_FARTHEST_SKIN 0.6f // of the height, from a joint to the middle of its skin

static float check_length(const heft_bone_guess *guess, uint32_t joint) {
    return heft_distance(guess->places[joint - 1], guess->places[joint]);
}

static bool check_is_within(float a, float b, float share) {
    return heft_min(a, b) > share * heft_max(a, b);
}

// The joints at fault in a pair of limbs. Of two twins that differ, it is the one whose bone is the
// more unlike the rest of the pair.
static uint32_t check_limbs(const heft_bone_guess *guess, uint32_t left) {
    uint32_t faults = 0;
    for (uint32_t k = 1; k <= 2; k++) {
        const float usual = 0.5f * (check_length(guess, left + 3 - k) +
                                    check_length(guess, left + HEFT_TO_TWIN + 3 - k));
        const float a = check_length(guess, left + k);
        const float b = check_length(guess, left + HEFT_TO_TWIN + k);
        if (!check_is_within(a, b, CHECK_SYMMETRY)) {
            const bool left_is_odd = (a < b) == (a * b < usual * usual);
            return 1u << (left + k + (left_is_odd ? 0 : HEFT_TO_TWIN));
        }
    }
    for (uint32_t limb = left; limb <= left + HEFT_TO_TWIN; limb += HEFT_TO_TWIN) {
        if (!check_is_within(check_length(guess, limb + 1), check_length(guess, limb + 2),
                             CHECK_PROPORTION)) {
            faults |= 3u << (limb + 1);
        }
    }
    return faults;
}

// Whether any skin moves with a limb's bone, or with a twist bone between it and the next.
static bool check_has_skin(const heft_bone_tree *tree, const uint32_t *bone_and_next) {
    for (uint32_t bone = bone_and_next[0]; bone < tree->count; bone++) {
        if ((tree->flags[bone] & HEFT_BONE_MOVES) &&
            heft_bone_is_under(tree->bones, bone, bone_and_next[0]) &&
            !heft_bone_is_under(tree->bones, bone, bone_and_next[1])) {
            return true;
        }
    }
    return false;
}

static void check_skin(const heft_bone_tree *tree, heft_bone_guess *guess, float height) {
    for (uint32_t i = 0; i < 4 * 2 && tree->skinned; i++) {
        const uint32_t joint = heft_limb_at(i / 2) + i % 2;
        const uint32_t bone = guess->bones[joint];
        if (!check_has_skin(tree, &guess->bones[joint])) {
            guess->skinless |= 1u << joint;
        } else if (heft_distance(tree->centres[bone], guess->places[joint]) >
                   CHECK_FARTHEST_SKIN * height) {
            guess->implausible |= 1u << joint;
        }
    }
}

void heft_bones_check_guess(const heft_bone_tree *tree, heft_bone_guess *guess) {
    const heft_vec3 ankles = heft_joints_middle(guess->places, HEFT_JOINT_LEFT_FOOT);
    const heft_vec3 hips = heft_joints_middle(guess->places, HEFT_JOINT_LEFT_THIGH);
    const heft_vec3 shoulders = heft_joints_middle(guess->places, HEFT_JOINT_LEFT_UPPER_ARM);
    const heft_vec3 trunk = heft_subtract(shoulders, hips);
    const heft_vec3 head = guess->places[HEFT_JOINT_HEAD];
    guess->upright = heft_dot(heft_normalize(heft_subtract(hips, ankles)), heft_normalize(trunk)) >=
                     CHECK_UPRIGHT;
    guess->skinless = 0;
    guess->implausible =
        check_limbs(guess, HEFT_JOINT_LEFT_UPPER_ARM) | check_limbs(guess, HEFT_JOINT_LEFT_THIGH);
    if (heft_dot(heft_subtract(head, hips), trunk) < CHECK_LOWEST_HEAD * heft_dot(trunk, trunk) ||
        heft_distance(head, shoulders) > CHECK_FARTHEST_HEAD * heft_length(trunk)) {
        guess->implausible |= 1u << HEFT_JOINT_HEAD;
    }
    check_skin(tree, guess, heft_distance(head, ankles));
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (tree->skeleton->names[joint]) {
            guess->implausible &= ~(1u << joint);
            guess->skinless &= ~(1u << joint);
        }
    }
}
