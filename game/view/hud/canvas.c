#include "view/hud/canvas.h"

#include "view/hud/atlas.h"
#include "view/hud/batch.h"

#define ROOMY_WIDTH 1280.0f // points; larger windows scale up and show no more
#define ROOMY_HEIGHT 720.0f
#define SHARP_EDGE 0.6f      // px of smoothing on either side of an edge
#define CAPITAL_HEIGHT 0.72f // ems
#define TURN (2 * HEFT_PI)

struct canvas {
    batch batch;
    atlas *atlas;
    int width, height; // px
    float scale;
    float opacity;
};

canvas *canvas_create(failure *error) {
    canvas *c = memory_take(1, sizeof *c);
    if (!batch_open(&c->batch, error)) {
        free(c);
        return NULL;
    }
    c->atlas = atlas_create(error);
    if (!c->atlas) {
        batch_close(&c->batch);
        free(c);
        return NULL;
    }
    return c;
}

void canvas_destroy(canvas *c) {
    if (c) {
        atlas_destroy(c->atlas);
        batch_close(&c->batch);
        free(c);
    }
}

const char *canvas_font_file(const canvas *c) {
    return font_file(atlas_font(c->atlas, FONT_REGULAR));
}

float canvas_scale(int width, int height) {
    const float roomy = heft_min((float)width / ROOMY_WIDTH, (float)height / ROOMY_HEIGHT);
    const float most =
        heft_min((float)width / CANVAS_LEAST_WIDTH, (float)height / CANVAS_LEAST_HEIGHT);
    return heft_clamp(1, roomy, most);
}

heft_vec2 canvas_begin(canvas *c, int width, int height) {
    c->width = width > 0 ? width : 1;
    c->height = height > 0 ? height : 1;
    c->scale = canvas_scale(c->width, c->height);
    c->opacity = 1;
    return canvas_point((float)c->width / c->scale, (float)c->height / c->scale);
}

void canvas_end(canvas *c) {
    atlas_bind(c->atlas);
    batch_flush(&c->batch, c->width, c->height);
}

void canvas_set_opacity(canvas *c, float opacity) {
    c->opacity = opacity;
}

static void add_quad(canvas *c, batch_quad quad, uint32_t left, uint32_t right) {
    quad.left_colour = theme_fade(left, c->opacity);
    quad.right_colour = theme_fade(right, c->opacity);
    if ((quad.left_colour | quad.right_colour) & 0xFFu) {
        *LIST_APPEND(c->batch.quads) = quad;
    }
}

static batch_quad shape_at(const canvas *c, heft_vec2 centre, float half_width, float half_height) {
    return (batch_quad){.centre = {centre.x * c->scale, centre.y * c->scale},
                        .axis = {1, 0},
                        .half = {half_width * c->scale, half_height * c->scale},
                        .spread = SHARP_EDGE};
}

// Its edges lie on whole pixels, which keeps thin bars crisp.
static batch_quad box_quad(const canvas *c, canvas_box box, float radius) {
    const heft_vec2 half = {heft_max(1, roundf(box.width * c->scale)) / 2,
                            heft_max(1, roundf(box.height * c->scale)) / 2};
    return (batch_quad){
        .centre = {roundf(box.x * c->scale) + half.x, roundf(box.y * c->scale) + half.y},
        .axis = {1, 0},
        .half = half,
        .radius = heft_min(radius * c->scale, heft_min(half.x, half.y)),
        .spread = SHARP_EDGE};
}

void canvas_fill(canvas *c, canvas_box box, float radius, uint32_t colour) {
    if (box.width > 0 && box.height > 0) {
        add_quad(c, box_quad(c, box, radius), colour, colour);
    }
}

void canvas_outline(canvas *c, canvas_box box, float radius, float thickness, uint32_t colour) {
    batch_quad quad = box_quad(c, box, radius);
    quad.thickness = heft_max(1, thickness * c->scale);
    add_quad(c, quad, colour, colour);
}

void canvas_glow(canvas *c, canvas_box box, float spread, uint32_t colour) {
    batch_quad quad = box_quad(c, box, spread);
    quad.spread = spread * c->scale;
    add_quad(c, quad, colour, colour);
}

void canvas_gradient(canvas *c, canvas_box box, uint32_t left, uint32_t right) {
    add_quad(c, box_quad(c, box, 0), left, right);
}

void canvas_disc(canvas *c, heft_vec2 centre, float radius, uint32_t colour) {
    batch_quad quad = shape_at(c, centre, radius, radius);
    quad.radius = quad.half.x;
    add_quad(c, quad, colour, colour);
}

