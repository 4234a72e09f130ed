// A player in a scene, and short ways to press its buttons.
#ifndef TESTS_PLAYER_DRIVER_H
#define TESTS_PLAYER_DRIVER_H

#include "support/expect.h"
#include "support/scene.h"

#include <heft/player.h>

typedef struct driver {
    scene *scene;
    heft_tuning tuning;
    heft_player player;
    heft_player_input input; // lasts from step to step, but for `pressed`
} driver;

// Empties the scene, lays a floor, and stands the player at the origin.
void driver_start(driver *d, scene *s);
void driver_start_action(driver *d, scene *s); // the same with the action preset
void driver_tick(driver *d);
void driver_run(driver *d, float seconds);
void driver_tap(driver *d, uint32_t buttons); // and steps once
void driver_hurt(driver *d, float health, float poise);
bool driver_is_doing(const driver *d, uint64_t activities); // any of them

// Leaves the axe stuck in a wall 30 m ahead.
void driver_throw_away(driver *d);

// A wall with its top 2.4 m up, just ahead of the player.
void driver_add_ledge(driver *d);

#endif
