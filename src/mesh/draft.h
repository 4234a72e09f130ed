// A mesh on its way to being a solid. Each step returns false when memory runs out.
//
// Half-edge 4 * triangle + corner runs from that corner to the next.
#ifndef HEFT_MESH_DRAFT_H
#define HEFT_MESH_DRAFT_H

#include "core/prefetch.h"
#include "mesh/order.h"
#include "mesh/solid.h"

// A large mesh outgrows the caches, so what is read out of order is asked for this many items
// early.
#define DRAFT_AHEAD 32u

typedef struct draft_links {
    uint32_t twins[3]; // the half-edge across each edge; POOL_NONE on a rim
    uint32_t shell;
    bool flipped;   // from how it came
    bool two_sided; // one face of a sheet that came with both
} draft_links;

typedef enum draft_kind {
    DRAFT_SOLID,  // closed, once its holes are filled
    DRAFT_CAVITY, // closed, and inside its `body`
    DRAFT_SHEET,
    DRAFT_DROPPED,
} draft_kind;

// Triangles joined by twins.
typedef struct draft_shell {
    uint32_t first_member, member_count;
    uint32_t first_hole, hole_count;
    heft_bounds bounds;
    double area, hole_area;
    double volume;    // signed, with each hole closed by a cone
    double sweep;     // the same sum without signs
    double flat_area; // of the holes whose rims lie in a plane
    double slant;     // the mean cosine between the holes and the triangles on their rims, unsigned
    bool flip;        // its triangles are to be flipped
    draft_kind kind;
    uint32_t body; // the shell that it is capped together with: itself, but for a cavity
} draft_shell;

// A loop of half-edges with no twin.
typedef struct draft_hole {
    uint32_t first_edge, edge_count; // in `rims`
    dvec centre;
    dvec normal; // of its filling, as long as its area
    bool flat;
} draft_hole;

typedef struct heft_draft {
    heft_pool *pool;
    heft_repairs repairs;
    heft_bounds bounds;
    bool has_colours;
    bool edges_numbered; // for the triangles as they now are
    uint32_t edge_count;
    POOL_LIST(heft_vec3) points;
    POOL_LIST(heft_vertex) vertices; // their positions are those of the mesh, before any welding
    POOL_LIST(heft_colour) colours;
    heft_index_list sources; // by vertex: the mesh's vertex whose other data it has
    POOL_LIST(heft_triangle) triangles;
    POOL_LIST(draft_links) links;
    POOL_LIST(draft_shell) shells;
    heft_index_list members; // the triangles of each shell, in their order, before any are added
    POOL_LIST(draft_hole) holes;
    heft_index_list rims;
} heft_draft;

// Checks and copies the mesh, welding equal positions, and orders its triangles in space.
heft_status heft_draft_read(heft_draft *draft, const heft_mesh *mesh);

bool heft_draft_number_edges(heft_draft *draft);

// Closes hairline cracks, and removes doubled triangles.
bool heft_draft_clean(heft_draft *draft);

// Finds the twins.
bool heft_draft_pair(heft_draft *draft);

// Finds and measures the shells and their holes, winding each shell one way.
bool heft_draft_find_shells(heft_draft *draft);

// Decides each shell's kind, and winds it to suit.
bool heft_draft_classify(heft_draft *draft);

// Makes the normals that are missing, and turns those that point into a flipped triangle.
bool heft_draft_mend_normals(heft_draft *draft);

// These add triangles, but no twins for them, so they come last.
bool heft_draft_fill_holes(heft_draft *draft);
bool heft_draft_thicken_sheets(heft_draft *draft, double thickness);
bool heft_draft_hollow(heft_draft *draft, double wall);

// Flips the triangles of each shell that is marked to flip, and measures the shells again.
bool heft_draft_flip_shells(heft_draft *draft);

// Makes room for triangles with their links, and for vertices with any colours.
static inline bool draft_reserve(heft_draft *draft, size_t triangles, size_t vertices) {
    return POOL_RESERVE(draft->pool, draft->triangles, triangles) &&
           POOL_RESERVE(draft->pool, draft->links, triangles) &&
           POOL_RESERVE(draft->pool, draft->vertices, vertices) &&
           POOL_RESERVE(draft->pool, draft->sources, vertices) &&
           (!draft->has_colours || POOL_RESERVE(draft->pool, draft->colours, vertices));
}

