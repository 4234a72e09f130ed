// Follows the scene tree, and keeps a mirror for each World3D that is asked about.
#ifndef HEFT_GODOT_TRACKING_H
#define HEFT_GODOT_TRACKING_H

#include "mirror.h"

// The mirror of the world that a Node3D in the tree is in. It lasts while it has `users`.
mirror *tracking_mirror(gd_value node);

// Brings in what has changed. Call it before each run of queries.
void tracking_begin_step(mirror *m);

// Reads a node and all below it again, in every respect.
void tracking_refresh(gd_value node);

// As when a node leaves the tree.
void tracking_remove(mirror *m, gd_id node);

void tracking_stop(void);

#endif
