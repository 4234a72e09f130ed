// An axe or a bow with its def and input, held by someone at the origin who faces -Z.
#ifndef TESTS_WEAPON_WIELDER_H
#define TESTS_WEAPON_WIELDER_H

#include "support/expect.h"
#include "support/scene.h"

#include <heft/axe.h>
#include <heft/bow.h>

#define ENEMY (HEFT_BODY_CHARACTER | HEFT_BODY_SOFT)

typedef struct thrower {
    scene *s;
    heft_axe axe;
    heft_axe_def def;
    heft_axe_input input;
} thrower;

thrower thrower_make(scene *s);
// One tick, after which the presses are up again.
void thrower_step(thrower *t);
void thrower_wait(thrower *t, float seconds);
// Steps until the axe is in a state, and returns how long that took. Fails after 10 s.
float thrower_await(thrower *t, heft_axe_state state);
// Returns when the axe has left the hand.
void thrower_throw(thrower *t, heft_vec3 target);
// Returns the time from the press to the catch itself.
float thrower_recall(thrower *t);

typedef struct archer {
    scene *s;
    heft_bow bow;
    heft_bow_def def;
    heft_bow_input input;
} archer;

archer archer_make(scene *s);
void archer_wait(archer *a, float seconds);
void archer_draw(archer *a, heft_vec3 target, float seconds);
// Lets go, and steps until the arrow has hit. Returns that hit, or fails after 10 s.
heft_event archer_loose(archer *a);

// 8 m square and 1 m thick, with its near face at this z.
heft_body_id add_wall(scene *s, float z, uint32_t flags);
heft_body_id add_cube(scene *s, heft_vec3 centre, float size, uint32_t flags);
heft_body_id add_enemy(scene *s, heft_vec3 feet);
uint32_t hits_on(const scene *s, heft_body_id body);

// A debug drawer that counts the lines of each layer.
typedef struct tally {
    uint32_t lines[3];
    heft_vec3 sought; // `nearest` is the least distance from the end of a line to this point
    float nearest;
} tally;

heft_debug_draw tally_draw(tally *counts);

#endif
