// Which triangles share an edge, and which of them are neighbours across it.
#include "fracture/draft.h"

// Of two faces in one plane, the one that ends a solid is taken to come before the one that begins
// the next, so that parts which only touch stay apart. In quarter turns.
#define EDGES_COPLANAR 1e-4

static uint32_t edges_low_point(const heft_draft *draft, uint32_t half) {
    const uint32_t from = draft_point(draft, half);
    const uint32_t to = draft_point(draft, draft_next(half));
    return from < to ? from : to;
}

// Goes through the half-edges by their lower point. Among those, the higher point names the edge.
bool heft_draft_number_edges(heft_draft *draft) {
    const uint32_t triangles = draft->triangles.count;
    uint32_t *ends = POOL_TAKE_ZEROED(draft->pool, uint32_t, draft->points.count);
    uint32_t *latest = POOL_TAKE_ZEROED(draft->pool, uint32_t, draft->points.count);
    uint32_t *halves = POOL_TAKE(draft->pool, uint32_t, 3 * (size_t)triangles);
    if (!ends || !latest || !halves) {
        return false;
    }
    for (uint32_t i = 0; i < triangles; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            ends[edges_low_point(draft, 4 * i + k)]++;
        }
    }
    heft_sizes_to_starts(ends, draft->points.count);
    for (uint32_t i = 0; i < triangles; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            halves[ends[edges_low_point(draft, 4 * i + k)]++] = 4 * i + k;
        }
    }
    uint32_t count = 0;
    for (uint32_t low = 0, i = 0; low < draft->points.count; low++) {
        for (const uint32_t before = count; i < ends[low]; i++) {
            const uint32_t high =
                draft_point(draft, halves[i]) ^ draft_point(draft, draft_next(halves[i])) ^ low;
            const bool fresh = latest[high] <= before; // one more than the last edge to end there
            count += fresh;
            latest[high] = fresh ? count : latest[high];
            draft->triangles.items[halves[i] / 4].edges[halves[i] % 4] = latest[high] - 1;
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

// Pairs three or more half-edges like brackets, twice round so that the start does not matter.
static void edges_pair_round(const heft_draft *draft, heft_keyed *halves, uint32_t count) {
    edges_sort_round(draft, halves, count);
    heft_keyed *begun = halves + count;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t half = halves[i % count].index;
        if (!draft_runs_up(draft, half)) {
            if (i < count) {
                begun[depth++].index = half;
            }
        } else if (depth > 0 && *draft_twin(draft, half) == POOL_NONE) {
            edges_make_twins(draft, half, begun[--depth].index);
        }
    }
}

// Takes the list that starts at `head` and runs through the twins, and pairs its half-edges.
static bool edges_pair_list(const heft_draft *draft, uint32_t head, heft_keyed_list *halves) {
    uint32_t count = 0;
    for (uint32_t half = head; half != POOL_NONE; half = *draft_twin(draft, half)) {
        count++;
    }
    if (count == 2) {
        edges_make_twins(draft, head, *draft_twin(draft, head));
    }
    if (count <= 2) {
        return true;
    }
    if (!POOL_RESERVE(draft->pool, *halves, 2 * (size_t)count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        halves->items[i].index = head;
        head = *draft_twin(draft, head);
        *draft_twin(draft, halves->items[i].index) = POOL_NONE;
    }
    edges_pair_round(draft, halves->items, count);
    return true;
}

bool heft_draft_pair(heft_draft *draft) {
    uint32_t *heads = POOL_TAKE_NONE(draft->pool, uint32_t, draft->edge_count);
    if (!heads || !POOL_RESERVE(draft->pool, draft->links, draft->triangles.count)) {
        return false;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        draft_links links = {.shell = POOL_NONE};
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t *head = &heads[draft->triangles.items[i].edges[k]];
            links.twins[k] = *head;
            *head = 4 * i + k;
        }
        POOL_PUSH(draft->links) = links;
    }
    heft_keyed_list halves = {0};
    for (uint32_t edge = 0; edge < draft->edge_count; edge++) {
        if (!edges_pair_list(draft, heads[edge], &halves)) {
            return false;
        }
    }
    heft_pool_drop(draft->pool, heads);
    return true;
}
