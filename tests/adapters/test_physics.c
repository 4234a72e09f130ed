// Rigid bodies on every back end.
#include "support/expect.h"
#include "support/scene.h"

#include "base/memory.h"

#include <heft/random.h>

#include <malloc.h>
#include <string.h>

static void add_hull(heft_piece_body *piece, const heft_vec3 *points, uint32_t count) {
    const uint32_t first = piece->hull_starts[piece->hull_count];
    memcpy(piece->points + first, points, count * sizeof *points);
    piece->hull_starts[++piece->hull_count] = first + count;
}

static void add_box(heft_piece_body *piece, heft_vec3 half, heft_vec3 at) {
    heft_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = heft_add(at, heft_v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                         i & 4 ? half.z : -half.z));
    }
    add_hull(piece, points, 8);
}

// With the inertia of a cube this wide, and no hull yet.
static heft_piece_body piece_at(heft_vec3 at, float mass, float size) {
    const float moment = mass * size * size / 6;
    return (heft_piece_body){.pose.position = at,
                             .mass = mass,
                             .inertia = {moment, moment, moment},
                             .moments = {moment, moment, moment}};
}

static heft_body_id burst_cube(scene *s, float size, heft_vec3 at, heft_vec3 velocity,
                               uint32_t burst) {
    heft_piece_body piece = piece_at(at, 2.0f, size);
    piece.velocity = velocity;
    add_box(&piece, heft_v3(size / 2, size / 2, size / 2), heft_v3(0, 0, 0));
    const physics_body body = {.material = 2, .flags = HEFT_BODY_DEBRIS};
    return physics_add_piece(s->physics, &body, &piece, burst);
}

static heft_body_id drop_cube(scene *s, float size, heft_vec3 at, heft_vec3 velocity) {
    return burst_cube(s, size, at, velocity, 0);
}

static void run_for(scene *s, float seconds) {
    const float end = scene_time(s) + seconds;
    while (scene_run_until(s, end)) {
        assert_true(physics_step(s->physics, s->context.dt));
    }
}

static heft_vec3 position_of(const scene *s, heft_body_id body) {
    heft_transform pose = {0};
    assert_true(physics_pose(s->physics, body, &pose));
    return pose.position;
}

static heft_hit look_down(scene *s, float x, float z) {
    heft_hit hit = {0};
    const heft_world *world = s->context.world;
    world->ray(world->user, heft_v3(x, 10, z), heft_v3(0, -20, 0), &(heft_query){0}, &hit);
    return hit;
}

static void a_hull_lands_rests_and_is_met_by_queries(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        scene_floor(s);
        const heft_body_id cube = drop_cube(s, 0.4f, heft_v3(3, 0.6f, 1), heft_v3(0, 0, 0));
        run_for(s, 2.0f);
        assert_at_most(heft_length(physics_velocity(s->physics, cube)), 0.05f);
        assert_near_point(position_of(s, cube), heft_v3(3, 0.2f, 1), 0.05f);
        const heft_hit hit = look_down(s, 3, 1);
        assert_int_equal(hit.body, cube);
        assert_int_equal(hit.material, 2);
        assert_near(hit.point.y, 0.4f, 0.012f);
        assert_at_least(hit.normal.y, 0.999f);
    }
}

static void a_fast_shard_does_not_pass_through_a_floor(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_box(s, heft_v3(100, 0.05f, 100), heft_v3(0, -0.025f, 0));
        const heft_body_id cube = drop_cube(s, 0.05f, heft_v3(3, 2, 1), heft_v3(1, -30, 0));
        run_for(s, 1.5f);
        assert_at_least(position_of(s, cube).y, 0.0f);
    }
}

static void tumbling_slivers_stay_above_the_floor(void **state) {
    (void)state;
    enum {
        count = 30,
        point_count = 12
    };
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        heft_random random = heft_random_seed(1);
        for (int i = 0; i < count; i++) {
            heft_vec3 points[point_count];
            for (int k = 0; k < point_count; k++) {
                points[k] =
                    heft_direction(2 * HEFT_PI * (float)k / point_count, k % 2 ? 0.02f : -0.02f);
                points[k] = heft_scale(points[k], heft_random_range(&random, 0.1f, 0.2f));
            }
            heft_piece_body piece = piece_at(heft_v3((float)i, 1, 0), 1.0f, 0.2f);
            piece.velocity = heft_v3(1, -0.3f * (float)i, 0);
            piece.spin = heft_v3(5, 1, 0.4f * (float)i);
            add_hull(&piece, points, point_count);
            physics_add_piece(s->physics, &(physics_body){0}, &piece, 0);
        }
        run_for(s, 2.0f);
        for (heft_body_id body = 2; body < 2 + count; body++) {
            assert_at_least(position_of(s, body).y, -0.01f);
        }
    }
}

