// Divides the surface among the cells. Cells are convex, so a triangle with all three corners in
// one is whole. For the rest, each edge is followed through the diagram once, and then each cell's
// outline is walked: along the triangle's rim, and across it along the cell's walls.
#include "fracture/cut.h"
#include "mesh/wide.h"

// A corner of the triangle, or a place where its rim passes into another cell.
typedef struct clip_stop {
    uint32_t point; // a new point; or, at a corner, one of the solid's
    uint32_t cell;  // that the rim is in from here on
    uint32_t side;  // of that cell, which the rim came through; POOL_NONE at a corner
    float u, v;
} clip_stop;

// Something known about the current triangle, when `triangle` is its number.
typedef struct clip_note {
    uint32_t triangle, index;
} clip_note;

struct heft_clipper {
    heft_cut *cut;
    heft_vec3 *entered;    // the solid's points in the grid, where floats hold them exactly
    uint32_t *edge_points; // by mesh edge: the first of its points, which follow one another
    uint32_t *cell_visits; // by cell: the last triangle outlined in it
    clip_note *arrivals;   // by side: the stop where the rim comes in through it
    clip_note *pierced;    // by diagram edge: its entry in `inner`
    POOL_LIST(clip_stop) rim;
    POOL_LIST(clip_stop) inner;
    heft_index_list inner_sides; // those of cells that may not touch the rim
    uint32_t triangle;
    dvec corners[3], normal; // in the grid
};

// A bit for each of the four walls from `first` that the point may be past.
static inline uint32_t clip_near_walls(const heft_diagram *diagram, uint32_t first,
                                       wide_vec point) {
    const heft_fence *fence = &diagram->fences[first / 4];
    const wide_vec normals = {wide_load(fence->x), wide_load(fence->y), wide_load(fence->z)};
    return wide_at_most(wide_load(fence->offsets), wide_dot(normals, point));
}

// A neighbour that has more right to the point than `cell`, or else `cell`.
static inline uint32_t clip_better_cell(const heft_diagram *diagram, heft_vec3 point,
                                        uint32_t cell) {
    const wide_vec spread = wide_vec_all(point);
    const uint32_t end = diagram->first_walls[cell + 1];
    for (uint32_t first = diagram->first_walls[cell]; first < end; first += 4) {
        for (uint32_t near_walls = clip_near_walls(diagram, first, spread); near_walls;
             near_walls &= near_walls - 1) {
            const heft_wall *wall = &diagram->walls[first + wide_first_lane(near_walls)];
            if (diagram_is_past(wall, cell, diagram_lead(wall, dvec_from(point)))) {
                return wall->neighbour;
            }
        }
    }
    return cell;
}

static void clip_label_points(const heft_clipper *clipper) {
    const heft_cut *cut = clipper->cut;
    const heft_grid grid = cut->grid;
    const uint32_t count = cut->solid->point_count;
    for (uint32_t i = 0; i < count; i++) {
        clipper->entered[i] = dvec_round(grid_enter(&grid, cut->solid->points[i]));
    }
    uint32_t cell = cut->diagram.some_cell;
    for (uint32_t i = 0; i < count; i++) {
        // Each move lowers the power, so no cell comes up twice.
        for (uint32_t last = POOL_NONE; cell != last;) {
            last = cell;
            cell = clip_better_cell(&cut->diagram, clipper->entered[i], cell);
        }
        cut->labels[i] = (uint16_t)cell;
    }
}

// The wall through which a segment that ends outside `cell` leaves it.
static inline uint32_t clip_exit(const heft_diagram *diagram, uint32_t cell, dvec from, dvec to,
                                 wide_vec spread_to, double *along) {
    uint32_t exit = POOL_NONE;
    heft_passage soonest = {0.0, 1.0, 0};
    const uint32_t end = diagram->first_walls[cell + 1];
    for (uint32_t first = diagram->first_walls[cell]; first < end; first += 4) {
        for (uint32_t near_walls = clip_near_walls(diagram, first, spread_to); near_walls;
             near_walls &= near_walls - 1) {
            const uint32_t index = first + wide_first_lane(near_walls);
            const heft_wall *wall = &diagram->walls[index];
            const double final_lead = diagram_lead(wall, to);
            const double lead = diagram_lead(wall, from);
            const heft_passage passage = {lead, lead - final_lead, wall->neighbour};
            // Rounding keeps the order of two products unless it makes them equal.
            const double ours = passage.lead * soonest.slope;
            const double theirs = soonest.lead * passage.slope;
            if (diagram_is_past(wall, cell, final_lead) &&
                (exit == POOL_NONE || ours < theirs ||
                 (ours == theirs && heft_exact_sooner(cell, passage, soonest)))) {
                exit = index;
                soonest = passage;
            }
        }
    }
    *along = soonest.lead / soonest.slope;
    return exit;
}

