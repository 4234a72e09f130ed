// The game's window, with its OpenGL context.
#ifndef GAME_VIEW_SHELL_WINDOW_H
#define GAME_VIEW_SHELL_WINDOW_H

#include "base/failure.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width, height; // px, as of window_measure
    float density;     // px to one of the units that the mouse is given in
    bool full_screen;
} window;

// A size of zero picks one that suits the screen.
bool window_open(window *w, uint32_t width, uint32_t height, failure *error);
void window_close(window *w);

void window_measure(window *w);
// Hz, of the display that it is on; 0 when that is not known.
int window_refresh_rate(const window *w);

void window_set_full_screen(window *w, bool full_screen);

// A captured mouse is hidden, and gives motion without end.
void window_capture_mouse(bool captured);

// While text is taken, an input method may keep keys to itself.
void window_take_text(bool taken);

#endif
