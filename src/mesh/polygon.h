// Triangulates loops in a plane: counter-clockwise ones round material, clockwise ones round holes.
//
// Whatever the loops are, the triangles' edges cancel to exactly the loops' edges, since all that
// is ever done is to cut off a corner or to join two corners both ways. Where the loops do not
// cross, the triangles also do not overlap.
#ifndef HEFT_MESH_POLYGON_H
#define HEFT_MESH_POLYGON_H

#include "mesh/dvec.h"
#include "mesh/order.h"

typedef struct polygon_corner {
    double x, y;
    uint32_t previous, next; // POOL_NONE once it is cut off
    uint32_t index;          // in the order of adding
    uint32_t rank;           // in the sweep, from 1; 0 until it is reached
} polygon_corner;

// Zero is ready for use, and its memory is used again by the next polygon.
typedef struct heft_polygon {
    dvec x_axis, y_axis;
    double tolerance;
    uint32_t loop_start, loop_count;
    POOL_LIST(polygon_corner) corners;
    heft_keyed_list order;
    heft_index_list open_edges; // 2 * corner ahead of the sweep, plus 1 for the edge that leaves it
    heft_index_list triangles;  // the result: 3 indices each
} heft_polygon;

// Makes room for `count` corners, seen from where `normal` points. Features smaller than
// `tolerance` are taken for rounding.
bool heft_polygon_begin(heft_polygon *polygon, heft_pool *pool, uint32_t count, dvec normal,
                        double tolerance);

static inline void polygon_add(heft_polygon *polygon, dvec point) {
    const uint32_t index = polygon->corners.count;
    POOL_PUSH(polygon->corners) = (polygon_corner){dvec_dot(point, polygon->x_axis),
                                                   dvec_dot(point, polygon->y_axis),
                                                   index - 1,
                                                   index + 1,
                                                   index,
                                                   0};
}

// Ends a loop of at least one corner.
static inline void polygon_close_loop(heft_polygon *polygon) {
    const uint32_t last = polygon->corners.count - 1;
    polygon->corners.items[polygon->loop_start].previous = last;
    polygon->corners.items[last].next = polygon->loop_start;
    polygon->loop_start = last + 1;
    polygon->loop_count++;
}

void heft_polygon_triangulate(heft_polygon *polygon);

#endif
