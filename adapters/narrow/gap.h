// The closest approach of a line segment to a box, a segment, a triangle or any convex shape.
#ifndef HEFT_NARROW_GAP_H
#define HEFT_NARROW_GAP_H

#include "narrow/exact.h"

#define HEFT_GAP_TOUCHING 1e-9 // m below which two closest points give no direction

typedef struct heft_facet {
    heft_exact corners[3];
    heft_exact normal; // length 1, by the winding
} heft_facet;

heft_gap heft_gap_to_box(const heft_segment *segment, heft_exact half);
heft_gap heft_gap_to_segment(const heft_segment *segment, const heft_segment *other);
heft_gap heft_gap_to_convex(const heft_segment *segment, heft_search_support *support,
                            const void *shape);

// A segment through the triangle leaves along the face's normal, never sideways into a neighbour.
heft_gap heft_gap_to_facet(const heft_segment *segment, const heft_facet *facet);

// Whether `point` lies over the triangle, or within `slack` m of its edges.
bool heft_facet_covers(const heft_facet *facet, heft_exact point, double slack);

#endif
