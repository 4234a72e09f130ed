#include "view/shell/pads.h"

#include <heft/math.h>

#define DELIBERATE_PUSH (SDL_JOYSTICK_AXIS_MAX / 2)
#define RUMBLE_DECAY 9.0f // a second
#define RUMBLE_FAINTEST 0.03f
#define RUMBLE_LEASE 120 // ms, so that the motors stop by themselves if the game stalls

bool pads_is_deliberate(const SDL_Event *event) {
    return event->type == SDL_CONTROLLERBUTTONDOWN ||
           (event->type == SDL_CONTROLLERAXISMOTION && abs(event->caxis.value) > DELIBERATE_PUSH);
}

// The pad that an event comes from, or `otherwise`.
static SDL_JoystickID source_of(const SDL_Event *event, SDL_JoystickID otherwise) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEREMOVED:
        return event->cdevice.which;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return event->cbutton.which;
    case SDL_CONTROLLERAXISMOTION:
        return event->caxis.which;
    default:
        return otherwise;
    }
}

bool pads_is_idle(const pads *p, const SDL_Event *event) {
    return source_of(event, p->used) != p->used;
}

const char *pads_handle(pads *p, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        if (!SDL_GameControllerFromInstanceID(p->used)) {
            p->used = SDL_JoystickGetDeviceInstanceID(event->cdevice.which);
        }
        SDL_GameController *pad = SDL_GameControllerOpen(event->cdevice.which);
        return pad ? SDL_GameControllerName(pad) : NULL;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else if (pads_is_deliberate(event)) {
        p->used = source_of(event, p->used);
    }
    return NULL;
}

void pads_jolt(pads *p, float strength) {
    p->rumble = heft_clamp(strength, p->rumble, 1);
}

void pads_advance(pads *p, float seconds) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(p->used);
    const float strength = p->rumble < RUMBLE_FAINTEST ? 0 : p->rumble;
    if (pad && p->rumble > 0) {
        // Light jolts go mostly to the small, fast motor, and heavy ones to both.
        SDL_GameControllerRumble(pad, (Uint16)(strength * strength * UINT16_MAX),
                                 (Uint16)(strength * UINT16_MAX), RUMBLE_LEASE);
    }
    p->rumble = strength * expf(-RUMBLE_DECAY * seconds);
}
