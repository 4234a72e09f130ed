// The rules of the mechanics that hold only when they are put together.
#include "player/driver.h"

static float speed_of(const driver *d) {
    return heft_length(d->player.motor.velocity);
}

static heft_view view_of(const driver *d, heft_view_input input) {
    heft_view view;
    assert_ok(
        heft_player_view(&d->player, &d->player, &d->tuning, &input, &d->scene->context, &view));
    return view;
}

static void it_runs_relative_to_the_camera(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        d.input = (heft_player_input){
            .move = {1, 1}, .look_mode = HEFT_LOOK_TO, .look = {135 * HEFT_DEGREE, -1, 0}};
        driver_run(&d, 0.5f);
        assert_near_point(d.player.motor.velocity, heft_v3(-4, 0, 0), 0.01);
        assert_near(d.player.motor.yaw, HEFT_PI / 2, 0.01);
        d.input.held = HEFT_BUTTON_SPRINT;
        driver_run(&d, 0.5f);
        assert_near(speed_of(&d), 7, 0.01);
    }
}

static void aiming_strafes_at_half_speed_and_glows(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        d.input = (heft_player_input){.move = {1, 0}, .held = HEFT_BUTTON_AIM | HEFT_BUTTON_SPRINT};
        driver_run(&d, 1);
        assert_near_point(d.player.motor.velocity, heft_v3(2, 0, 0), 0.01);
        assert_near(d.player.motor.yaw, 0, 1e-4);
        assert_near(d.player.axe.glow, 1, 0);
        assert_near(view_of(&d, (heft_view_input){0}).reticle, 1, 0);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).action, HEFT_ACTION_AIM);
    }
}

static void the_classic_aim_and_moving_exclude_each_other(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        d.tuning.player.aim_while_moving = 0;
        d.tuning.player.aim_speed = 0;
        d.input = (heft_player_input){.move = {0, 1}, .held = HEFT_BUTTON_AIM};
        driver_run(&d, 0.5f);
        assert_false(d.player.aiming);
        d.input.move.y = 0;
        driver_tick(&d);
        d.input.move.y = 1;
        driver_run(&d, 0.5f);
        assert_true(d.player.aiming);
        assert_near(speed_of(&d), 0, 1e-4);
    }
}

static void the_camera_waits_a_second_after_a_throw(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        d.input.held = HEFT_BUTTON_AIM;
        driver_run(&d, 1);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        d.input.held = 0;
        driver_run(&d, 1.1f);
        assert_near(d.player.camera.aim, 1, 0);
        driver_run(&d, 0.7f);
        assert_near(d.player.camera.aim, 0, 0);
    }
}

static void the_crosshair_stays_on_a_point_while_strafing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        scene_box(s, heft_v3(1, 8, 20), heft_v3(9.5f, 4, 0));
        d.input = (heft_player_input){.move = {1, 0},
                                      .held = HEFT_BUTTON_AIM,
                                      .look_mode = HEFT_LOOK_AT,
                                      .look_at = {9, 3, 1}};
        for (uint32_t i = 0; i < s->hz; i++) {
            driver_tick(&d);
            assert_near_point(d.player.target, d.input.look_at, 0.002);
        }
    }
}

static void a_catch_while_hanging_puts_the_axe_on_the_back(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        driver_throw_away(&d);
        driver_add_ledge(&d);
        d.input.local_back = heft_transform_at(heft_v3(0.1f, 1, 0.3f));
        driver_tap(&d, HEFT_BUTTON_JUMP);
        driver_run(&d, 1);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 2);
        assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).move, HEFT_MOVE_HANG);
        assert_near_point(d.player.axe.pose.position,
                          heft_add(d.player.motor.feet, d.input.local_back.position), 0.01);
    }
}

static void a_catch_jolts_the_camera_sideways(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        driver_throw_away(&d);
        driver_run(&d, 2);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        float sideways = 0;
        float upward = 0;
        for (int i = 0; i < 150; i++) {
            driver_tick(&d);
            const heft_angles shake = view_of(&d, (heft_view_input){.blend = 1}).shake;
            sideways = heft_max(sideways, fabsf(shake.yaw));
            upward = heft_max(upward, fabsf(shake.pitch));
        }
        assert_at_least(sideways, heft_max(0.2f * HEFT_DEGREE, upward));
    }
}

static void with_no_shake_a_burst_hits_the_same_points(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        heft_vec3 points[2][10];
        for (int scale = 0; scale < 2; scale++) {
            driver d;
            driver_start(&d, s);
            scene_box(s, heft_v3(40, 40, 1), heft_v3(0, 0, -10));
            d.tuning.camera.shake_scale = (float)scale;
            driver_tap(&d, HEFT_BUTTON_GUN);
            driver_run(&d, 1);
            assert_near_point(d.player.camera.eye, heft_v3(0, d.tuning.camera.eye_height, 0), 0.02);
            d.input.held = HEFT_BUTTON_FIRE;
            driver_run(&d, 0.95f);
            assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 10);
            for (uint32_t i = 0; i < 10; i++) {
                points[scale][i] = scene_event(s, HEFT_EVENT_HIT, i)->point;
            }
            assert_int_equal(view_of(&d, (heft_view_input){.blend = 1}).shake.roll != 0, scale);
        }
        for (int i = 0; i < 10; i++) {
            assert_near_point(points[0][i], points[1][i], 0);
        }
    }
}

