// The settings file, and the menu that edits it.
#include "base/memory.h"
#include "shell/events.h"
#include "shell/sandbox.h"
#include "view/shell/menu.h"

#include <heft/player.h>

static const heft_vec2 nowhere = {-1, -1};

static void every_setting_and_binding_loads_back(void **state) {
    (void)state;
    settings values = settings_default();
    for (uint32_t i = 0; i < settings_section.field_count; i++) {
        const heft_field *field = &settings_section.fields[i];
        assert_ok(heft_field_set(
            field, &values, field->initial == field->maximum ? field->minimum : field->maximum));
    }
    values.mouse_sensitivity = 0.35f;
    assert_true(bindings_set(&values.bindings, ACTION_JUMP, SDL_SCANCODE_SEMICOLON));
    assert_true(bindings_set(&values.bindings, ACTION_ROLL, BINDING_MOUSE + SDL_BUTTON_X1));
    assert_true(bindings_set(&values.bindings, ACTION_FORWARD, SDL_SCANCODE_S));
    assert_true(
        bindings_set(&values.bindings, ACTION_BOW, BINDING_PAD + SDL_CONTROLLER_BUTTON_DPAD_UP));
    failure error;
    settings loaded;
    char *path = settings_path();
    assert_true(settings_load(&loaded, path, &error));
    assert_false(settings_equal(&loaded, &values));
    assert_true(settings_save(&values, path, &error));
    assert_true(settings_load(&loaded, "heft/settings.json", &error));
    assert_true(settings_equal(&loaded, &values));
    free(path);
}

// The file gives C, E and the right shoulder button, which newer actions have by default, to
// others.
static void the_settings_of_1_0_load_whole_and_leave_no_action_unbound(void **state) {
    (void)state;
    settings loaded;
    failure error;
    assert_true(settings_load(&loaded, HEFT_SOURCE_DIR "/tests/compat/v1_0/settings.json", &error));
    const bindings *b = &loaded.bindings;
    assert_true(loaded.show_controls);
    assert_int_equal(bindings_find(b, SDL_SCANCODE_C), ACTION_ROLL);
    assert_int_equal(bindings_find(b, SDL_SCANCODE_E), ACTION_BOW);
    assert_int_equal(bindings_find(b, PAD(RIGHTSHOULDER)), ACTION_GUN);
    for (action what = 0; what < ACTION_BUTTON_COUNT; what++) {
        assert_int_equal(bindings_find(b, b->of[DEVICE_DESK][what]), what);
        assert_int_equal(bindings_find(b, b->of[DEVICE_PAD][what]), what);
    }
}

static void the_middle_button_locks_on_until_it_is_bound(void **state) {
    (void)state;
    const binding middle = BINDING_MOUSE + SDL_BUTTON_MIDDLE;
    bindings b = bindings_default();
    assert_int_equal(1 << bindings_find(&b, middle), HEFT_BUTTON_LOCK);
    assert_true(bindings_set(&b, ACTION_ROLL, middle));
    assert_int_equal(1 << bindings_find(&b, middle), HEFT_BUTTON_ROLL);
    assert_int_equal(1 << bindings_find(&b, SDL_SCANCODE_Q), HEFT_BUTTON_LOCK);
}

static void all_usual_keys_but_those_of_the_menu_can_be_bound(void **state) {
    (void)state;
    bindings b = bindings_default();
    for (binding key = SDL_SCANCODE_A; key <= SDL_SCANCODE_KP_PERIOD; key++) {
        const bool reserved = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_ESCAPE ||
                              (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12);
        assert_int_equal(bindings_set(&b, ACTION_GUN, key), !reserved);
    }
    assert_false(bindings_set(&b, ACTION_GUN, SDL_SCANCODE_RETURN2)); // it would load as Enter
    assert_false(bindings_set(&b, ACTION_GUN, BINDING_PAD + SDL_CONTROLLER_BUTTON_START));
    assert_false(bindings_set(&b, ACTION_LEFT, BINDING_PAD + SDL_CONTROLLER_BUTTON_A));
}

static void a_bad_file_names_its_fault_and_gives_the_defaults(void **state) {
    (void)state;
    const char *const rows[][2] = {
        {"{\"volume\": 10,\n oops}", "settings.json:2:"},
        {"", "settings.json:1:"},
        {"[]", "must be an object"},
        {"{\"shake\": 0, \"volume\": 400}", "'volume' must be a whole number from 0 to 100"},
        {"{\"invert_look\": \"yes\"}", "true or false"},
        {"{\"quality\": 2}", "low, medium or high"},
        {"{\"volum\": 4}", "no setting 'volum'"},
        {"{\"keys\": {\"jump\": \"Escape\"}}", "'jump' cannot be bound to 'Escape'"},
        {"{\"pad\": {\"fly\": \"A\"}}", "no action 'fly'"},
    };
    const settings defaults = settings_default();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        settings loaded;
        failure error;
        scratch_write("settings.json", rows[i][0]);
        assert_false(settings_load(&loaded, "settings.json", &error));
        assert_non_null(strstr(error.text, rows[i][1]));
        assert_true(settings_equal(&loaded, &defaults));
    }
}

static void saving_never_loses_a_bad_file(void **state) {
    (void)state;
    settings values = settings_default();
    failure error;
    scratch_write("settings.json", "first");
    assert_true(settings_save(&values, "settings.json", &error));
    scratch_write("settings.json", "second");
    assert_true(settings_save(&values, "settings.json", &error));
    assert_true(sandbox_holds("settings.json.bad", "first"));
    assert_true(sandbox_holds("settings.json.bad2", "second"));
    assert_true(settings_load(&values, "settings.json", &error));
}

