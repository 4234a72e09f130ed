// Finding the humanoid in a host's skeleton. `found` has a bone for each joint, or HEFT_NO_BONE.
#ifndef HEFT_BODY_BONES_H
#define HEFT_BODY_BONES_H

#include "body/body.h"

#include <heft/humanoid.h>

#define HEFT_TO_TWIN 4u      // from a left joint to the right one
#define HEFT_LONG_THING 0.3f // of the head's height: no hand reaches so far from its wrist

// The first joint of each limb, left before right.
static inline uint32_t heft_limb_at(uint32_t index) {
    return index < 2 ? heft_arm(index) : heft_leg(index - 2);
}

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

// Midway between a left joint and its twin.
static inline heft_vec3 heft_joints_middle(const heft_vec3 *places, uint32_t left) {
    return heft_lerp(places[left], places[left + HEFT_TO_TWIN], 0.5f);
}

// What a bone's name says it is for.
typedef enum heft_bone_role {
    HEFT_ROLE_NONE,
    HEFT_ROLE_FINGER,
    HEFT_ROLE_THUMB,
    HEFT_ROLE_TWIST,
    HEFT_ROLE_CONTROL, // an IK target, a pole, or a copy that only animators use
    HEFT_ROLE_WEAPON,
} heft_bone_role;

heft_bone_role heft_bone_role_of(const char *name);
// A heft_side, or 2 for a name that has none.
uint32_t heft_bone_side(const char *name);

static inline bool heft_bone_is_digit(const char *name) {
    const heft_bone_role role = heft_bone_role_of(name);
    return role == HEFT_ROLE_FINGER || role == HEFT_ROLE_THUMB;
}

enum {
    HEFT_BONE_MOVES = 1,  // it has skin; where there is none to go by, it is named as no control
    HEFT_BONE_REAL = 2,   // it moves, or carries a bone that does, or ends a chain that does
    HEFT_BONE_SOFT = 4,   // it has skin that is no rigid mesh
    HEFT_BONE_BLENDS = 8, // it shares a vertex with another bone
};

// A skeleton with what its skin says of each bone. Places are in the model's frame and unit.
typedef struct heft_bone_tree {
    const heft_skeleton *skeleton;
    const heft_bone *bones;
    uint32_t count;
    bool skinned;
    uint8_t flags[HEFT_MAX_BONES];
    uint16_t next[HEFT_MAX_BONES];     // see heft_bone_next
    heft_vec3 centres[HEFT_MAX_BONES]; // of the skin that it has most of; else its own place
    float reaches[HEFT_MAX_BONES];     // from it to the farthest of that skin
} heft_bone_tree;

void heft_bone_tree_init(heft_bone_tree *tree, const heft_skeleton *skeleton, bool use_skin);

// The bone with the most weight, or HEFT_NO_BONE for a vertex with none.
uint32_t heft_skin_main_bone(const heft_skin_vertex *vertex);

// The child on the longest way down through real bones, or HEFT_NO_BONE.
static inline uint32_t heft_bone_next(const heft_bone_tree *tree, uint32_t bone) {
    return tree->next[bone] == 0 ? HEFT_NO_BONE : tree->next[bone];
}

static inline heft_vec3 heft_bone_place(const heft_bone_tree *tree, uint32_t bone) {
    return tree->bones[bone].rest.position;
}

static inline heft_vec3 heft_bone_span(const heft_bone_tree *tree, uint32_t from, uint32_t to) {
    return heft_subtract(heft_bone_place(tree, to), heft_bone_place(tree, from));
}

static inline float heft_bone_gap(const heft_bone_tree *tree, uint32_t from, uint32_t to) {
    return heft_length(heft_bone_span(tree, from, to));
}

// From a bone to the far end of its skin; zero with none.
static inline heft_vec3 heft_bone_extent(const heft_bone_tree *tree, uint32_t bone) {
    const heft_vec3 way = heft_subtract(tree->centres[bone], heft_bone_place(tree, bone));
    return heft_scale(heft_normalize(way), tree->reaches[bone]);
}

// Whether the middle one of three bones only halves a straight bone, as a twist bone does.
static inline bool heft_bone_halves(const heft_bone_tree *tree, uint32_t a, uint32_t b,
                                    uint32_t c) {
    const heft_vec3 first = heft_bone_span(tree, a, b);
    return heft_distance(first, heft_bone_span(tree, b, c)) < 0.1f * heft_length(first);
}

// One reading of a skeleton. All but the arrays are sets of joints.
typedef struct heft_bone_guess {
    uint32_t bones[HEFT_JOINT_COUNT];
    heft_vec3 places[HEFT_JOINT_COUNT]; // of those with a bone, and of made-up hands and feet
    uint32_t unknown;                   // mapped to a bone that is not there
    uint32_t missing;                   // needed, and not found
    uint32_t implausible;               // found where no body has them
    uint32_t skinless;                  // these three are doubts: it moves none of the skin,
    uint32_t rivalled;                  // other limbs would do as well,
    uint32_t unsided;                   // or nothing says which way the body faces
    bool upright;
} heft_bone_guess;

static inline uint32_t heft_bone_guess_doubts(const heft_bone_guess *guess) {
    return guess->skinless | guess->rivalled | guess->unsided;
}

// The best reading of a skeleton that has been checked. Fills in `tree` too.
heft_bone_guess heft_bones_search(heft_bone_tree *tree, const heft_skeleton *skeleton);

// Its steps, in order. Each fills in only what is not found yet.
void heft_bones_find_by_name(const heft_bone_tree *tree, uint32_t *found);
void heft_bones_find_limbs_by_shape(const heft_bone_tree *tree, heft_bone_guess *guess);
void heft_bones_find_ends(const heft_bone_tree *tree, heft_bone_guess *guess);
void heft_bones_find_trunk(const heft_bone_tree *tree, heft_bone_guess *guess);
void heft_bones_sort_sides(const heft_bone_tree *tree, heft_bone_guess *guess);
void heft_bones_check_guess(const heft_bone_tree *tree, heft_bone_guess *guess);

// From an elbow or knee to where its limb seems to end, with no bone there to say.
heft_vec3 heft_bone_estimate_end(const heft_bone_tree *tree, const uint32_t limb[2]);

// Whether a hand or foot may be at `bone`, for a limb whose first two bones are known.
bool heft_bone_can_end(const heft_bone_tree *tree, const uint32_t limb[2], uint32_t bone);

// Fills in the `carriers` and `held` of a humanoid that has its `bones` and `rests`.
void heft_bones_find_carriers(const heft_bone_tree *tree, heft_humanoid *humanoid);

heft_status heft_check_bones(const heft_bone *bones, uint32_t count);
heft_status heft_check_skeleton(const heft_skeleton *skeleton);

#endif
