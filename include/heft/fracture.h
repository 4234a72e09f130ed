// Breaks any triangle mesh into closed pieces, at run time.
//
// Prepare a mesh once, when it loads; then fracture the solid at each hit. Everything is in the
// mesh's own coordinates. The same arguments give the same bits. A solid is never changed, so
// several threads may fracture it at once.
#ifndef HEFT_FRACTURE_H
#define HEFT_FRACTURE_H

#include "math.h"

#define HEFT_MAX_FRACTURE_TRIANGLES 2000000u
#define HEFT_MAX_FRACTURE_PIECES 10000u
#define HEFT_MAX_HULL_POINTS 32u
#define HEFT_MAX_HULLS 8u

// The material of cut faces.
#define HEFT_CUT_MATERIAL 0xffffffffu

// Numbers never change.
typedef enum heft_pattern {
    HEFT_PATTERN_IMPACT = 0,   // cells crowd round the hit
    HEFT_PATTERN_UNIFORM = 1,  // cells of like size throughout
    HEFT_PATTERN_RADIAL = 2,   // rings and spokes round the hit, as in glass
    HEFT_PATTERN_SPLINTER = 3, // long cells along the grain, as in wood; boards, if it is hollow
    HEFT_PATTERN_QUARTERS = 4, // four cells that meet at the hit
    HEFT_PATTERN_COUNT
} heft_pattern;

typedef struct heft_fracture_def {
    uint32_t pattern;      // heft_pattern
    uint32_t pieces;       // cells to cut; a cell that holds separate chunks gives a piece for each
    float crowding;        // 0..1: how tightly `impact` and `radial` cells gather at the hit
    float splinter_length; // how many times longer than wide a `splinter` cell is
    float launch_speed;    // m/s away from the hit, for a piece at the hit and a strength of 1
    float launch_push;     // m/s along the blow, likewise
    float launch_spin;     // rad/s at most, likewise
    float density;         // kg/m^3
    float cut_uv_scale;    // texture repeats a metre on cut faces
    float sheet_thickness; // m, given by heft_solid_prepare to surfaces that enclose nothing

    float launch_mass;    // kg at which a piece's launch is halved; 0 launches any mass alike
    uint32_t hulls;       // the most `colliders` that a concave piece gets; 0 means 1
    float wall_thickness; // m: heft_solid_prepare hollows the mesh out to this; 0 leaves it full
    float rough_depth;    // m of the bumps that heft_roughen gives cut faces
} heft_fracture_def;

HEFT_API heft_fracture_def heft_fracture_default_def(void);

// A lower-case name such as "splinter", or "unknown".
HEFT_API const char *heft_pattern_name(uint32_t pattern);

// Floats in the host's memory, one item a vertex.
typedef struct heft_stream {
    const void *data; // null when absent
    uint32_t stride;  // bytes from one item to the next; 0 when they are packed
} heft_stream;

// A view of the host's arrays. Triangles are counter-clockwise seen from outside, but need not be.
typedef struct heft_mesh {
    heft_stream positions;     // 3 floats, m
    heft_stream normals;       // 3 floats; made from the shape when absent
    heft_stream uvs;           // 2 floats; 0 when absent
    heft_stream colours;       // 4 floats; left out when absent
    const void *indices;       // 3 a triangle; when null, the vertices are taken in threes
    const uint32_t *materials; // 1 a triangle; 0 when absent
    uint32_t index_size;       // bytes: 2 or 4, and 0 means 4
    uint32_t vertex_count;
    uint32_t triangle_count;
} heft_mesh;

// What preparing found and did.
typedef struct heft_repairs {
    uint32_t welded_vertices;   // joined to another at the same place; their attributes are kept
    uint32_t removed_triangles; // collapsed or doubled
    uint32_t flipped_triangles; // wound against their neighbours, or inside out
    uint32_t filled_holes;
    uint32_t thickened_sheets;
    uint32_t parts;          // closed surfaces in the solid
    uint32_t hollowed_parts; // given a cavity, at the def's `wall_thickness`
} heft_repairs;

// A repaired, closed copy of a mesh.
typedef struct heft_solid heft_solid;

