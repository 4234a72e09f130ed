// Finds the hand or foot of a limb whose first two bones are known, or makes one up: where the
// fingers begin if they hang from the forearm, and else where the forearm's skin ends.
#include "body/bones.h"

#define ENDS_CLUSTER 0.45f     // of the forearm, within which fingers begin
#define ENDS_ON_AXIS 0.03f     // of the forearm, within which a twist bone lies
#define ENDS_WRIST 0.92f       // of the way to the nearest finger
#define ENDS_LOOSE_WITHIN 0.5f // of the lower bone, from the end of its skin to a loose foot

// The next bone down, past any twist bones.
static uint32_t ends_follow(const heft_bone_tree *tree, const uint32_t *limb) {
    uint32_t bone = heft_bone_next(tree, limb[1]);
    while (bone != HEFT_NO_BONE) {
        const uint32_t next = heft_bone_next(tree, bone);
        const bool halves =
            next != HEFT_NO_BONE && heft_bone_halves(tree, limb[1], bone, next) &&
            heft_bone_gap(tree, limb[1], bone) < 0.75f * heft_bone_gap(tree, limb[0], limb[1]);
        if (!halves && heft_bone_role_of(tree->bones[bone].name) != HEFT_ROLE_TWIST &&
            heft_bone_can_end(tree, limb, bone)) {
            break;
        }
        bone = next;
    }
    return bone;
}

// Whether `bone` is one of several fingers that hang from the forearm. Then `wrist` gets its place,
// from the elbow.
static bool ends_is_finger(const heft_bone_tree *tree, uint32_t elbow, uint32_t bone,
                           heft_vec3 *wrist) {
    const heft_vec3 lower = heft_bone_span(tree, elbow, bone);
    const float length = heft_length(lower);
    heft_vec3 sum = lower;
    float nearest = length;
    uint32_t children = 0;
    uint32_t others = 0;
    for (uint32_t other = 0; other < tree->count; other++) {
        if (other == bone || !(tree->flags[other] & HEFT_BONE_REAL)) {
            continue;
        }
        const heft_vec3 span = heft_bone_span(tree, elbow, other);
        const bool twists =
            heft_bone_next(tree, other) == HEFT_NO_BONE &&
            heft_length(heft_reject(span, heft_normalize(lower))) < ENDS_ON_AXIS * length;
        children += tree->bones[other].parent == bone;
        if (tree->bones[other].parent == tree->bones[bone].parent && !twists &&
            heft_distance(span, lower) < ENDS_CLUSTER * length) {
            others++;
            sum = heft_add(sum, span);
            nearest = heft_min(nearest, heft_length(span));
        }
    }
    *wrist = heft_scale(heft_normalize(sum), ENDS_WRIST * nearest);
    return heft_bone_is_digit(tree->bones[bone].name) || (children < 2 && others > 0);
}

static bool ends_is_on_a_limb(const heft_bone_tree *tree, const uint32_t *found, uint32_t bone) {
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t *limb = &found[heft_limb_at(i)];
        if (heft_bone_is_under(tree->bones, bone, limb[0]) ||
            heft_bone_is_under(tree->bones, bone, limb[2]) ||
            heft_bone_is_under(tree->bones, limb[0], bone)) {
            return true;
        }
    }
    return false;
}

// A bone with skin that hangs from elsewhere, for the artist's IK, and lies where the limb ends.
static uint32_t ends_find_loose(const heft_bone_tree *tree, const uint32_t *found,
                                const uint32_t *limb) {
    const heft_vec3 lower = heft_bone_extent(tree, limb[1]);
    float nearest = ENDS_LOOSE_WITHIN * heft_length(lower);
    uint32_t best = HEFT_NO_BONE;
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        const float distance = heft_distance(heft_bone_span(tree, limb[1], bone), lower);
        if (tree->reaches[bone] > 0.0f && distance < nearest &&
            !heft_bone_is_under(tree->bones, bone, best) && !ends_is_on_a_limb(tree, found, bone)) {
            nearest = distance;
            best = bone;
        }
    }
    return best;
}

static void ends_find(const heft_bone_tree *tree, heft_bone_guess *guess, uint32_t joint) {
    uint32_t *limb = &guess->bones[joint];
    heft_vec3 lower = heft_bone_estimate_end(tree, limb);
    const uint32_t below = ends_follow(tree, limb);
    heft_vec3 wrist;
    if (below != HEFT_NO_BONE && ends_is_finger(tree, limb[1], below, &wrist)) {
        lower = wrist;
    } else {
        heft_bone_fill(&limb[2], below);
        heft_bone_fill(&limb[2], ends_find_loose(tree, guess->bones, limb));
    }
    guess->places[joint + 2] = heft_add(heft_bone_place(tree, limb[1]), lower);
}

// A bone with skin may hang from a control at the same place, which then carries the rest of the
// limb too, and is the joint; unless it also carries `other`.
static uint32_t ends_lift(const heft_bone_tree *tree, uint32_t bone, uint32_t other, float length) {
    const float same_place = 1e-3f * length;
    uint32_t parent = tree->bones[bone].parent;
    while (parent != HEFT_NO_BONE && !(tree->flags[parent] & HEFT_BONE_MOVES) &&
           heft_bone_gap(tree, parent, bone) <= same_place &&
           !heft_bone_is_under(tree->bones, other, parent)) {
        bone = parent;
        parent = tree->bones[bone].parent;
    }
    return bone;
}

void heft_bones_find_ends(const heft_bone_tree *tree, heft_bone_guess *guess) {
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t joint = heft_limb_at(i);
        uint32_t *limb = &guess->bones[joint];
        if (limb[0] == HEFT_NO_BONE || limb[1] == HEFT_NO_BONE) {
            continue;
        }
        ends_find(tree, guess, joint);
        const float length = heft_bone_gap(tree, limb[0], limb[1]);
        const uint32_t twin = guess->bones[heft_limb_at(i ^ 1u)];
        for (uint32_t k = 0; k < 3 && limb[k] != HEFT_NO_BONE; k++) {
            const char *mapped = tree->skeleton->names[joint + k];
            const bool given = mapped || tree->skeleton->numbers[joint + k] != 0;
            if (!given) {
                limb[k] = ends_lift(tree, limb[k], twin, length);
            }
            guess->places[joint + k] = heft_bone_place(tree, limb[k]);
            if (k == 2 && mapped && !*mapped) {
                limb[k] = HEFT_NO_BONE;
            }
        }
    }
}