// Makes the points where the edge between two corners of the triangle passes through walls.
static bool clip_follow_edge(heft_clipper *clipper, const uint32_t points[3], uint32_t low,
                             uint32_t high) {
    heft_cut *cut = clipper->cut;
    const dvec from = clipper->corners[low];
    const dvec to = clipper->corners[high];
    const wide_vec spread_to = wide_vec_all(clipper->entered[points[high]]);
    const dvec true_from = dvec_from(cut->solid->points[points[low]]);
    const dvec true_to = dvec_from(cut->solid->points[points[high]]);
    // Cells are convex, so each is passed at most once.
    for (uint32_t cell = cut->labels[points[low]]; cell != cut->labels[points[high]];) {
        double along;
        const heft_wall *wall =
            &cut->diagram.walls[clip_exit(&cut->diagram, cell, from, to, spread_to, &along)];
        if (!cut_reserve_points(cut, 1)) {
            return false;
        }
        const uint16_t cells[2] = {(uint16_t)cell, (uint16_t)wall->neighbour};
        cut_point *point =
            cut_add_point(cut, dvec_lerp(from, to, along),
                          grid_settle(&cut->grid, dvec_lerp(true_from, true_to, along)), cells, 2);
        point->side = wall->side;
        point->along = (float)along;
        cell = wall->neighbour;
    }
    return true;
}

// Adds the stops of the edge that leaves `corner`, whose points start at `first`.
static bool clip_list_passages(heft_clipper *clipper, uint32_t corner, uint32_t first, bool forward,
                               uint32_t last_cell) {
    const heft_cut *cut = clipper->cut;
    // By edge: where u starts and how it changes, and then v.
    static const float edges[3][4] = {{0, 1, 0, 0}, {1, -1, 0, 1}, {0, 0, 1, -1}};
    const float *shares = edges[corner];
    uint32_t count = 1;
    while (cut->points.items[first + count - 1].cells[1] != last_cell) {
        count++;
    }
    if (!POOL_RESERVE(cut->pool, clipper->rim, count + 3)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = first + (forward ? i : count - 1 - i);
        const cut_point *point = &cut->points.items[index];
        const float along = forward ? point->along : 1.0f - point->along;
        const float u = shares[0] + shares[1] * along;
        const float v = shares[2] + shares[3] * along;
        const uint32_t side = point->side ^ (uint32_t)forward;
        clipper->arrivals[side] = (clip_note){clipper->triangle, clipper->rim.count};
        POOL_PUSH(clipper->rim) = (clip_stop){index, point->cells[forward], side, u, v};
    }
    return true;
}

static bool clip_list_rim(heft_clipper *clipper, const heft_triangle *triangle) {
    const heft_cut *cut = clipper->cut;
    const uint32_t *points = triangle->points;
    clipper->rim.count = 0;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const uint32_t next = corner == 2 ? 0 : corner + 1;
        const uint32_t cell = cut->labels[points[corner]];
        POOL_PUSH(clipper->rim) = (clip_stop){points[corner], cell, POOL_NONE, (float)(corner == 1),
                                              (float)(corner == 2)};
        if (cell == cut->labels[points[next]]) {
            continue;
        }
        const bool forward = points[corner] < points[next];
        const uint32_t high = forward ? next : corner;
        uint32_t *first = &clipper->edge_points[triangle->edges[corner]];
        if (*first == POOL_NONE) {
            *first = cut->points.count;
            if (!clip_follow_edge(clipper, points, corner + next - high, high)) {
                return false;
            }
        }
        if (!clip_list_passages(clipper, corner, *first, forward, cut->labels[points[high]])) {
            return false;
        }
    }
    return true;
}

static inline double clip_height(const heft_clipper *clipper, const heft_junction *junction) {
    return dvec_dot(clipper->normal, dvec_subtract(junction->centre, clipper->corners[0]));
}

