// What is drawn flat over the scene: the reticle, bars, numbers, prompts and the end screens.
// It reads the sim and never changes it, and it advances by tick, so a tick always gives the same
// picture. Every call needs a current OpenGL context.
#ifndef GAME_VIEW_HUD_HUD_H
#define GAME_VIEW_HUD_HUD_H

#include "view/hud/caption.h"

struct sim;
typedef struct hud hud;

typedef enum hud_controls {
    HUD_CONTROLS_NONE,
    HUD_CONTROLS_HINT, // the key that shows the list
    HUD_CONTROLS_LIST,
} hud_controls;

typedef struct hud_frame {
    uint32_t width, height; // px of the bound framebuffer
    float blend;            // 0 for a tick ago to 1 for now
    heft_transform camera;  // with shake
    float field_of_view;    // rad, vertical
    const cap_set *caps;    // null for the default keyboard and mouse
    hud_controls controls;
} hud_frame;

hud *hud_create(failure *error);
void hud_destroy(hud *h);

// Forgets what it has seen, for a new sim.
void hud_reset(hud *h);

// Call after every tick.
void hud_observe(hud *h, const struct sim *s);

void hud_draw(hud *h, const struct sim *s, const hud_frame *frame);

// For drawing more in the same type, outside hud_draw.
canvas *hud_canvas(hud *h);

// Whether the screen of death or victory is whole, so that a press is meant for it.
bool hud_offers_restart(const struct sim *s);

#endif
