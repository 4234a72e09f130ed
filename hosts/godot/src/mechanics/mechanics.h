// The mechanics that work alone, for someone who keeps their own character.
#ifndef HEFT_GODOT_MECHANICS_H
#define HEFT_GODOT_MECHANICS_H

#include "engine/instance.h"

extern const gd_class throwable_class, bow_class, gun_class, shake_class, ledge_probe_class;

#endif
