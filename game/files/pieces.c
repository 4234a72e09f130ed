#include "files/pieces.h"

#include "files/uv_sets.h"

#include <heft/rough.h>

#include <stdio.h>
#include <string.h>

#define GAMMA 2.2f
#define CUT_PALENESS 0.12f // how far a cut face's colour is from the surface's, toward white
#define CUT_GAIN 1.25f
#define LIGHT_SURFACE 0.45f // linear; paler than this, a paler cut would not show
#define CUT_OF_LIGHT_SURFACE heft_v3(0.5f, 0.26f, 0.13f)

static heft_colour *gather_colours(const mesh *m) {
    const bool coloured = mesh_has_colours(m);
    heft_colour *colours = coloured ? memory_take(m->vertex_count, sizeof *colours) : NULL;
    for (uint32_t i = 0; coloured && i < m->vertex_count; i++) {
        const uint8_t *c = m->vertices[i].colour;
        colours[i] = (heft_colour){(float)c[0] / UINT8_MAX, (float)c[1] / UINT8_MAX,
                                   (float)c[2] / UINT8_MAX, (float)c[3] / UINT8_MAX};
    }
    return colours;
}

static heft_mesh view_of(const mesh *m, const heft_colour *colours) {
    return (heft_mesh){.positions = {&m->vertices->position, sizeof *m->vertices},
                       .normals = {&m->vertices->normal, sizeof *m->vertices},
                       .uvs = {&m->vertices->uv, sizeof *m->vertices},
                       .colours = {colours, 0},
                       .indices = m->indices,
                       .materials = m->materials,
                       .vertex_count = m->vertex_count,
                       .triangle_count = m->triangle_count};
}

heft_status pieces_prepare(const mesh *m, const heft_fracture_def *def, heft_solid **solid,
                           heft_repairs *repairs) {
    if (m->triangle_count == 0) {
        *solid = NULL;
        return HEFT_ERROR_EMPTY_MESH;
    }
    heft_colour *colours = gather_colours(m);
    const heft_mesh view = view_of(m, colours);
    const heft_status status = heft_solid_prepare(&view, def, NULL, solid, repairs);
    free(colours);
    return status;
}

mesh pieces_copy_mesh(const heft_piece *piece, uint32_t cut_material) {
    mesh m = {0};
    mesh_reserve(&m, piece->vertex_count, piece->triangle_count);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const heft_vertex *v = &piece->vertices[i];
        const heft_colour c = piece->colours ? piece->colours[i] : (heft_colour){1, 1, 1, 1};
        mesh_add_vertex(&m, (mesh_vertex){v->position,
                                          v->normal,
                                          v->uv,
                                          {mesh_colour_byte(c.red), mesh_colour_byte(c.green),
                                           mesh_colour_byte(c.blue), mesh_colour_byte(c.alpha)}});
    }
    for (size_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t *corners = &piece->indices[3 * i];
        const uint32_t material = piece->materials[i];
        mesh_add_triangle(&m, corners[0], corners[1], corners[2],
                          material == HEFT_CUT_MATERIAL ? cut_material : material);
    }
    return m;
}

mesh pieces_copy_section(const heft_section_mesh *section, uint32_t cut_material) {
    const heft_mesh *view = &section->mesh;
    const heft_piece faces = {.vertices = view->positions.data,
                              .colours = view->colours.data,
                              .indices = view->indices,
                              .materials = view->materials,
                              .vertex_count = view->vertex_count,
                              .triangle_count = view->triangle_count};
    return pieces_copy_mesh(&faces, cut_material);
}

mesh pieces_roughen(const mesh *m, float depth) {
    mesh result = {0};
    if (depth == 0.0f || m->triangle_count == 0) {
        return result;
    }
    heft_fracture_def def = heft_fracture_default_def();
    def.rough_depth = depth;
    heft_colour *colours = gather_colours(m);
    const heft_mesh view = view_of(m, colours);
    heft_rough_mesh *rough;
    if (heft_roughen(&view, &def, NULL, &rough) == HEFT_OK) {
        const heft_piece piece = {rough->vertices,
                                  rough->colours,
                                  rough->indices,
                                  rough->materials,
                                  .vertex_count = rough->vertex_count,
                                  .triangle_count = rough->triangle_count};
        result = pieces_copy_mesh(&piece, HEFT_CUT_MATERIAL);
    }
    heft_rough_mesh_release(rough);
    free(colours);
    return result;
}

