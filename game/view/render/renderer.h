// An OpenGL 3.3 renderer with the game's look. It knows nothing of the simulation: each frame,
// the caller begins, submits what there is to see, and ends. Every call needs a current context.
#ifndef GAME_VIEW_RENDER_RENDERER_H
#define GAME_VIEW_RENDER_RENDERER_H

#include "base/failure.h"
#include "shapes/surface.h"

#include <heft/math.h>

typedef struct renderer renderer;
typedef struct render_model render_model; // a model's copy on the GPU

typedef enum render_quality {
    RENDER_LOW, // for software rendering: fewer pixels, near shadows only, no post-processing
    RENDER_MEDIUM,
    RENDER_HIGH,
} render_quality;

typedef struct render_frame {
    uint32_t width, height; // px of the framebuffer that is bound at renderer_end
    heft_transform camera;  // looks along -Z
    float field_of_view;    // rad, vertical
    float near_plane;       // m; 0 is 0.05
    float time;             // s, for wind and clouds
    float ground_height;    // m: the valley's mist lies below it
    render_quality quality;
    bool studio; // a plain backdrop in place of the landscape
} render_frame;

enum {
    RENDER_SIDE_PLUS_X = 1,
    RENDER_SIDE_MINUS_X = 2,
    RENDER_SIDE_PLUS_Z = 4,
    RENDER_SIDE_MINUS_Z = 8,
};

// Zero is the usual, except in `pose`.
typedef struct render_draw {
    const render_model *model;
    heft_transform pose;
    heft_vec3 scale; // zero is 1, 1, 1
    heft_vec3 tint;  // linear RGB that multiplies the colour; zero is none
    heft_vec3 glow;  // linear light that it gives off, most at its rim
    float fade;      // 0 solid to 1 gone; its shadow stays
    heft_vec3 box;   // the size that patterns are laid out on before scaling; zero: after it
    uint32_t ledges; // RENDER_SIDE bits: the sides of a masonry box whose top edge is painted
    uint32_t seed;   // varies the pattern
    bool screens;    // it is opaque and fills its bounds, so what is behind it need not be drawn
    bool no_shadow;
    bool figure; // lit at its rim, to stand out from the ground
    bool held;   // first person: drawn in front of the world, so it never enters a wall
    // Column-major matrices from the model's vertices to the world, which replace `pose`. Copied.
    const float (*joints)[16];
    uint32_t joint_count;
} render_draw;

typedef struct render_colour {
    heft_vec3 light; // linear RGB; past 1 it blooms
    float alpha;
} render_colour;

typedef enum render_sprite {
    SPRITE_GLOW,  // a soft round spot
    SPRITE_PUFF,  // dust or smoke
    SPRITE_RING,  // a shock wave
    SPRITE_STAR,  // a flash with rays
    SPRITE_BAND,  // soft across its width only: ribbons and tracers
    SPRITE_SOLID, // filled to its edges
    SPRITE_SCAR,  // an impact mark
} render_sprite;

// Null when the context cannot run the shaders.
renderer *renderer_create(failure *error);
void renderer_destroy(renderer *r);

// Names the current OpenGL device, and tells whether it is a software one.
const char *renderer_device(void);
bool renderer_is_software(void);

// Textures are shared by the address of their pixels, so keep those until the upload is released.
render_model *renderer_upload(renderer *r, const model *source);
// `source` with the materials of `like`, sharing its textures, so `like` must be released later.
// Material numbers past those of `like` are drawn as `beyond`.
render_model *renderer_upload_piece(renderer *r, const mesh *source, const render_model *like,
                                    const model_material *beyond);
void renderer_release(renderer *r, render_model *uploaded); // null is fine
size_t renderer_uploaded_bytes(const renderer *r);

void renderer_begin(renderer *r, const render_frame *frame);
void renderer_draw(renderer *r, const render_draw *draw);
void renderer_light(renderer *r, heft_vec3 at, heft_vec3 colour, float radius);
// A square that faces the camera, turned by `angle`.
void renderer_particle(renderer *r, render_sprite sprite, heft_vec3 at, float radius, float angle,
                       render_colour colour);
// A strip between two points that faces the camera.
void renderer_streak(renderer *r, render_sprite sprite, heft_vec3 from, heft_vec3 to, float radius,
                     render_colour colour);
// Corners go round; the first two have `start`'s colour, and a band's width lies between them.
void renderer_quad(renderer *r, render_sprite sprite, const heft_vec3 corners[4],
                   render_colour start, render_colour end);
// A line of a fixed width on the screen, which shows dimly through what hides it.
void renderer_line(renderer *r, heft_vec3 from, heft_vec3 to, uint32_t rgb);
// Fills the bound framebuffer, and leaves depth testing, culling and blending off.
void renderer_end(renderer *r);

#endif
