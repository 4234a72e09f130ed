// What physics.c needs of an engine. It keeps the ids, the poses and the meshes' lifetimes itself,
// and hands on only arguments that it has checked.
#ifndef GAME_PHYSICS_BACKEND_H
#define GAME_PHYSICS_BACKEND_H

#include <heft/breaking.h>
#include <heft/ragdoll.h>
#include <heft/tag.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/memory.h"
#include "physics/physics.h"

#define DEBRIS_FRICTION 0.7f
#define DEBRIS_BOUNCE 0.15f
#define DEBRIS_DRAG 0.05f     // of the velocity, a second
#define DEBRIS_SPIN_DRAG 0.4f // of the spin, a second
#define LIMB_DRAG 0.4f        // more, for a ragdoll, which would roll on its round trunk
#define LIMB_SPIN_DRAG 0.9f   // likewise
#define DEBRIS_MARGIN 0.004f  // m

typedef enum body_motion {
    BODY_FIXED,
    BODY_CARRIED, // by physics_move
    BODY_LOOSE,   // a piece
} body_motion;

// Stays at one address for as long as the body lives.
typedef struct body_record {
    heft_body_tag tag;
    heft_transform pose;
    heft_transform stepped_pose; // where the last step saw a carried body
    heft_vec3 velocity, spin;    // of a loose body
    uint32_t burst;              // it passes through the others that have this, unless it is 0
    float burst_time;            // s since it was added, until then
    bool convex;                 // a loose body with one hull
    float mass;                  // kg
    body_motion motion;
    bool moved;         // since the last step
    bool asleep;        // by the engine's own judgement
    uint32_t slot;      // in the list of loose bodies
    physics_mesh *mesh; // or null
    void *native;       // the engine's body

    // Of a ragdoll's limb.
    heft_body_id ragdoll; // the id of its first body, or 0
    uint32_t limb;        // its place there
    uint32_t ignores;     // as in heft_ragdoll_body
    void *joint;          // the engine's, to its parent; it goes with the body
} body_record;

static inline bool bodies_collide(const body_record *a, const body_record *b) {
    if (a->ragdoll != 0 && a->ragdoll == b->ragdoll) {
        return !(a->ignores >> b->limb & 1);
    }
    return a->burst == 0 || a->burst != b->burst;
}

typedef struct body_entry {
    heft_body_id id;
    body_record *record; // null once removed
} body_entry;

typedef LIST(body_entry) body_index;

// Null for a body that is gone.
body_record *body_index_find(const body_index *index, heft_body_id body);
void body_index_remove(body_index *index, heft_body_id body, uint32_t bodies_left);

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_MESH,
    SHAPE_PIECE,
    SHAPE_LIMB, // a capsule
} shape_kind;

typedef struct body_shape {
    shape_kind kind;
    heft_vec3 size;
    float radius, height;
    void *mesh; // from mesh_create
    const heft_piece_body *piece;
    uint32_t burst;
    const heft_ragdoll_body *limb;
    const body_record *parent; // of a limb; null for the first
} body_shape;

typedef struct physics_backend {
    const char *name;
    void *(*create)(const body_index *bodies, heft_world *queries);
    void (*destroy)(void *engine); // after every body and mesh is gone
    void *(*mesh_create)(void *engine, const heft_vec3 *positions, uint32_t vertex_count,
                         const uint32_t *indices, uint32_t triangle_count);
    void (*mesh_destroy)(void *engine, void *mesh);
    bool (*add)(void *engine, body_record *body, const body_shape *shape);
    void (*remove)(void *engine, body_record *body, bool wake_others);
    void (*place)(void *engine, body_record *body); // at its pose, and at rest if it is carried

    // The rest may be null.
    void (*retag)(void *engine, body_record *body); // its flags or its burst have changed
    void (*rebuild)(void *engine);                  // the tree of bodies, after many changes
    // Has the next step take a carried body from its stepped pose to its pose.
    void (*carry)(void *engine, body_record *body, heft_vec3 velocity, heft_vec3 spin);
    bool (*step)(void *engine, float dt, bool anything_moves); // false if it dropped contacts
    void (*read)(void *engine, body_record *body); // a loose body's pose, velocity and sleep
    void (*push)(void *engine, body_record *body, heft_vec3 impulse, heft_vec3 point);
} physics_backend;

extern const physics_backend physics_jolt, physics_bullet, physics_simple;

#ifdef __cplusplus
}
#endif

#endif
