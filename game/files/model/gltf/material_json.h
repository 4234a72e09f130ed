// glTF materials as JSON, which is how extensions that Heft knows nothing of reach written pieces.
//
// model_material.gltf stands alone: where the file has the number of a texture, it has the texture
// itself, with its sampler in place too, and each "source" is one of the model's textures.
#ifndef GAME_FILES_MODEL_GLTF_MATERIAL_JSON_H
#define GAME_FILES_MODEL_GLTF_MATERIAL_JSON_H

#include "files/model.h"

#include <jansson.h>

#define GLTF_WEBP "EXT_texture_webp"
#define GLTF_KTX2 "KHR_texture_basisu"

// What holds a map in a material of the usual, metal and roughness kind, and its key there.
json_t *gltf_map_holder(const json_t *material, model_map_kind kind);
const char *gltf_map_key(model_map_kind kind);

// Visits each reference to a texture, however deep in extensions. Those for which `visit` returns
// false are removed.
typedef bool gltf_visit(void *user, json_t *reference);
void gltf_visit_textures(json_t *material, gltf_visit *visit, void *user);

// The member `name` of an object's "extensions", or null.
json_t *gltf_extension(const json_t *object, const char *name);

// The object whose "texCoord" says which UV set a reference uses: its transform, or itself.
json_t *gltf_uv_chooser(json_t *reference);
uint64_t gltf_uv_set(json_t *reference);

#endif
