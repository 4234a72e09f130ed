// The axe on its way back.
#include "weapon/wielder.h"

static thrower stuck_at(scene *s, float distance) {
    add_wall(s, -distance, 0);
    thrower t = thrower_make(s);
    thrower_throw(&t, heft_v3(0.3f, 1.55f, -distance));
    thrower_await(&t, HEFT_AXE_STUCK);
    thrower_wait(&t, 0.5f);
    return t;
}

static void the_time_grows_with_distance_up_to_the_cap(void **state) {
    (void)state;
    static const float distances[] = {1, 10, 50, 200, 500};
    float first[5] = {0};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        float last = 0.35f;
        for (int i = 0; i < 5; i++) {
            scene_clear(s);
            thrower t = stuck_at(s, distances[i]);
            const float time = thrower_recall(&t);
            assert_between(time, last, i == 0 ? 0.4 : 1.5001);
            first[i] = first[i] == 0 ? time : first[i];
            assert_near(time, first[i], 1e-3);
            assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
            assert_int_equal(t.axe.action, HEFT_AXE_CATCH);
            assert_memory_equal(&t.axe.pose, &t.input.hand, sizeof t.axe.pose);
            last = time;
        }
    }
}

static void it_wiggles_then_starts_from_rest(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = stuck_at(s, 100);
        const heft_axe stuck = t.axe;
        const float called = scene_time(s);
        float widest = 0;
        t.input.recall = true;
        for (thrower_step(&t); scene_count(s, HEFT_EVENT_TEAR_FREE) == 0; thrower_step(&t)) {
            assert_int_equal(t.axe.action, HEFT_AXE_REACH);
            assert_near_point(t.axe.edge, stuck.edge, 1e-3);
            widest = heft_max(widest, angle_between(t.axe.pose.rotation, stuck.pose.rotation));
        }
        assert_between(widest, 5 * HEFT_DEGREE, 10.1f * HEFT_DEGREE);
        assert_near(scene_time(s) - scene_event(s, HEFT_EVENT_TEAR_FREE, 0)->late - called, 0.1,
                    1e-3);
        thrower_step(&t);
        assert_at_most(heft_length(t.axe.velocity), 10);
    }
}

// The least distance from a point to the quadratic Bezier curve, worked out from its polynomial.
static float distance_to_curve(heft_vec3 point, heft_vec3 start, heft_vec3 control, heft_vec3 end) {
    float least = INFINITY;
    for (int i = 0; i <= 2000; i++) {
        const float u = (float)i / 2000;
        const heft_vec3 on = heft_add_scaled(
            heft_add_scaled(heft_scale(start, (1 - u) * (1 - u)), control, 2 * u * (1 - u)), end,
            u * u);
        least = heft_min(least, heft_distance(on, point));
    }
    return least;
}

static void the_classic_return_follows_the_plain_curve_in_a_fixed_time(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = stuck_at(s, 20);
        t.def.return_shortest = t.def.return_longest = 0.667f;
        t.def.wiggle_time = t.def.curve_distance = 0;
        t.input.owner.rotation = heft_quat_from_yaw(HEFT_PI / 2); // right is -Z, and ahead is -X
        const heft_vec3 start = t.axe.centre;
        const float called = scene_time(s);
        t.input.recall = true;
        while (t.axe.state != HEFT_AXE_HELD) {
            thrower_step(&t);
            assert_at_most(distance_to_curve(t.axe.centre, start, heft_v3(-1.6f, 1.3f, -2.8f),
                                             heft_v3(0.3f, 1.55f, -0.2f)),
                           0.01);
        }
        assert_near(scene_time(s) - scene_event(s, HEFT_EVENT_CATCH, 0)->late - called, 0.667,
                    1e-3);
    }
}

static void the_curve_scales_with_the_distance(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        for (int metres = 5; metres <= 20; metres *= 2) {
            scene_clear(s);
            thrower t = stuck_at(s, (float)metres + 0.4f);
            float widest = 0;
            for (t.input.recall = true; t.axe.state != HEFT_AXE_HELD; thrower_step(&t)) {
                widest = heft_max(widest, t.axe.centre.x - 0.3f);
            }
            assert_near(widest, 0.125 * metres, 0.03);
        }
    }
}

static void the_spin_winds_down_into_a_moving_grip(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        thrower t = stuck_at(s, 25);
        const float dt = 1.0f / (float)s->hz;
        float turn = 0;
        float fastest = 0;
        for (t.input.recall = true; t.axe.state != HEFT_AXE_HELD;) {
            t.input.owner.position.x = t.input.hand.position.x += 7 * dt;
            t.input.hand.rotation =
                heft_quat_multiply(heft_quat_from_yaw(3 * dt), t.input.hand.rotation);
            const heft_quat before = t.axe.pose.rotation;
            thrower_step(&t);
            turn = angle_between(t.axe.pose.rotation, before) / dt;
            fastest = heft_max(fastest, turn);
        }
        assert_between(fastest, 20, 40);
        assert_at_most(turn, 3.5);
    }
}

