#include "view/render/models.h"

#include <stb/stb_image_resize.h>

#include <string.h>

#define MORE_UVS_LOCATION 11
#define USUAL_CUTOFF 0.5f
#define CLEAR_ALPHA 0.05f
#define SOLID_ALPHA 0.9f
#define DEEPEST_MIPMAP 4 // deeper ones would bleed the swatches of a palette into each other

void point_attribute(GLuint location, GLint floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
}

static void set_sampler(model_sampler s) {
    const GLint wraps[] = {s.wrap_u, s.wrap_v};
    for (size_t i = 0; i < COUNT_OF(wraps); i++) {
        const bool known = wraps[i] == GL_CLAMP_TO_EDGE || wraps[i] == GL_MIRRORED_REPEAT;
        glTexParameteri(GL_TEXTURE_2D, i ? GL_TEXTURE_WRAP_T : GL_TEXTURE_WRAP_S,
                        known ? wraps[i] : GL_REPEAT);
    }
    const bool known =
        s.minify == GL_NEAREST || s.minify == GL_LINEAR ||
        (s.minify >= GL_NEAREST_MIPMAP_NEAREST && s.minify < GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    known ? s.minify : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    s.magnify == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, DEEPEST_MIPMAP);
}

static GLuint upload_texture(const model_texture *source, model_sampler sampler, bool srgb) {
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
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, shrunk ? shrunk : source->pixels);
    set_sampler(sampler);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(shrunk);
    return texture;
}

static GLuint take_texture(model_store *store, const model_texture *source, model_sampler sampler,
                           bool srgb) {
    for (uint32_t i = 0; i < store->textures.count; i++) {
        shared_texture *same = &store->textures.items[i];
        if (same->pixels == source->pixels && same->srgb == srgb &&
            memcmp(&same->sampler, &sampler, sizeof sampler) == 0) {
            same->users++;
            return same->name;
        }
    }
    const shared_texture added = {source->pixels,
                                  sampler,
                                  srgb,
                                  upload_texture(source, sampler, srgb),
                                  1,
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

static program_kind program_of(const model_material *material) {
    const bool coloured = material->maps[MODEL_MAP_COLOUR].used;
    const bool holed = coloured && (material->alpha_cutoff > 0.0f || material->blended);
    for (size_t k = MODEL_MAP_COLOUR + 1; k < MODEL_MAP_COUNT; k++) {
        if (material->maps[k].used) {
            return holed ? PROGRAM_MAPPED_CUT_OUT : PROGRAM_MAPPED;
        }
    }
    if (coloured) {
        return holed ? PROGRAM_CUT_OUT : PROGRAM_TEXTURED;
    }
    return (program_kind)surface_of(material);
}

// With no textures yet. `source` is the picture of its colour, or null.
static look look_of(const model_material *material, const model_texture *source) {
    const surface kind = surface_of(material);
    look result = {.program = program_of(material),
                   .finish = {material->roughness, material->metallic},
                   .cutoff = material->alpha_cutoff > 0.0f ? material->alpha_cutoff : USUAL_CUTOFF,
                   // Files often have open or inside-out meshes, whatever they say.
                   .two_sided = material->double_sided || kind == SURFACE_PLAIN,
                   .see_through =
                       material->blended && (material->colour[3] < 1.0f || kind == SURFACE_GLASS ||
                                             (source && is_translucent(source)))};
    memcpy(result.colour, material->colour, sizeof result.colour);
    memcpy(result.emission, material->emissive, sizeof result.emission);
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
    for (GLuint set = 0; set < MESH_UV_SETS - 1; set++) {
        point_attribute(MORE_UVS_LOCATION + set, 2, stride,
                        offsetof(mesh_vertex, more_uvs) + set * sizeof(heft_vec2));
    }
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

static void lay_map(look *l, model_map_kind kind, const model_map *map, GLuint texture) {
    l->textures[kind] = texture;
    l->map_weights[kind] =
        kind == MODEL_MAP_NORMAL || kind == MODEL_MAP_OCCLUSION ? 1.0f - map->weakening : 1.0f;
    for (size_t axis = 0; axis < 2; axis++) {
        float *row = l->uv_rows[2 * (size_t)kind + axis];
        row[axis] = 1.0f;
        if (map->transformed) {
            memcpy(row, map->uv_matrix[axis], sizeof map->uv_matrix[axis]);
        }
        row[3] = (float)map->uv_set;
    }
}

render_model *model_upload(model_store *store, const model *source) {
    static const model_material unnamed = {.colour = {0.6f, 0.6f, 0.6f, 1.0f}, .roughness = 0.8f};
    render_model *m = memory_take(1, sizeof *m);
    const model_texture *pictures = source->textures.items;
    for (uint32_t i = 0; i < source->materials.count; i++) {
        const model_map *maps = source->materials.items[i].maps, *colour = &maps[MODEL_MAP_COLOUR];
        look *l = LIST_APPEND(m->looks);
        *l = look_of(&source->materials.items[i], colour->used ? &pictures[colour->texture] : NULL);
        for (model_map_kind k = 0; k < MODEL_MAP_COUNT; k++) {
            if (maps[k].used) {
                const GLuint texture =
                    take_texture(store, &pictures[maps[k].texture], maps[k].sampler,
                                 k == MODEL_MAP_COLOUR || k == MODEL_MAP_EMISSIVE);
                *LIST_APPEND(m->textures) = texture;
                lay_map(l, k, &maps[k], texture);
            }
        }
    }
    *LIST_APPEND(m->looks) = look_of(&unnamed, NULL);
    upload_mesh(store, m, &source->mesh);
    return m;
}

// A piece has the first set of UVs only. A factor goes with the map that it scaled.
static void drop_maps_of_other_sets(look *l) {
    for (size_t k = 0; k < MODEL_MAP_COUNT; k++) {
        if (l->uv_rows[2 * k][3] == 0.0f) {
            continue;
        }
        l->map_weights[k] = 0.0f;
        if (k == MODEL_MAP_EMISSIVE) {
            memset(l->emission, 0, sizeof l->emission);
        } else if (k == MODEL_MAP_METALLIC_ROUGHNESS) {
            l->finish[1] = 0.0f;
        }
    }
}

render_model *model_upload_piece(model_store *store, const mesh *source, const render_model *like,
                                 const model_material *beyond) {
    render_model *m = memory_take(1, sizeof *m);
    for (uint32_t i = 0; i + 1 < like->looks.count; i++) {
        look *kept = LIST_APPEND(m->looks);
        *kept = like->looks.items[i];
        drop_maps_of_other_sets(kept);
    }
    *LIST_APPEND(m->looks) = look_of(beyond, NULL);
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
