// The axe on its way out.
#include "weapon/wielder.h"

static void it_leaves_on_time_and_lands_on_the_target(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id wall = add_wall(s, -30, 0);
        const heft_vec3 target = {-1, 2.5f, -30};
        thrower t = thrower_make(s);
        thrower_throw(&t, target);
        const heft_event *thrown = scene_event(s, HEFT_EVENT_THROW, 0);
        assert_near(scene_time(s) - thrown->late, 0.2, 2e-4);
        assert_near(thrown->speed, 60, 1e-3);
        thrower_await(&t, HEFT_AXE_STUCK);
        const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, 0);
        assert_near_point(hit->point, target, 0.002);
        const float path = heft_distance(thrown->point, target) - t.def.edge_reach;
        assert_near(scene_time(s) - hit->late, 0.2f + path / 60, 1e-3);
        assert_int_equal(hit->material, 7);
        assert_true(hit->blow.scale > 0 && hit->strength > 0 && hit->rumble > 0);
        assert_int_equal(t.axe.body, wall);
        assert_int_equal(scene_count(s, HEFT_EVENT_STICK), 1);
    }
}

static void it_turns_end_over_end_and_upright(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0.3f, 1.55f, -200));
        thrower_wait(&t, 0.2f);
        const heft_axe before = t.axe;
        thrower_step(&t);
        const heft_vec3 turn = heft_quat_to_vector(
            heft_quat_multiply(t.axe.pose.rotation, heft_quat_invert(before.pose.rotation)));
        assert_near_point(heft_scale(turn, (float)s->hz), heft_v3(-1800 * HEFT_DEGREE, 0, 0), 0.02);
        assert_near(heft_distance(t.axe.centre, before.centre) * (float)s->hz, 60, 0.01);
    }
}

static void aiming_with_it_in_hand_makes_it_glow(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = thrower_make(s);
        t.input.aiming = true;
        thrower_wait(&t, 0.25f);
        assert_near(t.axe.glow, 1, 0);
        thrower_throw(&t, heft_v3(0, 0, -100));
        thrower_wait(&t, 0.25f);
        assert_near(t.axe.glow, 0, 0);
    }
}

static void a_cancelled_wind_up_throws_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = thrower_make(s);
        t.input.start_throw = true;
        thrower_wait(&t, 0.1f);
        assert_int_equal(t.axe.action, HEFT_AXE_THROW);
        t.input.cancel = true;
        thrower_wait(&t, 1);
        assert_int_equal(t.axe.state, HEFT_AXE_HELD);
        assert_int_equal(s->events.count, 0);
    }
}

static void it_sticks_edge_first_in_any_surface(void **state) {
    (void)state;
    static const heft_vec3 targets[] = {{0, 0, -25}, {0.3f, 0, -0.3f}, {0, 6, -3}, {0.3f, 6, -0.2f},
                                        {3, 1, -30}, {-2, 2, -40},     {1, 0, 5}};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        scene_box(s, heft_v3(20, 1, 100), heft_v3(0, 6.5f, 0));
        scene_box(s, heft_v3(1, 6, 100), heft_v3(3.5f, 3, 0));
        add_wall(s, -40, 0);
        for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
            s->events.count = 0;
            thrower t = thrower_make(s);
            thrower_throw(&t, targets[i]);
            thrower_wait(&t, 1);
            const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, 0);
            assert_near_point(hit->point, targets[i], 0.01);
            assert_between(heft_dot(heft_subtract(t.axe.edge, hit->point), hit->normal), -0.051,
                           -0.04);
            assert_at_least(heft_dot(heft_subtract(t.axe.pose.position, hit->point), hit->normal),
                            0.2);
        }
    }
}

static void it_smashes_through_breakables_once_each(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        heft_body_id crates[20];
        for (int i = 0; i < 20; i++) {
            crates[i] =
                add_cube(s, heft_v3(0.3f, 1.55f, -5 - 0.11f * (float)i), 0.1f, HEFT_BODY_BREAKABLE);
        }
        const heft_body_id wall = add_wall(s, -12, 0);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0.3f, 1.55f, -12));
        thrower_await(&t, HEFT_AXE_STUCK);
        for (int i = 0; i < 20; i++) {
            assert_int_equal(hits_on(s, crates[i]), 1);
        }
        assert_int_equal(t.axe.body, wall);
    }
}

static void debris_is_struck_but_never_stops_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id first = add_cube(s, heft_v3(0.3f, 1.55f, -5), 0.5f, HEFT_BODY_DEBRIS);
        const heft_body_id second = add_cube(s, heft_v3(0.3f, 1.55f, -6), 0.5f, HEFT_BODY_DEBRIS);
        const heft_body_id wall = add_wall(s, -12, 0);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0.3f, 1.55f, -12));
        thrower_await(&t, HEFT_AXE_STUCK);
        assert_int_equal(hits_on(s, first), 1);
        assert_int_equal(hits_on(s, second), 0);
        assert_int_equal(t.axe.body, wall);
    }
}

