// The shaders lay bricks and planks out to fit each face of a box. One picture a face would be far
// too many pixels, so faces of about the same size share a swatch, stretched to fit, and a long
// face repeats one. Rock, grain and metal only shade a vertex's colour, and always repeat.
#include "view/export/bake.h"

#include "files/paths.h"

#include <string.h>

#define SIZE_STEP 1.33f         // between the sizes of swatches, so one is stretched by 15% at most
#define SMALLEST_SWATCH 0.1f    // m
#define REPEAT_LENGTH 6.4f      // m, of a face or of rock
#define FINE_REPEAT_LENGTH 1.6f // m, of grain and metal
#define SHADING_HEADROOM 1.3f   // shading brightens as well as darkens, which a texture cannot
#define LEVEL_COSINE 0.7f       // as mesh_vertex.glsl has it
#define METAL_SHARE 0.7f        // of the game's metal, which keeps some diffuse light
#define GLOW_GAIN 1.6f          // pales an ember as the game's tone mapping does
#define NAME_PREFIX "heft."

// A swatch, and the axes that a triangle lies on it by.
typedef struct layout {
    swatch swatch;
    heft_vec3 axes[2];
    float lengths[2]; // m that one whole picture covers
} layout;

static bool is_shading(surface kind) {
    return kind == SURFACE_ROCK || kind == SURFACE_GRAIN || kind == SURFACE_METAL;
}

static bool has_picture(surface kind) {
    return is_shading(kind) || kind >= SURFACE_MASONRY;
}

static uint32_t side_of(heft_vec3 normal) {
    if (fabsf(normal.x) > fabsf(normal.z)) {
        return normal.x > 0 ? RENDER_SIDE_PLUS_X : RENDER_SIDE_MINUS_X;
    }
    return normal.z > 0 ? RENDER_SIDE_PLUS_Z : RENDER_SIDE_MINUS_Z;
}

// Projects along the axis that the triangle most faces, as wrapped_noise in surfaces.glsl does.
static layout lay_shading(surface kind, heft_vec3 normal) {
    const float length = kind == SURFACE_ROCK ? REPEAT_LENGTH : FINE_REPEAT_LENGTH;
    layout l = {{kind, {length, length}, {true, true}, .gain = 1 / SHADING_HEADROOM},
                {{1, 0, 0}, {0, 1, 0}},
                {2 * length, 2 * length}};
    l.swatch.level = normal.y > LEVEL_COSINE && kind != SURFACE_METAL;
    if (fabsf(normal.y) > LEVEL_COSINE) {
        l.axes[1] = heft_v3(0, 0, -1);
    } else if (side_of(normal) & (RENDER_SIDE_PLUS_X | RENDER_SIDE_MINUS_X)) {
        l.axes[0] = heft_v3(0, 0, -1);
    }
    return l;
}

// As lay_face in mesh_vertex.glsl does.
static layout lay_face(surface kind, heft_vec3 normal, heft_vec3 size, heft_vec3 tint,
                       uint32_t ledges) {
    layout l = {{.kind = kind, .level = fabsf(normal.y) > LEVEL_COSINE}};
    l.swatch.ledge = !l.swatch.level && (ledges & side_of(normal));
    l.swatch.gain = ceilf(heft_max(tint.x, heft_max(tint.y, tint.z)));
    const heft_vec3 longer = size.x >= size.z ? heft_v3(1, 0, 0) : heft_v3(0, 0, 1);
    l.axes[0] =
        heft_normalize(l.swatch.level ? heft_add_scaled(longer, normal, -heft_dot(normal, longer))
                                      : heft_v3(normal.z, 0, -normal.x));
    l.axes[1] = heft_cross(normal, l.axes[0]);
    for (size_t k = 0; k < 2; k++) {
        const heft_vec3 a = l.axes[k];
        const float length =
            heft_max(heft_dot(size, heft_v3(fabsf(a.x), fabsf(a.y), fabsf(a.z))), SMALLEST_SWATCH);
        // A wall has a foot and a top, so it never repeats upward.
        l.swatch.repeats[k] = length > REPEAT_LENGTH && (k == 0 || l.swatch.level);
        l.swatch.size[k] = l.swatch.repeats[k]
                               ? REPEAT_LENGTH
                               : powf(SIZE_STEP, roundf(logf(length) / logf(SIZE_STEP)));
        l.lengths[k] = l.swatch.repeats[k] ? 2 * REPEAT_LENGTH : length;
    }
    return l;
}

static bool same_swatch(const swatch *a, const swatch *b) {
    return a->kind == b->kind && a->size[0] == b->size[0] && a->size[1] == b->size[1] &&
           a->repeats[0] == b->repeats[0] && a->repeats[1] == b->repeats[1] &&
           a->level == b->level && a->ledge == b->ledge && a->gain == b->gain &&
           memcmp(a->glow, b->glow, sizeof a->glow) == 0;
}

static bool add_map(bakery *b, const swatch *s, model_material *material, model_map_kind kind,
                    failure *error) {
    model_texture texture;
    if (!swatch_paint(&b->painter, s, material, kind == MODEL_MAP_NORMAL, &texture, error)) {
        return false;
    }
    material->maps[kind] = (model_map){
        .used = true,
        .texture = b->result.textures.count,
        .sampler = {s->repeats[0] ? 0 : MODEL_WRAP_CLAMP, s->repeats[1] ? 0 : MODEL_WRAP_CLAMP}};
    *LIST_APPEND(b->result.textures) = texture;
    return true;
}

