// Plays a model's own clips in the states that its map gives them.
#ifndef GAME_CHARACTER_CLIPS_H
#define GAME_CHARACTER_CLIPS_H

#include "character/kind.h"

// Matches the map's clips with the model's, checks their times and measures them.
bool clips_prepare(character_kind *kind, failure *error);

// The model's clip `index` at `time`, with all of its travel.
heft_pose clips_sample(const character_kind *kind, uint32_t index, float time);

// Advances the figure's tracks. The result points into `poses`.
heft_clips clips_play(character *figure, const heft_motion *motion, float dt, heft_pose poses[2]);

#endif
