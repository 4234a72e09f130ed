#include "files/model.h"

#include "files/number.h"

#include <stdio.h>

static void free_rig(model *m) {
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        free(m->nodes.items[i].name);
    }
    for (uint32_t i = 0; i < m->clips.count; i++) {
        model_clip *clip = &m->clips.items[i];
        for (uint32_t k = 0; k < clip->track_count; k++) {
            free(clip->tracks[k].position.keys);
            free(clip->tracks[k].rotation.keys);
            free(clip->tracks[k].scale.keys);
        }
        free(clip->tracks);
        free(clip->name);
    }
    free(m->nodes.items);
    free(m->joints.items);
    free(m->clips.items);
}

static void release_texture(model_texture *texture) {
    if (!texture->owners || --*texture->owners == 0) {
        free(texture->pixels);
        free(texture->encoded);
        free(texture->owners);
    }
}

static model_texture copy_texture(model_texture texture) {
    if (texture.owners) {
        ++*texture.owners;
        return texture;
    }
    texture.pixels = memory_copy(texture.pixels, (size_t)texture.width * texture.height, 4);
    if (texture.encoded) {
        texture.encoded = memory_copy(texture.encoded, texture.encoded_size, 1);
    }
    return texture;
}

void model_share_texture(model_texture *texture, const model_texture *same) {
    const model_texture share = copy_texture(*same);
    release_texture(texture);
    *texture = share;
}

void model_free(model *m) {
    mesh_free(&m->mesh);
    for (uint32_t i = 0; i < m->materials.count; i++) {
        free(m->materials.items[i].name);
        free(m->materials.items[i].gltf);
    }
    for (uint32_t i = 0; i < m->textures.count; i++) {
        release_texture(&m->textures.items[i]);
    }
    for (uint32_t i = 0; i < m->parts.count; i++) {
        free(m->parts.items[i].name);
    }
    for (uint32_t i = 0; i < m->warnings.count; i++) {
        free(m->warnings.items[i]);
    }
    free(m->materials.items);
    free(m->textures.items);
    free(m->parts.items);
    free(m->warnings.items);
    free_rig(m);
    *m = (model){0};
}

void model_print_warnings(const model *m) {
    for (uint32_t i = 0; i < m->warnings.count; i++) {
        failure_warn("%s", m->warnings.items[i]);
    }
}

bool model_check_extent(mesh_bounds bounds, heft_vec3 scale, failure *error) {
    const float ends[] = {bounds.low.x * scale.x,  bounds.low.y * scale.y,
                          bounds.low.z * scale.z,  bounds.high.x * scale.x,
                          bounds.high.y * scale.y, bounds.high.z * scale.z};
    float farthest = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        farthest = heft_max(farthest, fabsf(ends[i]));
    }
    return farthest <= FARTHEST_COORDINATE ||
           FAIL(error, "the model reaches %g m from its origin, past the limit of 10 km", farthest);
}

model_material *model_add_material(model *m, const char *name, float red, float green, float blue) {
    model_material *material = LIST_APPEND(m->materials);
    *material = (model_material){
        .name = memory_copy_text(name), .colour = {red, green, blue, 1}, .roughness = 0.8f};
    return material;
}

uint32_t model_swap_uv_set(const model_material *material, uint32_t set) {
    if (set == 0) {
        return material->swapped_uv_set;
    }
    return set == material->swapped_uv_set ? 0 : set;
}

heft_vec2 model_map_uv(const model_map *map, const mesh_vertex *vertex) {
    const heft_vec2 uv = mesh_vertex_uv(vertex, map->uv_set);
    const float(*m)[3] = map->uv_matrix;
    if (!map->transformed) {
        return uv;
    }
    return (heft_vec2){m[0][0] * uv.x + m[0][1] * uv.y + m[0][2],
                       m[1][0] * uv.x + m[1][1] * uv.y + m[1][2]};
}

const model_joint *model_main_joint(const model *m, uint32_t vertex) {
    const mesh_skin *skin = &m->mesh.skin[vertex];
    int best = 0;
    for (int i = 1; i < 4; i++) {
        if (skin->weights[i] > skin->weights[best]) {
            best = i;
        }
    }
    return &m->joints.items[skin->joints[best]];
}

void model_end_part(model *m, const char *name) {
    model_part part = {.name = memory_copy_text(name)};
    if (m->parts.count) {
        const model_part *last = &m->parts.items[m->parts.count - 1];
        part.first_vertex = last->first_vertex + last->vertex_count;
        part.first_triangle = last->first_triangle + last->triangle_count;
    }
    part.vertex_count = m->mesh.vertex_count - part.first_vertex;
    part.triangle_count = m->mesh.triangle_count - part.first_triangle;
    *LIST_APPEND(m->parts) = part;
}

uint32_t model_append_materials(model *m, const model *other) {
    const uint32_t first = m->materials.count;
    for (uint32_t i = 0; i < other->materials.count; i++) {
        model_material material = other->materials.items[i];
        material.name = material.name ? memory_copy_text(material.name) : NULL;
        material.gltf = material.gltf ? memory_copy_text(material.gltf) : NULL;
        material.first_texture += m->textures.count;
        for (size_t k = 0; k < MODEL_MAP_COUNT; k++) {
            material.maps[k].texture += m->textures.count;
        }
        *LIST_APPEND(m->materials) = material;
    }
    for (uint32_t i = 0; i < other->textures.count; i++) {
        *LIST_APPEND(m->textures) = copy_texture(other->textures.items[i]);
    }
    return first;
}

model model_copy(const model *m) {
    model copy = {0};
    mesh_append(&copy.mesh, &m->mesh, model_append_materials(&copy, m));
    for (uint32_t i = 0; i < m->parts.count; i++) {
        model_part part = m->parts.items[i];
        part.name = memory_copy_text(part.name);
        *LIST_APPEND(copy.parts) = part;
    }
    return copy;
}

mesh model_copy_part(const model *m, uint32_t part) {
    const model_part *p = &m->parts.items[part];
    mesh copy = {0};
    mesh_reserve(&copy, p->vertex_count, p->triangle_count);
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        mesh_add_vertex(&copy, m->mesh.vertices[p->first_vertex + i]);
    }
    for (size_t i = p->first_triangle; i < (size_t)p->first_triangle + p->triangle_count; i++) {
        const uint32_t *corners = &m->mesh.indices[3 * i];
        mesh_add_triangle(&copy, corners[0] - p->first_vertex, corners[1] - p->first_vertex,
                          corners[2] - p->first_vertex, m->mesh.materials[i]);
    }
    return copy;
}
