// The stress that a structure's own weight puts on its bonds.
#ifndef HEFT_STRUCTURE_STRESS_H
#define HEFT_STRUCTURE_STRESS_H

#include "structure/state.h"

typedef struct stress_answer {
    // By slot: the highest stress over its limit, among the bonds of which it is the smaller chunk.
    const float *loads;
    uint32_t slot_count;
    float bearable;                    // load: 1, or more where gluing has made the answer coarse
    float tension, compression, shear; // MPa: the highest anywhere
} stress_answer;

// Starts on the chunks that stand, which must not change while it lives. Null when memory runs out.
heft_stress *heft_stress_begin(const heft_structure *structure);

void heft_stress_release(heft_stress *stress); // null is allowed

// Works until it has done `granted` in all, in units of about 30 ns. `*answer` stays null unless
// that is enough. False when memory runs out.
bool heft_stress_work(heft_stress *stress, uint32_t granted, const stress_answer **answer);

#endif
