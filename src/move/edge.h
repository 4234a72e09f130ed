// Finds and follows the edge where a wall meets its top.
#ifndef HEFT_MOVE_EDGE_H
#define HEFT_MOVE_EDGE_H

#include "move/probe.h"

#define HEFT_EDGE_INSET 0.06f   // m behind a wall's face at which its top is looked for
#define HEFT_EDGE_FEELER 0.02f  // m, the radius of the sphere that feels for a face
#define HEFT_EDGE_STRAIGHT 0.8f // the cosine of the sharpest bend that is no corner

typedef struct heft_edge {
    heft_body_id body;
    heft_vec3 point;
    heft_vec3 normal; // horizontal, out of the wall
    heft_vec3 top;    // the top face's normal
    uint32_t material, flags;
} heft_edge;

// Where a hit is, with no top.
heft_edge heft_edge_at_hit(const heft_hit *hit);

// Feels for a face along `motion`, just under the height of `from`. Its normal is made level.
bool heft_edge_feel(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *face);

// The edge of the top that a ray met, about `inset` metres out along `normal`. False unless there
// is a drop before it and room for fingers on it.
bool heft_edge_of_top(const heft_prober *prober, const heft_hit *top, float inset, heft_vec3 normal,
                      heft_edge *edge);

// The climbable edge close to a guess.
bool heft_edge_near(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal, heft_edge *edge);
// The same, as far from the guess as a neighbouring block's edge may be. It must face the same way.
bool heft_edge_around(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal,
                      heft_edge *edge);

// Moves `edge` along itself, to the right of someone who faces the wall when `distance` is
// positive, and returns the metres that it went. That is less where the ledge ends, and up to
// `overshoot` more where `distance` ends in a gap.
float heft_edge_follow(const heft_prober *prober, heft_edge *edge, float distance, float overshoot,
                       bool corners);

#endif
