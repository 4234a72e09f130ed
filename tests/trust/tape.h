// The tour as the library meets it: every change to the simple world and every input of the player,
// in order. A tape needs none of the game to play, so any compiler's build can play it. It is a run
// of records in the writer's own layout, and lasts no longer than a test run.
#ifndef TESTS_TRUST_TAPE_H
#define TESTS_TRUST_TAPE_H

#include <heft/player.h>
#include <heft/simple.h>

typedef enum tape_kind {
    TAPE_MESH, // followed by three corners for each of `count` triangles
    TAPE_ADD_BOX,
    TAPE_ADD_CAPSULE, // `vector` is the radius and the height
    TAPE_ADD_MESH,
    TAPE_MOVE,
    TAPE_SET_FLAGS,
    TAPE_REMOVE,
    TAPE_INIT, // followed by a heft_tuning; `id` is the seed and `number` the yaw
    TAPE_HURT,
    TAPE_STEP, // `id` is the player's own body and `number` the dt
} tape_kind;

typedef struct tape_record {
    uint64_t id; // of a body or a mesh
    uint32_t kind;
    uint32_t count;
    float number;
    heft_vec3 vector;
    union {
        heft_simple_body body;
        heft_player_input input;
        heft_damage damage;
    };
} tape_record;

#endif
