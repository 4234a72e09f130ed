// The work of a HeftBreakable: it prepares its subject, and bursts, slices or chips it.
#ifndef HEFT_GODOT_BREAKER_H
#define HEFT_GODOT_BREAKER_H

#include "sections.h"

typedef enum breaker_mode {
    BREAKER_AUTOMATIC = 0,
    BREAKER_BURST = 1,
    BREAKER_LOCAL = 2,
} breaker_mode;

typedef struct breaker {
    gd_instance base;
    uint32_t mode, substance, frees_parent;
    float health, piece_lifetime;
    gd_value tuning, cut_material;

    world_view view;
    gd_id marked; // the body that has its metadata
    uint64_t signature;
    bool prepared, broken;
    rubble *rubble; // null after a failure to prepare
    heft_solid *solid;
    heft_vec3 centre, extent; // m, of its bounds
    uint32_t waited;          // ticks, for CSG to be built
    sections sections;
} breaker;

// Gives its body the flags of a breakable, or takes them away.
void breaker_mark(breaker *self);
void breaker_unmark(breaker *self);

// Makes sure that it is prepared for its subject as that is now. False if it cannot break.
bool breaker_prepare(breaker *self);
void breaker_release(breaker *self);

// Points and directions are in the world.
void breaker_take_hit(breaker *self, gd_value details);
void breaker_cut(breaker *self, heft_fracture_input blow, const heft_vec3 *normal);
void breaker_blast(breaker *self, heft_vec3 point, float radius, heft_vec3 direction);
void breaker_check_anchors(breaker *self);

// Works on the stress. False once there is nothing left to do.
bool breaker_step(breaker *self, float dt);

#endif
