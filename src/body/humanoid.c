// Fits the rig to a host's skeleton, and carries poses between the two.
#include "body/skin.h"

#include <string.h>

#define HUMANOID_HEAD_HEIGHT 1.49f // m from the ankles to the head's joint, in a person of 1.8 m
#define HUMANOID_HEIGHT 1.8f
#define HUMANOID_SHORTEST_SKIN 1.4f // m, on a skeleton of a person's size
#define HUMANOID_TALLEST_SKIN 5.0f
#define HUMANOID_SNAP 0.95f   // the cosine within which a direction is taken for an axis
#define HUMANOID_UPRIGHT 0.6f // the least cosine between the legs and the trunk

#define HUMANOID_OPTIONAL                                                              \
    (1u << HEFT_JOINT_SPINE | 1u << HEFT_JOINT_NECK | 1u << HEFT_JOINT_LEFT_SHOULDER | \
     1u << HEFT_JOINT_RIGHT_SHOULDER | 1u << HEFT_JOINT_LEFT_TOE | 1u << HEFT_JOINT_RIGHT_TOE)

static heft_status humanoid_check_bones(const heft_bone *bones, uint32_t count) {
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

// Gives the set of joints whose name no bone has.
static uint32_t humanoid_take_map(const heft_skeleton *skeleton, uint32_t *found) {
    uint32_t unknown = 0;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const char *name = skeleton->names[joint];
        found[joint] = name ? HEFT_NO_BONE : skeleton->numbers[joint] - 1;
        unknown |= !name && skeleton->numbers[joint] > skeleton->count ? 1u << joint : 0;
        for (uint32_t bone = skeleton->count; name && *name && bone-- > 0;) {
            if (skeleton->bones[bone].name && strcmp(skeleton->bones[bone].name, name) == 0) {
                found[joint] = bone;
            }
        }
        unknown |= name && *name && found[joint] == HEFT_NO_BONE ? 1u << joint : 0;
    }
    return unknown;
}

// Gives the set of joints that are needed and not found. A bone serves the first joint only.
static uint32_t humanoid_find(const heft_skeleton *skeleton, uint32_t *found) {
    heft_bones_find_by_name(skeleton, found);
    heft_bones_find_limbs_by_shape(skeleton, found);
    heft_bones_find_trunk(skeleton, found);
    uint32_t missing = 0;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        bool refused = skeleton->names[joint] && !*skeleton->names[joint];
        for (uint32_t other = 0; other < HEFT_JOINT_COUNT; other++) {
            const bool yields = (HUMANOID_OPTIONAL >> joint & 1u) ||
                                (other < joint && !(HUMANOID_OPTIONAL >> other & 1u));
            refused = refused || (other != joint && yields && found[other] == found[joint]);
        }
        found[joint] = refused ? HEFT_NO_BONE : found[joint];
        missing |= found[joint] == HEFT_NO_BONE ? 1u << joint : 0;
    }
    return missing & ~HUMANOID_OPTIONAL;
}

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

// Midway between a left joint and its twin.
static heft_vec3 humanoid_middle(const heft_vec3 *places, uint32_t left) {
    return heft_lerp(places[left], places[left + 4], 0.5f);
}

