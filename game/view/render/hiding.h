// Finds what lies wholly behind a solid box, as seen from the origin. Walls and floors hide most of
// a level, and a software renderer pays for every triangle that it is sent.
#ifndef GAME_VIEW_RENDER_HIDING_H
#define GAME_VIEW_RENDER_HIDING_H

#include <heft/math.h>

#define MOST_SCREENS 16

typedef struct bounding_box {
    heft_transform pose;
    heft_vec3 half;
} bounding_box;

// The boxes that fill most of the view. Zero is none.
typedef struct screens {
    struct screen {
        heft_transform from_view;
        heft_vec3 half;
        float weight;
    } items[MOST_SCREENS];
} screens;

// The m from the origin to a box; 0 inside it.
float bounding_box_range(const bounding_box *box);

void screens_offer(screens *s, const bounding_box *solid_box);
bool screens_hide(const screens *s, const bounding_box *box);

#endif
