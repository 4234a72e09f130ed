// Effects that are a function of the time alone, so they keep no state.
#ifndef GAME_VIEW_SCENE_AMBIENCE_H
#define GAME_VIEW_SCENE_AMBIENCE_H

#include "view/scene/showing.h"

// `radius` is that of the bowl, in m.
void ambience_draw_fire(const showing *show, heft_vec3 at, float radius, uint32_t seed);

// Motes of frost that circle the axe's head. `size` scales them; `amount` is 0 to 1.
void ambience_draw_frost(const showing *show, heft_vec3 head, float size, float amount);

// A ring on the floor with rising lights: gold once it is `reached`.
void ambience_draw_checkpoint(const showing *show, heft_vec3 floor, bool reached);

// Seeds that drift in the air round the camera.
void ambience_draw_drift(const showing *show);

// A sprite that lies in the XY plane of `pose`.
void ambience_draw_flat(const showing *show, render_sprite sprite, heft_transform pose,
                        float radius, render_colour colour);

#endif