static void a_pull_against_the_recoil_is_not_undone(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        d.input.held = HEFT_BUTTON_FIRE;
        driver_tap(&d, HEFT_BUTTON_GUN);
        driver_run(&d, 1);
        assert_at_least(d.player.aim.pitch, HEFT_DEGREE);
        d.input = (heft_player_input){.look.pitch = -d.player.aim.pitch};
        driver_tick(&d);
        d.input.look.pitch = 0;
        driver_run(&d, 3);
        assert_near(d.player.aim.pitch, 0, 0.01 * HEFT_DEGREE);
    }
}

static void a_frame_shows_the_mouse_before_any_step_has_had_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        driver_run(&d, 1);
        const heft_view view = view_of(&d, (heft_view_input){.turn = {HEFT_PI / 2, 0, 0}});
        assert_near(view.aim.yaw, HEFT_PI / 2, 1e-5);
        assert_near(view.camera.position.x, 3.5, 0.01);
    }
}

static void the_middle_of_a_roll_dodges(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        driver_tap(&d, HEFT_BUTTON_ROLL);
        driver_run(&d, 0.2f);
        driver_hurt(&d, 30, 1000);
        assert_int_equal(scene_count(s, HEFT_EVENT_DODGE), 1);
        assert_near(d.player.vitals.health, 100, 0);
        driver_run(&d, 0.3f);
        driver_hurt(&d, 30, 1000);
        assert_near(d.player.vitals.health, 70, 0);
        assert_int_equal(d.player.motor.mode, HEFT_MOTOR_STAGGER);
    }
}

static void the_dead_take_no_orders_and_die_once(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        driver_hurt(&d, 500, 0);
        driver_hurt(&d, 500, 0);
        driver_run(&d, 1);
        const heft_vec3 feet = d.player.motor.feet;
        d.input = (heft_player_input){.move = {0, 1}, .held = HEFT_BUTTON_JUMP | HEFT_BUTTON_GUN};
        driver_run(&d, 1);
        assert_near_point(d.player.motor.feet, feet, 1e-4);
        assert_int_equal(d.player.stance, HEFT_WEAPON_AXE);
        assert_int_equal(scene_count(s, HEFT_EVENT_DEATH), 1);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).move, HEFT_MOVE_DEAD);
    }
}

static void a_place_needs_no_rotation(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        d.input.local_hands[HEFT_LEFT].position = heft_v3(-0.2f, 1.1f, -0.6f);
        d.input.local_hands[HEFT_RIGHT].position = heft_v3(0.5f, 0.8f, 0.1f);
        d.input.local_back.position = heft_v3(0.1f, 1, 0.3f);
        driver_tick(&d);
        assert_near_point(d.player.axe.pose.position, d.input.local_hands[HEFT_RIGHT].position,
                          1e-3);
        assert_near(d.player.axe.pose.rotation.w, 1, 1e-6);
        driver_tap(&d, HEFT_BUTTON_BOW);
        driver_run(&d, 1);
        assert_near_point(d.player.axe.pose.position, d.input.local_back.position, 1e-3);
        assert_near_point(d.player.bow.pose.position, d.input.local_hands[HEFT_LEFT].position,
                          1e-3);
        assert_near(d.player.bow.pose.rotation.w, 1, 1e-6);
    }
}

static void a_look_at_stops_at_the_pitch_limits_as_the_view_does(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        for (int side = -1; side <= 1; side += 2) {
            driver d;
            driver_start(&d, s);
            d.tuning.camera.min_pitch = -0.5f;
            d.tuning.camera.max_pitch = 0.5f;
            d.input = (heft_player_input){.look_mode = HEFT_LOOK_AT,
                                          .look_at = {0, 20.0f * (float)side, -3}};
            driver_run(&d, 0.5f);
            const heft_view view = view_of(&d, (heft_view_input){.blend = 1});
            assert_near(d.player.aim.pitch, 0.5 * side, 1e-6);
            assert_near(view.aim.pitch, d.player.aim.pitch, 1e-6);
            assert_near_point(view.camera.position, d.player.camera.eye, 1e-3);
        }
    }
}

static void an_arrow_hits_the_head_under_the_crosshair_and_not_the_wall_behind(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        driver d;
        driver_start(&d, s);
        const heft_body_id head =
            scene_capsule(s, heft_v3(0.5f, 1.6f, -5), 0.1f, 0.22f, HEFT_BODY_CHARACTER);
        scene_box(s, heft_v3(20, 10, 1), heft_v3(0, 5, -50.5f));
        d.input = (heft_player_input){.held = HEFT_BUTTON_FIRE,
                                      .pressed = HEFT_BUTTON_BOW,
                                      .look_mode = HEFT_LOOK_AT,
                                      .look_at = {0.5f, 1.71f, -5}};
        driver_run(&d, 1.5f);
        assert_near_point(d.player.target, heft_v3(0.5f, 1.71f, -4.9f), 0.01);
        d.input.held = 0;
        driver_run(&d, 2);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 1);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->body, head);
    }
}

