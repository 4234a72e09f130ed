// A player's tuning, with its further weapons and its abilities, and the abilities' scripts.
#ifndef HEFT_GODOT_LOADOUT_H
#define HEFT_GODOT_LOADOUT_H

#include "state.h"

// Makes the player's `tuning` from its resources as they are now.
void loadout_compose(player *self);

// Asks the abilities' scripts which may not start. They may do anything, even free the player.
void loadout_ask(player *self);

// Tells an ability's script of its event, and adds the ability to the details.
void loadout_tell(player *self, const heft_event *event, gd_value details);
void loadout_tell_step(player *self, float dt);

// What is wrong with them, or null.
const char *loadout_fault(const player *self);

#endif
