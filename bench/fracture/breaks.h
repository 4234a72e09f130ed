// Whole breaks in the game, from the hit through the physics steps.
#ifndef BENCH_FRACTURE_BREAKS_H
#define BENCH_FRACTURE_BREAKS_H

#include "base/failure.h"

#define BREAK_TICKS 150

typedef enum break_scene {
    BREAK_BOX,
    BREAK_CRATE,
    BREAK_HOLLOW_CRATE,
    BREAK_THOUSAND_PIECES,
    BREAK_HUNDRED_BOXES,
    BREAK_TEN_PANES,
    BREAK_SCENE_COUNT
} break_scene;

typedef struct break_times {
    double ticks[BREAK_TICKS]; // s of processor time, each at its least over the runs
    int first;                 // the tick of the first break
    int runs;
} break_times;

const char *breaks_name(break_scene scene);

// Adds a few runs on the default physics engine to `times`, which starts as zero.
bool breaks_time(break_scene scene, break_times *times, failure *error);

#endif
