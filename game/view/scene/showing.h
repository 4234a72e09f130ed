// What every part of the stage is given to draw one frame.
#ifndef GAME_VIEW_SCENE_SHOWING_H
#define GAME_VIEW_SCENE_SHOWING_H

#include "sim/sim.h"
#include "view/scene/stage.h"

typedef struct showing {
    renderer *r;
    const sim *s;
    stage_shot shot;
    double time; // s of the sim's, between its last two ticks
    float cycle; // the same, wrapped so that it stays precise, for what repeats
} showing;

// A value between its last two ticks.
static inline float showing_mix(const showing *show, float before, float now) {
    return heft_mix(before, now, show->shot.blend);
}

// Light of an sRGB colour 0xRRGGBB; a `brightness` past 1 blooms.
static inline render_colour shine(uint32_t rgb, float brightness, float alpha) {
    return (render_colour){heft_scale(colour_of(rgb), brightness), alpha};
}

// Uploads a model that has no textures, and frees it.
static inline render_model *upload_once(renderer *r, model made) {
    render_model *uploaded = renderer_upload(r, &made);
    model_free(&made);
    return uploaded;
}

// Blends about a point of the body, so that one that spins keeps to its path.
static inline heft_transform blend_about(heft_transform before, heft_transform now, heft_vec3 pivot,
                                         float blend) {
    const heft_quat rotation = heft_quat_slerp(before.rotation, now.rotation, blend);
    const heft_vec3 at =
        heft_lerp(heft_transform_point(before, pivot), heft_transform_point(now, pivot), blend);
    return (heft_transform){heft_subtract(at, heft_rotate(rotation, pivot)), rotation};
}

#endif
