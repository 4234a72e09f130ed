#include "weapon/wielder.h"

#include <heft/random.h>

static void speed_damage_and_poise_follow_the_draw(void **state) {
    (void)state;
    static const struct {
        float seconds, speed, poise;
    } draws[] = {
        {0.5f, 33.75f, 522.83f}, {1, 52.5f, 1967.96f}, {1.5f, 60, 2937.6f}, {5, 60, 2937.6f}};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int i = 0; i < 4; i++) {
            scene_clear(s);
            add_wall(s, -20, 0);
            archer a = archer_make(s);
            archer_draw(&a, heft_v3(0, 7, -20), draws[i].seconds);
            assert_near(a.bow.charge, heft_min(draws[i].seconds / 1.2f, 1), 1e-4);
            assert_near(a.bow.string, 0.2f + 0.48f * a.bow.charge, 1e-5);
            assert_int_equal(scene_count(s, HEFT_EVENT_FULL_DRAW), i >= 2);
            const heft_event hit = archer_loose(&a);
            assert_near(scene_event(s, HEFT_EVENT_LOOSE, 0)->speed, draws[i].speed, 1e-3);
            assert_at_most(hit.speed, draws[i].speed - 0.5f); // it has climbed
            assert_near(hit.blow.scale, draws[i].speed / 10, 1e-4);
            assert_near(hit.blow.poise, draws[i].poise, 0.1);
        }
    }
}

static void a_full_draw_lands_on_the_crosshair(void **state) {
    (void)state;
    static const float distances[] = {0.4f, 0.8f, 2, 10, 40, 100};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 6; i++) {
            scene_clear(s);
            add_wall(s, -distances[i], HEFT_BODY_SOFT);
            const heft_vec3 target = {0.5f, 1.7f, -distances[i]};
            archer a = archer_make(s);
            a.input.hand = heft_transform_at(heft_v3(-0.1f, 1.45f, -1.2f));
            archer_draw(&a, target, 1.25f);
            assert_false(a.bow.unreachable);
            assert_near_point(archer_loose(&a).point, target, 0.003);
            assert_near_point(a.bow.arrows[0].pose.position, target, 0.003);
        }
    }
}

static void a_weak_draw_falls_short_on_a_true_parabola(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        archer a = archer_make(s);
        a.def.draw_time = 10;
        a.def.fastest = 15;
        archer_draw(&a, heft_v3(0, 1.45f, -40), 0.1f);
        const heft_vec3 origin = a.bow.preview.origin;
        a.input.draw = false;
        archer_wait(&a, 2);
        const double time = 2 + 0.75 / 15;
        const double loft = 10 * 3.14159265358979 / 180;
        const heft_vec3 velocity = {0, (float)(15 * sin(loft) - 9.81 * time),
                                    (float)(-15 * cos(loft))};
        const heft_transform tip = a.bow.arrows[0].pose;
        assert_near(tip.position.y, (double)origin.y + 15 * sin(loft) * time - 4.905 * time * time,
                    2e-3);
        assert_near(tip.position.z, (double)origin.z - 15 * cos(loft) * time, 2e-3);
        assert_near_point(heft_rotate(tip.rotation, heft_v3(0, 0, -1)), heft_normalize(velocity),
                          1e-4);
    }
}

static void the_preview_ends_where_the_arrow_does(void **state) {
    (void)state;
    heft_random random = heft_random_seed(5);
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_box(s, heft_v3(900, 1, 900), heft_v3(0, -0.5f, 0));
        scene_turned_box(s, heft_v3(30, 9, 1), heft_v3(0, 3, -35), (heft_angles){0.5f, 0.3f, 0});
        for (int degrees = -60; degrees <= 60; degrees += 10) {
            const heft_vec3 ahead = heft_direction(0.1f, (float)degrees * HEFT_DEGREE);
            archer a = archer_make(s);
            a.def.lifetime = 15;
            // Every third draw is full, unless its flight would outlast the archer's patience.
            const bool full = degrees % 30 == 0 && degrees <= 40;
            const float seconds = full ? 1.25f : heft_random_range(&random, 0, 0.9f);
            archer_draw(&a, heft_add_scaled(heft_v3(0, 1.6f, 0), ahead, 60), seconds);
            const heft_bow drawn = a.bow;
            assert_int_equal(drawn.charge == 1, full);
            assert_true(drawn.preview_hits);
            assert_near_point(archer_loose(&a).point, drawn.preview_end, 0.002);
        }
    }
}

