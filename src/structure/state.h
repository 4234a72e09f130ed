// A structure, as the files of this folder share it.
#ifndef HEFT_STRUCTURE_STATE_H
#define HEFT_STRUCTURE_STATE_H

#include "structure/chunks.h"
#include "structure/skin.h"

#include <heft/field.h>
#include <heft/structure.h>

// The owner of the chunks that stand. That of a fallen piece's chunks is its id.
#define OWNER_STANDING 0u

typedef struct structure_slot {
    structure_chunk *chunk; // null when it is empty
    uint32_t owner;
} structure_slot;

// All that is saved, beside the skins and the chunks.
typedef struct structure_facts {
    heft_structure_def def;
    heft_fracture_def fracture;
    heft_vec3 down;     // of length 1
    heft_vec3 grain[2]; // the solid's longest and middle axes
    uint32_t section_count;
    uint32_t last_fallen; // the newest id
    uint32_t edits;       // that changed something. It varies the holes of hits that are alike
    uint32_t settled;
    uint32_t granted;                  // work allowed for the stress since the last change
    float tension, compression, shear; // MPa

    heft_load loads[HEFT_MAX_STRUCTURE_LOADS]; // those that are not in use are zero
} structure_facts;

typedef struct heft_stress heft_stress;

struct heft_structure {
    heft_pool pool; // holds the structure itself
    structure_facts facts;
    heft_skins skins;
    POOL_LIST(structure_slot) slots;

    // How far `granted` has got. It is only a cache: the same work gives the same bits again.
    heft_stress *stress;

    heft_pool report; // holds the arrays of the changes
    heft_structure_changes changes;
    uint32_t struck; // the owner whose chunks they are about
};

// An empty structure that takes the pool over. Null when memory runs out.
static inline heft_structure *structure_make(heft_pool *pool) {
    const heft_pool empty = *pool;
    heft_structure *made = POOL_TAKE(pool, heft_structure, 1);
    if (made) {
        *made = (heft_structure){.pool = *pool, .report = empty};
    }
    return made;
}

static inline bool structure_stands(const structure_slot *slot) {
    return slot->chunk && slot->owner == OWNER_STANDING;
}

#endif
