#include "structure/edit.h"

#include <string.h>

// Room that spares an ordinary hit the growing of its lists.
#define EDIT_SPARE_SLOTS 32u
#define EDIT_USUAL_EDGES 2048u

// A bond that is looking for the face that matches its own.
typedef struct edit_end {
    uint64_t key;
    uint32_t slot, bond;
    uint32_t partner; // a slot
} edit_end;

typedef POOL_LIST(edit_end) edit_end_list;

bool heft_edit_begin(heft_edit *edit, heft_structure *structure, uint32_t owner) {
    *edit = (heft_edit){.structure = structure, .facts = structure->facts, .owner = owner};
    heft_pool_open(&edit->scratch, &structure->pool.allocator);
    edit->report = edit->scratch;
    edit->cutter.pool = &edit->scratch;
    edit->builder.cutter = &edit->cutter;
    edit->dirty = POOL_TAKE_ZEROED(&edit->scratch, bool, edit->facts.section_count);
    if (!edit->dirty ||
        !POOL_RESERVE(&edit->scratch, edit->slots, structure->slots.count + EDIT_SPARE_SLOTS) ||
        !POOL_RESERVE(&edit->scratch, edit->cutter.edges, EDIT_USUAL_EDGES) ||
        !POOL_RESERVE(&edit->scratch, edit->cutter.points, EDIT_USUAL_EDGES / 2) ||
        !POOL_RESERVE(&edit->scratch, edit->cutter.faces, EDIT_USUAL_EDGES / 2)) {
        return false;
    }
    for (uint32_t i = 0; i < structure->slots.count; i++) {
        const structure_slot slot = structure->slots.items[i];
        POOL_PUSH(edit->slots) = (edit_slot){.chunk = slot.chunk, .owner = slot.owner};
    }
    return true;
}

void heft_edit_remove(heft_edit *edit, uint32_t slot) {
    edit_slot *item = &edit->slots.items[slot];
    const chunk_bond *bonds = chunks_bonds(item->chunk);
    for (uint32_t i = 0; i < item->chunk->bond_count; i++) {
        if (chunks_is_linked(&bonds[i])) {
            edit->slots.items[bonds[i].neighbour].beside = true;
        }
    }
    edit_touch(edit, slot);
    *item = (edit_slot){.rebuilt = true};
}

uint32_t heft_edit_add(heft_edit *edit, structure_chunk *chunk, uint32_t slot) {
    if (slot == POOL_NONE || edit->slots.items[slot].chunk) {
        while (edit->next_slot < edit->slots.count &&
               (edit->slots.items[edit->next_slot].chunk ||
                edit->slots.items[edit->next_slot].rebuilt)) {
            edit->next_slot++;
        }
        slot = edit->next_slot;
        if (!POOL_RESERVE(&edit->scratch, edit->slots, 1)) {
            return POOL_NONE;
        }
        edit->slots.count += slot == edit->slots.count;
    }
    edit->slots.items[slot] =
        (edit_slot){.chunk = chunk, .owner = edit->owner, .writable = true, .rebuilt = true};
    edit_touch(edit, slot);
    return slot;
}

static structure_chunk *edit_copy_chunk(heft_pool *pool, const structure_chunk *chunk) {
    const size_t size = (size_t)chunks_size(chunk);
    structure_chunk *copy = heft_pool_take(pool, 1, size);
    return copy ? memcpy(copy, chunk, size) : NULL;
}

// The chunk in a slot, to be changed. Null when memory runs out.
static structure_chunk *edit_open_chunk(heft_edit *edit, uint32_t slot) {
    edit_slot *item = &edit->slots.items[slot];
    if (!item->writable) {
        structure_chunk *copy = edit_copy_chunk(&edit->scratch, item->chunk);
        if (!copy) {
            return NULL;
        }
        item->chunk = copy;
        item->writable = true;
    }
    return item->chunk;
}

bool heft_edit_set_neighbour(heft_edit *edit, uint32_t slot, uint32_t bond, uint32_t neighbour) {
    const uint32_t old = chunks_bonds(edit->slots.items[slot].chunk)[bond].neighbour;
    if (old == neighbour) {
        return true;
    }
    structure_chunk *chunk = edit_open_chunk(edit, slot);
    if (!chunk) {
        return false;
    }
    chunks_bonds(chunk)[bond].neighbour = neighbour;
    edit->changed = true;
    if (neighbour == POOL_NONE && old != BOND_GROUND) {
        edit_touch(edit, slot);
    }
    return true;
}

static bool edit_list_ends(heft_edit *edit, edit_end_list *ends) {
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        const edit_slot *item = &edit->slots.items[slot];
        if (!item->chunk || !(item->rebuilt || item->beside)) {
            continue;
        }
        if (!POOL_RESERVE(&edit->scratch, *ends, item->chunk->bond_count)) {
            return false;
        }
        const chunk_bond *bonds = chunks_bonds(item->chunk);
        for (uint32_t i = 0; i < item->chunk->bond_count; i++) {
            const uint32_t neighbour = bonds[i].neighbour;
            if (item->rebuilt
                    ? neighbour != BOND_GROUND
                    : chunks_is_linked(&bonds[i]) && edit->slots.items[neighbour].rebuilt) {
                POOL_PUSH(*ends) = (edit_end){bonds[i].key, slot, i, POOL_NONE};
            }
        }
    }
    return true;
}

