#include "files/progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

#define QUIET_TIME 0.5      // s before the line first shows
#define REDRAW_INTERVAL 0.1 // s
#define CLEAR_LINE "\r\033[K"

progress progress_start(const char *label, uint64_t total) {
    return (progress){.label = label,
                      .total = total,
                      .started = clock_seconds(),
                      .on_terminal = isatty(STDERR_FILENO)};
}

void progress_update(progress *p, uint64_t done) {
    if (!p->on_terminal || done == 0 || done > p->total) {
        return;
    }
    const double now = clock_seconds();
    if (now - p->started < QUIET_TIME || now - p->drawn < REDRAW_INTERVAL) {
        return;
    }
    const double share = (double)done / (double)p->total;
    fprintf(stderr, CLEAR_LINE "%s: %.0f%%, %.0f s left", p->label, 100 * share,
            (now - p->started) * (1 - share) / share);
    p->drawn = now;
    p->shown = true;
}

void progress_phase(progress *p, const char *label, uint64_t done) {
    if (p->on_terminal) {
        fprintf(stderr, CLEAR_LINE "[%u/%u] %s", (unsigned)done + 1, (unsigned)p->total, label);
        p->shown = true;
    }
}

void progress_finish(progress *p) {
    if (p->shown) {
        fputs(CLEAR_LINE, stderr);
    }
    p->shown = false;
}
