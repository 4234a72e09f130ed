// The geometry of objects, made once for all that share a model or shape at one size.
#ifndef GAME_SIM_FORMS_H
#define GAME_SIM_FORMS_H

#include "files/level.h"
#include "physics/physics.h"

#include <heft/fracture.h>

typedef struct sim_form {
    const level_object *first; // the object that it was made for
    model model;               // scaled; empty for a plain box
    mesh_bounds bounds;
    physics_mesh *collider;    // null for a plain box
    LIST(heft_solid *) solids; // of a breakable: the whole, or each ready-made piece
} sim_form;

// A hash table with room for each of a level's objects.
typedef struct form_store {
    sim_form **slots;
    size_t capacity;
    uint64_t triangles;
} form_store;

form_store form_store_create(uint32_t object_count);
void form_store_free(form_store *store);

// Finds or makes an object's form. Null on failure.
sim_form *form_store_get(form_store *store, const level_object *spec, physics *world,
                         const heft_fracture_def *def, failure *error);

// A plain box is prepared only when it first breaks: that is quick, and a level may have many.
void form_prepare_box(sim_form *form, const heft_fracture_def *def);

#endif
