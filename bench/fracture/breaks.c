#include "breaks.h"

#include "base/clock.h"
#include "sim/sim.h"

#include <stdio.h>
#include <string.h>

#define RUNS 15
#define TICKS 150

#define THROW "{'t': 0, 'look_at': [0, 0.5, -8], 'hold': ['aim']}, {'t': 0.7, 'press': ['fire']}"
#define CRATE "'box': [1, 1, 1], 'shape': 'crate', 'material': 'wood'"

// `count` breakables stand in rows of ten, the first at `at`.
static const struct {
    const char *name, *keys, *script;
    int format, count;
    heft_vec3 at, along_row, between_rows;
} scenes[BREAK_SCENE_COUNT] = {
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

static bool make_level(break_scene scene, level *l, failure *error) {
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
    const bool done = level_parse(l, text, size, scenes[scene].name, error);
    free(text);
    return done;
}

// Lowers each of `times` to this run's. Returns the tick of the first break, or TICKS.
static int play(sim *s, double times[TICKS]) {
    int first = TICKS;
    for (int tick = 0; tick < TICKS; tick++) {
        const double start = clock_cpu_seconds();
        sim_step_script(s);
        times[tick] = fmin(times[tick], clock_cpu_seconds() - start);
        first = s->breaks > 0 && first == TICKS ? tick : first;
    }
    return first;
}

bool breaks_time(break_scene scene, break_costs *costs, failure *error) {
    level l;
    if (!make_level(scene, &l, error)) {
        return false;
    }
    const game_tuning tuning =
        game_tuning_preset(scenes[scene].format == 2 ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT);
    double times[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        times[tick] = INFINITY;
    }
    int first = 0;
    for (int run = 0; run < RUNS && first < TICKS; run++) {
        failure_set(error, "%s: nothing broke", scenes[scene].name);
        sim *s = sim_create(&l, &tuning, &(sim_options){0}, error);
        first = s ? play(s, times) : TICKS;
        sim_destroy(s);
    }
    level_free(&l);
    *costs = (break_costs){.first = first < TICKS ? times[first] : 0.0};
    for (int tick = 0; tick < TICKS; tick++) {
        costs->worst = fmax(costs->worst, times[tick]);
        costs->total += tick >= first ? times[tick] : 0.0;
    }
    return first < TICKS;
}
