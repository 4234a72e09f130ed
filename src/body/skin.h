// What a model's meshes say about its humanoid.
#ifndef HEFT_BODY_SKIN_H
#define HEFT_BODY_SKIN_H

#include "body/bones.h"

// The joint that moves a bone, or HEFT_JOINT_COUNT.
static inline uint32_t heft_skin_carrier(const heft_humanoid *humanoid, uint32_t bone) {
    return bone < humanoid->bone_count && humanoid->carriers[bone] < HEFT_JOINT_COUNT
               ? humanoid->carriers[bone]
               : HEFT_JOINT_COUNT;
}

// Where a vertex is as modelled, in the rig's frame.
static inline heft_vec3 heft_skin_modelled(const heft_humanoid *humanoid,
                                           const heft_skin_vertex *vertex) {
    return heft_transform_point(humanoid->frame, heft_scale(vertex->position, humanoid->scale));
}

// m from its soles to its crown, standing straight; 0 with no skin.
float heft_skin_height(const heft_humanoid *humanoid, const heft_skeleton *skeleton);

// Corrects the rig's palms, soles and girths, wherever there is skin to measure.
void heft_skin_measure(heft_humanoid *humanoid, const heft_skeleton *skeleton);

#endif
