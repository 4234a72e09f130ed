#include "controls.h"

#include "engine/class.h"
#include "resources/ability.h"

#define DEAD_ZONE 0.2f

// Godot's numbers.
enum {
    MOUSE_VISIBLE = 0,
    MOUSE_CAPTURED = 2,
    FEATURE_MOUSE = 3,
    ANY_DEVICE = -1,
    KEY_SHIFT = (1 << 22) | 0x15,
    KEY_CTRL = (1 << 22) | 0x16,
    CLICK_LEFT = 1,
    CLICK_RIGHT = 2,
    CLICK_MIDDLE = 3,
};

// Godot's numbers, plus 1 so that 0 is none.
enum pad_button {
    PAD_A = 1,
    PAD_B = 2,
    PAD_X = 3,
    PAD_Y = 4,
    PAD_LEFT_STICK = 8,
    PAD_RIGHT_STICK = 9,
    PAD_RIGHT_SHOULDER = 11,
    PAD_UP = 12,
    PAD_DOWN = 13,
    PAD_LEFT = 14,
};

// Likewise, and negated for an axis's negative side.
enum pad_axis {
    LEFT_X = 1,
    LEFT_Y = 2,
    RIGHT_X = 3,
    RIGHT_Y = 4,
    LEFT_TRIGGER = 5,
    RIGHT_TRIGGER = 6,
};

static const struct action {
    const char *name;
    uint32_t button;
    int32_t key, click, pad, axis;
} actions[] = {
    {"heft_jump", HEFT_BUTTON_JUMP, ' ', .pad = PAD_A},
    {"heft_roll", HEFT_BUTTON_ROLL, KEY_CTRL, .pad = PAD_B},
    {"heft_sprint", HEFT_BUTTON_SPRINT, KEY_SHIFT, .pad = PAD_LEFT_STICK},
    {"heft_aim", HEFT_BUTTON_AIM, .click = CLICK_RIGHT, .axis = LEFT_TRIGGER},
    {"heft_fire", HEFT_BUTTON_FIRE, .click = CLICK_LEFT, .axis = RIGHT_TRIGGER},
    {"heft_bow", HEFT_BUTTON_BOW, 'R', .pad = PAD_Y},
    {"heft_gun", HEFT_BUTTON_GUN, 'F', .pad = PAD_X},
    {"heft_crouch", HEFT_BUTTON_CROUCH, 'C', .pad = PAD_DOWN},
    {"heft_heavy", HEFT_BUTTON_HEAVY, 'E', .pad = PAD_RIGHT_SHOULDER},
    {"heft_lock", HEFT_BUTTON_LOCK, 'Q', CLICK_MIDDLE, PAD_RIGHT_STICK},
    {"heft_reload", HEFT_BUTTON_RELOAD, 'T', .pad = PAD_UP},
    {"heft_shoulder", HEFT_BUTTON_SHOULDER, 'V', .pad = PAD_LEFT},
    {"heft_forward", 0, 'W', .axis = -LEFT_Y},
    {"heft_back", 0, 'S', .axis = LEFT_Y},
    {"heft_left", 0, 'A', .axis = -LEFT_X},
    {"heft_right", 0, 'D', .axis = LEFT_X},
    {"heft_look_up", .axis = -RIGHT_Y},
    {"heft_look_down", .axis = RIGHT_Y},
    {"heft_look_left", .axis = -RIGHT_X},
    {"heft_look_right", .axis = RIGHT_X},
};

typedef struct listener {
    gd_instance base;
    heft_vec2 motion; // pixels since the last step
    bool captures, recaptured;
} listener;

static bool is_captured(void) {
    return gd_to_int(GD_CALL(gd_singleton("Input"), "get_mouse_mode")) == MOUSE_CAPTURED ||
           !GD_ASK(gd_singleton("DisplayServer"), "has_feature", FEATURE_MOUSE);
}

static void set_mouse_mode(int32_t mode) {
    if (GD_ASK(gd_singleton("DisplayServer"), "has_feature", FEATURE_MOUSE)) {
        GD_CALL(gd_singleton("Input"), "set_mouse_mode", mode);
    }
}

static void hear(void *instance, gd_value event, bool unhandled) {
    listener *self = instance;
    if (!unhandled) {
        if (gd_is(event, "InputEventMouseMotion") && is_captured()) {
            heft_vec2 motion = gd_to_vector2(GD_CALL(event, "get_screen_relative"));
            self->motion = (heft_vec2){self->motion.x + motion.x, self->motion.y + motion.y};
        }
    } else if (self->captures && GD_ASK(event, "is_action_pressed", gd_name("ui_cancel")) &&
               gd_is(event, "InputEventKey")) {
        set_mouse_mode(MOUSE_VISIBLE);
    } else if (self->captures && gd_is(event, "InputEventMouseButton") &&
               GD_ASK(event, "is_pressed") && !is_captured()) {
        set_mouse_mode(MOUSE_CAPTURED);
        self->recaptured = true;
    }
}

const gd_class listener_class = {
    .name = "HeftListener", .parent = "Node", .size = sizeof(listener), .input = hear};

static listener *listener_of(const player *self) {
    return gd_instance_of(gd_object(self->listener), &listener_class);
}

static gd_value new_event(const char *class_name, const char *setter, int32_t code) {
    gd_value event = gd_new(class_name);
    GD_CALL(event, "set_device", ANY_DEVICE);
    GD_CALL(event, setter, code);
    return event;
}

