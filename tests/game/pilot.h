// Plays a level by buttons and looks alone, and keeps its inputs as a script. It steers by what it
// sees, so that retuning does not break a test.
#ifndef TESTS_GAME_PILOT_H
#define TESTS_GAME_PILOT_H

#include "game/play.h"

typedef struct pilot {
    play play;
    LIST(level_entry) script;
} pilot;

void pilot_end(pilot *p);

const heft_player *player_of(const pilot *p);
void wait_for(pilot *p, double seconds);
void steer(pilot *p, float right, float forward, uint32_t held);
void tap(pilot *p, uint32_t button, double then_wait);
void look_at(pilot *p, heft_vec3 point);
void face(pilot *p, heft_vec3 direction);
void walk_to(pilot *p, float x, float z);
heft_vec3 place_of(const pilot *p, const char *name);
void throw_at(pilot *p, heft_vec3 point);

// Fights until nothing is left within that many m, or the player is dead: rolls from blows, charges
// heavy attacks at shields, chains light ones at brutes, and shoots what keeps away.
void fight_well(pilot *p, float within);

#endif
