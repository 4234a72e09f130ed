// What HeftThrowable, HeftBow and HeftGun share. Each is a node in the hand of a character whom the
// user moves, and aims at what the camera looks at.
#ifndef HEFT_GODOT_WEAPON_H
#define HEFT_GODOT_WEAPON_H

#include "shared/events.h"

typedef struct weapon {
    actor actor;
    uint32_t aims_with_camera;
    heft_vec3 target;
} weapon;

// The part of a state that every weapon has.
typedef struct weapon_tail {
    heft_random random; // for damage
    uint64_t tick;
} weapon_tail;

typedef struct weapon_stance {
    heft_transform owner, hand;
    heft_transform eye; // looks at the target
    bool has_camera, sighted;
    heft_vec3 velocity, ground_velocity; // m/s of the owner, and of what carries it
} weapon_stance;

// The body that a node's queries pass through, or 0.
heft_body_id weapon_wielder_body(const world_view *view, gd_value node);

// Begins a step: fills in the context, and moves the `target` to what the camera looks at.
weapon_stance weapon_begin(weapon *self, weapon_tail *tail, heft_context *context,
                           event_buffer *buffer);
void weapon_finish(weapon *self, weapon_tail *tail, const heft_context *context);

// The node's transform as Godot draws it in this frame.
heft_transform weapon_hand_as_drawn(const weapon *self);

void weapon_add_members(void);
void weapon_warn(void *instance, gd_value warnings);

#endif
