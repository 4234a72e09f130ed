// Repairs that come before the triangles are joined: hairline cracks and doubled triangles.
#include "mesh/draft.h"

// An open mesh's points are welded when this close, as a share of the size, and in metres at most.
// Draco rounds each part of a model to its own grid, whose step is 6e-5 of the part's size.
#define CLEAN_CRACK 7e-5
#define CLEAN_WIDEST_CRACK 3e-4

// How many half-edges run along an edge, from its higher point and from its lower.
typedef struct clean_uses {
    uint32_t ways[2];
} clean_uses;

typedef struct clean_census {
    clean_uses *uses; // by edge
    bool open;        // some edge has one triangle
    bool balanced;    // each edge is used equally often in both directions
    bool simple;      // and no more than once
} clean_census;

static void clean_drop_collapsed(heft_draft *draft) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        if (!draft_is_collapsed(&draft->triangles.items[i])) {
            draft->triangles.items[kept++] = draft->triangles.items[i];
        }
    }
    draft->repairs.removed_triangles += draft->triangles.count - kept;
    draft->triangles.count = kept;
}

static bool clean_take_census(heft_draft *draft, clean_census *census) {
    heft_pool_drop(draft->pool, census->uses);
    *census = (clean_census){.balanced = true, .simple = true};
    if (!heft_draft_number_edges(draft)) {
        return false;
    }
    census->uses = POOL_TAKE_ZEROED(draft->pool, clean_uses, draft->edge_count);
    if (!census->uses) {
        return false;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            census->uses[draft->triangles.items[i].edges[k]]
                .ways[draft_runs_up(draft, 4 * i + k)]++;
        }
    }
    for (uint32_t i = 0; i < draft->edge_count; i++) {
        const uint32_t *ways = census->uses[i].ways;
        census->open |= ways[0] + ways[1] == 1;
        census->balanced &= ways[0] == ways[1];
        census->simple &= ways[0] <= 1 && ways[1] <= 1;
    }
    return true;
}

// Points that stay, hashed by boxes twice as wide as a crack.
typedef struct clean_welder {
    heft_draft *draft;
    double crack;
    uint32_t *heads, size;
    uint32_t *nexts;   // by point
    uint32_t *targets; // by point: what it became; POOL_NONE while it has not been looked at
} clean_welder;

static uint32_t *clean_head(const clean_welder *welder, dvec place) {
    const uint32_t hash = order_hash((uint32_t)place.x, (uint32_t)place.y, (uint32_t)place.z);
    return &welder->heads[hash & (welder->size - 1)];
}

static void clean_weld_point(const clean_welder *welder, uint32_t point) {
    const heft_vec3 *points = welder->draft->points.items;
    const dvec offset = dvec_between(welder->draft->bounds.low, points[point]);
    const dvec place = dvec_add_scaled((dvec){1, 1, 1}, offset, 0.5 / welder->crack);
    for (int corner = 0; corner < 8; corner++) {
        const dvec toward = {(corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5};
        for (uint32_t other = *clean_head(welder, dvec_add(place, toward)); other != POOL_NONE;
             other = welder->nexts[other]) {
            if (dvec_largest(dvec_between(points[point], points[other])) <= welder->crack) {
                welder->targets[point] = other;
                welder->draft->repairs.welded_vertices++;
                return;
            }
        }
    }
    welder->targets[point] = point;
    welder->nexts[point] = *clean_head(welder, place);
    *clean_head(welder, place) = point;
}

static bool clean_weld_cracks(heft_draft *draft, clean_census *census) {
    const double crack = dvec_min(CLEAN_CRACK * bounds_size(draft->bounds), CLEAN_WIDEST_CRACK);
    clean_welder welder = {.draft = draft, .crack = crack + bounds_precision(draft->bounds)};
    welder.size = order_table_size(draft->points.count);
    welder.heads = POOL_TAKE_NONE(draft->pool, uint32_t, welder.size);
    welder.nexts = POOL_TAKE(draft->pool, uint32_t, draft->points.count);
    welder.targets = POOL_TAKE_NONE(draft->pool, uint32_t, draft->points.count);
    if (draft->pool->status != HEFT_OK) {
        return false;
    }
    const uint32_t welded_before = draft->repairs.welded_vertices;
    // Not only those on open edges: a doubled face must stay the double of its twin.
    for (uint32_t i = 0; i < 3 * draft->triangles.count; i++) {
        const uint32_t point = draft->triangles.items[i / 3].points[i % 3];
        if (welder.targets[point] == POOL_NONE) {
            clean_weld_point(&welder, point);
        }
    }
    if (draft->repairs.welded_vertices == welded_before) {
        return true;
    }
    for (uint32_t i = 0; i < 3 * draft->triangles.count; i++) {
        uint32_t *point = &draft->triangles.items[i / 3].points[i % 3];
        *point = welder.targets[*point];
    }
    clean_drop_collapsed(draft);
    return clean_take_census(draft, census);
}

// The corner with the lowest point, from which two equal triangles read the same.
static uint32_t clean_first_corner(const heft_triangle *triangle) {
    const uint32_t *p = triangle->points;
    return p[0] < p[1] && p[0] < p[2] ? 0 : (p[1] < p[2] ? 1 : 2);
}

// Whether an equal triangle is in the table. If not, this one is put there.
static bool clean_is_double(const heft_draft *draft, uint32_t *table, uint32_t size,
                            uint32_t index) {
    const heft_triangle *triangle = &draft->triangles.items[index];
    const uint32_t first = clean_first_corner(triangle);
    const uint32_t leaving = triangle->edges[first];
    const uint32_t arriving = triangle->edges[(first + 2) % 3];
    uint32_t place = order_hash(leaving, arriving, 0) & (size - 1);
    for (; table[place] != POOL_NONE; place = (place + 1) & (size - 1)) {
        const heft_triangle *other = &draft->triangles.items[table[place]];
        const uint32_t other_first = clean_first_corner(other);
        if (other->edges[other_first] == leaving &&
            other->edges[(other_first + 2) % 3] == arriving) {
            return true;
        }
    }
    table[place] = index;
    return false;
}

static bool clean_drop_doubles(heft_draft *draft, bool balanced) {
    const uint32_t count = draft->triangles.count;
    const uint32_t size = order_table_size(count);
    uint32_t *table = POOL_TAKE_NONE(draft->pool, uint32_t, size);
    bool *doubled = POOL_TAKE(draft->pool, bool, count);
    if (!table || !doubled) {
        return false;
    }
    uint32_t doubles = 0;
    for (uint32_t i = 0; i < count; i++) {
        doubled[i] = clean_is_double(draft, table, size, i);
        doubles += doubled[i];
    }
    // Closed parts that overlap may share some faces, and each needs its own to stay closed.
    if (balanced && 2 * doubles < count) {
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *points = draft->triangles.items[i].points;
        points[1] = doubled[i] ? points[0] : points[1];
    }
    clean_drop_collapsed(draft);
    return true;
}

bool heft_draft_clean(heft_draft *draft) {
    clean_census census = {0};
    const bool fine = clean_take_census(draft, &census) &&
                      (!census.open || clean_weld_cracks(draft, &census)) &&
                      (census.simple || clean_drop_doubles(draft, census.balanced));
    heft_pool_drop(draft->pool, census.uses);
    return fine;
}
