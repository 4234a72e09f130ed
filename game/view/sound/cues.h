// Turns a tick of the game into sounds.
#ifndef GAME_VIEW_SOUND_CUES_H
#define GAME_VIEW_SOUND_CUES_H

#include "sim/sim.h"
#include "view/sound/synth.h"

void cues_observe(synth *out, const sim *s);

#endif
