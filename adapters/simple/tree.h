// A tree of bounding boxes. The world's is kept balanced as bodies come and go; a mesh's is built
// once. One walk serves both.
#ifndef HEFT_SIMPLE_TREE_H
#define HEFT_SIMPLE_TREE_H

#include "narrow/exact.h"

#define HEFT_TREE_NONE UINT32_MAX
#define HEFT_TREE_DEEPEST 80
#define HEFT_TREE_NO_BOUNDS \
    ((heft_tree_bounds){{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}})

typedef struct heft_tree_bounds {
    heft_vec3 low, high;
} heft_tree_bounds;

typedef struct heft_tree_node {
    heft_tree_bounds bounds;
    uint32_t children[2]; // in a leaf: its first item, and how many it has
    uint32_t parent;      // in a spare node: the next spare one
    uint32_t height;      // 0 in a leaf
} heft_tree_node;

typedef struct heft_tree {
    heft_tree_node *nodes;
    uint32_t root, spare; // HEFT_TREE_NONE for none
    uint32_t count;       // nodes ever used
} heft_tree;

static inline heft_tree_bounds heft_tree_bounds_join(heft_tree_bounds a, heft_tree_bounds b) {
    return (heft_tree_bounds){
        {heft_min(a.low.x, b.low.x), heft_min(a.low.y, b.low.y), heft_min(a.low.z, b.low.z)},
        {heft_max(a.high.x, b.high.x), heft_max(a.high.y, b.high.y), heft_max(a.high.z, b.high.z)}};
}

// The bounds of a box that has been mapped by `axes` and moved to `origin`, with `spare` m added.
heft_tree_bounds heft_tree_bounds_map(heft_tree_bounds local, heft_exact origin,
                                      const heft_exact axes[3], double spare);

// Half the surface, to which the chance of being visited is proportional.
static inline float heft_tree_bounds_area(heft_tree_bounds bounds) {
    const heft_vec3 size = heft_subtract(bounds.high, bounds.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

// Returns the item's leaf. `nodes` must have room for two nodes a leaf.
uint32_t heft_tree_insert(heft_tree *tree, heft_tree_bounds bounds, uint32_t item);
void heft_tree_remove(heft_tree *tree, uint32_t leaf);

// A reach in the space whose coordinates are the dot products with `rows`.
heft_reach heft_tree_reach_map(heft_reach reach, const heft_exact rows[3]);

typedef void heft_tree_visit(const void *items, uint32_t first, uint32_t count,
                             heft_search *search);

// Visits the leaves that `reach` touches before the search's limit, along a long motion the nearer
// ones first.
void heft_tree_walk(const heft_tree *tree, heft_reach reach, heft_tree_visit *visit,
                    const void *items, heft_search *search);

#endif
