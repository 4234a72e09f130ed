// Cuts polyhedra of any shape by planes.
//
// A polyhedron is a run of edges, each with a face on either side. A face is just the edges that
// name it: any number of loops in one plane, in no order. Every cut keeps each face's edges in
// closed loops whatever rounding does, so a polyhedron is always closed. Two polyhedra that share
// a face get the same new points on it, to the bit.
#ifndef HEFT_STRUCTURE_CUTTER_H
#define HEFT_STRUCTURE_CUTTER_H

#include "mesh/mass.h"
#include "mesh/order.h"

// The skin of a face that was not on the mesh's surface.
#define FACE_CUT POOL_NONE

typedef struct face_kind {
    heft_vec3 normal; // outward
    uint32_t skin;    // where its material and vertex data come from, or FACE_CUT
    // m that a bond on this face stretches over, or 0 for no bond. On a cut face the bond is to
    // another chunk, and on a face with a skin it is to the ground.
    float span;
    // Parts of a model may overlap, so each gets caps of its own. Faces that share an edge are of
    // one part.
    uint32_t part;
} face_kind;

typedef struct cutter_face {
    face_kind kind;
    uint32_t mark; // scratch; POOL_NONE between calls
    bool intact;   // set by the caller, and cleared when heft_cutter_subtract takes any of it
} cutter_face;

typedef struct cutter_edge {
    uint32_t from, to;
    uint32_t left, right; // faces: the left one has the edge from `from` to `to`
    uint32_t origin;      // the edge that this is a part of, or POOL_NONE for one that a cut made
} cutter_edge;

typedef struct cutter_crossing {
    uint32_t point;
    uint32_t next;   // of the same face
    uint32_t leaves; // 1 when the face's outline leaves the kept side here
} cutter_crossing;

typedef struct cutter_plane {
    dvec normal; // of length 1, toward what is cut away
    double offset;
} cutter_plane;

typedef struct polyhedron {
    uint32_t first, count; // in the cutter's edges
} polyhedron;

// Zero with a pool is ready for use. Points and faces are only ever added.
typedef struct heft_cutter {
    heft_pool *pool;
    POOL_LIST(dvec) points; // each is exactly a float
    POOL_LIST(cutter_face) faces;
    POOL_LIST(cutter_edge) edges;
    POOL_LIST(cutter_crossing) crossings;
    heft_index_list marked;
    heft_keyed_list order;
} heft_cutter;

// The part of a polyhedron behind all the planes.
bool heft_cutter_intersect(heft_cutter *cutter, polyhedron whole, const cutter_plane *planes,
                           uint32_t plane_count, polyhedron *inside);

// The rest of it. Call this straight after heft_cutter_intersect; `first_cap` is the cutter's
// count of faces before that.
bool heft_cutter_subtract(heft_cutter *cutter, polyhedron whole, polyhedron inside,
                          uint32_t first_cap, polyhedron *outside);

// The volume is 0, and the centre some point of it, when it encloses nothing. It has edges.
heft_mass heft_cutter_measure(heft_cutter *cutter, polyhedron shape);

static inline double cutter_height(const cutter_plane *plane, dvec point) {
    return dvec_dot(plane->normal, point) - plane->offset;
}

#endif
