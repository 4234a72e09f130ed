// What a HeftBreakable breaks: a body and its meshes, however they are arranged.
#ifndef HEFT_GODOT_SUBJECT_H
#define HEFT_GODOT_SUBJECT_H

#include "meshes.h"

typedef struct subject {
    gd_value body;      // a PhysicsBody3D or a CSG root; nil when there is none
    gd_value top;       // the body, or the mesh that it is a child of
    gd_value instances; // an array of the GeometryInstance3Ds that show it
} subject;

subject subject_find(gd_value breakable);

// Whether it is CSG that has not been built yet.
bool subject_is_pending(gd_value breakable);

// Changes when a mesh is replaced, or is moved or scaled against the body's pose.
uint64_t subject_signature(const subject *self);

// In metres, about the body's pose. It appends the materials to `materials`.
soup subject_read(const subject *self, gd_value materials);

// Why it cannot be broken, as far as can be told without reading its meshes; or null.
const char *subject_fault(const subject *self);

// Hides its meshes and switches off its shapes, but leaves its other children as they are.
void subject_withdraw(const subject *self);

#endif
