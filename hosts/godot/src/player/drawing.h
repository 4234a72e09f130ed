// Draws a frame between two steps: the camera, the figure and the weapons.
#ifndef HEFT_GODOT_DRAWING_H
#define HEFT_GODOT_DRAWING_H

#include "state.h"

void drawing_draw(player *self, float blend);

// Frees the weapons' models, so that they are made again from the properties.
void drawing_drop(player *self);

#endif
