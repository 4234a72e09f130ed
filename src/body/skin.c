// Measures from the mesh what bones cannot tell, such as where the soles and palms are. The skin is
// stood straight, where every limb lies along an axis, so bounding boxes are all that is needed.
#include "body/skin.h"

#define SKIN_LONG_THING 0.3f   // of the head's height: no hand reaches so far from its wrist
#define SKIN_WHOLE_HAND 0.06f  // likewise: a hand reaches at least so far, and a ring is smaller
#define SKIN_IN_GRASP 0.15f    // likewise, from the wrist to the nearest corner of what it holds
#define SKIN_PALM_MIDDLE 0.48f // of the hand's length
#define SKIN_CLOAK_SHARE 0.6f  // of a rigid cloak's depth, since it flares below the shoulders

typedef struct skin_box {
    heft_vec3 low, high;
} skin_box;

// Toes count with their foot, and the waist with the chest.
typedef struct skin_survey {
    skin_box of[HEFT_JOINT_COUNT + 1];
    skin_box all;
    skin_box cloak; // rigid meshes on the chest
} skin_survey;

// For each joint and then for none: from the rig's frame as modelled to standing straight.
typedef struct skin_stance {
    const heft_humanoid *humanoid;
    heft_transform moves[HEFT_JOINT_COUNT + 1];
    heft_vec3 joints[HEFT_JOINT_COUNT];
} skin_stance;

static heft_status skin_check(const heft_skin *skin, uint32_t bone_count) {
    if (!skin->vertices && skin->vertex_count > 0) {
        return HEFT_ERROR_NULL;
    }
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const heft_skin_vertex *vertex = &skin->vertices[i];
        heft_status status = HEFT_CHECK_NUMBERS(&vertex->position);
        status = status == HEFT_OK ? heft_check_floats(vertex->weights, 4) : status;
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

heft_status heft_check_skins(const heft_skeleton *skeleton) {
    heft_status status = skeleton->skins || skeleton->skin_count == 0 ? HEFT_OK : HEFT_ERROR_NULL;
    for (uint32_t i = 0; i < skeleton->skin_count && status == HEFT_OK; i++) {
        status = skin_check(&skeleton->skins[i], skeleton->count);
    }
    return status;
}

uint32_t heft_skin_main_bone(const heft_skin_vertex *vertex) {
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = vertex->weights[i] > vertex->weights[best] ? i : best;
    }
    return vertex->weights[best] > 0.0f ? vertex->bones[best] : HEFT_NO_BONE;
}

static uint32_t skin_carrier(const heft_humanoid *humanoid, uint32_t bone) {
    return bone < humanoid->bone_count && humanoid->carriers[bone] < HEFT_JOINT_COUNT
               ? humanoid->carriers[bone]
               : HEFT_JOINT_COUNT;
}

static skin_stance skin_stand(const heft_humanoid *humanoid) {
    const heft_pose rest = heft_pose_rest(&humanoid->rig);
    skin_stance stance = {.humanoid = humanoid};
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const heft_transform straight = heft_body_joint(&humanoid->rig, &rest, joint);
        stance.joints[joint] = straight.position;
        stance.moves[joint] =
            heft_transform_multiply(straight, heft_transform_invert(humanoid->rests[joint]));
    }
    stance.moves[HEFT_JOINT_COUNT] = heft_transform_at(heft_v3(0, 0, 0));
    return stance;
}

static heft_vec3 skin_modelled(const heft_humanoid *humanoid, const heft_skin_vertex *vertex) {
    return heft_transform_point(humanoid->frame, heft_scale(vertex->position, humanoid->scale));
}

static heft_vec3 skin_straight(const skin_stance *stance, const heft_skin_vertex *vertex) {
    const heft_vec3 modelled = skin_modelled(stance->humanoid, vertex);
    heft_vec3 sum = {0};
    float total = 0.0f;
    for (int i = 0; i < 4; i++) {
        const heft_transform move = stance->moves[skin_carrier(stance->humanoid, vertex->bones[i])];
        sum = heft_add_scaled(sum, heft_transform_point(move, modelled), vertex->weights[i]);
        total += vertex->weights[i];
    }
    return heft_scale(sum, 1.0f / total);
}