// Linear RGB, with the texture taken at the triangle's middle.
static heft_vec3 triangle_colour(const model *source, size_t triangle) {
    const uint32_t *corners = &source->mesh.indices[3 * triangle];
    const mesh_vertex *v = source->mesh.vertices;
    const model_material *material = &source->materials.items[source->mesh.materials[triangle]];
    float rgb[3];
    for (size_t k = 0; k < 3; k++) {
        rgb[k] = material->colour[k] * (float)v[corners[0]].colour[k] / UINT8_MAX;
    }
    const model_map *map = &material->maps[MODEL_MAP_COLOUR];
    if (map->used) {
        const model_texture *t = &source->textures.items[map->texture];
        float across = 0, down = 0;
        for (size_t k = 0; k < 3; k++) {
            const heft_vec2 uv = model_map_uv(map, &v[corners[k]]);
            across += isfinite(uv.x) ? uv.x / 3 : 0;
            down += isfinite(uv.y) ? uv.y / 3 : 0;
        }
        const size_t x = (size_t)((across - floorf(across)) * (float)t->width) % t->width;
        const size_t y = (size_t)((down - floorf(down)) * (float)t->height) % t->height;
        for (size_t k = 0; k < 3; k++) {
            rgb[k] *= powf((float)t->pixels[4 * (y * t->width + x) + k] / UINT8_MAX, GAMMA);
        }
    }
    return heft_v3(rgb[0], rgb[1], rgb[2]);
}

heft_vec3 pieces_mean_colour(const model *source) {
    const mesh *m = &source->mesh;
    heft_vec3 sum = {0, 0, 0};
    float total = 0;
    for (size_t i = 0; i < m->triangle_count; i++) {
        const float area = heft_length(mesh_triangle_area_vector(m, i));
        sum = heft_add_scaled(sum, triangle_colour(source, i), area);
        total += area;
    }
    return heft_scale(sum, total > 0 ? 1 / total : 0);
}

static heft_vec3 cut_colour(const model *source) {
    const heft_vec3 mean = pieces_mean_colour(source);
    if (heft_min(mean.x, heft_min(mean.y, mean.z)) > LIGHT_SURFACE) {
        return CUT_OF_LIGHT_SURFACE;
    }
    const heft_vec3 pale = heft_lerp(heft_scale(mean, CUT_GAIN), heft_v3(1, 1, 1), CUT_PALENESS);
    return heft_v3(heft_min(pale.x, 1), heft_min(pale.y, 1), heft_min(pale.z, 1));
}

// A piece that is broken again has one already.
static uint32_t use_cut_material(model *result, const model *source) {
    for (uint32_t i = 0; i < result->materials.count; i++) {
        if (strcmp(result->materials.items[i].name, PIECES_CUT_NAME) == 0) {
            return i;
        }
    }
    const heft_vec3 colour = cut_colour(source);
    model_add_material(result, PIECES_CUT_NAME, colour.x, colour.y, colour.z)->roughness = 1;
    return result->materials.count - 1;
}

model pieces_make_model(const model *source, const mesh *meshes, uint32_t count,
                        uint32_t piece_count) {
    model result = {0};
    model_append_materials(&result, source);
    const uint32_t cut = use_cut_material(&result, source);
    uv_source *more_uvs = uv_source_create(&source->mesh);
    for (uint32_t i = 0; i < count; i++) {
        mesh piece = {0};
        mesh_append(&piece, &meshes[i], 0);
        for (uint32_t k = 0; k < piece.triangle_count; k++) {
            if (piece.materials[k] == HEFT_CUT_MATERIAL) {
                piece.materials[k] = cut;
            }
        }
        uv_sets_restore(more_uvs, &piece, cut);
        char name[32];
        snprintf(name, sizeof name, i < piece_count ? "piece_%u" : "standing_%u",
                 i < piece_count ? i : i - piece_count);
        mesh_append(&result.mesh, &piece, 0);
        model_end_part(&result, name);
        mesh_free(&piece);
    }
    uv_source_free(more_uvs);
    return result;
}
