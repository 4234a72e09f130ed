// Players who know one attack, and repeat it at the nearest enemy.
#ifndef TESTS_GAME_HABITS_H
#define TESTS_GAME_HABITS_H

#include "game/play.h"

typedef struct habit {
    const char *name;
    uint32_t weapon;    // the button that takes it out, or 0 for the axe
    uint32_t hold;      // all the time
    uint32_t button;    // of the attack
    float down, period; // s for which that is held, and between presses
    float range;        // m to which it walks up
} habit;

#define HABIT_COUNT 6

// The axe's come first, and the chain of light blows is the first of those.
extern const habit habits[HABIT_COUNT];

// Until the player is dead, or every enemy near it is.
void habit_fight(play *p, const habit *h);

#endif
