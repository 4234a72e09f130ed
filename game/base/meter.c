#include "base/meter.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

#define QUIET_TIME 0.5      // s before the line first shows
#define REDRAW_INTERVAL 0.1 // s
#define CLEAR_LINE "\r\033[K"

meter meter_start(const char *label, uint64_t total) {
    return (meter){.label = label,
                   .total = total,
                   .started = clock_seconds(),
                   .on_terminal = isatty(STDERR_FILENO)};
}

void meter_update(meter *m, uint64_t done) {
    if (!m->on_terminal || done == 0 || done > m->total) {
        return;
    }
    const double now = clock_seconds();
    if (now - m->started < QUIET_TIME || now - m->drawn < REDRAW_INTERVAL) {
        return;
    }
    const double share = (double)done / (double)m->total;
    fprintf(stderr, CLEAR_LINE "%s: %.0f%%, %.0f s left", m->label, 100 * share,
            (now - m->started) * (1 - share) / share);
    m->drawn = now;
    m->shown = true;
}

void meter_phase(meter *m, const char *label, uint64_t done) {
    if (m->on_terminal) {
        fprintf(stderr, CLEAR_LINE "[%u/%u] %s", (unsigned)done + 1, (unsigned)m->total, label);
        m->shown = true;
    }
}

void meter_finish(meter *m) {
    if (m->shown) {
        fputs(CLEAR_LINE, stderr);
    }
    m->shown = false;
}
