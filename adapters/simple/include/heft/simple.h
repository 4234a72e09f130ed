// A small collision world for hosts with no physics engine: boxes, capsules and triangle meshes,
// any of which the host may move. Its answers are the same bits on every compiler. Any number of
// threads may query it while none changes it, and queries allocate nothing.
#ifndef HEFT_SIMPLE_H
#define HEFT_SIMPLE_H

#include <heft/fracture.h>
#include <heft/world.h>

#define HEFT_SIMPLE_MAX_TRIANGLES 50000000 // in one mesh

typedef struct heft_simple heft_simple;

// Triangles that any number of bodies share. They are solid from both sides.
typedef struct heft_simple_mesh heft_simple_mesh;

typedef struct heft_simple_body {
    heft_transform pose; // a zero rotation is read as none
    uint32_t material;   // the host's own tag, handed back in events
    uint32_t flags;      // heft_body_flag bits

    heft_body_id owner; // the character that it is a part of, or 0
    uint32_t part;      // heft_part
} heft_simple_body;

// `allocator` may be null. On failure `*simple` is null.
HEFT_API heft_status heft_simple_create(const heft_allocator *allocator, heft_simple **simple);
HEFT_API void heft_simple_destroy(heft_simple *simple); // with its meshes; null is fine

// For heft_context. Valid until heft_simple_destroy.
HEFT_API const heft_world *heft_simple_world(const heft_simple *simple);

// Copies the positions and indices of `source`, which may be a piece's heft_piece_mesh. On failure
// `*mesh` is null.
HEFT_API heft_status heft_simple_mesh_create(heft_simple *simple, const heft_mesh *source,
                                             heft_simple_mesh **mesh);

// The mesh goes when its last body has been removed. Call this once at most.
HEFT_API void heft_simple_mesh_release(heft_simple *simple, heft_simple_mesh *mesh);

// Ids count up from 1; `id` may be null. A box and a capsule are centred on the pose. `size` is
// the full size in m. The capsule lies along Y, and its `height` includes both caps.
HEFT_API heft_status heft_simple_add_box(heft_simple *simple, const heft_simple_body *body,
                                         heft_vec3 size, heft_body_id *id);
HEFT_API heft_status heft_simple_add_capsule(heft_simple *simple, const heft_simple_body *body,
                                             float radius, float height, heft_body_id *id);
HEFT_API heft_status heft_simple_add_mesh(heft_simple *simple, const heft_simple_body *body,
                                          heft_simple_mesh *mesh, heft_body_id *id);

// HEFT_ERROR_INDEX for a body that is gone.
HEFT_API heft_status heft_simple_move(heft_simple *simple, heft_body_id id, heft_transform pose);
HEFT_API heft_status heft_simple_set_flags(heft_simple *simple, heft_body_id id, uint32_t flags);
HEFT_API heft_status heft_simple_remove(heft_simple *simple, heft_body_id id);

// To queries a hidden body is gone, but it can come back with the same id, as a rollback needs.
HEFT_API heft_status heft_simple_set_hidden(heft_simple *simple, heft_body_id id, bool hidden);

#endif
