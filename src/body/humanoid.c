// Fits the rig to a host's skeleton.
#include "body/skin.h"

#define HUMANOID_HEAD_HEIGHT 1.49f // m from the ankles to the head's joint, in a person of 1.8 m
#define HUMANOID_HEIGHT 1.8f
#define HUMANOID_SHORTEST_SKIN 1.4f // m, on a skeleton of a person's size
#define HUMANOID_TALLEST_SKIN 5.0f
#define HUMANOID_SNAP 0.95f  // the cosine within which a direction is taken for an axis
#define HUMANOID_STUMP 0.05f // of the forearm, from a wrist that moves no skin to its palm

static heft_vec3 humanoid_snap(heft_vec3 direction) {
    const heft_vec3 unit = heft_normalize(direction);
    const heft_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        if (fabsf(heft_dot(unit, axes[i])) > HUMANOID_SNAP) {
            return heft_normalize(heft_scale(axes[i], heft_dot(unit, axes[i])));
        }
    }
    return unit;
}

// Sets the frame and scale, and moves `places` into them. False for what has no height.
static bool humanoid_stand_up(heft_humanoid *humanoid, float scale, heft_vec3 *places) {
    const heft_vec3 ankles = heft_joints_middle(places, HEFT_JOINT_LEFT_FOOT);
    const heft_vec3 hips = heft_joints_middle(places, HEFT_JOINT_LEFT_THIGH);
    const heft_vec3 legs = heft_subtract(hips, ankles);
    const heft_vec3 trunk =
        heft_subtract(heft_joints_middle(places, HEFT_JOINT_LEFT_UPPER_ARM), hips);
    const heft_vec3 up = humanoid_snap(heft_add(legs, trunk));
    const heft_vec3 right =
        humanoid_snap(heft_subtract(places[HEFT_JOINT_RIGHT_THIGH], places[HEFT_JOINT_LEFT_THIGH]));
    const float height = heft_dot(heft_subtract(places[HEFT_JOINT_HEAD], ankles), up);
    if (!(height > 1e-6f)) {
        return false;
    }
    // The model's origin is taken for its floor if it is a likely way below the ankles.
    const float leg = heft_length(legs);
    const float ankle = heft_dot(ankles, up) > 0.02f * leg && heft_dot(ankles, up) < 0.5f * leg
                            ? heft_dot(ankles, up)
                            : 0.1f * leg;
    const heft_vec3 floor = heft_add_scaled(hips, up, -heft_dot(legs, up) - ankle);
    humanoid->scale = scale > 0.0f ? scale : HUMANOID_HEAD_HEIGHT / height;
    humanoid->frame = heft_transform_invert((heft_transform){
        heft_scale(floor, humanoid->scale), heft_quat_look(heft_cross(up, right), up)});
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        places[joint] =
            heft_transform_point(humanoid->frame, heft_scale(places[joint], humanoid->scale));
    }
    return true;
}

// A missing joint is put where its turning moves nothing: on its only child, or on its parent.
static void humanoid_place_missing(const heft_humanoid *humanoid, heft_vec3 *places) {
    const uint32_t *bones = humanoid->bones;
    places[HEFT_JOINT_HIPS] = heft_joints_middle(places, HEFT_JOINT_LEFT_THIGH);
    if (bones[HEFT_JOINT_CHEST] == HEFT_NO_BONE) {
        const bool has_spine = bones[HEFT_JOINT_SPINE] != HEFT_NO_BONE;
        places[HEFT_JOINT_CHEST] = places[has_spine ? HEFT_JOINT_SPINE : HEFT_JOINT_HIPS];
    }
    const uint32_t on_child[] = {HEFT_JOINT_SPINE, HEFT_JOINT_NECK, HEFT_JOINT_LEFT_SHOULDER,
                                 HEFT_JOINT_RIGHT_SHOULDER};
    for (size_t i = 0; i < sizeof on_child / sizeof *on_child; i++) {
        if (bones[on_child[i]] == HEFT_NO_BONE) {
            places[on_child[i]] = places[on_child[i] + 1];
        }
    }
    for (uint32_t side = 0; side < 2; side++) {
        heft_vec3 *leg = &places[heft_leg(side)];
        if (bones[heft_leg(side) + 2] == HEFT_NO_BONE) {
            // The shin's skin leans toward the toes that it includes.
            leg[2] = heft_v3(leg[1].x, leg[2].y, leg[1].z);
        }
        if (bones[heft_leg(side) + 3] == HEFT_NO_BONE) {
            leg[3] = heft_v3(leg[2].x, 0.25f * leg[2].y, leg[2].z - 0.15f * leg[0].y);
        }
    }
}