// Sets the frame and scale, and moves `places` into them. False for what does not stand upright.
static bool humanoid_stand_up(heft_humanoid *humanoid, float scale, heft_vec3 *places) {
    const heft_vec3 ankles = humanoid_middle(places, HEFT_JOINT_LEFT_FOOT);
    const heft_vec3 hips = humanoid_middle(places, HEFT_JOINT_LEFT_THIGH);
    const heft_vec3 legs = heft_subtract(hips, ankles);
    const heft_vec3 trunk = heft_subtract(humanoid_middle(places, HEFT_JOINT_LEFT_UPPER_ARM), hips);
    const heft_vec3 up = humanoid_snap(heft_add(legs, trunk));
    const heft_vec3 right =
        humanoid_snap(heft_subtract(places[HEFT_JOINT_RIGHT_THIGH], places[HEFT_JOINT_LEFT_THIGH]));
    const float height = heft_dot(heft_subtract(places[HEFT_JOINT_HEAD], ankles), up);
    if (heft_dot(heft_normalize(legs), heft_normalize(trunk)) < HUMANOID_UPRIGHT ||
        !(height > 1e-6f)) {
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

// A missing joint is put on its child, where its turning moves nothing.
static void humanoid_place_missing(const heft_humanoid *humanoid, heft_vec3 *places) {
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (humanoid->bones[joint] != HEFT_NO_BONE) {
            continue;
        }
        if (joint == HEFT_JOINT_LEFT_TOE || joint == HEFT_JOINT_RIGHT_TOE) {
            const heft_vec3 ankle = places[joint - 1];
            places[joint] =
                heft_v3(ankle.x, 0.25f * ankle.y, ankle.z - 0.15f * places[joint - 3].y);
        } else {
            places[joint] = places[joint + 1];
        }
    }
    places[HEFT_JOINT_HIPS] = humanoid_middle(places, HEFT_JOINT_LEFT_THIGH);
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
    const uint32_t hand = humanoid->bones[heft_arm(side) + 2];
    const float sign = heft_side_sign(side);
    humanoid->finger_counts[side] = 0;
    for (uint32_t bone = hand + 1; bone < humanoid->bone_count; bone++) {
        const heft_digit digit = heft_bone_is_under(bones, bone, hand)
                                     ? heft_bone_digit(bones[bone].name)
                                     : HEFT_DIGIT_NONE;
        uint32_t depth = 0;
        for (uint32_t above = bones[bone].parent; digit != HEFT_DIGIT_NONE && above != hand;
             above = bones[above].parent) {
            depth += heft_bone_digit(bones[above].name) != HEFT_DIGIT_NONE;
        }
        if (digit == HEFT_DIGIT_NONE || depth > 2 ||
            humanoid->finger_counts[side] == HEFT_MAX_FINGER_BONES) {
            continue;
        }
        const heft_vec3 curl =
            digit == HEFT_DIGIT_THUMB
                ? heft_scale(heft_v3(-0.3f, 0.6f * sign, -0.75f * sign), thumb_curls[depth])
                : heft_v3(0, 0, -sign * finger_curls[depth]);
        const heft_quat to_bone = heft_quat_multiply(
            heft_quat_invert(heft_humanoid_in_frame(humanoid, bones[bone].rest).rotation),
            hand_turn);
        humanoid->fingers[side][humanoid->finger_counts[side]++] =
            (heft_finger_bone){bone, heft_rotate(to_bone, heft_scale(curl, HEFT_DEGREE))};
    }
}

static uint32_t humanoid_joint_of(const heft_humanoid *humanoid, uint32_t bone) {
    uint32_t joint = 0;
    while (joint < HEFT_JOINT_COUNT && humanoid->bones[joint] != bone) {
        joint++;
    }
    return joint;
}

static void humanoid_find_carriers(heft_humanoid *humanoid, const heft_bone *bones) {
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        const uint32_t joint = humanoid_joint_of(humanoid, bone);
        const bool follows = joint == HEFT_JOINT_COUNT && bones[bone].parent != HEFT_NO_BONE;
        humanoid->carriers[bone] =
            follows ? humanoid->carriers[bones[bone].parent] : (uint8_t)joint;
    }
}

