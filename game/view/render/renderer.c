#include "view/render/renderer.h"

#include "view/render/backdrop.h"
#include "view/render/noise.h"
#include "view/render/queue.h"
#include "view/render/sprites.h"
#include "view/render/targets.h"

#include <string.h>

#define MOST_LIGHTS 4
#define MIST_DEPTH 4.0f         // m below the ground at which the mist starts
#define HELD_DEPTH 0.01         // the share of the depth range that first-person models get
#define HIDDEN_LINE_ALPHA 0.35f // of a line behind something

// The block Frame of common.glsl.
typedef struct frame_constants {
    float to_sun_space[16];
    float cascades[MOST_CASCADES][4];
    struct {
        heft_vec3 value;
        float extra;
    } light_places[MOST_LIGHTS], light_colours[MOST_LIGHTS];
    heft_vec3 eye;
    float time;
    heft_vec3 to_sun;
    float mist_height;
    heft_vec2 lens, planes;
} frame_constants;

struct renderer {
    programs programs;
    targets targets;
    backdrop backdrop;
    GLuint noise, constants_buffer;
    model_store models;
    render_frame
        refused; // the size, and the lowest quality, that the driver had no framebuffer for

    viewpoint view;
    frame_constants constants;
    queue queue;
    sprites sprites, lines;
};

renderer *renderer_create(failure *error) {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        failure_set(error, "no usable OpenGL: 3.3 is needed, and the driver has %s",
                    (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    renderer *r = memory_take(1, sizeof *r);
    if (!programs_build(&r->programs, error)) {
        renderer_destroy(r);
        return NULL;
    }
    r->noise = noise_upload();
    r->backdrop = backdrop_make();
    glGenBuffers(1, &r->constants_buffer);
    return r;
}

void renderer_destroy(renderer *r) {
    if (!r) {
        return;
    }
    programs_free(&r->programs);
    targets_free(&r->targets);
    backdrop_free(&r->backdrop);
    queue_free(&r->queue);
    sprites_free(&r->sprites);
    sprites_free(&r->lines);
    glDeleteTextures(1, &r->noise);
    glDeleteBuffers(1, &r->constants_buffer);
    free(r->models.textures.items);
    free(r);
}

const char *renderer_device(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool renderer_is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strstr(renderer_device(), names[i])) {
            return true;
        }
    }
    return false;
}

render_model *renderer_upload(renderer *r, const model *source) {
    return model_upload(&r->models, source);
}

render_model *renderer_upload_piece(renderer *r, const mesh *source, const render_model *like,
                                    const model_material *beyond) {
    return model_upload_piece(&r->models, source, like, beyond);
}

void renderer_release(renderer *r, render_model *uploaded) {
    if (uploaded) {
        model_release(&r->models, uploaded);
    }
}

size_t renderer_uploaded_bytes(const renderer *r) {
    return r->models.bytes;
}

// Steps down to a quality whose framebuffers the driver can make, and says so once for each size.
static void fit_view(renderer *r, render_frame frame) {
    static const char *const names[] = {"low", "medium", "high"};
    for (;; frame.quality--) {
        const bool lowest = frame.quality == RENDER_LOW;
        const bool known = frame.width == r->refused.width && frame.height == r->refused.height &&
                           frame.quality >= r->refused.quality && frame.width > 0;
        if (known && !lowest) {
            continue;
        }
        r->view = viewpoint_of(&frame);
        const GLenum status = targets_fit(&r->targets, &r->view);
        if (status != GL_FRAMEBUFFER_COMPLETE && !known) {
            failure_warn(
                "OpenGL cannot draw %ux%u at %s quality: a framebuffer is not complete (0x%x); %s",
                frame.width, frame.height, names[frame.quality], status,
                lowest ? "try a smaller size" : "the quality is lowered");
            r->refused = frame;
        }
        if (status == GL_FRAMEBUFFER_COMPLETE || lowest) {
            return;
        }
    }
}

void renderer_begin(renderer *r, const render_frame *frame) {
    fit_view(r, *frame);
    r->programs.quality = r->view.frame.quality;
    r->constants = (frame_constants){.eye = frame->camera.position,
                                     .time = frame->time,
                                     .to_sun = r->view.to_sun,
                                     .mist_height = frame->ground_height - MIST_DEPTH -
                                                    frame->camera.position.y,
                                     .lens = r->view.lens,
                                     .planes = {r->view.frame.near_plane, FAR_PLANE}};
    memcpy(r->constants.to_sun_space, r->view.to_sun_space, sizeof r->view.to_sun_space);
    memcpy(r->constants.cascades, r->view.cascade_maps, sizeof r->view.cascade_maps);
    queue_clear(&r->queue);
    r->sprites.vertices.count = r->lines.vertices.count = 0;
}

static heft_vec3 from_eye(const renderer *r, heft_vec3 point) {
    return heft_subtract(point, r->view.frame.camera.position);
}

void renderer_draw(renderer *r, const render_draw *draw) {
    queue_add(&r->queue, &r->view, draw);
}

