// Reads the input map and the mouse.
#ifndef HEFT_GODOT_CONTROLS_H
#define HEFT_GODOT_CONTROLS_H

#include "state.h"

// A hidden child that hears the mouse, so that a script on the player may have its own _input.
extern const gd_class listener_class;

// Adds the actions that the project lacks and captures the mouse, or lets go of it, as the player's
// properties now ask.
void controls_update(player *self);
void controls_stop(player *self);

// Fills in the next step's input, when it is the input map's to give.
void controls_read(player *self);

// The turn that the mouse has made since the last step.
heft_angles controls_pending_turn(const player *self);

#endif
