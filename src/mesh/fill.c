// Fills the holes of the shells that are solids.
#include "mesh/draft.h"
#include "mesh/polygon.h"

// Among this many holes of one shell, those that lie within another in its plane are left open in
// that one's filling, as at the end of a pipe.
#define FILL_MOST_NESTED 64u
// Such holes are this near to one plane, as a share of the root of the area.
#define FILL_SAME_PLANE 0.01
// A rim that is not flat gets its filling of least area when it has at most this many edges.
#define FILL_MOST_SPANNED 48u
// A triangle that would lie back to back with one on the rim counts as this many times its area.
#define FILL_FOLD_COST 8.0

typedef struct fill_work {
    heft_draft *draft;
    heft_polygon polygon;
    heft_index_list halves; // the rim edge that arrives at each corner of the polygon
} fill_work;

// The best filling of the corners from one to a later one.
typedef struct fill_span {
    double cost;
    uint32_t apex;
} fill_span;

static bool fill_is_within(const heft_draft *draft, const draft_hole *outer,
                           const draft_hole *inner) {
    const double area = dvec_length(outer->normal);
    const double inner_area = dvec_length(inner->normal);
    const double height = dvec_dot(outer->normal, dvec_subtract(inner->centre, outer->centre));
    if (inner_area >= area || fabs(height) > FILL_SAME_PLANE * area * sqrt(area) ||
        !draft_are_opposed(outer->normal, inner->normal)) {
        return false;
    }
    // Counts the outer rim's crossings of a ray from a point of the inner.
    const heft_vec3 from = draft_position(draft, draft->rims.items[inner->first_edge]);
    const dvec along = dvec_across(outer->normal);
    const dvec beside = dvec_cross(outer->normal, along);
    bool inside = false;
    for (uint32_t i = 0; i < outer->edge_count; i++) {
        const uint32_t half = draft->rims.items[outer->first_edge + i];
        const dvec a = dvec_between(from, draft_position(draft, half));
        const dvec b = dvec_between(from, draft_position(draft, draft_next(half)));
        const bool rising = dvec_dot(b, beside) > 0.0;
        inside ^= (dvec_dot(a, beside) > 0.0) != rising &&
                  (dvec_dot(dvec_cross(a, b), outer->normal) > 0.0) == rising;
    }
    return inside;
}

// A filling runs against its rim.
static void fill_add_loop(fill_work *work, const draft_hole *hole) {
    for (uint32_t i = hole->edge_count; i-- > 0;) {
        const uint32_t half = work->draft->rims.items[hole->first_edge + i];
        POOL_PUSH(work->halves) = half;
        polygon_add(&work->polygon, dvec_from(draft_position(work->draft, half)));
    }
    polygon_close_loop(&work->polygon);
}

// Of the triangle on three corners, given in rising order.
static double fill_cost(const fill_work *work, const uint32_t corners[3]) {
    const heft_draft *draft = work->draft;
    const uint32_t *halves = work->halves.items;
    const dvec normal = dvec_triangle_normal(draft_position(draft, halves[corners[0]]),
                                             draft_position(draft, halves[corners[1]]),
                                             draft_position(draft, halves[corners[2]]));
    bool folded = false;
    for (int i = 0; i < 3; i++) {
        const uint32_t next = corners[(i + 1) % 3];
        folded |= next == (corners[i] + 1) % work->halves.count &&
                  draft_are_opposed(normal, draft_normal(draft, halves[next] / 4));
    }
    return dvec_length(normal) * (folded ? FILL_FOLD_COST : 1.0);
}

static fill_span fill_best_span(const fill_work *work, const fill_span *spans, uint32_t first,
                                uint32_t last) {
    const uint32_t count = work->halves.count;
    fill_span best = {DBL_MAX, first + 1};
    for (uint32_t apex = first + 1; apex < last; apex++) {
        const double cost = spans[first * count + apex].cost + spans[apex * count + last].cost +
                            fill_cost(work, (const uint32_t[]){first, apex, last});
        best = cost < best.cost ? (fill_span){cost, apex} : best;
    }
    return best;
}

// Triangulates one loop in space, so that a box with no floor and no back gets both.
static bool fill_least_area(fill_work *work) {
    const uint32_t count = work->halves.count;
    fill_span *spans = POOL_TAKE_ZEROED(work->draft->pool, fill_span, count * count);
    if (!spans) {
        return false;
    }
    for (uint32_t width = 2; width < count; width++) {
        for (uint32_t first = 0; first + width < count; first++) {
            spans[first * count + first + width] =
                fill_best_span(work, spans, first, first + width);
        }
    }
    uint32_t pending[FILL_MOST_SPANNED][2] = {{0, count - 1}};
    for (int depth = 1; depth > 0;) {
        const uint32_t first = pending[depth - 1][0];
        const uint32_t last = pending[--depth][1];
        if (last - first >= 2) {
            const uint32_t apex = spans[first * count + last].apex;
            POOL_PUSH(work->polygon.triangles) = pending[depth][0] = first;
            POOL_PUSH(work->polygon.triangles) = pending[depth][1] = pending[depth + 1][0] = apex;
            POOL_PUSH(work->polygon.triangles) = pending[depth + 1][1] = last;
            depth += 2;
        }
    }
    heft_pool_drop(work->draft->pool, spans);
    return true;
}