static inline bool clip_is_above(const heft_clipper *clipper, uint32_t edge) {
    const heft_diagram *diagram = &clipper->cut->diagram;
    const heft_junction *junction = &diagram->junctions.items[edge / 4];
    const double height = clip_height(clipper, junction);
    if (fabs(height) > dvec_taxicab(clipper->normal) * junction->error) {
        return height > 0.0;
    }
    return heft_exact_above(diagram->sites, junction->cells, clipper->corners[0], clipper->normal);
}

// The edge at which an outline that runs along `side` leaves it, numbered from its end below the
// triangle: seen from outside the cell, the face's rim rises through the triangle there.
static uint32_t clip_leaving_edge(const heft_clipper *clipper, uint32_t side) {
    const heft_diagram *diagram = &clipper->cut->diagram;
    const heft_face *face = &diagram->faces[side / 2];
    const uint32_t *ring = diagram->rings + face->first_edge;
    const bool backward = side % 2;
    uint32_t edge = ring[face->edge_count - 1];
    bool above = clip_is_above(clipper, edge);
    for (uint32_t i = 0; i < face->edge_count; i++) {
        const bool next_above = clip_is_above(clipper, ring[i]);
        if (above == backward && next_above != backward) {
            break;
        }
        edge = ring[i];
        above = next_above;
    }
    return backward ? diagram_return(diagram, edge) : edge;
}

// Makes the point where `edge` rises through the triangle. There is room for it.
static void clip_pierce(heft_clipper *clipper, uint32_t edge) {
    heft_cut *cut = clipper->cut;
    const uint32_t back = diagram_return(&cut->diagram, edge);
    const heft_junction *below = &cut->diagram.junctions.items[edge / 4];
    const heft_junction *above = &cut->diagram.junctions.items[back / 4];
    const double depth = -clip_height(clipper, below);
    const double rise = depth + clip_height(clipper, above);
    const double along = rise > 0.0 ? dvec_saturate(depth / rise) : 0.5;
    const dvec at = dvec_lerp(below->centre, above->centre, along);

    const dvec *corners = clipper->corners;
    const dvec turned = dvec_cross(clipper->normal, dvec_subtract(at, corners[0]));
    const double inverse = 1.0 / dvec_dot(clipper->normal, clipper->normal);
    const double u =
        dvec_saturate(dvec_dot(turned, dvec_subtract(corners[2], corners[0])) * inverse);
    const double v = dvec_min(
        dvec_saturate(dvec_dot(turned, dvec_subtract(corners[0], corners[1])) * inverse), 1.0 - u);
    const uint32_t *points = cut->solid->triangles[clipper->triangle].points;
    const heft_vec3 origin = cut->solid->points[points[0]];
    dvec position = dvec_from(origin);
    position = dvec_add_scaled(position, dvec_between(origin, cut->solid->points[points[1]]), u);
    position = dvec_add_scaled(position, dvec_between(origin, cut->solid->points[points[2]]), v);

    const uint32_t point = cut->points.count;
    const uint16_t *cells = below->cells;
    const uint16_t beside[3] = {cells[(edge + 1) % 4], cells[(edge + 2) % 4],
                                cells[(edge + 3) % 4]};
    cut_add_point(cut, at, grid_settle(&cut->grid, position), beside, 3);
    POOL_PUSH(cut->piercings) = edge < back
                                    ? (cut_piercing){edge, point, POOL_NONE, -1, along}
                                    : (cut_piercing){back, point, POOL_NONE, 1, 1.0 - along};
    clipper->pierced[edge] = (clip_note){clipper->triangle, clipper->inner.count};
    POOL_PUSH(clipper->inner) = (clip_stop){.point = point, .u = (float)u, .v = (float)v};
}

// The stop inside the triangle where the outline leaves `side`, with the side that it turns onto.
static clip_stop clip_turn(heft_clipper *clipper, uint32_t side) {
    const heft_diagram *diagram = &clipper->cut->diagram;
    const uint32_t edge = clip_leaving_edge(clipper, side);
    if (clipper->pierced[edge].triangle != clipper->triangle) {
        clip_pierce(clipper, edge);
    }
    clip_stop stop = clipper->inner.items[clipper->pierced[edge].index];
    const uint16_t *cells = diagram->junctions.items[edge / 4].cells;
    stop.cell = diagram_side_cell(diagram, side);
    const uint32_t own = diagram_slot(cells, stop.cell);
    const uint32_t passed = diagram_slot(cells, diagram_side_cell(diagram, side ^ 1));
    stop.side = diagram->sides[edge / 4][own][6 - own - passed - edge % 4];
    POOL_PUSH(clipper->inner_sides) = stop.side ^ 1;
    return stop;
}