static void each_enemy_is_hit_at_most_once_a_leg(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id first = add_enemy(s, heft_v3(0, 0, -10));
        const heft_body_id second = add_enemy(s, heft_v3(1.5f, 0, -4));
        const heft_body_id crate = add_cube(s, heft_v3(1.3f, 1.3f, -6), 0.6f, HEFT_BODY_BREAKABLE);
        const heft_body_id wall = add_wall(s, -11, 0);
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0, 1.3f, -9.65f));
        thrower_wait(&t, 0.5f);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 1);
        assert_int_equal(hits_on(s, first), 1);
        thrower_recall(&t);
        assert_int_equal(hits_on(s, first), 1);
        assert_int_equal(hits_on(s, second), 1);
        assert_int_equal(hits_on(s, crate), 1);
        assert_int_equal(hits_on(s, wall), 0);
        assert_near(scene_event(s, HEFT_EVENT_HIT, 1)->blow.scale, t.def.return_damage, 0);
    }
}

static void a_long_row_of_enemies_is_hit_once_each_and_walls_never(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        thrower t = stuck_at(s, 30);
        t.def.curve_right = 0.3f;
        t.def.curve_up = 1.55f;
        heft_body_id row[24];
        for (int i = 0; i < 24; i++) {
            row[i] = add_enemy(s, heft_v3(0.3f, 0.3f, -3 - (float)i));
        }
        add_wall(s, -1, 0);
        s->events.count = 0;
        thrower_recall(&t);
        for (int i = 0; i < 24; i++) {
            assert_int_equal(hits_on(s, row[i]), 1);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 24);
    }
}

// A copy saved halfway runs on as the first does, even with the button pressed again and again.
static void saving_or_pressing_again_changes_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_enemy(s, heft_v3(2.5f, 0, -6));
        thrower t = stuck_at(s, 20);
        t.input.recall = true;
        thrower_wait(&t, 0.45f);
        const heft_axe saved = t.axe;
        uint64_t hashes[2] = {0};
        for (int run = 0; run < 2; run++) {
            for (t.axe = saved; t.axe.state != HEFT_AXE_HELD;) {
                t.input.recall = t.input.start_throw = run == 1;
                thrower_step(&t);
                hashes[run] = heft_hash(hashes[run], &t.axe, sizeof t.axe);
            }
        }
        assert_int_equal(hashes[0], hashes[1]);
        assert_int_equal(scene_count(s, HEFT_EVENT_RECALL), 1);
    }
}

static void it_comes_back_from_mid_flight_and_from_off_the_world(void **state) {
    (void)state;
    static const float waits[] = {0, 0.3f, 5, 45};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int i = 0; i < 4; i++) {
            thrower t = thrower_make(s);
            thrower_throw(&t, heft_v3(5, 10, -80));
            thrower_wait(&t, waits[i]);
            assert_int_equal(t.axe.state, HEFT_AXE_FLYING);
            assert_between(thrower_recall(&t), 0.249, 1.5001);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 4);
    }
}

static void the_curve_is_drawn_with_its_control_point(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        thrower t = stuck_at(s, 10);
        t.def.curve_distance = 0;
        tally counts = {.sought = {2.8f, 1.3f, -1.6f}};
        const heft_debug_draw draw = tally_draw(&counts);
        s->context.debug = &draw;
        thrower_recall(&t);
        s->context.debug = NULL;
        assert_at_least(counts.lines[HEFT_DEBUG_RECALL], 100);
        assert_at_most(counts.nearest, 1e-4);
    }
}

static void one_button_held_through_the_release_does_not_recall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        add_wall(s, -10, 0);
        thrower t = thrower_make(s);
        t.input.target = heft_v3(0, 1.5f, -10);
        for (int tick = 0; tick < 60; tick++) {
            t.input.start_throw = t.input.recall = 1;
            thrower_step(&t);
        }
        assert_int_equal(t.axe.state, HEFT_AXE_STUCK);
        thrower_step(&t);
        assert_at_most(thrower_recall(&t), 1.5f);
    }
}

static bool pose_with_no_rotation(void *user, heft_body_id body, heft_transform *pose) {
    (void)user, (void)body;
    *pose = (heft_transform){.position = {0, 0, -10}};
    return true;
}

static void a_body_whose_rotation_is_zero_holds_the_axe(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        const heft_body_id wall = add_wall(s, -10, 0);
        const heft_world *own = s->context.world;
        heft_world world = *own;
        world.body_pose = pose_with_no_rotation;
        s->context.world = &world;
        thrower t = thrower_make(s);
        thrower_throw(&t, heft_v3(0, 1.5f, -10));
        thrower_wait(&t, 1);
        assert_true(t.axe.state == HEFT_AXE_STUCK && t.axe.body == wall && !t.axe.dropped);
        s->context.world = own;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_grows_with_distance_up_to_the_cap),
        cmocka_unit_test(it_wiggles_then_starts_from_rest),
        cmocka_unit_test(the_classic_return_follows_the_plain_curve_in_a_fixed_time),
        cmocka_unit_test(the_curve_scales_with_the_distance),
        cmocka_unit_test(the_spin_winds_down_into_a_moving_grip),
        cmocka_unit_test(each_enemy_is_hit_at_most_once_a_leg),
        cmocka_unit_test(a_long_row_of_enemies_is_hit_once_each_and_walls_never),
        cmocka_unit_test(saving_or_pressing_again_changes_nothing),
        cmocka_unit_test(it_comes_back_from_mid_flight_and_from_off_the_world),
        cmocka_unit_test(the_curve_is_drawn_with_its_control_point),
        cmocka_unit_test(one_button_held_through_the_release_does_not_recall),
        cmocka_unit_test(a_body_whose_rotation_is_zero_holds_the_axe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
