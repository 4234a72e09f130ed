#include "files/model/gltf/material_json.h"

#include <string.h>

json_t *gltf_map_holder(const json_t *material, model_map_kind kind) {
    if (kind == MODEL_MAP_COLOUR || kind == MODEL_MAP_METALLIC_ROUGHNESS) {
        return json_object_get(material, "pbrMetallicRoughness");
    }
    return (json_t *)material;
}

const char *gltf_map_key(model_map_kind kind) {
    static const char *const keys[MODEL_MAP_COUNT] = {"baseColorTexture", "normalTexture",
                                                      "metallicRoughnessTexture",
                                                      "occlusionTexture", "emissiveTexture"};
    return keys[kind];
}

// By glTF's custom, a reference is an object with an "index", under a key with "Texture" in it.
void gltf_visit_textures(json_t *material, gltf_visit *visit, void *user) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(material, next, key, value) {
        if (strstr(key, "Texture") && json_object_get(value, "index")) {
            if (!visit(user, value)) {
                json_object_del(material, key);
            }
        } else if (strcmp(key, "extras") != 0) {
            gltf_visit_textures(value, visit, user);
        }
    }
}

json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *gltf_uv_chooser(json_t *reference) {
    json_t *transform = gltf_extension(reference, "KHR_texture_transform");
    return json_object_get(transform, "texCoord") ? transform : reference;
}

uint64_t gltf_uv_set(json_t *reference) {
    return (uint64_t)json_integer_value(json_object_get(gltf_uv_chooser(reference), "texCoord"));
}
