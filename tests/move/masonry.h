// Blocks of stone for generated walls: of boxes, or as one real mesh each where the scene has
// meshes.
#ifndef TESTS_MOVE_MASONRY_H
#define TESTS_MOVE_MASONRY_H

#include "support/scene.h"

#include <heft/random.h>

// Its face looks toward +Z. All in metres.
typedef struct stone {
    float left, right, bottom, top;
    float face;  // the z of its face, at its top
    float depth; // behind that
    float bevel; // of its edges: all twelve as a mesh, and the top of its face as boxes
    bool round;  // the bevel is a quarter circle
    float lean;  // that its face is farther out for each metre down
    float rough; // that bumps stand out by, at most
} stone;

// Remembers its bodies, since emptying a world is much quicker than making one.
typedef struct masonry {
    scene *scene;
    heft_random random;
    heft_body_id bodies[512];
    uint32_t count;
} masonry;

// Takes away the last wall, and starts the time and the events afresh.
void masonry_restart(masonry *m, uint64_t seed);
heft_body_id masonry_add(masonry *m, stone block);
heft_body_id masonry_add_mesh(masonry *m, physics_mesh *mesh, heft_transform pose);

float masonry_pick(masonry *m, float low, float high);
bool masonry_chance(masonry *m, float share);

#endif
