// Pixels read back from a framebuffer.
#ifndef GAME_VIEW_RENDER_PICTURE_H
#define GAME_VIEW_RENDER_PICTURE_H

#include "base/failure.h"

#include <stdint.h>

typedef struct picture {
    uint32_t width, height;
    uint8_t *rgb; // rows from the top; released with free
} picture;

picture picture_blank(uint32_t width, uint32_t height);

// The lower left `width` by `height` pixels of the bound framebuffer.
picture picture_read(uint32_t width, uint32_t height);

// Copies `tile` with its top left corner at x, y. What does not fit is left out.
void picture_paste(picture *sheet, const picture *tile, uint32_t x, uint32_t y);

// Writes a PNG file, whole or not at all.
bool picture_save(const picture *image, const char *path, failure *error);

#endif
