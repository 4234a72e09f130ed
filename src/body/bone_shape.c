// Finds the limbs by the shape of the tree: the two largest pairs of mirrored chains. The limb in a
// chain is its two longest bones in a row, and the last of those may end where its skin does.
#include "body/bones.h"

#define SHAPE_LONGEST_CHAIN 12
#define SHAPE_LIKENESS 0.8f    // the shorter of two mirrored lengths over the longer, at least
#define SHAPE_SKIN_SHARE 0.6f  // of a last bone's skin that counts, since it has the hand in it
#define SHAPE_LONGEST_END 2.5f // times the bone before, that such skin is believed
#define SHAPE_APART 0.05f      // of their length, between two limbs that are not copies
#define SHAPE_NEAR_BEST 0.7f   // of the size of each chain's own best limb
#define SHAPE_RIVAL 0.5f       // of the size of the arms, for a third pair to raise a doubt

typedef struct shape_chain {
    uint32_t bones[SHAPE_LONGEST_CHAIN + 1]; // HEFT_NO_BONE comes after the last
    uint32_t count;
} shape_chain;

typedef struct shape_limb {
    uint32_t bones[3];
    heft_vec3 places[3];
    float size; // the product of its two lengths; 0 for none
} shape_limb;

typedef struct shape_pair {
    uint32_t tops[2];
    shape_limb limbs[2];
    float size; // 0 for no pair
} shape_pair;

static bool shape_is_alike(float a, float b) {
    return heft_min(a, b) >= SHAPE_LIKENESS * heft_max(a, b);
}

static shape_chain shape_follow(const heft_bone_tree *tree, uint32_t bone) {
    shape_chain chain = {0};
    for (; bone != HEFT_NO_BONE && chain.count < SHAPE_LONGEST_CHAIN;
         bone = heft_bone_next(tree, bone)) {
        chain.bones[chain.count++] = bone;
    }
    chain.bones[chain.count] = HEFT_NO_BONE;
    return chain;
}

// The limb that starts at the chain's bone `first`. With a `step` of 2 it has twist bones in it.
static shape_limb shape_limb_at(const heft_bone_tree *tree, const shape_chain *chain,
                                uint32_t first, uint32_t step) {
    if (first + 2 * step + (step - 1) > chain->count) {
        return (shape_limb){0};
    }
    const uint32_t *at = &chain->bones[first];
    if (step == 2 && !(heft_bone_halves(tree, at[0], at[1], at[2]) &&
                       heft_bone_halves(tree, at[2], at[3], at[4]))) {
        return (shape_limb){0};
    }
    shape_limb limb = {.bones = {at[0], at[step], at[2 * step]},
                       .places = {heft_bone_place(tree, at[0]), heft_bone_place(tree, at[step])}};
    const heft_vec3 upper = heft_subtract(limb.places[1], limb.places[0]);
    if (limb.bones[2] == HEFT_NO_BONE) {
        // Only what goes straight on counts, which a foot or a sword does not.
        const float on = heft_dot(heft_bone_extent(tree, at[1]), heft_normalize(upper));
        const float lower = heft_clamp(on, 0.0f, SHAPE_LONGEST_END * heft_length(upper));
        limb.places[2] =
            heft_add_scaled(limb.places[1], heft_normalize(upper), SHAPE_SKIN_SHARE * lower);
    } else {
        limb.places[2] = heft_bone_place(tree, limb.bones[2]);
    }
    limb.size = heft_length(upper) * heft_distance(limb.places[1], limb.places[2]);
    return limb;
}

static bool shape_is_mirrored(const shape_limb *a, const shape_limb *b, heft_vec3 fork) {
    const heft_vec3 *p = a->places;
    const heft_vec3 *q = b->places;
    const bool ends_in_skin = a->bones[2] == HEFT_NO_BONE || b->bones[2] == HEFT_NO_BONE;
    return shape_is_alike(heft_distance(fork, p[0]), heft_distance(fork, q[0])) &&
           shape_is_alike(heft_distance(p[0], p[1]), heft_distance(q[0], q[1])) &&
           (ends_in_skin || shape_is_alike(heft_distance(p[1], p[2]), heft_distance(q[1], q[2]))) &&
           shape_is_alike(heft_distance(p[0], q[1]), heft_distance(q[0], p[1])) &&
           heft_distance(p[1], q[1]) > SHAPE_APART * heft_distance(p[0], p[2]);
}

static shape_pair shape_try_pair(const heft_bone_tree *tree, uint32_t a, uint32_t b) {
    const shape_chain chains[2] = {shape_follow(tree, a), shape_follow(tree, b)};
    const heft_vec3 fork = heft_bone_place(tree, tree->bones[a].parent);
    shape_pair best = {0};
    float so_far = 0.0f;  // the largest limb yet on either side
    float largest = 0.0f; // the same, but one past the best may be a weapon and counts on both only
    for (uint32_t first = 0; first < chains[0].count; first++) {
        const float before = best.size;
        for (uint32_t step = 1; step <= 2; step++) {
            const shape_limb one = shape_limb_at(tree, &chains[0], first, step);
            const shape_limb other = shape_limb_at(tree, &chains[1], first, step);
            const float size = heft_min(one.size, other.size);
            if (size > best.size && shape_is_mirrored(&one, &other, fork)) {
                best = (shape_pair){{a, b}, {one, other}, size};
            }
            const bool boned = one.bones[2] != HEFT_NO_BONE && other.bones[2] != HEFT_NO_BONE;
            so_far = heft_max(so_far, boned ? heft_max(one.size, other.size) : size);
            largest = heft_max(largest, size);
        }
        if (best.size > before) {
            largest = heft_max(largest, so_far);
        }
    }
    // Where the real limbs differ, what still matches is only a part of them.
    return best.size >= SHAPE_NEAR_BEST * largest ? best : (shape_pair){0};
}

