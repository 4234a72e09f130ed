// Ragdolls: the bodies, masses, joints and limits of any rig, for the host's engine to simulate.
//
// The bodies are the rig's hitboxes, in the same order and frames. So a host can turn its hitboxes
// dynamic at a death, and whatever is stuck in them stays there.
#ifndef HEFT_RAGDOLL_H
#define HEFT_RAGDOLL_H

#include "hitbox.h"

// Holds a body to its parent. The origins of the two frames stay together. Their axes agree in the
// middle of the joint's range, so each limit reaches as far one way as the other. A limit is
// widened where the starting pose is past it.
typedef struct heft_ragdoll_joint {
    heft_transform in_parent, in_body; // X runs along the limb
    float twist;                       // rad about X
    float swing_y, swing_z;            // rad about Y and about Z: the half-angles of a cone
    uint32_t hinge;                    // 1 for an elbow or a knee, which turns about Z alone
} heft_ragdoll_joint;

typedef struct heft_ragdoll_body {
    heft_transform frame;     // in the world, at the start
    heft_vec3 velocity;       // m/s, likewise
    heft_vec3 spin;           // rad/s about the world's axes, likewise
    float mass;               // kg
    uint32_t parent;          // an earlier body; the first is its own parent and has no joint
    uint32_t ignores;         // bit N is set if it must not collide with body N
    heft_ragdoll_joint joint; // to the parent
} heft_ragdoll_body;

typedef struct heft_ragdoll {
    heft_hitboxes hitboxes; // the bodies' shapes
    heft_ragdoll_body bodies[HEFT_HITBOX_COUNT];
    heft_pose start; // the neck, collarbones, wrists, toes and fists stay as they are in it
} heft_ragdoll;

// Makes a ragdoll of `mass` kg in `pose`. With `previous`, the pose of `dt` seconds before, each
// body keeps its motion; with null it starts at rest.
HEFT_API heft_status heft_ragdoll_init(heft_ragdoll *ragdoll, const heft_rig *rig, float mass,
                                       const heft_pose *pose, const heft_pose *previous, float dt);

// Reads a pose from the bodies' frames in the world. No bone stretches, however far the engine has
// let its joints part. The root is under the hips, level with the lowest body.
HEFT_API heft_status heft_ragdoll_read(const heft_ragdoll *ragdoll,
                                       const heft_transform frames[HEFT_HITBOX_COUNT],
                                       heft_pose *pose);

#endif