// Keeps the lights that matter most. A colour's spare part holds how much its light does.
void renderer_light(renderer *r, heft_vec3 at, heft_vec3 colour, float radius) {
    const heft_vec3 place = from_eye(r, at);
    const float weight = heft_length(colour) * radius / (1.0f + heft_dot(place, place));
    frame_constants *c = &r->constants;
    int least = 0;
    for (int i = 1; i < MOST_LIGHTS; i++) {
        if (c->light_colours[i].extra < c->light_colours[least].extra) {
            least = i;
        }
    }
    if (weight > c->light_colours[least].extra && sight_sees(&r->view.camera, place, radius)) {
        c->light_places[least].value = place;
        c->light_places[least].extra = 1.0f / (radius * radius);
        c->light_colours[least].value = colour;
        c->light_colours[least].extra = weight;
    }
}

void renderer_particle(renderer *r, render_sprite sprite, heft_vec3 at, float radius, float angle,
                       render_colour colour) {
    const heft_vec3 centre = from_eye(r, at);
    if (!sight_sees(&r->view.camera, centre, radius)) {
        return;
    }
    float x = heft_cos(angle) * radius, y = heft_sin(angle) * radius;
    heft_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] =
            heft_add_scaled(heft_add_scaled(centre, r->view.right, x - y), r->view.up, x + y);
        const float turned = -y;
        y = x;
        x = turned;
    }
    sprites_add_quad(&r->sprites, sprite, corners, colour, colour);
}

void renderer_streak(renderer *r, render_sprite sprite, heft_vec3 from, heft_vec3 to, float radius,
                     render_colour colour) {
    const heft_vec3 ends[] = {from_eye(r, from), from_eye(r, to)};
    const float radii[] = {radius, radius};
    sprites_add_streak(&r->sprites, sprite, ends, radii, colour);
}

void renderer_quad(renderer *r, render_sprite sprite, const heft_vec3 corners[4],
                   render_colour start, render_colour end) {
    const heft_vec3 near[] = {from_eye(r, corners[0]), from_eye(r, corners[1]),
                              from_eye(r, corners[2]), from_eye(r, corners[3])};
    sprites_add_quad(&r->sprites, sprite, near, start, end);
}

void renderer_line(renderer *r, heft_vec3 from, heft_vec3 to, uint32_t rgb) {
    sprites_add_line(&r->lines, &r->view, from, to,
                     (render_colour){heft_scale(colour_of(rgb), 1.25f), 1.0f});
}

// Others, such as the HUD, share the context.
static void reset_state(const renderer *r) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, r->constants_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof r->constants, &r->constants, GL_STREAM_DRAW);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, r->noise);
    const bool low = r->view.frame.quality == RENDER_LOW;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    low ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    bind_texture(UNIT_NOISE, GL_TEXTURE_2D, r->noise);
}

static void draw_shadows(const renderer *r) {
    const GLsizei size = (GLsizei)r->view.shadow_size;
    bind_texture(UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, 0);
    glEnable(GL_DEPTH_CLAMP); // what is nearer the sun than the map reaches still casts
    for (uint32_t i = 0; i < r->view.cascade_count; i++) {
        target_bind(&(target){r->targets.shadow_framebuffers[i], 0, 0, size, size});
        glClear(GL_DEPTH_BUFFER_BIT);
        queue_draw_depth(&r->queue, &r->programs, (queue_pass)i, &r->view.cascades[i]);
    }
    glDisable(GL_DEPTH_CLAMP);
    bind_texture(UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, r->targets.shadow_maps);
}

static void draw_pass(const renderer *r, queue_pass pass) {
    queue_draw(&r->queue, &r->programs, pass, &r->view.camera);
}

static void draw_solids(const renderer *r) {
    target_bind(&r->targets.scene);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthRange(0.0, HELD_DEPTH);
    draw_pass(r, PASS_HELD);
    glDepthRange(0.0, 1.0);
    draw_pass(r, PASS_SOLID);
    glDepthMask(GL_FALSE);
    backdrop_draw(&r->backdrop, &r->programs, &r->view);
}

static void draw_translucent(renderer *r) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_pass(r, PASS_GLASS);
    // Depth first, so that a fading body shows its nearest surface and not its insides.
    glDepthMask(GL_TRUE);
    queue_draw_depth(&r->queue, &r->programs, PASS_FADED, &r->view.camera);
    glDepthMask(GL_FALSE);
    draw_pass(r, PASS_FADED);
    sprites_draw(&r->sprites, &r->programs, &r->view, 1.0f);
    sprites_draw(&r->lines, &r->programs, &r->view, 1.0f);
    glDisable(GL_DEPTH_TEST);
    sprites_draw(&r->lines, &r->programs, &r->view, HIDDEN_LINE_ALPHA);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void renderer_end(renderer *r) {
    GLint output = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
    reset_state(r);
    queue_close(&r->queue);
    draw_shadows(r);
    draw_solids(r);
    draw_translucent(r);
    glBindVertexArray(
        r->backdrop.layout); // the screen passes need one, though they read none of it
    targets_present(&r->targets, &r->programs, &r->view, (GLuint)output);
    glBindVertexArray(0);
}
