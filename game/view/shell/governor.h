// Chooses the graphics quality from how long frames take.
#ifndef GAME_VIEW_SHELL_GOVERNOR_H
#define GAME_VIEW_SHELL_GOVERNOR_H

#include "view/render/renderer.h"

typedef struct governor {
    render_quality quality;
    float slow_time, fast_time; // s of slow and of fast frames, lately
    float patience;             // s of fast frames before a higher quality is tried
} governor;

governor governor_start(render_quality quality);

// Call after each frame of play. `refresh_rate` is the display's in Hz, or 0.
void governor_observe(governor *g, float frame_time, int refresh_rate);

#endif
