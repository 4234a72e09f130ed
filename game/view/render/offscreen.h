// An OpenGL context and a framebuffer that need no display.
#ifndef GAME_VIEW_RENDER_OFFSCREEN_H
#define GAME_VIEW_RENDER_OFFSCREEN_H

#include "base/failure.h"

#include <stdint.h>

typedef struct offscreen offscreen;

// Makes the context current and binds the framebuffer. Null when there is no usable OpenGL.
offscreen *offscreen_open(uint32_t width, uint32_t height, failure *error);
void offscreen_close(offscreen *screen);

#endif
