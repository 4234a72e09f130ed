// From hold to hold: hops, the leap backward, gaps, drops, low openings and a host's own choice.
#include "walker.h"

#define FIRST 2.5f // m up to the first hold

// A shelf 25 cm deep, on the face of the tower at z = -1. `y` is its top.
static heft_body_id add_hold(scene *s, float x, float y, float width) {
    return scene_box(s, heft_v3(width, 0.15f, 0.25f), heft_v3(x, y - 0.075f, -0.875f));
}

static void add_tower(scene *s, float height) {
    scene_clear(s);
    scene_floor(s);
    add_block(s, -1, heft_v3(12, height, 4));
}

static walker hanging(scene *s) {
    walker w = walker_make(s, NOWHERE, 0);
    walker_use_preset(&w, HEFT_PRESET_ACTION);
    walker_jump(&w, NOWHERE, 0.5f);
    assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
    return w;
}

static heft_vec3 hands_of(const walker *w) {
    return heft_lerp(w->climb.holds[HEFT_LEFT].point, w->climb.holds[HEFT_RIGHT].point, 0.5f);
}

// Presses jump with the stick one way, lets the stick go, and checks that nothing jumps.
static void hop(walker *w, float right, float forward) {
    const float dt = w->scene->context.dt;
    const float until = scene_time(w->scene) + 1;
    w->input.stick = (heft_vec2){right, forward};
    w->input.motor.jump = 1;
    for (heft_climb before = w->climb; walker_tick_until(w, until); before = w->climb) {
        w->input.stick = (heft_vec2){0, 0};
        for (int side = HEFT_LEFT; side <= HEFT_RIGHT && w->climb.phase; side++) {
            const heft_vec3 hand = w->climb.holds[side].point;
            assert_at_most(heft_distance(hand, before.holds[side].point), 12 * dt);
        }
    }
}

static void hops_each_way_as_far_as_it_is_tuned(void **state) {
    (void)state;
    static const struct {
        float right, forward, x, y; // the stick, and the middle of a hold half a metre wide
        bool hops;
    } tries[] = {{0, 1, 0, 1.5f, true},    {0, 1, 0, 1.55f, false},   {0, 1, 0.9f, 1, true},
                 {1, 0, 2.48f, 0, true},   {1, 0, 2.56f, 0, false},   {-1, 0, -1.3f, 0.3f, true},
                 {1, 1, 1.5f, 1.2f, true}, {-1, 1, -2, 1.4f, true},   {-1, -1, -1.4f, -0.5f, true},
                 {1, 0, -1.3f, 0, false},  {0, 1, 2.2f, 0.4f, false}, {1, 0, 0, 1.2f, false}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            add_tower(s, 9);
            add_hold(s, 0, FIRST, 0.5f);
            walker w = hanging(s);
            const heft_body_id hold = add_hold(s, tries[i].x, FIRST + tries[i].y, 0.5f);
            w.climb_def.shimmy_speed = 0;
            hop(&w, tries[i].right, tries[i].forward);
            assert_int_equal(scene_count(s, HEFT_EVENT_HOP), tries[i].hops);
            if (tries[i].hops) {
                assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
                assert_true(w.climb.body == hold);
                assert_true(scene_event(s, HEFT_EVENT_GRAB, 1)->body == hold);
                assert_near_point(hands_of(&w), heft_v3(tries[i].x, FIRST + tries[i].y, -0.75f),
                                  0.05);
            }
        }
    }
}

static void the_default_tuning_never_hops(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        add_tower(s, 9);
        add_hold(s, 0, FIRST, 2);
        add_hold(s, 0, FIRST + 1.2f, 2);
        walker w = hanging(s);
        walker_use_preset(&w, HEFT_PRESET_DEFAULT);
        hop(&w, 0, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_HOP), 0);
        assert_int_equal(scene_count(s, HEFT_EVENT_LEDGE_REFUSED), 1);
    }
}

