#ifndef HEFT_MOVE_PLANES_H
#define HEFT_MOVE_PLANES_H

#include <heft/math.h>

// m of overlap that rounding explains.
#define HEFT_PLANE_SLACK 2e-5f

// Asks for a shift of at least `depth` along the unit `normal`. A negative depth is a gap.
typedef struct heft_plane {
    heft_vec3 normal;
    float depth;
} heft_plane;

// The shortest shift that satisfies every plane, or false when none does. It is exact, so a capsule
// pressed into a corner ends on the same spot on every tick.
bool heft_planes_solve(const heft_plane *planes, uint32_t count, heft_vec3 *shift);

#endif
