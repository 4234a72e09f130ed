// Where a player is, to everything else: its node's transform, a kinematic body in Godot's physics
// that enters areas and stops rigid bodies, and a capsule in the mirror.
#ifndef HEFT_GODOT_PRESENCE_H
#define HEFT_GODOT_PRESENCE_H

#include "state.h"

void presence_enter(player *self);
void presence_leave(player *self);

// Brings all three to the state.
void presence_update(player *self);

// Whether a script has moved or turned the node since then.
bool presence_was_moved(const player *self);

#endif
