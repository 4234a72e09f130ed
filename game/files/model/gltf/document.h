// A glTF 2.0 file's JSON, and the materials in it.
#ifndef GAME_FILES_MODEL_GLTF_DOCUMENT_H
#define GAME_FILES_MODEL_GLTF_DOCUMENT_H

#include "files/model/import.h"

#include <jansson.h>

#define GLTF_DRACO "KHR_draco_mesh_compression"
#define GLTF_MESHOPT "EXT_meshopt_compression"
#define GLTF_INSTANCING "EXT_mesh_gpu_instancing"

typedef struct gltf_document {
    json_t *root;
    input binary; // a GLB file's second chunk, within the file's own bytes
} gltf_document;

// Refuses, by name, another version and a required extension that is not supported.
bool gltf_open(gltf_document *document, const input *file, const char *path, failure *error);

// The JSON for tinygltf: the scenes and their geometry, with nothing that would make it open a file
// or decode. To be freed.
char *gltf_geometry_text(const gltf_document *document, bool with_clips);

typedef struct gltf_image {
    input file; // its bytes are null when it is missing
    const char *name;
    bool added, warned;
    uint32_t texture; // the model's, or MODEL_NONE
} gltf_image;

typedef struct gltf_material {
    uint32_t index;                 // in the model
    uint32_t uv_sets[MESH_UV_SETS]; // the file's set that goes into each of a vertex's
    uint32_t used_sets;             // a bit for each of a vertex's sets that a map uses
} gltf_material;

// Adds a material, or for null the default one, and those of the file's images that it uses.
gltf_material gltf_add_material(importer *im, const json_t *root, const json_t *material,
                                gltf_image *images);

// Fills in a VRM file's map of bones. `numbers` has the model's node for each of the file's.
void gltf_read_humanoid(model *m, const json_t *root, const uint32_t *numbers, size_t count);

#endif
