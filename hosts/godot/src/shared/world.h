// HeftWorld: what scripts can ask of the mirror, and the help page that describes it.
#ifndef HEFT_GODOT_WORLD_H
#define HEFT_GODOT_WORLD_H

#include "engine/instance.h"

extern const gd_class world_class;

#endif
