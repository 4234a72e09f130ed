// Has Assimp read a file, and gives it the files that this one refers to.
#include "files/model/import.h"

#include "files/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    const char *path;
    char *name; // what Assimp knows the main file by: a name with no folder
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
    f->at = at <= f->content.size ? at : f->at;
    return at <= f->content.size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

// Plain files only: a pipe or a device might never end.
static bool read_companion(file_system *files, const char *name, input *content) {
    char *path = import_find_companion(files->path, name);
    const bool materials = path_has_extension(name, "mtl");
    failure ignored;
    const bool found = path && input_read(content, path, INPUT_MOST_BYTES, &ignored) &&
                       (!materials || input_decode(content, path, &ignored));
    free(path);
    if (found) {
        import_allow(content->size);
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

// As in a URI, where a space is %20.
static char *unescape(const char *name) {
    char *plain = memory_copy_text(name);
    char *end = plain;
    for (const char *c = name; *c; c++) {
        const bool escape = *c == '%' && strspn(c + 1, "0123456789abcdefABCDEF") >= 2;
        *end++ = (char)(escape ? strtol((char[]){c[1], c[2], '\0'}, NULL, 16) : *c);
        c += escape ? 2 : 0;
    }
    *end = '\0';
    return plain;
}

char *import_find_companion(const char *model_path, const char *name) {
    // Exporters write the path on the artist's machine, so its last name is tried too.
    char *plain = unescape(name);
    char *in_folder = path_format("textures/%s", path_name(name));
    const char *const guesses[] = {name, plain, path_name(name), in_folder};
    char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(guesses) && !path; i++) {
        path = path_beside(model_path, guesses[i]);
        if (!path_is_file(path)) {
            free(path);
            path = NULL;
        }
    }
    free(plain);
    free(in_folder);
    return path;
}

static bool refuse(import *im, const file_system *files) {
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

bool import_scene(import *im, input *file) {
    const bool obj = path_has_extension(im->path, "obj");
    point_list points = {0};
    if (obj && !import_rewrite_obj(file, im->path, &points, im->error)) {
        return false;
    }
    const bool vrm = path_has_extension(im->path, "vrm");
    file_system files = {im->path, path_format("%s%s", path_name(im->path), vrm ? ".glb" : ""),
                         .main = file};
    im->scene = read_scene(&files);
    if (im->scene && obj) {
        import_restore_obj(im->scene, &points);
    }
    im->scene = im->scene ? aiApplyPostProcessing(im->scene, aiProcess_Triangulate) : NULL;
    const bool done = (im->scene && im->scene->mRootNode) || refuse(im, &files);
    if (done && obj && files.missing && !files.has_materials) {
        failure warning;
        failure_set(&warning, "%s: its materials, \"%.200s\", are missing", im->path,
                    files.missing);
        import_warn(im, &warning);
    }
    free(points.items);
    free(files.name);
    free(files.missing);
    return done;
}
