#include "files/model/subprocess.h"

#include "files/paths.h"

#include <string.h>

static bool is_gltf(const char *path) {
    return path_has_extension(path, "gltf") || path_has_extension(path, "glb") ||
           path_has_extension(path, "vrm");
}

bool model_has_extension(const char *path) {
    return is_gltf(path) || path_has_extension(path, "fbx") || path_has_extension(path, "obj") ||
           path_has_extension(path, "stl") || path_has_extension(path, "ply");
}

// Null, or why this is no model at all.
static const char *find_mix_up(const input *file, const char *path) {
    if (!model_has_extension(path)) {
        return "a model's name must end in .gltf, .glb, .vrm, .fbx, .obj, .stl or .ply";
    }
    if (file->size == 0) {
        return "the file is empty";
    }
    if (strstr(file->bytes, "version https://git-lfs") == file->bytes) {
        return "this is a Git LFS pointer in place of the model; run git lfs pull";
    }
    return NULL;
}

static bool convert(importer *im, input *file) {
    model *m = im->model;
    m->mesh.skin = im->rigged ? memory_take(1, sizeof *m->mesh.skin) : NULL;
    if (!(is_gltf(im->path) ? import_gltf : import_assimp)(im, file)) {
        m->nodes.count = 0;
        return im->peeking && m->mesh.triangle_count;
    }
    if (m->mesh.triangle_count == 0) {
        return FAIL(im->error, "%s: the model has no triangles", im->path);
    }
    if (!im->rigged) {
        m->joints.count = m->nodes.count = 0;
    }
    return import_check_rig(im);
}

static bool load(importer im) {
    model *m = im.model;
    const char *path = im.path;
    failure *error = im.error;
    *m = (model){0};
    input file;
    if (!input_read(&file, path, INPUT_MOST_BYTES, error)) {
        return false;
    }
    const char *mix_up = find_mix_up(&file, path);
    const bool done =
        mix_up ? FAIL(error, "%s: %s", path, mix_up) : subprocess_run(convert, &im, &file);
    free(file.bytes);
    if (!done) {
        model_free(m);
    }
    return done;
}

bool model_load(model *m, const char *path, failure *error) {
    return load((importer){path, .model = m, .error = error});
}

bool model_load_rigged(model *m, const char *path, failure *error) {
    return load((importer){path, .rigged = true, .model = m, .error = error});
}

uint32_t model_peek_triangles(const char *path) {
    model m = {0};
    failure ignored;
    const bool known = is_gltf(path) && path_is_file(path) &&
                       load((importer){path, .peeking = true, .model = &m, .error = &ignored});
    const uint32_t count = known ? m.mesh.triangle_count : 0;
    model_free(&m);
    return count;
}
