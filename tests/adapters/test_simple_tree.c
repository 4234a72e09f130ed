#include "simple/tree.h"
#include "support/expect.h"

#include <stdlib.h>

enum {
    LEAVES = 10000
};

static heft_tree empty_tree(void) {
    heft_tree_node *nodes = calloc(2 * (size_t)LEAVES, sizeof *nodes);
    assert_non_null(nodes);
    return (heft_tree){nodes, HEFT_TREE_NONE, HEFT_TREE_NONE, 0};
}

static heft_tree_bounds cube(heft_vec3 centre, float half) {
    const heft_vec3 extent = {half, half, half};
    return (heft_tree_bounds){heft_subtract(centre, extent), heft_add(centre, extent)};
}

static uint32_t depth_of(const heft_tree *tree, uint32_t leaf) {
    uint32_t depth = 0;
    for (; leaf != tree->root; leaf = tree->nodes[leaf].parent) {
        depth++;
    }
    return depth;
}

// Without rotations each of these orders makes a list: a row, one spot, and boxes within boxes.
static heft_tree_bounds awkward_box(int order, uint32_t index) {
    const float n = (float)index;
    return order == 0   ? cube(heft_v3(n, 0, 0), 0.4f)
           : order == 1 ? cube(heft_v3(0, 0, 0), 1)
                        : cube(heft_v3(0, 0, 0), 1e-3f * heft_exp(0.002f * n));
}

static void no_order_of_bodies_outgrows_the_walks_stack(void **state) {
    (void)state;
    static uint32_t leaves[LEAVES];
    for (int order = 0; order < 3; order++) {
        heft_tree tree = empty_tree();
        for (uint32_t i = 0; i < LEAVES; i++) {
            leaves[i] = heft_tree_insert(&tree, awkward_box(order, i), i);
            assert_in_range(tree.nodes[tree.root].height, 0, HEFT_TREE_DEEPEST);
        }
        for (uint32_t i = 0; i < LEAVES; i += 2) {
            heft_tree_remove(&tree, leaves[i]);
        }
        for (uint32_t i = 1; i < LEAVES; i += 2) {
            assert_int_equal(tree.nodes[leaves[i]].children[0], i);
            assert_in_range(depth_of(&tree, leaves[i]), 1, HEFT_TREE_DEEPEST);
        }
        free(tree.nodes);
    }
}

static void a_distant_crowd_puts_near_bodies_one_level_down(void **state) {
    (void)state;
    enum {
        near_count = 8
    };
    heft_tree tree = empty_tree();
    uint32_t leaves[near_count], before[near_count];
    for (uint32_t i = 0; i < near_count; i++) {
        leaves[i] = heft_tree_insert(&tree, cube(heft_v3(3 * (float)i, 0, 0), 1), i);
    }
    for (uint32_t i = 0; i < near_count; i++) {
        before[i] = depth_of(&tree, leaves[i]);
    }
    for (uint32_t i = near_count; i < LEAVES; i++) {
        const uint32_t row = i / 100, column = i % 100;
        heft_tree_insert(&tree, cube(heft_v3(1000 + 3 * (float)row, 0, 3 * (float)column), 1), i);
    }
    for (uint32_t i = 0; i < near_count; i++) {
        assert_in_range(depth_of(&tree, leaves[i]), 1, before[i] + 1);
    }
    free(tree.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_order_of_bodies_outgrows_the_walks_stack),
        cmocka_unit_test(a_distant_crowd_puts_near_bodies_one_level_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
