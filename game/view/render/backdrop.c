#include "view/render/backdrop.h"

#include "view/render/models.h"

#include <stb/stb_perlin.h>

enum {
    SEGMENTS = 180,
    ROWS = 4
};

// Farthest first, since they are drawn over each other. Sizes are shares of the distance.
static const struct range {
    float low, high; // of the crest above the horizon
    float ruggedness;
    float haze;
} ranges[] = {
    {0.03f, 0.2f, 3.0f, 0.72f},
    {0.0f, 0.105f, 2.6f, 0.58f},
    {-0.05f, 0.045f, 2.2f, 0.42f},
};

typedef struct mountain_vertex {
    heft_vec3 position;
    float haze;
    heft_vec3 normal;
} mountain_vertex;

// Row 0 is the crest; the others come down toward the eye, into the mist.
static heft_vec3 mountain_point(const struct range *range, int segment, int row) {
    const float around = (float)(segment % SEGMENTS) + 0.5f * (float)row;
    const heft_vec3 out = heft_direction(2.0f * HEFT_PI * around / SEGMENTS, 0.0f);
    const float down = (float)row / ROWS;
    const heft_vec3 p = heft_scale(out, range->ruggedness);
    const float z = range->haze * 20.0f + down * 0.4f;
    // Folding the noise where it crosses zero makes sharp summits.
    const float ridge = 1.0f - 2.3f * fabsf(stb_perlin_noise3(p.x * 1.5f, z, p.z * 1.5f, 0, 0, 0));
    const float massif = 0.62f + 0.6f * stb_perlin_noise3(p.x, z + 5.0f, p.z, 0, 0, 0);
    const float crags = 0.16f * stb_perlin_noise3(p.x * 5.3f, z * 3.0f, p.z * 5.3f, 0, 0, 0);
    const float crest = heft_mix(range->low, range->high, heft_max(ridge * massif + crags, 0.0f));
    const float foot = -0.045f - (0.7f - range->haze) * 0.16f; // where the shader's mist is whole
    const float spur = stb_perlin_noise3(p.x * 9.0f, down * 3.0f, p.z * 9.0f, 0, 0, 0);
    const float distance = 1.0f - 0.2f * down + 0.04f * spur;
    return heft_scale(heft_v3(out.x, heft_mix(crest, foot - 0.002f, down), out.z), distance);
}

static mountain_vertex *add_facet(mountain_vertex *next, const struct range *range, heft_vec3 a,
                                  heft_vec3 b, heft_vec3 c) {
    heft_vec3 normal = heft_normalize(mesh_area_vector(a, b, c));
    normal = heft_scale(normal, normal.y < 0.0f ? -1.0f : 1.0f);
    next[0] = (mountain_vertex){a, range->haze, normal};
    next[1] = (mountain_vertex){b, range->haze, normal};
    next[2] = (mountain_vertex){c, range->haze, normal};
    return next + 3;
}

backdrop backdrop_make(void) {
    backdrop b = {.vertex_count = (GLsizei)COUNT_OF(ranges) * ROWS * SEGMENTS * 6};
    mountain_vertex *vertices = memory_take((size_t)b.vertex_count, sizeof *vertices);
    mountain_vertex *next = vertices;
    for (const struct range *range = ranges; range < ranges + COUNT_OF(ranges); range++) {
        for (int i = 0; i < ROWS * SEGMENTS; i++) {
            const int row = i / SEGMENTS, segment = i % SEGMENTS;
            const heft_vec3 upper = mountain_point(range, segment + 1, row);
            const heft_vec3 lower = mountain_point(range, segment, row + 1);
            next = add_facet(next, range, mountain_point(range, segment, row), upper, lower);
            next =
                add_facet(next, range, upper, mountain_point(range, segment + 1, row + 1), lower);
        }
    }
    glGenVertexArrays(1, &b.layout);
    glGenBuffers(1, &b.buffer);
    glBindVertexArray(b.layout);
    glBindBuffer(GL_ARRAY_BUFFER, b.buffer);
    glBufferData(GL_ARRAY_BUFFER, b.vertex_count * (GLsizeiptr)sizeof *vertices, vertices,
                 GL_STATIC_DRAW);
    point_attribute(0, 4, sizeof *vertices, offsetof(mountain_vertex, position));
    point_attribute(1, 3, sizeof *vertices, offsetof(mountain_vertex, normal));
    free(vertices);
    return b;
}

void backdrop_draw(const backdrop *b, const programs *p, const viewpoint *view) {
    const heft_quat rotation = view->frame.camera.rotation;
    glBindVertexArray(b->layout);
    // Both lie on the far plane, where rounding must not clip them.
    glEnable(GL_DEPTH_CLAMP);
    glDepthRange(1.0, 1.0);
    const GLint *uniforms = programs_use(p, PROGRAM_SKY);
    glUniform4f(uniforms[UNIFORM_CAMERA_ROTATION], rotation.x, rotation.y, rotation.z, rotation.w);
    glUniform1f(uniforms[UNIFORM_STUDIO], view->frame.studio ? 1.0f : 0.0f);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (!view->frame.studio) {
        uniforms = programs_use(p, PROGRAM_MOUNTAINS);
        glUniformMatrix4fv(uniforms[UNIFORM_TO_CLIP], 1, GL_FALSE, view->camera.to_clip);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ZERO);
        glDrawArrays(GL_TRIANGLES, 0, b->vertex_count);
        glDisable(GL_BLEND);
    }
    glDepthRange(0.0, 1.0);
    glDisable(GL_DEPTH_CLAMP);
}

void backdrop_free(backdrop *b) {
    glDeleteVertexArrays(1, &b->layout);
    glDeleteBuffers(1, &b->buffer);
}
