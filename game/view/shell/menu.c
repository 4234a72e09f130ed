#include "view/shell/menu.h"

#include "base/memory.h"

#define REPEAT_DELAY 0.4f // s
#define REPEAT_PERIOD 0.07f
#define STICK_PUSHED (SDL_JOYSTICK_AXIS_MAX * 3 / 5)
#define STICK_RELEASED (SDL_JOYSTICK_AXIS_MAX * 2 / 5)
#define SLIDER_SLACK 10.0f // points past a slider's ends that still grab it
#define HOVER_SLACK 4.0f   // points

static const struct {
    menu_step step;
    binding keys[4];
} step_keys[] = {
    {STEP_UP, {SDL_SCANCODE_UP, SDL_SCANCODE_W, PAD(DPAD_UP)}},
    {STEP_DOWN, {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, PAD(DPAD_DOWN)}},
    {STEP_LEFT, {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, PAD(DPAD_LEFT)}},
    {STEP_RIGHT, {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, PAD(DPAD_RIGHT)}},
    {STEP_ACCEPT, {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_SPACE, PAD(A)}},
    {STEP_BACK, {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_BACKSPACE, PAD(B)}},
};

void menu_open(menu *m) {
    *m = (menu){.open = true, .entry = MENU_RESUME, .sheet = MENU_SETTINGS};
}

static bool on_last_row(const menu *m) {
    return m->row + 1 == menu_row_count(m);
}

// The highlighted setting, or null.
static const heft_field *current_field(const menu *m) {
    return m->sheet == MENU_SETTINGS && !on_last_row(m) ? &settings_section.fields[m->row] : NULL;
}

static double notch_of(const heft_field *field) {
    if (field->kind == HEFT_FIELD_NUMBER) {
        return 0.05;
    }
    return field->kind == HEFT_FIELD_COUNT ? 5 : 1;
}

static void set_to_notch(const heft_field *field, settings *values, double value) {
    const double snapped = round(value / notch_of(field)) * notch_of(field);
    heft_field_set(field, values, fmin(fmax(snapped, field->minimum), field->maximum));
}

// Sliders stop at their ends; choices go round.
static void nudge(const heft_field *field, settings *values, int direction) {
    const double value = heft_field_get(field, values) + direction * notch_of(field);
    const double count = field->maximum + 1;
    set_to_notch(field, values, menu_is_slider(field) ? value : fmod(value + count, count));
}

static void restore_defaults(const menu *m, settings *values) {
    if (m->sheet == MENU_SETTINGS) {
        heft_section_reset(&settings_section, values);
    } else {
        values->bindings = bindings_default();
    }
}

static void accept_row(menu *m, settings *values) {
    const heft_field *field = current_field(m);
    if (on_last_row(m)) {
        restore_defaults(m, values);
    } else if (!field) {
        m->listening = m->column == DEVICE_DESK || menu_row_action(m->row) < ACTION_BUTTON_COUNT;
    } else if (!menu_is_slider(field)) {
        nudge(field, values, 1);
    }
}

static void step_in_sheet(menu *m, settings *values, menu_step step) {
    const uint32_t count = menu_row_count(m);
    const heft_field *field = current_field(m);
    if (step == STEP_UP || step == STEP_DOWN) {
        m->row = (m->row + (step == STEP_UP ? count - 1 : 1)) % count;
    } else if (step == STEP_ACCEPT) {
        accept_row(m, values);
    } else if (step == STEP_BACK) {
        m->in_sheet = false;
        m->entry = m->sheet;
    } else if (field) {
        nudge(field, values, step == STEP_LEFT ? -1 : 1);
    } else {
        m->column = step == STEP_LEFT ? DEVICE_DESK : DEVICE_PAD;
    }
}

static bool has_sheet(menu_entry entry) {
    return entry == MENU_SETTINGS || entry == MENU_CONTROLS;
}

static menu_entry step_in_list(menu *m, menu_step step) {
    if (step == STEP_UP || step == STEP_DOWN) {
        m->entry = (m->entry + (step == STEP_UP ? MENU_NOTHING - 1 : 1)) % MENU_NOTHING;
    }
    if (has_sheet(m->entry)) {
        m->sheet = m->entry;
        m->row = 0;
        m->in_sheet = step == STEP_ACCEPT || step == STEP_RIGHT;
    } else if (step == STEP_ACCEPT) {
        return m->entry;
    }
    return step == STEP_BACK ? MENU_RESUME : MENU_NOTHING;
}

static menu_entry take_step(menu *m, settings *values, menu_step step) {
    if (step == STEP_NONE) {
        return MENU_NOTHING;
    }
    m->dragging = false;
    if (!m->in_sheet) {
        return step_in_list(m, step);
    }
    step_in_sheet(m, values, step);
    return MENU_NOTHING;
}

// Highlights what is under the pointer, and tells whether anything is.
static bool point_at(menu *m, heft_vec2 pointer) {
    for (menu_entry entry = 0; entry < MENU_NOTHING; entry++) {
        if (canvas_contains(menu_entry_box(entry), pointer)) {
            m->entry = entry;
            m->in_sheet = false;
            return true;
        }
    }
    for (uint32_t row = 0; row < menu_row_count(m); row++) {
        if (canvas_contains(menu_row_box(m, row), pointer)) {
            m->row = row;
            m->column =
                pointer.x < menu_binding_box(m, row, DEVICE_PAD).x ? DEVICE_DESK : DEVICE_PAD;
            m->in_sheet = true;
            return true;
        }
    }
    return false;
}

