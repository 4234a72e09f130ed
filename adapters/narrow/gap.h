// The closest approach of a line segment to a box, a segment or a triangle.
#ifndef HEFT_NARROW_GAP_H
#define HEFT_NARROW_GAP_H

#include "narrow/exact.h"

#define HEFT_GAP_TOUCHING 1e-9 // m below which two closest points give no direction

typedef struct heft_segment {
    heft_exact start, along; // it ends at start + along
} heft_segment;

typedef struct heft_gap {
    double distance;   // m; negative when the segment is inside, by how far it must move to leave
    heft_exact normal; // from the shape toward the segment
    heft_exact point;  // on the shape
} heft_gap;

typedef struct heft_facet {
    heft_exact corners[3];
    heft_exact normal; // length 1, by the winding
} heft_facet;

heft_gap heft_gap_to_box(const heft_segment *segment, heft_exact half);
heft_gap heft_gap_to_segment(const heft_segment *segment, const heft_segment *other);

// A segment through the triangle leaves along the face's normal, never sideways into a neighbour.
heft_gap heft_gap_to_facet(const heft_segment *segment, const heft_facet *facet);

// Whether `point` lies over the triangle, or within `slack` m of its edges.
bool heft_facet_covers(const heft_facet *facet, heft_exact point, double slack);

#endif
