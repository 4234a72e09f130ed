// Turns the built-in models, whose surfaces are shaders, into one model with ordinary materials.
#ifndef GAME_VIEW_EXPORT_BAKE_H
#define GAME_VIEW_EXPORT_BAKE_H

#include "view/export/swatch.h"

typedef struct baked_material {
    swatch swatch;
    uint32_t number; // in the result
} baked_material;

// Zero is empty. Every call needs a current context.
typedef struct bakery {
    model result;
    LIST(baked_material) materials;
    swatch_painter painter;
} bakery;

// Appends the triangles of `source`, and its skin if the result has one. `tint` and `ledges` are
// as in render_draw.
bool bake_model(bakery *b, const model *source, heft_vec3 tint, uint32_t ledges, failure *error);

void bakery_free(bakery *b);

#endif
