#include "files/model/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Several times what the slowest and the hungriest of the formats need.
#define BASE_SECONDS 5
#define SECONDS_A_MEBIBYTE 4
#define BASE_MEMORY (1024 * MEBIBYTE)
#define MEMORY_A_BYTE 200

#define EXIT_OUT_OF_MEMORY 3

// Each carry function both sends and receives, so the two ends cannot disagree.
typedef struct channel {
    FILE *stream;
    bool receiving, broken;
} channel;

static void carry(channel *c, void *bytes, size_t size) {
    if (size && !c->broken) {
        c->broken = (c->receiving ? fread(bytes, 1, size, c->stream)
                                  : fwrite(bytes, 1, size, c->stream)) != size;
    }
    if (size && c->broken && c->receiving) {
        memset(bytes, 0, size);
    }
}

// A received item's pointers are the child's, until each has been carried in its turn.
static void *carry_array(channel *c, void *items, size_t count, size_t size) {
    if (c->receiving) {
        items = items ? memory_take(count, size) : NULL;
    }
    carry(c, items, items ? count * size : 0);
    return items;
}

#define CARRY_ARRAY(c, items, count) ((items) = carry_array(c, items, count, sizeof *(items)))
#define CARRY_LIST(c, list) \
    ((list).capacity = (list).count, CARRY_ARRAY(c, (list).items, (list).count))

static void carry_text(channel *c, char **text) {
    size_t size = c->receiving ? 0 : strlen(*text);
    carry(c, &size, sizeof size);
    if (c->receiving) {
        *text = memory_take(size + 1, 1);
    }
    carry(c, *text, size);
}

static void carry_mesh(channel *c, mesh *m) {
    m->vertex_capacity = m->vertex_count;
    m->triangle_capacity = m->triangle_count;
    CARRY_ARRAY(c, m->vertices, m->vertex_count);
    CARRY_ARRAY(c, m->skin, m->vertex_count);
    CARRY_ARRAY(c, m->indices, 3 * (size_t)m->triangle_count);
    CARRY_ARRAY(c, m->materials, m->triangle_count);
}

static void carry_texture(channel *c, model_texture *texture) {
    CARRY_ARRAY(c, texture->pixels, 4 * (size_t)texture->width * texture->height);
    CARRY_ARRAY(c, texture->encoded, texture->encoded_size);
    if (c->receiving) {
        texture->owners = memory_copy(&(uint32_t){1}, 1, sizeof *texture->owners);
    }
}

static void carry_rig(channel *c, model *m) {
    CARRY_LIST(c, m->joints);
    CARRY_LIST(c, m->nodes);
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        carry_text(c, &m->nodes.items[i].name);
    }
    CARRY_LIST(c, m->clips);
    for (uint32_t i = 0; i < m->clips.count; i++) {
        model_clip *clip = &m->clips.items[i];
        carry_text(c, &clip->name);
        CARRY_ARRAY(c, clip->tracks, clip->track_count);
        for (uint32_t k = 0; k < clip->track_count; k++) {
            model_track *track = &clip->tracks[k];
            CARRY_ARRAY(c, track->position.keys, track->position.count);
            CARRY_ARRAY(c, track->rotation.keys, track->rotation.count);
            CARRY_ARRAY(c, track->scale.keys, track->scale.count);
        }
    }
}

static void carry_model(channel *c, model *m) {
    carry(c, m, sizeof *m);
    carry_mesh(c, &m->mesh);
    CARRY_LIST(c, m->materials);
    for (uint32_t i = 0; i < m->materials.count; i++) {
        carry_text(c, &m->materials.items[i].name);
        if (m->materials.items[i].gltf) {
            carry_text(c, &m->materials.items[i].gltf);
        }
    }
    CARRY_LIST(c, m->textures);
    for (uint32_t i = 0; i < m->textures.count; i++) {
        carry_texture(c, &m->textures.items[i]);
    }
    CARRY_LIST(c, m->parts);
    for (uint32_t i = 0; i < m->parts.count; i++) {
        carry_text(c, &m->parts.items[i].name);
    }
    CARRY_LIST(c, m->warnings);
    for (uint32_t i = 0; i < m->warnings.count; i++) {
        carry_text(c, &m->warnings.items[i]);
    }
    carry_rig(c, m);
}

