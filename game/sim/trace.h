// The trace: a line of JSON for each tick.
#ifndef GAME_SIM_TRACE_H
#define GAME_SIM_TRACE_H

#include "sim/sim.h"

#include <stdio.h>

// What a line has beyond its usual keys.
typedef struct trace_extras {
    const char *const *watched; // names of objects
    uint32_t watched_count;
    bool timing; // the sim needs a clock
} trace_extras;

// False when no object has one of the watched names.
bool trace_check(const sim *s, const trace_extras *extras, failure *error);

// The line of the last tick. `extras` may be null.
void trace_write(const sim *s, const trace_extras *extras, FILE *out);

#endif
