// Turns the chunks that are freed, and those that nothing holds any more, into pieces and crumbs.
#ifndef HEFT_STRUCTURE_RUBBLE_H
#define HEFT_STRUCTURE_RUBBLE_H

#include "structure/edit.h"

// `opening` is as heft_carve gives it.
bool heft_rubble_drop(heft_edit *edit, const heft_structure_hit_input *hit, dvec opening);

#endif
