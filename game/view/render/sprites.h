// A frame's particles, ribbons, marks and lines: unlit quads, drawn in the order that they came.
#ifndef GAME_VIEW_RENDER_SPRITES_H
#define GAME_VIEW_RENDER_SPRITES_H

#include "view/render/programs.h"
#include "view/render/viewpoint.h"

typedef struct sprite_vertex {
    heft_vec3 position; // from the eye
    float u, v, sprite;
    render_colour colour;
} sprite_vertex;

// Zero is empty.
typedef struct sprites {
    LIST(sprite_vertex) vertices;
    GLuint layout, buffer;
} sprites;

// The corners are relative to the eye.
void sprites_add_quad(sprites *s, render_sprite sprite, const heft_vec3 corners[4],
                      render_colour start, render_colour end);
void sprites_add_streak(sprites *s, render_sprite sprite, const heft_vec3 ends[2],
                        const float radii[2], render_colour colour);
// Both ends are in the world.
void sprites_add_line(sprites *s, const viewpoint *view, heft_vec3 from, heft_vec3 to,
                      render_colour colour);

// `strength` multiplies their alpha.
void sprites_draw(sprites *s, const programs *p, const viewpoint *view, float strength);
void sprites_free(sprites *s);

#endif
