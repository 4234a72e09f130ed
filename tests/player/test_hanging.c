// The axe in one hand, while the other holds a ledge.
#include "driver.h"

static void hang(driver *d, scene *s, bool action) {
    action ? driver_start_action(d, s) : driver_start(d, s);
    driver_add_ledge(d);
    scene_box(s, heft_v3(20, 20, 1), heft_v3(0, 0, 10));
    driver_tap(d, HEFT_BUTTON_JUMP);
    driver_run(d, 0.6f);
    assert_int_equal(d->player.climb.phase, HEFT_CLIMB_HANG);
    d->input.look.yaw = HEFT_PI;
    d->input.held = HEFT_BUTTON_AIM;
    driver_run(d, 0.5f);
}

static void it_is_aimed_thrown_and_caught(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        hang(&d, s, true);
        const heft_vec3 feet = d.player.motor.feet;
        heft_motion motion = heft_player_motion(&d.player, &d.tuning);
        assert_true(motion.move == HEFT_MOVE_HANG && motion.action == HEFT_ACTION_AIM);
        assert_true(motion.armed && motion.holds[HEFT_RIGHT].lift == 1);
        assert_true(motion.holds[HEFT_LEFT].lift == 0);

        d.input.move.x = 1;
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 1.5f);
        assert_int_equal(d.player.axe.state, HEFT_AXE_STUCK);
        assert_near_point(d.player.motor.feet, feet, 1e-4);

        d.input.held = 0;
        d.input.move.x = 0;
        driver_tap(&d, HEFT_BUTTON_FIRE);
        while (d.player.axe.state != HEFT_AXE_HELD && scene_time(s) < 10) {
            driver_tick(&d);
        }
        motion = heft_player_motion(&d.player, &d.tuning);
        assert_true(motion.armed && motion.action == HEFT_ACTION_CATCH);
        driver_run(&d, 1.5f);
        assert_true(d.player.climb.holds[HEFT_RIGHT].lift == 0 && d.player.stowed == 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 0);
    }
}

static void a_climb_puts_it_away(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        hang(&d, s, true);
        d.input.move.y = 1;
        driver_tap(&d, HEFT_BUTTON_JUMP);
        driver_run(&d, 0.3f);
        assert_int_equal(d.player.climb.phase, HEFT_CLIMB_UP);
        assert_true(!d.player.aiming && d.player.climb.holds[HEFT_RIGHT].lift == 0);
    }
}

static void by_default_both_hands_stay_on_the_ledge(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        hang(&d, s, false);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 1);
        assert_false(d.player.aiming);
        assert_int_equal(scene_count(s, HEFT_EVENT_THROW), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_aimed_thrown_and_caught),
        cmocka_unit_test(a_climb_puts_it_away),
        cmocka_unit_test(by_default_both_hands_stay_on_the_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
