// The simple world's shapes. Each is compared with the same solid made another way.
#include "support/draw.h"
#include "support/expect.h"
#include "support/ledger.h"

#include <heft/narrow.h>
#include <heft/simple.h>

#define QUERY_COUNT 1500

static const heft_query unfiltered = {0};

static heft_simple *create(void) {
    heft_simple *simple = NULL;
    assert_ok(heft_simple_create(NULL, &simple));
    return simple;
}

static heft_hit look_down(const heft_world *world, float x, float z, heft_purpose purpose) {
    heft_hit hit = {0};
    world->ray(world->user, heft_v3(x, 10, z), heft_v3(0, -20, 0),
               &(heft_query){.purpose = purpose}, &hit);
    return hit;
}

static float top_at(const heft_simple *simple, float x, float z) {
    const heft_hit hit = look_down(heft_simple_world(simple), x, z, HEFT_PURPOSE_MOVE);
    return hit.body ? hit.point.y : -INFINITY;
}

static heft_transform draw_pose(heft_random *random) {
    const heft_vec3 position = draw_vector(random, 0.5f);
    return (heft_transform){position, heft_quat_from_vector(draw_vector(random, 2))};
}

static heft_vec3 times(heft_vec3 a, heft_vec3 b) {
    return heft_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

// Where the header says that a point of a shape ends up.
static heft_vec3 in_world(const heft_simple_body *body, const heft_simple_shape *shape,
                          heft_vec3 point) {
    const heft_vec3 in_body = heft_transform_point(shape->pose, times(point, shape->scale));
    return heft_transform_point(body->pose, times(in_body, body->scale));
}

static void add_hull(heft_simple *simple, const heft_simple_body *body, const heft_vec3 *points,
                     uint32_t count) {
    heft_simple_mesh *hull;
    assert_ok(heft_simple_hull_create(simple, points, count, &hull));
    assert_ok(heft_simple_add_mesh(simple, body, hull, NULL));
}

// Casts and overlaps agree to `tolerance` m. A cast that grazes may differ, so one in 200 may.
// Then both worlds are destroyed.
static void expect_alike(heft_simple *first, heft_simple *second, float tolerance,
                         heft_random *random) {
    const heft_world *worlds[] = {heft_simple_world(first), heft_simple_world(second)};
    int met = 0, differing = 0;
    for (int i = 0; i < QUERY_COUNT; i++) {
        const heft_vec3 from = draw_vector(random, i % 3 == 2 ? 1.5f : 4.0f);
        const heft_vec3 motion = heft_scale(heft_subtract(draw_vector(random, 1), from), 1.5f);
        const heft_capsule capsule = {from, heft_add(from, draw_vector(random, i % 2 ? 0.6f : 0)),
                                      0.2f};
        heft_hit hits[2] = {0};
        for (int k = 0; k < 2; k++) {
            const heft_world *world = worlds[k];
            if (i % 3 == 0) {
                world->ray(world->user, from, motion, &unfiltered, &hits[k]);
            } else if (i % 3 == 1) {
                world->sweep(world->user, &capsule, motion, &unfiltered, &hits[k]);
            } else {
                world->contacts(world->user, &capsule, &unfiltered, &hits[k], 1);
            }
        }
        met += hits[0].body != 0;
        assert_near(hits[0].depth, hits[1].depth, tolerance);
        if (i % 3 != 2 && (hits[0].fraction > 0.0f || hits[1].fraction > 0.0f)) {
            differing +=
                fabsf(hits[0].fraction - hits[1].fraction) * heft_length(motion) > 3 * tolerance ||
                heft_distance(hits[0].normal, hits[1].normal) > 100 * tolerance;
        }
    }
    assert_at_least(met, QUERY_COUNT / 10.0);
    assert_at_most(differing, QUERY_COUNT / 200.0);
    heft_simple_destroy(first);
    heft_simple_destroy(second);
}

// The first rounds keep the box square, so that the hull is checked against the closed form.
static void a_box_is_the_hull_of_its_corners_at_any_scale(void **state) {
    (void)state;
    static const heft_vec3 scales[] = {{1, 1, 1}, {-1.5f, 1.5f, 1.5f}, {2, 0.5f, 1}, {1, -2, 0.7f}};
    heft_random random = heft_random_seed(1);
    for (int round = 0; round < 8; round++) {
        const heft_simple_body body = {.pose = draw_pose(&random), .scale = scales[round / 2]};
        heft_simple_shape shapes[] = {
            {.pose = draw_pose(&random), .scale = scales[3 * (round % 2)]},
            {.kind = HEFT_SIMPLE_SPHERE, .radius = 1, .pose.position.x = 100}};
        shapes[0].size = draw_point(&random, 0.5f, 2.5f);
        heft_vec3 corners[8];
        for (int i = 0; i < 8; i++) {
            const heft_vec3 side = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f,
                                    i & 4 ? 0.5f : -0.5f};
            corners[i] = in_world(&body, shapes, times(side, shapes[0].size));
        }
        heft_simple *box = create(), *hull = create();
        assert_ok(heft_simple_add(box, &body, shapes, 1 + (round % 3 == 0), NULL));
        add_hull(hull, &(heft_simple_body){0}, corners, 8);
        expect_alike(box, hull, 1e-4f, &random);
    }
}

