// Seams, corners, stairs and slopes.
#include "walker.h"

static void seams_neither_snag_nor_bump(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 24; i++) {
            scene_box(s, heft_v3(2, 2, 2), heft_v3(i % 2 ? 1 : -1, -1, (float)(1 - i + i % 2)));
        }
        walker w = walker_make(s, NOWHERE, 0);
        walker_run(&w, NOWHERE, 5);
        assert_near_point(w.motor.feet, NOWHERE, 0.001);
        walker_run(&w, AHEAD, 0.2f);
        while (walker_tick_until(&w, 10.1f)) {
            assert_near(-w.moved.z * (float)s->hz, 4, 0.04);
        }
        assert_at_most(w.motor.feet.z, -20);
        assert_near(w.motor.feet.x, 0, 0.001);
        assert_at_most(w.highest - w.lowest, 0.001);
        assert_int_equal(w.air_ticks, 0);
    }
}

// Two walls that meet at z = -4 and open toward the origin.
static void add_corner(scene *s, float degrees, float lean) {
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        const heft_angles turn = {sign * degrees / 2 * HEFT_DEGREE, 0, -sign * lean * HEFT_DEGREE};
        const heft_vec3 centre =
            heft_rotate(heft_quat_from_angles(turn), heft_v3(sign * 0.25f, 2, 3));
        scene_turned_box(s, heft_v3(0.5f, 6, 8), heft_add(centre, heft_v3(0, 0, -4)), turn);
    }
}

static void corners_hold_still(void **state) {
    (void)state;
    static const float corners[][2] = {{30, 0}, {60, 0},  {90, 0},  {120, 0},
                                       {15, 0}, {60, 25}, {90, -25}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            scene_clear(s);
            scene_floor(s);
            add_corner(s, corners[i][0], corners[i][1]);
            walker w = walker_make(s, heft_v3(0.1f, 0, 0), 0);
            w.input.motor.sprint = i % 2;
            walker_run(&w, heft_normalize(heft_v3(0.2f, 0, -1)), 2);
            while (walker_tick_until(&w, 3)) {
                assert_at_most(heft_length(w.moved), 1e-4);
            }
            assert_near(w.motor.feet.x, 0, 0.001);
            assert_at_most(w.highest, 0.001);
            walker_run(&w, BEHIND, 0.5f);
            assert_near(w.motor.velocity.z, i % 2 ? 7 : 4, 0.01);
        }
    }
}

static void stairs_are_climbed_at_any_speed(void **state) {
    (void)state;
    static const float speeds[] = {0.1f, 1, 7};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        add_stairs(s, -0.4f, 8, 0.18f, 0.28f);
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            walker w = walker_make(s, NOWHERE, 0);
            w.input.motor.sprint = 1;
            walker_run(&w, heft_scale(AHEAD, speeds[i] / 7), 2.4f / speeds[i] + 0.1f);
            assert_near(w.motor.feet.y, 1.44, 0.001);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

static void stairs_keep_it_grounded_and_the_camera_calm(void **state) {
    (void)state;
    static const float flights[][3] = {{0.18f, 0.28f, 0},
                                       {0.18f, 0.28f, 0.3f},
                                       {0.1f, 0.4f, 0},
                                       {0.3f, 0.3f, 0},
                                       {0.35f, 0.6f, 0.2f}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(flights); i++) {
            const float rise = flights[i][0];
            const float run = flights[i][1];
            const heft_vec3 up = heft_direction(flights[i][2], 0);
            scene_clear(s);
            scene_floor(s);
            add_stairs(s, -1, 8, rise, run);
            walker w = walker_make(s, NOWHERE, 0);
            w.view.look.pitch = -0.5f;
            walker_run(&w, NOWHERE, 0.1f);
            const float leg = (2 + 8 * run) / 4;
            for (int way = 1; way >= -1; way -= 2) {
                w.input.motor.move = heft_scale(up, (float)way);
                for (const float until = scene_time(s) + leg; walker_tick_until(&w, until);) {
                    assert_true(w.motor.grounded);
                    assert_at_most(fabsf(w.eye_moved.y) * (float)s->hz, rise > 0.2f ? 4.5 : 3);
                }
                assert_near(w.motor.feet.y, way > 0 ? 8 * rise : 0, 0.001);
            }
        }
    }
}

// Going down, the camera is behind and rides over the steps themselves.
static void stairs_behind_do_not_bump_the_camera(void **state) {
    (void)state;
    static const float pitches[] = {0, -5, -15, -25, 10};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        add_stairs(s, -1, 8, 0.18f, 0.28f);
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            walker w = walker_make(s, heft_v3(0, 1.44f, -4), HEFT_PI);
            w.view.look.pitch = pitches[i] * HEFT_DEGREE;
            walker_run(&w, NOWHERE, 0.5f);
            w.input.motor.move = BEHIND;
            for (const float until = scene_time(s) + 2; walker_tick_until(&w, until);) {
                assert_at_most(fabsf(w.eye_moved.y), 0.05);
            }
        }
    }
}

static void steps_are_taken_up_to_the_limit(void **state) {
    (void)state;
    static const float heights[] = {0.02f, 0.2f, 0.35f, 0.37f, 0.5f};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
            const float height = heights[i / 2];
            scene_clear(s);
            scene_floor(s);
            add_block(s, -0.5f, heft_v3(20, height, 9));
            walker w = walker_make(s, NOWHERE, 0);
            walker_run(&w, i % 2 ? heft_v3(0.8f, 0, -0.3f) : AHEAD, 0.8f);
            assert_near(w.highest, height <= 0.35f ? height : 0, 0.001);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

static void a_step_with_no_headroom_is_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        add_block(s, -1, heft_v3(9, 0.3f, 9));
        scene_box(s, heft_v3(20, 0.02f, 20), heft_v3(0, 1.91f, 0));
        walker w = walker_make(s, NOWHERE, 0);
        walker_run(&w, AHEAD, 1);
        while (walker_tick_until(&w, 1.5f)) {
            assert_at_most(heft_length(w.moved), 1e-4);
        }
        assert_at_most(w.highest, 0.1);
    }
}

