// Samples a model's own clips, for the states that its map gives them.
#ifndef GAME_CHARACTER_CLIPS_H
#define GAME_CHARACTER_CLIPS_H

#include "character/kind.h"

// Matches the map's clips with the model's, checks their times and measures them.
bool clips_prepare(character_kind *kind, failure *error);

// The model's clip `number`, counted from 1, at `time` and with all of its travel.
heft_pose clips_sample(const character_kind *kind, uint32_t number, float time);

#endif
