// The motor's rules, on a floor.
#include "walker.h"

static walker on_floor(scene *s) {
    scene_floor(s);
    return walker_make(s, NOWHERE, 0);
}

static void runs_sprints_and_stops_in_time(void **state) {
    (void)state;
    static const struct {
        float stick, slow, speed;
        uint32_t sprint;
    } gaits[] = {{1, 0, 4, 0}, {0.5f, 0, 2, 0}, {3, 0, 4, 0}, {1, 0, 7, 1}, {1, 0.5f, 2, 0}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        for (size_t i = 0; i < COUNT_OF(gaits); i++) {
            w.input.motor.sprint = gaits[i].sprint;
            w.input.motor.slow = gaits[i].slow;
            walker_run(&w, heft_scale(RIGHTWARD, gaits[i].stick), 0.2f);
            assert_near_point(w.motor.velocity, heft_v3(gaits[i].speed, 0, 0), 1e-4);
            walker_run(&w, w.input.motor.move, 0.1f);
            assert_near(w.moved.x * (float)s->hz, gaits[i].speed, 0.002);
            walker_run(&w, NOWHERE, 0.2f);
            assert_near_point(w.motor.velocity, NOWHERE, 0);
        }
        assert_near(w.motor.yaw, -90 * HEFT_DEGREE, 1e-4);
        assert_between(w.highest, 0, 0.001);
        assert_int_equal(s->events.count, 0);
    }
}

static void strafes_while_given_a_facing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        walker w = on_floor(s);
        w.input.motor.facing = heft_v3(-2, 1, 0);
        walker_run(&w, AHEAD, 0.5f);
        assert_near(w.motor.yaw, 90 * HEFT_DEGREE, 1e-4);
        assert_near_point(w.motor.velocity, heft_v3(0, 0, -4), 1e-4);
    }
}

static void jumps_its_height(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        walker_jump(&w, NOWHERE, 1);
        assert_near(w.highest, 1.1, 0.004);
        assert_at_least(w.lowest, 0);
        assert_int_equal(s->events.count, 2);
        assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 1);
        const heft_event *land = scene_event(s, HEFT_EVENT_LAND, 0);
        assert_near(land->speed, 6.633, 0.02);
        assert_true(land->body == w.motor.ground && land->strength > 0 && land->rumble > 0);
    }
}

static void a_ceiling_ends_the_rise(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        scene_box(s, heft_v3(9, 0.1f, 9), heft_v3(0, 2.25f, 0));
        walker_jump(&w, NOWHERE, 0.3f);
        assert_near(w.highest, 0.395, 0.006);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
    }
}

static void a_late_jump_works_within_coyote_time(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int late = 0; late <= 1; late++) {
            scene_clear(s);
            scene_box(s, heft_v3(2, 1, 2), heft_v3(0, -0.5f, 0));
            walker w = walker_make(s, NOWHERE, 0);
            w.input.motor.move = AHEAD;
            while (w.motor.grounded || w.motor.mode_time < (late ? 0.155f : 0.11f)) {
                assert_true(walker_tick_until(&w, 2));
            }
            walker_jump(&w, AHEAD, 0.05f);
            walker_jump(&w, AHEAD, 0.05f);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), late ? 0 : 1);
        }
    }
}

static void an_early_jump_waits_in_the_buffer(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int early = 0; early <= 1; early++) {
            scene_clear(s);
            walker w = on_floor(s);
            walker_jump(&w, NOWHERE, early ? 0.43f : 0.5f); // it lands at 0.663 s
            walker_jump(&w, NOWHERE, 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), early ? 1 : 2);
        }
    }
}

static void rolls_its_distance_in_its_time(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        w.input.motor.roll = 1;
        walker_run(&w, NOWHERE, 0.56f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_ROLL);
        w.input.motor.roll = 1;
        while (walker_tick_until(&w, 0.6f)) {
        }
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        walker_run(&w, NOWHERE, 0.5f);
        assert_near_point(w.motor.feet, heft_v3(0, 0, -3), 0.002);
        assert_int_equal(scene_count(s, HEFT_EVENT_ROLL), 1);

        w.input.motor.roll = 1;
        walker_run(&w, heft_scale(RIGHTWARD, 0.3f), 0.01f);
        walker_run(&w, NOWHERE, 1);
        assert_near_point(w.motor.feet, heft_v3(3, 0, -3), 0.002);
    }
}

