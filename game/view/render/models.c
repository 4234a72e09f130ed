#include "view/render/models.h"

#include <stb/stb_image_resize.h>

#include <string.h>

#define USUAL_CUTOFF 0.5f
#define CLEAR_ALPHA 0.05f
#define SOLID_ALPHA 0.9f
#define MAPPED_ROUGHNESS 0.7f // stands in for a map of roughness

void point_attribute(GLuint location, GLint floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
}

static GLuint upload_texture(const model_texture *source) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const int width = (int)source->width < largest ? (int)source->width : largest;
    const int height = (int)source->height < largest ? (int)source->height : largest;
    uint8_t *shrunk = NULL;
    if (width < (int)source->width || height < (int)source->height) {
        shrunk = memory_take((size_t)width * (size_t)height, 4);
        stbir_resize_uint8(source->pixels, (int)source->width, (int)source->height, 0, shrunk,
                           width, height, 0, 4);
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 shrunk ? shrunk : source->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    // Deeper levels would bleed the swatches of a palette texture into each other.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(shrunk);
    return texture;
}

static GLuint take_texture(model_store *store, const model_texture *source) {
    for (uint32_t i = 0; i < store->textures.count; i++) {
        if (store->textures.items[i].pixels == source->pixels) {
            store->textures.items[i].users++;
            return store->textures.items[i].name;
        }
    }
    const shared_texture added = {source->pixels, upload_texture(source), 1,
                                  (size_t)source->width * source->height * 4};
    *LIST_APPEND(store->textures) = added;
    store->bytes += added.bytes;
    return added.name;
}

static void drop_texture(model_store *store, GLuint name) {
    for (uint32_t i = 0; i < store->textures.count; i++) {
        shared_texture *texture = &store->textures.items[i];
        if (texture->name == name && --texture->users == 0) {
            glDeleteTextures(1, &name);
            store->bytes -= texture->bytes;
            *texture = store->textures.items[--store->textures.count];
            return;
        }
    }
}

// Exporters mark as blended much that is solid or cut out, which is better drawn so.
static bool is_translucent(const model_texture *texture) {
    size_t partial = 0, solid = 0;
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        const float alpha = (float)texture->pixels[4 * i + 3] / UINT8_MAX;
        partial += alpha > CLEAR_ALPHA && alpha < SOLID_ALPHA;
        solid += alpha >= SOLID_ALPHA;
    }
    return partial > solid;
}

// `source` and `texture` are the material's picture and its copy, or null and 0.
static look look_of(const model_material *material, const model_texture *source, GLuint texture) {
    const surface kind = surface_of(material);
    const bool holed = material->alpha_cutoff > 0.0f || material->blended;
    look result = {
        .program = source ? (holed ? PROGRAM_CUT_OUT : PROGRAM_TEXTURED) : (program_kind)kind,
        .texture = texture,
        .finish = {material->roughness, material->metallic},
        .cutoff = material->alpha_cutoff > 0.0f ? material->alpha_cutoff : USUAL_CUTOFF,
        // Files often have open or inside-out meshes, whatever they say.
        .two_sided = material->double_sided || kind == SURFACE_PLAIN,
        .see_through = material->blended && (material->colour[3] < 1.0f || kind == SURFACE_GLASS ||
                                             (source && is_translucent(source)))};
    memcpy(result.colour, material->colour, sizeof result.colour);
    // Factors that scale a map are usually 1, and would make all of it glow or turn to metal.
    if (!material->maps[MODEL_MAP_EMISSIVE].used) {
        memcpy(result.emission, material->emissive, sizeof result.emission);
    }
    if (material->maps[MODEL_MAP_METALLIC_ROUGHNESS].used) {
        result.finish[0] *= MAPPED_ROUGHNESS;
        result.finish[1] = 0.0f;
    }
    if (result.see_through) {
        result.cutoff = 0.0f;
    } else {
        // A solid's alpha is the share of ambient occlusion that it takes.
        result.colour[3] = kind == SURFACE_LEAVES ? 0.35f : (kind == SURFACE_EMBER ? 0.0f : 1.0f);
    }
    return result;
}

