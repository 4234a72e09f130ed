// Collects the canvas's quads and draws them in one call. Everything here is in pixels.
#ifndef GAME_VIEW_HUD_BATCH_H
#define GAME_VIEW_HUD_BATCH_H

#include "base/failure.h"
#include "base/memory.h"

#include <heft/math.h>

// What the shader makes of a quad. It has the same numbers.
typedef enum batch_shape {
    BATCH_BOX,
    BATCH_ARC,
    BATCH_GLYPH,
    BATCH_VIGNETTE
} batch_shape;

typedef struct batch_quad {
    heft_vec2 centre;
    heft_vec2 axis;  // the direction of its own x
    heft_vec2 half;  // of its size
    heft_vec2 texel; // of a glyph's centre
    float shape;     // batch_shape
    float radius;    // of a box's corners, or of an arc
    float thickness; // of an outline or an arc; 0 fills a box
    float spread;    // the width of a box's soft edge, or half an arc's angle in rad
    uint32_t left_colour, right_colour;
} batch_quad;

typedef struct batch {
    LIST(batch_quad) quads;
    uint32_t program, layout, buffer;
} batch;

bool batch_open(batch *b, failure *error);
void batch_close(batch *b);

// Draws and forgets the quads. Glyphs come from the texture of unit 0.
void batch_flush(batch *b, int width, int height);

#endif