// Capsules on a lattice lie exactly in faces, along edges and through corners, where GJK and EPA
// have ties and flat simplexes.
static void a_hull_answers_exact_alignments(void **state) {
    (void)state;
    heft_vec3 points[27];
    for (int i = 0; i < 27; i++) {
        const int y = i / 3 % 3, z = i / 9;
        points[i] = heft_v3((float)(i % 3 - 1), (float)(y - 1), (float)(z - 1));
    }
    heft_simple *box = create(), *hull = create();
    assert_ok(heft_simple_add_box(box, &(heft_simple_body){0}, heft_v3(2, 2, 2), NULL));
    add_hull(hull, &(heft_simple_body){0}, points, 27);
    const heft_world *worlds[] = {heft_simple_world(box), heft_simple_world(hull)};
    for (int i = 0; i < 27 * 27 * 27; i++) {
        const heft_vec3 start = heft_add_scaled(points[i % 27], points[i / 27 % 27], 0.5f);
        const heft_capsule capsule = {start, heft_add(start, points[i / 729]), 0.6f};
        heft_hit hits[2] = {0};
        for (int k = 0; k < 2; k++) {
            worlds[k]->contacts(worlds[k]->user, &capsule, &unfiltered, &hits[k], 1);
        }
        assert_near(hits[1].depth, hits[0].depth, 1e-5f);
    }
    heft_simple_destroy(box);
    heft_simple_destroy(hull);
}

static void a_cylinder_is_the_hull_of_its_rims(void **state) {
    (void)state;
    enum {
        sides = 600
    };
    heft_random random = heft_random_seed(2);
    const heft_simple_body body = {.pose = draw_pose(&random), .scale = {1.3f, 1, 0.8f}};
    heft_vec3 rims[2 * sides];
    for (int i = 0; i < 2 * sides; i++) {
        rims[i] = heft_rotate(heft_quat_from_yaw(2 * HEFT_PI * (float)i / sides),
                              heft_v3(1, i < sides ? 0.75f : -0.75f, 0));
    }
    heft_simple *cylinder = create(), *hull = create();
    const heft_simple_shape shape = {.kind = HEFT_SIMPLE_CYLINDER, .radius = 1, .height = 1.5f};
    assert_ok(heft_simple_add(cylinder, &body, &shape, 1, NULL));
    add_hull(hull, &body, rims, 2 * sides);
    expect_alike(cylinder, hull, 1e-3f, &random);
}

static void a_plane_is_the_top_of_a_vast_box(void **state) {
    (void)state;
    heft_random random = heft_random_seed(3);
    const heft_simple_body body = {.pose = draw_pose(&random), .scale = {2, -1, 0.5f}};
    heft_simple_shape shape = {.kind = HEFT_SIMPLE_PLANE, .pose = draw_pose(&random)};
    heft_simple *plane = create(), *box = create();
    assert_ok(heft_simple_add(plane, &body, &shape, 1, NULL));
    shape.kind = HEFT_SIMPLE_BOX;
    shape.size = heft_v3(100, 100, 100);
    shape.pose.position = heft_transform_point(shape.pose, heft_v3(0, -50, 0));
    assert_ok(heft_simple_add(box, &body, &shape, 1, NULL));
    expect_alike(plane, box, 1e-4f, &random);
}