static void forward_hops_then_climbs_and_back_drops_then_lets_go(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_tower(s, FIRST + 2.4f);
        add_hold(s, 0, FIRST, 2);
        add_hold(s, 0, FIRST + 1.2f, 2);
        walker w = hanging(s);
        hop(&w, 0, 1);
        hop(&w, 0, 1);
        assert_near_point(hands_of(&w), heft_v3(0, FIRST + 2.4f, -1), 0.01);
        walker up = w;
        hop(&up, 0, 1);
        assert_near_point(up.motor.feet, heft_v3(0, FIRST + 2.4f, -1.4f), 0.01);
        hop(&w, 0, -1);
        hop(&w, 0, -1);
        assert_near_point(hands_of(&w), heft_v3(0, FIRST, -0.75f), 0.01);
        hop(&w, 0, -1);
        assert_int_equal(scene_count(s, HEFT_EVENT_HOP), 4);
        assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
    }
}

static void at_the_end_of_a_shallow_hold_it_stays_square_and_hops_on(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        for (int centimetres = 10; centimetres <= 70; centimetres += 6) {
            const float depth = (float)centimetres / 100;
            add_tower(s, 9);
            for (int i = 0; i < 2; i++) {
                scene_box(s, heft_v3(2, 0.2f, depth),
                          heft_v3(3.9f * (float)i, FIRST - 0.1f, depth / 2 - 1));
            }
            walker w = hanging(s);
            walker_hold(&w, 1, 0, false, 1.5f);
            const bool rounded = w.motor.yaw > 1.5f;
            assert_true(fabsf(w.motor.yaw) < 0.01f || (rounded && depth > 0.5f));
            hop(&w, 1, 0);
            assert_true(rounded || w.motor.feet.x > 3);
        }
    }
}

static void a_hop_goes_round_a_pipe_and_not_through_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int wall = 0; wall <= 1; wall++) {
            add_tower(s, 9);
            add_hold(s, 0, FIRST, 0.5f);
            add_hold(s, 2, FIRST, 0.5f);
            scene_box(s, heft_v3(0.2f, 9, wall ? 4 : 0.9f), heft_v3(1, 4.5f, -1));
            walker w = hanging(s);
            hop(&w, 1, 0);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
            assert_near(w.motor.feet.x, wall ? 0 : 2, 0.1);
        }
    }
}

static void the_next_hold_is_the_one_that_a_jump_takes(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_tower(s, 9);
        add_hold(s, 0, FIRST, 0.5f);
        add_hold(s, 0, FIRST + 1.2f, 0.5f);
        add_hold(s, -1.5f, FIRST, 0.5f);
        walker w = hanging(s);
        assert_false(w.climb.has_next_hold);
        walker_hold(&w, 0, 1, false, 0.3f);
        assert_near_point(w.climb.next_hold.point, heft_v3(0, FIRST + 1.2f, -0.75f), 0.05);
        assert_true(w.climb.has_next_hold && w.climb.reach == 1);
        walker_hold(&w, 1, 0, false, 0.3f);
        assert_true(!w.climb.has_next_hold && w.climb.reach == 0);
        walker_hold(&w, -1, 0, false, 0.3f);
        const heft_vec3 shown = w.climb.next_hold.point;
        hop(&w, -1, 0);
        assert_near_point(hands_of(&w), shown, 0.01);
        assert_near(shown.x, -1.5, 0.05);
    }
}

static void looking_away_it_leaps_to_a_ledge_behind(void **state) {
    (void)state;
    static const struct {
        float gap, rise, look; // m between the two edges, m, and degrees from straight back
        bool leaps;
    } tries[] = {{3, 0, 0, true},     {1.5f, 1, 30, true}, {2, -0.5f, -50, true},
                 {3.1f, 0, 0, false}, {2, 0, 100, false},  {2, 1.6f, 0, false}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            add_tower(s, 9);
            add_hold(s, 0, FIRST, 2);
            walker w = hanging(s);
            const float z = tries[i].gap - 0.75f;
            add_block(s, z + 2, heft_v3(3, FIRST + tries[i].rise, 2));
            w.input.look = heft_direction(HEFT_PI + tries[i].look * HEFT_DEGREE, 0);
            hop(&w, 0, 0);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
            assert_int_equal(scene_count(s, HEFT_EVENT_HOP), tries[i].leaps);
            assert_near(fabsf(w.motor.yaw), tries[i].leaps ? HEFT_PI : 0, 0.01);
            assert_near(hands_of(&w).z, tries[i].leaps ? z : -0.75f, 0.01);
        }
    }
}

