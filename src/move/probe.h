// The world queries of climbing, which draw themselves on the ledge layer.
#ifndef HEFT_MOVE_PROBE_H
#define HEFT_MOVE_PROBE_H

#include "move/mover.h"

typedef struct heft_prober {
    heft_mover mover; // for the character's whole body, which other characters do block
    heft_query query;
    float gap_reach; // m of open gap that an edge is followed across
} heft_prober;

heft_prober heft_prober_make(heft_mover mover, float gap_reach);

bool heft_probe_ray(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *hit);
bool heft_probe_sweep(const heft_prober *prober, heft_capsule capsule, heft_vec3 motion,
                      heft_hit *hit);
// A ray down through `over`, from one height in the world to another.
bool heft_probe_down(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                     heft_hit *hit);
// The same, and true only if what it meets can be stood on.
bool heft_probe_ground(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                       heft_hit *hit);
// The deepest overlap.
bool heft_probe_touch(const heft_prober *prober, heft_capsule capsule, heft_hit *hit);

// Level, to the right of someone who faces a wall with this normal.
static inline heft_vec3 heft_wall_right(heft_vec3 normal) {
    return heft_v3(normal.z, 0.0f, -normal.x);
}

// The yaw of someone who faces a wall with this normal.
static inline float heft_wall_yaw(heft_vec3 normal) {
    return heft_yaw_of(heft_scale(normal, -1.0f));
}

// m by which `point` is farther along the unit vector `way` than `origin` is.
static inline float heft_offset_along(heft_vec3 point, heft_vec3 origin, heft_vec3 way) {
    return heft_dot(heft_subtract(point, origin), way);
}

#endif