static bool humanoid_fit(heft_humanoid *humanoid, const heft_skeleton *skeleton, float scale) {
    heft_vec3 places[HEFT_JOINT_COUNT] = {0};
    heft_quat turns[HEFT_JOINT_COUNT];
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (humanoid->bones[joint] != HEFT_NO_BONE) {
            places[joint] = skeleton->bones[humanoid->bones[joint]].rest.position;
        }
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
    humanoid_find_carriers(humanoid, skeleton->bones);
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
    heft_status status = humanoid_check_bones(skeleton->bones, skeleton->count);
    status = status == HEFT_OK ? heft_check_floats(&skeleton->scale, 1) : status;
    status = status == HEFT_OK ? heft_check_floats(&skeleton->height, 1) : status;
    status = status == HEFT_OK ? heft_check_skins(skeleton) : status;
    if (status != HEFT_OK || skeleton->scale < 0.0f || skeleton->height < 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    humanoid->bone_count = skeleton->count;
    *missing = humanoid_take_map(skeleton, humanoid->bones);
    if (*missing != 0) {
        return HEFT_ERROR_INDEX;
    }
    *missing = humanoid_find(skeleton, humanoid->bones);
    if (*missing != 0 || !humanoid_fit(humanoid, skeleton, skeleton->scale)) {
        return HEFT_ERROR_NOT_HUMANOID;
    }
    if (skeleton->scale == 0.0f) {
        humanoid_fit(humanoid, skeleton, humanoid_scale_to_height(humanoid, skeleton));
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

static heft_status humanoid_check(const heft_humanoid *humanoid) {
    bool sound = heft_check_rig(&humanoid->rig) == HEFT_OK &&
                 humanoid->bone_count <= HEFT_MAX_BONES &&
                 humanoid->finger_counts[0] <= HEFT_MAX_FINGER_BONES &&
                 humanoid->finger_counts[1] <= HEFT_MAX_FINGER_BONES;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        sound = sound && (humanoid->bones[joint] < humanoid->bone_count ||
                          humanoid->bones[joint] == HEFT_NO_BONE);
    }
    return sound ? HEFT_OK : HEFT_ERROR_STATE;
}

// A bone that is no joint, in its parent's frame. `cursors` walk the two lists of fingers.
static heft_transform humanoid_extra(const heft_humanoid *humanoid, const heft_bone *bones,
                                     const heft_pose *pose, uint32_t bone, uint32_t cursors[2]) {
    heft_transform local =
        heft_transform_relative(bones[bones[bone].parent].rest, bones[bone].rest);
    local.position = heft_scale(local.position, humanoid->scale);
    for (uint32_t side = 0; side < 2; side++) {
        if (cursors[side] < humanoid->finger_counts[side] &&
            humanoid->fingers[side][cursors[side]].bone == bone) {
            const heft_vec3 curl = heft_scale(humanoid->fingers[side][cursors[side]++].curl,
                                              heft_clamp(pose->fists[side], 0.0f, 1.0f));
            local.rotation = heft_quat_multiply(local.rotation, heft_quat_from_vector(curl));
        }
    }
    return local;
}

heft_status heft_humanoid_write(const heft_humanoid *humanoid, const heft_bone *bones,
                                const heft_pose *pose, heft_transform *posed) {
    heft_status status = humanoid && posed ? humanoid_check(humanoid) : HEFT_ERROR_NULL;
    status = status == HEFT_OK ? humanoid_check_bones(bones, humanoid->bone_count) : status;
    status = status == HEFT_OK ? heft_check_pose(pose) : status;
    if (status != HEFT_OK) {
        return status;
    }
    uint32_t cursors[2] = {0, 0};
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        const uint32_t joint = humanoid_joint_of(humanoid, bone);
        if (joint < HEFT_JOINT_COUNT) {
            posed[bone] = heft_transform_multiply(heft_body_joint(&humanoid->rig, pose, joint),
                                                  humanoid->binds[joint]);
        } else if (bones[bone].parent == HEFT_NO_BONE) {
            posed[bone] = heft_humanoid_in_frame(humanoid, bones[bone].rest);
        } else {
            posed[bone] = heft_transform_multiply(
                posed[bones[bone].parent], humanoid_extra(humanoid, bones, pose, bone, cursors));
        }
    }
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        posed[bone] = heft_transform_multiply(pose->root, posed[bone]);
    }
    return HEFT_OK;
}

heft_status heft_humanoid_read(const heft_humanoid *humanoid, const heft_transform *posed,
                               heft_pose *pose) {
    heft_status status = humanoid && posed && pose ? humanoid_check(humanoid) : HEFT_ERROR_NULL;
    status = status == HEFT_OK ? heft_check_transforms(posed, humanoid->bone_count) : status;
    if (status != HEFT_OK) {
        return status;
    }
    *pose = heft_pose_rest(&humanoid->rig);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (humanoid->bones[joint] != HEFT_NO_BONE) {
            const heft_transform place = heft_transform_multiply(
                heft_humanoid_in_frame(humanoid, posed[humanoid->bones[joint]]),
                heft_transform_invert(humanoid->binds[joint]));
            heft_body_set_rotation(pose, joint, place.rotation);
            pose->hips = joint == HEFT_JOINT_HIPS ? place.position : pose->hips;
        }
    }
    pose->fists[HEFT_LEFT] = pose->fists[HEFT_RIGHT] = 0.5f;
    return HEFT_OK;
}
