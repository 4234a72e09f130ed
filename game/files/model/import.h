// The stages of reading a model through Assimp. They run in a child process.
#ifndef GAME_FILES_MODEL_IMPORT_H
#define GAME_FILES_MODEL_IMPORT_H

#include "files/input.h"
#include "files/model.h"

#include <assimp/scene.h>
#include <jansson.h>

// The top three rows of a transform.
typedef struct affine {
    double m[3][4];
} affine;

typedef struct import_node {
    const struct aiNode *source;
    uint32_t parent;
    affine world;
} import_node;

// One of the scene's materials, once a mesh has used it.
typedef struct import_material {
    bool read;
    uint32_t index;  // in the model
    unsigned uv_set; // which of a mesh's sets its texture uses
    float uv[2][3];  // the texture's transform
} import_material;

typedef LIST(heft_vec3) point_list;

typedef struct import {
    const char *path;
    bool rigged;
    model *model;
    failure *error;
    const struct aiScene *scene;
    LIST(import_node) nodes;                                // parents first
    import_material *materials;                             // one for each of the scene's
    json_t *node_numbers, *joint_numbers, *texture_numbers; // look-ups by name
} import;

// Refuses the damage that Assimp would miss, hang on or not explain, and mends the sound files that
// it would trip over.
bool import_check(input *file, const char *path, failure *error);
bool import_check_gltf(input *file, const char *path, failure *error);

// Assimp's parser misses the nearest float. So this reads an OBJ's positions into `points`, and
// leaves each one's index in the text for import_restore_obj to replace.
bool import_rewrite_obj(input *file, const char *path, point_list *points, failure *error);
void import_restore_obj(const struct aiScene *scene, const point_list *points);

// Fills in `scene`, with triangles only.
bool import_scene(import *im, input *file);

// The path of a file that a model refers to, to be freed. Null when there is none.
char *import_find_companion(const char *model_path, const char *name);

void import_nodes(import *im);
bool import_meshes(import *im);
bool import_rig(import *im);
const import_material *import_use_material(import *im, unsigned index);

// A skin for each vertex of a mesh on a node, with its joints added to the model. To be freed.
mesh_skin *import_skin(import *im, const struct aiMesh *source, uint32_t node);

// What takes a joint's vertices into the rest pose.
affine import_joint_pose(const import *im, uint32_t joint);

void import_warn(import *im, const failure *warning);

// The number kept under a name, or MODEL_NONE.
uint32_t import_look_up(const json_t *numbers, const void *name, size_t size);
void import_remember(json_t *numbers, const void *name, size_t size, uint32_t number);

// Runs `work` in a child process and hands its model back. A crash, a hang or a runaway allocation
// there becomes an error.
typedef bool import_work(import *im, input *file);
bool import_apart(import_work *work, import *im, input *file);

// Gives the child the time and memory that this many more bytes of input may need.
void import_allow(size_t bytes);

#endif
