// The whole shell in this process, on SDL's off-screen driver. The test is the clock, so nothing
// here depends on the machine's speed.
#include "shell/events.h"
#include "shell/sandbox.h"
#include "view/render/picture.h"
#include "view/shell/shell.h"

#define TICK (1.0 / 60 + 1e-9) // s; never a hair short
#define PATIENCE 600           // ticks

static shell *sh;
static SDL_Joystick *pad;
static Uint16 strongest_rumble;

// Keeps the OpenGL driver loaded. Once it is gone, a leak checker takes its caches for lost.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

static void open_shell(const char *path) {
    failure error = {{0}};
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    sh = shell_open(&(shell_options){.session.level = path, .size = {320, 180}}, &error);
    if (!sh) {
        fail_msg("%s", error.text);
    }
}

static int close_shell(void **state) {
    failure error;
    const bool closed = !sh || shell_close(sh, &error);
    sh = NULL;
    return scratch_leave(state) | !closed;
}

static const sim *running(void) {
    return sh->session.game->sim;
}

static void pass(int ticks) {
    for (int i = 0; i < ticks; i++) {
        shell_update(sh, TICK);
    }
}

static void await_event(uint32_t type) {
    for (int tick = 0; tick < PATIENCE; tick++) {
        pass(1);
        for (uint32_t i = 0; i < running()->events.count; i++) {
            if (running()->events.items[i].base.type == type) {
                return;
            }
        }
    }
    fail_msg("no event %u (%s)", type, heft_event_name(type));
}

static void give(SDL_Event event) {
    shell_handle(sh, &event);
}

static void tap(SDL_Scancode key) {
    give(key_event(key, true));
    give(key_event(key, false));
}

// Older virtual pads cannot rumble.
#if SDL_VERSION_ATLEAST(2, 24, 0)
static int note_rumble(void *user, Uint16 low, Uint16 high) {
    (void)user, (void)low;
    strongest_rumble = SDL_max(strongest_rumble, high);
    return 0;
}

static int attach_pad(void) {
    const SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                 .Rumble = note_rumble};
    return SDL_JoystickAttachVirtualEx(&description);
}
#else
static int attach_pad(void) {
    skip();
    return -1;
}
#endif

static void set_trigger(SDL_GameControllerAxis axis, bool down) {
    SDL_JoystickSetVirtualAxis(pad, axis, down ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
}

static int plug_in_pad(void) {
    const int index = attach_pad();
    pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT, false);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, false);
    pass(2);
    return index;
}

// The press reaches the next tick.
static void tap_pad(SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        shell_update(sh, 0);
    }
}

static void throw_and_catch_by_pad(void) {
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT, true);
    pass(30);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true);
    await_event(HEFT_EVENT_THROW);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT, false);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, false);
    await_event(HEFT_EVENT_STICK);
    pass(30);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true);
    await_event(HEFT_EVENT_CATCH);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, false);
    pass(30);
}

static void shoot_by_pad(void) {
    tap_pad(SDL_CONTROLLER_BUTTON_Y);
    pass(30);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true);
    await_event(HEFT_EVENT_FULL_DRAW);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, false);
    await_event(HEFT_EVENT_LOOSE);
    tap_pad(SDL_CONTROLLER_BUTTON_X);
    pass(30);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true);
    await_event(HEFT_EVENT_SHOT);
    set_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, false);
    tap_pad(SDL_CONTROLLER_BUTTON_X);
    pass(30);
}

static void climb_by_pad(void) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    pass(27);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pass(90);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    await_event(HEFT_EVENT_GRAB);
    pass(30);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    await_event(HEFT_EVENT_CLIMBED);
    assert_near(running()->player.motor.feet.y, 2.4, 0.05);
}

static void a_pad_plugged_in_late_throws_shoots_and_climbs(void **state) {
    (void)state;
    open_shell("yard.json");
    pass(10);
    const int index = plug_in_pad();
    throw_and_catch_by_pad();
    assert_at_least(strongest_rumble, UINT16_MAX / 10);
    shoot_by_pad();
    climb_by_pad();
    assert_int_equal(sh->device, DEVICE_PAD);
    SDL_JoystickDetachVirtual(index);
    pass(1);
    assert_true(sh->menu.open);
}

static void only_the_pad_in_use_moves_the_player(void **state) {
    (void)state;
    open_shell("yard.json");
    plug_in_pad();
    SDL_Joystick *first = pad;
    const int second = plug_in_pad();
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    for (int tick = 0; tick < 20; tick++) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)(tick % 3 * 2000));
        pass(1);
        assert_near(running()->input.move.y, 1, 1e-3);
    }
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    await_event(HEFT_EVENT_JUMP);
    assert_near(running()->input.move.y, 0, 0);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    pass(1);
    SDL_JoystickDetachVirtual(second);
    pass(1);
    assert_near(running()->input.move.y, -1, 1e-3);
    assert_false(sh->menu.open);
}

