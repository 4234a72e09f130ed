#include "view/export/swatch.h"

#include "files/input.h"
#include "view/render/noise.h"

#include <stb/stb_image_write.h>
#include <string.h>

#define PIXELS_A_METRE 80.0f
#define FEWEST_PIXELS 16.0f
#define MOST_PIXELS 1024
#define LONG_HALF_SIZE 20.0f // m of the face that a repeating swatch is the middle of
#define FACE_SEED 7.0f
#define JPEG_QUALITY 80
#define CONSTANTS_BYTES 1024 // no fewer than the block Frame has

static void start(swatch_painter *p) {
    static const char zeros[CONSTANTS_BYTES];
    p->noise = noise_upload();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenVertexArrays(1, &p->layout);
    glGenBuffers(1, &p->constants);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, p->constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof zeros, zeros, GL_STATIC_DRAW);
    glGenRenderbuffers(1, &p->target);
    glBindRenderbuffer(GL_RENDERBUFFER, p->target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, MOST_PIXELS, MOST_PIXELS);
    glGenFramebuffers(1, &p->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, p->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, p->target);
}

static void draw(const swatch_painter *p, const swatch *s, const model_material *material,
                 bool normals) {
    const GLuint name = p->programs[s->kind].name;
    const float side_mark = s->ledge ? -1.0f : 0.0f;
    glUseProgram(name);
    glUniform4f(glGetUniformLocation(name, "face"), s->repeats[0] ? LONG_HALF_SIZE : s->size[0] / 2,
                s->repeats[1] ? LONG_HALF_SIZE : s->size[1] / 2, FACE_SEED,
                s->level ? 1.0f : side_mark);
    glUniform2fv(glGetUniformLocation(name, "span"), 1, s->size);
    glUniform1f(glGetUniformLocation(name, "gain"), s->gain);
    glUniform1i(glGetUniformLocation(name, "normals"), normals);
    glUniform2f(glGetUniformLocation(name, "finish"), material->roughness, material->metallic);
    bind_texture(UNIT_NOISE, GL_TEXTURE_2D, p->noise);
    glBindVertexArray(p->layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Fills what lies past `drawn` pixels on either axis with the mirror image of what lies before.
static void mirror(model_texture *t, const uint32_t drawn[2], bool normals) {
    for (uint32_t y = 0; y < t->height; y++) {
        for (uint32_t x = y < drawn[1] ? drawn[0] : 0; x < t->width; x++) {
            const bool flips[] = {x >= drawn[0], y >= drawn[1]};
            const size_t from_x = flips[0] ? t->width - 1 - x : x;
            const size_t from_y = flips[1] ? t->height - 1 - y : y;
            uint8_t *to = &t->pixels[4 * ((size_t)y * t->width + x)];
            memcpy(to, &t->pixels[4 * (from_y * t->width + from_x)], 4);
            for (size_t axis = 0; axis < 2; axis++) {
                if (normals && flips[axis]) {
                    to[axis] = (uint8_t)(UINT8_MAX - to[axis]);
                }
            }
        }
    }
}

static void put_bytes(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

static void encode_as_jpeg(model_texture *t) {
    input file = {0};
    FILE *out = input_gather(&file);
    stbi_write_jpg_to_func(put_bytes, out, (int)t->width, (int)t->height, 4, t->pixels,
                           JPEG_QUALITY);
    input_finish(out);
    t->encoded = (uint8_t *)file.bytes;
    t->encoded_size = file.size;
}

bool swatch_paint(swatch_painter *painter, const swatch *s, const model_material *material,
                  bool normals, model_texture *texture, failure *error) {
    if (!painter->framebuffer) {
        start(painter);
    }
    if (!painter->programs[s->kind].name &&
        !programs_build_baker(&painter->programs[s->kind], s->kind, error)) {
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, painter->framebuffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return FAIL(error, "OpenGL cannot draw a picture of %dx%d here", MOST_PIXELS, MOST_PIXELS);
    }
    uint32_t drawn[2];
    for (size_t axis = 0; axis < 2; axis++) {
        // Texture compression works in blocks of four.
        const float pixels = heft_clamp(s->size[axis] * PIXELS_A_METRE, FEWEST_PIXELS, MOST_PIXELS);
        drawn[axis] = 4 * (uint32_t)lroundf(pixels / 4);
    }
    *texture =
        (model_texture){.width = drawn[0] << s->repeats[0], .height = drawn[1] << s->repeats[1]};
    texture->pixels = memory_take((size_t)texture->width * texture->height, 4);
    glViewport(0, 0, (GLsizei)drawn[0], (GLsizei)drawn[1]);
    draw(painter, s, material, normals);
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)texture->width);
    glReadPixels(0, 0, (GLsizei)drawn[0], (GLsizei)drawn[1], GL_RGBA, GL_UNSIGNED_BYTE,
                 texture->pixels);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    mirror(texture, drawn, normals);
    if (!material->blended) { // with no file, a texture is written as PNG, which has alpha
        encode_as_jpeg(texture);
    }
    return true;
}

void swatch_painter_free(swatch_painter *painter) {
    for (size_t i = 0; i < SURFACE_COUNT; i++) {
        glDeleteProgram(painter->programs[i].name);
    }
    glDeleteTextures(1, &painter->noise);
    glDeleteBuffers(1, &painter->constants);
    glDeleteVertexArrays(1, &painter->layout);
    glDeleteFramebuffers(1, &painter->framebuffer);
    glDeleteRenderbuffers(1, &painter->target);
}
