// Finds the humanoid in a Skeleton3D, and writes Heft's poses to its bones.
#ifndef HEFT_GODOT_PUPPET_H
#define HEFT_GODOT_PUPPET_H

#include "engine/call.h"

#include <heft/humanoid.h>

typedef struct puppet {
    gd_id skeleton;
    heft_humanoid humanoid;
    uint32_t count;
    bool hides_held;
    heft_bone bones[HEFT_MAX_BONES];  // parents first, and without their names
    int32_t indices[HEFT_MAX_BONES];  // Godot's, for each of those
    gd_affine shapes[HEFT_MAX_BONES]; // each one's turn and scale at rest, in the model's frame
} puppet;

typedef struct puppet_request {
    gd_value skeleton;
    gd_affine place;   // of the skeleton in the model's frame
    gd_value bone_map; // bones' names by joints' names
    float height;      // m to make it, or 0 to keep its size
    bool hides_held;   // hides meshes that its hands hold, such as a sword of its own
} puppet_request;

// On failure it returns the cause, and otherwise null. `doubt` gets what is only a guess, or null.
const char *puppet_bind(puppet *self, const puppet_request *request, const char **doubt);

typedef struct puppet_frame {
    const heft_pose *pose;
    gd_affine to_skeleton; // from the world, as the skeleton will be drawn
    bool arms_only;        // shrinks the rest away, for first person
} puppet_frame;

void puppet_write(const puppet *self, const puppet_frame *frame);

#endif
