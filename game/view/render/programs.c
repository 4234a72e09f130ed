#include "view/render/programs.h"

#include <stdio.h>
#include <string.h>

extern const char common_glsl[], mesh_vertex_glsl[], mesh_fragment_glsl[], surfaces_glsl[],
    shadow_fragment_glsl[], screen_vertex_glsl[], sky_fragment_glsl[], mountain_vertex_glsl[],
    mountain_fragment_glsl[], sprite_vertex_glsl[], sprite_fragment_glsl[], post_fragment_glsl[],
    bake_vertex_glsl[], bake_fragment_glsl[];

#define DEFINE(name) "#define " #name "\n"
#define LIT mesh_vertex_glsl, mesh_fragment_glsl
#define POST screen_vertex_glsl, post_fragment_glsl

static const struct recipe {
    const char *vertex, *fragment, *defines;
} recipes[PROGRAM_COUNT] = {
    [SURFACE_PLAIN] = {LIT, ""},
    [SURFACE_ROCK] = {LIT, DEFINE(ROCK)},
    [SURFACE_GRAIN] = {LIT, DEFINE(GRAIN)},
    [SURFACE_METAL] = {LIT, DEFINE(METAL)},
    [SURFACE_LEAVES] = {LIT, DEFINE(LEAVES)},
    [SURFACE_EMBER] = {LIT, DEFINE(EMBER)},
    [SURFACE_MASONRY] = {LIT, DEFINE(BOXED) DEFINE(MASONRY)},
    [SURFACE_TURF] = {LIT, DEFINE(BOXED) DEFINE(TURF)},
    [SURFACE_PLANKS] = {LIT, DEFINE(BOXED) DEFINE(PLANKS)},
    [SURFACE_PLATES] = {LIT, DEFINE(BOXED) DEFINE(PLATES)},
    [SURFACE_GLASS] = {LIT, DEFINE(BOXED) DEFINE(GLASS)},
    [PROGRAM_TEXTURED] = {LIT, DEFINE(TEXTURED)},
    [PROGRAM_CUT_OUT] = {LIT, DEFINE(TEXTURED) DEFINE(CUT_OUT)},
    [PROGRAM_MAPPED] = {LIT, DEFINE(TEXTURED) DEFINE(MAPPED)},
    [PROGRAM_MAPPED_CUT_OUT] = {LIT, DEFINE(TEXTURED) DEFINE(MAPPED) DEFINE(CUT_OUT)},
    [PROGRAM_SHADOW] = {mesh_vertex_glsl, shadow_fragment_glsl, DEFINE(SHADOW)},
    [PROGRAM_SHADOW_CUT_OUT] = {mesh_vertex_glsl, shadow_fragment_glsl,
                                DEFINE(SHADOW) DEFINE(CUT_OUT)},
    [PROGRAM_SKY] = {screen_vertex_glsl, sky_fragment_glsl, ""},
    [PROGRAM_MOUNTAINS] = {mountain_vertex_glsl, mountain_fragment_glsl, ""},
    [PROGRAM_SPRITES] = {sprite_vertex_glsl, sprite_fragment_glsl, ""},
    [PROGRAM_OCCLUSION] = {POST, DEFINE(OCCLUSION)},
    [PROGRAM_SMOOTH] = {POST, DEFINE(SMOOTH)},
    [PROGRAM_BLOOM] = {POST, DEFINE(BLOOM)},
    [PROGRAM_FINISH] = {POST, DEFINE(FINISH)},
};

static const char *const uniform_names[UNIFORM_COUNT] = {
    "to_clip",         "base_colour", "finish",   "emission",  "cutoff",  "rim_light",
    "camera_rotation", "studio",      "strength", "threshold", "uv_rows", "map_weights"};

static const char *const sampler_names[UNIT_COUNT] = {
    "image",      "noise",      "shadows",       "bloom",       "occlusion",
    "normal_map", "finish_map", "occlusion_map", "emission_map"};

static bool refuse_shader(char *log, failure *error) {
    log[strcspn(log, "\n")] = '\0';
    return FAIL(error, "no usable OpenGL: the driver refused a shader: %s", log);
}

static bool attach_shader(GLuint to, GLenum stage, const struct recipe *recipe, int quality,
                          failure *error) {
    char heading[64];
    snprintf(heading, sizeof heading, "#version 330 core\n#define QUALITY %d\n", quality);
    const char *body = stage == GL_VERTEX_SHADER ? recipe->vertex : recipe->fragment;
    const bool describes = body == mesh_fragment_glsl || body == bake_fragment_glsl;
    const char *parts[] = {heading, recipe->defines, common_glsl, describes ? surfaces_glsl : "",
                           body};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(to, shader);
    glDeleteShader(shader);
    return compiled || refuse_shader(log, error);
}

static void find_uniforms(program *p) {
    glUseProgram(p->name);
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        p->uniforms[i] = glGetUniformLocation(p->name, uniform_names[i]);
    }
    for (int i = 0; i < UNIT_COUNT; i++) {
        glUniform1i(glGetUniformLocation(p->name, sampler_names[i]), i);
    }
    const GLuint block = glGetUniformBlockIndex(p->name, "Frame");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(p->name, block, 0);
    }
}

static bool build_program(program *p, const struct recipe *recipe, int quality, failure *error) {
    p->name = glCreateProgram();
    if (!attach_shader(p->name, GL_VERTEX_SHADER, recipe, quality, error) ||
        !attach_shader(p->name, GL_FRAGMENT_SHADER, recipe, quality, error)) {
        return false;
    }
    glLinkProgram(p->name);
    GLint linked = 0;
    glGetProgramiv(p->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(p->name, sizeof log, NULL, log);
        return refuse_shader(log, error);
    }
    find_uniforms(p);
    return true;
}

bool programs_build(programs *p, failure *error) {
    for (int quality = RENDER_LOW; quality <= RENDER_HIGH; quality++) {
        for (int kind = 0; kind < PROGRAM_COUNT; kind++) {
            if (!build_program(&p->built[quality][kind], &recipes[kind], quality, error)) {
                return false;
            }
        }
    }
    return true;
}

bool programs_build_baker(program *p, surface kind, failure *error) {
    const struct recipe recipe = {bake_vertex_glsl, bake_fragment_glsl, recipes[kind].defines};
    return build_program(p, &recipe, RENDER_HIGH, error);
}

void programs_free(programs *p) {
    for (int quality = RENDER_LOW; quality <= RENDER_HIGH; quality++) {
        for (int kind = 0; kind < PROGRAM_COUNT; kind++) {
            glDeleteProgram(p->built[quality][kind].name);
        }
    }
}

const GLint *programs_use(const programs *p, program_kind kind) {
    const program *chosen = &p->built[p->quality][kind];
    glUseProgram(chosen->name);
    return chosen->uniforms;
}

void bind_texture(texture_unit unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    glActiveTexture(GL_TEXTURE0);
}
