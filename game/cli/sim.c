#include "base/clock.h"
#include "base/meter.h"
#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "sim/game.h"
#include "sim/trace.h"

#include <inttypes.h>
#include <unistd.h>

static void print_trace(game *g, const trace_extras *extras) {
    const uint64_t ticks = game_tick_count(g);
    const bool trace_shows = isatty(STDOUT_FILENO);
    meter shown = meter_start("simulating", ticks);
    while (g->sim->tick < ticks && !ferror(stdout)) {
        sim_step_script(g->sim);
        trace_write(g->sim, extras, stdout);
        if (!trace_shows) {
            meter_update(&shown, g->sim->tick);
        }
    }
    meter_finish(&shown);
    if (g->sim->diverged_tick) {
        failure_warn("%s: the run diverged from the recording at tick %" PRIu64, g->level.path,
                     g->sim->diverged_tick);
    }
}

static int simulate(const char *level_path, const sim_flags *flags, const trace_extras *extras) {
    sim_options settings = sim_flags_options(flags);
    settings.clock = extras->timing ? clock_cpu_seconds : NULL;
    game g;
    failure error;
    if (!game_open(&g, level_path, flags->tuning, &settings, &error)) {
        return command_fail(&error);
    }
    const bool good = trace_check(g.sim, extras, &error);
    if (good) {
        print_trace(&g, extras);
    }
    game_close(&g);
    return good ? EXIT_DONE : command_fail(&error);
}

int command_sim(int argc, char **argv) {
    const char *level_path = NULL;
    sim_flags flags = {0};
    const char **watched = memory_take((size_t)argc, sizeof *watched);
    trace_extras extras = {.watched = watched};
    const option options[] = {
        {"LEVEL", NULL, "a level file, or a model to stand on", .required = true,
         .text = &level_path},
        SIM_FLAG_ROWS(&flags),
        {"--watch", "NAME", "trace this object's place, volume and health; may be repeated",
         .text = watched, .repeats = &extras.watched_count},
        {"--timing", NULL, "trace each tick's CPU time", .on = &extras.timing},
    };
    int status = EXIT_DONE;
    if (options_parse(
            argc, argv,
            "Runs a level's script with no display, and prints a line of JSON after each tick.",
            options, COUNT_OF(options), &status)) {
        status = simulate(level_path, &flags, &extras);
    }
    free(watched);
    return status;
}
