// The bow with its bending limbs and string, the arrows, and the preview of a shot.
#ifndef GAME_VIEW_SCENE_ARCHERY_H
#define GAME_VIEW_SCENE_ARCHERY_H

#include "view/scene/showing.h"

typedef struct archery_bowman {
    const character *figure;
    const heft_bow *before, *now; // a tick ago, and now
    float lifetime;               // s, of an arrow
    bool out;                     // the bow is in the hand
} archery_bowman;

// Anyone's bow and arrows.
void archery_draw_bowman(const render_model *bow, const render_model *arrow, const showing *show,
                         const archery_bowman *bowman, render_draw carried);

// The hero's, with the preview. `carried` says how things on the hero are drawn.
void archery_draw(const render_model *bow, const render_model *arrow, const showing *show,
                  render_draw carried);

#endif
