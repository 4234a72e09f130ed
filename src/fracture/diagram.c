#include "fracture/diagram.h"

#include "mesh/order.h"

// Bounds the relative rounding of a fence's test, with room to spare.
#define DIAGRAM_FENCE_ROUNDING 0x1p-20

// The six pairs of slots, each with the two others in positive orientation.
static const uint8_t diagram_pairs[6][4] = {{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2},
                                            {1, 2, 0, 3}, {1, 3, 2, 0}, {2, 3, 0, 1}};

// Walks round the face between two cells of a junction, and lists its edges from `first_edge`.
static uint32_t diagram_trace_face(heft_diagram *diagram, uint32_t start, const uint8_t slots[4],
                                   uint32_t first_edge) {
    const heft_junction *junctions = diagram->junctions.items;
    const uint32_t face = diagram->face_count++;
    const uint16_t inner = junctions[start].cells[slots[0]];
    const uint16_t outer = junctions[start].cells[slots[1]];
    uint32_t count = 0;
    uint32_t at = start;
    uint32_t behind = slots[3];
    do {
        const uint32_t a = diagram_slot(junctions[at].cells, inner);
        const uint32_t b = diagram_slot(junctions[at].cells, outer);
        const uint32_t ahead = 6 - a - b - behind;
        diagram->sides[at][a][b] = 2 * face;
        diagram->sides[at][b][a] = 2 * face + 1;
        diagram->rings[first_edge + count++] = 4 * at + ahead;
        behind = junctions[at].returns[ahead] % 4;
        at = junctions[at].returns[ahead] / 4;
    } while (at != start);
    diagram->faces[face] = (heft_face){first_edge, count, {inner, outer}};
    return count;
}

static void diagram_trace_faces(heft_diagram *diagram) {
    uint32_t edge_count = 0;
    for (uint32_t at = 0; at < diagram->junctions.count; at++) {
        const uint16_t *cells = diagram->junctions.items[at].cells;
        if (cells[0] == DIAGRAM_NO_CELL) {
            continue;
        }
        diagram->some_cell = cells[0];
        for (int pair = 0; pair < 6; pair++) {
            const uint8_t *slots = diagram_pairs[pair];
            if (diagram->sides[at][slots[0]][slots[1]] == POOL_NONE &&
                cells[slots[0]] < diagram->site_count && cells[slots[1]] < diagram->site_count) {
                edge_count += diagram_trace_face(diagram, at, slots, edge_count);
            }
        }
    }
}

static void diagram_add_wall(const heft_diagram *diagram, uint32_t index, heft_wall wall) {
    const double reach = fabs(wall.offset) + dvec_taxicab(wall.normal) * EXACT_REACH;
    heft_fence *fence = &diagram->fences[index / 4];
    diagram->walls[index] = wall;
    fence->x[index % 4] = (float)wall.normal.x;
    fence->y[index % 4] = (float)wall.normal.y;
    fence->z[index % 4] = (float)wall.normal.z;
    fence->offsets[index % 4] = (float)(wall.offset - DIAGRAM_FENCE_ROUNDING * reach);
}

static bool diagram_raise_walls(heft_diagram *diagram, heft_pool *pool) {
    uint32_t *next_walls = POOL_TAKE_ZEROED(pool, uint32_t, diagram->site_count);
    if (!next_walls) {
        return false;
    }
    for (uint32_t side = 0; side < 2 * diagram->face_count; side++) {
        next_walls[diagram_side_cell(diagram, side)]++;
    }
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < diagram->site_count; cell++) {
        count += (next_walls[cell] + 3) & ~3u;
        next_walls[cell] = diagram->first_walls[cell];
        diagram->first_walls[cell + 1] = count;
    }
    diagram->walls = POOL_TAKE(pool, heft_wall, count);
    diagram->fences = POOL_TAKE(pool, heft_fence, count / 4);
    if (!diagram->fences) {
        return false;
    }
    for (uint32_t i = 0; i < count / 4; i++) {
        diagram->fences[i] = (heft_fence){.offsets = {1, 1, 1, 1}};
    }
    for (uint32_t face = 0; face < diagram->face_count; face++) {
        const uint16_t *cells = diagram->faces[face].cells;
        const heft_site *a = &diagram->sites[cells[0]];
        const heft_site *b = &diagram->sites[cells[1]];
        const dvec normal = dvec_scale(dvec_subtract(b->at, a->at), 2.0);
        const double offset =
            dvec_dot(b->at, b->at) - dvec_dot(a->at, a->at) + (b->weight - a->weight);
        diagram_add_wall(diagram, next_walls[cells[0]]++,
                         (heft_wall){normal, offset, cells[1], 2 * face});
        diagram_add_wall(diagram, next_walls[cells[1]]++,
                         (heft_wall){dvec_scale(normal, -1.0), -offset, cells[0], 2 * face + 1});
    }
    return true;
}

// Searches inward from the outer cells, so that each junction knows a short way out.
static void diagram_find_exits(heft_diagram *diagram, uint32_t *queue) {
    heft_junction *junctions = diagram->junctions.items;
    uint32_t count = 0;
    for (uint32_t at = 0; at < diagram->junctions.count; at++) {
        const uint16_t *cells = junctions[at].cells;
        const uint32_t real = diagram->site_count;
        junctions[at].visit = (cells[1] >= real) | (cells[2] >= real) | (cells[3] >= real);
        if (junctions[at].visit && cells[0] != DIAGRAM_NO_CELL) {
            queue[count++] = at;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (int slot = 0; slot < 4; slot++) {
            const uint32_t edge = junctions[queue[i]].returns[slot];
            if (edge != POOL_NONE && !junctions[edge / 4].visit) {
                junctions[edge / 4].visit = true;
                diagram->exits[edge / 4] = edge;
                queue[count++] = edge / 4;
            }
        }
    }
}

bool heft_diagram_connect(heft_diagram *diagram, heft_pool *pool) {
    const uint32_t junctions = diagram->junctions.count;
    // By Euler's formula, the faces number the junctions plus the sites.
    diagram->faces =
        POOL_TAKE(pool, heft_face, junctions + diagram->site_count + DIAGRAM_OUTER_SITES);
    diagram->rings = POOL_TAKE(pool, uint32_t, 6 * junctions);
    diagram->sides = heft_pool_take_filled(pool, junctions, sizeof *diagram->sides, POOL_NONE_BYTE);
    diagram->first_walls = POOL_TAKE_ZEROED(pool, uint32_t, diagram->site_count + 1);
    diagram->exits = POOL_TAKE_NONE(pool, uint32_t, junctions);
    uint32_t *queue = POOL_TAKE(pool, uint32_t, junctions);
    if (pool->status != HEFT_OK) {
        return false;
    }
    diagram_trace_faces(diagram);
    diagram_find_exits(diagram, queue);
    return diagram_raise_walls(diagram, pool);
}
