// What shapes each kind of collider has in Godot now.
#ifndef HEFT_GODOT_SOURCES_H
#define HEFT_GODOT_SOURCES_H

#include "mirror.h"

typedef struct source {
    gd_value shape; // a Shape3D
    gd_affine place;
    bool enabled;
} source;

typedef struct sources {
    source *items; // `first` if there is one at most, and otherwise the scope's
    uint32_t count;
    source first;
} sources;

void sources_read(mirror_collider *collider, sources *found);

// Whether a script has given a CollisionObject3D shapes that belong to no child of it.
bool sources_are_scripted(gd_value body);

#endif
