#include "support/expect.h"
#include "support/ledger.h"

#include <heft/random.h>
#include <heft/simple.h>

#include <stdlib.h>

static const heft_simple_body at_origin = {0};
static const heft_vec3 unit = {1, 1, 1};
static const heft_vec3 triangle[] = {{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}};

static heft_simple *create(ledger *book) {
    heft_simple *simple = NULL;
    const heft_allocator allocator = ledger_allocator(book);
    assert_ok(heft_simple_create(&allocator, &simple));
    return simple;
}

static heft_status make_mesh(heft_simple *simple, const void *positions, uint32_t stride,
                             uint32_t vertex_count, uint32_t triangle_count,
                             heft_simple_mesh **mesh) {
    const heft_mesh source = {.positions = {positions, stride},
                              .vertex_count = vertex_count,
                              .triangle_count = triangle_count};
    return heft_simple_mesh_create(simple, &source, mesh);
}

static heft_hit look_down(const heft_simple *simple, float x, float z) {
    const heft_world *world = heft_simple_world(simple);
    heft_hit hit = {0};
    world->ray(world->user, heft_v3(x, 10, z), heft_v3(0, -20, 0), &(heft_query){0}, &hit);
    return hit;
}

static void bodies_come_move_and_go_in_flat_memory(void **state) {
    (void)state;
    enum {
        slots = 100
    };
    ledger book = {0};
    heft_simple *simple = create(&book);
    heft_random random = heft_random_seed(1);
    heft_body_id ids[slots] = {0};
    for (int i = 0; i < 50000; i++) {
        const uint32_t slot = heft_random_next(&random) % slots;
        const float x = 3.0f * (float)slot, z = heft_random_range(&random, -50, 50);
        const heft_simple_body body = {.pose.position = {x, 0, z}};
        if (!ids[slot]) {
            assert_ok(heft_simple_add_box(simple, &body, unit, &ids[slot]));
        } else if (i % 2) {
            assert_ok(heft_simple_move(simple, ids[slot], body.pose));
        } else {
            assert_ok(heft_simple_remove(simple, ids[slot]));
            assert_int_equal(heft_simple_remove(simple, ids[slot]), HEFT_ERROR_INDEX);
            ids[slot] = 0;
        }
        assert_int_equal(look_down(simple, x, z).body, ids[slot]);
    }
    assert_at_most(book.requests, 8);
    assert_at_most(book.most_bytes, 150000);
    heft_simple_destroy(simple);
    assert_int_equal(book.blocks, 0);
}

