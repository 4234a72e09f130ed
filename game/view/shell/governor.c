// Under vertical sync a frame's time does not show how much of it was spare. So the only way to
// learn whether a higher quality holds is to try it, and each drop makes the next try wait longer.
#include "view/shell/governor.h"

#define WANTED_RATE 60       // Hz, unless the display is slower
#define SLOW_FRAME 1.3f      // times the wanted frame time
#define LONGEST_FRAME 0.25f  // s that one frame counts for, so that a stall is not a trend
#define SLOW_LIMIT 1.5f      // s
#define FIRST_PATIENCE 10.0f // s
#define PATIENCE_GROWTH 4.0f

governor governor_start(render_quality quality) {
    return (governor){.quality = quality, .patience = FIRST_PATIENCE};
}

void governor_observe(governor *g, float frame_time, int refresh_rate) {
    const int rate = refresh_rate > 0 && refresh_rate < WANTED_RATE ? refresh_rate : WANTED_RATE;
    const float counted = heft_min(frame_time, LONGEST_FRAME);
    if (frame_time * (float)rate > SLOW_FRAME) {
        g->slow_time += counted;
        g->fast_time = 0;
    } else {
        g->slow_time = heft_max(0, g->slow_time - counted);
        g->fast_time += counted;
    }
    if (g->slow_time > SLOW_LIMIT && g->quality > RENDER_LOW) {
        *g = (governor){.quality = g->quality - 1, .patience = g->patience * PATIENCE_GROWTH};
    } else if (g->fast_time > g->patience && g->quality < RENDER_HIGH) {
        *g = (governor){.quality = g->quality + 1, .patience = g->patience};
    }
    g->slow_time = heft_min(g->slow_time, SLOW_LIMIT);
}
