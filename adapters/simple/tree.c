#include "simple/tree.h"

#define TREE_STILL 1e-30f    // m of motion that stands in for none, so that no division gives a NaN
#define TREE_LEAN 3          // levels by which one child may be taller than the other
#define TREE_FREE_HEIGHT 24u // up to which it may lean any amount
#define TREE_MISSED 2.0f     // a fraction past any limit
#define TREE_ROUNDING 1e-6   // of a coordinate: several steps of a float

heft_tree_bounds heft_tree_bounds_map(heft_tree_bounds local, heft_exact origin,
                                      const heft_exact axes[3], double spare) {
    const heft_vec3 middle = heft_lerp(local.low, local.high, 0.5f);
    const heft_exact ones = {1, 1, 1};
    const heft_exact spans[] = {exact_abs(axes[0]), exact_abs(axes[1]), exact_abs(axes[2])};
    const heft_exact centre = exact_combine(origin, axes, exact_from(middle));
    heft_exact extent =
        exact_combine(exact_make(0, 0, 0), spans, exact_from(heft_subtract(local.high, middle)));
    const double size = exact_dot(exact_abs(centre), ones) + exact_dot(extent, ones);
    extent = exact_add_scaled(extent, ones, TREE_ROUNDING * size + spare);
    return (heft_tree_bounds){exact_round(exact_subtract(centre, extent)),
                              exact_round(exact_add_scaled(centre, extent, 1.0))};
}

heft_reach heft_tree_reach_map(heft_reach reach, const heft_exact rows[3]) {
    const heft_exact spans[] = {exact_abs(rows[0]), exact_abs(rows[1]), exact_abs(rows[2])};
    return (heft_reach){exact_round(exact_project(rows, exact_from(reach.centre))),
                        exact_round(exact_project(spans, exact_from(reach.extent))),
                        exact_round(exact_project(rows, exact_from(reach.motion)))};
}

static uint32_t tree_take_node(heft_tree *tree) {
    const uint32_t index = tree->spare;
    if (index == HEFT_TREE_NONE) {
        return tree->count++;
    }
    tree->spare = tree->nodes[index].parent;
    return index;
}

static void tree_spare_node(heft_tree *tree, uint32_t index) {
    tree->nodes[index].parent = tree->spare;
    tree->spare = index;
}

// Hangs `child` from `parent`, where `old` was.
static void tree_replace(heft_tree *tree, uint32_t parent, uint32_t old, uint32_t child) {
    tree->nodes[child].parent = parent;
    if (parent == HEFT_TREE_NONE) {
        tree->root = child;
    } else {
        uint32_t *children = tree->nodes[parent].children;
        children[children[1] == old] = child;
    }
}

