// Takes out of a character what its map hides, or else the weapons that it came with, which would
// be in the way of the axe and the bow.
#ifndef GAME_CHARACTER_HIDE_H
#define GAME_CHARACTER_HIDE_H

#include "character/kind.h"

// `kind->humanoid` is of `skeleton`, whose skins point into `vertices`. If a weapon was taken for
// part of a hand, its vertices lose their weights and the humanoid is measured again.
bool hide_parts(character_kind *kind, const heft_skeleton *skeleton, heft_skin_vertex *vertices,
                failure *error);

#endif