static void a_height_field_is_the_mesh_of_its_squares(void **state) {
    (void)state;
    enum {
        columns = 14,
        rows = 9
    };
    static const int square[] = {0, columns, 1, 1, columns, columns + 1};
    heft_random random = heft_random_seed(4);
    const heft_simple_body body = {.pose = draw_pose(&random), .scale = {1, 1.5f, -1}};
    heft_simple_shape shape = {
        .kind = HEFT_SIMPLE_MESH, .pose = draw_pose(&random), .scale = {0.3f, 1, 0.5f}};
    float heights[columns * rows];
    heft_vec3 points[columns * rows], corners[6 * columns * rows];
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        heights[i] = i % 23 == 5 ? NAN : heft_random_range(&random, -0.2f, 0.2f);
        points[i] = in_world(&body, &shape,
                             heft_v3((float)(i % columns) - 6.5f, heights[i], (float)row - 4));
    }
    uint32_t count = 0;
    for (int i = 0; i < 2 * columns * (rows - 1); i++) {
        bool whole = i / 2 % columns < columns - 1;
        for (int k = 0; k < 3 && whole; k++) {
            corners[3 * count + (uint32_t)k] = points[i / 2 + square[i % 2 * 3 + k]];
            whole = isfinite(corners[3 * count + (uint32_t)k].y);
        }
        count += whole;
    }
    heft_simple *field = create(), *soup = create();
    assert_ok(heft_simple_height_field_create(field, heights, columns, rows, &shape.mesh));
    assert_ok(heft_simple_add(field, &body, &shape, 1, NULL));
    const heft_mesh source = {
        .positions = {corners}, .vertex_count = 3 * count, .triangle_count = count};
    assert_ok(heft_simple_mesh_create(soup, &source, &shape.mesh));
    assert_ok(heft_simple_add_mesh(soup, &(heft_simple_body){0}, shape.mesh, NULL));
    expect_alike(field, soup, 1e-4f, &random);
}

static void round_and_flat_shapes_have_their_heights(void **state) {
    (void)state;
    heft_simple *simple = create();
    const heft_simple_shape shapes[] = {
        {.kind = HEFT_SIMPLE_SPHERE, .radius = 1},
        {.kind = HEFT_SIMPLE_SPHERE, .radius = 1, .pose.position.x = 10, .scale = {2, 3, 1}},
        {.kind = HEFT_SIMPLE_CAPSULE,
         .radius = 1,
         .height = 4,
         .pose.position.x = 20,
         .scale = {1, 2, 1}}};
    assert_ok(heft_simple_add(simple, &(heft_simple_body){0}, shapes, 3, NULL));
    const heft_vec3 sheet[] = {{30, 1, -1}, {32, 1, 0}, {30, 1, 1}, {30, 1, 1}}, dot = {40, 0, 0};
    add_hull(simple, &(heft_simple_body){0}, sheet, 4);
    add_hull(simple, &(heft_simple_body){0}, &dot, 1);
    assert_near(top_at(simple, 0.6f, 0), 0.8f, 1e-5f);
    assert_near(top_at(simple, 11.2f, 0), 2.4f, 1e-5f);
    assert_near(top_at(simple, 20, 0.6f), 3.6f, 1e-5f);
    assert_near(top_at(simple, 30.5f, 0.1f), 1, 1e-5f);
    const heft_world *world = heft_simple_world(simple);
    for (int i = 0; i < 2; i++) {
        const heft_vec3 centre = i ? dot : heft_v3(30.5f, 1, 0);
        heft_hit hit;
        assert_true(world->contacts(world->user, &(heft_capsule){centre, centre, 0.25f},
                                    &unfiltered, &hit, 1));
        assert_near(hit.depth, 0.25f, 1e-5f);
        assert_near(heft_length(hit.normal), 1, 1e-5f);
    }
    heft_simple_destroy(simple);
}

static void bodies_have_chosen_ids_and_layers(void **state) {
    (void)state;
    heft_simple *simple = create();
    const heft_vec3 size = {1, 1, 1};
    const heft_simple_body glass = {.pose.position.y = 2, .id = (heft_body_id)7 << 40, .layers = 4};
    heft_body_id ground;
    assert_ok(heft_simple_add_box(simple, &glass, size, NULL));
    assert_int_equal(heft_simple_add_box(simple, &glass, size, NULL), HEFT_ERROR_RANGE);
    assert_ok(heft_simple_add_box(simple, &(heft_simple_body){0}, size, &ground));
    assert_int_equal(ground, glass.id + 1);
    heft_simple_filter filter;
    assert_ok(heft_simple_filter_init(&filter, simple, 1 | 4));
    filter.masks[HEFT_PURPOSE_CAMERA] = 1;
    assert_int_equal(look_down(&filter.world, 0, 0, HEFT_PURPOSE_MOVE).body, glass.id);
    assert_int_equal(look_down(&filter.world, 0, 0, HEFT_PURPOSE_CAMERA).body, ground);
    assert_ok(heft_simple_remove(simple, glass.id));
    assert_ok(heft_simple_add_box(simple, &glass, size, NULL)); // as a rollback would
    assert_ok(heft_simple_add_box(simple, &(heft_simple_body){.id = UINT64_MAX}, size, NULL));
    assert_int_equal(heft_simple_add_box(simple, &(heft_simple_body){0}, size, NULL),
                     HEFT_ERROR_LIMIT);
    heft_simple_destroy(simple);
}

