// Launches, dashes, crouching, pushing and changes of size.
#include "walker.h"

static walker on_floor(scene *s) {
    scene_clear(s);
    scene_floor(s);
    walker w = walker_make(s, NOWHERE, 0);
    walker_use_preset(&w, HEFT_PRESET_ACTION);
    return w;
}

static void launch(walker *w, heft_vec3 velocity, heft_launch_mode mode) {
    assert_ok(heft_motor_launch(&w->motor, &w->motor_def, velocity, mode, &w->scene->context));
}

// Runs for `seconds`, with a dash in the first `dash_time` of them.
static void dash(walker *w, heft_vec3 velocity, float dash_time, float seconds) {
    const float start = scene_time(w->scene);
    w->input.motor.dash = velocity;
    do {
        w->input.motor.dash_time = heft_max(dash_time - (scene_time(w->scene) - start), 0);
    } while (walker_tick_until(w, start + seconds));
}

static void each_launch_mode_changes_its_part(void **state) {
    (void)state;
    static const heft_vec3 expected[] = {{1, 8, 2}, {1, 8, -2}, {0, 8, -4}, {1, 0, 2}};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (uint32_t mode = HEFT_LAUNCH_SET; mode <= HEFT_LAUNCH_HORIZONTAL; mode++) {
            walker w = on_floor(s);
            walker_run(&w, AHEAD, 0.5f);
            launch(&w, heft_v3(1, 8, 2), mode);
            assert_near_point(w.motor.velocity, expected[mode], 1e-5);
            walker_run(&w, NOWHERE, 1);
            assert_near(w.highest, mode == HEFT_LAUNCH_HORIZONTAL ? 0 : 1.6, 0.004);
            assert_int_equal(scene_event(s, HEFT_EVENT_LAUNCH, 0)->detail, mode);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 0);
        }
    }
}

static void a_launch_in_the_air_is_a_double_jump(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        walker w = on_floor(s);
        walker_jump(&w, NOWHERE, 0.5f);
        const float height = w.motor.feet.y;
        launch(&w, heft_v3(0, 6, 0), HEFT_LAUNCH_VERTICAL);
        walker_run(&w, NOWHERE, 1);
        assert_near(w.highest, height + 0.9, 0.004);

        const heft_motor before = w.motor;
        assert_int_equal(heft_motor_launch(&w.motor, &w.motor_def, AHEAD, 4, &s->context),
                         HEFT_ERROR_RANGE);
        assert_int_equal(
            heft_motor_launch(&w.motor, &w.motor_def, heft_v3(NAN, 0, 0), 0, &s->context),
            HEFT_ERROR_NOT_FINITE);
        assert_memory_equal(&before, &w.motor, sizeof before);
    }
}

static void a_launch_tears_a_climber_off(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        walker w = on_floor(s);
        add_block(s, -0.8f, heft_v3(8, 2.4f, 2));
        walker_jump(&w, NOWHERE, 0.5f);
        launch(&w, heft_v3(0, 4, 6), HEFT_LAUNCH_ADD);
        walker_run(&w, NOWHERE, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
        assert_at_least(w.motor.feet.z, 1);
    }
}

static void a_dash_covers_its_distance(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        dash(&w, heft_v3(12, 5, 0), 0.23f, 0.5f);
        assert_near_point(w.motor.feet, heft_v3(2.76f, 0, 0), 0.002);

        for (uint32_t hovers = 0; hovers <= 1; hovers++) {
            w = walker_make(s, heft_v3(0, 9, 0), 0);
            w.input.motor.dash_hovers = hovers;
            dash(&w, heft_v3(12, 0, 0), 0.23f, 0.5f);
            const float falling = hovers ? 0.27f : 0.5f;
            assert_near_point(w.motor.feet, heft_v3(2.76f, 9 - 10 * falling * falling, 0), 0.01);
        }

        w = on_floor(s);
        add_block(s, -2, heft_v3(8, 4, 0.02f));
        dash(&w, heft_v3(0, 0, -60), 0.2f, 0.5f);
        assert_near(w.motor.feet.z, -1.65, 0.002);
    }
}

static void crouches_under_a_roof_and_stands_after_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        scene_box(s, heft_v3(8, 0.2f, 2), heft_v3(0, 1.35f, -2));
        walker_run(&w, AHEAD, 0.5f);
        assert_near(w.motor.feet.z, -0.65, 0.002);
        w.input.motor.crouch = w.input.motor.sprint = 1;
        walker_run(&w, AHEAD, 0.5f);
        assert_near_point(w.motor.velocity, heft_v3(0, 0, -2), 1e-4);
        assert_near(heft_motor_motion(&w.motor, &w.motor_def).crouch, 1, 0);
        w.input.motor.crouch = 0;
        walker_run(&w, AHEAD, 0.5f);
        assert_true(w.motor.crouched);
        assert_near(w.motor.height, 1.2, 1e-6);
        walker_run(&w, AHEAD, 0.7f);
        assert_false(w.motor.crouched);
        assert_near(w.motor.height, 1.8, 1e-6);
        assert_int_equal(scene_count(s, HEFT_EVENT_CROUCH), 2);
        assert_int_equal(scene_event(s, HEFT_EVENT_CROUCH, 0)->detail, 1);
        assert_int_equal(scene_event(s, HEFT_EVENT_CROUCH, 1)->detail, 0);
    }
}

static void starts_crouched_where_it_cannot_stand(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        walker w = on_floor(s);
        scene_box(s, heft_v3(8, 0.2f, 8), heft_v3(0, 1.6f, 0));
        walker_run(&w, NOWHERE, 0.5f);
        assert_true(w.motor.crouched);
        assert_near_point(w.motor.feet, NOWHERE, 0.002);
    }
}

