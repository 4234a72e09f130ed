// The colours of the HUD, the menu and the panel, as 0xRRGGBBAA in sRGB.
#ifndef GAME_VIEW_HUD_THEME_H
#define GAME_VIEW_HUD_THEME_H

#include <heft/math.h>

#define THEME_PAPER 0xFFF6E6FFu // text
#define THEME_MUTED 0xC9BDA8FFu // text that matters less
#define THEME_INK 0x101B21FFu   // plates and shadows
#define THEME_SLATE 0x2C4049FFu // empty tracks
#define THEME_GOLD 0xF6BE5AFFu
#define THEME_TEAL 0x45CDBCFFu
#define THEME_RED 0xEE5040FFu
#define THEME_BLOOD 0x7C0E0AFFu
#define THEME_ICE 0xA6E4FFFFu
#define THEME_FROST 0x527C92FFu // ice in the shade

// `colour` with its opacity multiplied by `opacity`.
static inline uint32_t theme_fade(uint32_t colour, float opacity) {
    return (colour & ~0xFFu) | (uint32_t)((float)(colour & 0xFFu) * heft_clamp(opacity, 0, 1));
}

#endif
