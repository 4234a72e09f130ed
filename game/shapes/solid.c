#include "shapes/solid.h"

#include <heft/random.h>

#include <string.h>

uint32_t solid_point(solid *s, heft_vec3 point) {
    *LIST_APPEND(s->points) = point;
    return s->points.count - 1;
}

void solid_triangle(solid *s, uint32_t a, uint32_t b, uint32_t c, uint32_t rgb) {
    if (a != b && b != c && c != a) {
        *LIST_APPEND(s->faces) = (solid_face){{a, b, c}, rgb};
    }
}

void solid_quad(solid *s, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t rgb) {
    solid_triangle(s, a, b, c, rgb);
    solid_triangle(s, a, c, d, rgb);
}

static void place_points(solid *s, const kit *k) {
    heft_random random = heft_random_seed(k->model->mesh.vertex_count);
    for (uint32_t i = 0; i < s->points.count; i++) {
        heft_vec3 p = s->points.items[i];
        p.x += heft_random_range(&random, -k->roughen, k->roughen);
        p.y += heft_random_range(&random, -k->roughen, k->roughen);
        p.z += heft_random_range(&random, -k->roughen, k->roughen);
        p = heft_v3(p.x * k->scale.x, p.y * k->scale.y, p.z * k->scale.z);
        s->points.items[i] = heft_transform_point(k->frame, p);
    }
}

// The edge that leaves a face's corner.
static heft_vec3 edge_of(const solid *s, const solid_face *face, uint32_t corner) {
    return heft_subtract(s->points.items[face->corners[(corner + 1) % 3]],
                         s->points.items[face->corners[corner % 3]]);
}

static heft_vec3 area_of(const solid *s, const solid_face *face) {
    return heft_cross(edge_of(s, face, 0), edge_of(s, face, 1));
}

static void turn_outward(solid *s) {
    float volume = 0.0f;
    for (uint32_t i = 0; i < s->faces.count; i++) {
        const solid_face *face = &s->faces.items[i];
        volume += heft_dot(area_of(s, face),
                           heft_subtract(s->points.items[face->corners[0]], s->points.items[0]));
    }
    for (uint32_t i = 0; volume < 0.0f && i < s->faces.count; i++) {
        uint32_t *corners = s->faces.items[i].corners;
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

// A face's corner, chained to the others at its point.
typedef struct corner {
    heft_vec3 normal; // the face's
    float angle;
    uint32_t next; // plus 1; 0 ends the chain
    uint32_t vertex;
} corner;

static corner *chain_corners(const solid *s, uint32_t *first) {
    corner *corners = memory_take(3 * (size_t)s->faces.count, sizeof *corners);
    for (uint32_t i = 0; i < 3 * s->faces.count; i++) {
        const solid_face *face = &s->faces.items[i / 3];
        const float cosine =
            -heft_dot(heft_normalize(edge_of(s, face, i)), heft_normalize(edge_of(s, face, i + 2)));
        const uint32_t point = face->corners[i % 3];
        corners[i] =
            (corner){heft_normalize(area_of(s, face)), heft_acos(cosine), first[point], MODEL_NONE};
        first[point] = i + 1;
    }
    return corners;
}

static heft_vec3 creased_normal(const corner *corners, uint32_t first, heft_vec3 own,
                                float crease) {
    const float least_cosine = heft_cos(crease) - 1e-4f;
    heft_vec3 sum = {0};
    for (uint32_t i = first; i != 0; i = corners[i - 1].next) {
        if (heft_dot(corners[i - 1].normal, own) >= least_cosine) {
            sum = heft_add_scaled(sum, corners[i - 1].normal, corners[i - 1].angle);
        }
    }
    return heft_length(sum) > 1e-6f ? heft_normalize(sum) : heft_v3(0.0f, 1.0f, 0.0f);
}

static uint32_t share_vertex(mesh *m, const corner *corners, uint32_t first, mesh_vertex vertex) {
    for (uint32_t i = first; i != 0; i = corners[i - 1].next) {
        const uint32_t known = corners[i - 1].vertex;
        if (known != MODEL_NONE && heft_dot(m->vertices[known].normal, vertex.normal) > 0.9999f &&
            memcmp(m->vertices[known].colour, vertex.colour, sizeof vertex.colour) == 0) {
            return known;
        }
    }
    return mesh_add_vertex(m, vertex);
}

static uint8_t to_byte(float share) {
    return (uint8_t)(share * 255.0f + 0.5f);
}

void solid_finish(solid *s, const kit *k) {
    place_points(s, k);
    turn_outward(s);
    mesh *m = &k->model->mesh;
    const uint32_t material = surface_material(k->model, k->stuff);
    uint32_t *first = memory_take(s->points.count, sizeof *first);
    corner *corners = chain_corners(s, first);
    for (uint32_t i = 0; i < s->faces.count; i++) {
        const solid_face *face = &s->faces.items[i];
        const heft_vec3 colour = colour_of(face->rgb != 0 ? face->rgb : k->rgb);
        corner *own = &corners[3 * i];
        for (uint32_t j = 0; j < 3; j++) {
            const uint32_t point = face->corners[j];
            const mesh_vertex vertex = {
                .position = s->points.items[point],
                .normal = creased_normal(corners, first[point], own[j].normal, k->crease),
                .colour = {to_byte(colour.x), to_byte(colour.y), to_byte(colour.z),
                           to_byte(k->stiffness)}};
            own[j].vertex = share_vertex(m, corners, first[point], vertex);
        }
        mesh_add_triangle(m, own[0].vertex, own[1].vertex, own[2].vertex, material);
    }
    free(corners);
    free(first);
    free(s->points.items);
    free(s->faces.items);
}
