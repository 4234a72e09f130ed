// Which polygons make up which chunk.
#include "fracture/chunk.h"

// Surfaces this close, as a share of the solid's size, touch.
#define CHUNK_TOUCHING 1e-5
#define CHUNK_ARRAY_PADDING 64 // bytes that a pool may add to the five arrays of the meshes

// sets_absorb, with a short cut for the usual cases: the member is in the set, or is a later root.
static inline uint32_t chunk_absorb(uint32_t *parents, uint32_t root, uint32_t member) {
    const uint32_t parent = parents[member];
    if ((parent == member ? order_least(member, root) : parent) != root) {
        root = sets_absorb(parents, root, member);
    }
    parents[member] = root;
    return root;
}

// 1 if `member` can take `parent` with no search: it has it already, or is a root. No branch, since
// which of the two holds cannot be foreseen.
static inline uint32_t chunk_may_hang(const uint32_t *parents, uint32_t member, uint32_t parent) {
    return (uint32_t)(parents[member] == parent) | (uint32_t)(parents[member] == member);
}

// Each polygon starts from its lowest parent, which is nearly always the root that all end with.
static void chunk_connect_surface(const heft_cut *cut, uint32_t *parents) {
    const heft_triangle *triangles = cut->solid->triangles;
    for (const uint32_t *whole = cut->whole.items, *end = whole + cut->whole.count; whole < end;
         whole++) {
        const uint32_t a = triangles[*whole].points[0];
        const uint32_t b = triangles[*whole].points[1];
        const uint32_t c = triangles[*whole].points[2];
        const uint32_t least = order_least(parents[a], order_least(parents[b], parents[c]));
        if (chunk_may_hang(parents, a, least) & chunk_may_hang(parents, b, least) &
            chunk_may_hang(parents, c, least)) {
            parents[a] = parents[b] = parents[c] = least;
        } else {
            const uint32_t root = sets_root(parents, least);
            chunk_absorb(parents, chunk_absorb(parents, chunk_absorb(parents, root, a), b), c);
        }
    }
    for (uint32_t i = 0, count = cut->fragments.count; i < count; i++) {
        const cut_corner *corners = cut->corners.items + cut->fragments.items[i].first_corner;
        const cut_corner *end = corners + cut->fragments.items[i].corner_count;
        uint32_t root = sets_root(
            parents, order_least(order_least(parents[corners[0].node], parents[corners[1].node]),
                                 parents[end[-1].node]));
        for (const cut_corner *corner = corners; corner < end; corner++) {
            root = chunk_absorb(parents, root, corner->node);
        }
    }
}

static void chunk_connect_caps(const heft_cut *cut, uint32_t *parents) {
    for (const cut_cap *cap = cut->caps.items; cap < cut->caps.items + cut->caps.count; cap++) {
        const uint32_t *points = cut->cap_points.items + cap->first_point;
        const uint16_t *cells = cut->diagram.faces[cap->face].cells;
        uint32_t inner = sets_root(parents, cut_node(cut, points[0], cells[0]));
        uint32_t outer = sets_root(parents, cut_node(cut, points[0], cells[1]));
        for (uint32_t k = 1; k < cap->point_count; k++) {
            // Fragments already tie a point on a mesh edge to its neighbours in the loop.
            if (cap->one_loop && cut->points.items[points[k]].cells[2] == DIAGRAM_NO_CELL) {
                continue;
            }
            inner = chunk_absorb(parents, inner, cut_node(cut, points[k], cells[0]));
            outer = chunk_absorb(parents, outer, cut_node(cut, points[k], cells[1]));
        }
    }
}

// Replaces each node's parent by its chunk. Chunk 0 is for what is thrown away.
static bool chunk_number(heft_assembly *assembly) {
    const heft_cut *cut = assembly->cut;
    uint32_t *parents = assembly->node_chunks;
    POOL_LIST(heft_chunk) chunks = {0};
    if (!POOL_RESERVE(cut->pool, chunks, cut->diagram.site_count + 1)) {
        return false;
    }
    POOL_PUSH(chunks) = (heft_chunk){.cell = DIAGRAM_NO_CELL};
    const uint32_t count = cut_node_count(cut);
    for (uint32_t node = 0; node < count; node++) {
        if (parents[node] != node) {
            parents[node] = parents[parents[node]];
        } else if (POOL_RESERVE(cut->pool, chunks, 1)) {
            parents[node] = chunks.count;
            POOL_PUSH(chunks) = (heft_chunk){.cell = cut_node_cell(cut, node)};
        } else {
            return false;
        }
    }
    assembly->chunks = chunks.items;
    assembly->chunk_count = chunks.count;
    return true;
}

