#include "sim/game.h"

#include "base/assets.h"

#include <string.h>
#include <unistd.h>

static bool is_built_in(const char *backend) {
    for (uint32_t i = 0; backend && physics_backend_name(i); i++) {
        if (strcmp(backend, physics_backend_name(i)) == 0) {
            return true;
        }
    }
    return false;
}

// A recording must open anywhere, so what this machine lacks is passed over.
static sim_options follow_recording(sim_options options, const level *l) {
    const level_recorded *recorded = &l->recorded;
    if (!options.physics && recorded->physics) {
        if (is_built_in(recorded->physics)) {
            options.physics = recorded->physics;
        } else {
            failure_warn("%s: recorded on \"%s\", which this build lacks; playing on %s", l->path,
                         recorded->physics, physics_backend_name(0));
        }
    }
    if (!options.character && recorded->character) {
        if (access(recorded->character, R_OK) == 0) {
            options.character = recorded->character;
        } else {
            failure_warn("%s: cannot read its character %s; playing as the built-in hero", l->path,
                         recorded->character);
        }
    }
    if (!options.hz) {
        options.hz = recorded->hz;
    }
    return options;
}

static bool load_level(level *l, const char *path, failure *error) {
    char *built_in = path ? NULL : asset_path(ASSET_BUILT_IN_LEVEL);
    const bool loaded = level_load(l, path ? path : built_in, error);
    free(built_in);
    return loaded;
}

heft_preset game_preset(const char *name, heft_preset otherwise) {
    for (heft_preset preset = 0; name && preset < HEFT_PRESET_COUNT; preset++) {
        if (strcmp(name, heft_preset_name(preset)) == 0) {
            return preset;
        }
    }
    return otherwise;
}

bool game_open(game *g, const char *level_path, const char *tuning_path, const sim_options *options,
               failure *error) {
    *g = (game){0};
    if (!load_level(&g->level, level_path, error)) {
        return false;
    }
    game_tuning tuning = game_tuning_preset(game_preset(options->preset, level_preset(&g->level)));
    if (tuning_path && !tuning_load(&tuning, tuning_path, error)) {
        level_free(&g->level);
        return false;
    }
    tuning_apply(&tuning, &g->level.tuning);
    const sim_options settled = follow_recording(*options, &g->level);
    g->sim = sim_create(&g->level, &tuning, &settled, error);
    if (!g->sim) {
        level_free(&g->level);
        return false;
    }
    level_print_warnings(&g->level);
    return true;
}

void game_close(game *g) {
    sim_destroy(g->sim);
    level_free(&g->level);
    *g = (game){0};
}

uint64_t game_tick_count(const game *g) {
    return level_tick_at(g->level.seconds, g->sim->hz);
}
