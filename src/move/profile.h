// Lists the edges in one upright section through a wall.
#ifndef HEFT_MOVE_PROFILE_H
#define HEFT_MOVE_PROFILE_H

#include "move/edge.h"

#define HEFT_PROFILE_EDGES 4
#define HEFT_PROFILE_SLACK 0.006f // m, so that a ledge at exactly a limit counts

typedef struct heft_profile_cut {
    heft_vec3 point;       // the wall's outermost
    heft_vec3 normal;      // level, out of the wall
    float depth;           // m behind `point` to which edges are looked for
    float lowest, highest; // of an edge, in the world
    float ceiling;         // the height in the world above which no ray starts
} heft_profile_cut;

typedef struct heft_profile {
    heft_edge edges[HEFT_PROFILE_EDGES]; // the nearest first, and of those the highest
    uint32_t count;
    bool steep; // the outermost top cannot be stood on
} heft_profile;

// Edges a little below `lowest` are listed too, so that a caller can look over them.
void heft_profile_scan(const heft_prober *prober, const heft_profile_cut *cut,
                       heft_profile *profile);

#endif