typedef struct paused {
    menu menu;
    settings values;
} paused;

static paused pause_menu(void) {
    paused p = {.values = settings_default()};
    menu_open(&p.menu);
    return p;
}

static menu_entry give(paused *p, SDL_Event event, heft_vec2 pointer) {
    return menu_handle(&p->menu, &p->values, &event, pointer);
}

static menu_entry press(paused *p, SDL_Scancode key) {
    return give(p, key_event(key, true), nowhere);
}

static heft_vec2 within(canvas_box box, float share) {
    return canvas_point(box.x + share * box.width, box.y + box.height / 2);
}

static void the_keys_reach_every_setting(void **state) {
    (void)state;
    paused p = pause_menu();
    press(&p, SDL_SCANCODE_DOWN);
    press(&p, SDL_SCANCODE_RETURN);
    for (uint32_t i = 0; i < settings_section.field_count; i++) {
        const heft_field *field = &settings_section.fields[i];
        const double before = heft_field_get(field, &p.values);
        press(&p, SDL_SCANCODE_LEFT);
        assert_true(heft_field_get(field, &p.values) != before);
        press(&p, SDL_SCANCODE_DOWN);
    }
    const settings defaults = settings_default();
    press(&p, SDL_SCANCODE_RETURN);
    assert_true(settings_equal(&p.values, &defaults));
    assert_int_equal(press(&p, SDL_SCANCODE_ESCAPE), MENU_NOTHING);
    assert_int_equal(press(&p, SDL_SCANCODE_ESCAPE), MENU_RESUME);
}

static void the_mouse_drags_a_slider_and_picks_an_entry(void **state) {
    (void)state;
    paused p = pause_menu();
    const canvas_box track = menu_slider_box(&p.menu, 3);
    give(&p, click_event(SDL_BUTTON_LEFT, true), within(track, 0.5f));
    assert_near(p.values.field_of_view / HEFT_DEGREE, 70, 1e-3);
    give(&p, motion_event(0, 0), within(track, 9));
    give(&p, click_event(SDL_BUTTON_LEFT, false), nowhere);
    give(&p, motion_event(0, 0), within(track, 0));
    assert_near(p.values.field_of_view / HEFT_DEGREE, 100, 1e-3);
    assert_int_equal(
        give(&p, click_event(SDL_BUTTON_LEFT, true), within(menu_entry_box(MENU_QUIT), 0.5f)),
        MENU_QUIT);
}

static void only_a_pointer_that_moves_takes_the_highlight(void **state) {
    (void)state;
    paused p = pause_menu();
    give(&p, motion_event(0, 0), within(menu_entry_box(MENU_QUIT), 0.5f));
    give(&p, motion_event(1, 0), within(menu_entry_box(MENU_QUIT), 0.505f));
    assert_int_equal(p.menu.entry, MENU_RESUME);
    give(&p, motion_event(25, 0), within(menu_entry_box(MENU_QUIT), 0.6f));
    assert_int_equal(p.menu.entry, MENU_QUIT);
}

static void a_held_stick_steps_once_and_then_repeats(void **state) {
    (void)state;
    paused p = pause_menu();
    give(&p, axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0.8f), nowhere);
    give(&p, axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0.9f), nowhere);
    menu_advance(&p.menu, &p.values, 0.3f);
    assert_int_equal(p.menu.entry, MENU_SETTINGS);
    menu_advance(&p.menu, &p.values, 0.2f);
    menu_advance(&p.menu, &p.values, 0.1f);
    give(&p, axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0), nowhere);
    menu_advance(&p.menu, &p.values, 1);
    assert_int_equal(give(&p, pad_event(SDL_CONTROLLER_BUTTON_A, true), nowhere), MENU_RESTART);
}

static void binding_a_key_in_use_swaps_the_two(void **state) {
    (void)state;
    paused p = pause_menu();
    const SDL_Scancode keys[] = {SDL_SCANCODE_DOWN,   SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN,
                                 SDL_SCANCODE_RETURN, SDL_SCANCODE_F1,   SDL_SCANCODE_SPACE};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(&p, keys[i]);
    }
    assert_false(p.menu.listening);
    assert_int_equal(bindings_find(&p.values.bindings, SDL_SCANCODE_SPACE), ACTION_FORWARD);
    assert_int_equal(bindings_find(&p.values.bindings, SDL_SCANCODE_W), ACTION_JUMP);
    assert_string_equal(bindings_caps(&p.values.bindings, DEVICE_DESK).caps[CONTROL_JUMP].label,
                        "W");
    assert_string_equal(bindings_caps(&p.values.bindings, DEVICE_PAD).caps[CONTROL_JUMP].label,
                        "A");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOXED(every_setting_and_binding_loads_back),
        SANDBOXED(the_middle_button_locks_on_until_it_is_bound),
        SANDBOXED(the_settings_of_1_0_load_whole_and_leave_no_action_unbound),
        SANDBOXED(all_usual_keys_but_those_of_the_menu_can_be_bound),
        SANDBOXED(a_bad_file_names_its_fault_and_gives_the_defaults),
        SANDBOXED(saving_never_loses_a_bad_file),
        SANDBOXED(the_keys_reach_every_setting),
        SANDBOXED(the_mouse_drags_a_slider_and_picks_an_entry),
        SANDBOXED(only_a_pointer_that_moves_takes_the_highlight),
        SANDBOXED(a_held_stick_steps_once_and_then_repeats),
        SANDBOXED(binding_a_key_in_use_swaps_the_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
