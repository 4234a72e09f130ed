// A line on standard error that shows how far long work has come. Silent off a terminal.
#ifndef GAME_FILES_PROGRESS_H
#define GAME_FILES_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *label;
    uint64_t total;
    double started, drawn; // s
    bool on_terminal, shown;
} progress;

progress progress_start(const char *label, uint64_t total);

// Cheap enough for every step. Work that ends within a moment shows nothing.
void progress_update(progress *p, uint64_t done);

// Names the next of `total` phases and shows it at once, for work that cannot report from within.
void progress_phase(progress *p, const char *label, uint64_t done);

// Clears the line. Call it before printing anything else.
void progress_finish(progress *p);

#endif
