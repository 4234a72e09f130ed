// Everything in 3D that shows a simulation: the level, the characters, their weapons and effects.
// It reads the sim and never changes it. Effects are seeded and advance by tick, so a tick always
// gives the same picture. Every call needs a current OpenGL context.
#ifndef GAME_VIEW_SCENE_STAGE_H
#define GAME_VIEW_SCENE_STAGE_H

#include "view/render/renderer.h"

struct sim;
typedef struct stage stage;

typedef struct stage_shot {
    uint32_t width, height; // px of the bound framebuffer
    float blend;            // 0 for a tick ago to 1 for now
    heft_transform camera;  // with shake
    float field_of_view;    // rad, vertical
    float near_plane;       // m; 0 is 0.05
    render_quality quality;
    bool live;     // frames follow in real time, so the first at a quality readies every shader
    bool detached; // the camera is not the player's: show the whole hero, never faded
} stage_shot;

// The renderer and the sim must outlive the stage. A new sim needs a new stage.
stage *stage_create(renderer *r, const struct sim *s);
void stage_destroy(stage *st);

// Call after every tick.
void stage_observe(stage *st);

// Also draws the sim's debug lines, when it collects them.
void stage_draw(stage *st, const stage_shot *shot);

#endif
