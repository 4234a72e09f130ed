// Every pair of "under way" and "asked for", through the buttons alone.
#include "player/driver.h"

#include <string.h>

enum {
    AIM,
    THROW,
    SWING,
    RECALL,
    BOW,
    GUN,
    JUMP,
    ROLL,
    CLIMB,
    STAGGER,
    COUNT
};

// + it starts and both go on; - it does not start; x it starts and ends the other; o it puts away.
static const struct {
    const char *name, *outcomes;
} expected[COUNT] = {
    {"aim", "++-+xx+xxx"},     {"throw", "+-----+xxx"}, {"swing", "------+xxx"},
    {"recall", "+---++++++"},  {"bow", "----oxxxxx"},   {"gun", "----xo+xxx"},
    {"jump", "++++-+--xx"},    {"roll", "---+-----x"},  {"climb", "---+-----x"},
    {"stagger", "---+-----+"},
};

static bool is_under_way(const heft_player *p, int what) {
    const bool states[COUNT] = {p->aiming && p->stance == HEFT_WEAPON_AXE,
                                p->axe.action == HEFT_AXE_THROW,
                                p->axe.action == HEFT_AXE_SWING,
                                p->axe.state == HEFT_AXE_RETURNING,
                                p->stance == HEFT_WEAPON_BOW,
                                p->stance == HEFT_WEAPON_GUN,
                                p->motor.mode == HEFT_MOTOR_AIR,
                                p->motor.mode == HEFT_MOTOR_ROLL,
                                p->climb.phase != HEFT_CLIMB_NONE,
                                p->motor.mode == HEFT_MOTOR_STAGGER};
    return states[what];
}

static void ask_for(driver *d, int what) {
    static const uint32_t buttons[COUNT] = {[THROW] = HEFT_BUTTON_FIRE | HEFT_BUTTON_AIM,
                                            [SWING] = HEFT_BUTTON_FIRE,
                                            [RECALL] = HEFT_BUTTON_FIRE,
                                            [BOW] = HEFT_BUTTON_BOW,
                                            [GUN] = HEFT_BUTTON_GUN,
                                            [JUMP] = HEFT_BUTTON_JUMP,
                                            [ROLL] = HEFT_BUTTON_ROLL,
                                            [CLIMB] = HEFT_BUTTON_JUMP};
    if (what == AIM) {
        d->input.held = HEFT_BUTTON_AIM;
    } else if (what == STAGGER) {
        driver_hurt(d, 1, 1000);
    } else if (what == CLIMB && !is_under_way(&d->player, CLIMB)) {
        driver_add_ledge(d);
        d->input.move.y = is_under_way(&d->player, JUMP) ? 1 : 0;
    }
    driver_tap(d, buttons[what]);
}

// What was under way already has started again only if its event came again.
static bool has_started(const driver *d, int what, int before) {
    static const heft_event_type marks[COUNT] = {
        [SWING] = HEFT_EVENT_SWING, [RECALL] = HEFT_EVENT_RECALL, [JUMP] = HEFT_EVENT_JUMP,
        [ROLL] = HEFT_EVENT_ROLL,   [CLIMB] = HEFT_EVENT_LEAP,    [STAGGER] = HEFT_EVENT_STAGGER};
    if (what == before && what == THROW) {
        return d->player.axe.action_time < 1.5f * d->scene->context.dt;
    }
    if (what == before && marks[what]) {
        return scene_count(d->scene, marks[what]) > 0;
    }
    return is_under_way(&d->player, what);
}

static char try_pair(scene *s, int first, int second) {
    driver d;
    driver_start(&d, s);
    d.tuning.player.dodge_end = 0; // so that a blow can land in a roll
    if (first == RECALL || (second == RECALL && first != THROW && first != SWING)) {
        driver_throw_away(&d);
    }
    ask_for(&d, first);
    // A ledge is caught near the top of a jump, and the others are asked for while still young.
    driver_run(&d, first == JUMP ? 0.3f : first == CLIMB ? 1.0f : 1.0f / 30);
    assert_true(is_under_way(&d.player, first));
    s->events.count = 0;
    ask_for(&d, second);
    if (first == JUMP && second == CLIMB) {
        driver_run(&d, 0.2f);
    }
    const bool goes_on = is_under_way(&d.player, first);
    return (char)(has_started(&d, second, first) ? (goes_on ? '+' : 'x') : (goes_on ? '-' : 'o'));
}

static void each_pair_has_its_outcome(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int first = 0; first < COUNT; first++) {
            char outcomes[COUNT + 1] = {0};
            for (int second = 0; second < COUNT; second++) {
                outcomes[second] = try_pair(s, first, second);
            }
            if (strcmp(outcomes, expected[first].outcomes) != 0) {
                fail_msg("during %s: %s, not %s", expected[first].name, outcomes,
                         expected[first].outcomes);
            }
        }
    }
}

static void an_interrupted_draw_looses_nothing(void **state) {
    (void)state;
    static const int interruptions[] = {BOW, GUN, JUMP, ROLL, CLIMB, STAGGER};
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        for (size_t i = 0; i < sizeof interruptions / sizeof *interruptions; i++) {
            driver d;
            driver_start(&d, s);
            ask_for(&d, BOW);
            d.input.held = HEFT_BUTTON_FIRE;
            driver_run(&d, 0.8f);
            assert_true(d.player.bow.drawing);
            d.input.held = 0;
            ask_for(&d, interruptions[i]);
            driver_run(&d, 1.5f);
            assert_int_equal(scene_count(s, HEFT_EVENT_LOOSE), 0);
            assert_int_not_equal(d.player.stance, HEFT_WEAPON_BOW);
        }
    }
}

static void a_jump_pressed_late_in_a_roll_waits_for_its_end(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        ask_for(&d, ROLL);
        driver_run(&d, 0.45f);
        ask_for(&d, JUMP);
        assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 0);
        driver_run(&d, 0.3f);
        assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 1);
    }
}

static void an_interruption_on_any_tick_ends_a_queued_swing(void **state) {
    (void)state;
    static const int interruptions[] = {ROLL, STAGGER};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (size_t i = 0; i < sizeof interruptions / sizeof *interruptions; i++) {
            for (uint32_t wait = 0; wait < s->hz / 4; wait++) {
                driver d;
                driver_start(&d, s);
                ask_for(&d, SWING);
                driver_run(&d, 0.4f);
                ask_for(&d, SWING);
                driver_run(&d, (float)wait * s->context.dt);
                s->events.count = 0;
                ask_for(&d, interruptions[i]);
                assert_true(is_under_way(&d.player, interruptions[i]));
                assert_false(is_under_way(&d.player, SWING));
                driver_run(&d, 1);
                assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pair_has_its_outcome),
        cmocka_unit_test(an_interrupted_draw_looses_nothing),
        cmocka_unit_test(a_jump_pressed_late_in_a_roll_waits_for_its_end),
        cmocka_unit_test(an_interruption_on_any_tick_ends_a_queued_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
