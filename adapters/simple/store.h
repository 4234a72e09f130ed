// What a simple world holds, and how a body is found by its id.
#ifndef HEFT_SIMPLE_STORE_H
#define HEFT_SIMPLE_STORE_H

#include "simple/shape.h"

// A body's shapes. One lies in place. More lie in an allocation, before the nodes of their tree.
typedef struct heft_simple_shapes {
    heft_simple_shape one;
    heft_simple_shape *many;
    uint32_t count;
    uint32_t root;           // of the tree
    heft_tree_bounds bounds; // in the body's frame, before its scale
} heft_simple_shapes;

typedef struct heft_simple_entry {
    heft_body_tag tag; // with the id 0 in a spare entry
    heft_place place;
    heft_transform pose;
    heft_vec3 scale;
    uint32_t layers;
    uint32_t leaf;
    uint32_t next; // in its bucket, or among the spare entries
    bool hidden;
    bool large; // which tree its leaf is in
    heft_simple_shapes shapes;
} heft_simple_entry;

struct heft_simple {
    heft_simple_filter all;
    heft_allocator allocator;
    // Small bodies and large ones. A node that holds the ground costs nothing to add to, so in one
    // tree the ground would draw every new body to it, wherever that is.
    heft_tree trees[2];
    heft_simple_entry *entries; // one allocation, with the trees' nodes and the buckets behind it
    uint32_t *buckets;          // a hash table of chains, by id
    uint32_t capacity;          // a power of two
    uint32_t spare;             // the first spare entry
    heft_body_id last_id;
    heft_simple_mesh *meshes;
};

// Null when there is none.
heft_simple_entry *heft_simple_find(const heft_simple *simple, heft_body_id id);

// A copy of `entry` in the store, where heft_simple_find sees it.
heft_status heft_simple_keep(heft_simple *simple, const heft_simple_entry *entry,
                             heft_simple_entry **kept);
void heft_simple_forget(heft_simple *simple, heft_simple_entry *entry);

void heft_simple_free(const heft_simple *simple, void *memory);

#endif
