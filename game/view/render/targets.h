// The framebuffers that a frame passes through, and the passes that follow the scene.
#ifndef GAME_VIEW_RENDER_TARGETS_H
#define GAME_VIEW_RENDER_TARGETS_H

#include "view/render/programs.h"
#include "view/render/viewpoint.h"

#define BLOOM_LEVELS 4

typedef struct target {
    GLuint framebuffer, colour, depth;
    GLsizei width, height;
} target;

// Zero has none yet.
typedef struct targets {
    render_quality quality;
    GLenum status;
    GLuint shadow_maps, shadow_framebuffers[MOST_CASCADES];
    target scene;    // has several samples a pixel above low quality
    target resolved; // has one
    target occlusion[2], bloom[BLOOM_LEVELS];
} targets;

// Remakes them when the size or the quality has changed. Returns GL_FRAMEBUFFER_COMPLETE, or the
// status of one that the driver cannot draw to.
GLenum targets_fit(targets *t, const viewpoint *view);
void targets_free(targets *t);

void target_bind(const target *t);

// Takes the scene to the framebuffer `output`, by way of occlusion, bloom and tone mapping.
void targets_present(const targets *t, const programs *p, const viewpoint *view, GLuint output);

#endif
