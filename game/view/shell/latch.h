// Carries presses from the clock of frames to the clock of ticks, with none lost.
#ifndef GAME_VIEW_SHELL_LATCH_H
#define GAME_VIEW_SHELL_LATCH_H

#include <stdint.h>

#define LATCH_CAPACITY 128

// Zero is empty. A state is a set of bits, one for each button that is down.
typedef struct latch {
    uint32_t waiting[LATCH_CAPACITY]; // the states that no tick has seen, oldest first
    uint32_t count;
    uint32_t given; // to the last tick
} latch;

void latch_push(latch *l, uint32_t down);

// The state for the next tick. Changes share a tick only where that hides none of them: a click
// within one tick takes two, and "fire, then let go of aim" fires while aiming.
uint32_t latch_take(latch *l);

#endif
