// Retargeting: finds the humanoid in a host's skeleton, and carries poses to and from it.
#ifndef HEFT_HUMANOID_H
#define HEFT_HUMANOID_H

#include "pose.h"

#define HEFT_NO_BONE UINT32_MAX
#define HEFT_MAX_BONES 1024
#define HEFT_MAX_FINGER_BONES 20

// A host's bone in a T pose, an A pose or anything between, with any axes and in any unit.
typedef struct heft_bone {
    const char *name;    // may be null
    uint32_t parent;     // an earlier bone, or HEFT_NO_BONE
    heft_transform rest; // in the model's frame, not the parent's
} heft_bone;

typedef struct heft_skin_vertex {
    heft_vec3 position; // with the bones at rest, in the model's frame and unit
    uint32_t bones[4];  // those with no weight are not read
    float weights[4];   // in any proportion; a vertex with none is passed over
} heft_skin_vertex;

// One of the model's meshes.
typedef struct heft_skin {
    const heft_skin_vertex *vertices;
    uint32_t vertex_count;
    uint32_t rigid; // 1 for a mesh that hangs on a bone with no weights of its own, as a helmet may
} heft_skin;

typedef struct heft_skeleton {
    const heft_bone *bones;
    uint32_t count; // up to HEFT_MAX_BONES
    float scale;    // metres in the model's unit; 0 to make it about 1.8 m tall
    // The user's map, by heft_joint: a bone's name, "#12" for the bone of that index, "" for no
    // bone, or null to have it found.
    const char *names[HEFT_JOINT_COUNT];
    // The file's own map, as in VRM, by heft_joint: a bone counted from 1, or 0. `names` overrides
    // it.
    uint32_t numbers[HEFT_JOINT_COUNT];
    // Optional. They tell real bones from controls, and give the palms, soles, girths and height.
    const heft_skin *skins;
    uint32_t skin_count;
    float height; // m to make it, when `scale` is 0; 0 for 1.8
} heft_skeleton;

typedef struct heft_finger_bone {
    uint32_t bone;
    heft_vec3 curl; // its turn in a fist, as axis times angle in its own frame
} heft_finger_bone;

typedef struct heft_humanoid {
    heft_rig rig; // its palms, feet and girths are measured from the skins, or else are estimates
    uint32_t bones[HEFT_JOINT_COUNT];       // HEFT_NO_BONE where the skeleton does without
    heft_transform binds[HEFT_JOINT_COUNT]; // each bone in its joint's frame
    heft_transform frame; // stands the model, once scaled, on the origin facing -Z
    float scale;          // metres in the model's unit
    heft_finger_bone fingers[2][HEFT_MAX_FINGER_BONES];
    uint32_t finger_counts[2];
    uint32_t bone_count;
    heft_transform rests[HEFT_JOINT_COUNT]; // each joint as modelled, once stood up by `frame`
    uint8_t carriers[HEFT_MAX_BONES]; // the heft_joint that moves each bone, or HEFT_JOINT_COUNT
    uint8_t held[HEFT_MAX_BONES];     // 1 for the bone of a weapon, whose skin the host should hide
    uint32_t doubts; // the set of joints that are only a guess, to warn the user of
} heft_humanoid;

// Finds the joints by the user's map, then by the evidence of the names, the shape of the tree and
// the skin, and checks the result. The spine, neck, shoulders and toes are optional, and a missing
// chest, hand or foot is made up. Left and right go by the way that the feet point.
//
// `missing`, if not null, gets the set of joints at fault: with HEFT_ERROR_INDEX, those mapped to a
// name that no bone has; with HEFT_ERROR_NOT_HUMANOID, those not found or out of all proportion, or
// none if they were found but do not stand upright.
HEFT_API heft_status heft_humanoid_init(heft_humanoid *humanoid, const heft_skeleton *skeleton,
                                        uint32_t *missing);

// Writes a sentence for the user: why heft_humanoid_init refuses a skeleton or what it doubts, with
// the joints and what to write in a map. Returns its length, as snprintf does; 0 with nothing to
// say.
HEFT_API uint32_t heft_humanoid_explain(const heft_skeleton *skeleton, char *text, uint32_t size);

// Whether one of the skeleton's skins is something in a hand, such as a rig's own sword, which the
// host should hide. It is left out of all measures. False for a null or unknown argument.
HEFT_API bool heft_humanoid_holds(const heft_humanoid *humanoid, const heft_skeleton *skeleton,
                                  uint32_t skin);

// Poses every bone of the same skeleton: `posed` gets one transform for each, in the world and in
// metres. Bones that are no joint follow their parents, and fingers close with the fists.
HEFT_API heft_status heft_humanoid_write(const heft_humanoid *humanoid, const heft_bone *bones,
                                         const heft_pose *pose, heft_transform *posed);

// The other way, for a host's clips: `posed` has each bone in the model's frame and unit, as
// `rest` does. The pose's root is the origin.
HEFT_API heft_status heft_humanoid_read(const heft_humanoid *humanoid, const heft_transform *posed,
                                        heft_pose *pose);

#endif
