#include "files/mesh.h"

#include "base/memory.h"

#include <string.h>

void mesh_reserve(mesh *m, uint32_t vertices, uint32_t triangles) {
    const size_t vertex_total = (size_t)m->vertex_count + vertices;
    const size_t triangle_total = (size_t)m->triangle_count + triangles;
    if (m->skin) {
        uint32_t capacity = m->vertex_capacity;
        m->skin = memory_grow(m->skin, &capacity, vertex_total, sizeof *m->skin);
    }
    m->vertices = memory_grow(m->vertices, &m->vertex_capacity, vertex_total, sizeof *m->vertices);
    uint32_t capacity = m->triangle_capacity;
    m->indices = memory_grow(m->indices, &capacity, triangle_total, 3 * sizeof *m->indices);
    m->materials =
        memory_grow(m->materials, &m->triangle_capacity, triangle_total, sizeof *m->materials);
}

heft_vec3 mesh_triangle_area_vector(const mesh *m, size_t triangle) {
    const uint32_t *corners = &m->indices[3 * triangle];
    return mesh_area_vector(m->vertices[corners[0]].position, m->vertices[corners[1]].position,
                            m->vertices[corners[2]].position);
}

uint32_t mesh_add_vertex(mesh *m, mesh_vertex vertex) {
    if (m->vertex_count >= m->vertex_capacity) {
        mesh_reserve(m, 1, 0);
    }
    if (m->skin) {
        m->skin[m->vertex_count] = (mesh_skin){0};
    }
    m->vertices[m->vertex_count] = vertex;
    return m->vertex_count++;
}

void mesh_add_triangle(mesh *m, uint32_t a, uint32_t b, uint32_t c, uint32_t material) {
    if (m->triangle_count >= m->triangle_capacity) {
        mesh_reserve(m, 0, 1);
    }
    uint32_t *corners = &m->indices[3 * (size_t)m->triangle_count];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    m->materials[m->triangle_count++] = material;
}

void mesh_append(mesh *m, const mesh *other, uint32_t first_material) {
    const uint32_t first = m->vertex_count;
    mesh_reserve(m, other->vertex_count, other->triangle_count);
    for (uint32_t i = 0; i < other->vertex_count; i++) {
        mesh_add_vertex(m, other->vertices[i]);
    }
    for (size_t i = 0; i < other->triangle_count; i++) {
        const uint32_t *corners = &other->indices[3 * i];
        mesh_add_triangle(m, first + corners[0], first + corners[1], first + corners[2],
                          first_material + other->materials[i]);
    }
}

void mesh_free(mesh *m) {
    free(m->vertices);
    free(m->skin);
    free(m->indices);
    free(m->materials);
    *m = (mesh){0};
}

static heft_vec3 stretch(heft_vec3 v, heft_vec3 scale) {
    return heft_v3(v.x * scale.x, v.y * scale.y, v.z * scale.z);
}

void mesh_transform(mesh *m, heft_vec3 scale, heft_transform transform) {
    const heft_vec3 inverse = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        mesh_vertex *v = &m->vertices[i];
        v->position = heft_transform_point(transform, stretch(v->position, scale));
        v->normal = heft_rotate(transform.rotation, heft_normalize(stretch(v->normal, inverse)));
    }
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    for (size_t i = 0; mirrored && i < m->triangle_count; i++) {
        const uint32_t second = m->indices[3 * i + 1];
        m->indices[3 * i + 1] = m->indices[3 * i + 2];
        m->indices[3 * i + 2] = second;
    }
}

mesh_bounds mesh_measure(const mesh *m) {
    mesh_bounds b = {0};
    if (m->vertex_count) {
        b.low = b.high = m->vertices[0].position;
    }
    for (uint32_t i = 1; i < m->vertex_count; i++) {
        mesh_bounds_widen(&b, m->vertices[i].position);
    }
    return b;
}

// Rounds by counting halves: calls to lroundf were an eighth of a crate's break.
uint8_t mesh_colour_byte(float channel) {
    if (isnan(channel)) {
        return UINT8_MAX;
    }
    const int halves = (int)(2 * UINT8_MAX * heft_clamp(channel, 0, 1));
    return (uint8_t)((halves + 1) / 2);
}

bool mesh_has_colours(const mesh *m) {
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        const uint8_t *c = m->vertices[i].colour;
        if ((c[0] & c[1] & c[2] & c[3]) != UINT8_MAX) {
            return true;
        }
    }
    return false;
}

uint32_t mesh_count_uv_sets(const mesh *m) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        for (uint32_t set = count; set < MESH_UV_SETS; set++) {
            const heft_vec2 uv = mesh_vertex_uv(&m->vertices[i], set);
            if (uv.x != 0 || uv.y != 0) {
                count = set + 1;
            }
        }
    }
    return count;
}
