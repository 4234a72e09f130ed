// The GPU copies of the sim's models, each uploaded once and found again by its address.
#ifndef GAME_VIEW_SCENE_WARDROBE_H
#define GAME_VIEW_SCENE_WARDROBE_H

#include "view/render/renderer.h"

// A hash table. Zero, but for the renderer, is empty.
typedef struct wardrobe {
    renderer *r;
    struct hanger *slots;
    size_t capacity, count;
} wardrobe;

const render_model *wardrobe_get(wardrobe *w, const model *source);
void wardrobe_free(wardrobe *w);

#endif
