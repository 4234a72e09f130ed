// The axe in melee.
#include "weapon/wielder.h"

// Returns how long the arm was busy.
static float swing(thrower *t) {
    const float start = scene_time(t->s);
    t->input.start_swing = true;
    do {
        thrower_step(t);
        assert_at_most(scene_time(t->s) - start, 2);
    } while (t->axe.action == HEFT_AXE_SWING);
    return scene_time(t->s) - start;
}

static void it_cuts_what_is_in_front_once_from_right_to_left(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        const heft_body_id right = add_enemy(s, heft_v3(1.1f, 0, -1));
        const heft_body_id left = add_enemy(s, heft_v3(-1.1f, 0, -1));
        const heft_body_id pot = add_cube(s, heft_v3(0, 0.15f, -1.3f), 0.3f, HEFT_BODY_BREAKABLE);
        add_enemy(s, heft_v3(0, 0, 1));
        add_enemy(s, heft_v3(0, 0, -2.2f));
        thrower t = thrower_make(s);
        swing(&t);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 3);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->body, right);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 1)->body, pot);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 2)->body, left);
        assert_at_most(scene_event(s, HEFT_EVENT_HIT, 1)->direction.x, -0.9);
        assert_int_equal(t.axe.state, HEFT_AXE_HELD);
    }
}

static void a_thin_post_is_never_missed(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int degrees = -60; degrees <= 60; degrees += 7) {
            scene_clear(s);
            const heft_vec3 feet =
                heft_scale(heft_direction((float)degrees * HEFT_DEGREE, 0), 1.65f);
            const heft_body_id post = scene_capsule(s, feet, 0.02f, 2, ENEMY);
            thrower t = thrower_make(s);
            swing(&t);
            assert_int_equal(hits_on(s, post), 1);
        }
    }
}

static void a_hit_on_an_enemy_freezes_the_swing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const float tick = 1.0f / (float)s->hz;
        thrower t = thrower_make(s);
        assert_between(swing(&t), 0.549, 0.551f + tick);
        add_enemy(s, heft_v3(0, 0, -1.4f));
        assert_between(swing(&t), 0.619, 0.621f + tick);

        for (t.input.start_swing = true; t.axe.freeze == 0;) {
            thrower_step(&t);
        }
        const float progress = t.axe.action_progress;
        thrower_step(&t);
        assert_near(t.axe.action_progress, progress, 0);
    }
}

static void a_wall_is_scraped_once_and_shields_what_is_behind(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id wall = scene_box(s, heft_v3(8, 8, 0.1f), heft_v3(0, 2, -0.8f));
        add_enemy(s, heft_v3(0, 0, -1.4f));
        thrower t = thrower_make(s);
        swing(&t);
        assert_int_equal(hits_on(s, wall), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_GLANCE), 1);
    }
}

static void a_late_press_queues_the_next_swing_and_a_cancel_ends_both(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        const heft_body_id enemy = add_enemy(s, heft_v3(0, 0, -1.4f));
        thrower t = thrower_make(s);
        for (int presses = 0; presses < 2; presses++) {
            t.input.start_swing = true;
            thrower_wait(&t, 0.4f);
        }
        thrower_wait(&t, 1);
        assert_int_equal(hits_on(s, enemy), 2);
        for (int presses = 0; presses < 2; presses++) {
            t.input.start_swing = true;
            thrower_wait(&t, presses == 0 ? 0.4f : 0.1f);
        }
        t.input.cancel = true;
        thrower_wait(&t, 1);
        assert_int_equal(hits_on(s, enemy), 3);
    }
}

static void a_queued_action_starts_the_moment_the_swing_ends(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int throws = 0; throws < 2; throws++) {
            scene_clear(s);
            thrower t = thrower_make(s);
            t.input.target = heft_v3(0, 1, -20);
            t.input.start_swing = true;
            thrower_wait(&t, 0.4f);
            s->events.count = 0;
            *(throws ? &t.input.start_throw : &t.input.start_swing) = true;
            while (s->events.count == 0) {
                thrower_step(&t);
                assert_int_not_equal(t.axe.action, HEFT_AXE_IDLE);
            }
            const heft_event *next =
                scene_event(s, throws ? HEFT_EVENT_THROW : HEFT_EVENT_SWING, 0);
            assert_near(scene_time(s) - next->late, throws ? 0.75 : 0.55, 2e-4);
        }
    }
}

static void a_hand_needs_no_rotation(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        const heft_transform hand = {.position = {0.5f, 0.8f, 0.1f}};
        thrower t = thrower_make(s);
        archer a = archer_make(s);
        t.input.hand = a.input.hand = hand;
        thrower_step(&t);
        archer_wait(&a, 0);
        assert_near_point(t.axe.pose.position, hand.position, 0);
        assert_near_point(a.bow.pose.position, hand.position, 0);
        assert_near(t.axe.pose.rotation.w * a.bow.pose.rotation.w, 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_cuts_what_is_in_front_once_from_right_to_left),
        cmocka_unit_test(a_thin_post_is_never_missed),
        cmocka_unit_test(a_hit_on_an_enemy_freezes_the_swing),
        cmocka_unit_test(a_wall_is_scraped_once_and_shields_what_is_behind),
        cmocka_unit_test(a_late_press_queues_the_next_swing_and_a_cancel_ends_both),
        cmocka_unit_test(a_queued_action_starts_the_moment_the_swing_ends),
        cmocka_unit_test(a_hand_needs_no_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
