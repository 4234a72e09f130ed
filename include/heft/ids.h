// For a host whose engine gives a body another id on each run or on each machine.
//
// States remember bodies by id: the ground, the ledge in the hands, what an arrow is stuck in. A
// state that is restored where the same ids mean other bodies is carried off to those bodies. So a
// saved game or a networked one needs lasting ids, such as an object's number in its level. This
// wrapper gives Heft those, while the world behind it goes on using the engine's.
#ifndef HEFT_IDS_H
#define HEFT_IDS_H

#include "world.h"

// Neither function is asked about the id 0. Owners are mapped as bodies are.
typedef struct heft_id_map {
    void *user;
    heft_body_id (*to_lasting)(void *user, heft_body_id engine_id); // never the same for two bodies
    heft_body_id (*to_engine)(void *user, heft_body_id lasting_id); // 0 for a body that is gone
} heft_id_map;

// What was wrapped. Do not rely on its members.
typedef struct heft_id_inner {
    heft_id_map map;
    heft_world world;
} heft_id_inner;

// Its `world` points into it, so it must stay where it is.
typedef struct heft_id_wrapper {
    heft_world world; // for heft_context, whose `self` is then a lasting id, as those in events are
    heft_id_inner inner;
} heft_id_wrapper;

HEFT_API heft_status heft_id_wrap(heft_id_wrapper *wrapper, const heft_id_map *map,
                                  const heft_world *world);

#endif
