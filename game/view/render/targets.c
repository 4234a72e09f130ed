#include "view/render/targets.h"

#define SAMPLES 4
#define BLOOM_THRESHOLD 1.25f

static void set_filter(GLenum kind, GLint filter) {
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static GLuint attach_texture(const target *t, GLenum attachment, GLenum format, GLsizei samples) {
    const bool depth = attachment == GL_DEPTH_ATTACHMENT;
    const GLenum kind = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    bind_texture(UNIT_IMAGE, kind, texture);
    if (samples > 1) {
        glTexImage2DMultisample(kind, samples, format, t->width, t->height, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, (GLint)format, t->width, t->height, 0,
                     depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
        set_filter(kind, depth ? GL_NEAREST : GL_LINEAR);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

// `halvings` times half the size of the scene.
static target make_target(const viewpoint *view, int halvings, GLenum format, bool depth,
                          GLsizei samples) {
    const uint32_t spare = (1u << halvings) - 1;
    target t = {.width = (GLsizei)((view->width + spare) >> halvings),
                .height = (GLsizei)((view->height + spare) >> halvings)};
    glGenFramebuffers(1, &t.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, t.framebuffer);
    t.colour = attach_texture(&t, GL_COLOR_ATTACHMENT0, format, samples);
    t.depth = depth ? attach_texture(&t, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples) : 0;
    return t;
}

static void make_shadow_maps(targets *t, const viewpoint *view) {
    const GLsizei size = (GLsizei)view->shadow_size, layers = (GLsizei)view->cascade_count;
    glGenTextures(1, &t->shadow_maps);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D_ARRAY, t->shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, size, size, layers, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    set_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D_ARRAY, 0);
    glGenFramebuffers(layers, t->shadow_framebuffers);
    for (GLint i = 0; i < layers; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, t->shadow_framebuffers[i]);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, t->shadow_maps, 0, i);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

static GLsizei usable_samples(void) {
    GLint colour = 1, depth = 1;
    glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &colour);
    glGetIntegerv(GL_MAX_DEPTH_TEXTURE_SAMPLES, &depth);
    return colour >= SAMPLES && depth >= SAMPLES ? SAMPLES : 1;
}

static void make_targets(targets *t, const viewpoint *view) {
    t->quality = view->frame.quality;
    make_shadow_maps(t, view);
    if (t->quality == RENDER_LOW) {
        t->scene = make_target(view, 0, GL_RGBA8, true, 1);
        return;
    }
    t->scene = make_target(view, 0, GL_RGBA16F, true, usable_samples());
    t->resolved = make_target(view, 0, GL_RGBA16F, t->quality == RENDER_HIGH, 1);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        t->bloom[i] = make_target(view, i + 2, GL_RGBA16F, false, 1);
    }
    if (t->quality == RENDER_HIGH) {
        t->occlusion[0] = make_target(view, 1, GL_RG16F, false, 1);
        t->occlusion[1] = make_target(view, 1, GL_RGBA8, false, 1);
    }
}

// Keeps the first fault. A framebuffer that the quality does without is 0.
static void check_framebuffer(targets *t, GLuint framebuffer) {
    if (framebuffer && t->status == GL_FRAMEBUFFER_COMPLETE) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        t->status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    }
}

GLenum targets_fit(targets *t, const viewpoint *view) {
    if (t->quality == view->frame.quality && t->scene.width == (GLsizei)view->width &&
        t->scene.height == (GLsizei)view->height) {
        return t->status;
    }
    GLint drawn = 0, read = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    targets_free(t);
    make_targets(t, view);
    t->status = GL_FRAMEBUFFER_COMPLETE;
    const target *const all[] = {&t->scene, &t->resolved, &t->occlusion[0], &t->occlusion[1]};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        check_framebuffer(t, all[i]->framebuffer);
    }
    for (size_t i = 0; i < BLOOM_LEVELS; i++) {
        check_framebuffer(t, t->bloom[i].framebuffer);
    }
    for (size_t i = 0; i < MOST_CASCADES; i++) {
        check_framebuffer(t, t->shadow_framebuffers[i]);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)read);
    return t->status;
}

static void free_target(target *t) {
    glDeleteFramebuffers(1, &t->framebuffer);
    glDeleteTextures(1, &t->colour);
    glDeleteTextures(1, &t->depth);
}

void targets_free(targets *t) {
    glDeleteFramebuffers(MOST_CASCADES, t->shadow_framebuffers);
    glDeleteTextures(1, &t->shadow_maps);
    free_target(&t->scene);
    free_target(&t->resolved);
    free_target(&t->occlusion[0]);
    free_target(&t->occlusion[1]);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        free_target(&t->bloom[i]);
    }
    *t = (targets){0};
}

void target_bind(const target *t) {
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    glViewport(0, 0, t->width, t->height);
}

// Runs the program in use over all of `to`.
static void filter(GLuint image, const target *to) {
    target_bind(to);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, image);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void copy(const target *from, const target *to, GLbitfield what, GLenum sampling) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height, what, sampling);
}

static void spread_bloom(const targets *t, const programs *p) {
    const GLint threshold = programs_use(p, PROGRAM_BLOOM)[UNIFORM_THRESHOLD];
    glUniform1f(threshold, BLOOM_THRESHOLD);
    filter(t->resolved.colour, &t->bloom[0]);
    glUniform1f(threshold, 0.0f);
    for (int i = 1; i < BLOOM_LEVELS; i++) {
        filter(t->bloom[i - 1].colour, &t->bloom[i]);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--) {
        filter(t->bloom[i].colour, &t->bloom[i - 1]);
    }
    glDisable(GL_BLEND);
}

void targets_present(const targets *t, const programs *p, const viewpoint *view, GLuint output) {
    const target screen = {output, 0, 0, (GLsizei)view->frame.width, (GLsizei)view->frame.height};
    if (t->quality == RENDER_LOW) {
        copy(&t->scene, &screen, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        target_bind(&screen);
        return;
    }
    const bool occluded = t->quality == RENDER_HIGH;
    copy(&t->scene, &t->resolved, GL_COLOR_BUFFER_BIT | (occluded ? GL_DEPTH_BUFFER_BIT : 0),
         GL_NEAREST);
    if (occluded) {
        programs_use(p, PROGRAM_OCCLUSION);
        filter(t->resolved.depth, &t->occlusion[0]);
        programs_use(p, PROGRAM_SMOOTH);
        filter(t->occlusion[0].colour, &t->occlusion[1]);
    }
    spread_bloom(t, p);
    bind_texture(UNIT_OCCLUSION, GL_TEXTURE_2D, t->occlusion[1].colour);
    bind_texture(UNIT_BLOOM, GL_TEXTURE_2D, t->bloom[0].colour);
    programs_use(p, PROGRAM_FINISH);
    filter(t->resolved.colour, &screen);
}