static bool chunk_take_arrays(heft_assembly *assembly, heft_pool *lasting) {
    const heft_cut *cut = assembly->cut;
    size_t vertices = cut->solid->vertex_count + 2 * (size_t)cut->cap_points.count;
    for (uint32_t i = 0; i < cut->fragments.count; i++) {
        vertices += cut->fragments.items[i].new_corner_count;
    }
    const size_t triangles = (size_t)cut->whole.count + cut->corners.count -
                             2 * cut->fragments.count + 2 * (cut->cap_indices.count / 3);
    assembly->places = POOL_TAKE(cut->pool, cut_place, cut_node_count(cut));
    assembly->new_vertices = POOL_TAKE(cut->pool, uint32_t, cut->solid->vertex_count);
    assembly->stretch_ends = POOL_TAKE(cut->pool, uint32_t, cut->solid->vertex_count);
    if (!lasting->slab) {
        const size_t vertex_size = sizeof(heft_vertex) +
                                   (cut->solid->colours ? sizeof(heft_colour) : 0) +
                                   (assembly->with_sources ? sizeof(heft_vertex_source) : 0);
        heft_pool_expect(lasting, vertices * vertex_size + triangles * 4 * sizeof(uint32_t) +
                                      CHUNK_ARRAY_PADDING);
    }
    assembly->vertices = POOL_TAKE(lasting, heft_vertex, vertices);
    assembly->colours = cut->solid->colours ? POOL_TAKE(lasting, heft_colour, vertices) : NULL;
    if (assembly->with_sources) {
        assembly->sources = POOL_TAKE(lasting, heft_vertex_source, vertices);
        assembly->point_vertices = POOL_TAKE(cut->pool, uint32_t, cut->nodes.count);
    }
    assembly->indices = heft_pool_take(lasting, triangles, 3 * sizeof *assembly->indices);
    assembly->materials = POOL_TAKE(lasting, uint32_t, triangles);
    return cut->pool->status == HEFT_OK && lasting->status == HEFT_OK;
}

bool heft_chunks_find(heft_assembly *assembly, heft_pool *lasting) {
    const heft_cut *cut = assembly->cut;
    assembly->node_chunks = POOL_TAKE(cut->pool, uint32_t, cut_node_count(cut));
    if (!assembly->node_chunks) {
        return false;
    }
    heft_sets_reset(assembly->node_chunks, cut_node_count(cut));
    chunk_connect_surface(cut, assembly->node_chunks);
    chunk_connect_caps(cut, assembly->node_chunks);
    return chunk_number(assembly) && chunk_take_arrays(assembly, lasting);
}

uint32_t *heft_chunks_order(const heft_assembly *assembly) {
    const uint32_t cells = assembly->cut->diagram.site_count;
    uint32_t *order = POOL_TAKE(assembly->cut->pool, uint32_t, assembly->chunk_count);
    uint32_t *starts = POOL_TAKE_ZEROED(assembly->cut->pool, uint32_t, cells + 1);
    if (!order || !starts) {
        return NULL;
    }
    for (uint32_t i = 0; i < assembly->chunk_count; i++) {
        starts[assembly->chunks[i].cell < cells ? assembly->chunks[i].cell : cells]++;
    }
    heft_sizes_to_starts(starts, cells + 1);
    for (uint32_t i = 0; i < assembly->chunk_count; i++) {
        order[starts[assembly->chunks[i].cell < cells ? assembly->chunks[i].cell : cells]++] = i;
    }
    return order;
}

typedef struct chunk_joiner {
    heft_assembly *assembly;
    heft_surface *surfaces; // by chunk
    uint32_t *parents;      // by chunk
    heft_keyed *by_start;
    float gap;
    bool joined;
} chunk_joiner;

static bool chunk_holds(const chunk_joiner *joiner, uint32_t outer, uint32_t inner) {
    const heft_chunk *chunks = joiner->assembly->chunks;
    const heft_vec3 point = joiner->assembly->places[chunks[inner].first_place].position;
    return bounds_hold(&chunks[outer].bounds, &chunks[inner].bounds) &&
           heft_surface_winding(&joiner->surfaces[outer], point) != 0;
}

