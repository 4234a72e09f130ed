// The bow with its bending limbs and string, the arrows, and the preview of a shot.
#ifndef GAME_VIEW_SCENE_ARCHERY_H
#define GAME_VIEW_SCENE_ARCHERY_H

#include "view/scene/showing.h"

// `carried` says how things on the hero are drawn.
void archery_draw(const render_model *bow, const render_model *arrow, const showing *show,
                  render_draw carried);

#endif
