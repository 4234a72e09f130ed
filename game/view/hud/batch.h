// Collects the canvas's quads and draws them in order. Everything here is in pixels.
#ifndef GAME_VIEW_HUD_BATCH_H
#define GAME_VIEW_HUD_BATCH_H

#include "base/failure.h"
#include "base/memory.h"

#include <heft/math.h>

// Each has a shader of its own, because a software renderer runs both sides of every branch.
typedef enum batch_shape {
    BATCH_BOX,
    BATCH_ARC,
    BATCH_GLYPH,
    BATCH_VIGNETTE,
    BATCH_SHAPE_COUNT
} batch_shape;

typedef struct batch_quad {
    heft_vec2 centre;
    heft_vec2 axis;  // the direction of its own x
    heft_vec2 half;  // of its size
    heft_vec2 texel; // of a glyph's centre
    float radius;    // of a box's corners, or of an arc
    float thickness; // of an outline or an arc; 0 fills a box
    float spread;    // of a box's soft edge
    float reach;     // rad of an arc on either side of its x
    uint32_t left_colour, right_colour;
    batch_shape shape;
} batch_quad;

typedef struct batch {
    LIST(batch_quad) quads;
    uint32_t programs[BATCH_SHAPE_COUNT], layout, buffer;
} batch;

bool batch_open(batch *b, failure *error);
void batch_close(batch *b);

// Draws and forgets the quads. Glyphs come from the texture of unit 0.
void batch_flush(batch *b, int width, int height);

#endif
