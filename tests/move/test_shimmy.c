// Hanging, and moving along edges.
#include "walker.h"

// From the floor at the origin to the ledge ahead, in half a second.
static void leap(walker *w) {
    walker_jump(w, NOWHERE, 0.5f);
    assert_int_equal(w->climb.phase, HEFT_CLIMB_HANG);
}

static walker hanging(scene *s) {
    scene_floor(s);
    walker w = walker_make(s, NOWHERE, 0);
    leap(&w);
    return w;
}

// Returns the turn that it made, and checks that nothing jumps and that the arms can reach.
static float shimmy(walker *w, float stick, float seconds) {
    const float dt = w->scene->context.dt;
    float turned = 0;
    w->input.stick.x = stick;
    heft_climb before = w->climb;
    float yaw = w->motor.yaw;
    for (const float until = scene_time(w->scene) + seconds; walker_tick_until(w, until);) {
        assert_int_equal(w->climb.phase, HEFT_CLIMB_HANG);
        assert_at_most(heft_length(w->motor.velocity), 2.6);
        for (int side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
            const heft_vec3 hand = w->climb.holds[side].point;
            assert_at_most(heft_distance(hand, before.holds[side].point), 16 * dt);
            assert_at_most(heft_length(heft_flatten(heft_subtract(hand, w->motor.feet))), 0.9);
        }
        turned += heft_wrap_angle(w->motor.yaw - yaw);
        yaw = w->motor.yaw;
        before = w->climb;
    }
    w->input.stick.x = 0;
    return turned / HEFT_DEGREE;
}

static void shimmies_at_its_speed_hand_over_hand(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int i = -3; i <= 3; i++) {
            scene_box(s, heft_v3(1, 2.4f, 2), heft_v3((float)i, 1.2f, -1.8f));
        }
        walker w = hanging(s);
        shimmy(&w, 1, 1);
        assert_near(w.motor.feet.x, 2, 0.005);
        assert_between(scene_count(s, HEFT_EVENT_HAND_PLANT), 6, 7);
        for (uint32_t i = 0; i < 6; i++) {
            assert_int_equal(scene_event(s, HEFT_EVENT_HAND_PLANT, i)->detail, (i + 1) % 2);
        }
        shimmy(&w, -0.5f, 1.5f);
        shimmy(&w, 0, 0.5f);
        assert_near_point(w.motor.feet, heft_v3(0.5f, 0.55f, -0.43f), 0.005);
        assert_near(w.climb.holds[HEFT_LEFT].point.x, 0.28, 0.2);
        assert_near(w.climb.holds[HEFT_RIGHT].point.x, 0.72, 0.2);
    }
}

static void rounds_a_square_block(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int way = -1; way <= 1; way += 2) {
            scene_clear(s);
            add_block(s, -0.8f, heft_v3(4, 2.4f, 4));
            walker w = hanging(s);
            assert_near(shimmy(&w, (float)way, 9), 360 * way, 1);
            assert_near_point(w.motor.feet, heft_v3(0, 0.55f, -0.43f), 1);
        }
    }
}

static void rounds_an_inner_corner(void **state) {
    (void)state;
    static const float corners[] = {90, 65, 120, 150};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            const heft_angles turn = {(corners[i] - 180) * HEFT_DEGREE, 0, 0};
            const heft_vec3 arm = heft_rotate(heft_quat_from_angles(turn), heft_v3(3, 1.2f, -0.5f));
            scene_clear(s);
            add_block(s, -0.8f, heft_v3(i ? 4 : 6, 2.4f, 1));
            scene_turned_box(s, heft_v3(6, 2.4f, 1), heft_add(arm, heft_v3(2, 0, -0.8f)), turn);
            walker w = hanging(s);
            assert_near(shimmy(&w, 1, 2), corners[i] - 180, 1);
            assert_near(shimmy(&w, -1, 2), 180 - corners[i], 1);
        }
    }
}

static void follows_a_round_tower(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int sides = 6; sides <= 24; sides *= 2) {
            scene_clear(s);
            const float half = HEFT_PI / (float)sides;
            const heft_vec3 size = heft_v3(3 * heft_sin(half) / heft_cos(half), 2.4f, 3);
            for (int i = 0; i < sides / 2; i++) {
                scene_turned_box(s, size, heft_v3(0, 1.2f, -2.3f),
                                 (heft_angles){2 * half * (float)i, 0, 0});
            }
            walker w = hanging(s);
            assert_near(shimmy(&w, 1, 3), 180, 35);
        }
    }
}

static void follows_a_sloping_shelf_with_dangling_feet(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_turned_box(s, heft_v3(12, 0.1f, 1), heft_v3(0, 2.4f, -1.3f),
                         (heft_angles){0, 0, 25 * HEFT_DEGREE});
        walker w = hanging(s);
        const heft_vec3 start = w.motor.feet;
        shimmy(&w, 1, 1);
        assert_near_point(heft_subtract(w.motor.feet, start), heft_v3(1.813f, 0.845f, 0), 0.01);
        assert_false(w.climb.braced);
        shimmy(&w, -1, 3); // down to where the floor stops it
        assert_between(w.motor.feet.y, 0, 0.06);
    }
}

