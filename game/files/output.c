#include "files/output.h"

#include "base/memory.h"
#include "files/paths.h"

#include <errno.h>
#include <stb_image_write.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, failure *error) {
    return FAIL(error, "%s: cannot write it: %s", path, strerror(errno ? errno : EIO));
}

static void release(output *out) {
    free(out->path);
    free(out->draft);
    *out = (output){0};
}

// A link is written through, not replaced.
static char *follow_links(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : memory_copy_text(path);
}

static char *spare_of(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return path_format("%.*s.%s.spare", (int)(name - path), path, name);
}

// `mode` is fopen's, for the draft.
static bool open_stream(output *out, const char *path, const char *mode, failure *error) {
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) { // a device or a pipe is written to
        free(out->draft);
        out->draft = NULL;
        out->stream = fopen(path, "wb");
    } else if (!exists || access(path, W_OK) == 0) {
        out->stream = fopen(out->draft, mode);
    }
    if (!out->stream) {
        refuse(path, error);
        release(out);
        return false;
    }
    if (exists && out->draft) {
        fchmod(fileno(out->stream), facts.st_mode & 0777);
    }
    return true;
}

// A name beside the file that nothing has.
static char *fresh_name(const char *path) {
    static _Atomic unsigned serial;
    char *name = path_format(".heft-%ld-%u.part", (long)getpid(), serial++);
    char *beside = path_sibling(path, name);
    free(name);
    unlink(beside);
    return beside;
}

bool output_open(output *out, const char *path, failure *error) {
    *out = (output){.path = follow_links(path)};
    out->draft = fresh_name(out->path);
    return open_stream(out, path, "wbx", error);
}

bool output_open_spare(output *out, const char *path, size_t size, failure *error) {
    *out = (output){.path = follow_links(path), .keeps_spare = true};
    out->draft = spare_of(out->path);
    struct stat facts;
    out->resumed = size && stat(out->draft, &facts) == 0 && (size_t)facts.st_size == size &&
                   facts.st_nlink == 1;
    if (!out->resumed) {
        unlink(out->draft);
    }
    return open_stream(out, path, out->resumed ? "r+b" : "wbx", error);
}

void output_drop_spare(const char *path) {
    char *real = follow_links(path), *spare = spare_of(real);
    unlink(spare);
    free(spare);
    free(real);
}

// A second name keeps the replaced file from going with its first.
static bool replace(const output *out) {
    char *second = fresh_name(out->path);
    const bool kept = out->keeps_spare && link(out->path, second) == 0;
    const bool done = rename(out->draft, out->path) == 0;
    if (kept) {
        rename(second, out->draft);
    }
    free(second);
    return done;
}

bool output_check(output *out, failure *error) {
    return (fflush(out->stream) == 0 && !ferror(out->stream)) || refuse(out->path, error);
}

bool output_commit(output *out, failure *error) {
    bool done = output_check(out, error);
    done = fclose(out->stream) == 0 && done;
    done = done && (!out->draft || replace(out));
    if (!done) {
        refuse(out->path, error);
    }
    if (!done && out->draft) {
        unlink(out->draft);
    }
    release(out);
    return done;
}

void output_discard(output *out) {
    if (out->stream) {
        fclose(out->stream);
    }
    if (out->draft) {
        unlink(out->draft);
    }
    release(out);
}

static void put_bytes(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

bool output_put_png(FILE *stream, const uint8_t *pixels, uint32_t width, uint32_t height,
                    uint32_t channels, bool bottom_up) {
    const int row = (int)(width * channels);
    const uint8_t *top = bottom_up ? pixels + (size_t)(height - 1) * (size_t)row : pixels;
    return stbi_write_png_to_func(put_bytes, stream, (int)width, (int)height, (int)channels, top,
                                  bottom_up ? -row : row);
}

bool output_write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                      uint32_t channels, bool bottom_up, failure *error) {
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    if (!output_put_png(out.stream, pixels, width, height, channels, bottom_up)) {
        output_discard(&out);
        return FAIL(error, "%s: there is too little memory to encode the picture", path);
    }
    return output_commit(&out, error);
}

bool output_make_folder(const char *path, failure *error) {
    char *folder = path_format("%s/", path);
    int cause = *path ? 0 : ENOENT;
    for (char *slash = strchr(folder + 1, '/'); slash && !cause; slash = strchr(slash + 1, '/')) {
        struct stat facts;
        *slash = '\0';
        if (stat(folder, &facts) == 0) {
            cause = S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
        } else if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
            cause = errno;
        }
        *slash = '/';
    }
    free(folder);
    return !cause || FAIL(error, "%s: cannot make the folder: %s", path, strerror(cause));
}