static void a_thin_plate_is_never_tunnelled(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 100; i++) {
            scene_clear(s);
            const float z = -10 - (float)i / 30;
            const heft_body_id plate = scene_box(s, heft_v3(2, 2, 0.02f), heft_v3(0, 1.45f, z));
            archer a = archer_make(s);
            a.def.slowest = a.def.fastest = 100;
            archer_draw(&a, heft_v3(0, 1.45f, -30), 0);
            assert_int_equal(archer_loose(&a).body, plate);
        }
    }
}

static void an_enemy_that_runs_at_the_arrow_is_hit(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int i = 0; i < 20; i++) {
            scene_clear(s);
            heft_vec3 centre = {0, 1.45f, -8 - 0.03f * (float)i};
            const heft_body_id enemy = add_enemy(s, heft_v3(0, 0.55f, centre.z));
            archer a = archer_make(s);
            archer_draw(&a, centre, 0);
            for (a.input.draw = false; scene_time(s) < 0.6f; archer_wait(&a, 0)) {
                centre.z += 7.0f / (float)s->hz;
                scene_move(s, enemy, heft_transform_at(centre));
            }
            assert_int_equal(hits_on(s, enemy), 1);
        }
    }
}

static void it_never_hits_its_owner(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id floor = scene_floor(s);
        s->context.self = add_enemy(s, heft_v3(0, 0, 0));
        archer a = archer_make(s);
        archer_draw(&a, heft_v3(0, 100, 0), 0);
        const heft_event hit = archer_loose(&a);
        s->context.self = 0;
        assert_int_equal(hit.body, floor);
        assert_near_point(hit.point, heft_v3(0, 0, 0), 0.05);
    }
}

static void a_stuck_arrow_follows_its_plank_then_a_piece_then_falls(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id floor = scene_floor(s);
        const heft_body_id plank = add_cube(s, heft_v3(0, 2, -6), 2, HEFT_BODY_SOFT);
        archer a = archer_make(s);
        heft_arrow *arrow = &a.bow.arrows[0];
        archer_draw(&a, heft_v3(0, 2, -5), 1);
        archer_loose(&a);
        a.input.out = false;
        scene_move(s, plank, (heft_transform){{4, 3, -6}, heft_quat_from_yaw(HEFT_PI / 2)});
        archer_wait(&a, 0);
        assert_near_point(arrow->pose.position, heft_v3(5, 3, -6), 0.003);

        const heft_body_id piece = add_cube(s, heft_v3(4.8f, 3, -6), 0.4f, HEFT_BODY_DEBRIS);
        scene_remove(s, plank);
        assert_ok(heft_arrow_attach(arrow, piece, &s->context));
        scene_move(s, piece, heft_transform_at(heft_v3(4.8f, 4, -6)));
        archer_wait(&a, 0);
        assert_near_point(arrow->pose.position, heft_v3(5, 4, -6), 0.003);

        scene_remove(s, piece);
        archer_wait(&a, 3);
        assert_true(arrow->state == HEFT_ARROW_LYING && arrow->body == floor);
        assert_near(heft_transform_point(arrow->pose, heft_v3(0, 0, 0.75f)).y, 0.012, 0.002);
    }
}

static void arrows_drop_off_hard_things_and_go_after_ten_seconds(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        add_wall(s, -10, 0);
        archer a = archer_make(s);
        archer_draw(&a, heft_v3(0, 2, -10), 1.25f);
        a.input = (heft_bow_input){.out = true, .target = a.input.target};
        archer_wait(&a, 9.9f);
        assert_int_equal(a.bow.arrows[0].state, HEFT_ARROW_LYING);
        assert_between(a.bow.arrows[0].pose.position.z, -10, -5);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 1);
        archer_wait(&a, 0.15f);
        assert_int_equal(a.bow.arrows[0].state, HEFT_ARROW_NONE);
    }
}

static void classic_arrows_drop_off_wood_and_are_spent_on_enemies(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        add_wall(s, -10, HEFT_BODY_SOFT);
        add_enemy(s, heft_v3(2, 0, -5));
        archer a = archer_make(s);
        a.def.sticks = 0;
        archer_draw(&a, heft_v3(2, 1, -5), 1);
        archer_loose(&a);
        assert_int_equal(a.bow.arrows[0].state, HEFT_ARROW_NONE);
        archer_draw(&a, heft_v3(0, 1, -10), 1);
        archer_loose(&a);
        assert_int_equal(a.bow.arrows[0].state, HEFT_ARROW_FALLING);
    }
}

