// Takes in the host's arrays.
#include "mesh/draft.h"
#include "mesh/view.h"

#include <string.h>

// Triangles are ordered by a curve through a grid with this many bits an axis.
#define READ_CURVE_BITS 10
#define READ_CURVE_SIDE (1u << READ_CURVE_BITS)
// Fewer than this gain nothing from an order.
#define READ_FEWEST_ORDERED 64u
// A power of two above the most vertices.
#define READ_VERTEX_RANGE (1u << 23)

_Static_assert(3 * HEFT_MAX_FRACTURE_TRIANGLES < READ_VERTEX_RANGE, "a vertex's number must fit");

static heft_status read_vertices(heft_draft *draft, const heft_mesh *mesh) {
    const uint32_t count = mesh->vertex_count;
    draft->has_colours = mesh->colours.data != NULL;
    if (!draft_reserve(draft, mesh->triangle_count, count)) {
        return draft->pool->status;
    }
    draft->vertices.count = count;
    draft->colours.count = draft->has_colours ? count : 0;
    for (uint32_t i = 0; i < count; i++) {
        POOL_PUSH(draft->sources) = i;
    }
    return heft_view_read(mesh, draft->vertices.items, draft->colours.items);
}

// Also finds the bounds, of the vertices in use.
static heft_status read_check_indices(heft_draft *draft, const heft_mesh *mesh) {
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t index = view_index(mesh, i);
        if (index >= mesh->vertex_count) {
            return HEFT_ERROR_INDEX;
        }
        bounds = bounds_add(bounds, draft->vertices.items[index].position);
    }
    draft->bounds = bounds;
    return bounds_size(bounds) > 0.0 ? HEFT_OK : HEFT_ERROR_EMPTY_MESH;
}

// Puts two zeros after each of ten bits.
static uint32_t read_spread_bits(double place) {
    uint32_t bits = (uint32_t)place;
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

// Sorts by the upper half of each key, a digit at a time. Returns which array holds the result.
static uint64_t *read_sort(uint64_t *keys, uint64_t *spare, uint32_t count) {
    for (int shift = 32; shift < 32 + 3 * READ_CURVE_BITS; shift += READ_CURVE_BITS) {
        uint32_t starts[READ_CURVE_SIDE] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(keys[i] >> shift) % READ_CURVE_SIDE]++;
        }
        heft_sizes_to_starts(starts, READ_CURVE_SIDE);
        for (uint32_t i = 0; i < count; i++) {
            spare[starts[(keys[i] >> shift) % READ_CURVE_SIDE]++] = keys[i];
        }
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

// The triangles along Morton's curve, in the lower half of each key. Neighbours in space are then
// neighbours in memory, and mostly in the same cell. `keys` has room for twice the triangles.
static const uint64_t *read_order(const heft_draft *draft, const heft_mesh *mesh, uint64_t *keys) {
    const double scale = (READ_CURVE_SIDE - 1) / (3.0 * bounds_size(draft->bounds));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        dvec at = {0};
        for (uint32_t k = 0; k < 3; k++) {
            const heft_vec3 corner = draft->vertices.items[view_index(mesh, 3 * i + k)].position;
            at = dvec_add_scaled(at, dvec_between(draft->bounds.low, corner), scale);
        }
        const uint32_t code =
            read_spread_bits(at.x) | read_spread_bits(at.y) << 1 | read_spread_bits(at.z) << 2;
        keys[i] = (uint64_t)code << 32 | i;
    }
    const uint32_t count = mesh->triangle_count;
    return count < READ_FEWEST_ORDERED ? keys : read_sort(keys, keys + count, count);
}

// The first vertex at this one's position, from a table that holds each such vertex's number under
// the high bits of its hash. They spare a look at the position of nearly every other.
static uint32_t read_first_equal(const heft_vertex *vertices, uint32_t *table, uint32_t size,
                                 uint32_t vertex, uint32_t hash) {
    const heft_vec3 position = vertices[vertex].position;
    uint32_t place = hash & (size - 1);
    for (; table[place] != POOL_NONE; place = (place + 1) & (size - 1)) {
        const uint32_t other = table[place] % READ_VERTEX_RANGE;
        if ((table[place] ^ hash) < READ_VERTEX_RANGE &&
            order_same_position(vertices[other].position, position)) {
            return other;
        }
    }
    table[place] = hash - hash % READ_VERTEX_RANGE + vertex;
    return vertex;
}

