// The level's objects, and the pieces that they break into.
#ifndef GAME_VIEW_SCENE_SCENERY_H
#define GAME_VIEW_SCENE_SCENERY_H

#include "view/scene/showing.h"
#include "view/scene/wardrobe.h"

// The renderer's copy of a piece or a section.
typedef struct shown_piece {
    uint64_t serial;
    render_model *model;
} shown_piece;

// How an object is drawn, for as long as the level lasts.
typedef struct dressing {
    const render_model *model; // null for an enemy
    heft_vec3 tint;
    heft_vec3 inside; // the colour of its cut faces
    uint32_t ledges;  // RENDER_SIDE bits
    bool burns;
    LIST(shown_piece) sections; // of a damaged structure
} dressing;

typedef struct scenery {
    wardrobe *wardrobe;
    render_model *boxes[LEVEL_MATERIAL_COUNT]; // of size 1
    model cuts;                                // a material for each level_material
    dressing *dressings;                       // by object
    uint32_t dressing_count;
    LIST(shown_piece) pieces; // as the sim had them at the last frame
    float ground_height;      // m, of the lowest floor
} scenery;

scenery scenery_create(wardrobe *w, const sim *s);
void scenery_free(scenery *set);
void scenery_draw(scenery *set, const showing *show);

// Whether the object has this built-in shape; a null `name` asks whether it is a plain box.
bool scenery_is_shape(const sim_object *object, const char *name);

#endif
