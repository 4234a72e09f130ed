// A player's body: the user's skeleton or the built-in hero, its animation and its hitboxes.
#ifndef HEFT_GODOT_FIGURE_H
#define HEFT_GODOT_FIGURE_H

#include "state.h"

// The skeleton that the user has given it, or nil.
gd_value figure_find_skeleton(const player *self);

// What is wrong with that skeleton, or null.
const char *figure_fault(const player *self);

// Shows the built-in hero if there is no other figure. In the editor that is all that is done.
void figure_show_hero(player *self, bool shown);

// Chooses the figure anew, and measures it.
void figure_bind(player *self);
void figure_release(player *self);

// Starts the animation afresh, as after a teleport. With `keep`, only if the state's does not fit.
void figure_restart(player *self, bool keep);

// Before the player's step, and after it.
void figure_give_hands(const player *self, heft_player_input *input);
heft_status figure_step(player *self, const heft_context *context);

#endif