static void a_teleport_ends_a_hang_and_keeps_the_health_and_the_axe(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        driver_hurt(&d, 30, 0);
        driver_throw_away(&d);
        driver_add_ledge(&d);
        driver_tap(&d, HEFT_BUTTON_JUMP);
        driver_run(&d, 1);
        assert_int_equal(d.player.climb.phase, HEFT_CLIMB_HANG);
        const heft_player before = d.player;
        assert_int_equal(heft_player_teleport(NULL, heft_v3(0, 0, 0), 0), HEFT_ERROR_NULL);
        assert_int_not_equal(heft_player_teleport(&d.player, heft_v3(NAN, 0, 0), 0), HEFT_OK);
        assert_int_not_equal(heft_player_teleport(&d.player, heft_v3(0, 1e30f, 0), 0), HEFT_OK);
        assert_int_not_equal(heft_player_teleport(&d.player, heft_v3(0, 0, 0), INFINITY), HEFT_OK);
        assert_memory_equal(&d.player, &before, sizeof before);
        assert_ok(heft_player_teleport(&d.player, heft_v3(9, 0, 9), 1));
        driver_run(&d, 0.2f);
        assert_near_point(d.player.motor.feet, heft_v3(9, 0, 9), 0.01);
        assert_near(d.player.aim.yaw, 1, 1e-6);
        assert_at_most(heft_distance(d.player.camera.eye, d.player.motor.feet), 4.5);
        assert_near(d.player.vitals.health, 70, 0);
        assert_int_equal(d.player.axe.state, HEFT_AXE_STUCK);
    }
}

static void a_hit_tells_whose_it_is_and_how_it_came(void **state) {
    (void)state;
    static const heft_attack expected[] = {HEFT_ATTACK_SWING, HEFT_ATTACK_THROW, HEFT_ATTACK_SHOT,
                                           HEFT_ATTACK_SHOT, HEFT_ATTACK_RETURN};
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        s->context.self = 999;
        const heft_body_id near =
            scene_capsule(s, heft_v3(0, 0, -1.5f), 0.4f, 2, HEFT_BODY_CHARACTER);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 1);
        scene_remove(s, near);
        driver_throw_away(&d);
        scene_tagged_box(s, heft_v3(20, 8, 0.4f), heft_transform_at(heft_v3(0, 4, -6)), 0,
                         HEFT_BODY_CHARACTER);
        static const uint32_t weapons[] = {HEFT_BUTTON_BOW, HEFT_BUTTON_GUN, HEFT_BUTTON_GUN};
        for (size_t i = 0; i < sizeof weapons / sizeof *weapons; i++) {
            driver_tap(&d, weapons[i]);
            driver_run(&d, 0.6f);
            driver_tap(&d, HEFT_BUTTON_FIRE);
            driver_run(&d, 1.5f);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), sizeof expected / sizeof *expected);
        for (uint32_t i = 0; i < sizeof expected / sizeof *expected; i++) {
            const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, i);
            assert_int_equal(hit->source, 999);
            assert_int_equal(hit->attack, expected[i]);
            assert_int_equal(hit->arrow, hit->detail == HEFT_WEAPON_BOW);
        }
        assert_int_equal(scene_event(s, HEFT_EVENT_LOOSE, 0)->arrow, d.player.bow.arrows[0].serial);
        s->context.self = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_relative_to_the_camera),
        cmocka_unit_test(aiming_strafes_at_half_speed_and_glows),
        cmocka_unit_test(the_classic_aim_and_moving_exclude_each_other),
        cmocka_unit_test(the_camera_waits_a_second_after_a_throw),
        cmocka_unit_test(the_crosshair_stays_on_a_point_while_strafing),
        cmocka_unit_test(a_catch_while_hanging_puts_the_axe_on_the_back),
        cmocka_unit_test(a_catch_jolts_the_camera_sideways),
        cmocka_unit_test(with_no_shake_a_burst_hits_the_same_points),
        cmocka_unit_test(a_pull_against_the_recoil_is_not_undone),
        cmocka_unit_test(a_frame_shows_the_mouse_before_any_step_has_had_it),
        cmocka_unit_test(the_middle_of_a_roll_dodges),
        cmocka_unit_test(the_dead_take_no_orders_and_die_once),
        cmocka_unit_test(a_place_needs_no_rotation),
        cmocka_unit_test(a_look_at_stops_at_the_pitch_limits_as_the_view_does),
        cmocka_unit_test(an_arrow_hits_the_head_under_the_crosshair_and_not_the_wall_behind),
        cmocka_unit_test(a_teleport_ends_a_hang_and_keeps_the_health_and_the_axe),
        cmocka_unit_test(a_hit_tells_whose_it_is_and_how_it_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