bool heft_edit_link(heft_edit *edit) {
    edit_end_list ends = {0};
    if (!edit_list_ends(edit, &ends)) {
        return false;
    }
    const uint32_t mask = order_table_size(ends.count) - 1;
    uint32_t *table = POOL_TAKE_NONE(&edit->scratch, uint32_t, mask + 1);
    if (!table) {
        return false;
    }
    for (uint32_t i = 0; i < ends.count; i++) {
        edit_end *end = &ends.items[i];
        const uint64_t opposite = 0 - end->key;
        const uint64_t either = end->key < opposite ? end->key : opposite;
        uint32_t place = order_hash((uint32_t)(either >> 32), (uint32_t)either, 0) & mask;
        while (table[place] != POOL_NONE && end->partner == POOL_NONE) {
            edit_end *other = &ends.items[table[place]];
            if (other->key == opposite && other->partner == POOL_NONE) {
                other->partner = end->slot;
                end->partner = other->slot;
            }
            place = (place + 1) & mask;
        }
        // A key of 0 is that of a face whose edges cancel out.
        if (end->partner == POOL_NONE && end->key != 0) {
            table[place] = i;
        }
    }
    for (uint32_t i = 0; i < ends.count; i++) {
        const edit_end *end = &ends.items[i];
        if (!heft_edit_set_neighbour(edit, end->slot, end->bond, end->partner)) {
            return false;
        }
    }
    return true;
}

// Moves the edit's own chunks into the structure's memory: all of them, or none.
static bool edit_keep_chunks(heft_edit *edit) {
    heft_structure *structure = edit->structure;
    while (edit->slots.count > 0 && !edit->slots.items[edit->slots.count - 1].chunk) {
        edit->slots.count--;
    }
    const uint32_t had = structure->slots.count;
    bool fine = POOL_RESERVE(&structure->pool, structure->slots,
                             edit->slots.count > had ? edit->slots.count - had : 0);
    uint32_t done = 0;
    for (; fine && done < edit->slots.count; done++) {
        edit_slot *item = &edit->slots.items[done];
        if (item->chunk && item->writable) {
            item->chunk = edit_copy_chunk(&structure->pool, item->chunk);
            fine = item->chunk != NULL;
        }
    }
    for (uint32_t i = 0; !fine && i < done; i++) {
        if (edit->slots.items[i].writable) {
            heft_pool_drop(&structure->pool, edit->slots.items[i].chunk);
        }
    }
    return fine;
}

static void edit_commit(heft_edit *edit) {
    heft_structure *structure = edit->structure;
    for (uint32_t i = 0; i < structure->slots.count; i++) {
        if (i >= edit->slots.count ||
            edit->slots.items[i].chunk != structure->slots.items[i].chunk) {
            heft_pool_drop(&structure->pool, structure->slots.items[i].chunk);
        }
    }
    structure->slots.count = 0;
    for (uint32_t i = 0; i < edit->slots.count; i++) {
        const edit_slot *item = &edit->slots.items[i];
        POOL_PUSH(structure->slots) = (structure_slot){item->chunk, item->chunk ? item->owner : 0};
    }
    structure->facts = edit->facts;
    structure->facts.edits += edit->changed;
    structure->struck = edit->owner;
    structure->changes =
        (heft_structure_changes){.sections = edit->sections.items,
                                 .pieces = edit->pieces.items,
                                 .fallen = edit->fallen.items,
                                 .crumbs = edit->crumbs.items,
                                 .section_count = edit->sections.count,
                                 .piece_count = edit->pieces.count,
                                 .crumb_count = edit->crumbs.count,
                                 .freed_volume = (float)edit->freed_volume,
                                 .collapsed_volume = (float)edit->collapsed_volume};
    const heft_pool older = structure->report;
    structure->report = edit->report;
    edit->report = older;
}

heft_status heft_edit_end(heft_edit *edit, bool fine) {
    heft_pool *lasting = &edit->structure->pool;
    heft_status status = HEFT_OK;
    if (fine && edit_keep_chunks(edit)) {
        edit_commit(edit);
    } else {
        const heft_status causes[] = {edit->scratch.status, edit->report.status, lasting->status};
        status = HEFT_ERROR_MEMORY;
        for (uint32_t i = 0; i < HEFT_COUNT_OF(causes); i++) {
            status = causes[i] != HEFT_OK ? causes[i] : status;
        }
        lasting->status = HEFT_OK;
    }
    heft_pool_close(&edit->scratch);
    heft_pool_close(&edit->report);
    return status;
}
