// Anchors, and the islands of chunks that hang together.
#ifndef HEFT_STRUCTURE_SUPPORT_H
#define HEFT_STRUCTURE_SUPPORT_H

#include "structure/edit.h"

heft_status heft_support_check(const heft_anchors *anchors);

// Anchors a new structure, whose slots' `sites` tell how deep its chunks are.
bool heft_support_anchor(heft_edit *edit, const heft_anchors *anchors, const heft_vec3 *sites);

// Breaks the anchors that touch nothing any more.
bool heft_support_release(heft_edit *edit, const heft_anchors *anchors);

typedef struct support_islands {
    uint32_t *roots; // by slot: the lowest slot of its island
    bool *anchored;  // by root
} support_islands;

// An island is the edit's chunks that bonds join and that have one label. `labels` is by slot, or
// null for all alike.
bool heft_support_islands(heft_edit *edit, const uint32_t *labels, support_islands *islands);

#endif