static void the_shimmy_reaches_across_a_gap(void **state) {
    (void)state;
    static const float gaps[] = {0.1f, 0.23f, 0.3f, 0.4f, 0.5f};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(gaps); i++) {
            add_tower(s, 9);
            add_hold(s, 0, FIRST, 2 + 0.03f * (float)i);
            add_hold(s, 2 + 0.015f * (float)i + gaps[i], FIRST, 2);
            walker w = hanging(s);
            w.input.stick.x = 1;
            while (walker_tick_until(&w, 2.5f)) {
                assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
                assert_near(w.motor.yaw, 0, 0.02);
                assert_at_most(heft_distance(w.climb.holds[0].point, w.climb.holds[1].point), 1.2);
            }
            assert_near(w.motor.feet.x, gaps[i] <= 0.4f ? 2.8f + gaps[i] : 0.83f, 0.07);
        }
    }
}

static void hops_between_bodies_that_move(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int from_mover = 0; from_mover <= 1; from_mover++) {
            scene_clear(s);
            scene_floor(s);
            const heft_body_id holds[] = {add_hold(s, 0, FIRST, 1), add_hold(s, 2, FIRST, 1)};
            walker w = walker_make(s, NOWHERE, 0);
            walker_use_preset(&w, HEFT_PRESET_ACTION);
            w.platform = (walker_platform){holds[1 - from_mover],
                                           heft_v3(from_mover ? 0 : 2, FIRST - 0.075f, -0.875f),
                                           heft_v3(-0.4f, 0.8f, 0.1f), 0.2f, 0};
            walker_jump(&w, NOWHERE, 0.5f);
            hop(&w, 1, 0);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
            assert_true(w.climb.body == holds[1]);
        }
    }
}

static void a_hold_that_breaks_drops_the_climber(void **state) {
    (void)state;
    static const struct {
        float moment; // s into the hop
        int hold;
        bool falls;
    } tries[] = {
        {0.07f, 0, true}, {0.07f, 1, true}, {0.3f, 0, false}, {0.3f, 1, true}, {1, 1, true}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            add_tower(s, 9);
            const heft_body_id holds[] = {add_hold(s, 0, FIRST, 0.5f), add_hold(s, 2, FIRST, 0.5f)};
            walker w = hanging(s);
            walker_hold(&w, 1, 0, true, tries[i].moment);
            scene_remove(s, holds[tries[i].hold]);
            walker_run(&w, NOWHERE, 1.5f);
            assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), tries[i].falls);
            assert_int_equal(w.motor.mode, tries[i].falls ? HEFT_MOTOR_GROUND : HEFT_MOTOR_LED);
        }
    }
}

// A host may give a damaged wall a new body.
static void it_keeps_an_edge_whose_body_is_replaced(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        add_tower(s, 9);
        const heft_body_id old = add_hold(s, 0, FIRST, 2);
        walker w = hanging(s);
        scene_remove(s, old);
        const heft_body_id rest = add_hold(s, 0.3f, FIRST, 1.4f);
        walker_run(&w, NOWHERE, 0.2f);
        assert_true(w.climb.phase == HEFT_CLIMB_HANG && w.climb.body == rest);
        assert_at_most(heft_length(w.motor.ground_velocity), 0);
    }
}

static void creeping_off_an_edge_drops_to_a_hang(void **state) {
    (void)state;
    static const struct {
        float height, degrees;
        bool crouches, hangs;
    } tries[] = {{3, 0, true, true},
                 {2, 55, true, true},
                 {6, -30, true, true},
                 {3, 0, false, false},
                 {1.2f, 0, true, false}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            add_tower(s, tries[i].height);
            walker w = walker_make(s, heft_v3(0, tries[i].height, -1.8f), HEFT_PI);
            walker_use_preset(&w, HEFT_PRESET_ACTION);
            w.input.motor.crouch = tries[i].crouches;
            walker_run(&w, heft_direction(HEFT_PI + tries[i].degrees * HEFT_DEGREE, 0), 2);
            assert_int_equal(SAW(w, HEFT_CLIMB_DROP), tries[i].hangs);
            assert_near(w.motor.feet.y, tries[i].hangs ? tries[i].height - 1.85f : 0, 0.002);
            if (tries[i].hangs) {
                assert_true(w.climb.phase == HEFT_CLIMB_HANG && w.air_ticks == 0);
                assert_near(w.motor.yaw, 0, 0.001);
                assert_false(w.motor.crouched);
            }
        }
    }
}

