// A collision world with no dynamics, for hosts that have no physics engine or that mirror their
// engine's scene into it. Bodies may come, go, move and be scaled, and one that is left alone costs
// nothing. Its answers are the same bits on every compiler. Any number of threads may query it
// while none changes it, and queries allocate nothing.
#ifndef HEFT_SIMPLE_H
#define HEFT_SIMPLE_H

#include <heft/fracture.h>
#include <heft/tag.h>
#include <heft/world.h>

#define HEFT_SIMPLE_MAX_TRIANGLES 50000000 // in one mesh
#define HEFT_SIMPLE_MAX_HULL_POINTS 65536  // in one hull
#define HEFT_SIMPLE_MAX_FIELD_SIDE 16385   // samples along a side of a height field
#define HEFT_SIMPLE_MAX_SHAPES 1048576     // in one body
#define HEFT_SIMPLE_MAX_SCALE 10000.0f     // the least scale is 1 over this

typedef struct heft_simple heft_simple;

// Triangles, a convex hull or a height field, which any number of shapes share.
typedef struct heft_simple_mesh heft_simple_mesh;

typedef struct heft_simple_body {
    heft_transform pose; // a zero rotation is read as none
    uint32_t material;   // the host's own tag, handed back in events
    uint32_t flags;      // heft_body_flag bits

    heft_body_id owner; // the character that it is a part of, or 0
    uint32_t part;      // heft_part
    uint32_t layers;    // a bit for each collision layer that it is in; 0 is read as 1
    heft_body_id id;    // of the host's choosing, or 0 for one above the highest so far
    heft_vec3 scale;    // along its own axes; negative mirrors, and all zero is read as 1
    uint32_t unused;    // 0
} heft_simple_body;

// All but a mesh are centred on their pose, and those with a height lie along Y.
typedef enum heft_simple_kind {
    HEFT_SIMPLE_BOX = 0,      // has a `size`
    HEFT_SIMPLE_SPHERE = 1,   // has a `radius`
    HEFT_SIMPLE_CAPSULE = 2,  // has a `radius`, and a `height` that includes both caps
    HEFT_SIMPLE_CYLINDER = 3, // has a `radius` and a `height`
    HEFT_SIMPLE_PLANE = 4,    // everything below y = 0, without end
    HEFT_SIMPLE_MESH = 5,     // has a `mesh`
} heft_simple_kind;

// A shape is scaled, then posed in its body, and then takes the body's scale and pose. The result
// is exact for any scales: a sphere may become an ellipsoid, and a turned box be sheared.
typedef struct heft_simple_shape {
    uint32_t kind;        // heft_simple_kind
    heft_vec3 size;       // m, the full size
    float radius, height; // m
    heft_transform pose;  // in the body; a zero rotation is read as none
    heft_vec3 scale;      // along its own axes; negative mirrors, and all zero is read as 1
    heft_simple_mesh *mesh;
} heft_simple_shape;

// `allocator` may be null. On failure `*simple` is null.
HEFT_API heft_status heft_simple_create(const heft_allocator *allocator, heft_simple **simple);
HEFT_API void heft_simple_destroy(heft_simple *simple); // with its meshes; null is fine

// For heft_context. It meets every layer, and is valid until heft_simple_destroy.
HEFT_API const heft_world *heft_simple_world(const heft_simple *simple);

// A view of the world that meets only some collision layers. Each character may have its own.
// `world` points into it, so it must stay where it is.
typedef struct heft_simple_filter {
    heft_world world; // for heft_context
    const heft_simple *simple;
    uint32_t masks[HEFT_PURPOSE_COUNT]; // the layers that each heft_purpose meets; change at will
} heft_simple_filter;

// Gives every purpose the layers in `mask`.
HEFT_API heft_status heft_simple_filter_init(heft_simple_filter *filter, const heft_simple *simple,
                                             uint32_t mask);

// Triangles, solid from both sides. Copies the positions and indices of `source`, which may be a
// piece's heft_piece_mesh. On failure `*mesh` is null.
HEFT_API heft_status heft_simple_mesh_create(heft_simple *simple, const heft_mesh *source,
                                             heft_simple_mesh **mesh);

// The convex hull of any points, flat or repeated ones too. They are copied, and a query that comes
// near takes time in proportion to their number. On failure `*mesh` is null.
HEFT_API heft_status heft_simple_hull_create(heft_simple *simple, const heft_vec3 *points,
                                             uint32_t point_count, heft_simple_mesh **mesh);

// A grid of heights, 1 m apart and centred on the origin; scale its shape for other spacings.
// `heights[row * columns + column]` is copied, with columns along X and rows along Z. A NaN is a
// hole. Each square is split from its +X corner to its +Z corner, as Godot and three.js split it.
// On failure `*mesh` is null.
HEFT_API heft_status heft_simple_height_field_create(heft_simple *simple, const float *heights,
                                                     uint32_t columns, uint32_t rows,
                                                     heft_simple_mesh **mesh);

// The mesh goes when its last body has been removed. Call this once at most.
HEFT_API void heft_simple_mesh_release(heft_simple *simple, heft_simple_mesh *mesh);

// Adds a body of any number of shapes, which are copied. With none it has only a pose. `id` may be
// null. HEFT_ERROR_RANGE when a body with `body->id` is already there.
HEFT_API heft_status heft_simple_add(heft_simple *simple, const heft_simple_body *body,
                                     const heft_simple_shape *shapes, uint32_t shape_count,
                                     heft_body_id *id);

// Short for heft_simple_add with one shape, at the body's pose.
HEFT_API heft_status heft_simple_add_box(heft_simple *simple, const heft_simple_body *body,
                                         heft_vec3 size, heft_body_id *id);
HEFT_API heft_status heft_simple_add_capsule(heft_simple *simple, const heft_simple_body *body,
                                             float radius, float height, heft_body_id *id);
HEFT_API heft_status heft_simple_add_mesh(heft_simple *simple, const heft_simple_body *body,
                                          heft_simple_mesh *mesh, heft_body_id *id);

// These and the calls below give HEFT_ERROR_INDEX for a body that is gone.
HEFT_API heft_status heft_simple_move(heft_simple *simple, heft_body_id id, heft_transform pose);
HEFT_API heft_status heft_simple_set_flags(heft_simple *simple, heft_body_id id, uint32_t flags);
HEFT_API heft_status heft_simple_remove(heft_simple *simple, heft_body_id id);

// Sets everything in `body` but its `id`.
HEFT_API heft_status heft_simple_set_body(heft_simple *simple, heft_body_id id,
                                          const heft_simple_body *body);

// Replaces all of a body's shapes.
HEFT_API heft_status heft_simple_set_shapes(heft_simple *simple, heft_body_id id,
                                            const heft_simple_shape *shapes, uint32_t shape_count);

// To queries a hidden body is gone, but it can come back with the same id, as a rollback needs.
HEFT_API heft_status heft_simple_set_hidden(heft_simple *simple, heft_body_id id, bool hidden);

#endif
