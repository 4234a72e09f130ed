// The part of the workbench that its panel shows and sets. Plain enough for C++ to include.
#ifndef GAME_VIEW_SHELL_DIALS_H
#define GAME_VIEW_SHELL_DIALS_H

#include <heft/field.h>

#define DIALS_SAMPLES 240 // ticks that the plots and the costs cover
#define DIALS_SYSTEMS 6
#define DIALS_REWIND_SECONDS 10

typedef enum dials_plot {
    PLOT_SHAKE,  // degrees
    PLOT_RECOIL, // degrees
    PLOT_SPEED,  // m/s
    PLOT_COSTS,  // ms, one for each sim_system
    PLOT_COUNT = PLOT_COSTS + DIALS_SYSTEMS,
} dials_plot;

typedef struct dials {
    bool panel_open;
    bool panel_has_mouse; // and the keys
    bool debug_lines;
    bool free_camera;
    bool frozen;
    float speed;        // times real time
    uint32_t steps;     // ticks to take while frozen
    float rewound;      // s
    heft_preset preset; // that the panel compares the tuning with

    // Asked for by the panel, and cleared once done.
    bool rewind_wanted; // to `rewound`
    bool save_wanted;

    float plots[PLOT_COUNT][DIALS_SAMPLES]; // rings
    uint32_t oldest_sample, sample_count;
    float frame_time; // s, smoothed
} dials;

// Freezes time; if it already is, asks for one tick.
static inline void dials_step(dials *d) {
    d->steps += d->frozen;
    d->frozen = true;
}

#endif
