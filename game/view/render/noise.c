#include "view/render/noise.h"

#include "base/memory.h"
#include "view/render/programs.h"

#include <heft/math.h>

#include <stb/stb_perlin.h>

#define BROAD_TILE 37.0f // m, as broad_noise in surfaces.glsl has it

// About 0.2 to 0.8, and it tiles over 0 to 1. Each octave has `keep` of the last one's strength.
static float pattern(float u, float v, int seed, float keep) {
    float sum = 0.0f, strength = 0.95f - keep;
    for (int cells = 4; cells <= NOISE_SIZE / 4; cells *= 2) {
        sum += strength * stb_perlin_noise3_seed(u * (float)cells + 0.37f, v * (float)cells + 0.61f,
                                                 0.43f, cells, cells, 0, seed + cells);
        strength *= keep;
    }
    return 0.5f + sum;
}

static float first_pattern(float u, float v) {
    return pattern(u, v, 1, 0.52f);
}

static uint8_t to_texel(float value) {
    return (uint8_t)(heft_clamp(value, 0.0f, 1.0f) * 255.0f + 0.5f);
}

// RGBA: two patterns, then the slope of the first along each axis.
static uint8_t *make_texels(void) {
    enum {
        N = NOISE_SIZE
    };
    float *first = memory_take((size_t)N * N, sizeof *first);
    uint8_t *texels = memory_take((size_t)N * N, 4);
    for (int y = 0; y < N; y++) {
        for (int x = 0; x < N; x++) {
            const float u = ((float)x + 0.5f) / N, v = ((float)y + 0.5f) / N;
            first[y * N + x] = first_pattern(u, v);
            texels[4 * (y * N + x)] = to_texel(first[y * N + x]);
            texels[4 * (y * N + x) + 1] = to_texel(pattern(u, v, 101, 0.66f) * 1.3f - 0.15f);
        }
    }
    for (int y = 0; y < N; y++) {
        for (int x = 0; x < N; x++) {
            const float across = first[y * N + (x + 1) % N] - first[y * N + (x + N - 1) % N];
            const float along = first[(y + 1) % N * N + x] - first[(y + N - 1) % N * N + x];
            texels[4 * (y * N + x) + 2] = to_texel(0.5f - 6.0f * across);
            texels[4 * (y * N + x) + 3] = to_texel(0.5f - 6.0f * along);
        }
    }
    free(first);
    return texels;
}

uint32_t noise_upload(void) {
    uint8_t *texels = make_texels();
    GLuint texture = 0;
    glGenTextures(1, &texture);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, NOISE_SIZE, NOISE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(texels);
    return texture;
}

float noise_overgrowth(float x, float z) {
    const float u = x / BROAD_TILE, v = z / BROAD_TILE;
    return first_pattern(u - floorf(u), v - floorf(v));
}