// The outline ran along `side` between two points; the cap there runs back.
static inline void clip_note_segment(heft_cut *cut, uint32_t side, uint32_t from, uint32_t to) {
    if (side % 2 != 0) {
        return;
    }
    uint32_t *head = &cut->face_segments[side / 2];
    if (*head == POOL_NONE) {
        POOL_PUSH(cut->crossed_faces) = side / 2;
    }
    cut->segments.items[cut->segments.count] = (cut_segment){to, from, *head};
    *head = cut->segments.count++;
}

static inline void clip_add_corner(heft_cut *cut, const clip_stop *stop, uint32_t cell) {
    const uint32_t node = stop->side == POOL_NONE ? stop->point : cut_node(cut, stop->point, cell);
    POOL_PUSH(cut->corners) = (cut_corner){node, stop->u, stop->v};
}

// Follows the walls of a cell from `point` on `side`, for at most `steps` of them. Returns the stop
// at which they meet the rim, or POOL_NONE when they come round to `point` again.
static uint32_t clip_follow_walls(heft_clipper *clipper, uint32_t point, uint32_t side,
                                  uint32_t steps) {
    heft_cut *cut = clipper->cut;
    const uint32_t start = point;
    for (uint32_t step = 0; step < steps; step++) {
        const clip_note arrival = clipper->arrivals[side];
        if (arrival.triangle == clipper->triangle) {
            clip_note_segment(cut, side, point, clipper->rim.items[arrival.index].point);
            return arrival.index;
        }
        const clip_stop stop = clip_turn(clipper, side);
        clip_note_segment(cut, side, point, stop.point);
        clip_add_corner(cut, &stop, stop.cell);
        if (stop.point == start) {
            break;
        }
        point = stop.point;
        side = stop.side;
    }
    return POOL_NONE;
}

static uint32_t clip_wall_count(const heft_cut *cut, uint32_t cell) {
    return cut->diagram.first_walls[cell + 1] - cut->diagram.first_walls[cell];
}

// Makes room for an outline: it runs along each wall and each edge of the triangle at most once.
static inline bool clip_open_fragment(heft_clipper *clipper, uint32_t cell) {
    heft_cut *cut = clipper->cut;
    heft_pool *pool = cut->pool;
    const uint32_t most = clip_wall_count(cut, cell) + 3;
    clipper->cell_visits[cell] = clipper->triangle;
    return POOL_RESERVE(pool, cut->fragments, 1) && POOL_RESERVE(pool, cut->corners, most) &&
           POOL_RESERVE(pool, cut->segments, most) && cut_reserve_points(cut, most) &&
           POOL_RESERVE(pool, cut->piercings, most) && POOL_RESERVE(pool, clipper->inner, most) &&
           POOL_RESERVE(pool, clipper->inner_sides, most);
}

static inline void clip_close_fragment(heft_clipper *clipper, uint32_t first_corner,
                                       uint32_t old_corners) {
    heft_cut *cut = clipper->cut;
    const uint32_t count = cut->corners.count - first_corner;
    POOL_PUSH(cut->fragments) =
        (cut_fragment){clipper->triangle, first_corner, count, count - old_corners};
}

// Outlines the cell that the rim comes into at stop `start`.
static bool clip_outline_from_rim(heft_clipper *clipper, uint32_t start) {
    heft_cut *cut = clipper->cut;
    const clip_stop *rim = clipper->rim.items;
    const uint32_t cell = rim[start].cell;
    if (!clip_open_fragment(clipper, cell)) {
        return false;
    }
    const uint32_t first_corner = cut->corners.count;
    uint32_t at = start;
    uint32_t old_corners = 0;
    do {
        old_corners += rim[at].side == POOL_NONE;
        clip_add_corner(cut, &rim[at], cell);
        at = at + 1 == clipper->rim.count ? 0 : at + 1;
        if (rim[at].cell != cell) {
            clip_add_corner(cut, &rim[at], cell);
            at = clip_follow_walls(clipper, rim[at].point, rim[at].side ^ 1,
                                   clip_wall_count(cut, cell));
        }
    } while (at != start && at != POOL_NONE);
    clip_close_fragment(clipper, first_corner, old_corners);
    return true;
}

