// What physics.c needs of an engine. It keeps the ids, the poses and the meshes' lifetimes itself,
// and hands on only arguments that it has checked.
#ifndef GAME_PHYSICS_BACKEND_H
#define GAME_PHYSICS_BACKEND_H

#include <heft/tag.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "physics/physics.h"

#define DEBRIS_FRICTION 0.7f
#define DEBRIS_BOUNCE 0.15f
#define DEBRIS_DRAG 0.05f         // of the velocity, a second
#define DEBRIS_SPIN_DRAG 0.4f     // of the spin, a second
#define DEBRIS_MARGIN 0.004f      // m
#define DEBRIS_INERTIA_SCALE 2.0f // calms slivers, which otherwise rattle for ever

typedef enum body_motion {
    BODY_FIXED,
    BODY_CARRIED, // by physics_move
    BODY_LOOSE,   // a hull
} body_motion;

// Stays at one address for as long as the body lives.
typedef struct body_record {
    heft_body_tag tag;
    heft_transform pose;
    heft_transform stepped_pose; // where the last step saw a carried body
    heft_vec3 velocity;          // of a loose body
    float mass;                  // kg
    body_motion motion;
    bool moved;         // since the last step
    bool asleep;        // by the engine's own judgement
    uint32_t slot;      // in the list of loose bodies
    physics_mesh *mesh; // or null
    void *native;       // the engine's body
} body_record;

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_MESH,
    SHAPE_HULL,
} shape_kind;

typedef struct body_shape {
    shape_kind kind;
    heft_vec3 size;
    float radius, height;
    void *mesh; // from mesh_create
    physics_hull hull;
} body_shape;

typedef struct physics_backend {
    const char *name;
    void *(*create)(const physics *world, heft_world *queries);
    void (*destroy)(void *engine); // after every body and mesh is gone
    void *(*mesh_create)(void *engine, const heft_vec3 *positions, uint32_t vertex_count,
                         const uint32_t *indices, uint32_t triangle_count);
    void (*mesh_destroy)(void *engine, void *mesh);
    bool (*add)(void *engine, body_record *body, const body_shape *shape);
    void (*remove)(void *engine, body_record *body, bool wake_others);
    void (*place)(void *engine, body_record *body); // at its pose, and at rest if it is carried

    // The rest may be null.
    void (*retag)(void *engine, body_record *body);
    void (*rebuild)(void *engine); // the tree of bodies, after many changes
    // Has the next step take a carried body from its stepped pose to its pose.
    void (*carry)(void *engine, body_record *body, heft_vec3 velocity, heft_vec3 spin);
    void (*step)(void *engine, float dt, bool anything_moves);
    void (*read)(void *engine, body_record *body); // a loose body's pose, velocity and sleep
    void (*push)(void *engine, body_record *body, heft_vec3 impulse, heft_vec3 point);
} physics_backend;

extern const physics_backend physics_jolt, physics_bullet, physics_simple;

// Null for a body that is gone.
body_record *physics_find(const physics *world, heft_body_id body);

#ifdef __cplusplus
}
#endif

#endif
