// What a model's meshes say about its humanoid.
#ifndef HEFT_BODY_SKIN_H
#define HEFT_BODY_SKIN_H

#include "body/bones.h"

heft_status heft_check_skins(const heft_skeleton *skeleton);

// The bone with the most weight, or HEFT_NO_BONE for a vertex with none.
uint32_t heft_skin_main_bone(const heft_skin_vertex *vertex);

// m from its soles to its crown, standing straight; 0 with no skin.
float heft_skin_height(const heft_humanoid *humanoid, const heft_skeleton *skeleton);

// Corrects the rig's palms, soles and girths, wherever there is skin to measure.
void heft_skin_measure(heft_humanoid *humanoid, const heft_skeleton *skeleton);

#endif
