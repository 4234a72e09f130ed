// Leaps, catches, mantles, vaults and refusals.
#include "walker.h"

// On a floor, 0.8 m from the face of a block 8 m wide.
static walker before_block(scene *s, float height, float depth) {
    scene_clear(s);
    scene_floor(s);
    add_block(s, -0.8f, heft_v3(8, height, depth));
    return walker_make(s, NOWHERE, 0);
}

static void assert_refused(scene *s, heft_refusal reason) {
    assert_int_equal(scene_count(s, HEFT_EVENT_LEDGE_REFUSED), 1);
    assert_string_equal(heft_refusal_name(scene_event(s, HEFT_EVENT_LEDGE_REFUSED, 0)->detail),
                        heft_refusal_name(reason));
}

static void jumps_in_the_open_and_grabs_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        const heft_body_id wall = add_block(s, -4.5f, heft_v3(8, 2.4f, 2));
        walker w = walker_make(s, NOWHERE, 0);
        walker_jump(&w, NOWHERE, 1);
        assert_int_equal(s->events.count, 2);
        walker_run(&w, AHEAD, 1);
        walker_jump(&w, NOWHERE, 1);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 2);
        assert_int_equal(scene_count(s, HEFT_EVENT_LEAP), 1);
        assert_true(scene_event(s, HEFT_EVENT_GRAB, 0)->body == wall);
        assert_near_point(w.climb.holds[HEFT_LEFT].point, heft_v3(-0.22f, 2.4f, -4.5f), 0.002);
        assert_near_point(w.climb.holds[HEFT_RIGHT].point, heft_v3(0.22f, 2.4f, -4.5f), 0.002);
        assert_true(w.climb.braced);

        walker_hold(&w, 0, 1, true, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_CLIMBED), 1);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        assert_near_point(w.motor.feet, heft_v3(0, 2.4f, -4.9f), 0.01);
    }
}

static void leaps_only_within_its_height_reach_and_angle(void **state) {
    (void)state;
    static const struct {
        float height, gap, degrees;
        bool leaps;
    } tries[] = {{2.05f, 0.3f, 0, true},  {3, 0.001f, 0, true},    {2.5f, 0.75f, 0, true},
                 {2.5f, 0.74f, 49, true}, {2.5f, 0.1f, -49, true}, {3.05f, 0.3f, 0, false},
                 {2.5f, 0.8f, 0, false},  {2.5f, 0.3f, 52, false}, {2.5f, 0.3f, 180, false}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(tries); i++) {
            before_block(s, tries[i].height, 2);
            walker w =
                walker_make(s, heft_v3(0, 0, tries[i].gap - 0.45f), tries[i].degrees * HEFT_DEGREE);
            walker_jump(&w, NOWHERE, 0.5f);
            assert_int_equal(w.climb.phase, tries[i].leaps ? HEFT_CLIMB_HANG : HEFT_CLIMB_NONE);
            assert_int_equal(scene_count(s, HEFT_EVENT_LEAP), tries[i].leaps);
            if (tries[i].leaps) {
                assert_near(w.motor.yaw, 0, 1e-3);
                assert_near_point(w.motor.feet, heft_v3(0, tries[i].height - 1.85f, -0.43f), 0.002);
            }
        }
    }
}

static void takes_a_ledge_square_at_its_corner(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        before_block(s, 2.4f, 2);
        walker w = walker_make(s, heft_v3(4.3f, 0, 0), 25 * HEFT_DEGREE);
        walker_jump(&w, NOWHERE, 0.5f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        assert_near(w.motor.yaw, 0, 1e-3);
        assert_near(w.climb.holds[HEFT_RIGHT].point.x, 3.98, 0.021);
    }
}