static void add_action(gd_value map, const struct action *action) {
    gd_value name = gd_name(action->name);
    GD_CALL(map, "add_action", name, DEAD_ZONE);
    if (action->key != 0) {
        GD_CALL(map, "action_add_event", name,
                new_event("InputEventKey", "set_physical_keycode", action->key));
    }
    if (action->click != 0) {
        GD_CALL(map, "action_add_event", name,
                new_event("InputEventMouseButton", "set_button_index", action->click));
    }
    if (action->pad != 0) {
        GD_CALL(map, "action_add_event", name,
                new_event("InputEventJoypadButton", "set_button_index", action->pad - 1));
    }
    if (action->axis != 0) {
        gd_value event = new_event("InputEventJoypadMotion", "set_axis",
                                   (action->axis < 0 ? -action->axis : action->axis) - 1);
        GD_CALL(event, "set_axis_value", action->axis < 0 ? -1.0 : 1.0);
        GD_CALL(map, "action_add_event", name, event);
    }
}

void controls_stop(player *self) {
    listener *ears = listener_of(self);
    if (ears != NULL && ears->captures) {
        ears->captures = false;
        set_mouse_mode(MOUSE_VISIBLE);
    }
}

void controls_update(player *self) {
    bool listens = self->control == CONTROL_INPUT_MAP;
    if (!listens || !self->captures_mouse) {
        controls_stop(self);
    }
    if (!listens) {
        return;
    }
    gd_value map = gd_singleton("InputMap");
    for (uint32_t i = 0; i < HEFT_COUNT_OF(actions); i++) {
        if (!GD_ASK(map, "has_action", gd_name(actions[i].name))) {
            add_action(map, &actions[i]);
        }
    }
    if (listener_of(self) == NULL) {
        gd_value node = gd_class_new(&listener_class);
        self->listener = gd_to_id(node);
        GD_CALL(gd_self(self), "add_child", node, false, GD_INTERNAL_BACK);
    }
    listener *ears = listener_of(self);
    ears->motion = (heft_vec2){0, 0};
    if (self->captures_mouse) {
        ears->captures = true;
        set_mouse_mode(MOUSE_CAPTURED);
    }
}

heft_angles controls_pending_turn(const player *self) {
    const listener *ears = self->control == CONTROL_INPUT_MAP ? listener_of(self) : NULL;
    if (ears == NULL) {
        return (heft_angles){0};
    }
    float scale = -self->mouse_sensitivity * HEFT_DEGREE;
    return (heft_angles){scale * ears->motion.x,
                         (self->inverts_y ? -scale : scale) * ears->motion.y};
}

static void read_button(heft_player_input *input, gd_value source, gd_value action,
                        uint32_t button) {
    input->held |= GD_ASK(source, "is_action_pressed", action) ? button : 0;
    input->pressed |= GD_ASK(source, "is_action_just_pressed", action) ? button : 0;
}

static heft_vec2 read_stick(gd_value source, const char *left, const char *right, const char *down,
                            const char *up) {
    return gd_to_vector2(
        GD_CALL(source, "get_vector", gd_name(left), gd_name(right), gd_name(down), gd_name(up)));
}

static void read_look(player *self, gd_value source) {
    heft_vec2 stick =
        read_stick(source, "heft_look_right", "heft_look_left", "heft_look_down", "heft_look_up");
    heft_angles turn = controls_pending_turn(self);
    if (stick.x != 0 || stick.y != 0) {
        // Squared, for fine aim near the middle.
        float rate = self->stick_speed * HEFT_DEGREE * heft_length(heft_v3(stick.x, stick.y, 0)) *
                     gd_to_float(GD_CALL(gd_self(self), "get_physics_process_delta_time"));
        turn.yaw += rate * stick.x;
        turn.pitch += (self->inverts_y ? -rate : rate) * stick.y;
    }
    if (self->input.look_mode != HEFT_LOOK_AT) {
        self->input.look.yaw += turn.yaw;
        self->input.look.pitch += turn.pitch;
    }
}

void controls_read(player *self) {
    listener *ears = self->control == CONTROL_INPUT_MAP ? listener_of(self) : NULL;
    if (ears == NULL) {
        return;
    }
    gd_value source = gd_singleton("Input");
    heft_player_input *input = &self->input;
    input->move = read_stick(source, "heft_left", "heft_right", "heft_back", "heft_forward");
    uint32_t was_held = input->held;
    uint32_t scripted = input->pressed;
    input->held = input->pressed = 0;
    for (uint32_t i = 0; actions[i].button != 0; i++) {
        read_button(input, source, gd_name(actions[i].name), actions[i].button);
    }
    for (uint32_t i = 0; i < self->tuning.abilities.count; i++) {
        const ability *own = gd_instance_of(gd_object(self->ability_ids[i]), &ability_class);
        if (own != NULL && GD_ASK(gd_singleton("InputMap"), "has_action", own->action)) {
            read_button(input, source, own->action, (uint32_t)HEFT_BUTTON_OWN << i);
        }
    }
    // An action that a script presses during a tick is down at once, and "just pressed" a tick
    // later.
    uint32_t reported = input->pressed;
    input->pressed = (reported & ~self->early) | scripted;
    self->early = input->held & ~was_held & ~reported;
    // The click that captures the mouse does nothing else.
    self->muted |= ears->recaptured ? HEFT_BUTTON_FIRE | HEFT_BUTTON_AIM | HEFT_BUTTON_LOCK : 0;
    input->pressed &= ~self->muted;
    self->muted &= input->held;
    input->held &= ~self->muted;
    read_look(self, source);
    ears->motion = (heft_vec2){0, 0};
    ears->recaptured = false;
}
