// Rigid bodies behind one header, on Jolt, Bullet or the simple world. Single-threaded, and the
// same calls give the same results on every run.
#ifndef GAME_PHYSICS_PHYSICS_H
#define GAME_PHYSICS_PHYSICS_H

#include "base/failure.h"

#include <heft/breaking.h>
#include <heft/ragdoll.h>

#define PHYSICS_MAX_BODIES 131072 // at one time; adding one more gives id 0
#define PHYSICS_GRAVITY 9.81f     // m/s^2 on debris
#define PHYSICS_BURST_SECONDS 0.09f

typedef struct physics physics;

// Triangles that any number of bodies share. Solid from both sides.
typedef struct physics_mesh physics_mesh;

typedef struct physics_body {
    heft_transform pose; // a zero rotation is read as none
    uint32_t material;   // handed back in hits
    uint32_t flags;      // heft_body_flag bits
    bool moves;          // physics_move will carry it, and push debris along; not for pieces
    heft_body_id owner;  // handed back in hits, as is the heft_part
    uint32_t part;
} physics_body;

// The names of the back ends built in, the default first; null past the last.
const char *physics_backend_name(uint32_t index);

// A null `backend` is the default. Returns null for a name that is not built in.
physics *physics_create(const char *backend, failure *error);
void physics_destroy(physics *world);
const char *physics_name(const physics *world);

// False on "simple", where pieces stay where they were put and no query meets them.
bool physics_has_dynamics(const physics *world);

// Valid until physics_destroy.
const heft_world *physics_queries(physics *world);

// Copies the arrays; three indices a triangle. Null when no triangle has an area. A mesh lives
// until it is released and its last body is removed, or until physics_destroy.
physics_mesh *physics_mesh_create(physics *world, const heft_vec3 *positions, uint32_t vertex_count,
                                  const uint32_t *indices, uint32_t triangle_count);
void physics_mesh_release(physics *world, physics_mesh *mesh);

// Ids count up from 1 on every back end and are never reused. `size` is the full size. A capsule
// is centred on its pose and lies along Y; `height` includes both caps. A null mesh gives id 0.
heft_body_id physics_add_box(physics *world, const physics_body *body, heft_vec3 size);
heft_body_id physics_add_capsule(physics *world, const physics_body *body, float radius,
                                 float height);
heft_body_id physics_add_mesh(physics *world, const physics_body *body, physics_mesh *mesh);

// A rigid body, at the piece's pose and with the body's flags. Any points will do for its hulls,
// flat or tiny ones too. Pieces with the same `burst` other than 0 pass through each other for
// PHYSICS_BURST_SECONDS, and a few steps more when they are many: they start face to face, and are
// about to part.
heft_body_id physics_add_piece(physics *world, const physics_body *body,
                               const heft_piece_body *piece, uint32_t burst);

// A ragdoll's jointed rigid bodies, which only go together. False, with none added, on a back end
// that has no dynamics or no room.
bool physics_add_ragdoll(physics *world, const physics_body *body, const heft_ragdoll *ragdoll,
                         heft_body_id ids[HEFT_HITBOX_COUNT]);
void physics_remove_ragdoll(physics *world, const heft_body_id ids[HEFT_HITBOX_COUNT]);

// Every call below does nothing, or returns false, for a body that is gone.

// Wakes the debris that rested on it.
void physics_remove(physics *world, heft_body_id body);

// Gives a box or a mesh body another mesh, under the same id, and wakes the debris near it. A null
// mesh removes the body.
void physics_replace_mesh(physics *world, heft_body_id body, physics_mesh *mesh);

// Queries see the new pose at once.
void physics_move(physics *world, heft_body_id body, heft_transform pose);
void physics_set_flags(physics *world, heft_body_id body, uint32_t flags);
bool physics_pose(const physics *world, heft_body_id body, heft_transform *pose);

// Costs next to nothing while no piece is awake. False when the engine ran out of room and dropped
// contacts; the first time, it also warns.
bool physics_step(physics *world, float dt);

// For pieces. `impulse` is in N s, at a point in the world.
void physics_push(physics *world, heft_body_id body, heft_vec3 impulse, heft_vec3 point);
heft_vec3 physics_velocity(const physics *world, heft_body_id body); // m/s of the centre of mass
float physics_mass(const physics *world, heft_body_id body);         // kg
heft_vec3 physics_spin(const physics *world, heft_body_id body);     // rad/s

#endif
