#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE

#include "files/output.h"

#include "base/memory.h"
#include "files/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stb_image_write.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FILES "/proc/self/fd"

static bool refuse(const char *path, failure *error) {
    return FAIL(error, "%s: cannot write it: %s", path, strerror(errno ? errno : EIO));
}

static void release(output *out) {
    free(out->path);
    free(out->draft);
    *out = (output){0};
}

// A file with no name leaves nothing behind when the program is killed. Not every system has them.
static FILE *open_nameless(const char *path) {
    char *folder = path_sibling(path, ".");
    const bool can_be_named = access(OPEN_FILES, X_OK) == 0;
    const int descriptor = can_be_named ? open(folder, O_TMPFILE | O_WRONLY, 0666) : -1;
    free(folder);
    return descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
}

static FILE *open_draft(output *out, const struct stat *replaced) {
    static _Atomic unsigned serial;
    char *name = path_format(".heft-%ld-%u.part", (long)getpid(), serial++);
    out->draft = path_sibling(out->path, name);
    free(name);
    unlink(out->draft);
    FILE *stream = open_nameless(out->path);
    out->nameless = stream != NULL;
    stream = stream ? stream : fopen(out->draft, "wbx");
    if (stream && replaced) {
        fchmod(fileno(stream), replaced->st_mode & 0777);
    }
    return stream;
}

static bool name_draft(const output *out) {
    char *link = path_format(OPEN_FILES "/%d", fileno(out->stream));
    const bool named = linkat(AT_FDCWD, link, AT_FDCWD, out->draft, AT_SYMLINK_FOLLOW) == 0;
    free(link);
    return named;
}

bool output_open(output *out, const char *path, failure *error) {
    // A link is written through, and a device or a pipe is written to: neither is replaced.
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    char *real = realpath(path, NULL);
    *out = (output){.path = real ? real : memory_copy_text(path)};
    if (exists && !S_ISREG(facts.st_mode)) {
        out->stream = fopen(path, "wb");
    } else if (!exists || access(path, W_OK) == 0) {
        out->stream = open_draft(out, exists ? &facts : NULL);
    }
    if (!out->stream) {
        refuse(path, error);
        release(out);
        return false;
    }
    return true;
}

bool output_check(output *out, failure *error) {
    return (fflush(out->stream) == 0 && !ferror(out->stream)) || refuse(out->path, error);
}

bool output_commit(output *out, failure *error) {
    bool done = output_check(out, error) && (!out->nameless || name_draft(out));
    done = fclose(out->stream) == 0 && done;
    done = done && (!out->draft || rename(out->draft, out->path) == 0);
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
