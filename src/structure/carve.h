// Cuts a hit's hole out of the chunks.
#ifndef HEFT_STRUCTURE_CARVE_H
#define HEFT_STRUCTURE_CARVE_H

#include "structure/edit.h"

// Leaves what is inside as chunks that are `freed`. `*opening` points out of the hole: it is about
// 1 long for a pit, and 0 for a hole that goes right through.
bool heft_carve(heft_edit *edit, const heft_structure_hit_input *hit, dvec *opening);

#endif
