// Letters as grey pictures, from fontconfig and SDL_ttf. It needs no OpenGL.
#ifndef GAME_VIEW_HUD_FONT_H
#define GAME_VIEW_HUD_FONT_H

#include "base/failure.h"

#include <stdint.h>

typedef enum font_weight {
    FONT_REGULAR,
    FONT_BOLD,
    FONT_WEIGHT_COUNT
} font_weight;

typedef struct font font;

typedef struct font_picture {
    uint8_t *pixels; // coverage, a row after a row; to be freed
    int width, height;
    int left, top; // px from the pen on the baseline; y points down
} font_picture;

// Lato if it is installed. Each letter that it lacks comes from the next best font that has it.
// Null when the system has no font.
font *font_open(font_weight weight, failure *error);
void font_close(font *f);

// The path of its best face.
const char *font_file(const font *f);

// How far the pen moves from `letter` to `next`, which may be 0. `size` is px to the em.
float font_advance(const font *f, uint32_t letter, uint32_t next, float size);

// `blur` is the radius in px; 0 gives the sharp letter.
font_picture font_draw(const font *f, uint32_t letter, int size, int blur);

// Reads one UTF-8 letter and moves past it. Broken bytes give U+FFFD, control characters a space,
// and the end of the text 0.
uint32_t font_read_letter(const char **text);

#endif