static const skin_box skin_no_box = {{INFINITY, INFINITY, INFINITY},
                                     {-INFINITY, -INFINITY, -INFINITY}};

static void skin_widen(skin_box *box, heft_vec3 p) {
    box->low =
        heft_v3(heft_min(box->low.x, p.x), heft_min(box->low.y, p.y), heft_min(box->low.z, p.z));
    box->high =
        heft_v3(heft_max(box->high.x, p.x), heft_max(box->high.y, p.y), heft_max(box->high.z, p.z));
}

static bool skin_has(skin_box box) {
    return box.low.x <= box.high.x;
}

static float skin_width(skin_box box) {
    return box.high.x - box.low.x;
}

// How a mesh lies about one hand, as modelled.
typedef struct skin_grasp {
    bool within;             // no other joint carries any of it
    bool carried;            // the hand carries some
    bool one_bone;           // it cannot bend
    bool fingered;           // a finger moves it
    float nearest, farthest; // m from the wrist
    float hand_reach;        // the farthest of what the hand carries
    skin_box box;
} skin_grasp;

static bool skin_is_finger(const heft_humanoid *humanoid, uint32_t side, uint32_t bone) {
    for (uint32_t i = 0; i < humanoid->finger_counts[side] && i < HEFT_MAX_FINGER_BONES; i++) {
        if (humanoid->fingers[side][i].bone == bone) {
            return true;
        }
    }
    return false;
}

static skin_grasp skin_find_grasp(const heft_humanoid *humanoid, const heft_skin *skin,
                                  uint32_t side) {
    const uint32_t hand = heft_arm(side) + 2;
    skin_grasp grasp = {.within = true, .one_bone = true, .nearest = INFINITY, .box = skin_no_box};
    uint32_t first = HEFT_NO_BONE;
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const uint32_t bone = heft_skin_main_bone(&skin->vertices[i]);
        if (bone == HEFT_NO_BONE) {
            continue;
        }
        const uint32_t carrier = skin_carrier(humanoid, bone);
        const heft_vec3 point = skin_modelled(humanoid, &skin->vertices[i]);
        const float distance = heft_distance(point, humanoid->rests[hand].position);
        heft_bone_fill(&first, bone);
        grasp.one_bone = grasp.one_bone && bone == first;
        grasp.within = grasp.within && (carrier == hand || carrier == HEFT_JOINT_COUNT);
        grasp.nearest = heft_min(grasp.nearest, distance);
        grasp.farthest = heft_max(grasp.farthest, distance);
        skin_widen(&grasp.box, point);
        if (carrier == hand) {
            grasp.carried = true;
            grasp.fingered = grasp.fingered || skin_is_finger(humanoid, side, bone);
            grasp.hand_reach = heft_max(grasp.hand_reach, distance);
        }
    }
    return grasp;
}

// Whether a mesh other than `skin` is the hand itself: it has fingers, or goes on up the arm.
static bool skin_has_other_hand(const heft_humanoid *humanoid, const heft_skeleton *skeleton,
                                uint32_t skin, uint32_t side) {
    const float size = humanoid->rests[HEFT_JOINT_HEAD].position.y;
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        if (i != skin && !skeleton->skins[i].rigid) {
            const skin_grasp grasp = skin_find_grasp(humanoid, &skeleton->skins[i], side);
            if (grasp.hand_reach > SKIN_WHOLE_HAND * size &&
                (!grasp.within || grasp.fingered || skeleton->skins[skin].rigid)) {
                return true;
            }
        }
    }
    return false;
}

