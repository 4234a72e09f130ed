// Finds a humanoid by the shape of its tree: two pairs of mirrored chains, joined by a trunk.
#include "body/bones.h"

#define SHAPE_LONGEST_CHAIN 12
#define SHAPE_LIKENESS 0.8f // the shorter of two mirrored lengths over the longer, at least

// For each bone, the longest way down from it.
typedef struct shape_tree {
    const heft_bone *bones;
    uint32_t count;
    uint32_t next[HEFT_MAX_BONES];
    float length[HEFT_MAX_BONES];
} shape_tree;

typedef struct shape_pair {
    uint32_t tops[2];
    uint32_t limbs[2][3];
    float size; // 0 for no pair
} shape_pair;

static heft_vec3 shape_span(const heft_bone *bones, uint32_t from, uint32_t to) {
    return heft_subtract(bones[to].rest.position, bones[from].rest.position);
}

static float shape_gap(const heft_bone *bones, uint32_t from, uint32_t to) {
    return heft_length(shape_span(bones, from, to));
}

static void shape_measure(shape_tree *tree, const heft_skeleton *skeleton) {
    tree->bones = skeleton->bones;
    tree->count = skeleton->count;
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        tree->next[bone] = HEFT_NO_BONE;
        tree->length[bone] = 0.0f;
    }
    for (uint32_t bone = tree->count; bone-- > 0;) {
        const uint32_t parent = tree->bones[bone].parent;
        if (parent != HEFT_NO_BONE) {
            const float length = tree->length[bone] + shape_gap(tree->bones, parent, bone);
            if (length >= tree->length[parent]) {
                tree->length[parent] = length;
                tree->next[parent] = bone;
            }
        }
    }
}

static bool shape_is_alike(float a, float b) {
    return heft_min(a, b) >= SHAPE_LIKENESS * heft_max(a, b);
}

// Whether the middle one of three bones only halves a straight bone, as a twist bone does.
static bool shape_is_halved(const heft_bone *bones, const uint32_t *chain) {
    const heft_vec3 a = shape_span(bones, chain[0], chain[1]);
    const heft_vec3 b = shape_span(bones, chain[1], chain[2]);
    return heft_distance(a, b) < 0.1f * heft_length(a);
}

// The limb in a chain is its two longest bones in a row. Gives the product of their lengths.
static float shape_find_limb(const shape_tree *tree, uint32_t top, uint32_t limb[3]) {
    uint32_t chain[SHAPE_LONGEST_CHAIN];
    uint32_t count = 0;
    for (uint32_t bone = top; bone != HEFT_NO_BONE && count < SHAPE_LONGEST_CHAIN;
         bone = tree->next[bone]) {
        chain[count++] = bone;
    }
    float best = 0.0f;
    for (uint32_t step = 1; step <= 2; step++) {
        for (uint32_t i = 0; i + 2 * step < count; i++) {
            const uint32_t *at = &chain[i];
            const float size = shape_gap(tree->bones, at[0], at[step]) *
                               shape_gap(tree->bones, at[step], at[2 * step]);
            if (size > best && (step == 1 || (shape_is_halved(tree->bones, at) &&
                                              shape_is_halved(tree->bones, at + 2)))) {
                best = size;
                limb[0] = at[0];
                limb[1] = at[step];
                limb[2] = at[2 * step];
            }
        }
    }
    return best;
}

static shape_pair shape_try_pair(const shape_tree *tree, uint32_t a, uint32_t b) {
    shape_pair pair = {.tops = {a, b}};
    const float size =
        heft_min(shape_find_limb(tree, a, pair.limbs[0]), shape_find_limb(tree, b, pair.limbs[1]));
    bool mirrored = size > 0.0f;
    for (int i = 0; i < 3 && mirrored; i++) {
        const uint32_t *first = pair.limbs[0];
        const uint32_t *second = pair.limbs[1];
        const uint32_t parent = tree->bones[a].parent;
        mirrored =
            shape_is_alike(shape_gap(tree->bones, i > 0 ? first[i - 1] : parent, first[i]),
                           shape_gap(tree->bones, i > 0 ? second[i - 1] : parent, second[i]));
    }
    pair.size = mirrored ? size : 0.0f;
    return pair;
}

