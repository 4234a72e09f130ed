// Which key, mouse button or pad button does what.
#ifndef GAME_VIEW_SHELL_BINDINGS_H
#define GAME_VIEW_SHELL_BINDINGS_H

#include "view/hud/caption.h"

#include <SDL.h>

// The first ones are the player's buttons, in the order of their bits.
typedef enum action {
    ACTION_JUMP,
    ACTION_ROLL,
    ACTION_SPRINT,
    ACTION_AIM,
    ACTION_FIRE,
    ACTION_BOW,
    ACTION_GUN,
    ACTION_CROUCH,
    ACTION_HEAVY,
    ACTION_LOCK,
    ACTION_RELOAD,
    ACTION_SHOULDER,
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_COUNT,
    ACTION_BUTTON_COUNT = ACTION_FORWARD,
} action;

typedef enum device {
    DEVICE_DESK, // keyboard and mouse
    DEVICE_PAD,
    DEVICE_COUNT
} device;

// Anything that can be pressed: an SDL scancode, or one of these plus SDL's number for it.
typedef int binding;
enum {
    BINDING_NONE = SDL_SCANCODE_UNKNOWN,
    BINDING_MOUSE = SDL_NUM_SCANCODES,
    BINDING_PAD = BINDING_MOUSE + 256,
    BINDING_TRIGGER = BINDING_PAD + SDL_CONTROLLER_BUTTON_MAX,
    BINDING_END = BINDING_TRIGGER + SDL_CONTROLLER_AXIS_MAX,
};

#define PAD(button) (BINDING_PAD + SDL_CONTROLLER_BUTTON_##button)

typedef struct bindings {
    binding of[DEVICE_COUNT][ACTION_COUNT]; // a pad moves by its stick, so has no binding for that
} bindings;

const char *action_name(action what); // in the settings file
const char *action_title(action what);

bindings bindings_default(void);

// ACTION_COUNT when it is bound to nothing. The middle button locks on unless it is bound.
action bindings_find(const bindings *b, binding pressed);

// An action that already had `pressed` gets this one's old binding, so none is left without.
// False for what the menu and the workbench need, and for moving on a pad.
bool bindings_set(bindings *b, action what, binding pressed);

cap_set bindings_caps(const bindings *b, device in_use);

device binding_device(binding pressed);
cap binding_cap(binding pressed);
const char *binding_name(binding pressed); // in the settings file; empty when it has none
binding binding_from_name(const char *name, device on);

// What an event presses or releases, or BINDING_NONE. A trigger between its two thresholds does
// neither, so that a resting finger cannot make it flutter.
binding binding_from_event(const SDL_Event *event, bool *down);

#endif
