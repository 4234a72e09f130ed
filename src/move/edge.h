// Finds and follows the edge where a wall meets its top.
#ifndef HEFT_MOVE_EDGE_H
#define HEFT_MOVE_EDGE_H

#include "move/mover.h"

#include <heft/ledge.h>

#define HEFT_EDGE_INSET 0.06f // m behind a wall's face at which its top is looked for

typedef struct heft_prober {
    heft_mover mover; // for the character's whole body, which other characters do block
    heft_query query;
} heft_prober;

typedef struct heft_edge {
    heft_body_id body;
    heft_vec3 point;
    heft_vec3 normal; // horizontal, out of the wall
    heft_vec3 top;    // the top face's normal
    uint32_t material, flags;
} heft_edge;

heft_prober heft_prober_make(heft_mover mover);

// Queries that draw themselves.
bool heft_probe_ray(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *hit);
bool heft_probe_sweep(const heft_prober *prober, heft_capsule capsule, heft_vec3 motion,
                      heft_hit *hit);
// A ray down through `over`, from one height in the world to another.
bool heft_probe_down(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                     heft_hit *hit);

// The edge of the top that a ray met, on the wall that passes near `face` and has about `normal`.
// False unless there is a drop before it and room for fingers on it.
bool heft_edge_of_top(const heft_prober *prober, const heft_hit *top, heft_vec3 face,
                      heft_vec3 normal, heft_edge *edge);

// The climbable edge close to a guess.
bool heft_edge_near(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal, heft_edge *edge);

// Moves `edge` along itself, to the right of someone who faces the wall when `distance` is
// positive. Returns the metres that it went before the ledge ended.
float heft_edge_follow(const heft_prober *prober, heft_edge *edge, float distance, bool corners);

// Level, to the right of someone who faces a wall with this normal.
static inline heft_vec3 heft_edge_right(heft_vec3 normal) {
    return heft_v3(normal.z, 0.0f, -normal.x);
}

// The edge alone, with no place to stand or thickness. `refusal` says why there is none.
bool heft_ledge_find(const heft_prober *prober, const heft_ledge_search *search, heft_edge *edge,
                     heft_refusal *refusal);

// Where the character can stand on ground that a ray met, near to it.
bool heft_ledge_footing(heft_prober *prober, const heft_hit *ground, heft_vec3 *stand);
// Where it can stand on a ledge that is `thickness` deep.
bool heft_ledge_stand(heft_prober *prober, const heft_edge *edge, float thickness,
                      heft_vec3 *stand);
// m from the edge to the drop behind it, or 0 when there is none.
float heft_ledge_thickness(const heft_prober *prober, const heft_edge *edge);

#endif