// What lies wholly in a hand is held if it is too long to be one, or if it is stiff and the hand is
// some other mesh. A mesh on a loose bone, which only the artist's constraints kept in the hand,
// is held if it lies there.
static bool skin_is_held(const heft_humanoid *humanoid, const heft_skeleton *skeleton,
                         uint32_t index) {
    const heft_skin *skin = &skeleton->skins[index];
    const float size = humanoid->rests[HEFT_JOINT_HEAD].position.y;
    for (uint32_t side = 0; side < 2; side++) {
        const skin_grasp grasp = skin_find_grasp(humanoid, skin, side);
        if (!grasp.within || grasp.fingered || !skin_has(grasp.box)) {
            continue;
        }
        if (!grasp.carried) {
            if (grasp.nearest < SKIN_IN_GRASP * size) {
                return true;
            }
            continue;
        }
        const bool large = heft_distance(grasp.box.low, grasp.box.high) > SKIN_WHOLE_HAND * size;
        return grasp.farthest > SKIN_LONG_THING * size ||
               ((skin->rigid || (grasp.one_bone && large)) &&
                skin_has_other_hand(humanoid, skeleton, index, side));
    }
    return false;
}

bool heft_humanoid_holds(const heft_humanoid *humanoid, const heft_skeleton *skeleton,
                         uint32_t skin) {
    if (!humanoid || !skeleton || !skeleton->skins || skin >= skeleton->skin_count ||
        humanoid->bone_count > HEFT_MAX_BONES) {
        return false;
    }
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        if (!skeleton->skins[i].vertices && skeleton->skins[i].vertex_count > 0) {
            return false;
        }
    }
    return skin_is_held(humanoid, skeleton, skin);
}

static void skin_survey_mesh(skin_survey *survey, const skin_stance *stance, const heft_skin *skin,
                             bool is_body) {
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const uint32_t bone = heft_skin_main_bone(&skin->vertices[i]);
        if (bone == HEFT_NO_BONE) {
            continue;
        }
        const heft_vec3 point = skin_straight(stance, &skin->vertices[i]);
        uint32_t joint = skin_carrier(stance->humanoid, bone);
        joint -= joint == HEFT_JOINT_LEFT_TOE || joint == HEFT_JOINT_RIGHT_TOE ? 1 : 0;
        joint = joint == HEFT_JOINT_SPINE ? HEFT_JOINT_CHEST : joint;
        if (is_body) {
            skin_widen(&survey->of[joint], point);
            skin_widen(&survey->all, point);
        } else if (joint == HEFT_JOINT_CHEST) {
            skin_widen(&survey->cloak, point);
        }
    }
}

// Rigid meshes are worn, unless the body has no others.
static skin_survey skin_take_survey(const skin_stance *stance, const heft_skeleton *skeleton) {
    skin_survey survey = {.all = skin_no_box, .cloak = skin_no_box};
    for (uint32_t joint = 0; joint <= HEFT_JOINT_COUNT; joint++) {
        survey.of[joint] = skin_no_box;
    }
    bool skinned = false;
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        skinned = skinned || !skeleton->skins[i].rigid;
    }
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        if (!skin_is_held(stance->humanoid, skeleton, i)) {
            skin_survey_mesh(&survey, stance, &skeleton->skins[i],
                             !skinned || !skeleton->skins[i].rigid);
        }
    }
    return survey;
}

float heft_skin_height(const heft_humanoid *humanoid, const heft_skeleton *skeleton) {
    const skin_stance stance = skin_stand(humanoid);
    const skin_box all = skin_take_survey(&stance, skeleton).all;
    return skin_has(all) ? all.high.y - all.low.y : 0.0f;
}

static float skin_bulk(skin_box box) {
    return skin_has(box) ? heft_distance(box.low, box.high) : INFINITY;
}

// The side whose mesh is plainly smaller, since the other may have a weapon or armour joined to it.
static uint32_t skin_barer_side(const skin_survey *survey, uint32_t left, uint32_t right) {
    const float plainly = 0.9f;
    return skin_bulk(survey->of[right]) < plainly * skin_bulk(survey->of[left]) ? right : left;
}

