// What Assimp misreads in glTF without a word, or explains badly.
#include "files/model/import.h"

#include "files/model/gltf.h"
#include "files/paths.h"

#include <string.h>

static bool needs_floats(const char *attribute) {
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "WEIGHTS_0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(attribute, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

// The name of an attribute that is packed into integers, or null.
static const char *find_packed(const json_t *primitive, const json_t *accessors) {
    const char *name;
    const json_t *index;
    json_object_foreach(json_object_get(primitive, "attributes"), name, index) {
        const json_t *accessor = json_array_get(accessors, (size_t)json_integer_value(index));
        const json_int_t type = json_integer_value(json_object_get(accessor, "componentType"));
        if (type && type != GLTF_FLOAT && needs_floats(name)) {
            return name;
        }
    }
    return NULL;
}

static bool check_packing(const json_t *root, const char *path, failure *error) {
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && strstr(name, "meshopt")) {
            return FAIL(error, "%s: %.60s is not supported; export it without compression", path,
                        name);
        }
    }
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++) {
            const char *packed =
                find_packed(json_array_get(primitives, p), json_object_get(root, "accessors"));
            if (packed) {
                return FAIL(error,
                            "%s: meshes[%zu]: %s is quantized, which is not supported; "
                            "export it with floats",
                            path, m, packed);
            }
        }
    }
    return true;
}

bool import_check_gltf(input *file, const char *path, failure *error) {
    const bool text = path_has_extension(path, "gltf");
    if (text && !input_decode(file, path, error)) {
        return false;
    }
    const size_t start = text || file->size < GLB_JSON_START ? 0 : GLB_JSON_START;
    json_error_t cause;
    json_t *root = json_loadb(file->bytes + start, file->size - start,
                              JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, &cause);
    if (!root && text) {
        return FAIL(error, "%s:%d:%d: %s", path, cause.line, cause.column, cause.text);
    }
    const bool plain = check_packing(root, path, error);
    json_decref(root);
    return plain;
}
