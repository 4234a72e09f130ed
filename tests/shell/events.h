// SDL's events, as devices would send them.
#ifndef TESTS_SHELL_EVENTS_H
#define TESTS_SHELL_EVENTS_H

#include <SDL.h>
#include <stdbool.h>

static inline SDL_Event key_event(SDL_Scancode key, bool down) {
    return (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}};
}

static inline SDL_Event click_event(Uint8 button, bool down) {
    return (SDL_Event){
        .button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = button}};
}

static inline SDL_Event motion_event(int right, int down) {
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}};
}

static inline SDL_Event pad_event(SDL_GameControllerButton button, bool down) {
    return (SDL_Event){.cbutton = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                   .button = (Uint8)button}};
}

static inline SDL_Event axis_event(SDL_GameControllerAxis axis, float value) {
    return (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                 .axis = (Uint8)axis,
                                 .value = (Sint16)(value * SDL_JOYSTICK_AXIS_MAX)}};
}

#endif
