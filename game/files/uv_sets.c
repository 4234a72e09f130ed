// Each triangle on a piece's surface lies within one of the source's, and takes its UVs from that
// one's plane. It is found as the triangle of the same material that is nearest to its middle, in a
// tree of boxes that halves the list of triangles at each level.
#include "files/uv_sets.h"

#include "base/memory.h"

#define FACING_AWAY 1e-4f // of the mesh's size: so the two sides of a sheet each find their own
#define SAME_UV 1e-4f

typedef struct sorted_triangle {
    float key;
    uint32_t index;
} sorted_triangle;

// The node for a range of `order` is its middle triangle, with the box of the whole range.
struct uv_source {
    const mesh *mesh;
    sorted_triangle *order;
    mesh_bounds *boxes;
};

typedef struct search {
    heft_vec3 point, normal;
    uint32_t material;
    float penalty;  // m
    float distance; // m, to the best so far
    uint32_t best;
} search;

static const mesh_vertex *corner_of(const mesh *m, uint32_t triangle, size_t k) {
    return &m->vertices[m->indices[3 * (size_t)triangle + k]];
}

static heft_vec3 blend_corners(const mesh *m, uint32_t triangle, heft_vec3 weights) {
    heft_vec3 sum = heft_scale(corner_of(m, triangle, 0)->position, weights.x);
    sum = heft_add_scaled(sum, corner_of(m, triangle, 1)->position, weights.y);
    return heft_add_scaled(sum, corner_of(m, triangle, 2)->position, weights.z);
}

static heft_vec3 middle_of(const mesh *m, uint32_t triangle) {
    return blend_corners(m, triangle, heft_v3(1.0f / 3, 1.0f / 3, 1.0f / 3));
}

// The barycentric coordinates of a point's foot on the plane. Not finite where there is no area.
static heft_vec3 weights_at(const mesh *m, uint32_t triangle, heft_vec3 point) {
    const heft_vec3 a = corner_of(m, triangle, 0)->position,
                    normal = mesh_triangle_area_vector(m, triangle);
    const heft_vec3 ab = heft_subtract(corner_of(m, triangle, 1)->position, a);
    const heft_vec3 ac = heft_subtract(corner_of(m, triangle, 2)->position, a);
    const heft_vec3 ap = heft_subtract(point, a);
    const float b = heft_dot(heft_cross(ap, ac), normal) / heft_dot(normal, normal);
    const float c = heft_dot(heft_cross(ab, ap), normal) / heft_dot(normal, normal);
    return heft_v3(1 - b - c, b, c);
}