static bool shape_is_free(const heft_bone_tree *tree, const shape_pair *taken, uint32_t count,
                          uint32_t bone) {
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t top = taken[i / 2].tops[i % 2];
        if (taken[i / 2].size > 0.0f && (heft_bone_is_under(tree->bones, bone, top) ||
                                         heft_bone_is_under(tree->bones, top, bone))) {
            return false;
        }
    }
    return true;
}

// The largest pair of limbs that has nothing in common with those taken.
static shape_pair shape_find_pair(const heft_bone_tree *tree, const shape_pair *taken,
                                  uint32_t count) {
    bool usable[HEFT_MAX_BONES];
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        usable[bone] = tree->bones[bone].parent != HEFT_NO_BONE &&
                       heft_bone_next(tree, bone) != HEFT_NO_BONE &&
                       shape_is_free(tree, taken, count, bone);
    }
    shape_pair best = {0};
    for (uint32_t a = 0; a < tree->count; a++) {
        for (uint32_t b = a + 1; b < tree->count && usable[a]; b++) {
            if (usable[b] && tree->bones[b].parent == tree->bones[a].parent) {
                const shape_pair pair = shape_try_pair(tree, a, b);
                if (pair.size > best.size) {
                    best = pair;
                }
            }
        }
    }
    return best;
}

static heft_vec3 shape_middle(const shape_pair *pair, int joint) {
    return heft_lerp(pair->limbs[0].places[joint], pair->limbs[1].places[joint], 0.5f);
}

// Legs carry on the line from the shoulders to the hips. Arms never point on past the shoulders.
static float shape_legginess(const shape_pair *pair, const shape_pair *other) {
    return heft_dot(heft_normalize(heft_subtract(shape_middle(pair, 0), shape_middle(other, 0))),
                    heft_subtract(shape_middle(pair, 2), shape_middle(pair, 0)));
}

// Which of the pair is the left, by what is found already or else by name. Any will do otherwise,
// since the sides are sorted later.
static uint32_t shape_left_of(const heft_bone_tree *tree, const shape_pair *pair,
                              const uint32_t *left) {
    for (uint32_t i = 0; i < 2 * 3; i++) {
        const uint32_t side = i / 3;
        const uint32_t bone = left[HEFT_TO_TWIN * side + i % 3];
        for (uint32_t limb = 0; limb < 2; limb++) {
            if (heft_bone_is_under(tree->bones, bone, pair->tops[limb])) {
                return limb ^ side;
            }
        }
    }
    return heft_bone_side(tree->bones[pair->limbs[0].bones[0]].name) == HEFT_RIGHT ? 1 : 0;
}

// Hands and feet are left to heft_bones_find_ends, which knows fingers from a hand.
static void shape_take_pair(const heft_bone_tree *tree, const shape_pair *pair, uint32_t left,
                            bool rivalled, heft_bone_guess *guess) {
    const uint32_t first = shape_left_of(tree, pair, &guess->bones[left]);
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t joint = left + HEFT_TO_TWIN * side;
        uint32_t *limb = &guess->bones[joint];
        if (rivalled && limb[0] == HEFT_NO_BONE && limb[1] == HEFT_NO_BONE) {
            guess->rivalled |= 1u << joint;
        }
        heft_bone_fill(&limb[0], pair->limbs[first ^ side].bones[0]);
        // A limb that the map has started elsewhere goes on from there.
        const uint32_t middle = pair->limbs[first ^ side].bones[1];
        const bool on = middle != limb[0] && heft_bone_is_under(tree->bones, middle, limb[0]);
        heft_bone_fill(&limb[1], on ? middle : heft_bone_next(tree, limb[0]));
    }
}

void heft_bones_find_limbs_by_shape(const heft_bone_tree *tree, heft_bone_guess *guess) {
    shape_pair pairs[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        pairs[i] = shape_find_pair(tree, pairs, i);
    }
    if (pairs[1].size == 0.0f) {
        return;
    }
    const bool rivalled = pairs[2].size > SHAPE_RIVAL * pairs[1].size;
    // Of three pairs, the legs may be the smallest.
    uint32_t legs = 0;
    float best = -INFINITY;
    for (uint32_t i = 0; i < (rivalled ? 3u : 2u); i++) {
        const float legginess = shape_legginess(&pairs[i], &pairs[i == 0 ? 1 : 0]);
        if (legginess > best) {
            legs = i;
        }
        best = heft_max(best, legginess);
    }
    shape_take_pair(tree, &pairs[legs], HEFT_JOINT_LEFT_THIGH, false, guess);
    shape_take_pair(tree, &pairs[legs == 0 ? 1 : 0], HEFT_JOINT_LEFT_UPPER_ARM, rivalled, guess);
}
