#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "view/shell/shell.h"

#define SMALLEST_WINDOW 64 // px
#define LARGEST_WINDOW 16384
#define LONGEST_RUN 1e6 // s

int command_play(int argc, char **argv) {
    shell_options wanted = {0};
    session_options *files = &wanted.session;
    uint32_t quality = UINT32_MAX;
    const option options[] = {
        {"LEVEL", NULL, "a level file, a recording or a model; the built-in level if left out",
         .text = &files->level},
        {"--character", "MODEL", "play as a rigged glTF or FBX humanoid",
         .text = &files->character},
        {"--tuning", "FILE", "a tuning file, which reloads when it changes",
         .text = &files->tuning},
        PRESET_FLAG_ROW(&files->preset),
        {"--record", "FILE", "write the run as a level file that plays it back",
         .text = &files->record},
        {"--physics", "jolt|bullet|simple", "the physics engine", .text = &files->physics,
         .choices = true},
        {"--trace", "FILE", "write each tick's trace as it happens", .text = &files->trace},
        {"--size", "WxH", "the window's size", .size = wanted.size, .low = SMALLEST_WINDOW,
         .high = LARGEST_WINDOW},
        {"--quality", "low|medium|high", "the graphics quality, for this run", .choice = &quality},
        {"--seconds", "N", "end after this much game time", .number = &wanted.seconds, .low = 0.001,
         .high = LONGEST_RUN},
        {"--screenshot", "PNG", "save the last frame", .text = &wanted.picture},
        {"--panel", NULL, "start with the workbench's panel open", .on = &wanted.panel},
        {"--debug", NULL, "start with the debug lines on", .on = &wanted.debug},
    };
    int status = EXIT_DONE;
    if (!options_parse(argc, argv,
                       "Plays a level in a window. A level with a script plays it back.", options,
                       COUNT_OF(options), &status)) {
        return status;
    }
    wanted.quality = quality == UINT32_MAX ? QUALITY_AUTOMATIC : quality + 1;
    failure error;
    shell *sh = shell_open(&wanted, &error);
    if (!sh) {
        return command_fail(&error);
    }
    shell_run(sh);
    return shell_close(sh, &error) ? EXIT_DONE : command_fail(&error);
}
