// HeftTuning: the whole tuning table as a resource.
#ifndef HEFT_GODOT_TUNING_H
#define HEFT_GODOT_TUNING_H

#include "engine/instance.h"

#include <heft/tuning.h>

extern const gd_class tuning_class;

// Those of the action preset for anything but a HeftTuning.
const heft_tuning *tuning_values(gd_value resource);

#endif
