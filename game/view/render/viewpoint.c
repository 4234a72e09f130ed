#include "view/render/viewpoint.h"

#include <cglm/cglm.h>

#include <string.h>

#define USUAL_NEAR_PLANE 0.05f // m
#define SHADOW_DEPTH 400.0f    // m along the sunlight, centred on the eye

static const struct {
    float most_pixels, least_pixels;
    uint32_t shadow_size;
    float reaches[MOST_CASCADES]; // m from a shadow map's middle to its side
} qualities[] = {
    [RENDER_LOW] = {640.0f * 360.0f, 3.5f, 768, {19.0f}},
    [RENDER_MEDIUM] = {INFINITY, 1.5f, 1536, {12.0f, 55.0f}},
    [RENDER_HIGH] = {INFINITY, 1.0f, 1536, {8.0f, 24.0f, 80.0f}},
};

static sight sight_through(mat4 to_clip) {
    sight s;
    vec4 planes[6];
    glm_frustum_planes(to_clip, planes);
    memcpy(s.to_clip, to_clip, sizeof s.to_clip);
    memcpy(s.sides, planes, sizeof s.sides);
    return s;
}

static void look_along(heft_quat rotation, mat4 view) {
    versor back = {-rotation.x, -rotation.y, -rotation.z, rotation.w};
    glm_quat_mat4(back, view);
}

static void aim_camera(viewpoint *v) {
    const render_frame *frame = &v->frame;
    const float aspect = (float)frame->width / (float)frame->height;
    mat4 view, lens, to_clip;
    look_along(frame->camera.rotation, view);
    glm_perspective(frame->field_of_view, aspect, frame->near_plane, FAR_PLANE, lens);
    glm_mat4_mul(lens, view, to_clip);
    v->camera = sight_through(to_clip);
    v->lens = (heft_vec2){1.0f / lens[0][0], 1.0f / lens[1][1]};
    v->right = heft_rotate(frame->camera.rotation, heft_v3(1.0f, 0.0f, 0.0f));
    v->up = heft_rotate(frame->camera.rotation, heft_v3(0.0f, 1.0f, 0.0f));
}

// A map's middle on one of its axes. It moves by whole texels of the world, or edges would crawl.
static float snapped_middle(const viewpoint *v, heft_vec3 axis, heft_vec3 middle, float texel) {
    const heft_vec3 eye = v->frame.camera.position;
    const double origin = (double)eye.x * axis.x + (double)eye.y * axis.y + (double)eye.z * axis.z;
    return (float)(round((origin + heft_dot(middle, axis)) / texel) * texel - origin);
}

static void aim_sun(viewpoint *v) {
    v->to_sun = heft_normalize(heft_v3(-0.78f, 0.52f, 0.35f));
    const heft_quat sun = heft_quat_look(heft_scale(v->to_sun, -1.0f), heft_v3(0.0f, 1.0f, 0.0f));
    mat4 view, space = GLM_MAT4_IDENTITY_INIT;
    look_along(sun, view);
    space[2][2] = -1.0f / SHADOW_DEPTH;
    space[3][2] = 0.5f;
    glm_mat4_mul(space, view, space);
    memcpy(v->to_sun_space, space, sizeof space);

    v->cascade_count = (uint32_t)v->frame.quality + 1;
    v->shadow_size = qualities[v->frame.quality].shadow_size;
    for (uint32_t i = 0; i < v->cascade_count; i++) {
        const float reach = qualities[v->frame.quality].reaches[i];
        const float texel = 2.0f * reach / (float)v->shadow_size;
        const heft_vec3 middle = heft_scale(heft_cross(v->up, v->right), 0.7f * reach);
        const float x = snapped_middle(v, heft_rotate(sun, heft_v3(1, 0, 0)), middle, texel);
        const float y = snapped_middle(v, heft_rotate(sun, heft_v3(0, 1, 0)), middle, texel);
        mat4 to_clip;
        glm_ortho(x - reach, x + reach, y - reach, y + reach, -0.5f * SHADOW_DEPTH,
                  0.5f * SHADOW_DEPTH, to_clip);
        glm_mat4_mul(to_clip, view, to_clip);
        v->cascades[i] = sight_through(to_clip);
        const float scale = 0.5f / reach;
        const float map[4] = {scale, 0.5f - x * scale, 0.5f - y * scale, texel};
        memcpy(v->cascade_maps[i], map, sizeof map);
    }
}

viewpoint viewpoint_of(const render_frame *frame) {
    viewpoint v = {.frame = *frame, .least_pixels = qualities[frame->quality].least_pixels};
    v.frame.width = frame->width > 0 ? frame->width : 1;
    v.frame.height = frame->height > 0 ? frame->height : 1;
    v.frame.near_plane = frame->near_plane > 0.0f ? frame->near_plane : USUAL_NEAR_PLANE;
    const float pixels = (float)v.frame.width * (float)v.frame.height;
    const float share = heft_min(sqrtf(qualities[frame->quality].most_pixels / pixels), 1.0f);
    v.width = (uint32_t)ceilf((float)v.frame.width * share);
    v.height = (uint32_t)ceilf((float)v.frame.height * share);
    aim_camera(&v);
    aim_sun(&v);
    return v;
}

bool sight_sees(const sight *s, heft_vec3 centre, float radius) {
    for (int i = 0; i < 4; i++) {
        const float *side = s->sides[i];
        if (side[0] * centre.x + side[1] * centre.y + side[2] * centre.z + side[3] < -radius) {
            return false;
        }
    }
    return true;
}
