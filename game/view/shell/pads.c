#include "view/shell/pads.h"

#include <heft/math.h>

#define RUMBLE_DECAY 9.0f // a second
#define RUMBLE_FAINTEST 0.03f
#define RUMBLE_LEASE 120 // ms, so that the motors stop by themselves if the game stalls

const char *pads_handle(pads *p, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: {
        SDL_GameController *pad = SDL_GameControllerOpen(event->cdevice.which);
        return pad ? SDL_GameControllerName(pad) : NULL;
    }
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        p->used = event->cbutton.which;
        break;
    case SDL_CONTROLLERAXISMOTION:
        p->used = event->caxis.which;
        break;
    default:
        break;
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
