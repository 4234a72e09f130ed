// Bodies that carry, push and crush.
#include "walker.h"

// Standing at `feet` on a platform whose top starts at y = 0.
static walker on_platform(scene *s, heft_vec3 feet, heft_vec3 velocity, float spin) {
    walker w = walker_make(s, feet, 0);
    const heft_vec3 at = heft_v3(0, -0.1f, 0);
    const heft_body_id body = scene_box(s, heft_v3(12, 0.2f, 12), at);
    w.platform = (walker_platform){body, at, velocity, spin, 0};
    return w;
}

static heft_vec3 feet_on_platform(const walker *w) {
    const heft_transform pose = walker_platform_pose(&w->platform, scene_time(w->scene));
    return heft_transform_relative(pose, heft_transform_at(w->motor.feet)).position;
}

static void a_lift_keeps_its_gap(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_platform(s, NOWHERE, heft_v3(0, 2, 0), 0);
        w.platform.reverse_every = 3;
        while (walker_tick_until(&w, 60)) {
            assert_near_point(feet_on_platform(&w), heft_v3(0, 0.1f, 0), 0.001);
        }
        assert_int_equal(w.air_ticks, 0);
        assert_int_equal(s->events.count, 0);
    }
}

static void a_jump_on_a_moving_platform_is_a_jump_on_the_ground(void **state) {
    (void)state;
    static const heft_vec3 velocities[] = {{0, -3, 0}, {0, 3, 0}, {5, 0, 0}, {-6, -8, 6}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(velocities); i++) {
            scene_clear(s);
            walker w = on_platform(s, NOWHERE, velocities[i], 0);
            walker_run(&w, NOWHERE, 0.5f);
            const heft_vec3 start = feet_on_platform(&w);
            float gained = 0;
            w.input.motor.jump = 1;
            while (walker_tick_until(&w, 1.5f)) {
                gained = heft_max(gained, feet_on_platform(&w).y - start.y);
            }
            assert_near(gained, 1.1, 0.011);
            assert_near_point(feet_on_platform(&w), start, 0.005);
            assert_int_equal(s->events.count, 2);
        }
    }
}

static void a_turntable_carries_and_turns_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_platform(s, heft_v3(3, 0, 0), heft_v3(1, 0, 0), 45 * HEFT_DEGREE);
        walker_run(&w, NOWHERE, 10);
        assert_near_point(feet_on_platform(&w), heft_v3(3, 0.1f, 0), 0.005);
        assert_near(w.motor.yaw, 90 * HEFT_DEGREE, 0.002);
        assert_near_point(w.motor.ground_velocity, heft_v3(1 - 0.75f * HEFT_PI, 0, 0), 0.02);
    }
}

static void it_keeps_the_velocity_of_ground_that_goes(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_platform(s, NOWHERE, heft_v3(3, 0, 0), 0);
        walker_run(&w, NOWHERE, 1);
        scene_remove(s, w.platform.body);
        walker_run(&w, NOWHERE, 1);
        assert_near_point(w.motor.feet, heft_v3(6, -10, 0), 0.02);
    }
}

static void a_moving_wall_pushes_it(void **state) {
    (void)state;
    static const float speeds[] = {0.5f, 3, 8};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            scene_clear(s);
            scene_floor(s);
            walker w = walker_make(s, NOWHERE, 0);
            const heft_vec3 at = heft_v3(0, 1.5f, -0.5f);
            w.platform = (walker_platform){scene_box(s, heft_v3(9, 3, 0.1f), at), at,
                                           heft_v3(0, 0, speeds[i]), 0, 0};
            walker_run(&w, i == 1 ? AHEAD : NOWHERE, 1);
            assert_near_point(w.motor.feet, heft_v3(0, 0, speeds[i] - 0.1f), 0.002);
        }
    }
}

static void a_crush_never_presses_it_through_a_fixed_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int from_above = 0; from_above <= 1; from_above++) {
            scene_clear(s);
            scene_floor(s);
            add_block(s, -1, heft_v3(30, 9, 0.05f));
            walker w = walker_make(s, NOWHERE, 0);
            const heft_vec3 at = from_above ? heft_v3(0, 3.5f, 0) : heft_v3(0, 1.5f, 2);
            w.platform = (walker_platform){scene_box(s, heft_v3(3, 3, 3), at), at,
                                           from_above ? heft_v3(0, -1, 0) : AHEAD, 0, 0};
            w.may_be_crushed = true;
            bool crushed = false;
            while (walker_tick_until(&w, 2)) {
                crushed |= w.motor.crushed > 0;
                assert_at_least(w.motor.feet.z, -0.651);
            }
            assert_true(crushed);
            assert_at_least(w.lowest, 0);
            assert_at_most(w.motor.crushed, 0);
        }
    }
}

static void a_start_inside_a_body_is_mended(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        scene_floor(s);
        scene_box(s, heft_v3(1, 3, 1), heft_v3(0.1f, 1.5f, 0));
        scene_box(s, heft_v3(2, 0.2f, 2), heft_v3(9, 1.7f, 0));
        for (int i = 0; i < 3; i++) {
            walker w = walker_make(s, heft_v3(4.5f * (float)i, i == 1 ? -0.2f : 0, 0), 0);
            w.may_be_crushed = true;
            walker_run(&w, NOWHERE, 1);
            assert_at_most(w.motor.crushed, 0);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_at_least(w.motor.feet.y, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_keeps_its_gap),
        cmocka_unit_test(a_jump_on_a_moving_platform_is_a_jump_on_the_ground),
        cmocka_unit_test(a_turntable_carries_and_turns_it),
        cmocka_unit_test(it_keeps_the_velocity_of_ground_that_goes),
        cmocka_unit_test(a_moving_wall_pushes_it),
        cmocka_unit_test(a_crush_never_presses_it_through_a_fixed_wall),
        cmocka_unit_test(a_start_inside_a_body_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
