#include "view/shell/input.h"

#include "view/shell/pads.h"

#define MOUSE_TURN (0.12f * HEFT_DEGREE)   // for one count of the mouse
#define STICK_YAW_RATE (200 * HEFT_DEGREE) // a second, at the rim
#define STICK_PITCH_RATE (130 * HEFT_DEGREE)
#define STICK_AIMING_RATE 0.55f // of those
#define STICK_DEAD_ZONE 0.18f
#define STICK_RIM 0.95f // worn sticks never quite reach 1
#define LOOK_POWER 2.0f // fine aim near the centre, fast turns at the rim

static uint32_t bit(action what) {
    return 1u << what;
}

heft_vec2 input_shape_stick(heft_vec2 raw, float power) {
    const float length = hypotf(raw.x, raw.y);
    if (length <= STICK_DEAD_ZONE) {
        return (heft_vec2){0, 0};
    }
    const float travel = heft_min(1, (length - STICK_DEAD_ZONE) / (STICK_RIM - STICK_DEAD_ZONE));
    const float scale = powf(travel, power) / length;
    return (heft_vec2){raw.x * scale, raw.y * scale};
}

static void turn_by(input_state *in, const settings *values, float right, float up) {
    in->turn.yaw -= right;
    in->turn.pitch += values->invert_look ? -up : up;
}

static void move_axis(input_state *in, const SDL_ControllerAxisEvent *event) {
    const float value = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    switch (event->axis) {
    case SDL_CONTROLLER_AXIS_LEFTX:
        in->move_stick.x = value;
        break;
    case SDL_CONTROLLER_AXIS_LEFTY:
        in->move_stick.y = -value;
        break;
    case SDL_CONTROLLER_AXIS_RIGHTX:
        in->look_stick.x = value;
        break;
    case SDL_CONTROLLER_AXIS_RIGHTY:
        in->look_stick.y = -value;
        break;
    default:
        break;
    }
}

static void press(input_state *in, const settings *values, const SDL_Event *event) {
    bool down = false;
    const binding pressed = binding_from_event(event, &down);
    const action what = bindings_find(&values->bindings, pressed);
    if (what != ACTION_COUNT) {
        uint32_t *bits = &in->down[binding_device(pressed)];
        *bits = down ? *bits | bit(what) : *bits & ~bit(what);
        in->pad_sprinting |= (in->down[DEVICE_PAD] & bit(ACTION_SPRINT)) != 0;
    }
}

void input_release_pad(input_state *in) {
    in->down[DEVICE_PAD] = 0;
    in->move_stick = in->look_stick = (heft_vec2){0, 0};
}

void input_handle(input_state *in, const settings *values, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        const float rate = MOUSE_TURN * values->mouse_sensitivity;
        turn_by(in, values, (float)event->motion.xrel * rate, (float)-event->motion.yrel * rate);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(in, &event->caxis);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        input_release_pad(in);
    }
    press(in, values, event);
    latch_push(&in->latch, in->down[DEVICE_DESK] | in->down[DEVICE_PAD]);
}

void input_follow(input_state *in, const settings *values, const SDL_Event *event) {
    if (event->type != SDL_MOUSEMOTION) {
        in->latch.count = 0;
        input_handle(in, values, event);
    }
}

void input_advance(input_state *in, const settings *values, float seconds) {
    const heft_vec2 stick = input_shape_stick(in->look_stick, LOOK_POWER);
    const bool aiming = in->latch.given & bit(ACTION_AIM);
    const float amount = seconds * values->pad_sensitivity * (aiming ? STICK_AIMING_RATE : 1);
    turn_by(in, values, stick.x * STICK_YAW_RATE * amount, stick.y * STICK_PITCH_RATE * amount);
}

static float key_axis(uint32_t down, action positive, action negative) {
    return (float)(((down & bit(positive)) != 0) - ((down & bit(negative)) != 0));
}

input_tick input_take(input_state *in) {
    const uint32_t down = latch_take(&in->latch);
    const heft_vec2 stick = input_shape_stick(in->move_stick, 1);
    const heft_vec2 move = {stick.x + key_axis(down, ACTION_RIGHT, ACTION_LEFT),
                            stick.y + key_axis(down, ACTION_FORWARD, ACTION_BACK)};
    const float excess = heft_max(1, hypotf(move.x, move.y));
    if (stick.x == 0 && stick.y == 0) {
        in->pad_sprinting = in->down[DEVICE_PAD] & bit(ACTION_SPRINT);
    }
    const input_tick tick = {.move = {move.x / excess, move.y / excess},
                             .turn = in->turn,
                             .buttons = (down & (bit(ACTION_BUTTON_COUNT) - 1)) |
                                        (in->pad_sprinting ? bit(ACTION_SPRINT) : 0)};
    in->turn = (heft_angles){0, 0, 0};
    return tick;
}

device input_device(const SDL_Event *event, device before) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_CONTROLLERDEVICEREMOVED:
        return DEVICE_DESK;
    default:
        return pads_is_deliberate(event) ? DEVICE_PAD : before;
    }
}
