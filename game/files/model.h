// A mesh with its materials, read from glTF, GLB, FBX, OBJ, STL or PLY. Metres, Y up.
#ifndef GAME_FILES_MODEL_H
#define GAME_FILES_MODEL_H

#include "base/failure.h"
#include "base/memory.h"
#include "files/mesh.h"

#include <heft/pose.h>

#define MODEL_NONE UINT32_MAX
#define MODEL_MOST_TRIANGLES 20000000u // in a model, and in all of a level's, which take 3 GB
#define MODEL_SHARPEST_SHININESS 1000  // as MTL files have it

typedef struct model_texture {
    uint8_t *pixels; // RGBA, the top row first; null for KTX2, which is only carried along
    uint32_t width, height;
    uint8_t *encoded; // the picture's file as it was found; null for one made in code
    size_t encoded_size;
    uint32_t *owners; // counts the models that share these arrays; null while there is one
} model_texture;

typedef enum model_map_kind {
    MODEL_MAP_COLOUR,
    MODEL_MAP_NORMAL,
    MODEL_MAP_METALLIC_ROUGHNESS, // roughness in green, and metal in blue
    MODEL_MAP_OCCLUSION,
    MODEL_MAP_EMISSIVE,
    MODEL_MAP_COUNT
} model_map_kind;

#define MODEL_WRAP_CLAMP 33071

// The numbers that glTF and OpenGL share. Zero is repeating, and smooth.
typedef struct model_sampler {
    uint16_t wrap_u, wrap_v, magnify, minify;
} model_sampler;

// A texture, and how a material lays it on the mesh.
typedef struct model_map {
    bool used;
    uint32_t texture; // into model.textures; it has pixels
    uint32_t uv_set;
    bool transformed;
    float uv_matrix[2][3]; // the rows of the UVs' transform, if it has one
    float weakening;       // of a normal or occlusion map: 1 less glTF's scale or strength
    model_sampler sampler;
} model_map;

typedef struct model_material {
    char *name;
    float colour[4]; // linear RGBA; each factor multiplies its map
    float roughness, metallic;
    float emissive[3];  // linear RGB
    bool double_sided;  // the file says that the back is seen too
    bool blended;       // alpha is opacity
    float alpha_cutoff; // above 0: what has less alpha than this is a hole
    model_map maps[MODEL_MAP_COUNT];

    // The material as a glTF file gave it, or null. A written GLB file has this in place of the
    // members above, which hold only what the game draws. See model/gltf/material_json.h.
    char *gltf;
    uint32_t first_texture; // what the picture numbers in `gltf` count from
    // `gltf` has this number for the vertices' first UV set, and 0 for the set of this number.
    uint32_t swapped_uv_set;
} model_material;

// The meshes of one node of the file. Its triangles use its own vertices only.
typedef struct model_part {
    char *name;
    uint32_t first_vertex, vertex_count;
    uint32_t first_triangle, triangle_count;
} model_part;

// A node at rest, in its parent's frame: scaled, turned, then moved. Parents come first.
typedef struct model_node {
    char *name;
    uint32_t parent; // MODEL_NONE for the root, which also holds the file's unit and up axis
    heft_transform rest;
    heft_vec3 scale;
} model_node;

// A vertex is drawn at the weighted sum of (the node's matrix in the model) * inverse_bind *
// position. A rigid mesh on a node is skinned wholly to that node, with an identity inverse_bind.
typedef struct model_joint {
    uint32_t node;
    float inverse_bind[16]; // column by column
    bool rigid;             // stands for a rigid mesh, and is no bone of a skin
} model_joint;

typedef struct model_key {
    float time;     // s, rising
    float value[4]; // x y z, and w in a rotation
} model_key;

// Linear between keys. A file's steps and splines are turned into such keys as it is read.
typedef struct model_curve {
    model_key *keys; // with none, the node's rest value holds
    uint32_t count;
} model_curve;

// Replaces one node's rest values.
typedef struct model_track {
    uint32_t node;
    model_curve position, rotation, scale;
} model_track;

typedef struct model_clip {
    char *name;
    float duration; // s
    model_track *tracks;
    uint32_t track_count;
} model_clip;

// Zero is an empty model. It owns all that it points to.
typedef struct model {
    struct mesh mesh;
    LIST(model_material) materials; // a loaded model has one for each number that its mesh uses
    LIST(model_texture) textures;
    LIST(model_part) parts;
    LIST(char *) warnings; // what was passed over, such as a missing texture

    // Of a rigged load only.
    LIST(model_node) nodes;
    LIST(model_joint) joints;
    LIST(model_clip) clips;
    bool has_humanoid_map;                     // a VRM file says which node each joint is
    uint32_t humanoid_nodes[HEFT_JOINT_COUNT]; // by heft_joint: a node, or MODEL_NONE
} model;

// One node of a written scene.
typedef struct model_placement {
    const char *name;
    uint32_t part; // or MODEL_NONE; any number of placements may share one
    heft_transform pose;
    char *extras; // a JSON object, or null
} model_placement;

typedef struct model_layout {
    LIST(model_placement) placements;
    char *extras; // of the scene
} model_layout;

// Bakes every node's transform, and a skin's rest pose, into the vertices. The result has at least
// one triangle, and only finite numbers. After a failure the model is empty.
bool model_load(model *m, const char *path, failure *error);

// Keeps the vertices as they were bound, and adds the skin, nodes, joints and clips. A file with no
// skeleton loads too: all its joints are then `rigid`.
bool model_load_rigged(model *m, const char *path, failure *error);

// Writes the parts as the nodes of a .glb file, or as the objects of an .obj file with its
// materials and textures beside it. Positions read back to the same bits.
// A .glb file also has the nodes and the skin of a rigged model, but not its clips.
bool model_save(const model *m, const char *path, failure *error);

// Writes a .glb file whose nodes are the layout's.
bool model_save_layout(const model *m, const model_layout *layout, const char *path,
                       failure *error);

// The triangles that a glTF file says that it has, with nothing unpacked. 0 for other formats, and
// for a file that would not load.
uint32_t model_peek_triangles(const char *path);

void model_free(model *m);

// Whether the path ends as a model file's does, in any letter case.
bool model_has_extension(const char *path);

// Whether a model stays within the limit on coordinates at this scale.
bool model_check_extent(mesh_bounds bounds, heft_vec3 scale, failure *error);

// Prints each warning on standard error.
void model_print_warnings(const model *m);

// Appends an opaque, rough, untextured material, and gives it to be changed. The pointer lasts
// until the next is added.
model_material *model_add_material(model *m, const char *name, float red, float green, float blue);

// A UV set's number in the material's `gltf` from its number in a vertex, or the reverse.
uint32_t model_swap_uv_set(const model_material *material, uint32_t set);

// Where a vertex lies on a map's picture.
heft_vec2 model_map_uv(const model_map *map, const mesh_vertex *vertex);

// The joint with the most weight on a vertex of a rigged model.
const model_joint *model_main_joint(const model *m, uint32_t vertex);

// Makes a part of all the vertices and triangles added since the last part.
void model_end_part(model *m, const char *name);

// A copy of the mesh, materials and parts, with no rig. A loaded model's textures are shared.
model model_copy(const model *m);

// Appends the materials of `other` and their textures, and returns the number of the first.
uint32_t model_append_materials(model *m, const model *other);

// Drops `texture` for a share of `same`, a texture of another loaded model.
void model_share_texture(model_texture *texture, const model_texture *same);

// A copy of one part's triangles, with the model's material numbers.
mesh model_copy_part(const model *m, uint32_t part);

#endif
