// The stages of reading FBX, OBJ, STL and PLY through Assimp.
#ifndef GAME_FILES_MODEL_ASSIMP_ASSIMP_H
#define GAME_FILES_MODEL_ASSIMP_ASSIMP_H

#include "files/model/import.h"

#include <assimp/scene.h>
#include <jansson.h>

// One of the scene's materials, once a mesh has used it.
typedef struct assimp_material {
    bool read;
    uint32_t index;  // in the model
    unsigned uv_set; // which of a mesh's sets its texture uses
    float uv[2][3];  // the texture's transform
} assimp_material;

typedef struct assimp_reader {
    importer *im;
    const struct aiScene *scene;
    LIST(const struct aiNode *) nodes;      // beside the model's
    assimp_material *materials;             // one for each of the scene's
    json_t *node_numbers, *texture_numbers; // by name
} assimp_reader;

typedef LIST(heft_vec3) point_list;

// Refuses the damage that Assimp would miss, hang on or not explain, and mends the sound files that
// it would trip over.
bool assimp_check(input *file, const char *path, failure *error);

// Assimp's parser misses the nearest float. So this reads an OBJ's positions into `points`, and
// leaves each one's index in the text for assimp_restore_obj to replace.
bool assimp_rewrite_obj(input *file, const char *path, point_list *points, failure *error);
void assimp_restore_obj(const struct aiScene *scene, const point_list *points);

// With triangles only. Null after a failure.
const struct aiScene *assimp_open(importer *im, input *file);

const assimp_material *assimp_use_material(assimp_reader *r, unsigned index);

#endif