static int compare_keys(const void *a, const void *b) {
    const sorted_triangle *first = a, *second = b;
    if (first->key != second->key) {
        return first->key < second->key ? -1 : 1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

static void build(uv_source *s, uint32_t first, uint32_t end) {
    if (first == end) {
        return;
    }
    const heft_vec3 start = corner_of(s->mesh, s->order[first].index, 0)->position;
    mesh_bounds box = {start, start};
    for (size_t i = 3 * (size_t)first; i < 3 * (size_t)end; i++) {
        mesh_bounds_widen(&box, corner_of(s->mesh, s->order[i / 3].index, i % 3)->position);
    }
    const heft_vec3 size = heft_subtract(box.high, box.low);
    const float longest = heft_max(size.x, heft_max(size.y, size.z));
    const heft_vec3 axis = {(float)(size.x == longest), (float)(size.y == longest),
                            (float)(size.z == longest)};
    for (uint32_t i = first; i < end; i++) {
        s->order[i].key = heft_dot(middle_of(s->mesh, s->order[i].index), axis);
    }
    qsort(s->order + first, end - first, sizeof *s->order, compare_keys);
    const uint32_t middle = (first + end) / 2;
    s->boxes[middle] = box;
    build(s, first, middle);
    build(s, middle + 1, end);
}

uv_source *uv_source_create(const mesh *m) {
    if (m->triangle_count == 0 || mesh_count_uv_sets(m) == 1) {
        return NULL;
    }
    uv_source *s = memory_take(1, sizeof *s);
    *s = (uv_source){m, memory_take(m->triangle_count, sizeof *s->order),
                     memory_take(m->triangle_count, sizeof *s->boxes)};
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        s->order[i].index = i;
    }
    build(s, 0, m->triangle_count);
    return s;
}

void uv_source_free(uv_source *source) {
    if (source) {
        free(source->order);
        free(source->boxes);
        free(source);
    }
}

static float distance_to_range(const uv_source *s, uint32_t first, uint32_t end, heft_vec3 p) {
    if (first == end) {
        return INFINITY;
    }
    const mesh_bounds *box = &s->boxes[(first + end) / 2];
    return heft_distance(p, heft_v3(heft_clamp(p.x, box->low.x, box->high.x),
                                    heft_clamp(p.y, box->low.y, box->high.y),
                                    heft_clamp(p.z, box->low.z, box->high.z)));
}

static void offer(const mesh *m, uint32_t triangle, search *q) {
    const heft_vec3 w = weights_at(m, triangle, q->point);
    if (m->materials[triangle] != q->material || !isfinite(w.x)) {
        return;
    }
    const heft_vec3 within = {heft_max(w.x, 0), heft_max(w.y, 0), heft_max(w.z, 0)};
    const heft_vec3 nearest =
        blend_corners(m, triangle, heft_scale(within, 1 / (within.x + within.y + within.z)));
    const bool away = heft_dot(mesh_triangle_area_vector(m, triangle), q->normal) < 0;
    const float distance = heft_distance(nearest, q->point) + (away ? q->penalty : 0);
    if (distance < q->distance) {
        q->distance = distance;
        q->best = triangle;
    }
}

static void find_nearest(const uv_source *s, uint32_t first, uint32_t end, search *q) {
    const uint32_t middle = (first + end) / 2;
    offer(s->mesh, s->order[middle].index, q);
    const uint32_t halves[2][2] = {{first, middle}, {middle + 1, end}};
    const float gaps[] = {distance_to_range(s, first, middle, q->point),
                          distance_to_range(s, middle + 1, end, q->point)};
    for (size_t i = 0; i < 2; i++) {
        const size_t half = gaps[1] < gaps[0] ? 1 - i : i;
        if (gaps[half] < q->distance) {
            find_nearest(s, halves[half][0], halves[half][1], q);
        }
    }
}

// Returns how far the vertex's UVs moved.
static float take_uvs(mesh_vertex *v, const mesh *m, uint32_t triangle) {
    const heft_vec3 w = weights_at(m, triangle, v->position);
    float moved = 0;
    for (size_t set = 0; set < COUNT_OF(v->more_uvs); set++) {
        const heft_vec2 a = corner_of(m, triangle, 0)->more_uvs[set];
        const heft_vec2 b = corner_of(m, triangle, 1)->more_uvs[set];
        const heft_vec2 c = corner_of(m, triangle, 2)->more_uvs[set];
        const heft_vec2 uv = {a.x + w.y * (b.x - a.x) + w.z * (c.x - a.x),
                              a.y + w.y * (b.y - a.y) + w.z * (c.y - a.y)};
        moved += fabsf(uv.x - v->more_uvs[set].x) + fabsf(uv.y - v->more_uvs[set].y);
        v->more_uvs[set] = uv;
    }
    return moved;
}

void uv_sets_restore(const uv_source *source, mesh *piece, uint32_t cut_material) {
    if (!source) {
        return;
    }
    const uint32_t count = source->mesh->triangle_count;
    const mesh_bounds all = source->boxes[count / 2];
    bool *restored = memory_take(piece->vertex_count, sizeof *restored);
    for (uint32_t t = 0; t < piece->triangle_count; t++) {
        search q = {middle_of(piece, t), mesh_triangle_area_vector(piece, t), piece->materials[t],
                    FACING_AWAY * heft_distance(all.low, all.high), INFINITY};
        if (q.material != cut_material) {
            find_nearest(source, 0, count, &q);
        }
        for (size_t k = 0; k < 3 && isfinite(q.distance); k++) {
            uint32_t *index = &piece->indices[3 * (size_t)t + k];
            mesh_vertex v = piece->vertices[*index];
            const float moved = take_uvs(&v, source->mesh, q.best);
            if (!restored[*index]) {
                restored[*index] = true;
                piece->vertices[*index] = v;
            } else if (moved > SAME_UV) { // a seam that only these sets have
                *index = mesh_add_vertex(piece, v);
            }
        }
    }
    free(restored);
}
