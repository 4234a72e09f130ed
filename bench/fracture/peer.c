#include "peer.h"

#include "base/memory.h"
#include "voro.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

// The cells are clipped to a box this much larger than the mesh and its sites.
#define PADDING 0.05f

extern char **environ;

typedef struct job_writer {
    FILE *file;
    uint32_t cells;
} job_writer;

static void write_cell(void *user, const double *corners, unsigned corner_count) {
    job_writer *writer = user;
    (void)fputs(writer->cells++ > 0 ? ",[" : "[", writer->file);
    for (unsigned i = 0; i < corner_count; i++, corners += 3) {
        (void)fprintf(writer->file, "%s[%.17g,%.17g,%.17g]", i > 0 ? "," : "", corners[0],
                      corners[1], corners[2]);
    }
    (void)fputs("]", writer->file);
}

static void write_cells(FILE *file, mesh_bounds bounds, const heft_vec3 *sites, uint32_t count) {
    voro_point *points = memory_take(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 s = sites[i];
        points[i] = (voro_point){s.x, s.y, s.z};
        mesh_bounds_widen(&bounds, s);
    }
    const heft_vec3 from = heft_lerp(bounds.low, bounds.high, -PADDING);
    const heft_vec3 to = heft_lerp(bounds.high, bounds.low, -PADDING);
    voro_compute(points, count, (voro_point){from.x, from.y, from.z},
                 (voro_point){to.x, to.y, to.z}, write_cell, &(job_writer){file, 0});
    free(points);
}

static void write_job(FILE *file, const mesh *m, const heft_vec3 *sites, uint32_t count) {
    (void)fputs("{\"corners\":[", file);
    for (uint32_t i = 0; i < 3 * m->triangle_count; i++) {
        const heft_vec3 p = m->vertices[m->indices[i]].position;
        (void)fprintf(file, "%s[%.9g,%.9g,%.9g]", i > 0 ? "," : "", p.x, p.y, p.z);
    }
    (void)fputs("],\"sites\":[", file);
    for (uint32_t i = 0; i < count; i++) {
        (void)fprintf(file, "%s[%.9g,%.9g,%.9g]", i > 0 ? "," : "", sites[i].x, sites[i].y,
                      sites[i].z);
    }
    (void)fputs("],\"cells\":[", file);
    write_cells(file, mesh_measure(m), sites, count);
    (void)fputs("]}", file);
    rewind(file);
}

static bool run_program(char *const *arguments, FILE *input, FILE *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), 1);
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    posix_spawn_file_actions_destroy(&actions);
    rewind(output);
    return status == 0;
}

bool peer_time(const char *script, const mesh *m, const heft_vec3 *sites, uint32_t site_count,
               timing *result, failure *error) {
    FILE *files[2] = {tmpfile(), tmpfile()};
    char line[256] = "";
    bool ran = files[0] && files[1];
    if (ran) {
        write_job(files[0], m, sites, site_count);
        // Without the baseline compiler, all of the peer is optimised before it is timed.
        char *arguments[] = {"node", "--no-liftoff", (char *)script, NULL};
        ran = run_program(arguments, files[0], files[1]) && fgets(line, sizeof line, files[1]);
    }
    for (int i = 0; i < 2; i++) {
        if (files[i]) {
            (void)fclose(files[i]);
        }
    }
    char *rest = line;
    result->prepare = strtod(rest, &rest);
    result->fracture = strtod(rest, &rest);
    result->volume = strtod(rest, &rest);
    return ran || FAIL(error,
                       "%s did not run: it needs node, and HEFT_NPM to name the "
                       "folder that holds its node_modules",
                       script);
}

double peer_time_old_break(break_scene scene) {
    FILE *output = tmpfile();
    if (!output) {
        return INFINITY;
    }
    char number[16], line[64];
    (void)snprintf(number, sizeof number, "%d", (int)scene);
    char *arguments[] = {PEER_RELEASE_1_0, number, NULL};
    const bool ran = run_program(arguments, stdin, output) && fgets(line, sizeof line, output);
    (void)fclose(output);
    return ran ? strtod(line, NULL) : INFINITY;
}