// By vertex: the first vertex at its position.
static uint32_t *read_weld(const heft_draft *draft) {
    const uint32_t count = draft->vertices.count;
    const uint32_t size = order_table_size(count);
    uint32_t *firsts = POOL_TAKE(draft->pool, uint32_t, count);
    uint32_t *table = POOL_TAKE_NONE(draft->pool, uint32_t, size);
    if (!firsts || !table) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        firsts[i] = order_hash_position(draft->vertices.items[i].position);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + DRAFT_AHEAD < count) {
            PREFETCH(&table[firsts[i + DRAFT_AHEAD] & (size - 1)]);
        }
        firsts[i] = read_first_equal(draft->vertices.items, table, size, i, firsts[i]);
    }
    heft_pool_drop(draft->pool, table);
    return firsts;
}

// The point of a vertex in use. `points` is by vertex, and starts as POOL_NONE.
static inline uint32_t read_point(heft_draft *draft, const uint32_t *firsts, uint32_t *points,
                                  uint32_t vertex) {
    if (points[vertex] == POOL_NONE) {
        const uint32_t first = firsts[vertex];
        if (points[first] == POOL_NONE) {
            points[first] = draft->points.count;
            POOL_PUSH(draft->points) = draft->vertices.items[vertex].position;
        }
        points[vertex] = points[first];
        draft->repairs.welded_vertices += first != vertex;
    }
    return points[vertex];
}

static bool read_triangles(heft_draft *draft, const heft_mesh *mesh) {
    heft_pool *pool = draft->pool;
    uint32_t *firsts = read_weld(draft);
    uint64_t *keys = POOL_TAKE(pool, uint64_t, 2 * mesh->triangle_count);
    uint32_t *points = POOL_TAKE_NONE(pool, uint32_t, mesh->vertex_count);
    if (!firsts || !keys || !points || !POOL_RESERVE(pool, draft->points, mesh->vertex_count)) {
        return false;
    }
    const uint64_t *order = read_order(draft, mesh, keys);
    // The host's order is read in a loop of its own, where the waits for memory overlap.
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (mesh->indices && i + DRAFT_AHEAD < mesh->triangle_count) {
            const size_t size = mesh->index_size ? mesh->index_size : sizeof(uint32_t);
            PREFETCH((const char *)mesh->indices + 3 * size * (uint32_t)order[i + DRAFT_AHEAD]);
        }
        const uint32_t source = (uint32_t)order[i];
        const heft_triangle triangle = {.vertices = {view_index(mesh, 3 * source),
                                                     view_index(mesh, 3 * source + 1),
                                                     view_index(mesh, 3 * source + 2)},
                                        .material = mesh->materials ? mesh->materials[source] : 0};
        draft->triangles.items[i] = triangle;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        heft_triangle *triangle = &draft->triangles.items[i];
        if (i + DRAFT_AHEAD < mesh->triangle_count) {
            const uint32_t coming = triangle[DRAFT_AHEAD].vertices[0];
            PREFETCH(&points[coming]);
            PREFETCH(&firsts[coming]);
            PREFETCH(&draft->vertices.items[coming]);
        }
        for (uint32_t k = 0; k < 3; k++) {
            triangle->points[k] = read_point(draft, firsts, points, triangle->vertices[k]);
        }
        if (!draft_is_collapsed(triangle)) {
            POOL_PUSH(draft->triangles) = *triangle;
        }
    }
    draft->repairs.removed_triangles += mesh->triangle_count - draft->triangles.count;
    heft_pool_drop(pool, keys);
    heft_pool_drop(pool, firsts);
    heft_pool_drop(pool, points);
    return true;
}

heft_status heft_draft_read(heft_draft *draft, const heft_mesh *mesh) {
    heft_status status = heft_view_check(mesh);
    status = status == HEFT_OK ? read_vertices(draft, mesh) : status;
    status = status == HEFT_OK ? read_check_indices(draft, mesh) : status;
    return status != HEFT_OK || read_triangles(draft, mesh) ? status : draft->pool->status;
}
