// This is also compiled against release 1.0, so it calls nothing newer.
#include "breaks.h"

#include "base/clock.h"
#include "sim/game.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define RUNS 5

#define THROW "{'t': 0, 'look_at': [0, 0.5, -8], 'hold': ['aim']}, {'t': 0.7, 'press': ['fire']}"
#define CRATE "'box': [1, 1, 1], 'shape': 'crate', 'material': 'wood'"

// `count` breakables stand in rows of ten, the first at `at`.
static const struct {
    const char *name, *keys, *script;
    int format, count;
    heft_vec3 at, along_row, between_rows;
} scenes[BREAK_SCENE_COUNT] = {
    {"a plain box", "'box': [1, 1, 1]", THROW, 1, 1, {0, 0.5f, -8}},
    {"a crate", CRATE, THROW, 1, 1, {0, 0.5f, -8}},
    {"a hollow crate", CRATE, THROW, 2, 1, {0, 0.5f, -8}},
    {"a block of 1,000 pieces", "'box': [1, 1, 1], 'pieces': 1000", THROW, 1, 1, {0, 0.5f, -8}},
    {"100 boxes in one swing",
     "'box': [0.12, 0.12, 0.12]",
     "{'t': 0.3, 'press': ['fire']}",
     1,
     100,
     {-0.6f, 0.6f, -1},
     {0.13f, 0, 0},
     {0, 0.13f, 0}},
    {"10 panes in one throw",
     "'box': [1, 1, 0.004], 'material': 'glass'",
     THROW,
     1,
     10,
     {0, 0.5f, -8},
     {0, 0, -0.005f}}};

const char *breaks_name(break_scene scene) {
    return scenes[scene].name;
}

static char *level_text(break_scene scene) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        memory_exhausted();
    }
    (void)fprintf(out, "{'heft': %d, 'objects': [{'box': [200, 1, 200], 'at': [0, -0.5, 0]}",
                  scenes[scene].format);
    for (int i = 0; i < scenes[scene].count; i++) {
        const int row = i / 10;
        heft_vec3 at = heft_add_scaled(scenes[scene].at, scenes[scene].along_row, (float)(i % 10));
        at = heft_add_scaled(at, scenes[scene].between_rows, (float)row);
        (void)fprintf(out, ", {%s, 'at': [%g, %g, %g], 'breakable': true}", scenes[scene].keys,
                      (double)at.x, (double)at.y, (double)at.z);
    }
    (void)fprintf(out, "], 'script': [%s]}", scenes[scene].script);
    (void)fclose(out);
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    return text;
}

// Lowers each of `times` to this run's.
static bool play(const char *path, break_times *times, failure *error) {
    game g;
    if (!game_open(&g, path, NULL, &(sim_options){0}, error)) {
        return false;
    }
    times->first = BREAK_TICKS;
    for (int tick = 0; tick < BREAK_TICKS; tick++) {
        const double start = clock_cpu_seconds();
        sim_step_script(g.sim);
        const double took = clock_cpu_seconds() - start;
        times->ticks[tick] = times->runs > 0 ? fmin(times->ticks[tick], took) : took;
        if (g.sim->breaks > 0 && times->first == BREAK_TICKS) {
            times->first = tick;
        }
    }
    times->runs++;
    game_close(&g);
    return times->first < BREAK_TICKS || FAIL(error, "nothing broke");
}

bool breaks_time(break_scene scene, break_times *times, failure *error) {
    char folder[] = "/tmp/heft_bench_XXXXXX";
    if (!mkdtemp(folder)) {
        return FAIL(error, "cannot make a folder in /tmp");
    }
    char path[sizeof folder + sizeof "/level.json"];
    (void)snprintf(path, sizeof path, "%s/level.json", folder);
    char *text = level_text(scene);
    FILE *file = fopen(path, "w");
    bool fine = file && fputs(text, file) >= 0;
    fine = (file && fclose(file) == 0 && fine) || FAIL(error, "cannot write %s", path);
    for (int run = 0; fine && run < RUNS; run++) {
        fine = play(path, times, error);
    }
    free(text);
    (void)remove(path);
    (void)rmdir(folder);
    return fine;
}