static void a_body_changes_whole_or_not_at_all(void **state) {
    (void)state;
    ledger book = {0};
    const heft_allocator allocator = ledger_allocator(&book);
    heft_simple *simple;
    assert_ok(heft_simple_create(&allocator, &simple));
    heft_body_id id;
    assert_ok(heft_simple_add(simple, &(heft_simple_body){0}, NULL, 0, &id));
    assert_true(top_at(simple, 0, 0) < -10);
    const size_t blocks = book.blocks;
    heft_simple_shape shapes[] = {{.kind = HEFT_SIMPLE_MESH},
                                  {.size = {1, 4, 1}, .pose.position.x = 30}};
    assert_ok(
        heft_simple_height_field_create(simple, (float[]){1, 1, 1, 1}, 2, 2, &shapes[0].mesh));
    assert_ok(heft_simple_set_shapes(simple, id, shapes, 2));
    assert_ok(heft_simple_set_body(simple, id, &(heft_simple_body){.scale = {2, 3, 2}}));

    assert_int_equal(heft_simple_set_body(simple, id, &(heft_simple_body){.scale = {1, 0, 1}}),
                     HEFT_ERROR_RANGE);
    assert_int_equal(heft_simple_set_body(simple, id, &(heft_simple_body){.pose.position.x = NAN}),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_simple_set_shapes(simple, id, NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_simple_set_shapes(simple, id, shapes, UINT32_MAX), HEFT_ERROR_LIMIT);
    book.failing = book.requests + 1;
    assert_int_equal(heft_simple_set_shapes(simple, id, shapes, 2), HEFT_ERROR_MEMORY);
    book.failing = 0;
    shapes[1].kind = 99;
    assert_int_equal(heft_simple_set_shapes(simple, id, shapes, 2), HEFT_ERROR_RANGE);
    heft_simple_mesh *none;
    assert_int_equal(
        heft_simple_height_field_create(simple, (float[]){1, 1, INFINITY, 1}, 2, 2, &none),
        HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_simple_height_field_create(simple, (float[]){1}, 1, 1, &none),
                     HEFT_ERROR_EMPTY_MESH);
    assert_int_equal(heft_simple_hull_create(simple, &(heft_vec3){NAN, 0, 0}, 1, &none),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_simple_hull_create(simple, NULL, 1, &none), HEFT_ERROR_NULL);

    heft_simple_mesh_release(simple, shapes[0].mesh);
    assert_near(top_at(simple, 0.9f, 0.9f), 3, 1e-5f);
    assert_near(top_at(simple, 60.9f, 0), 6, 1e-5f);
    assert_ok(heft_simple_remove(simple, id));
    assert_int_equal(book.blocks, blocks);
    heft_simple_destroy(simple);
}

static heft_exact tip_of_cone(const void *shape, heft_exact way) {
    (void)shape;
    const double across = sqrt(way.x * way.x + way.z * way.z);
    if (way.y >= across) {
        return (heft_exact){0, 1, 0};
    }
    return across > 0 ? (heft_exact){way.x / across, 0, way.z / across} : (heft_exact){0, 0, 0};
}

static void walk_to_cone(const void *user, heft_search *search) {
    const heft_place place = heft_place_make((heft_exact){0, 2, 0}, (heft_quat){0});
    if (heft_search_admit(search, (heft_body_tag){.body = 5})) {
        heft_search_enter(search, &place);
        heft_search_convex(search, NULL, user);
        heft_search_triangles(search, NULL, 1);
        heft_search_convex(search, tip_of_cone, user);
    }
}

HEFT_SEARCH_CALLBACKS(cone, walk_to_cone)

static void a_host_brings_its_own_shape_to_the_narrow_phase(void **state) {
    const heft_world world = {(void *)state, cone_ray, cone_sweep, cone_contacts};
    const heft_hit hit = look_down(&world, 0.25f, 0, HEFT_PURPOSE_MOVE);
    assert_int_equal(hit.body, 5);
    assert_near(hit.point.y, 2.75f, 1e-5f);
    assert_near_point(hit.normal, heft_normalize(heft_v3(1, 1, 0)), 1e-3f);
    assert_false(heft_search_ray(NULL, state, hit.point, hit.normal, &unfiltered, &(heft_hit){0}));
    assert_false(heft_search_admit(NULL, (heft_body_tag){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_the_hull_of_its_corners_at_any_scale),
        cmocka_unit_test(a_hull_answers_exact_alignments),
        cmocka_unit_test(a_cylinder_is_the_hull_of_its_rims),
        cmocka_unit_test(a_plane_is_the_top_of_a_vast_box),
        cmocka_unit_test(a_height_field_is_the_mesh_of_its_squares),
        cmocka_unit_test(round_and_flat_shapes_have_their_heights),
        cmocka_unit_test(bodies_have_chosen_ids_and_layers),
        cmocka_unit_test(a_body_changes_whole_or_not_at_all),
        cmocka_unit_test(a_host_brings_its_own_shape_to_the_narrow_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
