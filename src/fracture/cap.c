// Closes the cells. A cap's outline is what the surface left on its face, plus each stretch of the
// face's rim as many times as the body winds round it. That sum is a set of loops whatever the body
// is, and both cells get the same triangles.
#include "fracture/cut.h"
#include "mesh/polygon.h"

#include <string.h>

// Steps of the grid that rounding may move a point of an outline by.
#define CAP_ROUNDING 2.0

typedef struct cap_junction {
    uint32_t wound;  // the last body that `winding` was found for
    uint32_t spread; // the last body that its faces were queued for
    int32_t winding;
    uint32_t point;
} cap_junction;

typedef struct cap_edge {
    uint32_t first_piercing;
    int32_t change; // of the winding number, from end to end
} cap_edge;

struct heft_capper {
    heft_cut *cut;
    uint32_t body; // counts up; never POOL_NONE
    double tolerance;
    cap_junction *junctions;
    cap_edge *edges;
    uint32_t *face_visits; // by face: the last body that queued it
    uint32_t *path;        // scratch for cap_winding
    heft_keyed_list order;
    POOL_LIST(cut_segment) outline;
    heft_index_list scratch;
    heft_polygon polygon;
};

// Lists each edge's piercings in order. A wrong order would still close the pieces.
static bool cap_order_piercings(heft_capper *capper) {
    heft_cut *cut = capper->cut;
    const uint32_t count = cut->piercings.count;
    if (!POOL_RESERVE(cut->pool, capper->order, 2 * (size_t)count)) {
        return false;
    }
    uint32_t shared = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cut_piercing *piercing = &cut->piercings.items[i];
        cap_edge *edge = &capper->edges[piercing->edge];
        edge->change += piercing->change;
        capper->edges[diagram_return(&cut->diagram, piercing->edge)].change -= piercing->change;
        edge->first_piercing = edge->first_piercing == POOL_NONE ? i : count;
    }
    // Most edges are pierced once, and are done. The others were marked with `count`.
    for (uint32_t i = 0; i < count; i++) {
        if (capper->edges[cut->piercings.items[i].edge].first_piercing == count) {
            capper->order.items[shared++] = (heft_keyed){-cut->piercings.items[i].along, i};
        }
    }
    heft_sort_keyed(capper->order.items, shared);
    for (uint32_t i = 0; i < shared; i++) {
        cut_piercing *piercing = &cut->piercings.items[capper->order.items[i].index];
        uint32_t *first = &capper->edges[piercing->edge].first_piercing;
        piercing->next = *first == count ? POOL_NONE : *first;
        *first = capper->order.items[i].index;
    }
    return true;
}

// Counts the piercings on the way to an outer cell, where the winding number is 0.
static void cap_find_winding(heft_capper *capper, uint32_t at) {
    const heft_diagram *diagram = &capper->cut->diagram;
    cap_junction *junctions = capper->junctions;
    uint32_t length = 0;
    while (junctions[at].wound != capper->body && diagram->exits[at] != POOL_NONE) {
        capper->path[length++] = at;
        at = diagram_return(diagram, diagram->exits[at]) / 4;
    }
    int32_t winding = diagram->exits[at] == POOL_NONE ? 0 : junctions[at].winding;
    junctions[at].winding = winding;
    junctions[at].wound = capper->body;
    while (length > 0) {
        at = capper->path[--length];
        winding -= capper->edges[diagram->exits[at]].change;
        junctions[at].winding = winding;
        junctions[at].wound = capper->body;
    }
}

static inline int32_t cap_winding(heft_capper *capper, uint32_t at) {
    if (capper->junctions[at].wound != capper->body) {
        cap_find_winding(capper, at);
    }
    return capper->junctions[at].winding;
}

// A junction inside the body needs a point, and caps on all six of its faces.
static void cap_enter_junction(heft_capper *capper, uint32_t at) {
    heft_cut *cut = capper->cut;
    cap_junction *state = &capper->junctions[at];
    state->spread = capper->body;
    if (state->point == POOL_NONE) {
        const heft_junction *junction = &cut->diagram.junctions.items[at];
        state->point = cut->points.count;
        const heft_vec3 position =
            grid_settle(&cut->grid, grid_leave(&cut->grid, junction->centre));
        cut_add_point(cut, junction->centre, position, junction->cells, 4);
    }
    for (int a = 1; a < 4; a++) {
        for (int b = 0; b < a; b++) {
            const uint32_t face = cut->diagram.sides[at][a][b] / 2;
            if (capper->face_visits[face] != capper->body) {
                capper->face_visits[face] = capper->body;
                POOL_PUSH(cut->crossed_faces) = face;
            }
        }
    }
}

