#include "view/shell/bindings.h"

#include "base/memory.h"

#include <stdio.h>

#define TRIGGER_PRESSED 0.35f // of its travel
#define TRIGGER_RELEASED 0.2f
#define MOUSE(button) (BINDING_MOUSE + SDL_BUTTON_##button)
#define TRIGGER(side) (BINDING_TRIGGER + SDL_CONTROLLER_AXIS_TRIGGER##side)

static const struct {
    const char *name, *title;
    binding desk, pad;
} actions[ACTION_COUNT] = {
    {"jump", "Jump, climb", SDL_SCANCODE_SPACE, PAD(A)},
    {"roll", "Roll", SDL_SCANCODE_LCTRL, PAD(B)},
    {"sprint", "Sprint", SDL_SCANCODE_LSHIFT, PAD(LEFTSTICK)},
    {"aim", "Aim", MOUSE(RIGHT), TRIGGER(LEFT)},
    {"fire", "Throw, recall, shoot", MOUSE(LEFT), TRIGGER(RIGHT)},
    {"bow", "Bow", SDL_SCANCODE_R, PAD(Y)},
    {"gun", "Gun", SDL_SCANCODE_F, PAD(X)},
    {"crouch", "Crouch, drop to a hang", SDL_SCANCODE_C, PAD(DPAD_DOWN)},
    {"heavy", "Heavy attack", SDL_SCANCODE_E, PAD(RIGHTSHOULDER)},
    {"lock", "Lock on", SDL_SCANCODE_Q, PAD(RIGHTSTICK)},
    {"reload", "Reload", SDL_SCANCODE_T, PAD(DPAD_UP)},
    {"shoulder", "Swap shoulder", SDL_SCANCODE_V, PAD(DPAD_LEFT)},
    {"forward", "Move forward", SDL_SCANCODE_W, BINDING_NONE},
    {"back", "Move back", SDL_SCANCODE_S, BINDING_NONE},
    {"left", "Move left", SDL_SCANCODE_A, BINDING_NONE},
    {"right", "Move right", SDL_SCANCODE_D, BINDING_NONE},
};

// Where SDL has no name, or one that is not what the button says.
static const struct {
    binding pressed;
    const char *name;
} own_names[] = {
    {SDL_SCANCODE_LCTRL, "Ctrl"},
    {SDL_SCANCODE_LSHIFT, "Shift"},
    {SDL_SCANCODE_LALT, "Alt"},
    {MOUSE(LEFT), "Left mouse"},
    {MOUSE(RIGHT), "Right mouse"},
    {MOUSE(MIDDLE), "Middle mouse"},
    {MOUSE(X1), "Mouse 4"},
    {MOUSE(X2), "Mouse 5"},
    {PAD(A), "A"},
    {PAD(B), "B"},
    {PAD(X), "X"},
    {PAD(Y), "Y"},
    {PAD(BACK), "Back"},
    {PAD(LEFTSTICK), "L3"},
    {PAD(RIGHTSTICK), "R3"},
    {PAD(LEFTSHOULDER), "LB"},
    {PAD(RIGHTSHOULDER), "RB"},
    {PAD(DPAD_UP), "Up"},
    {PAD(DPAD_DOWN), "Down"},
    {PAD(DPAD_LEFT), "Left"},
    {PAD(DPAD_RIGHT), "Right"},
    {PAD(PADDLE1), "P1"},
    {PAD(PADDLE2), "P2"},
    {PAD(PADDLE3), "P3"},
    {PAD(PADDLE4), "P4"},
    {TRIGGER(LEFT), "LT"},
    {TRIGGER(RIGHT), "RT"},
};

const char *action_name(action what) {
    return actions[what].name;
}

const char *action_title(action what) {
    return actions[what].title;
}

device binding_device(binding pressed) {
    return pressed >= BINDING_PAD ? DEVICE_PAD : DEVICE_DESK;
}

static const char *own_name(binding pressed) {
    for (size_t i = 0; i < COUNT_OF(own_names); i++) {
        if (own_names[i].pressed == pressed) {
            return own_names[i].name;
        }
    }
    return NULL;
}

const char *binding_name(binding pressed) {
    const char *name = own_name(pressed);
    if (name) {
        return name;
    }
    return pressed < BINDING_MOUSE ? SDL_GetScancodeName((SDL_Scancode)pressed) : "";
}

// Either Ctrl is Ctrl, and so on.
static binding left_twin(binding key) {
    const bool on_right = key >= SDL_SCANCODE_RCTRL && key <= SDL_SCANCODE_RGUI;
    return on_right ? key - (SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL) : key;
}