static void any_cloud_makes_a_hull(void **state) {
    (void)state;
    static const heft_vec3 flat[] = {
        {-0.2f, 0, -0.2f}, {0.2f, 0, 0.2f}, {0, 0, 0}, {0.2f, 0, -0.2f}, {-0.2f, 0, 0.2f}};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        // A point, a line and a sheet.
        for (uint32_t i = 0; i < 3; i++) {
            heft_piece_body piece = piece_at(heft_v3(2.0f * (float)i, 0.5f, 7), 0.0f, 0.0f);
            add_hull(&piece, i == 0 ? &flat[2] : flat, 1 + 2 * i);
            assert_int_equal(physics_add_piece(s->physics, &(physics_body){0}, &piece, 0), 2 + i);
        }
        run_for(s, 2.0f);
        for (uint32_t i = 0; i < 3 && physics_has_dynamics(s->physics); i++) {
            assert_near(position_of(s, 2 + i).y, 0.0f, 0.02f);
        }
    }
}

static void a_piece_of_several_hulls_is_open_between_them(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        scene_floor(s);
        heft_piece_body trough = piece_at(heft_v3(0, 0.6f, 0), 100.0f, 1.0f);
        add_box(&trough, heft_v3(1, 0.1f, 0.5f), heft_v3(0, -0.3f, 0));
        add_box(&trough, heft_v3(0.1f, 0.5f, 0.5f), heft_v3(-0.9f, 0.3f, 0));
        add_box(&trough, heft_v3(0.1f, 0.5f, 0.5f), heft_v3(0.9f, 0.3f, 0));
        const heft_body_id body = physics_add_piece(s->physics, &(physics_body){0}, &trough, 0);
        const heft_body_id cube = drop_cube(s, 0.2f, heft_v3(0.3f, 1.5f, 0), heft_v3(0, 0, 0));
        run_for(s, 3.0f);
        assert_near_point(position_of(s, body), heft_v3(0, 0.4f, 0), 0.02f);
        assert_near(position_of(s, cube).y, 0.3f, 0.025f);
        assert_near(look_down(s, -0.4f, 0).point.y, 0.2f, 0.015f);
        assert_near(look_down(s, -0.9f, 0).point.y, 1.2f, 0.015f);
    }
}

static void a_piece_turns_by_the_inertia_that_it_is_given(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        heft_piece_body piece = piece_at(heft_v3(0, 0, 0), 50.0f, 1.0f);
        piece.moments = heft_v3(4, 5, 8);
        piece.inertia = (heft_inertia){4, 5, 8};
        add_box(&piece, heft_v3(0.1f, 0.1f, 0.1f), heft_v3(0, 0, 0));
        const heft_body_id body = physics_add_piece(s->physics, &(physics_body){0}, &piece, 0);
        physics_push(s->physics, body, heft_v3(0, 4, 0), heft_v3(1, 0, 0));
        const float spin = physics_has_dynamics(s->physics) ? 0.5f : 0.0f;
        assert_near_point(physics_spin(s->physics, body), heft_v3(0, 0, spin), 1e-4f);
    }
}

static void the_pieces_of_a_burst_meet_only_once_it_is_over(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        // A sibling at once, a stranger at once, and a sibling later.
        heft_body_id struck[3];
        for (uint32_t i = 0; i < 3; i++) {
            const float z = 2.0f * (float)i;
            burst_cube(s, 0.1f, heft_v3(i == 2 ? -1.2f : -0.12f, 0, z), heft_v3(6, 0, 0), 7);
            struck[i] = burst_cube(s, 0.1f, heft_v3(0, 0, z), heft_v3(0, 0, 0), i == 1 ? 8 : 7);
        }
        run_for(s, 0.4f);
        assert_near(physics_velocity(s->physics, struck[0]).x, 0.0f, 1e-3f);
        assert_at_least(physics_velocity(s->physics, struck[1]).x, 1.0f);
        assert_at_least(physics_velocity(s->physics, struck[2]).x, 1.0f);
    }
}

static void every_piece_of_a_large_burst_soon_meets_the_others(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        heft_body_id struck[75];
        for (uint32_t i = 0; i < COUNT_OF(struck); i++) {
            burst_cube(s, 0.1f, heft_v3(-1.8f, 0, (float)i), heft_v3(6, 0, 0), 7);
            struck[i] = burst_cube(s, 0.1f, heft_v3(0, 0, (float)i), heft_v3(0, 0, 0), 7);
        }
        run_for(s, 0.5f);
        for (uint32_t i = 0; i < COUNT_OF(struck); i++) {
            assert_at_least(physics_velocity(s->physics, struck[i]).x, 1.0f);
        }
    }
}