// Straightens a limb downward, and notes the turns that would put it back as it was modelled.
static void humanoid_fit_limb(heft_rig *rig, uint32_t limb, heft_quat *turns) {
    const heft_vec3 upper = rig->offsets[limb + 1];
    const heft_vec3 lower = rig->offsets[limb + 2];
    turns[limb] = heft_quat_between(heft_v3(0, -1, 0), upper);
    turns[limb + 1] = heft_quat_multiply(heft_quat_between(upper, lower), turns[limb]);
    turns[limb + 2] = turns[limb + 1];
    rig->offsets[limb + 1] = heft_v3(0, -heft_length(upper), 0);
    rig->offsets[limb + 2] = heft_v3(0, -heft_length(lower), 0);
}

static void humanoid_fit_rig(heft_rig *rig, const heft_vec3 *places, heft_quat *turns) {
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        rig->offsets[joint] = heft_subtract(places[joint], places[heft_joint_parent(joint)]);
        turns[joint] = heft_quat_identity();
    }
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t foot = heft_leg(side) + 2;
        humanoid_fit_limb(rig, heft_arm(side), turns);
        humanoid_fit_limb(rig, heft_leg(side), turns);
        // Feet are modelled flat, however the shin leans, but may be turned out.
        const heft_vec3 toe = rig->offsets[foot + 1];
        const float splay = toe.z < -fabsf(toe.x) ? heft_direction_angles(toe).yaw : 0.0f;
        turns[foot] = turns[foot + 1] = heft_quat_from_yaw(splay);
        rig->offsets[foot + 1] = heft_rotate(heft_quat_from_yaw(-splay), toe);
        const float forearm = -rig->offsets[heft_arm(side) + 2].y;
        rig->palms[side] = heft_v3(-0.09f * forearm * heft_side_sign(side), -0.32f * forearm, 0);
    }
    const float leg = heft_limb_length(rig, HEFT_JOINT_LEFT_THIGH);
    rig->offsets[HEFT_JOINT_HIPS] =
        heft_v3(0, leg + places[HEFT_JOINT_LEFT_FOOT].y - rig->offsets[HEFT_JOINT_LEFT_THIGH].y, 0);
    rig->heel = rig->toe = 0.08f * leg;
    rig->body_width = 0.85f * fabsf(places[HEFT_JOINT_LEFT_UPPER_ARM].x);
    rig->body_depth = 0.75f * rig->body_width;
    rig->head_radius = 0.07f * places[HEFT_JOINT_HEAD].y;
}

static void humanoid_find_fingers(heft_humanoid *humanoid, const heft_bone *bones, uint32_t side,
                                  heft_quat hand_turn) {
    static const float finger_curls[] = {68.0f, 88.0f, 50.0f}; // degrees, from the knuckle out
    static const float thumb_curls[] = {28.0f, 24.0f, 30.0f};
    const uint32_t hand = heft_arm(side) + 2;
    const float sign = heft_side_sign(side);
    humanoid->finger_counts[side] = 0;
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        if (humanoid->carriers[bone] != hand || bone == humanoid->bones[hand] ||
            !heft_bone_is_digit(bones[bone].name)) {
            continue;
        }
        uint32_t depth = 0;
        for (uint32_t above = bones[bone].parent;
             above != HEFT_NO_BONE && humanoid->carriers[above] == hand;
             above = bones[above].parent) {
            depth += heft_bone_is_digit(bones[above].name);
        }
        if (depth > 2 || humanoid->finger_counts[side] == HEFT_MAX_FINGER_BONES) {
            continue;
        }
        const heft_vec3 curl =
            heft_bone_role_of(bones[bone].name) == HEFT_ROLE_THUMB
                ? heft_scale(heft_v3(-0.3f, 0.6f * sign, -0.75f * sign), thumb_curls[depth])
                : heft_v3(0, 0, -sign * finger_curls[depth]);
        const heft_quat to_bone = heft_quat_multiply(
            heft_quat_invert(heft_humanoid_in_frame(humanoid, bones[bone].rest).rotation),
            hand_turn);
        humanoid->fingers[side][humanoid->finger_counts[side]++] =
            (heft_finger_bone){bone, heft_rotate(to_bone, heft_scale(curl, HEFT_DEGREE))};
    }
}

