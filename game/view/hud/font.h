// Letters as grey pictures, from the system's fonts. It needs no OpenGL.
#ifndef GAME_VIEW_HUD_FONT_H
#define GAME_VIEW_HUD_FONT_H

#include <stdbool.h>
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

// The path of the best installed face, to be freed; null when there is none.
char *font_find(font_weight weight);

// Lato, then DejaVu Sans, then a built-in font: each letter comes from the first that has it.
font *font_open(font_weight weight);
font *font_open_built_in(void);
void font_close(font *f);

// How far the pen moves from `letter` to `next`, which may be 0. `size` is px to the em.
float font_advance(const font *f, uint32_t letter, uint32_t next, float size);

// `blur` is the radius in px; 0 gives the sharp letter.
font_picture font_draw(const font *f, uint32_t letter, float size, int blur);

// Reads one UTF-8 letter and moves past it. Broken bytes give U+FFFD, control characters a space,
// and the end of the text 0.
uint32_t font_read_letter(const char **text);

#endif
