// The geometry of objects, made once for all that share a model or shape at one size.
#ifndef GAME_SIM_FORMS_H
#define GAME_SIM_FORMS_H

#include "files/level.h"
#include "physics/physics.h"

#include <heft/structure.h>

typedef struct sim_form {
    const level_object *first; // the object that it was made for
    model model;               // scaled; empty for a plain box
    mesh_bounds bounds;
    physics_mesh *collider;    // null for a plain box
    LIST(heft_solid *) solids; // of a breakable: the whole, or each ready-made piece

    // From form_make_rigid: the whole as one piece, and what that points into.
    heft_piece rigid;
    heft_debris *parts;
    heft_convex hulls[HEFT_MAX_HULLS];
    heft_vec3 wrapping[HEFT_MAX_HULL_POINTS];
} sim_form;

// A hash table with room for each of a level's objects.
typedef struct form_store {
    sim_form **slots;
    size_t capacity;
    uint32_t format; // of the level
    const heft_fracture_def *tuning;
} form_store;

// Counts what the forms would hold, before any memory is spent on them.
bool form_check_triangles(const level *l, failure *error);

// `tuning` must outlive the store.
form_store form_store_create(const level *l, const heft_fracture_def *tuning);
void form_store_free(form_store *store);

// Finds or makes an object's form. Null on failure.
sim_form *form_store_get(form_store *store, const level_object *spec, physics *world,
                         failure *error);

// Null for a mesh with no area.
physics_mesh *form_make_collider(const mesh *m, physics *world);

heft_substance form_substance(const level_object *spec);

// The tuning, with the pattern, count, density and walls of this object.
heft_fracture_def form_fracture_def(const form_store *store, const level_object *spec);

// Whether it is a prop, which in format 2 still breaks whole.
bool form_is_small(const sim_form *form);

// A plain box is prepared only when it first breaks: that is quick, and a level may have many.
// Does nothing to a form that has its solids.
void form_prepare_box(sim_form *form, const heft_fracture_def *def);

// A new solid of its model or box. `repairs` may be null.
heft_status form_prepare_whole(const sim_form *form, const heft_fracture_def *def,
                               heft_solid **solid, heft_repairs *repairs);

// Fills in `rigid`, once. False when it has no volume.
bool form_make_rigid(const form_store *store, sim_form *form);

// `share` runs from 0 to 1 along each side.
heft_vec3 form_point_in_bounds(mesh_bounds bounds, heft_vec3 share);

// The upright box round turned bounds, about their origin.
mesh_bounds form_upright_bounds(mesh_bounds bounds, heft_quat rotation);

// The same in the world.
mesh_bounds form_place_bounds(mesh_bounds bounds, heft_transform pose);

// Whether they overlap, or nearly.
bool form_bounds_touch(mesh_bounds a, mesh_bounds b);

#endif
