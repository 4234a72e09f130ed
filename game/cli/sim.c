#include "cli/commands.h"
#include "cli/options.h"
#include "files/progress.h"
#include "sim/game.h"

#include <inttypes.h>
#include <unistd.h>

int command_sim(int argc, char **argv) {
    const char *level_path = NULL;
    const char *tuning_path = NULL;
    uint64_t hz = 0;
    sim_options settings = {0};
    const option options[] = {
        {"LEVEL", NULL, "a level file, or a model to stand on", .required = true,
         .text = &level_path},
        {"--character", "MODEL", "a rigged humanoid to play as", .text = &settings.character},
        {"--tuning", "FILE", "a tuning file", .text = &tuning_path},
        {"--hz", "N", "ticks a second (60)", .whole = &hz, .low = 30, .high = 240},
        {"--physics", "jolt|bullet|simple", "the back end", .text = &settings.physics,
         .choices = true},
    };
    int status = EXIT_DONE;
    if (!options_parse(
            argc, argv,
            "Runs a level's script with no display, and prints a line of JSON after each tick.",
            options, COUNT_OF(options), &status)) {
        return status;
    }
    settings.hz = (uint32_t)hz;
    game g;
    failure error;
    if (!game_open(&g, level_path, tuning_path, &settings, &error)) {
        return command_fail(&error);
    }
    const uint64_t ticks = game_tick_count(&g);
    const bool trace_shows = isatty(STDOUT_FILENO);
    progress shown = progress_start("simulating", ticks);
    while (g.sim->tick < ticks && !ferror(stdout)) {
        sim_step_script(g.sim);
        sim_write_trace(g.sim, stdout);
        if (!trace_shows) {
            progress_update(&shown, g.sim->tick);
        }
    }
    progress_finish(&shown);
    if (g.sim->diverged_tick) {
        fprintf(stderr, "heft: %s: the run diverged from the recording at tick %" PRIu64 "\n",
                level_path, g.sim->diverged_tick);
    }
    game_close(&g);
    return EXIT_DONE;
}
