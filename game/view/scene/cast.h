// Skinned characters and dummies, with the flash of a hit and the warning of a brute's swing.
#ifndef GAME_VIEW_SCENE_CAST_H
#define GAME_VIEW_SCENE_CAST_H

#include "view/scene/showing.h"
#include "view/scene/wardrobe.h"

typedef struct cast {
    wardrobe *wardrobe;
    render_model *dummy, *bow, *arrow, *rock;
    double *enemy_hit;  // s at which each enemy was last hit
    double player_hurt; // s
    float (*joints)[16];
    uint32_t joint_capacity;
} cast;

cast cast_create(wardrobe *w, const sim *s);
void cast_free(cast *c);
void cast_observe(cast *c, const sim *s);
void cast_draw_enemies(cast *c, const showing *show);

// `draw` gives all but the model and the joints.
void cast_draw_figure(cast *c, const showing *show, const character *figure, render_draw draw);

// The arms alone for first person, with both hands on a gun at `gun`.
void cast_draw_arms(cast *c, const showing *show, const character_kind *kind, heft_transform gun);

// 1 at the time `struck`, and soon 0.
float cast_flash(const showing *show, double struck);

#endif
