// Sorting and grouping, with results that depend on nothing but the input.
#ifndef HEFT_MESH_ORDER_H
#define HEFT_MESH_ORDER_H

#include "mesh/pool.h"

#include <heft/math.h>

#include <string.h>

typedef struct heft_keyed {
    double key;
    uint32_t index;
} heft_keyed;

typedef POOL_LIST(heft_keyed) heft_keyed_list;

static inline uint32_t order_least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Ascending and stable. `items` has room for twice `count`.
void heft_sort_keyed(heft_keyed *items, uint32_t count);

// Turns the sizes of groups into their starts, and returns the total.
uint32_t heft_sizes_to_starts(uint32_t *sizes, uint32_t count);

// Disjoint sets. A set's root is its lowest member, so a parent never follows its child.
void heft_sets_reset(uint32_t *parents, uint32_t count);

// Replaces each parent by its set's number, counted in the order of the roots. Returns the count.
uint32_t heft_sets_number(uint32_t *parents, uint32_t count);

static inline uint32_t sets_root(uint32_t *parents, uint32_t member) {
    uint32_t parent = parents[member];
    while (parents[parent] != parent) {
        parents[member] = parents[parent];
        member = parent;
        parent = parents[parent];
    }
    return parent;
}

// Joins the set of `member` to the set whose root is `root`, and returns the root of both.
static inline uint32_t sets_absorb(uint32_t *parents, uint32_t root, uint32_t member) {
    const uint32_t other = sets_root(parents, member);
    const uint32_t low = root < other ? root : other;
    parents[root ^ other ^ low] = low;
    return low;
}

static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    sets_absorb(parents, sets_root(parents, a), b);
}

// Mixes three numbers into one whose high bits all depend on each of them.
static inline uint32_t order_hash(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t hash = ((uint64_t)a << 32 | b) * 0x9e3779b97f4a7c15u;
    hash = (hash ^ (hash >> 32) ^ c) * 0xbf58476d1ce4e5b9u;
    hash = (hash ^ (hash >> 29)) * 0x94d049bb133111ebu;
    return (uint32_t)(hash >> 32);
}

// Adding 0 makes -0 into 0, so that equal positions have equal hashes.
static inline uint32_t order_hash_position(heft_vec3 position) {
    const float values[3] = {position.x + 0.0f, position.y + 0.0f, position.z + 0.0f};
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    return order_hash(bits[0], bits[1], bits[2]);
}

static inline bool order_same_position(heft_vec3 a, heft_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// The size of a hash table that `count` entries leave at least half empty: a power of two.
static inline uint32_t order_table_size(uint32_t count) {
    uint32_t size = 16;
    while (size < 2 * count) {
        size *= 2;
    }
    return size;
}

#endif
