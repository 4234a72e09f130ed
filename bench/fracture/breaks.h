// Whole breaks in the game, from the hit through the physics steps.
#ifndef BENCH_FRACTURE_BREAKS_H
#define BENCH_FRACTURE_BREAKS_H

#include "base/failure.h"

typedef enum break_scene {
    BREAK_CRATE,
    BREAK_HOLLOW_CRATE,
    BREAK_THOUSAND_PIECES,
    BREAK_HUNDRED_BOXES,
    BREAK_TEN_PANES,
    BREAK_SCENE_COUNT
} break_scene;

// s of processor time. Each tick counts at its least over all runs.
typedef struct break_costs {
    double first; // the tick of the first break
    double worst; // any tick
    double total; // all ticks from that break on
} break_costs;

const char *breaks_name(break_scene scene);

// On the default physics engine.
bool breaks_time(break_scene scene, break_costs *costs, failure *error);

#endif
