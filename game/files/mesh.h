// The game's one triangle mesh: loaded models, procedural shapes and broken pieces.
#ifndef GAME_FILES_MESH_H
#define GAME_FILES_MESH_H

#include <heft/math.h>

#define MESH_UV_SETS 4

typedef struct mesh_vertex {
    heft_vec3 position;
    heft_vec3 normal;  // length 1
    heft_vec2 uv;      // as in glTF: v = 0 is the picture's top row
    uint8_t colour[4]; // linear RGBA, multiplies the material's; white when a file has none
    heft_vec2 more_uvs[MESH_UV_SETS - 1]; // the sets after the first, such as a light map's
} mesh_vertex;

static inline heft_vec2 mesh_vertex_uv(const mesh_vertex *v, uint32_t set) {
    return set ? v->more_uvs[set - 1] : v->uv;
}

typedef struct mesh_skin {
    uint16_t joints[4]; // into model.joints
    float weights[4];   // sum to 1
} mesh_skin;

// Triangles run counter-clockwise seen from outside. Zero is an empty mesh.
typedef struct mesh {
    mesh_vertex *vertices;
    mesh_skin *skin;     // one for each vertex in a rigged model, otherwise null
    uint32_t *indices;   // three for each triangle
    uint32_t *materials; // one for each triangle
    uint32_t vertex_count, triangle_count;
    uint32_t vertex_capacity, triangle_capacity;
} mesh;

typedef struct mesh_bounds {
    heft_vec3 low, high;
} mesh_bounds;

static inline void mesh_bounds_widen(mesh_bounds *b, heft_vec3 p) {
    b->low = heft_v3(heft_min(b->low.x, p.x), heft_min(b->low.y, p.y), heft_min(b->low.z, p.z));
    b->high = heft_v3(heft_max(b->high.x, p.x), heft_max(b->high.y, p.y), heft_max(b->high.z, p.z));
}

// Whether they overlap, or are less than `gap` apart.
static inline bool mesh_bounds_touch(mesh_bounds a, mesh_bounds b, float gap) {
    return a.low.x < b.high.x + gap && b.low.x < a.high.x + gap && a.low.y < b.high.y + gap &&
           b.low.y < a.high.y + gap && a.low.z < b.high.z + gap && b.low.z < a.high.z + gap;
}

// Square to a triangle, out of its anticlockwise side, and as long as twice its area.
static inline heft_vec3 mesh_area_vector(heft_vec3 a, heft_vec3 b, heft_vec3 c) {
    return heft_cross(heft_subtract(b, a), heft_subtract(c, a));
}

// The same for a triangle of a mesh.
heft_vec3 mesh_triangle_area_vector(const mesh *m, size_t triangle);

// Returns the new vertex's index. In a mesh with a skin, its skin is zero until it is filled in.
uint32_t mesh_add_vertex(mesh *m, mesh_vertex vertex);
void mesh_add_triangle(mesh *m, uint32_t a, uint32_t b, uint32_t c, uint32_t material);

// Makes room, so that this many more of each can be added with no further allocation.
void mesh_reserve(mesh *m, uint32_t vertices, uint32_t triangles);

// Appends all of `other`, without its skin, with `first_material` added to its materials.
void mesh_append(mesh *m, const mesh *other, uint32_t first_material);

void mesh_free(mesh *m);

// Scales, turns, then moves. Normals follow, and a mirroring scale keeps the outside outside.
void mesh_transform(mesh *m, heft_vec3 scale, heft_transform transform);

// A channel from 0 to 1 as a vertex holds it. What is no number is white.
uint8_t mesh_colour_byte(float channel);

// Whether any vertex is other than white.
bool mesh_has_colours(const mesh *m);

// Up to the last set in which any UV is not zero; at least 1.
uint32_t mesh_count_uv_sets(const mesh *m);

// Zero for an empty mesh.
mesh_bounds mesh_measure(const mesh *m);

#endif