static void a_draw_that_is_given_up_looses_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int away = 0; away < 2; away++) {
            archer a = archer_make(s);
            archer_draw(&a, heft_v3(0, 1, -10), 1);
            a.input = (heft_bow_input){.out = !away, .cancel = !away};
            archer_wait(&a, 0);
            a.input = (heft_bow_input){.out = true};
            archer_wait(&a, 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_LOOSE), 0);
            assert_near(a.bow.string, a.def.brace, 1e-4);
        }
    }
}

static void quick_taps_are_all_loosed_and_the_oldest_arrow_gives_way(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        archer a = archer_make(s);
        a.def.lifetime = 30;
        for (int i = 0; i < HEFT_MAX_ARROWS + 1; i++) {
            archer_draw(&a, heft_v3(0, 1, -10), 0);
            for (a.input.draw = false; a.bow.drawing;) {
                archer_wait(&a, 0);
            }
        }
        assert_near(scene_time(s), 0.3 * HEFT_MAX_ARROWS, 0.25);
        assert_int_equal(a.bow.arrows[0].serial, HEFT_MAX_ARROWS + 1);
        assert_int_equal(a.bow.arrows[1].serial, 2);
    }
}

static void the_nocked_arrow_moves_with_the_hand(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        archer a = archer_make(s);
        a.input.hand = (heft_transform){{-0.7f, 1.4f, 0}, heft_quat_from_yaw(HEFT_PI / 2)};
        archer_draw(&a, heft_v3(-10, 1, 0), 2);
        assert_true(a.bow.has_nocked);
        assert_near_point(a.bow.nocked.position, heft_v3(-0.77f, 1.4f, 0), 1e-5);
    }
}

static void it_warns_of_a_target_that_is_blocked_or_too_far(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_box(s, heft_v3(2, 3, 0.2f), heft_v3(-0.8f, 1.5f, -2));
        static const struct {
            heft_vec3 target;
            bool sighted, warns;
        } cases[] = {{{0.5f, 1.5f, -20}, true, true},
                     {{5, 1.5f, -20}, true, false},
                     {{150, 1.5f, 0}, true, true},
                     {{150, 1.5f, 0}, false, false}};
        for (int i = 0; i < 4; i++) {
            archer a = archer_make(s);
            a.input.target = cases[i].target;
            a.input.sighted = cases[i].sighted;
            archer_wait(&a, 0);
            assert_int_equal(a.bow.unreachable, cases[i].warns);
        }
    }
}

static void the_solved_arc_is_drawn(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        add_wall(s, -10, 0);
        tally counts = {.sought = {0, 2, -10}};
        const heft_debug_draw draw = tally_draw(&counts);
        s->context.debug = &draw;
        archer a = archer_make(s);
        archer_draw(&a, counts.sought, 1);
        s->context.debug = NULL;
        assert_at_least(counts.lines[HEFT_DEBUG_ARC], 100);
        assert_at_most(counts.nearest, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_damage_and_poise_follow_the_draw),
        cmocka_unit_test(a_full_draw_lands_on_the_crosshair),
        cmocka_unit_test(a_weak_draw_falls_short_on_a_true_parabola),
        cmocka_unit_test(the_preview_ends_where_the_arrow_does),
        cmocka_unit_test(a_thin_plate_is_never_tunnelled),
        cmocka_unit_test(an_enemy_that_runs_at_the_arrow_is_hit),
        cmocka_unit_test(it_never_hits_its_owner),
        cmocka_unit_test(a_stuck_arrow_follows_its_plank_then_a_piece_then_falls),
        cmocka_unit_test(arrows_drop_off_hard_things_and_go_after_ten_seconds),
        cmocka_unit_test(classic_arrows_drop_off_wood_and_are_spent_on_enemies),
        cmocka_unit_test(a_draw_that_is_given_up_looses_nothing),
        cmocka_unit_test(quick_taps_are_all_loosed_and_the_oldest_arrow_gives_way),
        cmocka_unit_test(the_nocked_arrow_moves_with_the_hand),
        cmocka_unit_test(it_warns_of_a_target_that_is_blocked_or_too_far),
        cmocka_unit_test(the_solved_arc_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
