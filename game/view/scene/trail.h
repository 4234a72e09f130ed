// The ribbon behind the axe, in flight and in a swing.
#ifndef GAME_VIEW_SCENE_TRAIL_H
#define GAME_VIEW_SCENE_TRAIL_H

#include "view/scene/showing.h"

#define TRAIL_STEPS 128 // ticks kept: its whole life at the highest rate

// The axe's motion over one tick.
typedef struct trail_step {
    heft_transform from, to;
    heft_vec3 pivot; // in the axe's frame: what it turns about
    double end;      // s
    bool flying;
} trail_step;

// Zero is none.
typedef struct trail {
    trail_step steps[TRAIL_STEPS];
    uint32_t made;
} trail;

void trail_extend(trail *t, trail_step step);
void trail_draw(const trail *t, const showing *show);

#endif
