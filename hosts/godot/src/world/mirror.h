// The mirror: a copy of one World3D's collision shapes in Heft's simple world.
//
// Godot's own casts are centimetres off and differ between its physics engines, so Heft asks the
// mirror. Godot announces few changes, and asking every body would cost time for each. So:
//
//   - the tree's signals tell of nodes that come and go, and a shape's of its being edited;
//   - a hidden child of each collider tells of its moving;
//   - whatever a query touches, or would touch if it were enabled, is read again first;
//   - a patrol reads a fixed number of the others on each tick.
//
// This header has the records that the files of this folder share.
#ifndef HEFT_GODOT_MIRROR_H
#define HEFT_GODOT_MIRROR_H

#include "engine/instance.h"

#include <heft/simple.h>

// Flags in the simple world that never leave it.
#define MIRROR_FRESH (1u << 16)   // read again since the present step began
#define MIRROR_DORMANT (1u << 17) // disabled, or in no layer

typedef struct mirror {
    gd_id world; // the World3D
    heft_simple *simple;
    uint32_t users;
    bool scanned;

    // Dictionaries of addresses.
    gd_value bodies_by_node, bodies_by_id, colliders_by_node, colliders_by_part, shapes;
    gd_value arrivals; // has the ids of nodes that are yet to be read
    gd_value retired;  // has the ids of bodies that went lately, with the tick

    gd_list colliders; // all of them
    gd_list opaque;    // those of CSG, whose changes nothing announces
    gd_list grids;     // the bodies that are GridMaps
    gd_list awake;     // colliders that are read on each tick
    gd_list fresh;     // colliders with MIRROR_FRESH
    uint32_t patrol;
    uint64_t step, tick, polled_tick, last_part;
} mirror;

// What a hit names: a physics body, a CSG root, a GridMap, a player, or one of its hitboxes.
typedef struct mirror_body {
    heft_body_id id; // from the node's path, so that it is the same in another run
    heft_body_id owner;
    gd_id node;
    uint32_t layers, flags, material, part;
    uint32_t inherited; // flags from its ancestors
    bool in_space;
    float size; // m across its largest shape
    uint64_t read_step;
    gd_list colliders;
    struct mirror_grid *grid;

    // A capsule that the extension moves itself.
    bool is_capsule;
    heft_transform pose;
    float radius, height;
} mirror_body;

typedef struct mirror_shape {
    gd_id resource;
    heft_simple_shape shape;
    bool solid; // false for a ray, or for one with no points
    float size; // m across
    uint32_t users, version;
} mirror_shape;

// One shape in its place: a body of the simple world.
typedef struct mirror_part {
    heft_body_id id; // 0 if the simple world refused it
    mirror_shape *shape;
    uint32_t version;
    gd_affine place;
    bool enabled, sheared;
} mirror_part;

typedef enum mirror_kind {
    MIRROR_SHAPE,  // a CollisionShape3D
    MIRROR_OWNERS, // a CollisionPolygon3D, or the shapes that a script gave a body
    MIRROR_CSG,
    MIRROR_CELL, // of a GridMap
} mirror_kind;

// The unit that is read again at once.
typedef struct mirror_collider {
    mirror_kind kind;
    gd_id node;
    mirror_body *body;
    int32_t cell[3];
    mirror_part *parts;
    uint32_t part_count;
    uint32_t index, index_in_body; // in the lists of colliders
    uint32_t awake;                // ticks for which it is still read
    bool fresh, thorough, refused;
    gd_id csg_mesh;     // that `csg_shape` was baked from
    gd_value csg_shape; // held
} mirror_collider;

static inline void *mirror_find(gd_value table, uint64_t key) {
    gd_value found = GD_GET(table, key);
    void *const *address = gd_peek(&found, GD_TYPE(INT));
    return address != NULL ? *address : NULL;
}

static inline void mirror_put(gd_value table, uint64_t key, const void *record) {
    GD_SET(table, key, (uint64_t)(uintptr_t)record);
}

#endif
