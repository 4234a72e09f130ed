// The camera's and the sun's views of one frame. Positions here are relative to the eye.
#ifndef GAME_VIEW_RENDER_VIEWPOINT_H
#define GAME_VIEW_RENDER_VIEWPOINT_H

#include "view/render/renderer.h"

#define MOST_CASCADES 3
#define FAR_PLANE 3000.0f // m

// Something that the meshes are drawn for: the camera, or one shadow map.
typedef struct sight {
    float to_clip[16];
    float sides[4][4]; // planes that face inward
} sight;

typedef struct viewpoint {
    render_frame frame;
    uint32_t width, height; // px that the scene is drawn at
    heft_vec2 lens;         // tangents of half the view's width and height
    float least_pixels;     // across: what is smaller is not drawn
    heft_vec3 right, up;
    sight camera;

    heft_vec3 to_sun;
    float to_sun_space[16];
    uint32_t cascade_count, shadow_size;
    sight cascades[MOST_CASCADES];
    float cascade_maps[MOST_CASCADES][4]; // as the shaders' `cascades`
} viewpoint;

viewpoint viewpoint_of(const render_frame *frame);

bool sight_sees(const sight *s, heft_vec3 centre, float radius);

#endif
