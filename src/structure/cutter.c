#include "structure/cutter.h"

static inline void cutter_note_crossing(heft_cutter *cutter, uint32_t face, uint32_t point,
                                        uint32_t leaves) {
    uint32_t *head = &cutter->faces.items[face].mark;
    if (*head == POOL_NONE) {
        POOL_PUSH(cutter->marked) = face;
    }
    cutter->crossings.items[cutter->crossings.count] = (cutter_crossing){point, *head, leaves};
    *head = cutter->crossings.count++;
}

// Drops the edges from `first` on that are past the plane, and shortens those that cross it. The
// new point is measured from the kept end, so it does not depend on the edge's direction.
static void cutter_trim_edges(heft_cutter *cutter, uint32_t first, cutter_plane plane) {
    cutter_edge *edges = cutter->edges.items;
    const dvec *points = cutter->points.items;
    const uint32_t end = cutter->edges.count;
    uint32_t kept = first;
    for (uint32_t i = first; i < end; i++) {
        cutter_edge edge = edges[i];
        const double from = cutter_height(&plane, points[edge.from]);
        const double to = cutter_height(&plane, points[edge.to]);
        const bool leaves = to > 0.0;
        if ((from > 0.0) != leaves) {
            const uint32_t point = cutter->points.count;
            dvec at;
            if (leaves) {
                at = dvec_lerp(points[edge.from], points[edge.to], from / (from - to));
                edge.to = point;
            } else {
                at = dvec_lerp(points[edge.to], points[edge.from], to / (to - from));
                edge.from = point;
            }
            POOL_PUSH(cutter->points) = dvec_from(dvec_round(at));
            cutter_note_crossing(cutter, edge.left, point, leaves);
            cutter_note_crossing(cutter, edge.right, point, !leaves);
        }
        edges[kept] = edge;
        kept += !(from > 0.0 && leaves);
    }
    cutter->edges.count = kept;
}

// A concave face leaves the kept side several times. Along the line of the cut, the nth place where
// it leaves is joined to the nth where it comes back.
static void cutter_close_concave(heft_cutter *cutter, uint32_t face, uint32_t cap, dvec normal) {
    const cutter_crossing *crossings = cutter->crossings.items;
    const dvec line = dvec_cross(dvec_from(cutter->faces.items[face].kind.normal), normal);
    heft_keyed *order = cutter->order.items;
    uint32_t count = 0;
    for (uint32_t i = cutter->faces.items[face].mark; i != POOL_NONE; i = crossings[i].next) {
        order[count++] = (heft_keyed){dvec_dot(line, cutter->points.items[crossings[i].point]), i};
    }
    heft_sort_keyed(order, count);
    for (uint32_t out = 0, back = 0; out < count; out++) {
        if (!crossings[order[out].index].leaves) {
            continue;
        }
        while (back < count && crossings[order[back].index].leaves) {
            back++;
        }
        if (back < count) {
            POOL_PUSH(cutter->edges) =
                (cutter_edge){crossings[order[out].index].point,
                              crossings[order[back++].index].point, face, cap, POOL_NONE};
        }
    }
}

// The cap of a face's part. The face after it is the same, as the other side of the cut has it.
static inline uint32_t cutter_cap(heft_cutter *cutter, uint32_t first_cap, uint32_t face,
                                  const cutter_plane *plane) {
    const uint32_t part = cutter->faces.items[face].kind.part;
    uint32_t cap = first_cap;
    while (cap < cutter->faces.count && cutter->faces.items[cap].kind.part != part) {
        cap += 2;
    }
    if (cap == cutter->faces.count) {
        const heft_vec3 normal = dvec_round(plane->normal);
        POOL_PUSH(cutter->faces) = (cutter_face){{normal, FACE_CUT, 0.0f, part}, POOL_NONE, false};
        POOL_PUSH(cutter->faces) =
            (cutter_face){{heft_scale(normal, -1.0f), FACE_CUT, 0.0f, part}, POOL_NONE, false};
    }
    return cap;
}

// Clips the last polyhedron, which starts at `first`, where it lies.
static bool cutter_clip(heft_cutter *cutter, uint32_t first, const cutter_plane *plane) {
    heft_pool *pool = cutter->pool;
    const size_t count = cutter->edges.count - first;
    cutter->crossings.count = cutter->marked.count = 0;
    if (!POOL_RESERVE(pool, cutter->points, count) || !POOL_RESERVE(pool, cutter->edges, count) ||
        !POOL_RESERVE(pool, cutter->crossings, 2 * count) ||
        !POOL_RESERVE(pool, cutter->marked, 2 * count) ||
        !POOL_RESERVE(pool, cutter->order, 4 * count) ||
        !POOL_RESERVE(pool, cutter->faces, 2 * count)) {
        return false;
    }
    cutter_trim_edges(cutter, first, *plane);
    const uint32_t first_cap = cutter->faces.count;
    const cutter_crossing *crossings = cutter->crossings.items;
    for (uint32_t i = 0; i < cutter->marked.count; i++) {
        const uint32_t face = cutter->marked.items[i];
        const uint32_t cap = cutter_cap(cutter, first_cap, face, plane);
        const cutter_crossing *a = &crossings[cutter->faces.items[face].mark];
        if (a->next != POOL_NONE && crossings[a->next].next == POOL_NONE) {
            const uint32_t ends[2] = {a->point, crossings[a->next].point};
            POOL_PUSH(cutter->edges) =
                (cutter_edge){ends[!a->leaves], ends[a->leaves], face, cap, POOL_NONE};
        } else {
            cutter_close_concave(cutter, face, cap, plane->normal);
        }
        cutter->faces.items[face].mark = POOL_NONE;
    }
    return true;
}

