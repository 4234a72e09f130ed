// Plays a tape with nothing but the library and the simple world.
#ifndef TESTS_TRUST_REPLAY_H
#define TESTS_TRUST_REPLAY_H

#include "trust/tape.h"

#include <heft/animator.h>

#include <stdio.h>

#define REPLAY_MOST_MESHES 1024
#define REPLAY_MOST_EVENTS 64

// All that a step changes, and its output.
typedef struct replay_actor {
    heft_player player;
    heft_animator animator;
    heft_event events[REPLAY_MOST_EVENTS]; // of the last step, then zeros
    heft_view view;
} replay_actor;

typedef struct replay {
    FILE *tape;
    heft_simple *world;
    heft_tuning tuning;
    tape_record step; // the next to take
    struct {
        uint64_t id;
        heft_simple_mesh *mesh;
    } meshes[REPLAY_MOST_MESHES];
    uint32_t mesh_count;
} replay;

// These end the program if the library refuses a call or the tape is cut short.
void replay_open(replay *r, FILE *tape);
void replay_close(replay *r);

// Plays up to the next step, on the world and on each actor. False at the end.
bool replay_advance(replay *r, replay_actor *actors, uint32_t count);

// Steps the player and its animator, and places the camera for a frame.
void replay_step(const replay *r, replay_actor *actor);

uint64_t replay_hash(uint64_t seed, const replay_actor *actor);

void replay_require(heft_status status);

#endif
