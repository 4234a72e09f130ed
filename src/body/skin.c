// Measures from the mesh what bones cannot tell, such as where the soles and palms are. The skin is
// stood straight, where every limb lies along an axis, so bounding boxes are all that is needed.
#include "body/skin.h"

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

static heft_vec3 skin_straight(const skin_stance *stance, const heft_skin_vertex *vertex) {
    const heft_vec3 modelled = heft_skin_modelled(stance->humanoid, vertex);
    heft_vec3 sum = {0};
    float total = 0.0f;
    for (int i = 0; i < 4; i++) {
        const heft_transform move =
            stance->moves[heft_skin_carrier(stance->humanoid, vertex->bones[i])];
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

static void skin_survey_mesh(skin_box *boxes, const skin_stance *stance, const heft_skin *skin) {
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const uint32_t bone = heft_skin_main_bone(&skin->vertices[i]);
        if (bone == HEFT_NO_BONE || stance->humanoid->held[bone]) {
            continue;
        }
        uint32_t joint = heft_skin_carrier(stance->humanoid, bone);
        joint -= joint == HEFT_JOINT_LEFT_TOE || joint == HEFT_JOINT_RIGHT_TOE ? 1 : 0;
        if (joint == HEFT_JOINT_SPINE) {
            joint = HEFT_JOINT_CHEST;
        }
        skin_widen(&boxes[joint], skin_straight(stance, &skin->vertices[i]));
    }
}

// A rigid mesh is something worn, unless that part of the body has no other.
static skin_survey skin_take_survey(const skin_stance *stance, const heft_skeleton *skeleton) {
    skin_survey survey = {.all = skin_no_box};
    skin_box rigid[HEFT_JOINT_COUNT + 1];
    for (uint32_t joint = 0; joint <= HEFT_JOINT_COUNT; joint++) {
        survey.of[joint] = rigid[joint] = skin_no_box;
    }
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        const heft_skin *skin = &skeleton->skins[i];
        if (!heft_humanoid_holds(stance->humanoid, skeleton, i)) {
            skin_survey_mesh(skin->rigid ? rigid : survey.of, stance, skin);
        }
    }
    survey.cloak = rigid[HEFT_JOINT_CHEST];
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        survey.of[joint] = skin_has(survey.of[joint]) ? survey.of[joint] : rigid[joint];
        // Long arms may hang below the feet.
        const bool arm = joint >= HEFT_JOINT_LEFT_SHOULDER && joint < HEFT_JOINT_LEFT_THIGH;
        if (skin_has(survey.of[joint]) && !arm) {
            skin_widen(&survey.all, survey.of[joint].low);
            skin_widen(&survey.all, survey.of[joint].high);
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
    // A foot with no skin of its own is in the shin's.
    const skin_box foot = survey->of[skin_has(survey->of[ankle]) ? ankle : ankle - 1];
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