static void tree_refit(heft_tree *tree, uint32_t index) {
    heft_tree_node *node = &tree->nodes[index];
    const heft_tree_node *a = &tree->nodes[node->children[0]], *b = &tree->nodes[node->children[1]];
    node->bounds = heft_tree_bounds_join(a->bounds, b->bounds);
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

// Which child of a node is the taller: 0 or 1.
static int tree_taller(const heft_tree *tree, uint32_t index) {
    const uint32_t *children = tree->nodes[index].children;
    return tree->nodes[children[1]].height > tree->nodes[children[0]].height;
}

// A strict balance would bury a few near bodies among many distant ones. This one only keeps the
// depth under HEFT_TREE_DEEPEST, so a distant crowd hangs from one branch that a query passes by.
static bool tree_is_balanced(uint32_t a, uint32_t b) {
    const uint32_t taller = a > b ? a : b, shorter = a > b ? b : a;
    return taller <= TREE_FREE_HEIGHT + TREE_LEAN || taller <= shorter + TREE_LEAN;
}

// The grandchild that is best changed for its uncle, or HEFT_TREE_NONE. Where one child has
// outgrown the other that is its taller half, which bounds the depth. Otherwise it is the one
// whose going most shrinks its parent, which mends the choices made while the tree was small.
static uint32_t tree_choose_swap(const heft_tree *tree, uint32_t index) {
    const heft_tree_node *nodes = tree->nodes;
    const uint32_t *children = nodes[index].children;
    if (!tree_is_balanced(nodes[children[0]].height, nodes[children[1]].height)) {
        const uint32_t tall = children[tree_taller(tree, index)];
        return nodes[tall].children[tree_taller(tree, tall)];
    }
    uint32_t best = HEFT_TREE_NONE;
    float most_saved = 0.0f;
    for (int i = 0; i < 4; i++) {
        const heft_tree_node *parent = &nodes[children[i / 2]],
                             *uncle = &nodes[children[1 - i / 2]];
        if (parent->height == 0) {
            continue;
        }
        const uint32_t rising = parent->children[i % 2];
        const heft_tree_node *staying = &nodes[parent->children[1 - i % 2]];
        const uint32_t height =
            1 + (uncle->height > staying->height ? uncle->height : staying->height);
        const float saved =
            heft_tree_bounds_area(parent->bounds) -
            heft_tree_bounds_area(heft_tree_bounds_join(uncle->bounds, staying->bounds));
        if (saved > most_saved && tree_is_balanced(uncle->height, staying->height) &&
            tree_is_balanced(height, nodes[rising].height)) {
            most_saved = saved;
            best = rising;
        }
    }
    return best;
}

// Rotates and refits each node from `index` to the root.
static void tree_mend(heft_tree *tree, uint32_t index) {
    for (; index != HEFT_TREE_NONE; index = tree->nodes[index].parent) {
        const uint32_t grandchild = tree_choose_swap(tree, index);
        if (grandchild != HEFT_TREE_NONE) {
            const uint32_t parent = tree->nodes[grandchild].parent;
            const uint32_t *children = tree->nodes[index].children;
            const uint32_t uncle = children[children[0] == parent];
            tree_replace(tree, index, uncle, grandchild);
            tree_replace(tree, parent, grandchild, uncle);
            tree_refit(tree, parent);
        }
        tree_refit(tree, index);
    }
}

// The area that is added by putting `bounds` under a node. Joining a leaf adds a whole new node.
static float tree_cost(const heft_tree_node *node, heft_tree_bounds bounds) {
    const float joined = heft_tree_bounds_area(heft_tree_bounds_join(node->bounds, bounds));
    return node->height == 0 ? joined : joined - heft_tree_bounds_area(node->bounds);
}

uint32_t heft_tree_insert(heft_tree *tree, heft_tree_bounds bounds, uint32_t item) {
    heft_tree_node *nodes = tree->nodes;
    const uint32_t leaf = tree_take_node(tree);
    nodes[leaf] = (heft_tree_node){bounds, {item, 1}, HEFT_TREE_NONE, 0};
    uint32_t sibling = tree->root;
    if (sibling == HEFT_TREE_NONE) {
        tree->root = leaf;
        return leaf;
    }
    while (nodes[sibling].height > 0) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[tree_cost(&nodes[children[1]], bounds) <
                           tree_cost(&nodes[children[0]], bounds)];
    }
    const uint32_t fork = tree_take_node(tree);
    nodes[fork] = (heft_tree_node){bounds, {sibling, leaf}, HEFT_TREE_NONE, 1};
    tree_replace(tree, nodes[sibling].parent, sibling, fork);
    nodes[sibling].parent = nodes[leaf].parent = fork;
    tree_mend(tree, fork);
    return leaf;
}

void heft_tree_remove(heft_tree *tree, uint32_t leaf) {
    const uint32_t fork = tree->nodes[leaf].parent;
    tree_spare_node(tree, leaf);
    if (fork == HEFT_TREE_NONE) {
        tree->root = HEFT_TREE_NONE;
        return;
    }
    const heft_tree_node node = tree->nodes[fork];
    tree_replace(tree, node.parent, fork, node.children[node.children[0] == leaf]);
    tree_spare_node(tree, fork);
    tree_mend(tree, node.parent);
}

typedef struct tree_probe {
    heft_tree_bounds bounds; // at the start
    heft_vec3 pace;          // fraction a metre, along each axis
} tree_probe;

static float tree_pace(float motion) {
    return 1.0f / (fabsf(motion) < TREE_STILL ? TREE_STILL : motion);
}