// Each touches 26 others. Bullet has no such limit.
static void jolt_has_room_for_the_contacts_of_three_thousand_pieces(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        if (strcmp(physics_name(s->physics), "jolt") != 0) {
            continue;
        }
        for (int i = 0; i < 3000; i++) {
            const int row = i / 15 % 15, layer = i / 225;
            const heft_vec3 at = heft_v3((float)(i % 15), (float)layer, (float)row);
            drop_cube(s, 0.1f, heft_scale(at, 0.1f), heft_v3(0, 0, 0));
        }
        assert_true(physics_step(s->physics, s->context.dt));
    }
}

static void a_hit_tells_the_owner_and_the_part(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        const physics_body head = {.moves = true, .owner = 77, .part = HEFT_PART_HEAD};
        physics_add_capsule(s->physics, &head, 0.1f, 0.3f);
        assert_int_equal(look_down(s, 0, 0).owner, 77);
        assert_int_equal(look_down(s, 0, 0).part, HEFT_PART_HEAD);
    }
}

static physics_mesh *floor_at(scene *s, float y) {
    const heft_vec3 corners[] = {{-5, y, -5}, {0, y, 5}, {5, y, -5}};
    return physics_mesh_create(s->physics, corners, 3, (uint32_t[]){0, 1, 2}, 1);
}

static void a_body_keeps_its_id_when_its_mesh_is_replaced(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        const heft_body_id floor = physics_add_mesh(s->physics, &(physics_body){0}, floor_at(s, 0));
        const heft_body_id cube = drop_cube(s, 0.4f, heft_v3(1, 0.21f, 0), heft_v3(0, 0, 0));
        run_for(s, 3.0f);
        physics_replace_mesh(s->physics, floor, floor_at(s, -1));
        assert_int_equal(look_down(s, 0, 0).body, floor);
        assert_near(look_down(s, 0, 0).point.y, -1, 1e-5f);
        run_for(s, 2.0f);
        assert_near(position_of(s, cube).y, physics_has_dynamics(s->physics) ? -0.8f : 0.21f,
                    0.02f);
        physics_replace_mesh(s->physics, floor, NULL);
        assert_int_equal(look_down(s, -2, -2).body, 0);
    }
}

static void a_platform_carries_debris_and_drops_it_on_going(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        const heft_body_id lift = scene_box(s, heft_v3(4, 1, 4), heft_v3(0, -0.5f, 0));
        const heft_body_id cube = drop_cube(s, 0.4f, heft_v3(0, 0.21f, 0), heft_v3(0, 0, 0));
        run_for(s, 3.0f);
        while (scene_run_until(s, 5.0f)) {
            const float moved = 0.5f * (scene_time(s) - 3.0f);
            scene_move(s, lift, heft_transform_at(heft_v3(moved, moved - 0.5f, 0)));
            assert_near(look_down(s, moved, 1.5f).point.y, moved, 1e-5f);
            physics_step(s->physics, s->context.dt);
            assert_near(look_down(s, moved, 1.5f).point.y, moved, 1e-5f);
        }
        assert_near_point(position_of(s, cube), heft_v3(1, 1.2f, 0), 0.06f);
        run_for(s, 3.0f);
        assert_near_point(position_of(s, cube), heft_v3(1, 1.2f, 0), 0.1f);
        scene_remove(s, lift);
        run_for(s, 1.0f);
        assert_at_most(position_of(s, cube).y, -3.0f);
    }
}

static void a_push_moves_a_hull(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        if (!physics_has_dynamics(s->physics)) {
            continue;
        }
        const heft_body_id cube = drop_cube(s, 0.4f, heft_v3(0, 0, 0), heft_v3(0, 0, 0));
        physics_push(s->physics, cube, heft_v3(0, 6, 0), heft_v3(0, 0, 0));
        assert_near_point(physics_velocity(s->physics, cube), heft_v3(0, 3, 0), 1e-4f);
        run_for(s, 0.3f);
        assert_near_point(position_of(s, cube), heft_v3(0, 0.46f, 0), 0.06f);
    }
}

static uint64_t hash_of_a_pile(scene *s) {
    enum {
        count = 40
    };
    scene_clear(s);
    scene_floor(s);
    heft_random random = heft_random_seed(5);
    for (int i = 0; i < count; i++) {
        const float x = heft_random_range(&random, -0.4f, 0.4f);
        drop_cube(s, 0.3f, heft_v3(x, 0.3f + 0.12f * (float)i, 0.35f * (float)(i % 3)),
                  heft_v3(0, -2, 0));
    }
    uint64_t hash = 0;
    for (heft_body_id body = 2; body < 2 + count; body++) {
        run_for(s, 0.05f);
        const heft_vec3 position = position_of(s, body);
        hash = heft_hash(hash, &position, sizeof position);
        scene_remove(s, body % 2 ? body : 0);
    }
    return hash;
}

