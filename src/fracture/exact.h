// The questions that decide a cut's topology, answered in integers where doubles cannot tell.
//
// A point x belongs to the site with the least power, |x - site|^2 + weight. Every question is
// linear in the weights, so ties are broken as if each site's weight were lowered by an
// infinitesimal that dwarfs those of all later sites. All answers then describe one real diagram.
#ifndef HEFT_FRACTURE_EXACT_H
#define HEFT_FRACTURE_EXACT_H

#include "mesh/dvec.h"

// Sites and mesh points have whole coordinates within this, so that a difference of two powers is
// exact in a double. The four sites that enclose the others lie four times as far out.
#define EXACT_REACH 0x1p24

typedef struct heft_site {
    dvec at;
    double weight; // whole
} heft_site;

// In each of these, `corners` are four sites in positive orientation, and their centre is the
// point with equal power to all four.

// The centre less the first corner, right to a few units in the last place.
dvec heft_exact_centre(const heft_site *sites, const uint16_t corners[4]);

// Whether the centre belongs to `rival` rather than to the corners.
bool heft_exact_conflict(const heft_site *sites, const uint16_t corners[4], uint32_t rival);

// Whether the centre lies above the plane through `origin`. `normal` is whole, and not zero.
bool heft_exact_above(const heft_site *sites, const uint16_t corners[4], dvec origin, dvec normal);

// Where a segment passes from one cell to the cell of `site`: at the fraction lead / slope.
typedef struct heft_passage {
    double lead, slope; // whole; the slope is above 0
    uint32_t site;
} heft_passage;

// Whether a segment in `cell` reaches passage `a` before `b`.
bool heft_exact_sooner(uint32_t cell, heft_passage a, heft_passage b);

#endif