// Outlines a cell that meets the triangle, along `side` among others, but not its rim.
static bool clip_outline_inside(heft_clipper *clipper, uint32_t side, uint32_t cell) {
    if (!clip_open_fragment(clipper, cell)) {
        return false;
    }
    const uint32_t first_corner = clipper->cut->corners.count;
    const clip_stop start = clip_turn(clipper, side);
    clip_follow_walls(clipper, start.point, start.side, clip_wall_count(clipper->cut, cell));
    clip_close_fragment(clipper, first_corner, 0);
    return true;
}

static bool clip_triangle(heft_clipper *clipper, uint32_t index) {
    const heft_cut *cut = clipper->cut;
    const heft_triangle *triangle = &cut->solid->triangles[index];
    dvec *corners = clipper->corners;
    for (int i = 0; i < 3; i++) {
        corners[i] = dvec_from(clipper->entered[triangle->points[i]]);
    }
    // With no area there is no normal, but then the rim comes back through every wall it passes.
    clipper->normal =
        dvec_cross(dvec_subtract(corners[1], corners[0]), dvec_subtract(corners[2], corners[0]));
    clipper->triangle = index;
    clipper->inner.count = clipper->inner_sides.count = 0;
    bool fine = clip_list_rim(clipper, triangle);
    for (uint32_t i = 0; fine && i < clipper->rim.count; i++) {
        const clip_stop *stop = &clipper->rim.items[i];
        if (stop->side != POOL_NONE && clipper->cell_visits[stop->cell] != index) {
            fine = clip_outline_from_rim(clipper, i);
        }
    }
    for (uint32_t i = 0; fine && i < clipper->inner_sides.count; i++) {
        const uint32_t side = clipper->inner_sides.items[i];
        const uint32_t cell = diagram_side_cell(&cut->diagram, side);
        fine = clipper->cell_visits[cell] == index || clip_outline_inside(clipper, side, cell);
    }
    return fine;
}

bool heft_clip_body(heft_clipper *clipper, uint32_t first_triangle, uint32_t end_triangle) {
    heft_cut *cut = clipper->cut;
    const uint16_t *labels = cut->labels;
    for (uint32_t i = first_triangle; i < end_triangle; i++) {
        const uint32_t *points = cut->solid->triangles[i].points;
        if (((labels[points[0]] ^ labels[points[1]]) | (labels[points[0]] ^ labels[points[2]])) ==
            0) {
            POOL_PUSH(cut->whole) = i;
        } else if (!clip_triangle(clipper, i)) {
            return false;
        }
    }
    return true;
}

heft_clipper *heft_clipper_make(heft_cut *cut) {
    heft_pool *pool = cut->pool;
    const heft_diagram *diagram = &cut->diagram;
    heft_clipper *clipper = POOL_TAKE_ZEROED(pool, heft_clipper, 1);
    if (!clipper) {
        return NULL;
    }
    clipper->cut = cut;
    clipper->entered = POOL_TAKE(pool, heft_vec3, cut->solid->point_count);
    clipper->edge_points = POOL_TAKE_NONE(pool, uint32_t, cut->solid->edge_count);
    clipper->cell_visits = POOL_TAKE_NONE(pool, uint32_t, diagram->site_count);
    clipper->arrivals = POOL_TAKE_NONE(pool, clip_note, 2 * diagram->face_count);
    clipper->pierced = POOL_TAKE_NONE(pool, clip_note, 4 * diagram->junctions.count);
    cut->labels = POOL_TAKE(pool, uint16_t, cut->solid->point_count);
    cut->face_segments = POOL_TAKE_NONE(pool, uint32_t, diagram->face_count);
    if (pool->status != HEFT_OK || !POOL_RESERVE(pool, clipper->rim, 3) ||
        !POOL_RESERVE(pool, cut->whole, cut->solid->triangle_count) ||
        !POOL_RESERVE(pool, cut->crossed_faces, diagram->face_count)) {
        return NULL;
    }
    clip_label_points(clipper);
    return clipper;
}
