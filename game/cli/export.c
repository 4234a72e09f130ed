#include "view/export/export.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "files/paths.h"
#include "sim/game.h"
#include "view/render/offscreen.h"

static bool save_level(const char *level_path, const char *path, failure *error) {
    game g;
    if (!game_open(&g, level_path, NULL, &(sim_options){.no_bodies = true}, error)) {
        return false;
    }
    bool done = true;
    for (uint32_t i = 0; done && i < g.level.models.count; i++) {
        done = !path_same_file(g.level.models.items[i].path, path) ||
               FAIL(error, "%s: the output would replace one of the level's own models", path);
    }
    done = done && export_level(g.sim, path, error);
    game_close(&g);
    return done;
}

int command_export(int argc, char **argv) {
    const char *what = NULL;
    const char *path = NULL;
    const option options[] = {
        {"LEVEL", NULL,
         "A level file, or hero, brute, shield, archer, dummy, axe, bow, arrow, quiver or gun (the "
         "built-in level)",
         .text = &what},
        {"-o", "OUT", "The .glb file to write", .required = true, .text = &path},
    };
    int status;
    if (!options_parse(argc, argv, "Writes a level or a built-in model as glTF, for other engines.",
                       options, COUNT_OF(options), &status)) {
        return status;
    }
    if (!path_has_extension(path, "glb")) {
        return options_misuse(argv[0], "-o takes a name that ends in .glb, not '%s'", path);
    }
    failure error;
    offscreen *screen = offscreen_open(1, 1, &error);
    const bool built_in = what && export_is_built_in(what);
    const bool done =
        screen && (built_in ? export_built_in(what, path, &error) : save_level(what, path, &error));
    offscreen_close(screen);
    return done ? EXIT_DONE : command_fail(&error);
}