// Adds a stretch `times` times, or backward when that is below 0.
static inline bool cap_add_stretch(heft_capper *capper, uint32_t from, uint32_t to, int32_t times) {
    const uint32_t count = (uint32_t)(times < 0 ? -times : times);
    if (!POOL_RESERVE(capper->cut->pool, capper->outline, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        POOL_PUSH(capper->outline) = (cut_segment){times > 0 ? from : to, times > 0 ? to : from, 0};
    }
    return true;
}

static bool cap_add_rim_edge(heft_capper *capper, uint32_t ring_edge) {
    const heft_cut *cut = capper->cut;
    const uint32_t back = diagram_return(&cut->diagram, ring_edge);
    const uint32_t edge = ring_edge < back ? ring_edge : back;
    const int32_t way = ring_edge < back ? 1 : -1;
    int32_t winding = capper->junctions[edge / 4].winding;
    uint32_t from = capper->junctions[edge / 4].point;
    for (uint32_t i = capper->edges[edge].first_piercing; i != POOL_NONE;) {
        const cut_piercing *piercing = &cut->piercings.items[i];
        if (!cap_add_stretch(capper, from, piercing->point, way * winding)) {
            return false;
        }
        from = piercing->point;
        winding += piercing->change;
        i = piercing->next;
    }
    const uint32_t end = (ring_edge ^ back ^ edge) / 4;
    return cap_add_stretch(capper, from, capper->junctions[end].point, way * winding);
}

static bool cap_gather_outline(heft_capper *capper, uint32_t face) {
    heft_cut *cut = capper->cut;
    const uint32_t *ring = cut->diagram.rings + cut->diagram.faces[face].first_edge;
    const uint32_t edge_count = cut->diagram.faces[face].edge_count;
    if (!cut_reserve_points(cut, edge_count)) {
        return false;
    }
    for (uint32_t i = 0; i < edge_count; i++) {
        const uint32_t at = ring[i] / 4;
        if (cap_winding(capper, at) != 0 && capper->junctions[at].spread != capper->body) {
            cap_enter_junction(capper, at);
        }
    }
    capper->outline.count = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        if (!cap_add_rim_edge(capper, ring[i])) {
            return false;
        }
    }
    for (uint32_t i = cut->face_segments[face]; i != POOL_NONE; i = cut->segments.items[i].next) {
        if (!POOL_RESERVE(cut->pool, capper->outline, 1)) {
            return false;
        }
        POOL_PUSH(capper->outline) = cut->segments.items[i];
    }
    cut->face_segments[face] = POOL_NONE;
    return true;
}

// Chains the outline into the polygon's loops, and lists their points in `cap_points`.
static void cap_chain_loops(heft_capper *capper) {
    heft_cut *cut = capper->cut;
    cut_point *points = cut->points.items;
    cut_segment *outline = capper->outline.items;
    const uint32_t count = capper->outline.count;
    for (uint32_t i = 0; i < count; i++) {
        outline[i].next = points[outline[i].from].leaving;
        points[outline[i].from].leaving = i;
    }
    // The face's own rim is listed first. From a junction on it, a fan most often covers the cap.
    const cut_segment *from = outline;
    const bool to_junction = count > 0 && points[outline->to].cells[3] != DIAGRAM_NO_CELL;
    for (uint32_t start = to_junction ? outline->to : POOL_NONE;
         capper->polygon.corners.count < count; start = POOL_NONE) {
        start = start == POOL_NONE ? from++->from : start;
        if (points[start].leaving == POOL_NONE) {
            continue;
        }
        // As many edges leave a point as reach it, so the walk can only end where it began.
        uint32_t at = start;
        do {
            const cut_segment *segment = &outline[points[at].leaving];
            points[at].leaving = segment->next;
            POOL_PUSH(cut->cap_points) = at;
            polygon_add(&capper->polygon, points[at].at);
            at = segment->to;
        } while (at != start);
        polygon_close_loop(&capper->polygon);
    }
}

