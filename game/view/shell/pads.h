// Opens pads as they are plugged in, knows which one is in use, and rumbles that.
#ifndef GAME_VIEW_SHELL_PADS_H
#define GAME_VIEW_SHELL_PADS_H

#include <SDL.h>
#include <stdbool.h>

// Zero has none. The first to be plugged in is in use until another is pressed. SDL_Quit closes
// those that are open.
typedef struct pads {
    SDL_JoystickID used;
    float rumble; // 0 to 1, dying away
} pads;

// Returns the name of a pad that this event plugged in, or null.
const char *pads_handle(pads *p, const SDL_Event *event);

// Whether the event is a press or a push of a stick that someone meant. Drift is not.
bool pads_is_deliberate(const SDL_Event *event);

// Whether the event comes from a pad that is not in use. A deliberate one puts its pad in use, so
// ask after pads_handle.
bool pads_is_idle(const pads *p, const SDL_Event *event);

// A weaker jolt never cuts a stronger one short.
void pads_jolt(pads *p, float strength);

// Call on each frame.
void pads_advance(pads *p, float seconds);

#endif