// The result's material for a swatch of `source`, or MODEL_NONE after a failure.
static uint32_t use_material(bakery *b, const swatch *s, const model_material *source,
                             failure *error) {
    for (uint32_t i = b->materials.count; i-- > 0;) {
        if (same_swatch(&b->materials.items[i].swatch, s)) {
            return b->materials.items[i].number;
        }
    }
    const uint32_t number = b->result.materials.count;
    *LIST_APPEND(b->materials) = (baked_material){*s, number};
    // Without its prefix, the name no longer asks the game for a shader.
    const bool prefixed = strncmp(source->name, NAME_PREFIX, strlen(NAME_PREFIX)) == 0;
    char *name = path_format("%s_%u", source->name + (prefixed ? strlen(NAME_PREFIX) : 0), number);
    model_material *material = model_add_material(&b->result, name, 1, 1, 1);
    free(name);
    material->roughness = source->roughness;
    material->metallic = source->metallic * METAL_SHARE;
    material->blended = source->blended;
    material->double_sided =
        s->kind != SURFACE_LEAVES && (source->double_sided || s->kind == SURFACE_PLAIN);
    if (s->kind == SURFACE_EMBER) { // glTF's glow takes no vertex colours
        for (size_t k = 0; k < 3; k++) {
            material->emissive[k] = heft_min(GLOW_GAIN * (float)s->glow[k] / UINT8_MAX, 1);
        }
        memset(material->colour, 0, sizeof material->emissive); // lit too, it would burn out
    }
    const bool bumpy = s->kind == SURFACE_ROCK || (s->kind >= SURFACE_MASONRY && !source->blended);
    const bool done =
        !has_picture(s->kind) || (add_map(b, s, material, MODEL_MAP_COLOUR, error) &&
                                  (!bumpy || add_map(b, s, material, MODEL_MAP_NORMAL, error)));
    return done ? number : MODEL_NONE;
}

static mesh_vertex lay_vertex(mesh_vertex v, const layout *l, heft_vec3 tint) {
    const float factors[] = {tint.x, tint.y, tint.z};
    for (size_t k = 0; k < 3; k++) {
        v.colour[k] =
            mesh_colour_byte((float)v.colour[k] / UINT8_MAX * factors[k] / l->swatch.gain);
    }
    v.colour[3] = UINT8_MAX; // on leaves it was their stiffness
    v.uv = (heft_vec2){0.5f + heft_dot(v.position, l->axes[0]) / l->lengths[0],
                       0.5f - heft_dot(v.position, l->axes[1]) / l->lengths[1]};
    return v;
}

static heft_vec3 face_normal(const mesh *m, size_t triangle) {
    const heft_vec3 normal = heft_normalize(mesh_triangle_area_vector(m, triangle));
    return heft_length(normal) > 0.5f ? normal : heft_v3(0, 1, 0);
}

bool bake_model(bakery *b, const model *source, heft_vec3 tint, uint32_t ledges, failure *error) {
    const mesh *from = &source->mesh;
    mesh *to = &b->result.mesh;
    const mesh_bounds bounds = mesh_measure(from);
    // Each vertex's latest copy, plus 1. It is copied again where it lies on another swatch.
    uint32_t *copies = memory_take(from->vertex_count, sizeof *copies);
    uint32_t number = 0;
    for (size_t i = 0; i < from->triangle_count && number != MODEL_NONE; i++) {
        const uint32_t *corners = &from->indices[3 * i];
        const model_material *material = &source->materials.items[from->materials[i]];
        const surface kind = surface_of(material);
        layout l = {{.kind = kind, .gain = 1}, .lengths = {1, 1}};
        if (is_shading(kind)) {
            l = lay_shading(kind, face_normal(from, i));
        } else if (has_picture(kind)) {
            l = lay_face(kind, face_normal(from, i), heft_subtract(bounds.high, bounds.low), tint,
                         ledges);
        } else if (kind == SURFACE_EMBER) {
            memcpy(l.swatch.glow, from->vertices[corners[0]].colour, sizeof l.swatch.glow);
        }
        for (size_t k = 0; k < 3; k++) {
            const mesh_vertex v = lay_vertex(from->vertices[corners[k]], &l, tint);
            uint32_t *copy = &copies[corners[k]];
            if (!*copy || to->vertices[*copy - 1].uv.x != v.uv.x ||
                to->vertices[*copy - 1].uv.y != v.uv.y) {
                *copy = mesh_add_vertex(to, v) + 1;
            }
            if (to->skin) {
                to->skin[*copy - 1] = from->skin[corners[k]];
            }
        }
        number = use_material(b, &l.swatch, material, error);
        mesh_add_triangle(to, copies[corners[0]] - 1, copies[corners[1]] - 1,
                          copies[corners[2]] - 1, number);
        if (kind == SURFACE_LEAVES && material->double_sided) { // both sides have one normal
            mesh_add_triangle(to, copies[corners[0]] - 1, copies[corners[2]] - 1,
                              copies[corners[1]] - 1, number);
        }
    }
    free(copies);
    return number != MODEL_NONE;
}

void bakery_free(bakery *b) {
    swatch_painter_free(&b->painter);
    model_free(&b->result);
    free(b->materials.items);
}
