#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "files/tuning_file.h"
#include "sim/game.h"

int command_tuning(int argc, char **argv) {
    const char *path = NULL, *preset = NULL;
    bool markdown = false;
    const option options[] = {
        {"--tuning", "FILE", "Check this file, and print its values over the defaults",
         .text = &path},
        PRESET_FLAG_ROW(&preset),
        {"--markdown", NULL, "Print the reference page instead", .on = &markdown},
    };
    int status;
    if (!options_parse(argc, argv, "Prints every field as a commented tuning file.", options,
                       COUNT_OF(options), &status)) {
        return status;
    }
    game_tuning tuning = game_tuning_preset(game_preset(preset, HEFT_PRESET_DEFAULT));
    failure error;
    if (path && !tuning_load(&tuning, path, &error)) {
        return command_fail(&error);
    }
    if (markdown) {
        tuning_print_markdown(&tuning, stdout);
    } else {
        tuning_print(&tuning, stdout);
    }
    return EXIT_DONE;
}
