// Which triangles share an edge, and which of them are neighbours across it.
#include "mesh/draft.h"

// Of two faces in one plane, the one that ends a solid is taken to come before the one that begins
// the next, so that parts which only touch stay apart. In quarter turns.
#define EDGES_COPLANAR 1e-4

typedef struct edges_half {
    uint32_t half, high_point;
} edges_half;

static uint32_t edges_low_point(const uint32_t points[3], uint32_t corner) {
    const uint32_t to = points[corner == 2 ? 0 : corner + 1];
    return points[corner] < to ? points[corner] : to;
}

// Sorts the half-edges by their lower point, and gives the end of each point's run in `ends`.
static void edges_sort_by_point(const heft_draft *draft, edges_half *halves, uint32_t *ends) {
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            ends[edges_low_point(draft->triangles.items[i].points, k)]++;
        }
    }
    heft_sizes_to_starts(ends, draft->points.count);
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        const uint32_t *points = draft->triangles.items[i].points;
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t low = edges_low_point(points, k);
            halves[ends[low]++] =
                (edges_half){4 * i + k, points[k] ^ points[k == 2 ? 0 : k + 1] ^ low};
        }
    }
}

// Among the half-edges with one lower point, the higher point names the edge.
bool heft_draft_number_edges(heft_draft *draft) {
    uint32_t *ends = POOL_TAKE_ZEROED(draft->pool, uint32_t, draft->points.count);
    // By point: one more than the last edge to have it as its higher point.
    uint32_t *latest = POOL_TAKE_ZEROED(draft->pool, uint32_t, draft->points.count);
    edges_half *halves = POOL_TAKE(draft->pool, edges_half, 3 * (size_t)draft->triangles.count);
    if (!ends || !latest || !halves) {
        return false;
    }
    edges_sort_by_point(draft, halves, ends);
    uint32_t count = 0;
    for (uint32_t low = 0, i = 0; low < draft->points.count; low++) {
        for (const uint32_t before = count; i < ends[low]; i++) {
            if (i + 3 * DRAFT_AHEAD < 3 * draft->triangles.count) {
                PREFETCH(draft->triangles.items[halves[i + 3 * DRAFT_AHEAD].half / 4].edges);
            }
            uint32_t *edge = &latest[halves[i].high_point];
            count += *edge <= before;
            *edge = *edge <= before ? count : *edge;
            draft->triangles.items[halves[i].half / 4].edges[halves[i].half % 4] = *edge - 1;
        }
    }
    draft->edge_count = count;
    draft->edges_numbered = true;
    heft_pool_drop(draft->pool, halves);
    heft_pool_drop(draft->pool, latest);
    heft_pool_drop(draft->pool, ends);
    return true;
}

// Grows with the angle, from 0 to 4 in a full turn.
static double edges_turn(double x, double y) {
    const double sum = fabs(x) + fabs(y);
    const double slope = sum > 0.0 ? y / sum : 0.0;
    return x < 0.0 ? 2.0 - slope : (y < 0.0 ? 4.0 + slope : slope);
}

// Sorts half-edges counter-clockwise round their edge, seen from its higher point. Going that way,
// a half-edge that runs down begins a solid, and one that runs up ends it.
static void edges_sort_round(const heft_draft *draft, heft_keyed *halves, uint32_t count) {
    const uint32_t some = halves[0].index;
    const uint32_t low = draft_runs_up(draft, some) ? some : draft_next(some);
    const heft_vec3 origin = draft_position(draft, low);
    const dvec axis = dvec_unit(
        dvec_between(origin, draft_position(draft, low == some ? draft_next(some) : some)));
    const dvec x_axis = dvec_across(axis);
    const dvec y_axis = dvec_cross(axis, x_axis);
    for (uint32_t i = 0; i < count; i++) {
        const dvec wing =
            dvec_between(origin, draft_position(draft, draft_next(draft_next(halves[i].index))));
        const double turn = edges_turn(dvec_dot(wing, x_axis), dvec_dot(wing, y_axis)) +
                            (draft_runs_up(draft, halves[i].index) ? 0.0 : EDGES_COPLANAR);
        halves[i].key = turn < 4.0 ? turn : turn - 4.0;
    }
    heft_sort_keyed(halves, count);
}

static void edges_make_twins(const heft_draft *draft, uint32_t a, uint32_t b) {
    *draft_twin(draft, a) = b;
    *draft_twin(draft, b) = a;
}

