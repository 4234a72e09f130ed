#include "files/model/gltf/document.h"

#include "files/model/gltf/material_json.h"
#include "files/paths.h"

#include <string.h>

#define GLB_HEADER_SIZE 12
#define GLB_CHUNK_HEADER_SIZE 8
#define LARGEST_WHOLE_NUMBER 0x1p31 // that tinygltf keeps as an integer

// Those of materials are carried into pieces, and lights are passed over.
static const char *const supported_extensions[] = {GLTF_DRACO,
                                                   GLTF_MESHOPT,
                                                   GLTF_INSTANCING,
                                                   GLTF_WEBP,
                                                   GLTF_KTX2,
                                                   "KHR_mesh_quantization",
                                                   "KHR_texture_transform",
                                                   "KHR_lights_punctual",
                                                   "KHR_materials_anisotropy",
                                                   "KHR_materials_clearcoat",
                                                   "KHR_materials_diffuse_transmission",
                                                   "KHR_materials_dispersion",
                                                   "KHR_materials_emissive_strength",
                                                   "KHR_materials_ior",
                                                   "KHR_materials_iridescence",
                                                   "KHR_materials_pbrSpecularGlossiness",
                                                   "KHR_materials_sheen",
                                                   "KHR_materials_specular",
                                                   "KHR_materials_transmission",
                                                   "KHR_materials_unlit",
                                                   "KHR_materials_variants",
                                                   "KHR_materials_volume",
                                                   "VRM",
                                                   "VRMC_vrm",
                                                   "VRMC_materials_mtoon"};

static uint32_t read_word(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Takes the next chunk from `rest`. Its bytes are null when it is not all there.
static input take_chunk(input *rest) {
    if (rest->size < GLB_CHUNK_HEADER_SIZE ||
        read_word(rest->bytes) > rest->size - GLB_CHUNK_HEADER_SIZE) {
        return (input){0};
    }
    const input chunk = {rest->bytes + GLB_CHUNK_HEADER_SIZE, read_word(rest->bytes)};
    const size_t padded = GLB_CHUNK_HEADER_SIZE + (chunk.size + 3) / 4 * 4;
    const size_t taken = padded < rest->size ? padded : rest->size;
    *rest = (input){rest->bytes + taken, rest->size - taken};
    return chunk;
}

static bool refuse_version(const char *version, failure *error) {
    return FAIL(error, "this is glTF %.20s, and only glTF 2.0 is read; export it again", version);
}

static bool split_glb(const input *file, input *text, input *binary, failure *error) {
    if (file->size < GLB_HEADER_SIZE || strncmp(file->bytes, "glTF", 4) != 0) {
        return FAIL(error, "it does not start with a GLB file's header");
    }
    if (read_word(file->bytes + 4) != 2) {
        char version[16];
        snprintf(version, sizeof version, "%u.0", read_word(file->bytes + 4));
        return refuse_version(version, error);
    }
    if (file->size < read_word(file->bytes + 8)) {
        return FAIL(error, "the file is cut short: it has %zu of its %u bytes", file->size,
                    read_word(file->bytes + 8));
    }
    input rest = {file->bytes + GLB_HEADER_SIZE, file->size - GLB_HEADER_SIZE};
    const input json = take_chunk(&rest);
    if (!json.bytes) {
        return FAIL(error, "the file is damaged: its JSON runs past its end");
    }
    *text = input_copy(json.bytes, strnlen(json.bytes, json.size)); // some pad it with zeros
    *binary = take_chunk(&rest);
    return true;
}

// All numbers were read as reals, so that none is too large. This makes 3 and 3.0 integers.
static json_t *with_integers(json_t *value) {
    const double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) < LARGEST_WHOLE_NUMBER && number == trunc(number)) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at)));
    }
    return json_incref(value);
}

static bool check_version(const json_t *root, failure *error) {
    const json_t *version = json_object_get(json_object_get(root, "asset"), "version");
    if (json_is_string(version) && strtol(json_string_value(version), NULL, 10) != 2) {
        return refuse_version(json_string_value(version), error);
    }
    // Before 2.0 things had names in place of numbers, and the version was a number or left out.
    if (json_is_object(json_object_get(root, "meshes"))) {
        return refuse_version("1.0", error);
    }
    return version || FAIL(error, "cannot be read as glTF: it has no \"asset\" with a \"version\"");
}

static bool check_extensions(const json_t *root, failure *error) {
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool supported = !name;
        for (size_t k = 0; !supported && k < COUNT_OF(supported_extensions); k++) {
            supported = strcmp(name, supported_extensions[k]) == 0;
        }
        if (!supported) {
            return FAIL(error, "it requires the extension %.60s, which is not supported", name);
        }
    }
    return true;
}

bool gltf_open(gltf_document *document, const input *file, const char *path, failure *error) {
    *document = (gltf_document){0};
    input text;
    if (path_has_extension(path, "gltf")) {
        text = input_copy(file->bytes, file->size);
    } else if (!split_glb(file, &text, &document->binary, error)) {
        failure_prefix(error, "%s", path);
        return false;
    }
    if (!input_decode(&text, path, error)) {
        free(text.bytes);
        return false;
    }
    json_error_t cause;
    json_t *root =
        json_loadb(text.bytes, text.size,
                   JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &cause);
    free(text.bytes);
    if (!root) {
        return FAIL(error, "%s:%d:%d: %s", path, cause.line, cause.column, cause.text);
    }
    document->root = with_integers(root);
    json_decref(root);
    if (!check_extensions(document->root, error) || !check_version(document->root, error)) {
        failure_prefix(error, "%s", path);
        return false;
    }
    return true;
}

static void move_member(json_t *from, const char *key, json_t *to, const char *new_key) {
    if (json_object_set(to, new_key, json_object_get(from, key)) == 0) {
        json_object_del(from, key);
    }
}

char *gltf_geometry_text(const gltf_document *document, bool with_clips) {
    static const char *const keys[] = {"scene",     "scenes",      "nodes", "meshes",
                                       "accessors", "bufferViews", "skins", "animations"};
    json_t *kept = json_pack("{s{ss}}", "asset", "version", "2.0");
    for (size_t i = 0; i < COUNT_OF(keys) - !with_clips; i++) {
        json_object_set(kept, keys[i], json_object_get(document->root, keys[i]));
    }
    // tinygltf would refuse indices that are still packed, and a stride that is no multiple of 4,
    // which some exporters write. So these reach it under other names.
    size_t i, k;
    json_t *item, *primitive;
    json_array_foreach(json_object_get(kept, "meshes"), i, item) {
        json_array_foreach(json_object_get(item, "primitives"), k, primitive) {
            move_member(primitive, "indices", gltf_extension(primitive, GLTF_DRACO), "indices");
        }
    }
    json_array_foreach(json_object_get(kept, "bufferViews"), i, item) {
        json_object_del(item, "extras");
        move_member(item, "byteStride", item, "extras");
    }
    char *text = json_dumps(kept, JSON_COMPACT);
    json_decref(kept);
    if (!text) {
        memory_exhausted();
    }
    return text;
}
