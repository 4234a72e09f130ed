// Has Assimp read a file, and gives it the files that this one refers to.
#include "files/model/assimp/assimp.h"

#include "files/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    const char *path;
    const char *name; // what Assimp knows the main file by: a name with no folder
    input *main;
    char *missing; // the first companion that could not be opened
    bool has_materials;
} file_system;

typedef struct open_file {
    struct aiFile calls;
    input content;
    size_t at;
    bool owned;
} open_file;

static size_t read_items(struct aiFile *file, char *buffer, size_t size, size_t count) {
    open_file *f = (open_file *)file;
    const size_t left = size ? (f->content.size - f->at) / size : 0;
    count = count < left ? count : left;
    memcpy(buffer, f->content.bytes + f->at, count * size);
    f->at += count * size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t measure(struct aiFile *file) {
    return ((open_file *)file)->content.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *f = (open_file *)file;
    const size_t from = origin == aiOrigin_CUR ? f->at : 0;
    const size_t at = origin == aiOrigin_END ? f->content.size - offset : from + offset;
    if (at <= f->content.size) {
        f->at = at;
    }
    return at <= f->content.size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static bool read_companion(file_system *files, const char *name, input *content) {
    const bool materials = path_has_extension(name, "mtl");
    failure ignored;
    const bool found = import_read_companion(files->path, name, content) &&
                       (!materials || input_decode(content, name, &ignored));
    if (found) {
        files->has_materials |= materials;
    } else if (!files->missing) {
        files->missing = memory_copy_text(name);
    }
    return found;
}

static struct aiFile *open_named(struct aiFileIO *calls, const char *name, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)calls->UserData;
    open_file f = {.calls = {.ReadProc = read_items,
                             .TellProc = tell,
                             .FileSizeProc = measure,
                             .SeekProc = seek},
                   .content = *files->main,
                   .owned = strcmp(name, files->name) != 0};
    if (f.owned && !read_companion(files, name, &f.content)) {
        return NULL;
    }
    return memory_copy(&f, 1, sizeof f);
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls;
    open_file *f = (open_file *)file;
    if (f->owned) {
        free(f->content.bytes);
    }
    free(f);
}

static bool refuse(importer *im, const file_system *files) {
    const char *cause = aiGetErrorString();
    if (files->missing && !path_has_extension(files->missing, "mtl")) {
        return FAIL(im->error, "%s: it needs the file \"%.200s\", which cannot be read", im->path,
                    files->missing);
    }
    if (strstr(cause, "bad_alloc")) {
        return FAIL(im->error, "%s: the file is damaged, or there is too little memory for it",
                    im->path);
    }
    return FAIL(im->error, "%s: cannot be read as a model: %.*s", im->path,
                (int)strcspn(cause, "\n"), cause);
}

static const struct aiScene *read_scene(file_system *files) {
    struct aiFileIO calls = {open_named, close_file, (aiUserData)files};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileExWithProperties(files->name, 0, &calls, options);
    aiReleasePropertyStore(options);
    return scene;
}

const struct aiScene *assimp_open(importer *im, input *file) {
    const bool obj = path_has_extension(im->path, "obj");
    point_list points = {0};
    if (obj && !assimp_rewrite_obj(file, im->path, &points, im->error)) {
        return NULL;
    }
    file_system files = {im->path, path_name(im->path), .main = file};
    const struct aiScene *scene = read_scene(&files);
    if (scene && obj) {
        assimp_restore_obj(scene, &points);
    }
    scene = scene ? aiApplyPostProcessing(scene, aiProcess_Triangulate) : NULL;
    const bool done = (scene && scene->mRootNode) || refuse(im, &files);
    if (done && obj && files.missing && !files.has_materials) {
        import_warn(im, "its materials, \"%.200s\", are missing", files.missing);
    }
    free(points.items);
    free(files.missing);
    return done ? scene : NULL;
}