static bool chunk_join_pair(chunk_joiner *joiner, uint32_t a, uint32_t b) {
    const heft_chunk *chunks = joiner->assembly->chunks;
    if (!bounds_meet(&chunks[a].bounds, &chunks[b].bounds, joiner->gap) ||
        sets_root(joiner->parents, a) == sets_root(joiner->parents, b)) {
        return true;
    }
    heft_pool *pool = joiner->assembly->cut->pool;
    if (!heft_surface_index(&joiner->surfaces[a], pool) ||
        !heft_surface_index(&joiner->surfaces[b], pool)) {
        return false;
    }
    if (heft_surfaces_touch(&joiner->surfaces[a], &joiner->surfaces[b], joiner->gap) ||
        chunk_holds(joiner, a, b) || chunk_holds(joiner, b, a)) {
        sets_join(joiner->parents, a, b);
        joiner->joined = true;
    }
    return true;
}

static float chunk_coordinate(heft_vec3 point, int axis) {
    return axis == 0 ? point.x : (axis == 1 ? point.y : point.z);
}

// Sweeps along the longest side, so that only chunks which overlap along it are compared.
static bool chunk_join_cell(chunk_joiner *joiner, const uint32_t *members, uint32_t count) {
    const heft_chunk *chunks = joiner->assembly->chunks;
    heft_bounds starts = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        starts = bounds_add(starts, chunks[members[i]].bounds.low);
    }
    const heft_vec3 sides = heft_subtract(starts.high, starts.low);
    const int axis = sides.x >= heft_max(sides.y, sides.z) ? 0 : (sides.y >= sides.z ? 1 : 2);
    heft_keyed *sorted = joiner->by_start;
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = (heft_keyed){chunk_coordinate(chunks[members[i]].bounds.low, axis), members[i]};
    }
    heft_sort_keyed(sorted, count);
    for (uint32_t i = 0; i < count; i++) {
        const float end = chunk_coordinate(chunks[sorted[i].index].bounds.high, axis) + joiner->gap;
        for (uint32_t k = i + 1; k < count && sorted[k].key <= end; k++) {
            if (!chunk_join_pair(joiner, sorted[i].index, sorted[k].index)) {
                return false;
            }
        }
    }
    return true;
}

// Moves the nodes of each chunk to the first that it was joined with, and writes them again.
static void chunk_rewrite(heft_assembly *assembly, uint32_t *parents) {
    for (uint32_t i = 0; i < assembly->chunk_count; i++) {
        parents[i] = assembly->chunks[i].cell == DIAGRAM_NO_CELL ? 0 : parents[parents[i]];
        assembly->chunks[i] =
            (heft_chunk){.cell = parents[i] == i ? assembly->chunks[i].cell : DIAGRAM_NO_CELL};
    }
    for (uint32_t node = 0; node < cut_node_count(assembly->cut); node++) {
        assembly->node_chunks[node] = parents[assembly->node_chunks[node]];
    }
    heft_chunks_write(assembly);
}

bool heft_chunks_join(heft_assembly *assembly) {
    heft_pool *pool = assembly->cut->pool;
    const heft_bounds bounds = assembly->cut->solid->bounds;
    const uint32_t count = assembly->chunk_count;
    const heft_chunk *chunks = assembly->chunks;
    const uint32_t *order = heft_chunks_order(assembly);
    chunk_joiner joiner = {.assembly = assembly};
    joiner.gap = (float)(CHUNK_TOUCHING * bounds_size(bounds) + bounds_precision(bounds));
    joiner.surfaces = POOL_TAKE(pool, heft_surface, count);
    joiner.parents = POOL_TAKE(pool, uint32_t, count);
    joiner.by_start = POOL_TAKE(pool, heft_keyed, 2 * (size_t)count);
    if (!order || pool->status != HEFT_OK) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        joiner.surfaces[i] = chunk_surface(assembly, &chunks[i]);
        joiner.parents[i] = i;
    }
    // Chunk 0 has no cell, so one such ends the list.
    for (uint32_t start = 0, end = 0; chunks[order[start]].cell != DIAGRAM_NO_CELL; start = end) {
        while (chunks[order[end]].cell == chunks[order[start]].cell) {
            end++;
        }
        if (end - start > 1 && !chunk_join_cell(&joiner, order + start, end - start)) {
            return false;
        }
    }
    if (joiner.joined) {
        chunk_rewrite(assembly, joiner.parents);
    }
    return true;
}
