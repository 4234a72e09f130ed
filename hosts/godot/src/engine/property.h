// Reads and writes a property of an instance, as its row describes it.
#ifndef HEFT_GODOT_PROPERTY_H
#define HEFT_GODOT_PROPERTY_H

#include "declaration.h"
#include "instance.h"

typedef struct gd_member {
    gd_property row; // first, so that a row's `get` and `set` can reach the rest
    gd_parameter declared;
    bool is_node;
    double least, most; // of a number with a range
} gd_member;

gd_member gd_member_make(const gd_property *row);
gd_value gd_member_get(const gd_member *member, void *self);

// Refuses a value that is not finite or is out of range, with an error.
void gd_member_set(const gd_member *member, void *self, gd_value value);

// Gives it its declared default, or lets go of what it holds.
void gd_member_reset(const gd_member *member, void *self);
void gd_member_release(const gd_member *member, void *self);

// Whether no number in it is infinite or NaN.
bool gd_is_finite(gd_value value);

#endif
