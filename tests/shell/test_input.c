// From events and frames to ticks.
#include "shell/events.h"
#include "support/expect.h"
#include "view/shell/input.h"
#include "view/shell/ticker.h"

#include <heft/player.h>
#include <heft/random.h>

typedef struct desk {
    input_state in;
    settings values;
} desk;

static void give(desk *d, SDL_Event event) {
    input_handle(&d->in, &d->values, &event);
}

static uint32_t next_buttons(desk *d) {
    return input_take(&d->in).buttons;
}

static void each_default_control_is_its_button(void **state) {
    (void)state;
    const struct {
        SDL_Event on_desk, on_pad;
        uint32_t button;
    } rows[] = {
        {key_event(SDL_SCANCODE_SPACE, true), pad_event(SDL_CONTROLLER_BUTTON_A, true),
         HEFT_BUTTON_JUMP},
        {key_event(SDL_SCANCODE_RCTRL, true), pad_event(SDL_CONTROLLER_BUTTON_B, true),
         HEFT_BUTTON_ROLL},
        {key_event(SDL_SCANCODE_LSHIFT, true), pad_event(SDL_CONTROLLER_BUTTON_LEFTSTICK, true),
         HEFT_BUTTON_SPRINT},
        {click_event(SDL_BUTTON_RIGHT, true), axis_event(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1),
         HEFT_BUTTON_AIM},
        {click_event(SDL_BUTTON_LEFT, true), axis_event(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1),
         HEFT_BUTTON_FIRE},
        {key_event(SDL_SCANCODE_R, true), pad_event(SDL_CONTROLLER_BUTTON_Y, true),
         HEFT_BUTTON_BOW},
        {key_event(SDL_SCANCODE_F, true), pad_event(SDL_CONTROLLER_BUTTON_X, true),
         HEFT_BUTTON_GUN},
    };
    for (size_t i = 0; i < 2 * sizeof rows / sizeof rows[0]; i++) {
        desk d = {.values = settings_default()};
        give(&d, i % 2 ? rows[i / 2].on_pad : rows[i / 2].on_desk);
        assert_int_equal(next_buttons(&d), rows[i / 2].button);
    }
}

static void a_double_click_between_ticks_is_two_presses(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    for (int i = 0; i < 4; i++) {
        give(&d, click_event(SDL_BUTTON_LEFT, i % 2 == 0));
    }
    const uint32_t expected[] = {HEFT_BUTTON_FIRE, 0, HEFT_BUTTON_FIRE, 0, 0};
    for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++) {
        assert_int_equal(next_buttons(&d), expected[i]);
    }
}

static void a_whole_throw_within_one_frame_still_fires_while_aiming(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    give(&d, click_event(SDL_BUTTON_RIGHT, true));
    assert_int_equal(next_buttons(&d), HEFT_BUTTON_AIM);
    give(&d, click_event(SDL_BUTTON_LEFT, true));
    give(&d, click_event(SDL_BUTTON_RIGHT, false));
    give(&d, click_event(SDL_BUTTON_LEFT, false));
    assert_int_equal(next_buttons(&d), HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE);
    assert_int_equal(next_buttons(&d), 0);
}

static void every_press_reaches_a_tick_at_any_pace(void **state) {
    (void)state;
    heft_random random = heft_random_seed(7);
    latch l = {0};
    uint32_t down = 0, seen = 0;
    int pressed = 0, arrived = 0;
    for (int step = 0; step < 20000 || l.count; step++) {
        if (step < 20000 && heft_random_next(&random) % 2) {
            const uint32_t bit = 1u << heft_random_next(&random) % ACTION_COUNT;
            down ^= bit;
            pressed += (down & bit) != 0;
            latch_push(&l, down);
        } else {
            const uint32_t now = latch_take(&l);
            arrived += __builtin_popcount(now & ~seen);
            seen = now;
        }
    }
    assert_at_least(pressed, 4000);
    assert_int_equal(arrived, pressed);
    assert_int_equal(seen, down);
}

static void a_flooded_latch_ends_on_the_true_state(void **state) {
    (void)state;
    latch l = {0};
    for (uint32_t i = 0; i < 10 * LATCH_CAPACITY; i++) {
        latch_push(&l, i % 2);
    }
    for (uint32_t i = 0; i < LATCH_CAPACITY; i++) {
        latch_take(&l);
    }
    assert_int_equal(l.count, 0);
    assert_int_equal(latch_take(&l), 1);
}

static void a_diagonal_is_no_faster(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    give(&d, key_event(SDL_SCANCODE_W, true));
    give(&d, key_event(SDL_SCANCODE_A, true));
    const heft_vec2 move = input_take(&d.in).move;
    assert_near(move.x, -sqrt(0.5), 1e-6);
    assert_near(move.y, sqrt(0.5), 1e-6);
}

static void the_mouse_turns_once_by_its_sensitivity(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    give(&d, motion_event(60, 0));
    give(&d, motion_event(40, -50));
    const heft_angles turn = input_take(&d.in).turn;
    assert_near(turn.yaw / HEFT_DEGREE, -12, 1e-3);
    assert_near(turn.pitch / HEFT_DEGREE, 6, 1e-3);
    d.values.mouse_sensitivity = 2;
    d.values.invert_look = 1;
    give(&d, motion_event(0, -50));
    const heft_angles inverted = input_take(&d.in).turn;
    assert_near(inverted.yaw, 0, 0);
    assert_near(inverted.pitch / HEFT_DEGREE, -12, 1e-3);
}