static void a_stagger_takes_control_away(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        assert_ok(heft_motor_stagger(&w.motor, &w.motor_def, heft_v3(0, 9, 3), &s->context));
        w.input.motor.roll = 1;
        walker_jump(&w, RIGHTWARD, 0.56f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_STAGGER);
        assert_near_point(w.motor.feet, heft_v3(0, 0, 0.9f), 0.01);
        walker_run(&w, RIGHTWARD, 0.07f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        assert_int_equal(s->events.count, 1);
        assert_near(scene_event(s, HEFT_EVENT_STAGGER, 0)->speed, 3, 1e-5);
    }
}

static void slides_along_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        for (int i = 0; i < 6; i++) {
            scene_box(s, heft_v3(2, 3, 1), heft_v3(2.0f * (float)i, 1.5f, -1));
        }
        walker_run(&w, heft_v3(0.6f, 0, -0.8f), 0.5f);
        while (walker_tick_until(&w, 3)) {
            assert_near_point(w.motor.velocity, heft_v3(2.4f, 0, 0), 0.024);
        }
        assert_near(w.motor.feet.z, -0.15, 0.001);
    }
}

static void shoves_debris_and_is_not_blocked(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        for (int i = 0; i < 24; i++) {
            const heft_vec3 at = heft_v3(0.01f * (float)i, 0.25f, -2);
            scene_tagged_box(s, heft_v3(0.5f, 0.5f, 0.5f), heft_transform_at(at), 7,
                             HEFT_BODY_DEBRIS);
        }
        walker_run(&w, AHEAD, 1);
        assert_near_point(w.motor.feet, heft_v3(0, 0, -3.794f), 0.002);
        assert_int_equal(w.air_ticks, 0);
        const heft_event *shove = scene_event(s, HEFT_EVENT_SHOVE, 0);
        assert_near_point(shove->direction, AHEAD, 0.01);
        assert_near(shove->speed, 4, 1e-4);
        assert_int_equal(shove->material, 7);
    }
}

static void a_character_blocks_and_is_no_ground(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        walker w = on_floor(s);
        scene_capsule(s, heft_v3(0, 0, -2), 0.5f, 2, HEFT_BODY_CHARACTER);
        walker_run(&w, AHEAD, 1);
        assert_near_point(w.motor.feet, heft_v3(0, 0, -1.15f), 0.002);

        w = walker_make(s, heft_v3(0, 3, -2), 0);
        walker_run(&w, NOWHERE, 1.5f);
        assert_at_most(w.motor.feet.y, 0.001);
    }
}

static void root_motion_is_led_and_collides(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        walker w = on_floor(s);
        add_block(s, -2, heft_v3(20, 9, 0.02f));
        assert_ok(heft_motor_lead(&w.motor, &w.motor_def, heft_v3(1, 2, -1), 1, &s->context));
        walker_run(&w, AHEAD, 0.5f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_LED);
        assert_near_point(w.motor.feet, heft_v3(1, 2, -1), 1e-6);
        assert_near(w.motor.yaw, 1, 1e-6);

        assert_ok(heft_motor_lead(&w.motor, &w.motor_def, heft_v3(1, 2, -9), 1, &s->context));
        assert_near_point(w.motor.feet, heft_v3(1, 2, -1.65f), 0.002);
        assert_ok(heft_motor_release(&w.motor, &w.motor_def, heft_v3(0, 2, 0), &s->context));
        walker_run(&w, NOWHERE, 1);
        assert_near(w.highest, 2.1, 0.002);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_sprints_and_stops_in_time),
        cmocka_unit_test(strafes_while_given_a_facing),
        cmocka_unit_test(jumps_its_height),
        cmocka_unit_test(a_ceiling_ends_the_rise),
        cmocka_unit_test(a_late_jump_works_within_coyote_time),
        cmocka_unit_test(an_early_jump_waits_in_the_buffer),
        cmocka_unit_test(rolls_its_distance_in_its_time),
        cmocka_unit_test(a_stagger_takes_control_away),
        cmocka_unit_test(slides_along_a_wall),
        cmocka_unit_test(shoves_debris_and_is_not_blocked),
        cmocka_unit_test(a_character_blocks_and_is_no_ground),
        cmocka_unit_test(root_motion_is_led_and_collides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