static void catches_an_edge_in_the_air(void **state) {
    (void)state;
    static const float drops[] = {0, 3, 25};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(drops); i++) {
            before_block(s, 2.6f, 0.01f);
            walker w = walker_make(s, heft_v3(0, drops[i], drops[i] > 0 ? -0.3f : 1), 0);
            walker_run(&w, NOWHERE, drops[i] > 0 ? sqrtf((drops[i] - 2.6f) / 10) : 0);
            walker_jump(&w, AHEAD, 1.5f);
            assert_int_equal(w.air_ticks > 0, 1);
            assert_true(SAW(w, drops[i] > 0 ? HEFT_CLIMB_MANTLE : HEFT_CLIMB_HANG));
            assert_int_equal(scene_count(s, HEFT_EVENT_LEAP), 0);
        }
    }
}

static void lets_go_falls_and_lands(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = before_block(s, 2.8f, 2);
        walker_jump(&w, NOWHERE, 0.5f);
        walker_hold(&w, 0, 0, true, 0.5f);
        walker_hold(&w, 0, -1, false, 0.5f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        walker_hold(&w, 0, -1, true, 1);
        static const uint32_t expected[] = {HEFT_EVENT_JUMP, HEFT_EVENT_LEAP, HEFT_EVENT_GRAB,
                                            HEFT_EVENT_LET_GO, HEFT_EVENT_LAND};
        assert_int_equal(s->events.count, COUNT_OF(expected));
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            assert_int_equal(s->events.items[i].type, expected[i]);
        }
    }
}

static void a_stagger_or_a_call_knocks_it_off(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int by_call = 0; by_call <= 1; by_call++) {
            walker w = before_block(s, 2.8f, 2);
            walker_jump(&w, NOWHERE, 0.5f);
            assert_ok(by_call ? heft_climb_let_go(&w.climb, &w.climb_def, &w.motor, &w.motor_def,
                                                  &s->context)
                              : heft_motor_stagger(&w.motor, &w.motor_def, BEHIND, &s->context));
            walker_run(&w, AHEAD, 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_at_most(w.motor.feet.y, 0.001);
        }
    }
}

static void mantles_every_height(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int centimetres = 50; centimetres <= 200; centimetres += 5) {
            const float height = (float)centimetres / 100;
            walker w = before_block(s, height, 2);
            walker_jump(&w, NOWHERE, 0.95f);
            assert_int_equal(scene_count(s, HEFT_EVENT_MANTLE), 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_CLIMBED), 1);
            assert_near_point(w.motor.feet, heft_v3(0, height, -1.2f), 0.005);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

static void vaults_what_is_low_and_thin(void **state) {
    (void)state;
    static const struct {
        float height, depth;
        bool vaults;
    } walls[] = {{0.6f, 0.3f, true}, {1.2f, 0.02f, true},  {1, 0.6f, true},
                 {1, 0.7f, false},   {1.25f, 0.3f, false}, {1.6f, 0.02f, false}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(walls); i++) {
            walker w = before_block(s, walls[i].height, walls[i].depth);
            walker_jump(&w, NOWHERE, 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_VAULT), walls[i].vaults);
            assert_int_equal(scene_count(s, HEFT_EVENT_CLIMBED), 1);
            assert_near(w.motor.feet.y, walls[i].vaults ? 0 : walls[i].height, 0.001);
            assert_true(!walls[i].vaults || w.motor.feet.z < -0.8f - walls[i].depth);
            assert_int_equal(w.air_ticks, 0);
        }
    }
}

static void never_vaults_into_a_pit(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_box(s, heft_v3(8, 1, 2), heft_v3(0, -0.5f, 0));
        add_block(s, -0.8f, heft_v3(8, 1, 0.2f));
        walker w = walker_make(s, NOWHERE, 0);
        walker_jump(&w, NOWHERE, 1);
        assert_near_point(w.motor.feet, heft_v3(0, 1, -0.9f), 0.005);
    }
}

static void a_low_wall_is_never_hung_from(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 12; i++) {
            before_block(s, i % 2 ? 0.6f : 1.5f, 9);
            walker w = walker_make(s, heft_v3(0, 0, 0.12f * (float)i), 0);
            walker_jump(&w, AHEAD, 1.6f);
            assert_false(SAW(w, HEFT_CLIMB_HANG));
            assert_at_least(w.lowest, 0);
            assert_near(w.motor.feet.y, i % 2 ? 0.6 : 1.5, 0.001);
        }
    }
}