// Freeing the mouse moves its pointer, and a desk that is knocked does too. Neither should take the
// highlight from the keys.
static void hover(menu *m, heft_vec2 pointer) {
    const bool moved =
        m->pointer_seen && hypotf(pointer.x - m->pointer.x, pointer.y - m->pointer.y) > HOVER_SLACK;
    if (moved) {
        point_at(m, pointer);
    }
    if (moved || !m->pointer_seen) {
        m->pointer = pointer;
    }
    m->pointer_seen = true;
}

static void drag_slider(const menu *m, settings *values, heft_vec2 pointer) {
    const heft_field *field = current_field(m);
    const canvas_box track = menu_slider_box(m, m->row);
    const double share = (double)((pointer.x - track.x) / track.width);
    set_to_notch(field, values, field->minimum + share * (field->maximum - field->minimum));
}

static menu_entry click(menu *m, settings *values, heft_vec2 pointer) {
    if (!point_at(m, pointer)) {
        return MENU_NOTHING;
    }
    const heft_field *field = m->in_sheet ? current_field(m) : NULL;
    const canvas_box track = menu_slider_box(m, m->row);
    if (field && menu_is_slider(field)) {
        m->dragging = canvas_contains(canvas_grow(track, SLIDER_SLACK), pointer);
        if (m->dragging) {
            drag_slider(m, values, pointer);
        }
        return MENU_NOTHING;
    }
    const bool on_left_arrow =
        field && pointer.x > track.x && pointer.x < track.x + track.width / 4;
    return take_step(m, values, on_left_arrow ? STEP_LEFT : STEP_ACCEPT);
}

static void listen(menu *m, settings *values, binding pressed) {
    const bool cancelled = pressed == SDL_SCANCODE_ESCAPE || pressed == PAD(START) ||
                           binding_device(pressed) != m->column;
    if (cancelled || bindings_set(&values->bindings, menu_row_action(m->row), pressed)) {
        m->listening = false;
    }
}

static menu_step step_of_key(binding pressed) {
    for (size_t i = 0; i < COUNT_OF(step_keys); i++) {
        for (size_t k = 0; k < COUNT_OF(step_keys[i].keys) && step_keys[i].keys[k]; k++) {
            if (step_keys[i].keys[k] == pressed) {
                return step_keys[i].step;
            }
        }
    }
    return STEP_NONE;
}

static void hold(menu *m, menu_step step) {
    m->held = step < STEP_ACCEPT ? step : STEP_NONE;
    m->held_time = 0;
}

// The step that the left stick starts by this motion, if any.
static menu_step push_stick(menu *m, const SDL_ControllerAxisEvent *event) {
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY) {
        return STEP_NONE;
    }
    const menu_step negative = event->axis == SDL_CONTROLLER_AXIS_LEFTX ? STEP_LEFT : STEP_UP;
    const menu_step positive = negative == STEP_LEFT ? STEP_RIGHT : STEP_DOWN;
    if ((m->held == negative && event->value > -STICK_RELEASED) ||
        (m->held == positive && event->value < STICK_RELEASED)) {
        hold(m, STEP_NONE);
    }
    if (m->held != STEP_NONE || abs(event->value) < STICK_PUSHED) {
        return STEP_NONE;
    }
    hold(m, event->value < 0 ? negative : positive);
    return m->held;
}

static menu_entry handle_press(menu *m, settings *values, binding pressed, bool down) {
    const menu_step step = step_of_key(pressed);
    if (binding_device(pressed) == DEVICE_PAD && step != STEP_NONE) {
        hold(m, down ? step : STEP_NONE);
    }
    if (!down) {
        m->dragging = false;
        return MENU_NOTHING;
    }
    return pressed == PAD(START) ? MENU_RESUME : take_step(m, values, step);
}

menu_entry menu_handle(menu *m, settings *values, const SDL_Event *event, heft_vec2 pointer) {
    bool down = false;
    const binding pressed = binding_from_event(event, &down);
    if (event->type == SDL_KEYDOWN && event->key.repeat &&
        (m->listening || step_of_key(pressed) >= STEP_ACCEPT)) {
        return MENU_NOTHING;
    }
    if (m->listening) {
        if (pressed != BINDING_NONE && down) {
            listen(m, values, pressed);
        }
    } else if (pressed == BINDING_MOUSE + SDL_BUTTON_LEFT && down) {
        return click(m, values, pointer);
    } else if (pressed != BINDING_NONE) {
        return handle_press(m, values, pressed, down);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        return take_step(m, values, push_stick(m, &event->caxis));
    } else if (event->type == SDL_MOUSEMOTION && m->dragging) {
        drag_slider(m, values, pointer);
    } else if (event->type == SDL_MOUSEMOTION) {
        hover(m, pointer);
    }
    return MENU_NOTHING;
}

void menu_advance(menu *m, settings *values, float seconds) {
    m->held_time += seconds;
    if (m->held != STEP_NONE && !m->listening && m->held_time >= REPEAT_DELAY) {
        m->held_time = REPEAT_DELAY - REPEAT_PERIOD;
        take_step(m, values, m->held);
    }
}