// The fraction at which the probe first touches `bounds`.
static inline float tree_entry(const tree_probe *probe, const heft_tree_bounds *bounds) {
    const heft_vec3 to_low = heft_subtract(bounds->low, probe->bounds.high);
    const heft_vec3 to_high = heft_subtract(bounds->high, probe->bounds.low);
    const heft_vec3 pace = probe->pace;
    const heft_vec3 a = {to_low.x * pace.x, to_low.y * pace.y, to_low.z * pace.z};
    const heft_vec3 b = {to_high.x * pace.x, to_high.y * pace.y, to_high.z * pace.z};
    const float enter = heft_max(heft_max(heft_min(a.x, b.x), heft_min(a.y, b.y)),
                                 heft_max(heft_min(a.z, b.z), 0.0f));
    const float leave =
        heft_min(heft_min(heft_max(a.x, b.x), heft_max(a.y, b.y)), heft_max(a.z, b.z));
    return enter <= leave ? enter : TREE_MISSED;
}

static void tree_walk_along(const heft_tree *tree, heft_reach reach, heft_tree_visit *visit,
                            const void *items, heft_search *search) {
    const tree_probe probe = {
        {heft_subtract(reach.centre, reach.extent), heft_add(reach.centre, reach.extent)},
        {tree_pace(reach.motion.x), tree_pace(reach.motion.y), tree_pace(reach.motion.z)}};
    uint32_t waiting[HEFT_TREE_DEEPEST + 2];
    float entries[HEFT_TREE_DEEPEST + 2];
    uint32_t count = 1;
    waiting[0] = tree->root;
    entries[0] = tree_entry(&probe, &tree->nodes[tree->root].bounds);
    while (count > 0) {
        const heft_tree_node *node = &tree->nodes[waiting[--count]];
        if (entries[count] > search->limit) {
            continue;
        }
        if (node->height == 0) {
            visit(items, node->children[0], node->children[1], search);
            continue;
        }
        const float found[] = {tree_entry(&probe, &tree->nodes[node->children[0]].bounds),
                               tree_entry(&probe, &tree->nodes[node->children[1]].bounds)};
        const int nearer = found[1] < found[0];
        for (int i = 0; i < 2; i++) {
            const int side = i == 0 ? !nearer : nearer;
            waiting[count] = node->children[side];
            entries[count] = found[side];
            count += found[side] <= search->limit;
        }
    }
}

// With no branches, which the processor could not predict.
static bool tree_overlaps(const heft_tree_bounds *a, const heft_tree_bounds *b) {
    return (a->low.x <= b->high.x) & (a->high.x >= b->low.x) & (a->low.y <= b->high.y) &
           (a->high.y >= b->low.y) & (a->low.z <= b->high.z) & (a->high.z >= b->low.z);
}

static void tree_walk_within(const heft_tree *tree, heft_tree_bounds bounds, heft_tree_visit *visit,
                             const void *items, heft_search *search) {
    uint32_t waiting[HEFT_TREE_DEEPEST + 2];
    waiting[0] = tree->root;
    for (uint32_t count = tree_overlaps(&bounds, &tree->nodes[tree->root].bounds); count > 0;) {
        const heft_tree_node *node = &tree->nodes[waiting[--count]];
        if (node->height == 0) {
            visit(items, node->children[0], node->children[1], search);
            continue;
        }
        for (int side = 0; side < 2; side++) {
            waiting[count] = node->children[side];
            count += tree_overlaps(&bounds, &tree->nodes[node->children[side]].bounds);
        }
    }
}

void heft_tree_walk(const heft_tree *tree, heft_reach reach, heft_tree_visit *visit,
                    const void *items, heft_search *search) {
    if (tree->root == HEFT_TREE_NONE) {
        return;
    }
    if (heft_reach_is_long(&reach)) {
        tree_walk_along(tree, reach, visit, items, search);
        return;
    }
    heft_tree_bounds bounds;
    heft_reach_bounds(&reach, 0.0f, search->limit, &bounds.low, &bounds.high);
    tree_walk_within(tree, bounds, visit, items, search);
}
