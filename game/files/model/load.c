#include "files/model/import.h"

#include "files/paths.h"

bool model_has_extension(const char *path) {
    static const char *const extensions[] = {"gltf", "glb", "vrm", "fbx", "obj", "stl", "ply"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

void import_warn(import *im, const failure *warning) {
    *LIST_APPEND(im->model->warnings) = memory_copy_text(warning->text);
}

uint32_t import_look_up(const json_t *numbers, const void *name, size_t size) {
    const json_t *number = json_object_getn(numbers, name, size);
    return number ? (uint32_t)json_integer_value(number) : MODEL_NONE;
}

void import_remember(json_t *numbers, const void *name, size_t size, uint32_t number) {
    json_object_setn_new_nocheck(numbers, name, size, json_integer(number));
}

// What this takes goes when the child process ends.
static bool convert(import *im, input *file) {
    if (!import_check(file, im->path, im->error) || !import_scene(im, file)) {
        return false;
    }
    im->materials = memory_take(im->scene->mNumMaterials, sizeof *im->materials);
    im->node_numbers = json_object();
    im->joint_numbers = json_object();
    im->texture_numbers = json_object();
    import_nodes(im);
    if (!import_meshes(im)) {
        return false;
    }
    if (im->model->mesh.triangle_count == 0) {
        return FAIL(im->error, "%s: the model has no triangles", im->path);
    }
    if (!im->rigged) {
        im->model->joints.count = 0;
        return true;
    }
    return import_rig(im);
}

static bool load(model *m, const char *path, bool rigged, failure *error) {
    *m = (model){0};
    input file;
    if (!input_read(&file, path, INPUT_MOST_BYTES, error)) {
        return false;
    }
import im = {.path = path, .rigged = rigged, .model = m, .error = error };
    const bool done = import_apart(convert, &im, &file);
    free(file.bytes);
    if (!done) {
        model_free(m);
    }
    return done;
}

bool model_load(model *m, const char *path, failure *error) {
    return load(m, path, false, error);
}

bool model_load_rigged(model *m, const char *path, failure *error) {
    return load(m, path, true, error);
}