// A made-up hand with no fingers is a part of the forearm's skin, and cannot turn. Its wrist was
// put in the palm, so that what it holds stays there.
static void humanoid_fit_stumps(heft_humanoid *humanoid) {
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t hand = heft_arm(side) + 2;
        bool bare = true;
        for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
            bare = bare && (humanoid->carriers[bone] != hand || humanoid->held[bone]);
        }
        if (bare) {
            humanoid->rig.palms[side] = heft_scale(humanoid->rig.offsets[hand], HUMANOID_STUMP);
        }
    }
}

static bool humanoid_fit(heft_humanoid *humanoid, const heft_bone_tree *tree,
                         const heft_bone_guess *guess, float scale) {
    const heft_skeleton *skeleton = tree->skeleton;
    heft_vec3 places[HEFT_JOINT_COUNT];
    heft_quat turns[HEFT_JOINT_COUNT];
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        humanoid->bones[joint] = guess->bones[joint];
        places[joint] = guess->places[joint];
    }
    if (!humanoid_stand_up(humanoid, scale, places)) {
        return false;
    }
    humanoid_place_missing(humanoid, places);
    humanoid_fit_rig(&humanoid->rig, places, turns);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const uint32_t bone = humanoid->bones[joint];
        humanoid->rests[joint] = (heft_transform){places[joint], turns[joint]};
        humanoid->binds[joint] =
            bone == HEFT_NO_BONE
                ? heft_transform_at(heft_v3(0, 0, 0))
                : heft_transform_relative(
                      humanoid->rests[joint],
                      heft_humanoid_in_frame(humanoid, skeleton->bones[bone].rest));
    }
    heft_bones_find_carriers(tree, humanoid);
    humanoid_fit_stumps(humanoid);
    humanoid_find_fingers(humanoid, skeleton->bones, HEFT_LEFT, turns[HEFT_JOINT_LEFT_HAND]);
    humanoid_find_fingers(humanoid, skeleton->bones, HEFT_RIGHT, turns[HEFT_JOINT_RIGHT_HAND]);
    return true;
}

// Takes a humanoid with its head at a person's height. Only a skin that is about as tall as that
// says how tall the character is.
static float humanoid_scale_to_height(const heft_humanoid *humanoid,
                                      const heft_skeleton *skeleton) {
    const float skin = heft_skin_height(humanoid, skeleton);
    const bool likely = skin > HUMANOID_SHORTEST_SKIN && skin < HUMANOID_TALLEST_SKIN;
    const float wanted = skeleton->height > 0.0f ? skeleton->height : HUMANOID_HEIGHT;
    return humanoid->scale * (wanted / (likely ? skin : HUMANOID_HEIGHT));
}

static heft_status humanoid_make(heft_humanoid *humanoid, const heft_skeleton *skeleton,
                                 uint32_t *missing) {
    const heft_status status = heft_check_skeleton(skeleton);
    if (status != HEFT_OK) {
        return status;
    }
    heft_bone_tree tree;
    const heft_bone_guess guess = heft_bones_search(&tree, skeleton);
    *missing = guess.unknown | guess.missing | (guess.upright ? guess.implausible : 0);
    if (guess.unknown != 0) {
        return HEFT_ERROR_INDEX;
    }
    humanoid->bone_count = skeleton->count;
    humanoid->doubts = heft_bone_guess_doubts(&guess);
    if (*missing != 0 || !guess.upright ||
        !humanoid_fit(humanoid, &tree, &guess, skeleton->scale)) {
        return HEFT_ERROR_NOT_HUMANOID;
    }
    if (skeleton->scale == 0.0f) {
        humanoid_fit(humanoid, &tree, &guess, humanoid_scale_to_height(humanoid, skeleton));
    }
    heft_skin_measure(humanoid, skeleton);
    return heft_check_rig(&humanoid->rig) == HEFT_OK ? HEFT_OK : HEFT_ERROR_RANGE;
}

heft_status heft_humanoid_init(heft_humanoid *humanoid, const heft_skeleton *skeleton,
                               uint32_t *missing) {
    heft_humanoid made = {0};
    uint32_t faulty = 0;
    const heft_status status =
        humanoid && skeleton ? humanoid_make(&made, skeleton, &faulty) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *humanoid = made;
    }
    if (missing) {
        *missing = faulty;
    }
    return status;
}
