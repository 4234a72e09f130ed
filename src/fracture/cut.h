// A solid cut by a diagram: whole triangles, fragments of triangles, and caps.
//
// A new point is made once and known by what meets there, never by where it is. That is what
// closes the pieces. A node is a point as one cell has it: the solid's own points come first, and
// then a node for each cell of each new point.
#ifndef HEFT_FRACTURE_CUT_H
#define HEFT_FRACTURE_CUT_H

#include "fracture/grid.h"
#include "mesh/order.h"

typedef struct cut_point {
    dvec at; // in the grid
    heft_vec3 position;
    uint16_t cells[4]; // two on a mesh edge, three on a triangle, four at a junction
    uint32_t first_node;
    uint32_t side;    // on a mesh edge: the side of cells[0] that it passes through
    float along;      // on a mesh edge: the fraction from its lower-numbered end
    uint32_t leaving; // scratch for a cap: the first of its edges that start here
} cut_point;

// It loads as one `wide`.
typedef struct cut_place {
    heft_vec3 position;
    float cell; // whole
} cut_place;

typedef struct cut_corner {
    uint32_t node;
    float u, v; // the shares of the triangle's second and third vertices
} cut_corner;

// The convex part of a triangle in one cell.
typedef struct cut_fragment {
    uint32_t triangle, first_corner, corner_count;
    uint32_t new_corner_count; // those that are no corner of the triangle
} cut_fragment;

// A connected part of a face, wound as a wall of the face's first cell.
typedef struct cut_cap {
    uint32_t face;
    bool one_loop;
    uint32_t first_point, point_count; // in cap_points
    uint32_t first_index, index_count; // in cap_indices, which count from first_point
} cut_cap;

// An edge of a cap.
typedef struct cut_segment {
    uint32_t from, to;
    uint32_t next; // in its list
} cut_segment;

// Where an edge of the diagram passes through the surface.
typedef struct cut_piercing {
    uint32_t edge; // numbered from the end that gives the lower number
    uint32_t point;
    uint32_t next;  // along the edge
    int32_t change; // of the winding number
    double along;
} cut_piercing;

typedef struct heft_cut {
    const heft_solid *solid;
    heft_pool *pool;
    heft_grid grid;
    heft_diagram diagram;

    uint16_t *labels; // the cell of each of the solid's points
    heft_index_list whole;
    POOL_LIST(cut_point) points;
    POOL_LIST(cut_place) nodes; // of the new points
    POOL_LIST(cut_fragment) fragments;
    POOL_LIST(cut_corner) corners;
    POOL_LIST(cut_cap) caps;
    heft_index_list cap_points, cap_indices;

    // What the surface of the current body leaves for its caps.
    POOL_LIST(cut_segment) segments;
    POOL_LIST(cut_piercing) piercings;
    uint32_t *face_segments; // by face: the head of its list
    heft_index_list crossed_faces;
} heft_cut;

// The scratch of the two halves of a cut. Each is null when memory runs out.
typedef struct heft_clipper heft_clipper;
typedef struct heft_capper heft_capper;

// Also labels the points.
heft_clipper *heft_clipper_make(heft_cut *cut);
heft_capper *heft_capper_make(heft_cut *cut);

// Divides the triangles of one body among the cells, and then closes each cell's part of it.
bool heft_clip_body(heft_clipper *clipper, uint32_t first_triangle, uint32_t end_triangle);
bool heft_cap_body(heft_capper *capper);

static inline bool cut_reserve_points(heft_cut *cut, uint32_t count) {
    return POOL_RESERVE(cut->pool, cut->points, count) &&
           POOL_RESERVE(cut->pool, cut->nodes, 4 * (size_t)count);
}

// Appends a point with its first `cell_count` cells, and its nodes. There is room for them.
static inline cut_point *cut_add_point(heft_cut *cut, dvec at, heft_vec3 position,
                                       const uint16_t *cells, uint32_t cell_count) {
    cut_point *point = &POOL_PUSH(cut->points);
    cut_place *nodes = cut->nodes.items + cut->nodes.count;
    point->at = at;
    point->position = position;
    point->first_node = cut->solid->point_count + cut->nodes.count;
    point->leaving = POOL_NONE;
    for (uint32_t i = 0; i < 4; i++) {
        point->cells[i] = i < cell_count ? cells[i] : DIAGRAM_NO_CELL;
    }
    for (uint32_t i = 0; i < cell_count; i++) {
        nodes[i] = (cut_place){position, cells[i]};
    }
    cut->nodes.count += cell_count;
    return point;
}

static inline uint32_t cut_node(const heft_cut *cut, uint32_t point, uint32_t cell) {
    const cut_point *at = &cut->points.items[point];
    return at->first_node + diagram_slot(at->cells, cell);
}

static inline uint32_t cut_node_count(const heft_cut *cut) {
    return cut->solid->point_count + cut->nodes.count;
}

static inline uint32_t cut_node_cell(const heft_cut *cut, uint32_t node) {
    const uint32_t own = cut->solid->point_count;
    return node < own ? cut->labels[node] : (uint32_t)cut->nodes.items[node - own].cell;
}

#endif
