// The shader programs. Each surface and quality has one of its own with no branches left in it,
// because a software renderer runs both sides of every branch.
#ifndef GAME_VIEW_RENDER_PROGRAMS_H
#define GAME_VIEW_RENDER_PROGRAMS_H

#include "view/render/renderer.h"

#include <epoxy/gl.h>

// The first SURFACE_COUNT programs draw the surfaces.
typedef enum program_kind {
    PROGRAM_TEXTURED = SURFACE_COUNT,
    PROGRAM_CUT_OUT,
    PROGRAM_MAPPED, // has other maps than that of colour
    PROGRAM_MAPPED_CUT_OUT,
    PROGRAM_SHADOW,
    PROGRAM_SHADOW_CUT_OUT,
    PROGRAM_SKY,
    PROGRAM_MOUNTAINS,
    PROGRAM_SPRITES,
    PROGRAM_OCCLUSION,
    PROGRAM_SMOOTH,
    PROGRAM_BLOOM,
    PROGRAM_FINISH,
    PROGRAM_COUNT,
} program_kind;

typedef enum uniform {
    UNIFORM_TO_CLIP,
    UNIFORM_BASE_COLOUR,
    UNIFORM_FINISH,
    UNIFORM_EMISSION,
    UNIFORM_CUTOFF,
    UNIFORM_RIM_LIGHT,
    UNIFORM_CAMERA_ROTATION,
    UNIFORM_STUDIO,
    UNIFORM_STRENGTH,
    UNIFORM_THRESHOLD,
    UNIFORM_UV_ROWS,
    UNIFORM_MAP_WEIGHTS,
    UNIFORM_COUNT,
} uniform;

typedef enum texture_unit {
    UNIT_IMAGE,
    UNIT_NOISE,
    UNIT_SHADOWS,
    UNIT_BLOOM,
    UNIT_OCCLUSION,
    UNIT_MAPS, // a material's, from that of normals on; that of colour is UNIT_IMAGE
    UNIT_COUNT = UNIT_MAPS + MODEL_MAP_COUNT - 1,
} texture_unit;

typedef struct program {
    GLuint name;
    GLint uniforms[UNIFORM_COUNT];
} program;

typedef struct programs {
    program built[RENDER_HIGH + 1][PROGRAM_COUNT];
    render_quality quality; // of those that programs_use picks
} programs;

bool programs_build(programs *p, failure *error);
void programs_free(programs *p);

// A program that draws a surface flat and unlit. Delete it even after a failure.
bool programs_build_baker(program *p, surface kind, failure *error);

// Returns the locations of its uniforms.
const GLint *programs_use(const programs *p, program_kind kind);

// Leaves UNIT_IMAGE active.
void bind_texture(texture_unit unit, GLenum target, GLuint texture);

#endif