static void stairs_and_ramps_are_jumped_on(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int stairs = 0; stairs <= 1; stairs++) {
            scene_clear(s);
            scene_floor(s);
            stairs ? add_stairs(s, -0.4f, 20, 0.18f, 0.28f) : (void)add_ramp(s, -0.2f, 40);
            walker w = walker_make(s, NOWHERE, 0);
            walker_jump(&w, AHEAD, 0.8f);
            walker_jump(&w, AHEAD, 0.8f);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 2);
            assert_int_equal(scene_count(s, HEFT_EVENT_LEDGE_REFUSED), 0);
            assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);
        }
    }
}

static void a_slatted_roof_is_refused(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 8; i++) {
            scene_clear(s);
            scene_floor(s);
            const heft_vec3 size = heft_v3(8, i % 2 ? 0.04f : 0.2f, i < 4 ? 0.1f : 0.3f);
            for (int slat = -8; slat <= 8; slat++) {
                scene_box(s, size, heft_v3(0, 2.4f, (size.z + 0.3f) * (float)slat));
            }
            walker w = walker_make(s, heft_v3(0, 0, 0.07f * (float)i), 0);
            walker_jump(&w, heft_scale(AHEAD, 0.5f), 0.8f);
            assert_refused(s, HEFT_REFUSAL_BLOCKED);
            assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);
        }
    }
}

static void a_low_ceiling_leaves_it_hanging(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = 0; i < 4; i++) {
            const float height = i < 2 ? 2.4f : 2.05f;
            walker w = before_block(s, height, 4);
            scene_box(s, heft_v3(8, 0.2f, 8), heft_v3(0, height + 1.1f, i % 2 ? -4.8f : -2));
            walker_jump(&w, NOWHERE, 0.5f);
            walker_hold(&w, 0, 1, true, 1);
            assert_refused(s, HEFT_REFUSAL_NO_ROOM);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        }
    }
}

static void each_refusal_names_its_reason(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = before_block(s, 2.4f, 2);
        scene_box(s, heft_v3(8, 2, 2), heft_v3(0, 3.4f, -1.8f));
        walker_jump(&w, AHEAD, 1);
        assert_refused(s, HEFT_REFUSAL_TOO_HIGH);
        assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);

        w = before_block(s, 2.3f, 2);
        const heft_angles pitch = {0, 55 * HEFT_DEGREE, 0};
        const heft_vec3 eaves = heft_rotate(heft_quat_from_angles(pitch), heft_v3(0, -0.1f, -1.5f));
        scene_turned_box(s, heft_v3(8, 0.2f, 3), heft_add(eaves, heft_v3(0, 2.3f, -0.8f)), pitch);
        walker_jump(&w, NOWHERE, 1);
        assert_refused(s, HEFT_REFUSAL_TOO_STEEP);

        w = before_block(s, 1, 4);
        scene_box(s, heft_v3(8, 2, 4), heft_v3(0, 3.2f, -2.8f));
        walker_jump(&w, NOWHERE, 1);
        assert_refused(s, HEFT_REFUSAL_NO_ROOM);

        w = before_block(s, 2.4f, 4);
        walker_jump(&w, NOWHERE, 0.5f);
        scene_box(s, heft_v3(8, 0.1f, 0.3f), heft_v3(0, 3.2f, -0.35f));
        walker_hold(&w, 0, 1, true, 1);
        assert_refused(s, HEFT_REFUSAL_BLOCKED);

        w = before_block(s, 0.1f, 1);
        scene_tagged_box(s, heft_v3(8, 2.4f, 2), heft_transform_at(heft_v3(0, 1.2f, -1.8f)), 0,
                         HEFT_BODY_UNCLIMBABLE);
        walker_jump(&w, AHEAD, 1);
        assert_refused(s, HEFT_REFUSAL_UNCLIMBABLE);
        assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);
    }
}