// `repairs` and `allocator` may be null. The solid keeps a copy of the allocator, and no pointer
// into the mesh. On failure `*solid` is null, and the status is HEFT_ERROR_NULL, _DEF, _NOT_FINITE,
// _RANGE, _INDEX, _EMPTY_MESH, _LIMIT or _MEMORY.
HEFT_API heft_status heft_solid_prepare(const heft_mesh *mesh, const heft_fracture_def *def,
                                        const heft_allocator *allocator, heft_solid **solid,
                                        heft_repairs *repairs);

HEFT_API void heft_solid_release(heft_solid *solid); // null is allowed

// One hit. Zero is a blow at the origin that launches nothing.
typedef struct heft_fracture_input {
    heft_vec3 point;        // m: where it was hit; need not be on the surface
    heft_vec3 direction;    // the way the blow travels, of any length; zero for a burst
    heft_vec3 grain;        // of `splinter`, of any length; zero for the solid's longest side
    float strength;         // scales the launch: 1 for an ordinary blow, 0 for none
    uint64_t seed;          // varies the pattern
    const heft_vec3 *sites; // the caller's Voronoi sites, in place of the def's pattern and pieces
    uint32_t site_count;
} heft_fracture_input;

typedef struct heft_vertex {
    heft_vec3 position; // m
    heft_vec3 normal;
    heft_vec2 uv;
} heft_vertex;

typedef struct heft_colour {
    float red, green, blue, alpha;
} heft_colour;

// A symmetric tensor about the centre of mass, in kg m^2: xy is minus the integral of x * y.
typedef struct heft_inertia {
    float xx, yy, zz, xy, xz, yz;
} heft_inertia;

// A convex collider: the hull of some points.
typedef struct heft_convex {
    const heft_vec3 *points; // m
    uint32_t point_count;    // at most HEFT_MAX_HULL_POINTS
} heft_convex;

// A vertex of a slice as a blend of vertices of the mesh that was prepared.
typedef struct heft_vertex_source {
    uint32_t vertices[3];
    float weights[3]; // they sum to 1
} heft_vertex_source;

// Welded by exact position, a piece's triangles use each edge equally often in both directions.
typedef struct heft_piece {
    const heft_vertex *vertices;
    const heft_colour *colours; // 1 a vertex, white on cut faces; null when the mesh had none
    const uint32_t *indices;    // 3 a triangle
    const uint32_t *materials;  // 1 a triangle
    const heft_vec3 *hull;      // points of the piece whose hull makes its convex collider
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t hull_count; // at most HEFT_MAX_HULL_POINTS
    uint32_t cell;       // the index of its site
    float volume;        // m^3, above 0
    float mass;          // kg
    heft_vec3 centre;    // m, of mass
    heft_inertia inertia;
    heft_vec3 velocity; // m/s
    heft_vec3 spin;     // rad/s

    heft_vec3 low, high;               // m: the corners of its bounding box
    uint32_t collider_count;           // from 1 to the def's `hulls`
    const heft_convex *colliders;      // a closer fit than `hull` where it is concave, or just that
    const heft_vertex_source *sources; // 1 a vertex from heft_slice; otherwise null
} heft_piece;

// Read-only, and valid until it is released, whatever happens to the solid.
typedef struct heft_debris {
    const heft_piece *pieces; // in the order of their cells
    const heft_vec3 *sites;   // m: one for each cell
    uint32_t piece_count;     // at least 1
    uint32_t site_count;
} heft_debris;

// `allocator` may be null. On failure `*debris` is null, and the status is HEFT_ERROR_NULL, _DEF,
// _NOT_FINITE, _RANGE, _LIMIT or _MEMORY.
HEFT_API heft_status heft_fracture(const heft_solid *solid, const heft_fracture_def *def,
                                   const heft_fracture_input *input,
                                   const heft_allocator *allocator, heft_debris **debris);

HEFT_API void heft_debris_release(heft_debris *debris); // null is allowed

// The index of the piece that holds `point`, or else of the nearest: for an axe or arrow that was
// stuck there.
HEFT_API heft_status heft_debris_find(const heft_debris *debris, heft_vec3 point, uint32_t *piece);

// A view of a piece's arrays. Pass it to heft_solid_prepare to break the piece again.
HEFT_API heft_mesh heft_piece_mesh(const heft_piece *piece);

#endif