static bool shape_overlaps(const shape_tree *tree, const shape_pair *pair, uint32_t bone) {
    for (int i = 0; i < 2 && pair->size > 0.0f; i++) {
        if (heft_bone_is_under(tree->bones, bone, pair->tops[i]) ||
            heft_bone_is_under(tree->bones, pair->tops[i], bone)) {
            return true;
        }
    }
    return false;
}

// The largest pair of limbs that has nothing in common with `other`.
static shape_pair shape_find_pair(const shape_tree *tree, const shape_pair *other) {
    shape_pair best = {0};
    for (uint32_t a = 0; a < tree->count; a++) {
        const uint32_t parent = tree->bones[a].parent;
        for (uint32_t b = a + 1; b < tree->count && parent != HEFT_NO_BONE; b++) {
            if (tree->bones[b].parent == parent && tree->length[b] > 0.0f &&
                shape_is_alike(tree->length[a], tree->length[b]) &&
                !shape_overlaps(tree, other, a) && !shape_overlaps(tree, other, b)) {
                const shape_pair pair = shape_try_pair(tree, a, b);
                best = pair.size > best.size ? pair : best;
            }
        }
    }
    return best;
}

static heft_vec3 shape_middle(const heft_bone *bones, const shape_pair *pair, int joint) {
    return heft_lerp(bones[pair->limbs[0][joint]].rest.position,
                     bones[pair->limbs[1][joint]].rest.position, 0.5f);
}

// Legs carry on the line from the shoulders to the hips. Arms never point on past the shoulders.
static float shape_legginess(const heft_bone *bones, const shape_pair *pair,
                             const shape_pair *other) {
    return heft_dot(
        heft_normalize(heft_subtract(shape_middle(bones, pair, 0), shape_middle(bones, other, 0))),
        heft_subtract(shape_middle(bones, pair, 2), shape_middle(bones, pair, 0)));
}

// The way the toes point, or else the knees; or +Z, as in glTF.
static heft_vec3 shape_forward(const shape_tree *tree, const shape_pair *legs, heft_vec3 up) {
    const uint32_t *leg = legs->limbs[0];
    const heft_vec3 line = shape_span(tree->bones, leg[0], leg[2]);
    const heft_vec3 toes =
        tree->next[leg[2]] == HEFT_NO_BONE
            ? heft_v3(0, 0, 0)
            : heft_reject(shape_span(tree->bones, leg[2], tree->next[leg[2]]), up);
    const heft_vec3 knee =
        heft_reject(shape_span(tree->bones, leg[0], leg[1]), heft_normalize(line));
    const float least = 0.01f * heft_length(line);
    if (heft_length(toes) > least) {
        return toes;
    }
    return heft_length(knee) > least ? knee : heft_v3(0, -0.1f, 1);
}

static void shape_take_pair(const shape_tree *tree, const shape_pair *pair, heft_vec3 right,
                            uint32_t *left_limb, uint32_t *right_limb) {
    const uint32_t named = heft_bone_side(tree->bones[pair->limbs[0][0]].name);
    const bool first_is_left =
        named <= HEFT_RIGHT
            ? named == HEFT_LEFT
            : heft_dot(shape_span(tree->bones, pair->limbs[0][0], pair->limbs[1][0]), right) > 0.0f;
    for (int i = 0; i < 3; i++) {
        left_limb[i] = left_limb[i] == HEFT_NO_BONE ? pair->limbs[!first_is_left][i] : left_limb[i];
        right_limb[i] =
            right_limb[i] == HEFT_NO_BONE ? pair->limbs[first_is_left][i] : right_limb[i];
    }
}

