// What shots and blades leave behind: tracers in the air, and scars that ride the body they are on.
#ifndef GAME_VIEW_SCENE_MARKS_H
#define GAME_VIEW_SCENE_MARKS_H

#include "view/scene/showing.h"

#define MOST_SCARS 96 // one more takes the place of the oldest
#define MOST_TRACERS 16

typedef struct scar {
    heft_body_id body; // 0 in a free place
    heft_transform on_body, pose, previous;
    double born; // s
    float radius;
    uint32_t material;
} scar;

typedef struct tracer {
    heft_vec3 from, to;
    double born; // s
} tracer;

// Zero is none.
typedef struct marks {
    scar scars[MOST_SCARS];
    tracer tracers[MOST_TRACERS];
    uint32_t scars_made, tracers_made;
} marks;

// Call after every tick.
void marks_observe(marks *m, const sim *s);
void marks_draw(const marks *m, const showing *show);

#endif
