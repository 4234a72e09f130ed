// Finds a weapon that shares both the body's mesh and a hand's bones, which the library cannot: it
// sees no triangles.
#ifndef GAME_CHARACTER_MERGED_WEAPONS_H
#define GAME_CHARACTER_MERGED_WEAPONS_H

#include "files/mesh.h"

#include <heft/humanoid.h>

// `vertices` are those of the mesh, at rest. Sets `is_weapon` for each that is part of one, and
// returns whether any is.
bool merged_weapons_find(const heft_humanoid *humanoid, const mesh *m,
                         const heft_skin_vertex *vertices, bool *is_weapon);

#endif
