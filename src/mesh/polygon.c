// A sweep up the y axis, after Hertel and Mehlhorn. Behind the sweep, each stretch of material ends
// in a chain of reflex corners; each new corner cuts off those that it makes convex.
#include "mesh/polygon.h"

// Models are full of edges along the axes and diagonals; none of them lies along this sweep line.
#define POLYGON_SKEW 0.3719
// rad. A corner that turns more than this is never straight, however short one of its edges is.
#define POLYGON_STRAIGHT 1e-4
// What the sweep leaves is cut smallest corner first, with these two biases.
#define POLYGON_REFLEX_COST 16.0
#define POLYGON_MOST_SKIPS 8

bool heft_polygon_begin(heft_polygon *polygon, heft_pool *pool, uint32_t count, dvec normal,
                        double tolerance) {
    static const dvec axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double largest = dvec_largest(normal);
    const int up = fabs(normal.x) == largest ? 0 : (fabs(normal.y) == largest ? 1 : 2);
    const bool backward = dvec_dot(normal, axes[up]) < 0.0;
    polygon->x_axis = axes[(up + 1 + backward) % 3];
    polygon->y_axis = dvec_add_scaled(axes[(up + 2 - backward) % 3], polygon->x_axis, POLYGON_SKEW);
    polygon->tolerance = tolerance;
    polygon->loop_start = polygon->loop_count = 0;
    polygon->corners.count = polygon->order.count = 0;
    polygon->open_edges.count = polygon->triangles.count = 0;
    // At most every other corner starts a hole, and joining one adds two corners.
    return POOL_RESERVE(pool, polygon->corners, 2 * (size_t)count) &&
           POOL_RESERVE(pool, polygon->order, 2 * (size_t)count) &&
           POOL_RESERVE(pool, polygon->open_edges, count) &&
           POOL_RESERVE(pool, polygon->triangles, 6 * (size_t)count);
}

// Twice the area of the corner's triangle: above 0 when it is convex.
static inline double polygon_turn(const polygon_corner *corners, uint32_t at) {
    const polygon_corner *b = &corners[at];
    const polygon_corner *a = &corners[b->previous];
    const polygon_corner *c = &corners[b->next];
    return (b->x - a->x) * (c->y - b->y) - (b->y - a->y) * (c->x - b->x);
}

// Convex, and no mere rounding of a straight run, which would give a triangle with no area.
static inline bool polygon_is_ear(const heft_polygon *polygon, uint32_t at) {
    const polygon_corner *b = &polygon->corners.items[at];
    const polygon_corner *a = &polygon->corners.items[b->previous];
    const polygon_corner *c = &polygon->corners.items[b->next];
    const double turn = polygon_turn(polygon->corners.items, at);
    const double onward = (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y);
    const double base = fabs(c->x - a->x) + fabs(c->y - a->y);
    return turn > dvec_max(dvec_min(polygon->tolerance * base, POLYGON_STRAIGHT * onward), 0.0);
}

// Cuts off a corner. The last triangle of a loop takes the other two corners with it.
static inline void polygon_cut(heft_polygon *polygon, uint32_t at) {
    polygon_corner *b = &polygon->corners.items[at];
    polygon_corner *a = &polygon->corners.items[b->previous];
    polygon_corner *c = &polygon->corners.items[b->next];
    uint32_t *triangle = polygon->triangles.items + polygon->triangles.count;
    triangle[0] = a->index;
    triangle[1] = b->index;
    triangle[2] = c->index;
    polygon->triangles.count += a == c ? 0 : 3;
    a->next = b->next;
    c->previous = b->previous;
    if (a == c || c->next == b->previous) {
        a->next = c->next = POOL_NONE;
    }
    b->next = POOL_NONE;
}

// The common case, which needs no sweep: one loop, all of it in plain sight of its first corner.
static bool polygon_fan_if_visible(heft_polygon *polygon) {
    const polygon_corner *corners = polygon->corners.items;
    const uint32_t count = polygon->corners.count;
    uint32_t *triangle = polygon->triangles.items;
    if (polygon->loop_count != 1) {
        return false;
    }
    for (uint32_t i = 2; i < count; i++, triangle += 3) {
        const double bx = corners[i - 1].x - corners[0].x, by = corners[i - 1].y - corners[0].y;
        const double cx = corners[i].x - corners[0].x, cy = corners[i].y - corners[0].y;
        const double reach = fabs(bx) + fabs(by) + fabs(cx) + fabs(cy);
        if (count > 3 && bx * cy - by * cx <= polygon->tolerance * reach) {
            return false;
        }
        triangle[0] = 0;
        triangle[1] = i - 1;
        triangle[2] = i;
    }
    polygon->triangles.count = (uint32_t)(triangle - polygon->triangles.items);
    return true;
}

// An edge as short as rounding may point any way, and would stop the cutting of a chain.
static void polygon_cut_specks(heft_polygon *polygon) {
    const polygon_corner *corners = polygon->corners.items;
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        const uint32_t next = corners[i].next;
        if (next != POOL_NONE &&
            fabs(corners[next].x - corners[i].x) + fabs(corners[next].y - corners[i].y) <=
                polygon->tolerance) {
            polygon_cut(polygon, i);
        }
    }
}

