// A player's camera and reticle.
#ifndef HEFT_GODOT_SIGHT_H
#define HEFT_GODOT_SIGHT_H

#include "state.h"

// The user's camera or its own, which is made if it is needed. Nil for a player with no camera.
gd_value sight_camera(player *self);

// Places them for a frame. Without a camera, the view is that of an onlooker.
heft_view sight_draw(player *self, float blend);

#endif
