// Times a hundred brutes that chase the player among pillars: with routes and hitboxes, as the
// preset `action` has them, beside the default tuning, in which they head straight.
#include "base/clock.h"
#include "files/input.h"
#include "sim/sim.h"

#include <stdio.h>

#define BRUTES 100
#define PILLARS 5 // each way
#define TICKS 1200
#define RUNS 5
#define TARGET 2.0

static void write_level(FILE *file) {
    fputs("{\"heft\": 2, \"objects\": [{\"box\": [120, 1, 120], \"at\": [0, -0.5, 0]}", file);
    for (int i = 0; i < PILLARS * PILLARS; i++) {
        fprintf(file, ", {\"box\": [1, 3, 1], \"at\": [%d, 1.5, %d]}", 9 * (i % PILLARS) - 15,
                9 * (i / PILLARS) - 15);
    }
    for (int i = 0; i < BRUTES; i++) {
        const double range = 7 + 0.12 * i, angle = 2.4 * i; // a sunflower's spiral
        fprintf(file, ", {\"enemy\": \"brute\", \"at\": [%g, 0, %g]}", range * cos(angle),
                range * sin(angle));
    }
    fputs("], \"script\": [{\"t\": 0, \"move\": [0.5, 0.5]}, {\"t\": 5, \"move\": [-1, 0]},"
          "{\"t\": 10, \"move\": [0, -1]}, {\"t\": 14, \"move\": [0, 0]}]}",
          file);
}

// ms a tick of the whole game, the baking of the navmesh included; negative on failure.
static double time_ticks(const level *l, heft_preset preset, failure *error) {
    game_tuning tuning = game_tuning_preset(preset);
    tuning.brute.blow_damage = tuning.brute.blow_poise = tuning.brute.rock_damage = 0.0f;
    sim *s = sim_create(l, &tuning, &(sim_options){0}, error);
    if (!s) {
        return -1;
    }
    const double start = clock_cpu_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        sim_step_script(s);
    }
    const double time = clock_cpu_seconds() - start;
    sim_destroy(s);
    return 1e3 * time / TICKS;
}

int main(void) {
    input text;
    FILE *file = input_gather(&text);
    write_level(file);
    input_finish(file);
    level l;
    failure error;
    bool timed = level_parse(&l, text.bytes, text.size, "crowd.json", &error);
    free(text.bytes);
    double straight = INFINITY, routed = INFINITY;
    for (int run = 0; timed && run < RUNS; run++) {
        straight = fmin(straight, time_ticks(&l, HEFT_PRESET_DEFAULT, &error));
        routed = fmin(routed, time_ticks(&l, HEFT_PRESET_ACTION, &error));
        timed = straight > 0 && routed > 0;
    }
    if (!timed) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    level_free(&l);
    printf(
        "%d brutes: %.2f ms a tick by default, %.2f in action; %.2f times, and the target is %g\n",
        BRUTES, straight, routed, routed / straight, TARGET);
    return routed <= TARGET * straight ? 0 : 1;
}