void canvas_diamond(canvas *c, heft_vec2 centre, float radius, uint32_t colour) {
    const float diagonal = sqrtf(0.5f);
    batch_quad quad = shape_at(c, centre, radius * diagonal, radius * diagonal);
    quad.axis = canvas_point(diagonal, diagonal);
    add_quad(c, quad, colour, colour);
}

void canvas_line(canvas *c, heft_vec2 from, heft_vec2 to, float thickness, uint32_t colour) {
    const heft_vec2 along = {to.x - from.x, to.y - from.y};
    const float length = hypotf(along.x, along.y);
    batch_quad quad = shape_at(c, canvas_point(from.x + along.x / 2, from.y + along.y / 2),
                               (length + thickness) / 2, thickness / 2);
    if (length > 0) {
        quad.axis = canvas_point(along.x / length, along.y / length);
    }
    quad.radius = quad.half.y;
    add_quad(c, quad, colour, colour);
}

void canvas_arc(canvas *c, heft_vec2 centre, float radius, float start, float sweep,
                float thickness, uint32_t colour) {
    const float reach = radius + thickness + 1 / c->scale;
    const float middle = (start + sweep / 2) * TURN;
    batch_quad quad = shape_at(c, centre, reach, reach);
    quad.shape = BATCH_ARC;
    quad.axis = canvas_point(sinf(middle), -cosf(middle));
    quad.radius = radius * c->scale;
    quad.thickness = thickness * c->scale;
    quad.reach = sweep / 2 * TURN;
    add_quad(c, quad, colour, colour);
}

void canvas_vignette(canvas *c, uint32_t colour) {
    const heft_vec2 half = {(float)c->width / 2, (float)c->height / 2};
    const batch_quad quad = {.centre = half, .axis = {1, 0}, .half = half, .shape = BATCH_VIGNETTE};
    add_quad(c, quad, colour, colour);
}

static void add_glyph(canvas *c, heft_vec2 pen, atlas_key key, uint32_t colour) {
    const atlas_glyph *glyph = atlas_find(c->atlas, key);
    if (!glyph) {
        canvas_end(c);
        atlas_clear(c->atlas);
        glyph = atlas_find(c->atlas, key);
    }
    if (glyph) {
        const heft_vec2 half = {(float)glyph->width / 2, (float)glyph->height / 2};
        const batch_quad quad = {.centre = {roundf(pen.x) + (float)glyph->left + half.x,
                                            roundf(pen.y) + (float)glyph->top + half.y},
                                 .axis = {1, 0},
                                 .half = half,
                                 .texel = {(float)glyph->x + half.x, (float)glyph->y + half.y},
                                 .shape = BATCH_GLYPH};
        add_quad(c, quad, colour, colour);
    }
}

static float pixel_size(const canvas *c, const canvas_type *type) {
    return heft_max(1, roundf(type->size * c->scale));
}

// The px from `letter` to the one that `rest` starts with.
static float pen_step(const canvas *c, const canvas_type *type, uint32_t letter, const char *rest) {
    const uint32_t next = font_read_letter(&rest);
    const float size = pixel_size(c, type);
    return font_advance(atlas_font(c->atlas, type->weight), letter, next, size) +
           (next ? type->tracking * size : 0);
}

float canvas_measure(const canvas *c, const canvas_type *type, const char *text) {
    float width = 0;
    for (uint32_t letter; (letter = font_read_letter(&text));) {
        width += pen_step(c, type, letter, text);
    }
    return width / c->scale;
}

static void add_letters(canvas *c, heft_vec2 pen, const canvas_type *type, const char *text,
                        float blur, uint32_t colour) {
    atlas_key key = {.size = (uint16_t)pixel_size(c, type),
                     .weight = (uint8_t)type->weight,
                     .blur = (uint8_t)blur};
    while (pen.x < (float)c->width && (key.letter = font_read_letter(&text))) {
        add_glyph(c, pen, key, colour);
        pen.x += pen_step(c, type, key.letter, text);
    }
}

float canvas_text(canvas *c, heft_vec2 at, const canvas_type *type, const char *text) {
    const float width = canvas_measure(c, type, text);
    const float size = pixel_size(c, type);
    const heft_vec2 pen = {(at.x - width * type->align) * c->scale,
                           at.y * c->scale + size * CAPITAL_HEIGHT / 2};
    if (type->halo) {
        const float blur = ceilf(size / 16);
        // It fades faster than the letters, or it would show through them.
        const float alpha = (float)(type->colour & 0xFFu) / 255;
        const uint32_t shade = theme_fade(THEME_INK, powf(alpha, 3) * c->opacity * c->opacity);
        add_letters(c, pen, type, text, blur, shade);
        add_letters(c, canvas_point(pen.x, pen.y + blur), type, text, blur, shade);
    }
    add_letters(c, pen, type, text, 0, type->colour);
    return width;
}
