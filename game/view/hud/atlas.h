// A texture of the letters in use, each drawn at its exact size on first use, so that text is
// sharp at any window size and pixel density.
#ifndef GAME_VIEW_HUD_ATLAS_H
#define GAME_VIEW_HUD_ATLAS_H

#include "view/hud/font.h"

#define ATLAS_SIZE 2048 // px a side

typedef struct atlas atlas;

typedef struct atlas_key {
    uint32_t letter;
    uint16_t size;  // px to the em
    uint8_t weight; // font_weight
    uint8_t blur;   // px
} atlas_key;

typedef struct atlas_glyph {
    atlas_key key;
    int x, y, width, height; // px in the texture
    int left, top;           // px from the pen
} atlas_glyph;

atlas *atlas_create(failure *error);
void atlas_destroy(atlas *a);
const font *atlas_font(const atlas *a, font_weight weight);
void atlas_bind(const atlas *a);

// Null when the atlas is full: draw what refers to it, clear it, and ask again.
const atlas_glyph *atlas_find(atlas *a, atlas_key key);
void atlas_clear(atlas *a);

#endif
