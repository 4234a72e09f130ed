// Turns the uneven time of frames into whole ticks.
#ifndef GAME_VIEW_SHELL_TICKER_H
#define GAME_VIEW_SHELL_TICKER_H

#include <stdint.h>

// s. A longer frame counts as this long, so after a hitch the game runs on from where it was
// and never falls further behind by trying to catch up.
#define TICKER_LONGEST_FRAME 0.25

typedef struct ticker {
    double owed; // ticks, under 1 between frames
} ticker;

// How many ticks a frame of `seconds` is due, at `rate` ticks a second.
uint32_t ticker_advance(ticker *t, double seconds, double rate);

// Where the frame lies between the tick before the last, 0, and the last, 1.
float ticker_blend(const ticker *t);

#endif