// A rolled-back game rebuilds its world by another road, and must still get the same answers.
static void answers_do_not_depend_on_the_history(void **state) {
    (void)state;
    uint64_t hashes[2] = {0};
    for (int run = 0; run < 2; run++) {
        ledger book = {0};
        heft_simple *simple = create(&book);
        for (int i = 0; i < 64; i++) {
            const heft_simple_body body = {.pose.position = {(float)(run * i * 37 % 64), 9, 0}};
            assert_ok(heft_simple_add_box(simple, &body, unit, NULL));
        }
        for (uint32_t i = 0; i < 64; i++) {
            const uint32_t box = run ? 63 - i : i, row = box / 8;
            assert_ok(heft_simple_move(
                simple, box + 1, heft_transform_at(heft_v3((float)(box % 8), 0, (float)row))));
        }
        for (int i = 0; i < 15 * 15; i++) {
            const int row = i / 15;
            const heft_hit hit = look_down(simple, 0.5f * (float)(i % 15), 0.5f * (float)row);
            hashes[run] = heft_hash(hashes[run], &hit, sizeof hit);
        }
        heft_simple_destroy(simple);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_mesh_is_shared_and_outlives_its_release(void **state) {
    (void)state;
    const float strided[] = {-1, 0, -1, NAN, 0, 0, 1, NAN, 1, 0, -1, NAN};
    ledger book = {0};
    heft_simple *simple = create(&book);
    heft_simple_mesh *mesh;
    const uint16_t indices[] = {2, 0, 1};
    const heft_mesh source = {.positions = {strided, 4 * sizeof(float)},
                              .vertex_count = 3,
                              .indices = indices,
                              .index_size = 2,
                              .triangle_count = 1};
    assert_ok(heft_simple_mesh_create(simple, &source, &mesh));
    assert_ok(heft_simple_add_mesh(simple, &at_origin, mesh, NULL));
    assert_ok(
        heft_simple_add_mesh(simple, &(heft_simple_body){.pose.position = {5, 2, 0}}, mesh, NULL));
    heft_simple_mesh_release(simple, mesh);
    assert_ok(heft_simple_remove(simple, 1));
    assert_near(look_down(simple, 5, 0).point.y, 2, 1e-6f);
    const size_t live = book.blocks;
    assert_ok(heft_simple_remove(simple, 2));
    assert_int_equal(book.blocks, live - 1);
    heft_simple_destroy(simple);
}

// Each triangle is a fifth bigger than the last, or else they are all the same.
static void lopsided_meshes_stay_within_the_walks_stack(void **state) {
    (void)state;
    enum {
        count = 500
    };
    for (int same = 0; same < 2; same++) {
        heft_vec3 corners[3 * count];
        for (int i = 0; i < 3 * count; i++) {
            const int index = i / 3;
            const float size = same ? 1.0f : 1e6f * heft_exp(-0.17f * (float)index);
            corners[i] = heft_scale(triangle[i % 3], size);
            corners[i].x += same ? 0.0f : 0.1f * size;
        }
        heft_simple *simple = NULL;
        heft_simple_mesh *mesh;
        assert_ok(heft_simple_create(NULL, &simple));
        assert_ok(make_mesh(simple, corners, 0, 3 * count, count, &mesh));
        assert_ok(heft_simple_add_mesh(simple, &at_origin, mesh, NULL));
        assert_int_equal(look_down(simple, 0, 0).body, 1);
        heft_simple_destroy(simple);
    }
}

static void a_failing_allocator_loses_nothing(void **state) {
    (void)state;
    heft_simple *simple = NULL;
    const heft_allocator empty = ledger_allocator(&(ledger){.failing = 1});
    assert_int_equal(heft_simple_create(&empty, &simple), HEFT_ERROR_MEMORY);
    ledger book = {.failing = 3};
    simple = create(&book);
    heft_body_id last = 0;
    heft_status status = HEFT_OK;
    for (int i = 0; status == HEFT_OK; i++) {
        status = heft_simple_add_box(
            simple, &(heft_simple_body){.pose.position.y = 0.1f * (float)i}, unit, &last);
    }
    assert_int_equal(status, HEFT_ERROR_MEMORY);
    assert_int_equal(look_down(simple, 0, 0).body, last);
    heft_simple_mesh *mesh;
    book.failing = book.requests + 1;
    assert_int_equal(make_mesh(simple, triangle, 0, 3, 1, &mesh), HEFT_ERROR_MEMORY);
    heft_simple_destroy(simple);
    assert_int_equal(book.blocks, 0);
}

static void expect_refused(heft_simple *simple, float bad, heft_status status) {
    const heft_simple_body moved = {.pose.position.x = bad}, turned = {.pose.rotation.x = bad};
    const heft_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {bad, 0, 0}};
    heft_simple_mesh *mesh;
    assert_int_equal(heft_simple_add_box(simple, &moved, unit, NULL), status);
    assert_int_equal(heft_simple_add_box(simple, &turned, unit, NULL), status);
    assert_int_equal(heft_simple_add_box(simple, &at_origin, heft_v3(1, bad, 1), NULL), status);
    assert_int_equal(heft_simple_add_capsule(simple, &at_origin, bad, 2, NULL), status);
    assert_int_equal(heft_simple_add_capsule(simple, &at_origin, 1, bad, NULL), status);
    assert_int_equal(make_mesh(simple, corners, 0, 3, 1, &mesh), status);
    assert_int_equal(heft_simple_move(simple, 1, moved.pose), status);
    const heft_world *world = heft_simple_world(simple);
    heft_hit hit;
    assert_false(
        world->ray(world->user, heft_v3(bad, 1, 0), heft_v3(0, -2, 0), &(heft_query){0}, &hit));
    assert_false(world->sweep(world->user, &(heft_capsule){.radius = 1}, heft_v3(0, bad, 0),
                              &(heft_query){0}, &hit));
    assert_int_equal(
        world->contacts(world->user, &(heft_capsule){.radius = bad}, &(heft_query){0}, &hit, 1), 0);
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    heft_simple *simple = NULL, *other = NULL;
    heft_simple_mesh *mesh;
    assert_ok(heft_simple_create(NULL, &simple));
    assert_ok(heft_simple_create(NULL, &other));
    assert_ok(heft_simple_add_box(simple, &at_origin, unit, NULL));
    expect_refused(simple, NAN, HEFT_ERROR_NOT_FINITE);
    expect_refused(simple, INFINITY, HEFT_ERROR_NOT_FINITE);
    expect_refused(simple, 1e12f, HEFT_ERROR_RANGE);
    assert_int_equal(heft_simple_add_box(simple, &at_origin, heft_v3(1, -1, 1), NULL),
                     HEFT_ERROR_RANGE);
    assert_int_equal(heft_simple_add_capsule(simple, &at_origin, 1, 1, NULL), HEFT_ERROR_RANGE);
    assert_int_equal(make_mesh(simple, triangle, 0, 2, 1, &mesh), HEFT_ERROR_INDEX);
    assert_int_equal(make_mesh(simple, triangle, 4, 3, 1, &mesh), HEFT_ERROR_RANGE);
    assert_int_equal(make_mesh(simple, triangle, 0, 3, 0, &mesh), HEFT_ERROR_EMPTY_MESH);
    assert_int_equal(make_mesh(simple, triangle, 0, 3, UINT32_MAX, &mesh), HEFT_ERROR_LIMIT);
    assert_ok(make_mesh(other, triangle, 0, 3, 1, &mesh));
    assert_int_equal(heft_simple_add_mesh(simple, &at_origin, mesh, NULL), HEFT_ERROR_RANGE);
    assert_int_equal(make_mesh(other, triangle, 0, 2, 1, &mesh), HEFT_ERROR_INDEX);
    assert_null(mesh);
    heft_simple *stale = other;
    assert_int_equal(heft_simple_create(&(heft_allocator){0}, &stale), HEFT_ERROR_NULL);
    assert_null(stale);
    assert_int_equal(heft_simple_set_flags(simple, 2, 0), HEFT_ERROR_INDEX);
    assert_near(look_down(simple, 0, 0).point.y, 0.5f, 0);
    heft_body_id next;
    assert_ok(heft_simple_add_box(simple, &at_origin, unit, &next));
    assert_int_equal(next, 2);
    heft_simple_destroy(simple);
    heft_simple_destroy(other);
}

static void null_is_refused(void **state) {
    (void)state;
    heft_simple *simple = NULL;
    heft_simple_mesh *mesh;
    assert_int_equal(heft_simple_create(NULL, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_create(&(heft_allocator){0}, &simple), HEFT_ERROR_NULL);
    assert_null(heft_simple_world(NULL));
    assert_int_equal(heft_simple_add_box(NULL, &at_origin, unit, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_move(NULL, 1, at_origin.pose), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_set_flags(NULL, 1, 0), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_remove(NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_mesh_create(NULL, NULL, NULL), HEFT_ERROR_NULL);
    heft_simple_mesh_release(NULL, NULL);
    heft_simple_destroy(NULL);
    assert_ok(heft_simple_create(NULL, &simple));
    assert_int_equal(heft_simple_add_capsule(simple, NULL, 1, 2, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_add_mesh(simple, &at_origin, NULL, NULL), HEFT_ERROR_NULL);
    assert_int_equal(make_mesh(simple, NULL, 0, 3, 1, &mesh), HEFT_ERROR_NULL);
    heft_simple_destroy(simple);
}

static void a_hidden_body_is_gone_until_it_comes_back(void **state) {
    (void)state;
    heft_simple *simple;
    heft_body_id id;
    assert_ok(heft_simple_create(NULL, &simple));
    assert_ok(heft_simple_add_box(simple, &(heft_simple_body){0}, heft_v3(1, 1, 1), &id));
    const heft_world *world = heft_simple_world(simple);
    for (int hidden = 1; hidden >= 0; hidden--) {
        assert_ok(heft_simple_set_hidden(simple, id, hidden));
        heft_hit hit = {0};
        world->ray(world->user, heft_v3(0, 2, 0), heft_v3(0, -2, 0), &(heft_query){0}, &hit);
        assert_int_equal(hit.body, hidden ? 0 : id);
        assert_int_equal(world->body_pose(world->user, id, &(heft_transform){0}), !hidden);
    }
    assert_int_equal(heft_simple_set_hidden(simple, id + 1, true), HEFT_ERROR_INDEX);
    assert_int_equal(heft_simple_set_hidden(NULL, id, true), HEFT_ERROR_NULL);
    heft_simple_destroy(simple);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_come_move_and_go_in_flat_memory),
        cmocka_unit_test(answers_do_not_depend_on_the_history),
        cmocka_unit_test(a_mesh_is_shared_and_outlives_its_release),
        cmocka_unit_test(lopsided_meshes_stay_within_the_walks_stack),
        cmocka_unit_test(a_failing_allocator_loses_nothing),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(null_is_refused),
        cmocka_unit_test(a_hidden_body_is_gone_until_it_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
