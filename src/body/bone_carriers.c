// Gives each bone the joint that moves it. Most follow their parents. The rest go by where they
// are: fingers past a made-up wrist, and bones with skin that only the artist's constraints, which
// no file keeps, tied to the body.
#include "body/bones.h"

#include <float.h>

#define CARRIERS_NONE HEFT_JOINT_COUNT
#define CARRIERS_PAST_WRIST 0.95f // of the forearm

static uint32_t carriers_joint_of(const heft_humanoid *humanoid, uint32_t bone) {
    uint32_t joint = 0;
    while (joint < HEFT_JOINT_COUNT && humanoid->bones[joint] != bone) {
        joint++;
    }
    return joint;
}

static heft_vec3 carriers_in_frame(const heft_humanoid *humanoid, heft_vec3 point) {
    return heft_humanoid_in_frame(humanoid, heft_transform_at(point)).position;
}

// Where a joint's part of the body ends: at the next joint, or a little way on from a last one.
static heft_vec3 carriers_end(const heft_humanoid *humanoid, uint32_t joint) {
    const heft_transform *rests = humanoid->rests;
    if (joint + 1 < HEFT_JOINT_COUNT && heft_joint_parent(joint + 1) == joint) {
        return rests[joint + 1].position;
    }
    return heft_lerp(rests[joint - 1].position, rests[joint].position, 1.5f);
}

static uint32_t carriers_nearest(const heft_humanoid *humanoid, heft_vec3 point) {
    uint32_t best = HEFT_JOINT_HIPS;
    float nearest = INFINITY;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const heft_vec3 start = humanoid->rests[joint].position;
        const heft_vec3 part = heft_subtract(carriers_end(humanoid, joint), start);
        const float along =
            heft_dot(heft_subtract(point, start), part) / heft_max(heft_dot(part, part), FLT_MIN);
        const float distance =
            heft_distance(point, heft_add_scaled(start, part, heft_clamp(along, 0.0f, 1.0f)));
        if (distance <= nearest) {
            nearest = distance;
            best = joint;
        }
    }
    return best;
}

// The made-up hand or foot after `joint`, if `point` is past it; else the joint itself.
static uint32_t carriers_past_end(const heft_humanoid *humanoid, uint32_t joint, heft_vec3 point) {
    for (uint32_t i = 0; i < 4; i++) {
        if (joint == heft_limb_at(i) + 1 && humanoid->bones[joint + 1] == HEFT_NO_BONE) {
            const heft_vec3 start = humanoid->rests[joint].position;
            const heft_vec3 part = heft_subtract(humanoid->rests[joint + 1].position, start);
            const float along = heft_dot(heft_subtract(point, start), part);
            return along > CARRIERS_PAST_WRIST * heft_dot(part, part) ? joint + 1 : joint;
        }
    }
    return joint;
}

// A weapon's own bone is in a hand and has stiff skin, which is long or is named as a weapon.
static bool carriers_is_weapon(const heft_bone_tree *tree, const heft_humanoid *humanoid,
                               uint32_t bone) {
    const uint32_t joint = humanoid->carriers[bone];
    if (joint != HEFT_JOINT_LEFT_HAND && joint != HEFT_JOINT_RIGHT_HAND) {
        return false;
    }
    const uint32_t hand = humanoid->bones[joint];
    const uint32_t parent = tree->bones[bone].parent;
    if (bone == hand || (parent != HEFT_NO_BONE && humanoid->held[parent])) {
        return bone != hand;
    }
    const heft_bone_role role = heft_bone_role_of(tree->bones[bone].name);
    const bool is_long = tree->reaches[bone] * humanoid->scale >
                         HEFT_LONG_THING * humanoid->rests[HEFT_JOINT_HEAD].position.y;
    const bool stiff = !(tree->flags[bone] & HEFT_BONE_BLENDS);
    return role == HEFT_ROLE_WEAPON ||
           (is_long && stiff && heft_bone_next(tree, bone) == HEFT_NO_BONE);
}

void heft_bones_find_carriers(const heft_bone_tree *tree, heft_humanoid *humanoid) {
    const uint32_t hips = humanoid->bones[HEFT_JOINT_HIPS];
    // A root that stands in for the hips, down on the floor, says nothing about its children.
    const bool flat = carriers_in_frame(humanoid, heft_bone_place(tree, hips)).y <
                      0.5f * humanoid->rests[HEFT_JOINT_HIPS].position.y;
    bool loose[HEFT_MAX_BONES];
    for (uint32_t bone = 0; bone < tree->count; bone++) {
        const uint32_t parent = tree->bones[bone].parent;
        const heft_vec3 place = carriers_in_frame(humanoid, heft_bone_place(tree, bone));
        uint32_t joint = carriers_joint_of(humanoid, bone);
        loose[bone] =
            joint == CARRIERS_NONE ? parent == HEFT_NO_BONE || loose[parent] : bone == hips && flat;
        if (joint == CARRIERS_NONE && loose[bone] && tree->reaches[bone] > 0.0f &&
            !heft_bone_is_under(tree->bones, hips, bone)) {
            const heft_vec3 skin = carriers_in_frame(humanoid, tree->centres[bone]);
            joint = carriers_nearest(humanoid, heft_lerp(place, skin, 0.5f));
        } else if (joint == CARRIERS_NONE && parent != HEFT_NO_BONE) {
            joint = carriers_past_end(humanoid, humanoid->carriers[parent], place);
        }
        // A trunk of one bone turns with the shoulders, which are far from the joint. The thighs
        // are near it, and so shift little in the pelvis.
        const bool whole_trunk = bone == hips &&
                                 humanoid->bones[HEFT_JOINT_CHEST] == HEFT_NO_BONE &&
                                 humanoid->bones[HEFT_JOINT_SPINE] == HEFT_NO_BONE;
        const bool upper_trunk = bone == humanoid->bones[HEFT_JOINT_SPINE] &&
                                 humanoid->bones[HEFT_JOINT_CHEST] == HEFT_NO_BONE;
        humanoid->carriers[bone] = (uint8_t)(whole_trunk || upper_trunk ? HEFT_JOINT_CHEST : joint);
        humanoid->held[bone] = carriers_is_weapon(tree, humanoid, bone);
    }
}
