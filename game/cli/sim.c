#include "base/meter.h"
#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "sim/game.h"

#include <inttypes.h>
#include <unistd.h>

int command_sim(int argc, char **argv) {
    const char *level_path = NULL;
    sim_flags flags = {0};
    const option options[] = {
        {"LEVEL", NULL, "a level file, or a model to stand on", .required = true,
         .text = &level_path},
        SIM_FLAG_ROWS(&flags),
    };
    int status = EXIT_DONE;
    if (!options_parse(
            argc, argv,
            "Runs a level's script with no display, and prints a line of JSON after each tick.",
            options, COUNT_OF(options), &status)) {
        return status;
    }
    const sim_options settings = sim_flags_options(&flags);
    game g;
    failure error;
    if (!game_open(&g, level_path, flags.tuning, &settings, &error)) {
        return command_fail(&error);
    }
    const uint64_t ticks = game_tick_count(&g);
    const bool trace_shows = isatty(STDOUT_FILENO);
    meter shown = meter_start("simulating", ticks);
    while (g.sim->tick < ticks && !ferror(stdout)) {
        sim_step_script(g.sim);
        sim_write_trace(g.sim, stdout);
        if (!trace_shows) {
            meter_update(&shown, g.sim->tick);
        }
    }
    meter_finish(&shown);
    if (g.sim->diverged_tick) {
        failure_warn("%s: the run diverged from the recording at tick %" PRIu64, level_path,
                     g.sim->diverged_tick);
    }
    game_close(&g);
    return EXIT_DONE;
}
