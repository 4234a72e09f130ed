// Every axe and arrow in the tree, so that whatever breaks can pass on those that are stuck in it.
#ifndef HEFT_GODOT_STUCK_H
#define HEFT_GODOT_STUCK_H

#include "engine/memory.h"

#include <heft/breaking.h>

// Of heft_stuck_weapons, each in the node that owns the weapons.
extern gd_list stuck_weapons;

// Adds them when their node enters the tree, and removes them when it leaves.
void stuck_notify(heft_stuck_weapons *weapons, int32_t what);

#endif
