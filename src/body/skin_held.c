// Tells a mesh that a hand holds from the hand itself. It lies wholly in one hand, no finger moves
// it, and either it is far too long for a hand or some other mesh is the hand.
#include "body/skin.h"

// These are shares of the head's height.
#define HELD_FAR_TOO_LONG 0.45f
#define HELD_WHOLE_HAND \
    0.06f // a hand reaches at least so far from its wrist, and a ring is smaller

#define HELD_PAST_FOREARM 0.8f // of the way to a made-up wrist, for the middle of what it holds

// How a mesh lies about one hand, as modelled.
typedef struct held_grasp {
    bool within;   // the hand carries all of it
    bool one_bone; // it cannot bend
    bool fingered; // a finger moves it
    bool weapon;   // only weapons' bones move it
    float reach;   // m from the wrist to the farthest that the hand carries
    float size;    // m from one corner of that to the farthest other
} held_grasp;

static bool held_is_finger(const heft_humanoid *humanoid, uint32_t side, uint32_t bone) {
    for (uint32_t i = 0; i < humanoid->finger_counts[side] && i < HEFT_MAX_FINGER_BONES; i++) {
        if (humanoid->fingers[side][i].bone == bone) {
            return true;
        }
    }
    return false;
}

// A made-up hand has no bone, so what it holds hangs from the forearm's.
static held_grasp held_find_grasp(const heft_humanoid *humanoid, const heft_skin *skin,
                                  uint32_t side) {
    const uint32_t hand = heft_arm(side) + 2;
    const heft_vec3 wrist = humanoid->rests[hand].position;
    const heft_vec3 forearm = heft_subtract(wrist, humanoid->rests[hand - 1].position);
    const uint32_t also = humanoid->bones[hand] == HEFT_NO_BONE ? hand - 1 : hand;
    held_grasp grasp = {.within = true, .one_bone = true, .weapon = true};
    uint32_t first = HEFT_NO_BONE;
    heft_vec3 corner = {0};
    float along[2] = {INFINITY, -INFINITY}; // forearms from the wrist
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        const uint32_t bone = heft_skin_main_bone(&skin->vertices[i]);
        const uint32_t carrier = heft_skin_carrier(humanoid, bone);
        if (carrier != hand && carrier != also) {
            grasp.within = grasp.within && bone == HEFT_NO_BONE;
            continue;
        }
        const heft_vec3 point =
            heft_subtract(heft_skin_modelled(humanoid, &skin->vertices[i]), wrist);
        const float on = heft_dot(point, forearm) / heft_dot(forearm, forearm);
        if (first == HEFT_NO_BONE) {
            corner = point;
        }
        heft_bone_fill(&first, bone);
        along[0] = heft_min(along[0], on);
        along[1] = heft_max(along[1], on);
        grasp.one_bone = grasp.one_bone && bone == first;
        grasp.fingered = grasp.fingered || held_is_finger(humanoid, side, bone);
        grasp.weapon = grasp.weapon && humanoid->held[bone];
        grasp.reach = heft_max(grasp.reach, heft_length(point));
        grasp.size = heft_max(grasp.size, heft_distance(point, corner));
    }
    grasp.within = grasp.within && first != HEFT_NO_BONE &&
                   (also == hand || 1.0f + 0.5f * (along[0] + along[1]) > HELD_PAST_FOREARM);
    return grasp;
}

static bool held_is_in(const heft_humanoid *humanoid, const heft_skeleton *skeleton, uint32_t index,
                       uint32_t side) {
    const heft_skin *skin = &skeleton->skins[index];
    const float height = humanoid->rests[HEFT_JOINT_HEAD].position.y;
    const held_grasp grasp = held_find_grasp(humanoid, skin, side);
    if (!grasp.within || grasp.fingered) {
        return false;
    }
    if (grasp.weapon || grasp.reach > HELD_FAR_TOO_LONG * height) {
        return true;
    }
    const bool is_long = grasp.reach > HEFT_LONG_THING * height;
    if (!is_long && !skin->rigid && !(grasp.one_bone && grasp.size > HELD_WHOLE_HAND * height)) {
        return false;
    }
    // The hand has fingers, or goes on up the arm, or at least is more like a hand than this is.
    for (uint32_t i = 0; i < skeleton->skin_count; i++) {
        const held_grasp other = held_find_grasp(humanoid, &skeleton->skins[i], side);
        const bool likelier = (skin->rigid && !skeleton->skins[i].rigid) ||
                              (is_long && other.reach < HEFT_LONG_THING * height);
        if (other.reach > HELD_WHOLE_HAND * height && !other.weapon &&
            (!other.within || other.fingered || likelier)) {
            return true;
        }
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
    return held_is_in(humanoid, skeleton, skin, HEFT_LEFT) ||
           held_is_in(humanoid, skeleton, skin, HEFT_RIGHT);
}