static void it_glances_off_metal_and_comes_to_lie_flat(void **state) {
    (void)state;
    heft_vec3 first_rest = {0};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id floor = scene_floor(s);
        add_wall(s, -8, HEFT_BODY_GLANCING);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0, 2, -8));
        thrower_wait(&t, 3);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_STICK), 0);
        assert_true(t.axe.state == HEFT_AXE_STUCK && t.axe.dropped && t.axe.body == floor);
        assert_between(t.axe.centre.z, -7.9, -3);
        assert_between(t.axe.pose.position.y, 0.01, 0.04);
        assert_between(t.axe.edge.y, 0.01, 0.04);
        first_rest = first_rest.z == 0 ? t.axe.centre : first_rest;
        assert_near_point(t.axe.centre, first_rest, 0.02);
    }
}

static void a_dropped_axe_is_lifted_by_a_rising_floor(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id lift = scene_box(s, heft_v3(30, 0.5f, 30), heft_v3(0, -3, 0));
        add_wall(s, -8, HEFT_BODY_GLANCING);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0, 3, -8));
        float height = -3;
        while (scene_time(s) < 3) {
            height += 2.0f / (float)s->hz;
            scene_move(s, lift, heft_transform_at(heft_v3(0, height, 0)));
            thrower_step(&t);
        }
        assert_int_equal(t.axe.body, lift);
        assert_near(t.axe.centre.y, height + 0.275f, 0.01);
    }
}

static void it_moves_with_its_body_then_a_piece_then_falls(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id floor = scene_floor(s);
        const heft_body_id block = add_cube(s, heft_v3(0, 2, -6), 2, 0);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0, 2, -5));
        thrower_wait(&t, 0.5f);
        scene_move(s, block, (heft_transform){{4, 3, -6}, heft_quat_from_yaw(HEFT_PI / 2)});
        thrower_step(&t);
        assert_near_point(t.axe.edge, heft_v3(4.95f, 3, -6), 0.01);

        const heft_body_id piece = add_cube(s, heft_v3(4.8f, 3, -6), 0.4f, HEFT_BODY_DEBRIS);
        scene_remove(s, block);
        assert_int_equal(heft_axe_attach(&t.axe, block, &s->context), HEFT_ERROR_STATE);
        assert_ok(heft_axe_attach(&t.axe, piece, &s->context));
        scene_move(s, piece, heft_transform_at(heft_v3(4.8f, 4, -6)));
        thrower_step(&t);
        assert_near_point(t.axe.edge, heft_v3(4.95f, 4, -6), 0.01);

        scene_remove(s, piece);
        thrower_wait(&t, 3);
        assert_int_equal(t.axe.body, floor);
    }
}

static void it_hits_an_enemy_that_it_grazes_or_that_runs_at_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int i = 0; i < 20; i++) {
            scene_clear(s);
            heft_vec3 centre = {i % 2 ? 0.3f : 0.72f, 1.55f, -12 - 0.1f * (float)i};
            const heft_body_id enemy = add_enemy(s, heft_v3(centre.x, 0.65f, centre.z));
            thrower t = thrower_make(s);
            thrower_throw(&t, heft_v3(0.3f, 1.55f, -50));
            while (scene_time(s) < 0.6f) {
                centre.z += 7.0f / (float)s->hz;
                scene_move(s, enemy, heft_transform_at(centre));
                thrower_step(&t);
            }
            assert_int_equal(hits_on(s, enemy), 1);
            assert_int_equal(t.axe.body, enemy);
            assert_near_point(t.axe.edge, centre, 0.35);
        }
    }
}

static void a_hand_through_a_wall_does_not_throw_beyond_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id wall = scene_box(s, heft_v3(8, 8, 0.05f), heft_v3(0, 2, -0.425f));
        thrower t = thrower_make(s);
        t.input.hand.position.z = -0.7f;
        thrower_throw(&t, heft_v3(0.5f, 1.6f, -0.4f));
        thrower_wait(&t, 0.3f);
        assert_int_equal(t.axe.body, wall);
        assert_near_point(scene_event(s, HEFT_EVENT_HIT, 0)->point, heft_v3(0.5f, 1.6f, -0.4f),
                          0.01);
        assert_at_least(t.axe.pose.position.z, -0.4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leaves_on_time_and_lands_on_the_target),
        cmocka_unit_test(it_turns_end_over_end_and_upright),
        cmocka_unit_test(aiming_with_it_in_hand_makes_it_glow),
        cmocka_unit_test(a_cancelled_wind_up_throws_nothing),
        cmocka_unit_test(it_sticks_edge_first_in_any_surface),
        cmocka_unit_test(it_smashes_through_breakables_once_each),
        cmocka_unit_test(debris_is_struck_but_never_stops_it),
        cmocka_unit_test(it_glances_off_metal_and_comes_to_lie_flat),
        cmocka_unit_test(a_dropped_axe_is_lifted_by_a_rising_floor),
        cmocka_unit_test(it_moves_with_its_body_then_a_piece_then_falls),
        cmocka_unit_test(it_hits_an_enemy_that_it_grazes_or_that_runs_at_it),
        cmocka_unit_test(a_hand_through_a_wall_does_not_throw_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
