// HeftPlayer: the whole hero as one node.
#ifndef HEFT_GODOT_PLAYER_H
#define HEFT_GODOT_PLAYER_H

#include "engine/instance.h"

extern const gd_class player_class;

#endif