static void a_pile_falls_the_same_way_twice(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        const uint64_t first = hash_of_a_pile(s);
        // Holes in the heap give the second run other addresses, in another order.
        void *blocks[512];
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            blocks[i] = memory_take(1, 16 + i * 37 % 1500);
        }
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            free(blocks[i * 77 % COUNT_OF(blocks)]);
        }
        assert_int_equal(hash_of_a_pile(s), first);
    }
}

static size_t bytes_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// With steps and without, since an engine tidies its trees in a step.
static void memory_stays_flat_as_bodies_come_and_go(void **state) {
    (void)state;
    enum {
        rounds = 6000,
        live = 16
    };
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        size_t settled = 0;
        for (int i = 0; i < rounds; i++) {
            const float x = 2.0f * (float)(i % live);
            const heft_body_id body =
                i % 2 ? drop_cube(s, 0.2f, heft_v3(x, 0.1f, 0), heft_v3(0, 0, 0))
                      : scene_box(s, heft_v3(1, 1, 1), heft_v3(x, 0.5f, 0));
            scene_remove(s, i >= live ? body - live : 0);
            if (i % 1000 < 100) {
                physics_step(s->physics, s->context.dt);
            }
            settled = i == 2000 - 1 ? bytes_in_use() : settled;
        }
        assert_at_most(bytes_in_use(), settled + 32768);
    }
}

static void a_hundred_thousand_bodies_fit(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        for (uint32_t i = 0; i < 100000; i++) {
            const uint32_t row = i / 400;
            const physics_body body = {
                .pose.position = {2.0f * (float)(i % 400), 0, 2.0f * (float)row}};
            assert_int_equal(physics_add_box(s->physics, &body, heft_v3(1, 1, 1)), i + 1);
        }
        run_for(s, 0.1f);
        assert_int_equal(look_down(s, 2 * 123, 2 * 200).body, 200 * 400 + 123 + 1);
    }
}

static void bad_bodies_and_names_are_refused(void **state) {
    (void)state;
    failure error;
    assert_null(physics_create("havok", &error));
    assert_non_null(strstr(error.text, "\"havok\"; it has "));
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        const heft_vec3 line[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
        assert_null(physics_mesh_create(s->physics, line, 3, (uint32_t[]){0, 1, 2, 0, 1, 9}, 2));
        assert_int_equal(physics_add_box(s->physics, &(physics_body){0}, heft_v3(1, NAN, 1)), 0);
        assert_int_equal(drop_cube(s, 1, heft_v3(INFINITY, 0, 0), heft_v3(0, 0, 0)), 0);
        assert_int_equal(physics_add_capsule(s->physics, &(physics_body){0}, 1, 0), 1);
        assert_near(look_down(s, 0, 0).point.y, 1, 1e-5f);
        physics_set_flags(s->physics, 1, HEFT_BODY_SOFT);
        assert_int_equal(look_down(s, 0, 0).flags, HEFT_BODY_SOFT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_lands_rests_and_is_met_by_queries),
        cmocka_unit_test(a_fast_shard_does_not_pass_through_a_floor),
        cmocka_unit_test(tumbling_slivers_stay_above_the_floor),
        cmocka_unit_test(any_cloud_makes_a_hull),
        cmocka_unit_test(a_piece_of_several_hulls_is_open_between_them),
        cmocka_unit_test(a_piece_turns_by_the_inertia_that_it_is_given),
        cmocka_unit_test(the_pieces_of_a_burst_meet_only_once_it_is_over),
        cmocka_unit_test(every_piece_of_a_large_burst_soon_meets_the_others),
        cmocka_unit_test(jolt_has_room_for_the_contacts_of_three_thousand_pieces),
        cmocka_unit_test(a_hit_tells_the_owner_and_the_part),
        cmocka_unit_test(a_body_keeps_its_id_when_its_mesh_is_replaced),
        cmocka_unit_test(a_platform_carries_debris_and_drops_it_on_going),
        cmocka_unit_test(a_push_moves_a_hull),
        cmocka_unit_test(a_pile_falls_the_same_way_twice),
        cmocka_unit_test(memory_stays_flat_as_bodies_come_and_go),
        cmocka_unit_test(a_hundred_thousand_bodies_fit),
        cmocka_unit_test(bad_bodies_and_names_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