binding binding_from_name(const char *name, device on) {
    for (binding pressed = BINDING_NONE + 1; *name && pressed < BINDING_END; pressed++) {
        if (binding_device(pressed) == on && SDL_strcasecmp(binding_name(pressed), name) == 0) {
            return left_twin(pressed);
        }
    }
    return BINDING_NONE;
}

binding binding_from_event(const SDL_Event *event, bool *down) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *down = event->type == SDL_KEYDOWN;
        return left_twin((binding)event->key.keysym.scancode);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *down = event->type == SDL_MOUSEBUTTONDOWN;
        return BINDING_MOUSE + event->button.button;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *down = event->type == SDL_CONTROLLERBUTTONDOWN;
        return BINDING_PAD + event->cbutton.button;
    case SDL_CONTROLLERAXISMOTION: {
        const float travel = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        const bool is_trigger = event->caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        *down = travel >= TRIGGER_PRESSED;
        return is_trigger && (*down || travel <= TRIGGER_RELEASED)
                   ? BINDING_TRIGGER + event->caxis.axis
                   : BINDING_NONE;
    }
    default:
        return BINDING_NONE;
    }
}

cap binding_cap(binding pressed) {
    if (pressed == MOUSE(LEFT) || pressed == MOUSE(RIGHT)) {
        return (cap){.shape = pressed == MOUSE(LEFT) ? CAP_MOUSE_LEFT : CAP_MOUSE_RIGHT};
    }
    cap key = {.shape = binding_device(pressed) == DEVICE_PAD ? CAP_PAD : CAP_KEY};
    // Keys are bound by their place, and shown by what the user's layout prints there.
    const char *printed = own_name(pressed) || pressed >= BINDING_MOUSE
                              ? ""
                              : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)pressed));
    snprintf(key.label, sizeof key.label, "%s", *printed ? printed : binding_name(pressed));
    return key;
}

bindings bindings_default(void) {
    bindings b;
    for (int what = 0; what < ACTION_COUNT; what++) {
        b.of[DEVICE_DESK][what] = actions[what].desk;
        b.of[DEVICE_PAD][what] = actions[what].pad;
    }
    return b;
}

static action bound_to(const bindings *b, binding pressed) {
    int what = pressed == BINDING_NONE ? ACTION_COUNT : 0;
    while (what < ACTION_COUNT && b->of[binding_device(pressed)][what] != pressed) {
        what++;
    }
    return (action)what;
}

action bindings_find(const bindings *b, binding pressed) {
    const action what = bound_to(b, pressed);
    return what == ACTION_COUNT && pressed == MOUSE(MIDDLE) ? ACTION_LOCK : what;
}

static bool is_reserved(binding pressed) {
    const bool can_be_saved =
        pressed != BINDING_NONE &&
        binding_from_name(binding_name(pressed), binding_device(pressed)) == pressed;
    return pressed == SDL_SCANCODE_ESCAPE || pressed == SDL_SCANCODE_RETURN ||
           (pressed >= SDL_SCANCODE_F1 && pressed <= SDL_SCANCODE_F12) || !can_be_saved;
}

bool bindings_set(bindings *b, action what, binding pressed) {
    const device on = binding_device(pressed);
    if (is_reserved(pressed) || (on == DEVICE_PAD && what >= ACTION_BUTTON_COUNT)) {
        return false;
    }
    const action other = bound_to(b, pressed);
    if (other != ACTION_COUNT) {
        b->of[on][other] = b->of[on][what];
    }
    b->of[on][what] = pressed;
    return true;
}

static cap move_cap(const bindings *b) {
    const binding *desk = b->of[DEVICE_DESK];
    cap key = {.shape = CAP_KEY};
    snprintf(key.label, sizeof key.label, "%.7s %.7s %.7s %.7s",
             binding_cap(desk[ACTION_FORWARD]).label, binding_cap(desk[ACTION_LEFT]).label,
             binding_cap(desk[ACTION_BACK]).label, binding_cap(desk[ACTION_RIGHT]).label);
    return key;
}

cap_set bindings_caps(const bindings *b, device in_use) {
    cap_set set = cap_set_default;
    for (int what = 0; what < ACTION_BUTTON_COUNT; what++) {
        set.caps[CONTROL_JUMP + what] = binding_cap(b->of[in_use][what]);
    }
    set.caps[CONTROL_MOVE] = move_cap(b);
    if (in_use == DEVICE_PAD) {
        set.caps[CONTROL_MOVE] = (cap){CAP_PAD, "L stick"};
        set.caps[CONTROL_LOOK] = (cap){CAP_PAD, "R stick"};
        set.caps[CONTROL_MENU] = (cap){CAP_PAD, "Start"};
        set.caps[CONTROL_CONFIRM] = (cap){CAP_PAD, "A"};
    }
    return set;
}