// Adds the polygon's triangles. They take the texture and colour of one point of the rim: blending
// round it would smear an atlas across them.
static void fill_add_triangles(const fill_work *work, const draft_hole *hole) {
    heft_draft *draft = work->draft;
    const uint32_t model = draft->rims.items[hole->first_edge];
    const uint32_t source = draft_vertex(draft, model);
    const uint32_t first_vertex = draft->vertices.count;
    for (uint32_t i = 0; hole->flat && i < work->halves.count; i++) {
        draft_copy_facing(draft, source, hole->normal);
    }
    for (uint32_t i = 0; i < work->polygon.triangles.count; i += 3) {
        const uint32_t *corners = work->polygon.triangles.items + i;
        heft_triangle triangle = {0};
        for (uint32_t k = 0; k < 3; k++) {
            triangle.points[k] = draft_point(draft, work->halves.items[corners[k]]);
        }
        const heft_vec3 *points = draft->points.items;
        const dvec normal = dvec_triangle_normal(
            points[triangle.points[0]], points[triangle.points[1]], points[triangle.points[2]]);
        for (uint32_t k = 0; k < 3; k++) {
            triangle.vertices[k] =
                hole->flat ? first_vertex + corners[k] : draft_copy_facing(draft, source, normal);
            // Its bone weights must be the rim's there, or the filling would tear off.
            draft->sources.items[triangle.vertices[k]] =
                draft->sources.items[draft_vertex(draft, work->halves.items[corners[k]])];
        }
        // A rim may pass a point twice.
        if (!draft_is_collapsed(&triangle)) {
            draft_add_triangle(draft, model / 4, triangle);
        }
    }
}

// Fills a hole, less the `holes` whose `outers` entry is its own.
static bool fill_hole(fill_work *work, const draft_hole *holes, const uint32_t *outers,
                      uint32_t count, uint32_t outer) {
    heft_draft *draft = work->draft;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += outers[i] == outer ? holes[i].edge_count : 0;
    }
    work->halves.count = 0;
    if (!heft_polygon_begin(&work->polygon, draft->pool, corners, holes[outer].normal,
                            bounds_precision(draft->bounds)) ||
        !POOL_RESERVE(draft->pool, work->halves, corners) ||
        !draft_reserve(draft, 2 * (size_t)corners, 6 * (size_t)corners)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (outers[i] == outer) {
            fill_add_loop(work, &holes[i]);
        }
    }
    if (holes[outer].flat || work->polygon.loop_count > 1 || corners > FILL_MOST_SPANNED) {
        heft_polygon_triangulate(&work->polygon);
    } else if (!fill_least_area(work)) {
        return false;
    }
    fill_add_triangles(work, &holes[outer]);
    return true;
}

static bool fill_holes(fill_work *work, const draft_hole *holes, uint32_t count) {
    uint32_t outers[FILL_MOST_NESTED];
    for (uint32_t i = 0; i < count; i++) {
        outers[i] = i;
        for (uint32_t k = 0; k < count; k++) {
            const bool wider = dvec_length(holes[k].normal) > dvec_length(holes[outers[i]].normal);
            outers[i] = wider && fill_is_within(work->draft, &holes[k], &holes[i]) ? k : outers[i];
        }
    }
    // A hole within a hole within another is filled by itself.
    for (uint32_t i = 0; i < count; i++) {
        outers[i] = outers[outers[i]] == outers[i] ? outers[i] : i;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (outers[i] == i && !fill_hole(work, holes, outers, count, i)) {
            return false;
        }
    }
    work->draft->repairs.filled_holes += count;
    return true;
}

static bool fill_shell(fill_work *work, const draft_shell *shell) {
    const draft_hole *holes = work->draft->holes.items + shell->first_hole;
    const uint32_t batch = shell->hole_count <= FILL_MOST_NESTED ? shell->hole_count : 1;
    for (uint32_t i = 0; i < shell->hole_count; i += batch) {
        if (!fill_holes(work, holes + i, batch)) {
            return false;
        }
    }
    return true;
}

bool heft_draft_fill_holes(heft_draft *draft) {
    fill_work work = {.draft = draft};
    bool fine = true;
    for (uint32_t i = 0; fine && i < draft->shells.count; i++) {
        fine = draft->shells.items[i].kind != DRAFT_SOLID ||
               fill_shell(&work, &draft->shells.items[i]);
    }
    return fine;
}
