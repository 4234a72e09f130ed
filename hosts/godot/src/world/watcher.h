// A hidden child that wakes a collider when its parent moves or is disabled. Godot tells only a
// node itself of those.
#ifndef HEFT_GODOT_WATCHER_H
#define HEFT_GODOT_WATCHER_H

#include "mirror.h"

extern const gd_class watcher_class;

// `parent` is the collider's node, or a part of its CSG. It must not be busy adding children.
void watcher_attach(gd_value parent, gd_id collider_node);

#endif
