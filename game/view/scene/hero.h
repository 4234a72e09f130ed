// The player's body and weapons, in third and in first person.
#ifndef GAME_VIEW_SCENE_HERO_H
#define GAME_VIEW_SCENE_HERO_H

#include "view/scene/cast.h"

typedef struct hero_gear {
    render_model *axe, *bow, *arrow, *quiver, *gun;
} hero_gear;

hero_gear hero_gear_upload(renderer *r);
void hero_gear_release(hero_gear *gear, renderer *r);

// The axe as it is drawn, and the point of it that it turns about.
heft_transform hero_axe_pose(const sim *s, float blend);
heft_vec3 hero_axe_pivot(const sim *s);

void hero_draw(const hero_gear *gear, cast *c, const showing *show);

#endif