static inline bool draft_is_collapsed(const heft_triangle *triangle) {
    const uint32_t *points = triangle->points;
    return points[0] == points[1] || points[1] == points[2] || points[2] == points[0];
}

static inline uint32_t draft_next(uint32_t half) {
    return half % 4 == 2 ? half - 2 : half + 1;
}

static inline uint32_t draft_point(const heft_draft *draft, uint32_t half) {
    return draft->triangles.items[half / 4].points[half % 4];
}

static inline uint32_t draft_vertex(const heft_draft *draft, uint32_t half) {
    return draft->triangles.items[half / 4].vertices[half % 4];
}

static inline heft_vec3 draft_position(const heft_draft *draft, uint32_t half) {
    return draft->points.items[draft_point(draft, half)];
}

static inline uint32_t *draft_twin(const heft_draft *draft, uint32_t half) {
    return &draft->links.items[half / 4].twins[half % 4];
}

static inline bool draft_runs_up(const heft_draft *draft, uint32_t half) {
    return draft_point(draft, half) < draft_point(draft, draft_next(half));
}

// Twice the area, along the normal.
static inline dvec draft_normal(const heft_draft *draft, uint32_t triangle) {
    return dvec_triangle_normal(draft_position(draft, 4 * triangle),
                                draft_position(draft, 4 * triangle + 1),
                                draft_position(draft, 4 * triangle + 2));
}

// Whether two normals are within 8 degrees of opposite.
static inline bool draft_are_opposed(dvec a, dvec b) {
    const double dot = dvec_dot(a, b);
    return dot < 0.0 && dot * dot > 0.98 * dvec_dot(a, a) * dvec_dot(b, b);
}

// Whether two triangles on one edge lie back to back.
static inline bool draft_is_folded(const heft_draft *draft, uint32_t a, uint32_t b) {
    return draft_are_opposed(draft_normal(draft, a), draft_normal(draft, b));
}

// The angle of a triangle at the start of a half-edge.
static inline double draft_angle(const heft_draft *draft, uint32_t half) {
    const heft_vec3 at = draft_position(draft, half);
    const dvec a = dvec_unit(dvec_between(at, draft_position(draft, draft_next(half))));
    const dvec b = dvec_unit(dvec_between(at, draft_position(draft, draft_next(draft_next(half)))));
    return heft_acos((float)dvec_dot(a, b));
}

// Copies a vertex, with another normal, into reserved room.
static inline uint32_t draft_copy_vertex(heft_draft *draft, uint32_t vertex, heft_vec3 normal) {
    heft_vertex copy = draft->vertices.items[vertex];
    copy.normal = normal;
    if (draft->has_colours) {
        const heft_colour colour = draft->colours.items[vertex];
        POOL_PUSH(draft->colours) = colour;
    }
    const uint32_t source = draft->sources.items[vertex];
    POOL_PUSH(draft->sources) = source;
    POOL_PUSH(draft->vertices) = copy;
    return draft->vertices.count - 1;
}

// The same, for a normal of any length. The vertex keeps its own when this one is zero.
static inline uint32_t draft_copy_facing(heft_draft *draft, uint32_t vertex, dvec normal) {
    const heft_vec3 own = draft->vertices.items[vertex].normal;
    return draft_copy_vertex(draft, vertex,
                             dvec_length(normal) > 0.0 ? dvec_round(dvec_unit(normal)) : own);
}

// A vertex's copy that faces the other way, which is made once. `backs` is by vertex.
static inline uint32_t draft_copy_reversed(heft_draft *draft, uint32_t *backs, uint32_t vertex) {
    if (backs[vertex] == POOL_NONE) {
        backs[vertex] = draft_copy_vertex(draft, vertex,
                                          heft_scale(draft->vertices.items[vertex].normal, -1.0f));
    }
    return backs[vertex];
}

// Adds a triangle to the shell of `model`, with its material, in reserved room.
static inline void draft_add_triangle(heft_draft *draft, uint32_t model, heft_triangle triangle) {
    const draft_links links = draft->links.items[model];
    triangle.material = draft->triangles.items[model].material;
    POOL_PUSH(draft->triangles) = triangle;
    POOL_PUSH(draft->links) = links;
    draft->edges_numbered = false;
}

#endif
