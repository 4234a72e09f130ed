// The scene as a heft_world, for one node. This is all of the folder that the other nodes use.
#ifndef HEFT_GODOT_VIEW_H
#define HEFT_GODOT_VIEW_H

#include "mirror.h"

// Zero is a view that has not joined a world. It must stay where it is once it has.
typedef struct world_view {
    heft_world world;
    mirror *mirror;
    heft_simple_filter filter; // set its `masks` after joining
} world_view;

// When the node enters the tree, and when it leaves.
void view_join(world_view *view, gd_value node);
void view_leave(world_view *view);

// Call it before each step, and after changing the scene. Null before the view has joined.
const heft_world *view_begin(world_view *view, uint32_t mask);

// The node that a body is, or is a part of; nil when it is gone.
gd_value view_node(const world_view *view, heft_body_id body);

// A node's body as the mirror has it, or null.
const mirror_body *view_body(const world_view *view, gd_value node);

// How far a node's round and box shapes reach below its origin, in m: where its feet are.
float view_depth(const world_view *view, gd_value node);

// Forgets a body that is still in the tree, so that whatever is stuck in it or hangs on it falls.
void view_dismiss(world_view *view, gd_value node);

// The nodes of the bodies that touch a sphere, in any layer or none.
gd_value view_nodes_within(world_view *view, heft_vec3 centre, float radius);

// Capsules that the extension moves itself, which is quicker than through nodes.
typedef struct view_capsule {
    heft_transform pose; // of its centre
    float radius, height;
    uint32_t layers, flags, part;
} view_capsule;

// With `number` 0 it is the node's own body, which goes when the node leaves the tree. Those with
// other numbers are its parts, and must be removed.
heft_body_id view_add_capsule(world_view *view, gd_value node, uint32_t number);
void view_set_capsule(world_view *view, heft_body_id id, const view_capsule *capsule);
void view_remove_capsule(world_view *view, heft_body_id id);

#endif
