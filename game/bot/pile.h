#ifndef GAME_BOT_PILE_H
#define GAME_BOT_PILE_H

#include "files/level.h"

// A heap of turned, moving and breakable boxes and rocks on a floor. Release it with level_free.
level pile_make(uint64_t seed);

#endif