static void losing_focus_pauses_and_lets_go(void **state) {
    (void)state;
    open_shell("yard.json");
    give(key_event(SDL_SCANCODE_W, true));
    pass(20);
    assert_true(shell_holds_mouse(sh));
    give((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    const uint64_t tick = running()->tick;
    pass(20);
    assert_int_equal(running()->tick, tick);
    assert_false(shell_holds_mouse(sh));
    tap(SDL_SCANCODE_ESCAPE);
    pass(1);
    assert_int_equal(running()->tick, tick + 1);
    assert_near(running()->input.move.y, 0, 0);
}

static void what_is_held_outlasts_a_pause_and_what_is_tapped_in_it_does_not(void **state) {
    (void)state;
    open_shell("yard.json");
    tap(SDL_SCANCODE_R);
    pass(30);
    give(click_event(SDL_BUTTON_LEFT, true));
    give(key_event(SDL_SCANCODE_W, true));
    await_event(HEFT_EVENT_FULL_DRAW);
    tap(SDL_SCANCODE_ESCAPE);
    give(key_event(SDL_SCANCODE_W, false));
    tap(SDL_SCANCODE_F);
    give(axis_event(SDL_CONTROLLER_AXIS_LEFTX, 1));
    tap(SDL_SCANCODE_ESCAPE);
    pass(5);
    assert_false(sh->menu.open);
    assert_true(running()->player.bow.drawing);
    assert_near(running()->input.move.x, 1, 1e-4);
    assert_near(running()->input.move.y, 0, 0);
}

static void unplugging_a_spare_pad_does_not_pause(void **state) {
    (void)state;
    open_shell("yard.json");
    const int spare = plug_in_pad();
    plug_in_pad();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pass(2);
    SDL_JoystickDetachVirtual(spare);
    pass(2);
    assert_false(sh->menu.open);
    assert_near(running()->input.move.y, 1, 1e-4);
}

static void the_menu_restarts_the_whole_level_for_the_dead_too(void **state) {
    (void)state;
    open_shell("yard.json");
    sim_apply(sh->session.game->sim, &(level_entry){.keys = LEVEL_KEY_HURT, .damage = 1000});
    pass(10);
    assert_int_equal(running()->deaths, 1);
    tap(SDL_SCANCODE_ESCAPE);
    for (int entry = MENU_RESUME; entry < MENU_RESTART; entry++) {
        tap(SDL_SCANCODE_DOWN);
    }
    tap(SDL_SCANCODE_RETURN);
    pass(3);
    assert_int_equal(running()->outcome, SIM_PLAYING);
    assert_int_equal(running()->deaths, 0);
}

static void the_workbench_keys_bend_time(void **state) {
    (void)state;
    open_shell("yard.json");
    give(key_event(SDL_SCANCODE_W, true));
    pass(29);
    const uint64_t hash = sim_hash(running());
    tap(SDL_SCANCODE_F7);
    pass(40);
    assert_int_equal(running()->tick, 50);
    tap(SDL_SCANCODE_F5);
    pass(10);
    tap(SDL_SCANCODE_F6);
    tap(SDL_SCANCODE_F6);
    pass(10);
    assert_int_equal(running()->tick, 52);
    give(key_event(SDL_SCANCODE_F8, true));
    pass(44);
    assert_int_equal(sim_hash(running()), hash);
}

static void the_free_camera_leaves_the_player_alone(void **state) {
    (void)state;
    open_shell("yard.json");
    shell_draw(sh);
    const heft_vec3 eye = sh->bench.eye;
    tap(SDL_SCANCODE_F4);
    give(key_event(SDL_SCANCODE_SPACE, true));
    give(motion_event(300, 0));
    pass(60);
    assert_near_point(sh->bench.eye, heft_add(eye, heft_v3(0, 6, 0)), 0.01);
    assert_near_point(running()->player.motor.feet, heft_v3(0, 0, 0), 0.02);
    assert_near(running()->player.look.yaw, 0, 0);
}

static uint64_t frame_hash(void) {
    shell_draw(sh);
    const picture frame = picture_read((uint32_t)sh->window.width, (uint32_t)sh->window.height);
    const uint64_t hash = heft_hash(0, frame.rgb, 3 * (size_t)frame.width * frame.height);
    free(frame.rgb);
    return hash;
}

static void the_mouse_turns_the_picture_between_ticks(void **state) {
    (void)state;
    open_shell("yard.json");
    pass(5);
    const uint64_t before = frame_hash();
    assert_int_equal(frame_hash(), before);
    give(motion_event(50, 0));
    assert_int_not_equal(frame_hash(), before);
    assert_near(running()->player.look.yaw, 0, 0);
}

static void f1_opens_the_panel_and_a_click_on_the_scene_plays_on(void **state) {
    (void)state;
    open_shell("yard.json");
    const uint64_t plain = frame_hash();
    tap(SDL_SCANCODE_F1);
    assert_int_not_equal(frame_hash(), plain);
    tap(SDL_SCANCODE_F);
    give(click_event(SDL_BUTTON_LEFT, true));
    pass(2);
    assert_int_equal(running()->input.held, 0);
    assert_int_equal(running()->player.stance, HEFT_WEAPON_AXE);
    assert_true(shell_holds_mouse(sh));
    tap(SDL_SCANCODE_ESCAPE);
    assert_false(shell_holds_mouse(sh) || sh->menu.open);
}

static void the_panel_and_the_menu_draw_in_the_smallest_window(void **state) {
    (void)state;
    open_shell("yard.json");
    sh->window.width = sh->window.height = 8;
    const uint64_t plain = frame_hash();
    tap(SDL_SCANCODE_F1);
    shell_draw(sh);
    const uint64_t with_panel = frame_hash();
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_not_equal(with_panel, plain);
    assert_int_not_equal(frame_hash(), with_panel);
}

static void f3_draws_the_ledge_probe(void **state) {
    (void)state;
    open_shell("yard.json");
    pass(5);
    tap(SDL_SCANCODE_F3);
    tap(SDL_SCANCODE_SPACE);
    pass(1);
    assert_at_least(running()->lines.count, 1);
}

static void shoot_a_burst(void) {
    tap(SDL_SCANCODE_F);
    pass(30);
    give(click_event(SDL_BUTTON_LEFT, true));
    pass(20);
}

static void view_settings_change_the_picture_and_not_the_game(void **state) {
    open_shell("yard.json");
    shoot_a_burst();
    const uint64_t hash = sim_hash(running()), usual = frame_hash();
    assert_int_equal(close_shell(state) | sandbox_enter(state), 0);
    open_shell("yard.json");
    sh->settings.field_of_view = 95 * HEFT_DEGREE;
    sh->settings.shake = 0;
    shoot_a_burst();
    assert_int_equal(sim_hash(running()), hash);
    assert_true(sandbox_holds("heft/settings.json", "\"shake\": 0"));
    sh->settings.field_of_view = settings_default().field_of_view;
    assert_int_not_equal(frame_hash(), usual);
    sh->settings.shake = 100;
    assert_int_equal(frame_hash(), usual);
    sh->settings.field_of_view = 95 * HEFT_DEGREE;
    assert_int_not_equal(frame_hash(), usual);
}

static void enter_plays_again_after_victory(void **state) {
    (void)state;
    scratch_write("won.json", "{\"heft\": 1, \"goal\": [\"crate\"], \"objects\": ["
                              "{\"box\": [20, 1, 20], \"at\": [0, -0.5, 0]},"
                              "{\"name\": \"crate\", \"box\": [1, 3, 1], \"at\": [0, 1.5, -3], "
                              "\"breakable\": true, \"pieces\": 4}]}");
    open_shell("won.json");
    tap(SDL_SCANCODE_F);
    pass(30);
    give(click_event(SDL_BUTTON_LEFT, true));
    await_event(SIM_EVENT_VICTORY);
    give(click_event(SDL_BUTTON_LEFT, false));
    tap(SDL_SCANCODE_RETURN);
    pass(150);
    assert_int_equal(running()->outcome, SIM_WON);
    tap(SDL_SCANCODE_RETURN);
    pass(1);
    assert_int_equal(running()->outcome, SIM_PLAYING);
    assert_true(running()->objects[1].present);
}

#define SHELLED(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, close_shell)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELLED(a_pad_plugged_in_late_throws_shoots_and_climbs),
        SHELLED(losing_focus_pauses_and_lets_go),
        SHELLED(only_the_pad_in_use_moves_the_player),
        SHELLED(what_is_held_outlasts_a_pause_and_what_is_tapped_in_it_does_not),
        SHELLED(unplugging_a_spare_pad_does_not_pause),
        SHELLED(the_menu_restarts_the_whole_level_for_the_dead_too),
        SHELLED(the_workbench_keys_bend_time),
        SHELLED(the_free_camera_leaves_the_player_alone),
        SHELLED(the_mouse_turns_the_picture_between_ticks),
        SHELLED(f1_opens_the_panel_and_a_click_on_the_scene_plays_on),
        SHELLED(the_panel_and_the_menu_draw_in_the_smallest_window),
        SHELLED(f3_draws_the_ledge_probe),
        SHELLED(view_settings_change_the_picture_and_not_the_game),
        SHELLED(enter_plays_again_after_victory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
