// Checks a skeleton, and learns from its skin which bones are the body's own. Controls and the IK
// and FK copies of a limb move no vertex, whatever they are called, and so drop out here.
#include "body/bones.h"

#include <string.h>

#define TREE_LONGEST_END 2.5f  // times the bone before, for a last one with no skin
#define TREE_LEAST_SHARE 0.05f // of a vertex's weight, for a bone to count as moving it

heft_status heft_check_bones(const heft_bone *bones, uint32_t count) {
    if (!bones || count > HEFT_MAX_BONES) {
        return bones ? HEFT_ERROR_LIMIT : HEFT_ERROR_NULL;
    }
    for (uint32_t bone = 0; bone < count; bone++) {
        const heft_status status = heft_check_transforms(&bones[bone].rest, 1);
        if (status != HEFT_OK ||
            (bones[bone].parent >= bone && bones[bone].parent != HEFT_NO_BONE)) {
            return status != HEFT_OK ? status : HEFT_ERROR_INDEX;
        }
    }
    return HEFT_OK;
}

static heft_status tree_check_skin(const heft_skin *skin, uint32_t bone_count) {
    if (!skin->vertices && skin->vertex_count > 0) {
        return HEFT_ERROR_NULL;
    }
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const heft_skin_vertex *vertex = &skin->vertices[i];
        heft_status status = HEFT_CHECK_NUMBERS(&vertex->position);
        if (status == HEFT_OK) {
            status = heft_check_floats(vertex->weights, 4);
        }
        for (int k = 0; k < 4 && status == HEFT_OK; k++) {
            if (vertex->weights[k] < 0.0f) {
                status = HEFT_ERROR_RANGE;
            } else if (vertex->weights[k] > 0.0f && vertex->bones[k] >= bone_count) {
                status = HEFT_ERROR_INDEX;
            }
        }
        if (status != HEFT_OK) {
            return status;
        }
    }
    return HEFT_OK;
}

heft_status heft_check_skeleton(const heft_skeleton *skeleton) {
    if (!skeleton || (!skeleton->skins && skeleton->skin_count > 0)) {
        return HEFT_ERROR_NULL;
    }
    const float sizes[] = {skeleton->scale, skeleton->height};
    heft_status status = heft_check_bones(skeleton->bones, skeleton->count);
    if (status == HEFT_OK) {
        status = heft_check_floats(sizes, 2);
    }
    for (uint32_t i = 0; i < skeleton->skin_count && status == HEFT_OK; i++) {
        status = tree_check_skin(&skeleton->skins[i], skeleton->count);
    }
    return status == HEFT_OK && heft_min(sizes[0], sizes[1]) < 0.0f ? HEFT_ERROR_RANGE : status;
}

uint32_t heft_skin_main_bone(const heft_skin_vertex *vertex) {
    int best = 0;
    for (int i = 1; i < 4; i++) {
        if (vertex->weights[i] > vertex->weights[best]) {
            best = i;
        }
    }
    return vertex->weights[best] > 0.0f ? vertex->bones[best] : HEFT_NO_BONE;
}

static void tree_mark_skin(heft_bone_tree *tree, const heft_skin *skin) {
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const heft_skin_vertex *vertex = &skin->vertices[i];
        const float *weights = vertex->weights;
        const float total = weights[0] + weights[1] + weights[2] + weights[3];
        for (int k = 0; k < 4; k++) {
            if (weights[k] > TREE_LEAST_SHARE * total) {
                const bool blends = weights[k] < (1.0f - TREE_LEAST_SHARE) * total;
                tree->flags[vertex->bones[k]] |= HEFT_BONE_MOVES |
                                                 (skin->rigid ? 0 : HEFT_BONE_SOFT) |
                                                 (blends ? HEFT_BONE_BLENDS : 0);
                tree->skinned = true;
            }
        }
    }
}

