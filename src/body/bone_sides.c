// Decides which limbs are the left ones by the way that the body faces. Names cannot be trusted for
// this: a mirrored root exchanges them, and so does an artist who named them as seen from the
// front.
#include "body/bones.h"

#include <float.h>

#define SIDES_CLEAR 0.02f // of the leg's length that feet or knees must stand out, to be believed
#define SIDES_HINT 0.01f  // the same where no name says otherwise
#define SIDES_CALF_FROM 0.4f // of the shin
#define SIDES_CALF_TO 0.85f

static bool sides_is_mapped(const heft_skeleton *skeleton, uint32_t left) {
    for (uint32_t i = 0; i < 2 * 3; i++) {
        const char *name = skeleton->names[left + HEFT_TO_TWIN * (i / 3) + i % 3];
        if (name && *name) {
            return true;
        }
    }
    return false;
}

// The skin that a bone carries between two depths under it.
typedef struct sides_band {
    uint32_t bone;
    heft_vec3 down; // a depth of 1
    float from, to;
} sides_band;

// How far the middle of that skin is ahead of the bone; 0 with none.
static float sides_skin_ahead(const heft_bone_tree *tree, sides_band band, heft_vec3 forward) {
    const heft_vec3 down =
        heft_scale(band.down, 1.0f / heft_max(heft_dot(band.down, band.down), FLT_MIN));
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t s = 0; s < tree->skeleton->skin_count && tree->skinned; s++) {
        const heft_skin *skin = &tree->skeleton->skins[s];
        for (uint32_t i = 0; i < skin->vertex_count; i++) {
            const heft_skin_vertex *vertex = &skin->vertices[i];
            const heft_vec3 point =
                heft_subtract(vertex->position, heft_bone_place(tree, band.bone));
            if (heft_dot(point, down) >= band.from && heft_dot(point, down) <= band.to &&
                heft_bone_is_under(tree->bones, heft_skin_main_bone(vertex), band.bone)) {
                low = heft_min(low, heft_dot(point, forward));
                high = heft_max(high, heft_dot(point, forward));
            }
        }
    }
    return low <= high ? 0.5f * (low + high) : 0.0f;
}

// A foot with no bone shows as the bottom of the shin's skin standing out from the calf.
static float sides_foot_ahead(const heft_bone_tree *tree, const uint32_t *leg, const heft_vec3 *at,
                              heft_vec3 forward) {
    const heft_vec3 down = heft_reject(heft_subtract(at[2], at[1]), forward);
    if (leg[2] != HEFT_NO_BONE) {
        return sides_skin_ahead(tree, (sides_band){leg[2], down, -INFINITY, INFINITY}, forward);
    }
    return sides_skin_ahead(tree, (sides_band){leg[1], down, 1.0f, INFINITY}, forward) -
           sides_skin_ahead(tree, (sides_band){leg[1], down, SIDES_CALF_FROM, SIDES_CALF_TO},
                            forward);
}

// How far the feet, or else the knees, stand out toward `forward`, in leg lengths.
static float sides_evidence(const heft_bone_tree *tree, const heft_bone_guess *guess,
                            heft_vec3 forward) {
    float feet = 0.0f;
    float knees = 0.0f;
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t *leg = &guess->bones[heft_leg(side)];
        const heft_vec3 *at = &guess->places[heft_leg(side)];
        const heft_vec3 line = heft_subtract(at[2], at[0]);
        const float share = 0.5f / heft_max(heft_length(line), FLT_MIN);
        feet += share * sides_foot_ahead(tree, leg, at, forward);
        if (leg[3] != HEFT_NO_BONE) {
            feet += share * heft_dot(heft_subtract(heft_bone_place(tree, leg[3]), at[2]), forward);
        }
        const heft_vec3 knee = heft_reject(heft_subtract(at[1], at[0]), heft_normalize(line));
        knees += leg[2] != HEFT_NO_BONE ? share * heft_dot(knee, forward) : 0.0f;
    }
    return fabsf(feet) > SIDES_CLEAR || fabsf(feet) > fabsf(knees) ? feet : knees;
}

// Exchanges the four joints from `left` with their twins.
static void sides_exchange(heft_bone_guess *guess, uint32_t left) {
    for (uint32_t joint = left; joint < left + HEFT_TO_TWIN; joint++) {
        const uint32_t bone = guess->bones[joint];
        const heft_vec3 place = guess->places[joint];
        guess->bones[joint] = guess->bones[joint + HEFT_TO_TWIN];
        guess->places[joint] = guess->places[joint + HEFT_TO_TWIN];
        guess->bones[joint + HEFT_TO_TWIN] = bone;
        guess->places[joint + HEFT_TO_TWIN] = place;
    }
}

static heft_vec3 sides_right(const heft_bone_guess *guess, uint32_t left) {
    return heft_subtract(guess->places[left + HEFT_TO_TWIN], guess->places[left]);
}

static bool sides_faces_backward(const heft_bone_tree *tree, heft_bone_guess *guess) {
    const heft_vec3 up = heft_subtract(heft_joints_middle(guess->places, HEFT_JOINT_LEFT_UPPER_ARM),
                                       heft_joints_middle(guess->places, HEFT_JOINT_LEFT_FOOT));
    const heft_vec3 forward =
        heft_normalize(heft_cross(up, sides_right(guess, HEFT_JOINT_LEFT_THIGH)));
    const bool named =
        heft_bone_side(tree->bones[guess->bones[HEFT_JOINT_LEFT_SHIN]].name) == HEFT_LEFT ||
        tree->skeleton->numbers[HEFT_JOINT_LEFT_THIGH] != 0;
    const float evidence = sides_evidence(tree, guess, forward);
    if (named || fabsf(evidence) > SIDES_HINT) {
        return evidence < (named ? -SIDES_CLEAR : 0.0f);
    }
    // A glTF model faces +Z, and one from Blender's own axes -Y.
    guess->unsided = 1u << HEFT_JOINT_LEFT_THIGH;
    return heft_dot(forward, heft_v3(0, -0.1f, 1)) < 0.0f;
}

// The user's map has the last word, on the limbs that it names.
void heft_bones_sort_sides(const heft_bone_tree *tree, heft_bone_guess *guess) {
    const bool backward = !sides_is_mapped(tree->skeleton, HEFT_JOINT_LEFT_THIGH) &&
                          sides_faces_backward(tree, guess);
    if (backward) {
        sides_exchange(guess, HEFT_JOINT_LEFT_THIGH);
    }
    if (!sides_is_mapped(tree->skeleton, HEFT_JOINT_LEFT_UPPER_ARM) &&
        heft_dot(sides_right(guess, HEFT_JOINT_LEFT_UPPER_ARM),
                 sides_right(guess, HEFT_JOINT_LEFT_THIGH)) < 0.0f) {
        sides_exchange(guess, HEFT_JOINT_LEFT_SHOULDER);
    }
}
