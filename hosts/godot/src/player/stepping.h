// A player's life in the tree, and its step.
#ifndef HEFT_GODOT_STEPPING_H
#define HEFT_GODOT_STEPPING_H

#include "shared/events.h"
#include "state.h"

extern const actor_kind player_kind;

void stepping_enter(player *self);
void stepping_leave(player *self);

// Puts it at a transform in the world, at rest. `anew` also makes it whole, with its weapons.
void stepping_place(player *self, gd_affine place, bool anew);

// For a call between steps: a context whose events stepping_finish sends.
heft_context stepping_begin(player *self, event_buffer *buffer);

// `blow`, if it is not null, is what the events' hurt is of.
void stepping_finish(player *self, const heft_context *context, const heft_damage *blow);

#endif