static void crosses_cracks_and_small_steps(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        for (int i = 0; i < 15; i++) {
            const float seam = 1 + 0.007f * (float)i;
            const float gap = i % 3 == 0 ? 0.05f : 0;
            const float height = 2.4f + (i % 3 == 1 ? 0.15f : 0) - (i % 3 == 2 ? 0.15f : 0);
            scene_clear(s);
            add_block(s, -0.8f, heft_v3(2 * seam, 2.4f, 2));
            scene_box(s, heft_v3(4, height, 2), heft_v3(seam + gap + 2, height / 2, -1.8f));
            walker w = hanging(s);
            assert_near(shimmy(&w, 1, 1.2f), 0, 0.1);
            assert_near_point(w.motor.feet, heft_v3(2.35f, height - 1.85f, -0.43f), 0.1);
        }
    }
}

static void stops_at_the_end_and_at_an_obstacle(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_block(s, -0.8f, heft_v3(4, 2.4f, 2));
        scene_box(s, heft_v3(2, 5, 2), heft_v3(3, 2.5f, -1.8f));
        scene_box(s, heft_v3(0.1f, 1.5f, 2), heft_v3(-1.25f, 0.75f, -0.8f));
        walker w = hanging(s);
        shimmy(&w, 1, 2);
        assert_near(w.motor.feet.x, 1.74, 0.04);
        assert_at_most(heft_length(w.moved), 0);
        shimmy(&w, -1, 2);
        assert_near(w.motor.feet.x, -0.85, 0.002);
        assert_at_most(heft_length(w.moved), 0);
    }
}

static void the_classic_form_falls_off_the_end(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_block(s, -0.8f, heft_v3(4, 2.4f, 2));
        walker w = hanging(s);
        w.climb_def.round_corners = 0;
        assert_near(shimmy(&w, -1, 1.5f), 0, 0.1);
        w.climb_def.fall_at_end = 1;
        walker_hold(&w, 1, 0, false, 2.5f);
        assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        assert_near(w.motor.feet.x, 1.76, 0.04);
    }
}

static void holds_a_body_that_moves_and_turns(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        walker w = walker_make(s, NOWHERE, 0);
        const heft_vec3 at = heft_v3(0, 1.2f, -2.8f);
        w.platform = (walker_platform){scene_box(s, heft_v3(4, 2.4f, 4), at), at,
                                       heft_v3(1, 0.5f, 0), 30 * HEFT_DEGREE, 0};
        leap(&w);
        const heft_transform first = walker_platform_pose(&w.platform, scene_time(s));
        const heft_vec3 grip =
            heft_transform_point(heft_transform_invert(first), w.climb.holds[HEFT_LEFT].point);
        shimmy(&w, 0, 2.5f);
        const heft_transform later = walker_platform_pose(&w.platform, scene_time(s));
        assert_near_point(w.climb.holds[HEFT_LEFT].point, heft_transform_point(later, grip), 1e-4);
        assert_near(w.motor.yaw, 90 * HEFT_DEGREE, 0.001);
        assert_near(shimmy(&w, 1, 2), 60 + 90, 1);
        walker_hold(&w, 0, 1, true, 1.5f);
        assert_true(w.motor.ground == w.platform.body);
        assert_int_equal(w.air_ticks, 0);
    }
}

static void falls_when_the_ledge_goes(void **state) {
    (void)state;
    static const float moments[] = {0.2f, 0.5f, 0.9f}; // leaping, hanging and climbing up
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            scene_clear(s);
            scene_floor(s);
            const heft_body_id block = add_block(s, -0.8f, heft_v3(4, 2.6f, 2));
            walker w = walker_make(s, NOWHERE, 0);
            walker_jump(&w, NOWHERE, heft_min(moments[i], 0.5f));
            if (moments[i] > 0.5f) {
                walker_hold(&w, 0, 1, true, moments[i] - 0.5f);
            }
            scene_remove(s, block);
            walker_run(&w, NOWHERE, 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
            assert_int_equal(scene_count(s, HEFT_EVENT_LAND), 1);
        }
    }
}

static void a_sinking_ledge_sets_it_down(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        walker w = walker_make(s, NOWHERE, 0);
        const heft_vec3 at = heft_v3(0, 1.4f, -1.8f);
        w.platform =
            (walker_platform){scene_box(s, heft_v3(4, 2.8f, 2), at), at, heft_v3(0, -1, 0), 0, 0};
        leap(&w);
        walker_run(&w, NOWHERE, 1.5f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        assert_at_least(w.lowest, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shimmies_at_its_speed_hand_over_hand),
        cmocka_unit_test(rounds_a_square_block),
        cmocka_unit_test(rounds_an_inner_corner),
        cmocka_unit_test(follows_a_round_tower),
        cmocka_unit_test(follows_a_sloping_shelf_with_dangling_feet),
        cmocka_unit_test(crosses_cracks_and_small_steps),
        cmocka_unit_test(stops_at_the_end_and_at_an_obstacle),
        cmocka_unit_test(the_classic_form_falls_off_the_end),
        cmocka_unit_test(holds_a_body_that_moves_and_turns),
        cmocka_unit_test(falls_when_the_ledge_goes),
        cmocka_unit_test(a_sinking_ledge_sets_it_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