// The open edge nearest to the left of a corner, or POOL_NONE. Forgets edges that have closed.
static uint32_t polygon_edge_left_of(heft_polygon *polygon, const polygon_corner *corner) {
    const polygon_corner *corners = polygon->corners.items;
    uint32_t nearest = POOL_NONE;
    double nearest_x = -DBL_MAX;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < polygon->open_edges.count; i++) {
        const uint32_t edge = polygon->open_edges.items[i];
        const polygon_corner *top = &corners[edge / 2];
        if (top->rank != 0) {
            continue;
        }
        polygon->open_edges.items[kept++] = edge;
        const polygon_corner *foot = &corners[edge % 2 ? top->next : top->previous];
        const double rise = top->y - foot->y;
        const double x =
            foot->x + (top->x - foot->x) * (rise > 0.0 ? (corner->y - foot->y) / rise : 0.0);
        if (x <= corner->x && x > nearest_x) {
            nearest = edge;
            nearest_x = x;
        }
    }
    polygon->open_edges.count = kept;
    return nearest;
}

// Joins the lowest corner of a hole or a notch to the newest corner of the chain below it. Returns
// the copy of the corner that goes with the right-hand part, or the corner if nothing holds it.
static uint32_t polygon_join(heft_polygon *polygon, uint32_t at) {
    polygon_corner *corners = polygon->corners.items;
    const uint32_t edge = polygon_edge_left_of(polygon, &corners[at]);
    if (edge == POOL_NONE || edge % 2 == 0) {
        return at;
    }
    uint32_t anchor = corners[edge / 2].next;
    for (uint32_t i = anchor; corners[i].rank != 0; i = corners[i].next) {
        anchor = corners[i].rank > corners[anchor].rank ? i : anchor;
    }
    const uint32_t copy = polygon->corners.count;
    POOL_PUSH(polygon->corners) = corners[at];
    POOL_PUSH(polygon->corners) = corners[anchor];
    corners[corners[at].previous].next = copy;
    corners[corners[anchor].next].previous = copy + 1;
    corners[copy].next = copy + 1;
    corners[copy + 1].previous = copy;
    corners[anchor].next = at;
    corners[at].previous = anchor;
    return copy;
}

static void polygon_reach(heft_polygon *polygon, uint32_t at, uint32_t rank) {
    polygon_corner *corners = polygon->corners.items;
    const uint32_t previous = corners[at].previous;
    const uint32_t next = corners[at].next;
    corners[at].rank = rank;
    const bool lowest = corners[previous].rank == 0 && corners[next].rank == 0;
    const uint32_t right =
        lowest && polygon_turn(corners, at) < 0.0 ? polygon_join(polygon, at) : at;
    if (corners[previous].rank == 0) {
        POOL_PUSH(polygon->open_edges) = 2 * previous + 1;
    }
    if (corners[next].rank == 0) {
        POOL_PUSH(polygon->open_edges) = 2 * next;
    }
    while (corners[at].next != POOL_NONE) {
        const uint32_t ear = corners[at].previous;
        if (!corners[ear].rank || !corners[corners[ear].previous].rank ||
            !polygon_is_ear(polygon, ear)) {
            break;
        }
        polygon_cut(polygon, ear);
    }
    while (corners[right].next != POOL_NONE) {
        const uint32_t ear = corners[right].next;
        if (!corners[ear].rank || !corners[corners[ear].next].rank ||
            !polygon_is_ear(polygon, ear)) {
            break;
        }
        polygon_cut(polygon, ear);
    }
}

static void polygon_sweep(heft_polygon *polygon) {
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        if (polygon->corners.items[i].next != POOL_NONE) {
            POOL_PUSH(polygon->order) = (heft_keyed){polygon->corners.items[i].y, i};
        }
    }
    heft_sort_keyed(polygon->order.items, polygon->order.count);
    for (uint32_t i = 0; i < polygon->order.count; i++) {
        polygon_reach(polygon, polygon->order.items[i].index, i + 1);
    }
}

static double polygon_cost(const polygon_corner *corners, uint32_t at) {
    const double turn = polygon_turn(corners, at);
    return turn < 0.0 ? -POLYGON_REFLEX_COST * turn : turn;
}

// Closes a loop that has no area or crosses itself, keeping the overlaps small.
static void polygon_force(heft_polygon *polygon, uint32_t at) {
    const polygon_corner *corners = polygon->corners.items;
    for (int skips = 0; corners[at].next != POOL_NONE; skips++) {
        const uint32_t next = corners[at].next;
        if (skips >= POLYGON_MOST_SKIPS ||
            polygon_cost(corners, at) <= polygon_cost(corners, next)) {
            polygon_cut(polygon, at);
            skips = 0;
        }
        at = next;
    }
}

void heft_polygon_triangulate(heft_polygon *polygon) {
    if (polygon_fan_if_visible(polygon)) {
        return;
    }
    polygon_cut_specks(polygon);
    polygon_sweep(polygon);
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        polygon_force(polygon, i);
    }
}
