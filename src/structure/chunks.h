// A chunk: one connected polyhedron with its triangles, mass and bonds, in one block of memory that
// holds no pointers. Only the `neighbour` of its bonds and its `strength` ever change.
#ifndef HEFT_STRUCTURE_CHUNKS_H
#define HEFT_STRUCTURE_CHUNKS_H

#include "mesh/polygon.h"
#include "structure/cutter.h"

// The neighbour of an anchor.
#define BOND_GROUND (POOL_NONE - 1)

// As a share of its span.
#define CHUNKS_NARROWEST_BOND 1e-4f

// Where a bond is, and how it resists bending.
typedef struct bond_shape {
    heft_vec3 centre, normal;
    float area;                   // m^2
    float span;                   // m
    float xx, yy, zz, xy, xz, yz; // m^2: the mean of each product of offsets from the centre
} bond_shape;

typedef struct chunk_bond {
    // A sum over the face's edges. The face with the same edges backward has the negative, and
    // that is all that pairs two chunks up.
    uint64_t key;
    bond_shape shape;
    uint32_t face;
    uint32_t neighbour; // a slot, BOND_GROUND, or POOL_NONE once the face is exposed
} chunk_bond;

// One connected region of a plane.
typedef struct chunk_face {
    face_kind kind;
    uint32_t bond; // or POOL_NONE
    uint32_t first_corner, corner_count;
    uint32_t first_triangle, triangle_count;
} chunk_face;

typedef struct chunk_edge {
    uint32_t from, to, left, right;
} chunk_edge;

// What the parts of a chunk inherit from it.
typedef struct chunk_lineage {
    uint32_t section;
    uint32_t most_edges; // past which a hit frees it whole
    float strength;      // scales the limits of its bonds
    uint32_t pinned;     // 1 when its anchors touch nothing, and only hold its lowest points
} chunk_lineage;

// The arrays follow it, in the order of these counts.
typedef struct structure_chunk {
    heft_mass mass;
    heft_bounds bounds;
    chunk_lineage lineage;
    uint32_t bond_count, face_count, edge_count, point_count;
    uint32_t corner_count;   // each is a point
    uint32_t triangle_count; // each is three corners, counted from its face's first
} structure_chunk;

typedef struct chunk_arrays {
    chunk_bond *bonds;
    chunk_face *faces;
    chunk_edge *edges;
    heft_vec3 *points;
    uint32_t *corners, *triangles;
} chunk_arrays;

static inline uint64_t chunks_size(const structure_chunk *chunk) {
    return sizeof *chunk + (uint64_t)chunk->bond_count * sizeof(chunk_bond) +
           (uint64_t)chunk->face_count * sizeof(chunk_face) +
           (uint64_t)chunk->edge_count * sizeof(chunk_edge) +
           (uint64_t)chunk->point_count * sizeof(heft_vec3) +
           ((uint64_t)chunk->corner_count + 3 * (uint64_t)chunk->triangle_count) * sizeof(uint32_t);
}

static inline chunk_bond *chunks_bonds(const structure_chunk *chunk) {
    return (chunk_bond *)(chunk + 1);
}

static inline chunk_arrays chunks_arrays(const structure_chunk *chunk) {
    chunk_arrays arrays;
    arrays.bonds = chunks_bonds(chunk);
    arrays.faces = (chunk_face *)(arrays.bonds + chunk->bond_count);
    arrays.edges = (chunk_edge *)(arrays.faces + chunk->face_count);
    arrays.points = (heft_vec3 *)(arrays.edges + chunk->edge_count);
    arrays.corners = (uint32_t *)(arrays.points + chunk->point_count);
    arrays.triangles = arrays.corners + chunk->corner_count;
    return arrays;
}

static inline heft_vec3 chunks_corner(const chunk_arrays *arrays, const chunk_face *face,
                                      uint32_t triangle, uint32_t corner) {
    const uint32_t local = arrays->triangles[3 * (face->first_triangle + triangle) + corner];
    return arrays->points[arrays->corners[face->first_corner + local]];
}

static inline bool chunks_is_linked(const chunk_bond *bond) {
    return bond->neighbour < BOND_GROUND;
}

static inline bool chunks_is_exposed(const chunk_arrays *arrays, const chunk_face *face) {
    return face->bond == POOL_NONE || !chunks_is_linked(&arrays->bonds[face->bond]);
}

// A bond with no area to speak of hides its face, but holds nothing.
static inline bool chunks_holds(const chunk_bond *bond) {
    const float least = CHUNKS_NARROWEST_BOND * bond->shape.span;
    return bond->neighbour != POOL_NONE && bond->shape.area > least * least;
}

typedef struct chunks_region {
    chunk_face face; // its runs are in the builder's lists
    uint64_t key;
} chunks_region;

typedef struct chunks_entry {
    structure_chunk *chunk;
} chunks_entry;

// Zero with a cutter is ready for use.
typedef struct heft_chunk_builder {
    heft_cutter *cutter;
    POOL_LIST(chunks_entry) built; // the result

    const structure_chunk *loaded;
    heft_polygon polygon;
    heft_index_list point_marks; // by the cutter's point; POOL_NONE between calls
    heft_index_list words;       // for the arrays that one call needs
    heft_index_list corners, triangles;
    POOL_LIST(chunks_region) regions;
} heft_chunk_builder;

// Makes chunks of a polyhedron, in the cutter's pool. With `separate`, surfaces that do not touch
// become chunks of their own.
bool heft_chunks_build(heft_chunk_builder *builder, polyhedron shape, chunk_lineage lineage,
                       bool separate);

// Empties the cutter, and puts a chunk into it, less the bonds that have broken. Its faces keep
// their numbers. The chunk must last until the next load.
bool heft_chunks_load(heft_chunk_builder *builder, const structure_chunk *chunk, polyhedron *shape);

#endif