static bool carry_result(channel *c, bool done, importer *im) {
    carry(c, &done, sizeof done);
    if (done) {
        carry_model(c, im->model);
    } else {
        carry(c, im->error, sizeof *im->error);
    }
    return done && !c->broken;
}

// The child's own: what it may use, and what the user's limits leave at most.
static struct {
    rlim_t seconds, memory;
    struct rlimit user_seconds, user_memory;
} allowance;

static void set_limit(int resource, struct rlimit limit, rlim_t wanted) {
    if (wanted < limit.rlim_cur) {
        limit.rlim_cur = wanted;
    }
    setrlimit(resource, &limit);
}

void subprocess_allow(size_t bytes) {
    allowance.seconds += bytes * SECONDS_A_MEBIBYTE / MEBIBYTE;
    allowance.memory += bytes * MEMORY_A_BYTE;
    set_limit(RLIMIT_CPU, allowance.user_seconds, allowance.seconds);
    set_limit(RLIMIT_AS, allowance.user_memory, allowance.memory);
}

// Where the system does not say, a figure large enough to be no limit.
static rlim_t address_space_in_use(void) {
    const uint64_t mapped = memory_in_use().mapped;
    return mapped ? mapped : RLIM_INFINITY / 2;
}

// Runs first of the exit handlers, so that the parent's do not run here.
static void leave_out_of_memory(void) {
    _exit(EXIT_OUT_OF_MEMORY);
}

static void confine_child(size_t file_size) {
    static const int signals[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT,
                                  SIGXCPU, SIGPIPE, SIGTERM, SIGINT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signal(signals[i], SIG_DFL);
    }
    atexit(leave_out_of_memory);
    const int silence = open("/dev/null", O_WRONLY);
    dup2(silence, STDOUT_FILENO);
    dup2(silence, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    getrlimit(RLIMIT_CPU, &allowance.user_seconds);
    getrlimit(RLIMIT_AS, &allowance.user_memory);
    allowance.seconds = BASE_SECONDS;
    allowance.memory = address_space_in_use() + BASE_MEMORY;
    subprocess_allow(file_size);
}

static _Noreturn void run_child(subprocess_work *work, importer *im, input *file, int descriptor) {
    confine_child(file->size);
    channel c = {.stream = fdopen(descriptor, "wb")};
    if (c.stream) {
        carry_result(&c, work(im, file), im);
        fflush(c.stream);
    }
    _exit(0);
}

static const char *explain_end(int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        return "the file is damaged: reading it does not come to an end";
    }
    if ((WIFEXITED(status) && WEXITSTATUS(status) == EXIT_OUT_OF_MEMORY) ||
        (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)) {
        return "there is too little memory to read the model";
    }
    return "the file is damaged or cut short, and cannot be read as a model";
}

bool subprocess_run(subprocess_work *work, importer *im, input *file) {
    int ends[2];
    if (pipe(ends) != 0) {
        return FAIL(im->error, "%s: cannot start reading it: %s", im->path, strerror(errno));
    }
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(work, im, file, ends[1]);
    }
    channel c = {.stream = child > 0 ? fdopen(ends[0], "rb") : NULL, .receiving = true};
    const int cause = errno;
    close(ends[1]);
    const bool done = c.stream && carry_result(&c, false, im);
    if (c.stream) {
        fclose(c.stream);
    } else {
        close(ends[0]);
        failure_set(im->error, "%s: cannot start reading it: %s", im->path, strerror(cause));
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return c.broken ? FAIL(im->error, "%s: %s", im->path, explain_end(status)) : done;
}