static void a_bevel_lower_than_a_step_is_walked_over(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        // A bar whose near face rises at 60 degrees to 0.3 m, and whose far face falls at 30.
        const heft_angles turn = {0, -30 * HEFT_DEGREE, 0};
        const heft_vec3 corner = heft_rotate(
            heft_quat_from_angles((heft_angles){0, -turn.pitch, 0}), heft_v3(0, 0.5f, -0.5f));
        scene_turned_box(s, heft_v3(9, 1, 1), heft_v3(0, 0.3f - corner.y, -1.5f), turn);
        walker w = walker_make(s, NOWHERE, 0);
        walker_run(&w, AHEAD, 1);
        assert_near(w.motor.feet.z, -3.794, 0.01);
    }
}

static void slopes_are_walked_up_to_the_limit(void **state) {
    (void)state;
    static const float slopes[] = {10, 30, 45};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(slopes); i++) {
            scene_clear(s);
            scene_floor(s);
            add_ramp(s, -1, slopes[i]);
            walker w = walker_make(s, NOWHERE, 0);
            w.input.motor.sprint = 1;
            walker_run(&w, AHEAD, 1);
            walker_run(&w, NOWHERE, 0.5f);
            const heft_vec3 rest = w.motor.feet;
            assert_near(rest.z, -7, 0.001);
            walker_run(&w, NOWHERE, slopes[i] == 30 ? 10 : 1);
            assert_near_point(w.motor.feet, rest, 0.0001);
            walker_run(&w, BEHIND, 1.5f);
            assert_at_most(w.motor.feet.y, 0.001);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

static void steep_slopes_cannot_be_climbed_or_stood_on(void **state) {
    (void)state;
    static const float slopes[] = {47, 60, 80};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(slopes); i++) {
            scene_clear(s);
            scene_floor(s);
            add_ramp(s, -1, slopes[i]);
            walker w = walker_make(s, NOWHERE, 0);
            walker_run(&w, AHEAD, 1);
            assert_at_most(w.highest, 0.001);
            for (int jump = 0; jump < 8; jump++) {
                walker_jump(&w, AHEAD, 0.25f);
            }
            assert_at_most(w.highest, 1.11);
            walker_run(&w, AHEAD, 1.2f);
            assert_at_most(w.motor.feet.y, 0.001);
        }
    }
}

static void a_crevice_holds_it_up_and_can_be_left(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int side = -1; side <= 1; side += 2) {
            scene_turned_box(s, heft_v3(8, 0.1f, 20), NOWHERE,
                             (heft_angles){0, 0, (float)side * 60 * HEFT_DEGREE});
        }
        walker w = walker_make(s, heft_v3(0.3f, 2, 0), 0);
        walker_run(&w, NOWHERE, 1);
        walker_forget(&w);
        walker_run(&w, AHEAD, 1);
        assert_int_equal(w.air_ticks, 0);
        assert_near(w.motor.feet.z, -3.794, 0.01);
        walker_jump(&w, NOWHERE, 1);
        assert_near(w.highest - w.lowest, 1.1, 0.01);
    }
}

static void a_fall_never_tunnels(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_box(s, heft_v3(4, 0.02f, 4), heft_v3(0, -0.01f, 0));
        walker w = walker_make(s, heft_v3(0, 100, 0), 0);
        walker_run(&w, NOWHERE, 3.5f);
        assert_near_point(w.motor.feet, NOWHERE, 0.001);
        assert_near(scene_event(s, HEFT_EVENT_LAND, 0)->speed, 50, 0.01);
    }
}

static void a_huge_floor_is_level_far_from_the_origin(void **state) {
    (void)state;
    static const float places[] = {0, 2000, 9000};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            scene_clear(s);
            scene_box(s, heft_v3(1000, 1, 1000), heft_v3(places[i], -0.5f, places[i]));
            walker w = walker_make(s, heft_v3(places[i] + 3, 0, places[i]), 0);
            walker_run(&w, NOWHERE, 1);
            walker_run(&w, heft_v3(-0.8f, 0, 0.6f), 1);
            assert_at_most(w.highest - w.lowest, 0.001);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_neither_snag_nor_bump),
        cmocka_unit_test(corners_hold_still),
        cmocka_unit_test(stairs_are_climbed_at_any_speed),
        cmocka_unit_test(stairs_keep_it_grounded_and_the_camera_calm),
        cmocka_unit_test(stairs_behind_do_not_bump_the_camera),
        cmocka_unit_test(steps_are_taken_up_to_the_limit),
        cmocka_unit_test(a_step_with_no_headroom_is_a_wall),
        cmocka_unit_test(a_bevel_lower_than_a_step_is_walked_over),
        cmocka_unit_test(slopes_are_walked_up_to_the_limit),
        cmocka_unit_test(steep_slopes_cannot_be_climbed_or_stood_on),
        cmocka_unit_test(a_crevice_holds_it_up_and_can_be_left),
        cmocka_unit_test(a_fall_never_tunnels),
        cmocka_unit_test(a_huge_floor_is_level_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
