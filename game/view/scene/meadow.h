// Tufts of grass and flowers, wherever the shaders paint grass on a floor. They are sown a plot at
// a time as the camera comes near, so a floor may have any size.
#ifndef GAME_VIEW_SCENE_MEADOW_H
#define GAME_VIEW_SCENE_MEADOW_H

#include "view/scene/showing.h"

#define MEADOW_PLOTS 16 // kept along each axis
#define MEADOW_KINDS 3

typedef struct tuft {
    heft_transform pose;
    float size;
    uint32_t kind;
} tuft;

typedef struct plot {
    int32_t x, z;
    bool sown;
    LIST(tuft) tufts;
} plot;

typedef struct meadow {
    render_model *models[MEADOW_KINDS];
    LIST(uint32_t) lawns; // the objects that grass grows on
    plot plots[MEADOW_PLOTS][MEADOW_PLOTS];
} meadow;

void meadow_init(meadow *m, renderer *r, const sim *s);
void meadow_free(meadow *m, renderer *r);
void meadow_draw(meadow *m, const showing *show);

#endif
