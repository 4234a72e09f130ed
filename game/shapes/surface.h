// What the built-in models are made of. The renderer computes each pattern from an object's own
// coordinates, so it needs no UVs, fits any size and carries over to broken pieces.
#ifndef GAME_SHAPES_SURFACE_H
#define GAME_SHAPES_SURFACE_H

#include "files/model.h"

typedef enum surface {
    SURFACE_PLAIN, // cloth, skin, paint, and every material of a loaded model
    SURFACE_ROCK,
    SURFACE_GRAIN, // wood, along Y
    SURFACE_METAL,
    SURFACE_LEAVES, // sways where a vertex's alpha is low, and lets sunlight through
    SURFACE_EMBER,  // shines by itself
    // These have colours of their own, and lay themselves out on the faces of a box.
    SURFACE_MASONRY,
    SURFACE_TURF, // grass on top of a cliff
    SURFACE_PLANKS,
    SURFACE_PLATES,
    SURFACE_GLASS,
    SURFACE_COUNT,
} surface;

// The number of the model's material for a surface, which is added if it has none.
uint32_t surface_material(model *m, surface kind);

// Goes by the material's name.
surface surface_of(const model_material *material);

// Linear RGB of the sRGB colour 0xRRGGBB, and of one channel from 0 to 1.
heft_vec3 colour_of(uint32_t rgb);
float colour_to_linear(float channel);

#endif