// The indices sorted by material. The last look takes every number from its own up.
static uint32_t *sort_into_runs(render_model *m, const mesh *source) {
    const uint32_t last = m->looks.count - 1;
    uint32_t *next = memory_take(m->looks.count, sizeof *next);
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        next[source->materials[i] < last ? source->materials[i] : last] += 3;
    }
    for (uint32_t i = 0, first = 0; i <= last; i++) {
        const model_run run = {m->looks.items[i], first, next[i]};
        if (run.index_count > 0) {
            *LIST_APPEND(m->runs) = run;
        }
        next[i] = first;
        first += run.index_count;
    }
    uint32_t *indices = memory_take(source->triangle_count, 3 * sizeof *indices);
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        uint32_t *at = &next[source->materials[i] < last ? source->materials[i] : last];
        memcpy(&indices[*at], &source->indices[3 * i], 3 * sizeof *indices);
        *at += 3;
    }
    free(next);
    return indices;
}

static void lay_out_vertices(void) {
    const size_t stride = sizeof(mesh_vertex);
    point_attribute(0, 3, stride, offsetof(mesh_vertex, position));
    point_attribute(1, 3, stride, offsetof(mesh_vertex, normal));
    point_attribute(2, 3, stride, offsetof(mesh_vertex, position));
    point_attribute(3, 2, stride, offsetof(mesh_vertex, uv));
    glEnableVertexAttribArray(4);
    glVertexAttribPointer(
        4, 4, GL_UNSIGNED_BYTE, GL_TRUE, (GLsizei)stride,
        (void *)offsetof(mesh_vertex, colour)); // NOLINT(performance-no-int-to-ptr)
}

static void upload_mesh(model_store *store, render_model *m, const mesh *source) {
    const size_t vertex_bytes = source->vertex_count * sizeof *source->vertices;
    const size_t index_bytes = 3 * sizeof(uint32_t) * source->triangle_count;
    m->serial = store->uploads++;
    uint32_t *indices = sort_into_runs(m, source);
    glGenVertexArrays(1, &m->layout);
    glGenBuffers(1, &m->vertices);
    glGenBuffers(1, &m->indices);
    glBindVertexArray(m->layout);
    glBindBuffer(GL_ARRAY_BUFFER, m->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, source->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    lay_out_vertices();
    glBindVertexArray(0);
    free(indices);

    const mesh_bounds bounds = mesh_measure(source);
    m->centre = heft_lerp(bounds.low, bounds.high, 0.5f);
    m->half_size = heft_subtract(bounds.high, m->centre);
    m->bytes = vertex_bytes + index_bytes;
    store->bytes += m->bytes;
    m->vertex_count = source->vertex_count;
    if (source->skin) {
        m->bound = memory_copy(source->vertices, source->vertex_count, sizeof *m->bound);
        m->skin = memory_copy(source->skin, source->vertex_count, sizeof *m->skin);
    }
}

render_model *model_upload(model_store *store, const model *source) {
    static const model_material unnamed = {.colour = {0.6f, 0.6f, 0.6f, 1.0f}, .roughness = 0.8f};
    render_model *m = memory_take(1, sizeof *m);
    for (uint32_t i = 0; i < source->textures.count; i++) {
        *LIST_APPEND(m->textures) = take_texture(store, &source->textures.items[i]);
    }
    for (uint32_t i = 0; i < source->materials.count; i++) {
        const model_material *material = &source->materials.items[i];
        const model_map *map = &material->maps[MODEL_MAP_COLOUR];
        *LIST_APPEND(m->looks) = map->used
                                     ? look_of(material, &source->textures.items[map->texture],
                                               m->textures.items[map->texture])
                                     : look_of(material, NULL, 0);
    }
    *LIST_APPEND(m->looks) = look_of(&unnamed, NULL, 0);
    upload_mesh(store, m, &source->mesh);
    return m;
}

render_model *model_upload_piece(model_store *store, const mesh *source, const render_model *like,
                                 const model_material *beyond) {
    render_model *m = memory_take(1, sizeof *m);
    for (uint32_t i = 0; i + 1 < like->looks.count; i++) {
        *LIST_APPEND(m->looks) = like->looks.items[i];
    }
    *LIST_APPEND(m->looks) = look_of(beyond, NULL, 0);
    upload_mesh(store, m, source);
    return m;
}

void model_release(model_store *store, render_model *uploaded) {
    store->bytes -= uploaded->bytes;
    glDeleteVertexArrays(1, &uploaded->layout);
    glDeleteBuffers(1, &uploaded->vertices);
    glDeleteBuffers(1, &uploaded->indices);
    for (uint32_t i = 0; i < uploaded->textures.count; i++) {
        drop_texture(store, uploaded->textures.items[i]);
    }
    free(uploaded->textures.items);
    free(uploaded->looks.items);
    free(uploaded->runs.items);
    free(uploaded->bound);
    free(uploaded->skin);
    free(uploaded);
}