static void a_climb_into_a_low_opening_ends_crouched(void **state) {
    (void)state;
    static const float openings[] = {1.15f, 1.25f, 1.6f, 1.9f};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < 2 * COUNT_OF(openings); i++) {
            const float sill = i % 2 ? 2.6f : 1.4f, opening = openings[i / 2];
            add_tower(s, sill);
            scene_box(s, heft_v3(12, 3, 4), heft_v3(0, sill + opening + 1.5f, -3));
            walker w = walker_make(s, NOWHERE, 0);
            walker_use_preset(&w, HEFT_PRESET_ACTION);
            walker_jump(&w, NOWHERE, 1);
            if (i % 2) {
                walker_hold(&w, 0, 1, true, 1.2f);
            }
            assert_int_equal(scene_count(s, HEFT_EVENT_CLIMBED), opening > 1.2f);
            assert_int_equal(w.motor.crouched, opening > 1.2f && opening < 1.8f);
            assert_true(opening < 1.2f || fabsf(w.motor.feet.y - sill) < 0.002f);
        }
    }
}

static uint32_t grab(walker *w, heft_vec3 point) {
    const heft_ledge ledge = {.point = point, .normal = BEHIND};
    uint32_t refusal = UINT32_MAX;
    assert_ok(heft_climb_grab(&w->climb, &w->climb_def, &w->motor, &w->motor_def, &ledge,
                              &w->scene->context, &refusal));
    walker_run(w, NOWHERE, 1.5f);
    return refusal;
}

static void a_host_asks_for_a_ledge(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_tower(s, 20);
        add_hold(s, 0, 4.5f, 1);
        add_hold(s, 4, 7, 1);
        add_hold(s, -4, 7, 1);
        scene_box(s, heft_v3(0.2f, 20, 4), heft_v3(-2, 10, -1));
        walker w = walker_make(s, heft_v3(1, 0, 2), 1);
        assert_int_equal(grab(&w, heft_v3(0, 3, -1)), HEFT_REFUSAL_NO_ROOM);
        assert_int_equal(grab(&w, heft_v3(0, 20, -1)), HEFT_REFUSAL_TOO_HIGH);
        assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);
        assert_int_equal(grab(&w, heft_v3(0, 4.45f, -0.7f)), HEFT_REFUSAL_NONE);
        assert_near_point(hands_of(&w), heft_v3(0, 4.5f, -0.75f), 0.01);
        assert_int_equal(grab(&w, heft_v3(-4, 7, -0.75f)), HEFT_REFUSAL_BLOCKED);
        assert_int_equal(grab(&w, heft_v3(4, 7, -0.75f)), HEFT_REFUSAL_NONE);
        assert_near_point(hands_of(&w), heft_v3(4, 7, -0.75f), 0.01);
        assert_int_equal(scene_count(s, HEFT_EVENT_HOP), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_LEDGE_REFUSED), 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hops_each_way_as_far_as_it_is_tuned),
        cmocka_unit_test(the_default_tuning_never_hops),
        cmocka_unit_test(forward_hops_then_climbs_and_back_drops_then_lets_go),
        cmocka_unit_test(at_the_end_of_a_shallow_hold_it_stays_square_and_hops_on),
        cmocka_unit_test(a_hop_goes_round_a_pipe_and_not_through_a_wall),
        cmocka_unit_test(the_next_hold_is_the_one_that_a_jump_takes),
        cmocka_unit_test(looking_away_it_leaps_to_a_ledge_behind),
        cmocka_unit_test(the_shimmy_reaches_across_a_gap),
        cmocka_unit_test(hops_between_bodies_that_move),
        cmocka_unit_test(a_hold_that_breaks_drops_the_climber),
        cmocka_unit_test(it_keeps_an_edge_whose_body_is_replaced),
        cmocka_unit_test(creeping_off_an_edge_drops_to_a_hang),
        cmocka_unit_test(a_climb_into_a_low_opening_ends_crouched),
        cmocka_unit_test(a_host_asks_for_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
