// The classes that break things.
#ifndef HEFT_GODOT_BREAKING_H
#define HEFT_GODOT_BREAKING_H

#include "engine/instance.h"

extern const gd_class fracture_class, piece_class, breakable_class;

#endif