static void a_larger_def_waits_for_room(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int wider = 0; wider <= 1; wider++) {
            scene_clear(s);
            scene_floor(s);
            walker w = walker_make(s, NOWHERE, 0);
            if (wider) {
                scene_box(s, heft_v3(1, 9, 4), heft_v3(-0.9f, 4.5f, 0));
                scene_box(s, heft_v3(1, 9, 4), heft_v3(0.9f, 4.5f, 0));
            } else {
                scene_box(s, heft_v3(4, 0.2f, 4), heft_v3(0, 1.4f, 0));
            }
            w.motor_def.height = 1.2f;
            walker_run(&w, NOWHERE, 0.1f);
            w.motor_def.height = 1.8f;
            w.motor_def.radius = wider ? 0.6f : 0.35f;
            walker_run(&w, NOWHERE, 0.5f);
            assert_near_point(w.motor.feet, NOWHERE, 0.002);
            assert_near(wider ? w.motor.radius : w.motor.height, wider ? 0.35 : 1.2, 1e-6);
            walker_run(&w, AHEAD, 1);
            assert_near(w.motor.height, 1.8, 1e-6);
            assert_near(w.motor.radius, w.motor_def.radius, 0);
            assert_int_equal(s->events.count, 0);
        }
    }
}

static void an_escape_from_crushing_is_an_event(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        walker w = walker_make(s, NOWHERE, 0);
        const heft_vec3 at = heft_v3(0, 3, 0);
        w.platform = (walker_platform){scene_box(s, heft_v3(3, 2, 3), at), at, {0, -1, 0}, 0, 0};
        w.may_be_crushed = true;
        walker_run(&w, NOWHERE, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_ESCAPE), 1);
        const heft_event *escape = scene_event(s, HEFT_EVENT_ESCAPE, 0);
        assert_at_least(heft_length(escape->point), 1.5);
        assert_near_point(escape->direction, heft_normalize(escape->point), 0.01);
    }
}

static void reports_pushing_a_heavy_body(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = on_floor(s);
        const heft_body_id crate = scene_tagged_box(
            s, heft_v3(8, 1, 1), heft_transform_at(heft_v3(0, 0.5f, -1.5f)), 3, HEFT_BODY_PUSHABLE);
        walker_run(&w, heft_v3(0.6f, 0, -0.8f), 0.5f);
        s->events.count = 0;
        walker_run(&w, heft_v3(0.6f, 0, -0.8f), 0.5f);
        assert_near(w.motor.feet.z, -0.65, 0.002);
        assert_int_equal(scene_count(s, HEFT_EVENT_PUSH), s->hz / 2);
        const heft_event *push = scene_event(s, HEFT_EVENT_PUSH, 0);
        assert_true(push->body == crate && push->material == 3);
        assert_near_point(push->direction, AHEAD, 0.001);
        assert_near(push->speed, 3.2, 0.01);

        w = walker_make(s, heft_v3(0, 1, -1.5f), 0);
        s->events.count = 0;
        walker_run(&w, RIGHTWARD, 0.5f);
        assert_int_equal(s->events.count, 0);
    }
}

static void the_regrab_timer_runs_while_the_host_leads(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        walker w = on_floor(s);
        add_block(s, -0.8f, heft_v3(8, 3, 2));
        walker_jump(&w, NOWHERE, 0.5f);
        assert_ok(heft_climb_let_go(&w.climb, &w.climb_def, &w.motor, &w.motor_def, &s->context));
        assert_ok(heft_motor_lead(&w.motor, &w.motor_def, w.motor.feet, 0, &s->context));
        walker_run(&w, NOWHERE, 0.43f);
        assert_ok(heft_motor_release(&w.motor, &w.motor_def, NOWHERE, &s->context));
        walker_run(&w, AHEAD, 0.3f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
    }
}

static void a_wall_of_set_back_courses_is_a_wall(void **state) {
    (void)state;
    static const struct {
        float rise, run;
        bool stairs;
    } flights[] = {{0.1f, 0.02f, false}, {0.1f, 0.04f, false},  {0.2f, 0.05f, false},
                   {0.3f, 0.1f, false},  {0.05f, 0.02f, false}, {0.35f, 0.14f, false},
                   {0.1f, 0.1f, true},   {0.05f, 0.05f, true},  {0.25f, 0.2f, true}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(flights); i++) {
            walker w = on_floor(s);
            for (int course = 0; (float)course * flights[i].rise < 2; course++) {
                const float n = (float)course;
                scene_box(s, heft_v3(8, flights[i].rise, 8),
                          heft_v3(0, (n + 0.5f) * flights[i].rise, -5 - n * flights[i].run));
            }
            walker_run(&w, heft_v3(0.28f, 0, -0.96f), 1.1f);
            assert_between(w.highest, flights[i].stairs ? 1.99 : 0, flights[i].stairs ? 2.1 : 0.36);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_launch_mode_changes_its_part),
        cmocka_unit_test(a_launch_in_the_air_is_a_double_jump),
        cmocka_unit_test(a_launch_tears_a_climber_off),
        cmocka_unit_test(a_dash_covers_its_distance),
        cmocka_unit_test(crouches_under_a_roof_and_stands_after_it),
        cmocka_unit_test(starts_crouched_where_it_cannot_stand),
        cmocka_unit_test(a_larger_def_waits_for_room),
        cmocka_unit_test(an_escape_from_crushing_is_an_event),
        cmocka_unit_test(reports_pushing_a_heavy_body),
        cmocka_unit_test(the_regrab_timer_runs_while_the_host_leads),
        cmocka_unit_test(a_wall_of_set_back_courses_is_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
