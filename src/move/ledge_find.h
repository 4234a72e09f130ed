// Finds the wall that a character faces, and hands out its edges one at a time, the likeliest
// first.
#ifndef HEFT_MOVE_LEDGE_FIND_H
#define HEFT_MOVE_LEDGE_FIND_H

#include "move/profile.h"

#include <heft/ledge.h>

#define HEFT_FINDER_NEAR_CUTS 2 // straight before the character, and where it faces
#define HEFT_FINDER_CUTS 5      // then one to each side, and one along the facing

typedef struct heft_finder {
    // Why there is no edge, and where the wall was met. Read them once no edge was handed out.
    heft_refusal refusal;
    heft_edge refused;
    float nearest;     // m from the capsule's axis to the nearest wall so far, or infinity
    uint32_t last_cut; // may be lowered, for a cheaper search

    const heft_prober *prober;
    heft_ledge_search search;
    heft_vec3 origin, facing;
    float radius;      // m, of the capsule that looks
    float low, high;   // heights in the world of its ends' centres
    heft_vec3 contact; // of the capsule with the wall
    bool uneven;       // that contact is not on the wall's face
    heft_profile_cut cut;
    heft_profile profile;
    float aside;    // m to the right from the cut's point to straight before the character
    uint32_t cuts;  // that have been scanned
    uint32_t taken; // of the profile's edges
} heft_finder;

// `nearest` is that of a search of the same wall lower down, or infinity. A wall whose foot is in
// reach may have its edge as far again behind that.
void heft_finder_start(heft_finder *finder, const heft_prober *prober,
                       const heft_ledge_search *search, float nearest);
bool heft_finder_next(heft_finder *finder, heft_edge *edge);

#endif