static void climbs_walls_that_lean_and_tops_that_slope(void **state) {
    (void)state;
    static const float tilts[][2] = {{8, 0}, {-7, 0}, {0, 20}, {30, -10}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < 2 * COUNT_OF(tilts); i++) {
            const heft_angles turn = {0, tilts[i / 2][0] * HEFT_DEGREE,
                                      tilts[i / 2][1] * HEFT_DEGREE};
            const heft_vec3 edge = heft_v3(0, i % 2 ? 2.5f : 1.4f, -0.85f);
            const heft_vec3 arm = heft_rotate(heft_quat_from_angles(turn), heft_v3(0, -2, -1));
            scene_clear(s);
            scene_floor(s);
            scene_turned_box(s, heft_v3(4, 4, 2), heft_add(edge, arm), turn);
            walker w = walker_make(s, NOWHERE, 0);
            walker_jump(&w, NOWHERE, 1);
            if (i % 2) {
                walker_hold(&w, 0, 1, true, 1);
            }
            assert_int_equal(scene_count(s, HEFT_EVENT_CLIMBED), 1);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_near(w.motor.feet.y, edge.y, 0.35);
        }
    }
}

static void a_plinth_does_not_hide_the_ledge_above(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = before_block(s, 2.6f, 2);
        add_block(s, -0.7f, heft_v3(8, 1.2f, 1));
        walker_jump(&w, NOWHERE, 0.5f);
        walker_hold(&w, 0, 1, true, 1);
        assert_near(w.motor.feet.y, 2.6, 0.001);
    }
}

static void count_line(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                       uint32_t rgb) {
    (void)rgb;
    *(int *)user += layer == HEFT_DEBUG_LEDGE && heft_distance(from, to) < 5;
}

static void the_probe_measures_a_ledge_and_draws_itself(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        walker w = before_block(s, 1.1f, 0.37f);
        const heft_ledge_search search = heft_ledge_default_search();
        heft_ledge ledge;
        assert_ok(heft_ledge_probe(&search, &s->context, &ledge));
        assert_true(ledge.found && ledge.refusal == HEFT_REFUSAL_NONE);
        assert_near_point(ledge.point, heft_v3(0, 1.1f, -0.8f), 0.001);
        assert_near_point(ledge.normal, BEHIND, 0.001);
        assert_near_point(ledge.stand, heft_v3(0, 1.1f, -0.985f), 0.003);
        assert_near(ledge.thickness, 0.37, 0.003);

        walker drawn = w;
        walker_run(&w, NOWHERE, 0.1f);
        int lines = 0;
        const heft_debug_draw draw = {&lines, count_line};
        s->context.debug = &draw;
        walker_run(&drawn, NOWHERE, 0.1f);
        s->context.debug = NULL;
        assert_at_least(lines, 100);
        assert_memory_equal(&w.motor, &drawn.motor, sizeof w.motor);
        assert_memory_equal(&w.climb, &drawn.climb, sizeof w.climb);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_in_the_open_and_grabs_a_wall),
        cmocka_unit_test(leaps_only_within_its_height_reach_and_angle),
        cmocka_unit_test(takes_a_ledge_square_at_its_corner),
        cmocka_unit_test(catches_an_edge_in_the_air),
        cmocka_unit_test(lets_go_falls_and_lands),
        cmocka_unit_test(a_stagger_or_a_call_knocks_it_off),
        cmocka_unit_test(mantles_every_height),
        cmocka_unit_test(vaults_what_is_low_and_thin),
        cmocka_unit_test(never_vaults_into_a_pit),
        cmocka_unit_test(a_low_wall_is_never_hung_from),
        cmocka_unit_test(stairs_and_ramps_are_jumped_on),
        cmocka_unit_test(a_slatted_roof_is_refused),
        cmocka_unit_test(a_low_ceiling_leaves_it_hanging),
        cmocka_unit_test(each_refusal_names_its_reason),
        cmocka_unit_test(climbs_walls_that_lean_and_tops_that_slope),
        cmocka_unit_test(a_plinth_does_not_hide_the_ledge_above),
        cmocka_unit_test(the_probe_measures_a_ledge_and_draws_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
