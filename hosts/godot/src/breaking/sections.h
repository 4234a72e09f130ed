// What still stands of a structure: a mesh and a collision shape for each of its sections.
#ifndef HEFT_GODOT_SECTIONS_H
#define HEFT_GODOT_SECTIONS_H

#include "rubble.h"
#include "subject.h"

typedef struct sections {
    gd_id body;        // that has their shapes; 0 until the first damage
    gd_id (*nodes)[2]; // each one's MeshInstance3D and CollisionShape3D, or 0
    gd_affine place;   // of the structure in that body, which may be scaled
} sections;

// Takes the place of the subject's own meshes and shapes. It shows nothing until it is updated.
void sections_open(sections *self, const subject *of, const rubble *shared);
void sections_update(sections *self, const rubble *shared, const heft_structure_changes *changes);
void sections_release(sections *self);

#endif