// Pairs half-edges like brackets, twice round so that the start does not matter.
static void edges_pair_round(const heft_draft *draft, heft_keyed *halves, uint32_t count) {
    edges_sort_round(draft, halves, count);
    heft_keyed *begun = halves + count;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t half = halves[i % count].index;
        if (*draft_twin(draft, half) != POOL_NONE) {
            continue;
        }
        if (!draft_runs_up(draft, half) && i < count) {
            begun[depth++].index = half;
        } else if (draft_runs_up(draft, half) && depth > 0) {
            edges_make_twins(draft, half, begun[--depth].index);
        }
    }
}

// Where parts overlap along an edge, angles would splice one part to another. So two half-edges go
// together first when they are the only two of a patch that other edges already join.
static void edges_pair_within_patches(const heft_draft *draft, uint32_t *patches,
                                      heft_keyed *halves, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        halves[i].key = sets_root(patches, halves[i].index / 4);
    }
    heft_sort_keyed(halves, count);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && halves[end].key == halves[start].key) {
            end++;
        }
        const uint32_t a = halves[start].index;
        const uint32_t b = halves[end - 1].index;
        if (end - start == 2 && draft_runs_up(draft, a) != draft_runs_up(draft, b) &&
            !draft_is_folded(draft, a / 4, b / 4)) {
            edges_make_twins(draft, a, b);
        }
    }
}

// Pairs the half-edges of the edges that have three or more: each is a list through `nexts`.
static bool edges_pair_crowded(const heft_draft *draft, const heft_index_list *heads,
                               const uint32_t *nexts) {
    uint32_t *patches = POOL_TAKE(draft->pool, uint32_t, draft->triangles.count);
    if (!patches) {
        return false;
    }
    heft_sets_reset(patches, draft->triangles.count);
    for (uint32_t i = 0; i < 3 * draft->triangles.count; i++) {
        const uint32_t twin = draft->links.items[i / 3].twins[i % 3];
        sets_join(patches, i / 3, twin != POOL_NONE ? twin / 4 : i / 3);
    }
    heft_keyed_list halves = {0};
    for (uint32_t i = 0; i < heads->count; i++) {
        halves.count = 0;
        uint32_t half = heads->items[i];
        do {
            if (!POOL_RESERVE(draft->pool, halves, halves.count + 2)) {
                return false;
            }
            POOL_PUSH(halves).index = half;
            half = nexts[half];
        } while (half != POOL_NONE);
        edges_pair_within_patches(draft, patches, halves.items, halves.count);
        edges_pair_round(draft, halves.items, halves.count);
    }
    return true;
}

// Makes twins of each edge's two half-edges. A third turns them into a chain through their twins,
// and `crowded` gets the head of each such chain.
static bool edges_chain(heft_draft *draft, heft_index_list *crowded) {
    uint32_t *heads = POOL_TAKE_NONE(draft->pool, uint32_t, draft->edge_count);
    if (!heads) {
        return false;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        draft_links *links = &POOL_PUSH(draft->links);
        *links = (draft_links){.shell = POOL_NONE};
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t edge = draft->triangles.items[i].edges[k];
            const uint32_t last = links->twins[k] = heads[edge];
            heads[edge] = 4 * i + k;
            // The first of an edge looks at itself, which spares a branch that cannot be foreseen.
            uint32_t *back = draft_twin(draft, last < 4 * i ? last : 4 * i + k);
            if (*back == POOL_NONE) {
                *back = (4 * i + k) | -(uint32_t)(last == POOL_NONE);
            } else if (*draft_twin(draft, *back) == last) {
                if (!POOL_RESERVE(draft->pool, *crowded, 1)) {
                    return false;
                }
                *draft_twin(draft, *back) = POOL_NONE;
                POOL_PUSH(*crowded) = edge;
            }
        }
    }
    for (uint32_t i = 0; i < crowded->count; i++) {
        crowded->items[i] = heads[crowded->items[i]];
    }
    heft_pool_drop(draft->pool, heads);
    return true;
}

bool heft_draft_pair(heft_draft *draft) {
    heft_index_list crowded = {0};
    if (!edges_chain(draft, &crowded)) {
        return false;
    }
    uint32_t *nexts = crowded.count > 0
                          ? POOL_TAKE(draft->pool, uint32_t, 4 * (size_t)draft->triangles.count)
                          : NULL;
    for (uint32_t i = 0; nexts && i < crowded.count; i++) {
        for (uint32_t half = crowded.items[i]; half != POOL_NONE; half = nexts[half]) {
            nexts[half] = *draft_twin(draft, half);
            *draft_twin(draft, half) = POOL_NONE;
        }
    }
    const bool fine = crowded.count == 0 || (nexts && edges_pair_crowded(draft, &crowded, nexts));
    heft_pool_drop(draft->pool, nexts);
    heft_pool_drop(draft->pool, crowded.items);
    return fine;
}
