// What the player and the single mechanics have in common: a tuning, a view of the world, a state
// that is stepped on each tick and can be saved, and events.
#ifndef HEFT_GODOT_ACTOR_H
#define HEFT_GODOT_ACTOR_H

#include "layout.h"

#include <heft/tuning.h>

typedef struct actor actor;

typedef struct actor_kind {
    // Plain bytes: all that save_state keeps. It begins with the struct of `shown`.
    size_t state_offset, state_size;
    size_t before_offset; // of a copy from before the last step, to draw between the two
    const layout *shown;
    void (*prepare)(void *self); // may be null; the one place where scripts may be asked
    heft_status (*step)(void *self, heft_context *context);
    void (*restored)(void *self); // may be null
    void (*draw)(void *self, float blend);
} actor_kind;

struct actor {
    gd_instance base;
    const actor_kind *kind;
    world_view view;
    gd_value tuning;
    uint32_t mask, auto_step, applies_hits;
    float push_force;
    bool playing; // in the tree, outside the editor
    heft_status last_status;
    int64_t stepped_frame;
};

// For the `create` and `extend` of a class whose struct begins with an actor.
void actor_create(actor *self, const actor_kind *kind);
void actor_add_members(void);

// Joins and leaves the world, steps and draws.
void actor_notify(actor *self, int32_t what);

const heft_tuning *actor_tuning(const actor *self);

// Those left in a gun's magazine, or -1 if it never runs out.
int64_t rounds_left(const heft_gun *gun, const heft_gun_def *def);

// False, with an error, outside the tree or in the editor.
bool actor_is_playing(const actor *self, const char *method);

#endif
