// Opens pads as they are plugged in, and rumbles the one that was used last.
#ifndef GAME_VIEW_SHELL_PADS_H
#define GAME_VIEW_SHELL_PADS_H

#include <SDL.h>

// Zero has none. SDL_Quit closes those that are open.
typedef struct pads {
    SDL_JoystickID used;
    float rumble; // 0 to 1, dying away
} pads;

// Returns the name of a pad that this event plugged in, or null.
const char *pads_handle(pads *p, const SDL_Event *event);

// A weaker jolt never cuts a stronger one short.
void pads_jolt(pads *p, float strength);

// Call on each frame.
void pads_advance(pads *p, float seconds);

#endif
