// Runs a peer in a process of its own.
#ifndef BENCH_FRACTURE_PEER_H
#define BENCH_FRACTURE_PEER_H

#include "base/failure.h"
#include "breaks.h"
#include "files/mesh.h"

// What one implementation took for one mesh.
typedef struct timing {
    double prepare, fracture; // s, the best of many runs
    double volume;            // m^3, of all the pieces
} timing;

#define PEER_MANIFOLD PEER_FOLDER "/manifold.mjs"
#define PEER_PINATA PEER_FOLDER "/pinata.mjs" // takes two sites, and slices between them

bool peer_time(const char *script, const mesh *m, const heft_vec3 *sites, uint32_t site_count,
               timing *result, failure *error);

// The seconds that the tick of a scene's break takes in release 1.0; infinite if that cannot run.
double peer_time_old_break(break_scene scene);

#endif
