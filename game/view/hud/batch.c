#include "view/hud/batch.h"

#include <epoxy/gl.h>

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 centre_axis;\n"
    "layout(location = 1) in vec4 half_texel;\n"
    "layout(location = 2) in vec4 form;\n"
    "layout(location = 3) in uvec2 colours;\n"
    "uniform vec2 screen;\n"
    "noperspective out vec2 at;\n"
    "noperspective out vec4 colour;\n"
    "flat out vec2 half_size, texel;\n"
    "flat out float radius, thickness, spread, reach;\n"
    "void main() {\n"
    "    half_size = half_texel.xy, texel = half_texel.zw;\n"
    "    radius = form.x, thickness = form.y, spread = form.z, reach = form.w;\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    at = corner * (half_size + spread);\n"
    "    vec2 axis = centre_axis.zw;\n"
    "    vec2 pixel = centre_axis.xy + at.x * axis + at.y * vec2(-axis.y, axis.x);\n"
    "    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);\n"
    "    uvec4 bytes = uvec4(corner.x < 0.0 ? colours.x : colours.y) >> uvec4(24, 16, 8, 0);\n"
    "    colour = vec4(bytes & 255u) / 255.0;\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2D glyphs;\n"
    "noperspective in vec2 at;\n"
    "noperspective in vec4 colour;\n"
    "flat in vec2 half_size, texel;\n"
    "flat in float radius, thickness, spread, reach;\n"
    "out vec4 result;\n"
    "float cover();\n"
    "void main() { result = vec4(colour.rgb, colour.a * cover()); }\n";

// How much of a pixel each shape covers.
static const char *const cover_sources[BATCH_SHAPE_COUNT] = {
    [BATCH_BOX] =
        "float cover() {\n"
        "    vec2 past = abs(at) - half_size + radius;\n"
        "    float gap = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;\n"
        "    if (thickness > 0.0) gap = max(gap, -thickness - gap);\n"
        "    return 1.0 - smoothstep(-spread, spread, gap);\n"
        "}\n",
    [BATCH_ARC] = "float cover() {\n"
                  "    float angle = clamp(atan(at.y, at.x), -reach, reach);\n"
                  "    float gap = distance(at, radius * vec2(cos(angle), sin(angle)));\n"
                  "    return clamp(0.5 + 0.5 * thickness - gap, 0.0, 1.0);\n"
                  "}\n",
    [BATCH_GLYPH] = "float cover() { return texelFetch(glyphs, ivec2(texel + at), 0).r; }\n",
    [BATCH_VIGNETTE] = "float cover() { return smoothstep(0.55, 1.45, length(at / half_size)); }\n",
};

static void attach_stage(GLuint program, GLenum stage, const char *first, const char *second) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){first, second}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool batch_open(batch *b, failure *error) {
    *b = (batch){0};
    glGenVertexArrays(1, &b->layout);
    glGenBuffers(1, &b->buffer);
    for (int shape = 0; shape < BATCH_SHAPE_COUNT; shape++) {
        const GLuint program = b->programs[shape] = glCreateProgram();
        attach_stage(program, GL_VERTEX_SHADER, vertex_source, "");
        attach_stage(program, GL_FRAGMENT_SHADER, fragment_source, cover_sources[shape]);
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) {
            char log[512] = "";
            glGetProgramInfoLog(program, sizeof log, NULL, log);
            batch_close(b);
            return FAIL(error, "no usable OpenGL: the driver refused the HUD's shaders: %s", log);
        }
    }
    return true;
}

void batch_close(batch *b) {
    for (int shape = 0; shape < BATCH_SHAPE_COUNT; shape++) {
        glDeleteProgram(b->programs[shape]);
    }
    glDeleteVertexArrays(1, &b->layout);
    glDeleteBuffers(1, &b->buffer);
    free(b->quads.items);
}

// OpenGL 3.3 always starts at instance 0, so the attributes are pointed at `first`.
static void draw_run(uint32_t first, uint32_t count) {
    static const size_t offsets[] = {offsetof(batch_quad, centre), offsetof(batch_quad, half),
                                     offsetof(batch_quad, radius),
                                     offsetof(batch_quad, left_colour)};
    for (GLuint attribute = 0; attribute < COUNT_OF(offsets); attribute++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
        const void *offset = (void *)(first * sizeof(batch_quad) + offsets[attribute]);
        if (offsets[attribute] == offsetof(batch_quad, left_colour)) {
            glVertexAttribIPointer(attribute, 2, GL_UNSIGNED_INT, sizeof(batch_quad), offset);
        } else {
            glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(batch_quad), offset);
        }
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

void batch_flush(batch *b, int width, int height) {
    const batch_quad *quads = b->quads.items;
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(b->layout);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(b->quads.count * sizeof *quads), quads,
                 GL_STREAM_DRAW);
    for (uint32_t first = 0, end = 0; first < b->quads.count; first = end) {
        while (end < b->quads.count && quads[end].shape == quads[first].shape) {
            end++;
        }
        const GLuint program = b->programs[quads[first].shape];
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "screen"), (float)width, (float)height);
        draw_run(first, end - first);
    }
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    b->quads.count = 0;
}