// A rigid mesh, which may be a helmet or a shield, speaks only for a bone with no other skin.
static void tree_measure_skin(heft_bone_tree *tree, const heft_skin *skin, float *counts) {
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const uint32_t bone = heft_skin_main_bone(&skin->vertices[i]);
        if (bone != HEFT_NO_BONE && !(skin->rigid && (tree->flags[bone] & HEFT_BONE_SOFT))) {
            const heft_vec3 point = skin->vertices[i].position;
            counts[bone] += 1.0f;
            tree->centres[bone] = heft_lerp(tree->centres[bone], point, 1.0f / counts[bone]);
            tree->reaches[bone] =
                heft_max(tree->reaches[bone], heft_distance(point, heft_bone_place(tree, bone)));
        }
    }
}

// A mesh's own node may hang on a bone with its origin anywhere, and so ends no chain.
static bool tree_is_in_step(const heft_bone_tree *tree, uint32_t bone) {
    const uint32_t parent = tree->bones[bone].parent;
    const uint32_t above = tree->bones[parent].parent;
    return !tree->skinned || above == HEFT_NO_BONE ||
           heft_bone_gap(tree, parent, bone) <
               TREE_LONGEST_END * heft_bone_gap(tree, above, parent);
}

static void tree_mark_real(heft_bone_tree *tree) {
    bool carries[HEFT_MAX_BONES] = {false};
    for (uint32_t bone = tree->count; bone-- > 0;) {
        const uint32_t parent = tree->bones[bone].parent;
        if (carries[bone] || (tree->flags[bone] & HEFT_BONE_MOVES)) {
            tree->flags[bone] |= HEFT_BONE_REAL;
            carries[parent == HEFT_NO_BONE ? bone : parent] = true;
        }
    }
    // A hand, a toe or the top of the head may have no skin, yet it ends a chain that has.
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        const uint32_t parent = tree->bones[bone].parent;
        if (parent != HEFT_NO_BONE && (tree->flags[parent] & HEFT_BONE_REAL) && !carries[parent] &&
            tree_is_in_step(tree, bone) &&
            heft_bone_role_of(tree->bones[bone].name) != HEFT_ROLE_CONTROL) {
            tree->flags[bone] |= HEFT_BONE_REAL;
        }
    }
}

static void tree_find_chains(heft_bone_tree *tree, float *lengths) {
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        lengths[bone] = 0.0f;
    }
    for (uint32_t bone = tree->count; bone-- > 0;) {
        const uint32_t parent = tree->bones[bone].parent;
        if (parent != HEFT_NO_BONE && (tree->flags[bone] & HEFT_BONE_REAL)) {
            const float length = lengths[bone] + heft_bone_gap(tree, parent, bone);
            if (length >= lengths[parent] && length > 0.0f) {
                lengths[parent] = length;
                tree->next[parent] = (uint16_t)bone;
            }
        }
    }
}

void heft_bone_tree_init(heft_bone_tree *tree, const heft_skeleton *skeleton, bool use_skin) {
    const uint32_t skin_count = use_skin ? skeleton->skin_count : 0;
    float scratch[HEFT_MAX_BONES] = {0};
    memset(tree, 0, sizeof *tree);
    tree->skeleton = skeleton;
    tree->bones = skeleton->bones;
    tree->count = skeleton->count;
    for (uint32_t i = 0; i < skin_count; i++) {
        tree_mark_skin(tree, &skeleton->skins[i]);
    }
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        tree->centres[bone] = heft_bone_place(tree, bone);
        if (!tree->skinned && heft_bone_role_of(tree->bones[bone].name) != HEFT_ROLE_CONTROL) {
            tree->flags[bone] = HEFT_BONE_MOVES;
        }
    }
    for (uint32_t i = 0; i < skin_count; i++) {
        tree_measure_skin(tree, &skeleton->skins[i], scratch);
    }
    tree_mark_real(tree);
    tree_find_chains(tree, scratch);
}