// Adds a cap for each connected part of the polygon, whose points are the last of `cap_points`.
static bool cap_add_parts(heft_capper *capper, uint32_t face) {
    heft_cut *cut = capper->cut;
    const uint32_t count = capper->outline.count;
    const heft_index_list *triangles = &capper->polygon.triangles;
    if (!POOL_RESERVE(cut->pool, capper->scratch, 3 * (size_t)count) ||
        !POOL_RESERVE(cut->pool, cut->caps, count)) {
        return false;
    }
    uint32_t *parts = capper->scratch.items;
    uint32_t *places = parts + count;
    uint32_t *points = places + count;
    uint32_t first_point = cut->cap_points.count - count;
    memcpy(points, cut->cap_points.items + first_point, count * sizeof *points);
    heft_sets_reset(parts, count);
    for (uint32_t i = 0; i < triangles->count; i += 3) {
        sets_join(parts, triangles->items[i], triangles->items[i + 1]);
        sets_join(parts, triangles->items[i], triangles->items[i + 2]);
    }
    const uint32_t part_count = heft_sets_number(parts, count);
    cut_cap *caps = memset(cut->caps.items + cut->caps.count, 0, part_count * sizeof *caps);
    cut->caps.count += part_count;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = caps[parts[i]].point_count++;
    }
    for (uint32_t i = 0; i < triangles->count; i++) {
        caps[parts[triangles->items[i]]].index_count++;
    }
    for (cut_cap *cap = caps; cap < caps + part_count; cap++) {
        const uint32_t index_count = cap->index_count;
        *cap = (cut_cap){face, false, first_point, cap->point_count, cut->cap_indices.count, 0};
        first_point += cap->point_count;
        cut->cap_indices.count += index_count;
    }
    for (uint32_t i = 0; i < count; i++) {
        cut->cap_points.items[caps[parts[i]].first_point + places[i]] = points[i];
    }
    for (uint32_t i = 0; i < triangles->count; i++) {
        cut_cap *cap = &caps[parts[triangles->items[i]]];
        cut->cap_indices.items[cap->first_index + cap->index_count++] = places[triangles->items[i]];
    }
    return true;
}

static bool cap_face(heft_capper *capper, uint32_t face) {
    heft_cut *cut = capper->cut;
    const uint16_t *cells = cut->diagram.faces[face].cells;
    const dvec normal =
        dvec_subtract(cut->diagram.sites[cells[1]].at, cut->diagram.sites[cells[0]].at);
    if (!cap_gather_outline(capper, face)) {
        return false;
    }
    const uint32_t count = capper->outline.count;
    if (!heft_polygon_begin(&capper->polygon, cut->pool, count, normal, capper->tolerance) ||
        !POOL_RESERVE(cut->pool, cut->cap_points, count)) {
        return false;
    }
    cap_chain_loops(capper);
    heft_polygon_triangulate(&capper->polygon);
    const heft_index_list *triangles = &capper->polygon.triangles;
    if (!POOL_RESERVE(cut->pool, cut->cap_indices, triangles->count) ||
        !POOL_RESERVE(cut->pool, cut->caps, 1)) {
        return false;
    }
    if (capper->polygon.loop_count != 1) {
        return cap_add_parts(capper, face);
    }
    POOL_PUSH(cut->caps) = (cut_cap){
        face, true, cut->cap_points.count - count, count, cut->cap_indices.count, triangles->count};
    memcpy(cut->cap_indices.items + cut->cap_indices.count, triangles->items,
           triangles->count * sizeof *triangles->items);
    cut->cap_indices.count += triangles->count;
    return true;
}

static void cap_forget_body(heft_capper *capper) {
    heft_cut *cut = capper->cut;
    for (uint32_t i = 0; i < cut->piercings.count; i++) {
        const uint32_t edge = cut->piercings.items[i].edge;
        capper->edges[edge] = (cap_edge){POOL_NONE, 0};
        capper->edges[diagram_return(&cut->diagram, edge)].change = 0;
    }
    cut->piercings.count = cut->segments.count = cut->crossed_faces.count = 0;
    capper->body++;
}

bool heft_cap_body(heft_capper *capper) {
    const heft_index_list *faces = &capper->cut->crossed_faces;
    bool fine = cap_order_piercings(capper);
    for (uint32_t i = 0; i < faces->count; i++) {
        capper->face_visits[faces->items[i]] = capper->body;
    }
    // The list grows as the faces wholly inside the body are found.
    for (uint32_t i = 0; fine && i < faces->count; i++) {
        fine = cap_face(capper, faces->items[i]);
    }
    cap_forget_body(capper);
    return fine;
}

heft_capper *heft_capper_make(heft_cut *cut) {
    heft_pool *pool = cut->pool;
    const uint32_t junctions = cut->diagram.junctions.count;
    heft_capper *capper = POOL_TAKE_ZEROED(pool, heft_capper, 1);
    if (!capper) {
        return NULL;
    }
    capper->cut = cut;
    capper->tolerance =
        dvec_max(CAP_ROUNDING, bounds_precision(cut->solid->bounds) * cut->grid.scale);
    capper->junctions = POOL_TAKE_NONE(pool, cap_junction, junctions);
    capper->face_visits = POOL_TAKE_NONE(pool, uint32_t, cut->diagram.face_count);
    capper->path = POOL_TAKE(pool, uint32_t, junctions);
    capper->edges = POOL_TAKE(pool, cap_edge, 4 * junctions);
    if (!capper->edges) {
        return NULL;
    }
    for (uint32_t i = 0; i < 4 * junctions; i++) {
        capper->edges[i] = (cap_edge){POOL_NONE, 0};
    }
    return capper;
}
