// A VRM file says which node each of a humanoid's bones is.
#include "files/model/gltf/document.h"

#include "files/model/gltf/material_json.h"

#include <string.h>

// By heft_joint.
static const char *const bone_names[HEFT_JOINT_COUNT] = {
    "hips",          "spine",         "chest",         "neck",          "head",
    "leftShoulder",  "leftUpperArm",  "leftLowerArm",  "leftHand",      "rightShoulder",
    "rightUpperArm", "rightLowerArm", "rightHand",     "leftUpperLeg",  "leftLowerLeg",
    "leftFoot",      "leftToes",      "rightUpperLeg", "rightLowerLeg", "rightFoot",
    "rightToes"};

// VRM 1 has an object of bones, and VRM 0 a list.
static const json_t *find_node(const json_t *bones, const char *name) {
    const json_t *bone = json_object_get(bones, name);
    for (size_t i = 0; !bone && i < json_array_size(bones); i++) {
        const char *its = json_string_value(json_object_get(json_array_get(bones, i), "bone"));
        bone = its && strcmp(its, name) == 0 ? json_array_get(bones, i) : NULL;
    }
    const json_t *node = json_object_get(bone, "node");
    return json_is_integer(node) && json_integer_value(node) >= 0 ? node : NULL;
}

void gltf_read_humanoid(model *m, const json_t *root, const uint32_t *numbers, size_t count) {
    const json_t *vrm = gltf_extension(root, "VRMC_vrm");
    const json_t *bones = json_object_get(
        json_object_get(vrm ? vrm : gltf_extension(root, "VRM"), "humanoid"), "humanBones");
    for (size_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        // Heft's chest is the bone that carries the arms.
        const json_t *node = joint == HEFT_JOINT_CHEST ? find_node(bones, "upperChest") : NULL;
        if (!node) {
            node = find_node(bones, bone_names[joint]);
        }
        const size_t index = node ? (size_t)json_integer_value(node) : count;
        m->humanoid_nodes[joint] = index < count ? numbers[index] : MODEL_NONE;
    }
    m->has_humanoid_map = m->humanoid_nodes[HEFT_JOINT_HIPS] != MODEL_NONE;
}