static void a_stick_has_a_round_dead_zone_and_no_step_at_its_edge(void **state) {
    (void)state;
    assert_near(input_shape_stick((heft_vec2){0.12f, 0.12f}, 1).x, 0, 0);
    assert_between(input_shape_stick((heft_vec2){0.19f, 0}, 1).x, 1e-6, 0.02);
    const heft_vec2 corner = input_shape_stick((heft_vec2){1, -1}, 2);
    assert_near(hypotf(corner.x, corner.y), 1, 1e-6);
    assert_near(corner.x, -corner.y, 0);
}

static void the_look_stick_turns_by_time_and_not_by_frames(void **state) {
    (void)state;
    for (int frames = 1; frames <= 240; frames *= 6) {
        desk d = {.values = settings_default()};
        give(&d, axis_event(SDL_CONTROLLER_AXIS_RIGHTX, 1));
        for (int i = 0; i < frames; i++) {
            input_advance(&d.in, &d.values, 0.25f / (float)frames);
        }
        assert_near(input_take(&d.in).turn.yaw / HEFT_DEGREE, -50, 0.01);
    }
}

static void a_trembling_trigger_is_one_press(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    const float travels[] = {0.3f, 0.4f, 0.3f, 0.4f, 0.25f, 0.1f};
    for (int i = 0; i < 6; i++) {
        give(&d, axis_event(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, travels[i]));
        assert_int_equal(next_buttons(&d), i >= 1 && i <= 4 ? HEFT_BUTTON_FIRE : 0);
    }
}

static void a_click_of_the_stick_sprints_until_it_is_let_go(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    give(&d, axis_event(SDL_CONTROLLER_AXIS_LEFTY, -1));
    give(&d, pad_event(SDL_CONTROLLER_BUTTON_LEFTSTICK, true));
    give(&d, pad_event(SDL_CONTROLLER_BUTTON_LEFTSTICK, false));
    for (int i = 0; i < 5; i++) {
        assert_int_equal(next_buttons(&d), HEFT_BUTTON_SPRINT);
    }
    give(&d, axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0));
    assert_int_equal(next_buttons(&d), 0);
}

static void an_unplugged_pad_lets_go_of_everything(void **state) {
    (void)state;
    desk d = {.values = settings_default()};
    give(&d, axis_event(SDL_CONTROLLER_AXIS_LEFTX, 1));
    give(&d, axis_event(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1));
    assert_int_equal(next_buttons(&d), HEFT_BUTTON_FIRE);
    give(&d, (SDL_Event){.type = SDL_CONTROLLERDEVICEREMOVED});
    const input_tick tick = input_take(&d.in);
    assert_int_equal(tick.buttons, 0);
    assert_near(tick.move.x, 0, 0);
}

static void ticks_keep_time_at_any_frame_rate(void **state) {
    (void)state;
    const int frame_rates[] = {7, 30, 59, 60, 144, 1000};
    for (size_t i = 0; i < sizeof frame_rates / sizeof frame_rates[0]; i++) {
        ticker t = {0};
        uint32_t ticks = 0;
        for (int frame = 1; frame <= 10 * frame_rates[i]; frame++) {
            ticks += ticker_advance(&t, 1.0 / frame_rates[i], 60);
            assert_between(ticker_blend(&t), 0, 1);
            assert_near(ticks + (double)ticker_blend(&t), 60.0 * frame / frame_rates[i], 1e-4);
        }
    }
}

static void a_hitch_is_not_caught_up_in_full(void **state) {
    (void)state;
    ticker t = {0};
    assert_int_equal(ticker_advance(&t, 30, 60), 15);
    assert_int_equal(ticker_advance(&t, 0.02, 60), 1);
    assert_int_equal(ticker_advance(&t, -1, 60), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_default_control_is_its_button),
        cmocka_unit_test(a_double_click_between_ticks_is_two_presses),
        cmocka_unit_test(a_whole_throw_within_one_frame_still_fires_while_aiming),
        cmocka_unit_test(every_press_reaches_a_tick_at_any_pace),
        cmocka_unit_test(a_flooded_latch_ends_on_the_true_state),
        cmocka_unit_test(a_diagonal_is_no_faster),
        cmocka_unit_test(the_mouse_turns_once_by_its_sensitivity),
        cmocka_unit_test(a_stick_has_a_round_dead_zone_and_no_step_at_its_edge),
        cmocka_unit_test(the_look_stick_turns_by_time_and_not_by_frames),
        cmocka_unit_test(a_trembling_trigger_is_one_press),
        cmocka_unit_test(a_click_of_the_stick_sprints_until_it_is_let_go),
        cmocka_unit_test(an_unplugged_pad_lets_go_of_everything),
        cmocka_unit_test(ticks_keep_time_at_any_frame_rate),
        cmocka_unit_test(a_hitch_is_not_caught_up_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
