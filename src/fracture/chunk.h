// From a cut to pieces. A chunk is a connected surface in one cell, or several that touch.
#ifndef HEFT_FRACTURE_CHUNK_H
#define HEFT_FRACTURE_CHUNK_H

#include "fracture/cut.h"
#include "mesh/mass.h"
#include "mesh/surface.h"

typedef struct heft_chunk {
    uint32_t cell; // DIAGRAM_NO_CELL for what is thrown away
    uint32_t first_vertex, vertex_count;
    uint32_t first_triangle, triangle_count;
    uint32_t first_place, place_count;
    heft_bounds bounds;
    heft_mass mass; // its volume is 0 when it is too thin for floats to hold
} heft_chunk;

typedef struct heft_assembly {
    const heft_cut *cut;
    float cut_uv_scale;
    bool with_sources; // only for a cut whose new points all lie on the surface

    uint32_t *node_chunks;
    heft_chunk *chunks;
    uint32_t chunk_count;

    // Each chunk has a run of each of these. All but `places` outlive the call.
    heft_vertex *vertices;
    heft_colour *colours;
    heft_vertex_source *sources; // null unless `with_sources`
    uint32_t *indices, *materials;
    cut_place *places; // one for each node

    uint32_t *new_vertices;   // scratch, by vertex of the solid: its number in its chunk
    uint32_t *stretch_ends;   // at the first of each run of the solid's vertices in one chunk
    uint32_t *point_vertices; // scratch for `sources`, by new node: some vertex there
} heft_assembly;

// Finds the connected surfaces, and takes the arrays for their meshes from `lasting`.
bool heft_chunks_find(heft_assembly *assembly, heft_pool *lasting);

// Writes each chunk's mesh, and measures it.
void heft_chunks_write(heft_assembly *assembly);

// Joins the chunks of a cell that touch or overlap, and writes the meshes again if any did.
bool heft_chunks_join(heft_assembly *assembly);

// Lists the chunks by cell, with those that are thrown away last. Null when memory runs out.
uint32_t *heft_chunks_order(const heft_assembly *assembly);

// Fills in a written chunk's bounds and mass, and removes triangles that rounding has collapsed.
void heft_chunk_measure(const heft_assembly *assembly, heft_chunk *chunk);

// Picks at most HEFT_MAX_HULL_POINTS of a chunk's places, and returns how many.
uint32_t heft_chunk_hull(const heft_assembly *assembly, const heft_chunk *chunk, heft_vec3 *hull);

static inline heft_surface chunk_surface(const heft_assembly *assembly, const heft_chunk *chunk) {
    return (heft_surface){.vertices = assembly->vertices + chunk->first_vertex,
                          .indices = assembly->indices + 3 * (size_t)chunk->first_triangle,
                          .triangle_count = chunk->triangle_count};
}

#endif
