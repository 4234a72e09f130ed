#include "simple/store.h"

#include <string.h>

#define STORE_FIRST_CAPACITY 16
#define STORE_MOST_BODIES (1u << 24)
#define STORE_GOLDEN 0x9e3779b97f4a7c15u // spreads counters and addresses alike

static uint32_t *store_bucket(const heft_simple *simple, heft_body_id id) {
    const uint64_t mixed = (id ^ id >> 32) * STORE_GOLDEN;
    return &simple->buckets[(mixed >> 32) * simple->capacity >> 32];
}

heft_simple_entry *heft_simple_find(const heft_simple *simple, heft_body_id id) {
    uint32_t index = simple->capacity ? *store_bucket(simple, id) : HEFT_TREE_NONE;
    while (index != HEFT_TREE_NONE && simple->entries[index].tag.body != id) {
        index = simple->entries[index].next;
    }
    return index == HEFT_TREE_NONE ? NULL : &simple->entries[index];
}

void heft_simple_free(const heft_simple *simple, void *memory) {
    if (memory) {
        simple->allocator.release(simple->allocator.user, memory);
    }
}

// Into its bucket, or with no id among the spare entries.
static void store_link(heft_simple *simple, uint32_t index) {
    heft_simple_entry *entry = &simple->entries[index];
    uint32_t *head = entry->tag.body ? store_bucket(simple, entry->tag.body) : &simple->spare;
    entry->next = *head;
    *head = index;
}

static heft_status store_grow(heft_simple *simple) {
    const uint32_t used = simple->capacity, capacity = used ? 2 * used : STORE_FIRST_CAPACITY;
    const size_t each = sizeof(heft_simple_entry) + 4 * sizeof(heft_tree_node) + sizeof(uint32_t);
    if (capacity > STORE_MOST_BODIES || capacity > SIZE_MAX / each) {
        return HEFT_ERROR_LIMIT;
    }
    heft_simple_entry *entries =
        simple->allocator.allocate(simple->allocator.user, capacity * each);
    if (!entries) {
        return HEFT_ERROR_MEMORY;
    }
    heft_tree_node *nodes = (heft_tree_node *)(entries + capacity);
    for (int i = 0; i < 2; i++, nodes += 2 * capacity) {
        if (used > 0) {
            memcpy(nodes, simple->trees[i].nodes, simple->trees[i].count * sizeof *nodes);
        }
        simple->trees[i].nodes = nodes;
    }
    if (used > 0) {
        memcpy(entries, simple->entries, used * sizeof *entries);
    }
    memset(entries + used, 0, (capacity - used) * sizeof *entries);
    heft_simple_free(simple, simple->entries);
    simple->entries = entries;
    simple->capacity = capacity;
    simple->buckets = (uint32_t *)nodes;
    memset(simple->buckets, 0xff, capacity * sizeof *simple->buckets); // HEFT_TREE_NONE
    for (uint32_t i = capacity; i > 0; i--) {
        store_link(simple, i - 1);
    }
    return HEFT_OK;
}

heft_status heft_simple_keep(heft_simple *simple, const heft_simple_entry *entry,
                             heft_simple_entry **kept) {
    const heft_status status = simple->spare == HEFT_TREE_NONE ? store_grow(simple) : HEFT_OK;
    if (status == HEFT_OK) {
        const uint32_t index = simple->spare;
        *kept = &simple->entries[index];
        simple->spare = (*kept)->next;
        **kept = *entry;
        store_link(simple, index);
    }
    return status;
}

void heft_simple_forget(heft_simple *simple, heft_simple_entry *entry) {
    const uint32_t index = (uint32_t)(entry - simple->entries);
    uint32_t *link = store_bucket(simple, entry->tag.body);
    while (*link != index) {
        link = &simple->entries[*link].next;
    }
    *link = entry->next;
    *entry = (heft_simple_entry){0};
    store_link(simple, index);
}