void heft_bones_find_limbs_by_shape(const heft_skeleton *skeleton, uint32_t *found) {
    shape_tree tree;
    shape_measure(&tree, skeleton);
    const shape_pair first = shape_find_pair(&tree, &(shape_pair){0});
    const shape_pair second = shape_find_pair(&tree, &first);
    if (second.size == 0.0f) {
        return;
    }
    const bool legs_first =
        shape_legginess(tree.bones, &first, &second) > shape_legginess(tree.bones, &second, &first);
    const shape_pair *legs = legs_first ? &first : &second;
    const shape_pair *arms = legs_first ? &second : &first;
    const heft_vec3 up = heft_normalize(
        heft_subtract(shape_middle(tree.bones, arms, 0), shape_middle(tree.bones, legs, 2)));
    const heft_vec3 right = heft_cross(shape_forward(&tree, legs, up), up);
    shape_take_pair(&tree, legs, right, &found[HEFT_JOINT_LEFT_THIGH],
                    &found[HEFT_JOINT_RIGHT_THIGH]);
    shape_take_pair(&tree, arms, right, &found[HEFT_JOINT_LEFT_UPPER_ARM],
                    &found[HEFT_JOINT_RIGHT_UPPER_ARM]);
}

// Where the ways up from two bones meet.
static uint32_t shape_fork(const heft_bone *bones, uint32_t a, uint32_t b) {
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
static uint32_t shape_between(const heft_bone *bones, uint32_t top, uint32_t bone) {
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

// The second bone, or the only one, of the chain that rises highest from the chest between the
// arms.
static uint32_t shape_find_head(const shape_tree *tree, const uint32_t *found) {
    const uint32_t chest = found[HEFT_JOINT_CHEST];
    const heft_vec3 up = shape_span(tree->bones, found[HEFT_JOINT_HIPS], chest);
    uint32_t head = HEFT_NO_BONE;
    float highest = 0.0f;
    for (uint32_t bone = chest + 1; bone < tree->count; bone++) {
        const uint32_t top = tree->next[bone] == HEFT_NO_BONE ? bone : tree->next[bone];
        const float height = heft_dot(shape_span(tree->bones, chest, top), up);
        if (tree->bones[bone].parent == chest && height > highest &&
            !heft_bone_is_under(tree->bones, found[HEFT_JOINT_LEFT_UPPER_ARM], bone) &&
            !heft_bone_is_under(tree->bones, found[HEFT_JOINT_RIGHT_UPPER_ARM], bone)) {
            highest = height;
            head = top;
        }
    }
    return head;
}

// The trunk goes by where the limbs fork, whatever its bones are called, so that every joint
// carries just what it does in the host's skeleton.
void heft_bones_find_trunk(const heft_skeleton *skeleton, uint32_t *found) {
    const heft_bone *bones = skeleton->bones;
    shape_tree tree;
    shape_measure(&tree, skeleton);
    heft_bone_fill(&found[HEFT_JOINT_CHEST], shape_fork(bones, found[HEFT_JOINT_LEFT_UPPER_ARM],
                                                        found[HEFT_JOINT_RIGHT_UPPER_ARM]));
    const uint32_t chest = found[HEFT_JOINT_CHEST];
    const uint32_t pelvis =
        shape_fork(bones, found[HEFT_JOINT_LEFT_THIGH], found[HEFT_JOINT_RIGHT_THIGH]);
    heft_bone_fill(&found[HEFT_JOINT_HIPS],
                   chest == HEFT_NO_BONE ? pelvis : shape_fork(bones, pelvis, chest));
    if (chest == HEFT_NO_BONE || found[HEFT_JOINT_HIPS] == HEFT_NO_BONE) {
        return;
    }
    heft_bone_fill(&found[HEFT_JOINT_SPINE], shape_between(bones, found[HEFT_JOINT_HIPS], chest));
    heft_bone_fill(&found[HEFT_JOINT_HEAD], shape_find_head(&tree, found));
    heft_bone_fill(&found[HEFT_JOINT_NECK], shape_between(bones, chest, found[HEFT_JOINT_HEAD]));
    for (uint32_t side = 0; side < 2; side++) {
        heft_bone_fill(&found[heft_arm(side) - 1],
                       shape_between(bones, chest, found[heft_arm(side)]));
        const uint32_t foot = found[heft_leg(side) + 2];
        heft_bone_fill(&found[heft_leg(side) + 3], foot == HEFT_NO_BONE ? foot : tree.next[foot]);
    }
}