bool heft_cutter_intersect(heft_cutter *cutter, polyhedron whole, const cutter_plane *planes,
                           uint32_t plane_count, polyhedron *inside) {
    if (!POOL_RESERVE(cutter->pool, cutter->edges, whole.count)) {
        return false;
    }
    const uint32_t first = cutter->edges.count;
    for (uint32_t i = 0; i < whole.count; i++) {
        cutter_edge edge = cutter->edges.items[whole.first + i];
        edge.origin = i;
        POOL_PUSH(cutter->edges) = edge;
    }
    for (uint32_t i = 0; i < plane_count && cutter->edges.count > first; i++) {
        if (!cutter_clip(cutter, first, &planes[i])) {
            return false;
        }
    }
    *inside = (polyhedron){first, cutter->edges.count - first};
    return true;
}

// The outside's surface is the whole's less the inside's: what the inside left of each old edge,
// and each new edge backward. The planes bound a convex space, so an edge keeps one stretch at
// most, and clipping keeps the old edges first and in order.
bool heft_cutter_subtract(heft_cutter *cutter, polyhedron whole, polyhedron inside,
                          uint32_t first_cap, polyhedron *outside) {
    if (!POOL_RESERVE(cutter->pool, cutter->edges, (size_t)whole.count + inside.count)) {
        return false;
    }
    const uint32_t first = cutter->edges.count;
    const cutter_edge *taken = cutter->edges.items + inside.first;
    const cutter_edge *end = taken + inside.count;
    for (const cutter_edge *edge = taken; edge < end; edge++) {
        cutter->faces.items[edge->left].intact = cutter->faces.items[edge->right].intact = false;
    }
    for (uint32_t i = 0; i < whole.count; i++) {
        const cutter_edge edge = cutter->edges.items[whole.first + i];
        if (taken == end || taken->origin != i) {
            POOL_PUSH(cutter->edges) = edge;
            continue;
        }
        if (taken->from != edge.from) {
            POOL_PUSH(cutter->edges) =
                (cutter_edge){edge.from, taken->from, edge.left, edge.right, i};
        }
        if (taken->to != edge.to) {
            POOL_PUSH(cutter->edges) = (cutter_edge){taken->to, edge.to, edge.left, edge.right, i};
        }
        taken++;
    }
    for (; taken < end; taken++) {
        POOL_PUSH(cutter->edges) =
            (cutter_edge){taken->to, taken->from, taken->left + (taken->left >= first_cap),
                          taken->right + (taken->right >= first_cap), POOL_NONE};
    }
    *outside = (polyhedron){first, cutter->edges.count - first};
    return true;
}

// Adds the triangle from a face's first point to one of its edges.
static inline void cutter_add_fan(heft_cutter *cutter, heft_mass_sums *sums, dvec origin,
                                  uint32_t face, uint32_t from, uint32_t to) {
    uint32_t *hub = &cutter->faces.items[face].mark;
    if (*hub == POOL_NONE) {
        *hub = from;
    }
    if (*hub != from && *hub != to) {
        const dvec a = dvec_subtract(cutter->points.items[*hub], origin);
        const dvec b = dvec_subtract(cutter->points.items[from], origin);
        const dvec c = dvec_subtract(cutter->points.items[to], origin);
        mass_add(sums, a, b, c, mass_volume6(a, b, c));
    }
}

heft_mass heft_cutter_measure(heft_cutter *cutter, polyhedron shape) {
    const cutter_edge *edges = cutter->edges.items + shape.first;
    const dvec origin = cutter->points.items[edges[0].from];
    heft_mass_sums sums = {0};
    for (uint32_t i = 0; i < shape.count; i++) {
        cutter_add_fan(cutter, &sums, origin, edges[i].left, edges[i].from, edges[i].to);
        cutter_add_fan(cutter, &sums, origin, edges[i].right, edges[i].to, edges[i].from);
    }
    for (uint32_t i = 0; i < shape.count; i++) {
        cutter->faces.items[edges[i].left].mark = POOL_NONE;
        cutter->faces.items[edges[i].right].mark = POOL_NONE;
    }
    if (sums.volume == 0.0) {
        return (heft_mass){.centre = origin};
    }
    return heft_mass_finish(&sums, origin);
}
