// A line on standard error that shows how far long work has come. Silent off a terminal.
#ifndef GAME_BASE_METER_H
#define GAME_BASE_METER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct meter {
    const char *label;
    uint64_t total;
    double started, drawn; // s
    bool on_terminal, shown;
} meter;

meter meter_start(const char *label, uint64_t total);

// Cheap enough for every step. Work that ends within a moment shows nothing.
void meter_update(meter *m, uint64_t done);

// Names the next of `total` phases and shows it at once, for work that cannot report from within.
void meter_phase(meter *m, const char *label, uint64_t done);

// Clears the line. Call it before printing anything else.
void meter_finish(meter *m);

#endif
