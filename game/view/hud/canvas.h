// Smooth shapes and text over the bound framebuffer.
//
// Positions are in points from the top left. A point is as many pixels as the window's size calls
// for, and the canvas is always at least CANVAS_LEAST_WIDTH by CANVAS_LEAST_HEIGHT points, so a
// layout that fits that fits every window. Colours are those of theme.h.
#ifndef GAME_VIEW_HUD_CANVAS_H
#define GAME_VIEW_HUD_CANVAS_H

#include "base/failure.h"
#include "view/hud/font.h"
#include "view/hud/theme.h"

#define CANVAS_LEAST_WIDTH 960.0f
#define CANVAS_LEAST_HEIGHT 540.0f

typedef struct canvas canvas;

typedef struct canvas_box {
    float x, y, width, height;
} canvas_box;

typedef struct canvas_type {
    float size; // points to the em
    font_weight weight;
    uint32_t colour;
    float align;    // 0 starts at the position, 0.5 is centred on it, 1 ends at it
    float tracking; // extra room between letters, in ems
    bool halo;      // a soft shadow, for text with no plate behind it
} canvas_type;

canvas *canvas_create(failure *error);
void canvas_destroy(canvas *c);

// The path of the regular face.
const char *canvas_font_file(const canvas *c);

// Pixels to a point, in a framebuffer of this size.
float canvas_scale(int width, int height);

// Returns the size in points. What is drawn appears at canvas_end.
heft_vec2 canvas_begin(canvas *c, int width, int height);
void canvas_end(canvas *c);

// Multiplies the opacity of all that follows. It is 1 after canvas_begin.
void canvas_set_opacity(canvas *c, float opacity);

void canvas_fill(canvas *c, canvas_box box, float radius, uint32_t colour);
void canvas_outline(canvas *c, canvas_box box, float radius, float thickness, uint32_t colour);
// A box whose edge fades out over `spread` on either side.
void canvas_glow(canvas *c, canvas_box box, float spread, uint32_t colour);
void canvas_gradient(canvas *c, canvas_box box, uint32_t left, uint32_t right);
void canvas_disc(canvas *c, heft_vec2 centre, float radius, uint32_t colour);
void canvas_diamond(canvas *c, heft_vec2 centre, float radius, uint32_t colour);
void canvas_line(canvas *c, heft_vec2 from, heft_vec2 to, float thickness, uint32_t colour);
// Angles are in turns, clockwise from the top.
void canvas_arc(canvas *c, heft_vec2 centre, float radius, float start, float sweep,
                float thickness, uint32_t colour);
// Clear in the middle of the canvas, and `colour` in its corners.
void canvas_vignette(canvas *c, uint32_t colour);

// One line of plain UTF-8, with the middle of its capitals at `at.y`. Both return its width.
float canvas_text(canvas *c, heft_vec2 at, const canvas_type *type, const char *text);
float canvas_measure(const canvas *c, const canvas_type *type, const char *text);

static inline heft_vec2 canvas_point(float x, float y) {
    return (heft_vec2){x, y};
}

static inline canvas_box canvas_grow(canvas_box box, float margin) {
    return (canvas_box){box.x - margin, box.y - margin, box.width + 2 * margin,
                        box.height + 2 * margin};
}

static inline bool canvas_contains(canvas_box box, heft_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

#endif