static void skin_measure_hands(heft_rig *rig, const skin_survey *survey, const heft_vec3 *joints) {
    const uint32_t wrist = skin_barer_side(survey, HEFT_JOINT_LEFT_HAND, HEFT_JOINT_RIGHT_HAND);
    const skin_box hand = survey->of[wrist];
    if (skin_has(hand)) {
        const float forearm = -rig->offsets[wrist].y;
        const float length =
            heft_clamp(joints[wrist].y - hand.low.y, 0.3f * forearm, 1.2f * forearm);
        const float inward = heft_clamp(0.3f * skin_width(hand), 0.02f, 0.04f);
        rig->palms[HEFT_LEFT] = heft_v3(inward, -SKIN_PALM_MIDDLE * length, 0);
        rig->palms[HEFT_RIGHT] = heft_v3(-inward, -SKIN_PALM_MIDDLE * length, 0);
        rig->hand_thickness = skin_width(hand);
    }
}

static void skin_measure_feet(heft_rig *rig, const skin_survey *survey, const heft_vec3 *joints) {
    const uint32_t ankle = skin_barer_side(survey, HEFT_JOINT_LEFT_FOOT, HEFT_JOINT_RIGHT_FOOT);
    const skin_box foot = survey->of[ankle];
    if (skin_has(foot)) {
        rig->heel = heft_clamp(foot.high.z - joints[ankle].z, 0.02f, 0.2f);
        rig->toe = heft_clamp(joints[ankle + 1].z - foot.low.z, 0.02f, 0.25f);
        rig->offsets[HEFT_JOINT_HIPS].y -= heft_min(foot.low.y, joints[ankle].y);
    }
}

// Of a limb that hangs straight down; 0 with no skin.
static float skin_limb_radius(const skin_survey *survey, uint32_t left, uint32_t right) {
    const skin_box limb = survey->of[skin_barer_side(survey, left, right)];
    const float across = heft_min(skin_width(limb), limb.high.z - limb.low.z);
    return skin_has(limb) ? heft_clamp(0.5f * across, 0.02f, 0.25f) : 0.0f;
}

static void skin_measure_girths(heft_rig *rig, const skin_survey *survey, const heft_vec3 *joints) {
    const skin_box chest = survey->of[HEFT_JOINT_CHEST];
    const skin_box waist = survey->of[HEFT_JOINT_HIPS];
    const skin_box head = survey->of[HEFT_JOINT_HEAD];
    if (skin_has(chest)) {
        const float cloak = heft_max(survey->cloak.high.z, chest.high.z);
        const float back = heft_mix(chest.high.z, cloak, SKIN_CLOAK_SHARE);
        rig->body_depth = heft_clamp(0.45f * (chest.high.z - chest.low.z), 0.05f, 0.4f);
        rig->back = heft_clamp(back - joints[HEFT_JOINT_CHEST].z, 0.05f, 0.5f);
    }
    if (skin_has(waist)) {
        rig->body_width = heft_clamp(0.5f * skin_width(waist), 0.05f, 0.5f);
    }
    if (skin_has(head)) {
        rig->head_radius = heft_clamp(0.55f * skin_width(head), 0.06f, 0.5f);
    }
    rig->arm_radius = skin_limb_radius(survey, HEFT_JOINT_LEFT_FOREARM, HEFT_JOINT_RIGHT_FOREARM);
    rig->leg_radius = skin_limb_radius(survey, HEFT_JOINT_LEFT_SHIN, HEFT_JOINT_RIGHT_SHIN);
}

void heft_skin_measure(heft_humanoid *humanoid, const heft_skeleton *skeleton) {
    const skin_stance stance = skin_stand(humanoid);
    const skin_survey survey = skin_take_survey(&stance, skeleton);
    skin_measure_girths(&humanoid->rig, &survey, stance.joints);
    skin_measure_hands(&humanoid->rig, &survey, stance.joints);
    skin_measure_feet(&humanoid->rig, &survey, stance.joints);
}
