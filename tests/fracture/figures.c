#include "figures.h"

static uint32_t add_vertex(mesh *m, heft_vec3 position, heft_vec3 normal, heft_vec2 uv) {
    return mesh_add_vertex(m, (mesh_vertex){position, normal, uv, {255, 255, 255, 255}});
}

void figure_box(mesh *m, heft_vec3 centre, heft_vec3 size, uint32_t material) {
    static const heft_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int face = 0; face < 6; face++) {
        const heft_vec3 normal = heft_scale(axes[face / 2], face % 2 ? 1.0f : -1.0f);
        const heft_vec3 right = axes[(face / 2 + 1) % 3];
        const heft_vec3 up = heft_cross(normal, right);
        const uint32_t first = m->vertex_count;
        for (int i = 0; i < 4; i++) {
            const heft_vec3 side = heft_add_scaled(normal, right, i % 2 ? 1.0f : -1.0f);
            const heft_vec3 corner =
                heft_scale(heft_add_scaled(side, up, i / 2 ? 1.0f : -1.0f), 0.5f);
            const heft_vec3 at =
                heft_add(centre, heft_v3(corner.x * size.x, corner.y * size.y, corner.z * size.z));
            add_vertex(m, at, normal, (heft_vec2){at.x, at.y});
        }
        mesh_add_triangle(m, first, first + 1, first + 3, material);
        mesh_add_triangle(m, first, first + 3, first + 2, material);
    }
}

static heft_vec3 surface_normal(figure_shape *shape, float u, float v) {
    const float step = 1e-3f;
    const float inner = heft_clamp(v, 2.0f * step, 1.0f - 2.0f * step);
    return heft_normalize(
        heft_cross(heft_subtract(shape(u + step, inner), shape(u - step, inner)),
                   heft_subtract(shape(u, inner + step), shape(u, inner - step))));
}

void figure_surface(mesh *m, figure_shape *shape, uint32_t columns, uint32_t rows) {
    const uint32_t first = m->vertex_count;
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            const heft_vec2 uv = {(float)column / (float)columns, (float)row / (float)rows};
            add_vertex(m, shape(uv.x, uv.y), surface_normal(shape, uv.x, uv.y), uv);
        }
    }
    for (uint32_t i = 0; i < rows * columns; i++) {
        const uint32_t low = first + i + i / columns;
        const uint32_t high = low + columns + 1;
        mesh_add_triangle(m, low, low + 1, high + 1, 0);
        mesh_add_triangle(m, low, high + 1, high, 0);
    }
}

static float turn_of(float share) {
    return share == 1.0f ? 0.0f : 2.0f * HEFT_PI * share;
}

static heft_vec3 revolve(float u, float radius, float height) {
    return heft_v3(radius * heft_sin(turn_of(u)), height, radius * heft_cos(turn_of(u)));
}

heft_vec3 figure_sphere(float u, float v) {
    return revolve(u, v == 1.0f ? 0.0f : heft_sin(HEFT_PI * v), -heft_cos(HEFT_PI * v));
}

heft_vec3 figure_torus(float u, float v) {
    return revolve(u, 1.0f + 0.25f * heft_cos(turn_of(v)), 0.25f * heft_sin(turn_of(v)));
}

heft_vec3 figure_vase(float u, float v) {
    const float radius = 0.3f + 0.2f * heft_sin(turn_of(v));
    return revolve(u, v == 0.0f || v == 1.0f ? 0.0f : radius, heft_clamp(v, 0.05f, 0.95f));
}

heft_vec3 figure_rock(float u, float v) {
    const heft_vec3 p = figure_sphere(u, v);
    const float bumps = heft_sin(5.0f * p.x + 1.0f) * heft_sin(4.0f * p.y) * heft_cos(6.0f * p.z);
    return heft_scale(p, 1.0f + 0.3f * bumps);
}

static heft_vec3 knot_path(float angle) {
    return heft_v3(heft_sin(angle) + 2.0f * heft_sin(2.0f * angle), -heft_sin(3.0f * angle),
                   heft_cos(angle) - 2.0f * heft_cos(2.0f * angle));
}

heft_vec3 figure_knot(float u, float v) {
    const heft_vec3 at = knot_path(turn_of(u));
    const heft_vec3 ahead = heft_normalize(heft_subtract(knot_path(turn_of(u) + 0.01f), at));
    const heft_vec3 out = heft_normalize(heft_cross(ahead, heft_v3(0, 1, 0)));
    const heft_vec3 beside = heft_add_scaled(at, out, 0.4f * heft_cos(turn_of(v)));
    return heft_add_scaled(beside, heft_cross(out, ahead), 0.4f * heft_sin(turn_of(v)));
}

heft_vec3 figure_pane(float u, float v) {
    return heft_v3(2.0f * u - 1.0f, v - 0.5f, 0.0f);
}

heft_vec3 figure_banner(float u, float v) {
    return heft_add(figure_pane(u, v), heft_v3(0, 0, 0.15f * heft_sin(9.0f * u + 2.0f * v)));
}

void figure_reverse(mesh *m, uint32_t first) {
    for (uint32_t i = first; i < m->triangle_count; i++) {
        const uint32_t second = m->indices[3 * i + 1];
        m->indices[3 * i + 1] = m->indices[3 * i + 2];
        m->indices[3 * i + 2] = second;
    }
}
