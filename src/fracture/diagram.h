// The Voronoi diagram of the sites, as the dual of their Delaunay tetrahedra.
#ifndef HEFT_FRACTURE_DIAGRAM_H
#define HEFT_FRACTURE_DIAGRAM_H

#include "fracture/exact.h"
#include "mesh/pool.h"

#define DIAGRAM_NO_CELL 0xffffu
// Sites after the real ones, far enough out to own no point within EXACT_REACH.
#define DIAGRAM_OUTER_SITES 4u

// Where four cells meet. Edge 4 * junction + slot leaves it, away from the cell in that slot.
typedef struct heft_junction {
    dvec centre;
    double error;        // of each coordinate of the centre, at most
    uint32_t returns[4]; // each of its edges, as numbered from the far end
    uint16_t cells[4];   // in positive orientation; DIAGRAM_NO_CELL first when it is not in use
    uint32_t visit;      // scratch
} heft_junction;

// Where two real cells meet. Side 2 * face + i is the face as a wall of cells[i].
typedef struct heft_face {
    uint32_t first_edge, edge_count; // in `rings`, counter-clockwise seen from cells[1]
    uint16_t cells[2];
} heft_face;

// A side's plane: `offset` less its dot product with a point is the neighbour's lead in power.
typedef struct heft_wall {
    dvec normal;
    double offset;
    uint32_t neighbour, side;
} heft_wall;

// Four walls of a cell in floats, drawn in by more than their rounding: a point whose dot product
// with a normal is under its offset is surely not past that wall. Spare lanes hold everything.
typedef struct heft_fence {
    float x[4], y[4], z[4], offsets[4];
} heft_fence;

typedef struct heft_diagram {
    heft_site *sites; // the real ones, and room for the outer ones
    uint32_t site_count;
    POOL_LIST(heft_junction) junctions;
    heft_face *faces;
    uint32_t face_count;
    uint32_t *rings;
    uint32_t (*sides)[4][4]; // by junction: the side of the cell in one slot toward another
    heft_wall *walls;
    heft_fence *fences;    // one for each four walls
    uint32_t *first_walls; // by cell, and one more; each a multiple of 4, so some walls are unused
    uint32_t *exits;       // by junction: its edge toward an outer cell; POOL_NONE once there
    uint32_t some_cell;    // one that is not empty
} heft_diagram;

// Fills in the junctions of the sites listed in `members`, which it shuffles. A site that owns no
// point, such as the later of two equal ones, is in no junction.
bool heft_diagram_tessellate(heft_diagram *diagram, heft_pool *pool, uint32_t *members,
                             uint32_t count);

// Fills in the rest.
bool heft_diagram_connect(heft_diagram *diagram, heft_pool *pool);

// The slot of `cell`, which is one of the four.
static inline uint32_t diagram_slot(const uint16_t cells[4], uint32_t cell) {
    return (uint32_t)(cells[1] == cell) + 2u * (cells[2] == cell) + 3u * (cells[3] == cell);
}

static inline uint32_t diagram_return(const heft_diagram *diagram, uint32_t edge) {
    return diagram->junctions.items[edge / 4].returns[edge % 4];
}

static inline uint32_t diagram_side_cell(const heft_diagram *diagram, uint32_t side) {
    return diagram->faces[side / 2].cells[side % 2];
}

static inline double diagram_lead(const heft_wall *wall, dvec point) {
    return wall->offset - dvec_dot(wall->normal, point);
}

// Whether a point with this lead is past a wall of `cell`.
static inline bool diagram_is_past(const heft_wall *wall, uint32_t cell, double lead) {
    return lead <= 0.0 && (lead < 0.0 || wall->neighbour < cell);
}

#endif
