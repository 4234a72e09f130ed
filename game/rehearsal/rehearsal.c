#include "rehearsal/rehearsal.h"

#include "files/paths.h"

#include <string.h>

#define WALL "{'box': [12, 2.6, 4], 'at': [0, 1.3, -2.8]}"
#define SHELF "{'box': [12, 0.2, 4], 'at': [0, 2.7, -2.8]}"
#define BRUTE "{'enemy': 'brute', 'at': [0, 0, -5]}"
#define STAIR(n, rise) "{'box': [3, " #rise ", 8], 'at': [0, 0, -" #n "]}"
#define STAIRS                                                                   \
    STAIR(5, 0.36)                                                               \
    "," STAIR(5.28, 0.72) "," STAIR(5.56, 1.08) "," STAIR(5.84, 1.44) "," STAIR( \
        6.12, 1.8) "," STAIR(6.4, 2.16)

#define AT(t, keys) "{'t': " #t ", " keys "},"
#define HOLD(t, buttons) AT(t, "'hold': [" buttons "]")
#define MOVE(t, right, forward) AT(t, "'move': [" #right ", " #forward "]")
#define LEAP HOLD(0.3, "'jump'") HOLD(0.4, "")
#define THROW HOLD(0, "'aim'") HOLD(0.7, "'aim', 'fire'") HOLD(0.8, "'aim'")
#define BOW HOLD(0, "'bow'") HOLD(0.1, "")

// clang-format off
static const rehearsal scenes[] = {
    {"idle", "", AT(0.5, "'look': [100, 0], 'hold': ['aim']") HOLD(1.4, ""), 0.4, 2.0, false},
    {"walk", "", MOVE(0, 0, 0.35), 1.0, 1.87, false},
    {"run", "", MOVE(0, 0, 1), 1.0, 1.6, false},
    {"sprint", "", MOVE(0, 0, 1) HOLD(0, "'sprint'"), 1.0, 1.45, false},
    {"stop", "", MOVE(0.2, 0, 1) MOVE(0.9, 0, 0), 0.3, 1.45, false},
    {"strafe", "", HOLD(0, "'aim'") MOVE(0, 1, 0) MOVE(1.2, 0, -1) MOVE(2, -1, 0), 0.7, 2.7, false},
    {"stairs", STAIRS, MOVE(0, 0, 0.4) MOVE(2, 0, -0.4), 0.7, 3.1, false},
    {"jump", "", LEAP, 0.34, 1.25, false},
    {"bound", "", MOVE(0, 0, 1) HOLD(1, "'jump'") HOLD(1.1, ""), 1.0, 1.95, false},
    {"roll", "", MOVE(0, 0, 1) HOLD(0.5, "'roll'") HOLD(0.6, ""), 0.55, 1.17, false},
    {"stagger", "", AT(0.3, "'hurt': [1, 1000]"), 0.33, 1.0, false},
    {"death", "", AT(0.3, "'hurt': [10000, 0]"), 0.35, 1.45, false},
    {"throw", "", THROW, 0.69, 1.16, false},
    {"catch", "{'box': [6, 6, 1], 'at': [0, 3, -9]}", THROW HOLD(1.4, "") HOLD(1.6, "'fire'") HOLD(1.7, ""), 1.65, 2.6, false},
    {"swing", "", HOLD(0.3, "'fire'") HOLD(0.4, ""), 0.33, 0.85, false},
    {"bow", "", BOW HOLD(0.7, "'fire'") HOLD(2, ""), 0.66, 2.34, false},
    {"bow_strafe", "", BOW HOLD(0.3, "'fire'") AT(0, "'look': [0, 35], 'move': [-1, 0]") AT(2, "'look': [0, -30], 'move': [1, 0]"), 1.3, 2.9, false},
    {"gun", "", HOLD(0, "'gun'") HOLD(0.1, "") HOLD(0.8, "'fire'") MOVE(0.8, 0, 1), 0.6, 1.6, false},
    {"leap", WALL, LEAP, 0.33, 0.95, false},
    {"shimmy", WALL, LEAP MOVE(1.2, 1, 0), 1.5, 1.95, false},
    {"dangle", SHELF, LEAP MOVE(1.2, -1, 0) AT(1.8, "'move': [0, -1], 'hold': ['jump']") AT(1.9, "'move': [0, 0], 'hold': []"), 1.1, 2.35, false},
    {"climb", WALL, LEAP AT(1.2, "'move': [0, 1], 'hold': ['jump']") AT(1.3, "'move': [0, 0], 'hold': []"), 1.3, 2.15, false},
    {"mantle", "{'box': [4, 1.3, 4], 'at': [0, 0.65, -2.7]}", LEAP, 0.36, 1.05, false},
    {"step_up", "{'box': [4, 0.6, 4], 'at': [0, 0.3, -2.7]}", LEAP, 0.34, 0.85, false},
    {"vault", "{'box': [4, 1, 0.25], 'at': [0, 0.5, -2]}", MOVE(0, 0, 1) LEAP, 0.35, 1.0, false},
    {"brute_run", BRUTE, "", 0.3, 1.1, true},
    {"brute_slam", BRUTE, "", 1.2, 2.9, true},
};
// clang-format on

const rehearsal *rehearsal_at(uint32_t index) {
    return index < COUNT_OF(scenes) ? &scenes[index] : NULL;
}

bool rehearsal_open(game *g, const rehearsal *scene, const sim_options *options, failure *error) {
    char *text = path_format("{'heft': 1, 'objects': [{'box': [80, 1, 80], 'at': [0, -0.5, 0]}, "
                             "%s], 'script': [%s], 'seconds': %g}",
                             scene->objects, scene->script, scene->to + 1.0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    *g = (game){0};
    const game_tuning tuning = game_tuning_default();
    if (level_parse(&g->level, text, strlen(text), scene->name, error)) {
        g->sim = sim_create(&g->level, &tuning, options, error);
    }
    free(text);
    if (!g->sim) {
        level_free(&g->level);
    }
    return g->sim != NULL;
}
