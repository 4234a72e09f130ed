#include "view/hud/batch.h"

#include <epoxy/gl.h>

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 centre_axis;\n"
    "layout(location = 1) in vec4 half_texel;\n"
    "layout(location = 2) in vec4 form;\n"
    "layout(location = 3) in uvec2 colours;\n"
    "uniform vec2 screen;\n"
    "out vec2 at;\n"
    "out vec4 colour;\n"
    "flat out vec4 size_texel, style;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    at = corner * (half_texel.xy + (form.x == 0.0 ? form.w : 0.0));\n"
    "    vec2 axis = centre_axis.zw;\n"
    "    vec2 pixel = centre_axis.xy + at.x * axis + at.y * vec2(-axis.y, axis.x);\n"
    "    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);\n"
    "    uvec4 bytes = uvec4(corner.x < 0.0 ? colours.x : colours.y) >> uvec4(24, 16, 8, 0);\n"
    "    colour = vec4(bytes & 255u) / 255.0;\n"
    "    size_texel = half_texel;\n"
    "    style = form;\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2D glyphs;\n"
    "in vec2 at;\n"
    "in vec4 colour;\n"
    "flat in vec4 size_texel, style;\n"
    "out vec4 result;\n"
    "float box(float radius, float thickness, float spread) {\n"
    "    vec2 past = abs(at) - size_texel.xy + radius;\n"
    "    float gap = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;\n"
    "    if (thickness > 0.0) gap = max(gap, -thickness - gap);\n"
    "    return 1.0 - smoothstep(-spread, spread, gap);\n"
    "}\n"
    "float arc(float radius, float thickness, float reach) {\n"
    "    float angle = clamp(atan(at.y, at.x), -reach, reach);\n"
    "    float gap = distance(at, radius * vec2(cos(angle), sin(angle)));\n"
    "    return clamp(0.5 + 0.5 * thickness - gap, 0.0, 1.0);\n"
    "}\n"
    "void main() {\n"
    "    float cover;\n"
    "    if (style.x == 0.0) cover = box(style.y, style.z, style.w);\n"
    "    else if (style.x == 1.0) cover = arc(style.y, style.z, style.w);\n"
    "    else if (style.x == 2.0) cover = texelFetch(glyphs, ivec2(size_texel.zw + at), 0).r;\n"
    "    else cover = smoothstep(0.55, 1.45, length(at / size_texel.xy));\n"
    "    result = vec4(colour.rgb, colour.a * cover);\n"
    "}\n";

static void attach_stage(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void describe_quads(void) {
    const GLsizei stride = sizeof(batch_quad);
    // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(batch_quad, centre));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(batch_quad, half));
    glVertexAttribPointer(2, 4, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(batch_quad, shape));
    glVertexAttribIPointer(3, 2, GL_UNSIGNED_INT, stride,
                           (void *)offsetof(batch_quad, left_colour));
    // NOLINTEND(performance-no-int-to-ptr)
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

bool batch_open(batch *b, failure *error) {
    *b = (batch){.program = glCreateProgram()};
    attach_stage(b->program, GL_VERTEX_SHADER, vertex_source);
    attach_stage(b->program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(b->program);
    GLint linked = GL_FALSE;
    glGetProgramiv(b->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glDeleteProgram(b->program);
        return FAIL(error, "no usable OpenGL: the driver cannot compile the HUD's shader");
    }
    glGenVertexArrays(1, &b->layout);
    glGenBuffers(1, &b->buffer);
    glBindVertexArray(b->layout);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    describe_quads();
    glBindVertexArray(0);
    return true;
}

void batch_close(batch *b) {
    glDeleteProgram(b->program);
    glDeleteVertexArrays(1, &b->layout);
    glDeleteBuffers(1, &b->buffer);
    free(b->quads.items);
}

void batch_flush(batch *b, int width, int height) {
    if (b->quads.count == 0) {
        return;
    }
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(b->program);
    glUniform2f(glGetUniformLocation(b->program, "screen"), (float)width, (float)height);
    glBindVertexArray(b->layout);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(b->quads.count * sizeof(batch_quad)), b->quads.items,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)b->quads.count);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    b->quads.count = 0;
}
