// Writes the game's own art as ordinary glTF, for other engines. Needs a current context.
#ifndef GAME_VIEW_EXPORT_EXPORT_H
#define GAME_VIEW_EXPORT_EXPORT_H

#include "sim/sim.h"

bool export_is_built_in(const char *name);

// In the frame that the library gives it, and with its skeleton if it has one.
bool export_built_in(const char *name, const char *path, failure *error);

// A node for each object, where it starts, with its keys as extras. The scene's extras have the
// level's player, zones, goal and title.
bool export_level(const sim *s, const char *path, failure *error);

#endif
