// A transaction on a structure. It works on a copy of the table of chunks, and copies a chunk
// before it changes one, so that nothing is touched until a commit that cannot fail halfway.
#ifndef HEFT_STRUCTURE_EDIT_H
#define HEFT_STRUCTURE_EDIT_H

#include "structure/state.h"

typedef struct edit_slot {
    structure_chunk *chunk;
    uint32_t owner;
    bool writable; // the chunk is the edit's own
    bool rebuilt;  // it has other faces than before the edit, or has gone
    bool beside;   // it was bonded to one that is rebuilt
    bool freed;    // it is to fly off
} edit_slot;

typedef struct heft_edit {
    heft_structure *structure;
    heft_pool scratch, report;
    heft_cutter cutter;
    heft_chunk_builder builder;
    structure_facts facts;
    uint32_t owner; // whose chunks it is about
    POOL_LIST(edit_slot) slots;
    uint32_t next_slot; // none below it is free
    bool *dirty;        // by section
    bool changed;

    // In `report`.
    POOL_LIST(heft_section_mesh) sections;
    POOL_LIST(heft_piece) pieces;
    heft_index_list fallen;
    POOL_LIST(heft_crumb) crumbs;
    double freed_volume, collapsed_volume;
} heft_edit;

// Each of these returns false when memory runs out. The edit must not move.
bool heft_edit_begin(heft_edit *edit, heft_structure *structure, uint32_t owner);

// Empties a slot, and keeps it for the first of heft_edit_add's chunks.
void heft_edit_remove(heft_edit *edit, uint32_t slot);

// Puts a new chunk into `slot` if that is empty, or else into a free one. Returns the slot, or
// POOL_NONE.
uint32_t heft_edit_add(heft_edit *edit, structure_chunk *chunk, uint32_t slot);

bool heft_edit_set_neighbour(heft_edit *edit, uint32_t slot, uint32_t bond, uint32_t neighbour);

// Bonds the rebuilt chunks to each other and to those beside them, wherever two faces match.
bool heft_edit_link(heft_edit *edit);

// Commits the edit if it went `fine`, releases it, and says why it failed.
heft_status heft_edit_end(heft_edit *edit, bool fine);

static inline bool edit_concerns(const heft_edit *edit, uint32_t slot) {
    return edit->slots.items[slot].chunk && edit->slots.items[slot].owner == edit->owner;
}

// Notes that a slot's chunk looks different, or is about to leave.
static inline void edit_touch(heft_edit *edit, uint32_t slot) {
    const edit_slot *item = &edit->slots.items[slot];
    edit->dirty[item->chunk->lineage.section] |= item->owner == OWNER_STANDING;
    edit->changed = true;
}

#endif
