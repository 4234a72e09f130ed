// Moves an upright capsule through the world.
//
// A move is never longer than half the radius, so it cannot cross a wall. The capsule is put at the
// move's end, and one contact query with a wider capsule gives the distance to all that is near.
// The tangent plane at a contact never overstates the room beside a convex shape or a triangle, so
// a shift that satisfies all the planes is safe with no second look. Most ticks need that one
// query.
#ifndef HEFT_MOVE_MOVER_H
#define HEFT_MOVE_MOVER_H

#include "core/vector.h"
#include "move/planes.h"

#include <heft/motor.h>

#define HEFT_MOVER_SKIN 0.0005f // m kept between the capsule and everything
#define HEFT_MOVER_STRIDE 0.5f  // the longest move, in radii
#define HEFT_MOVER_CONTACTS 16
#define HEFT_MOVER_DEBRIS 4
#define HEFT_MOVER_PUSHABLES 2

typedef struct heft_mover {
    const heft_context *context;
    heft_query query;
    float radius, height, step_height; // m
    float least_up;                    // the normal's height on the steepest walkable ground
    heft_hit debris[HEFT_MOVER_DEBRIS];
    heft_hit pushables[HEFT_MOVER_PUSHABLES]; // one contact of each body
    uint32_t debris_count, pushable_count;    // touched so far
} heft_mover;

// Deepest first. A hit's depth is negative across a gap.
typedef struct heft_nearby {
    heft_hit hits[HEFT_MOVER_CONTACTS];
    uint32_t count;
    float reach; // m that the capsule can shift without meeting anything else
} heft_nearby;

typedef struct heft_moved {
    heft_hit ground; // when `grounded`
    heft_vec3 feet;
    bool grounded;
    bool deflected; // the result depends on the move's length, so shorter moves are more exact
    bool bumped;    // against a ceiling
} heft_moved;

// Passes through debris, and notes what it touches of it.
heft_mover heft_mover_make(const heft_context *context, float radius, float height,
                           float step_height, float max_slope);
// With the size that the motor has now.
heft_mover heft_mover_of_motor(const heft_context *context, const heft_motor *motor,
                               const heft_motor_def *def);

// The capsule on `feet`, with its radius changed by `growth`.
heft_capsule heft_mover_capsule(const heft_mover *mover, heft_vec3 feet, float growth);

void heft_mover_look(heft_mover *mover, heft_vec3 feet, heft_nearby *nearby);

// Sweeps a capsule that is `shrink` thinner, since a sweep must not start in contact.
bool heft_mover_sweep(const heft_mover *mover, heft_vec3 feet, heft_vec3 motion, float shrink,
                      heft_hit *hit);

// Pushes the capsule out of what it overlaps. False, with `feet` unchanged, when there is no room.
bool heft_mover_free(heft_mover *mover, heft_vec3 *feet);

// The same, at an unchanged height.
bool heft_mover_free_sideways(heft_mover *mover, heft_vec3 *feet);

// Puts a crushed capsule on the nearest free spot that lies behind no wall.
bool heft_mover_squeeze_out(heft_mover *mover, heft_vec3 *feet);

// Whether steep faces hold the capsule up between them, once it has shifted by `shift`.
bool heft_mover_is_cradled(const heft_mover *mover, const heft_nearby *nearby, heft_vec3 shift,
                           heft_hit *ground);

// A horizontal move along the ground, which has `normal` at the start. False when it finds no room.
bool heft_mover_walk(heft_mover *mover, heft_vec3 feet, heft_vec3 normal, heft_vec3 motion,
                     heft_moved *moved);

// A move through the air, which ends on the ground only if `may_land`. False when it finds no room.
bool heft_mover_fly(heft_mover *mover, heft_vec3 feet, heft_vec3 motion, bool may_land,
                    heft_moved *moved);

// m that ground with this normal rises over a horizontal `motion`.
float heft_mover_rise(const heft_mover *mover, heft_vec3 normal, heft_vec3 motion);

static inline bool heft_mover_can_stand(const heft_mover *mover, const heft_hit *hit) {
    return hit->normal.y >= mover->least_up && !(hit->flags & HEFT_BODY_CHARACTER);
}

static inline heft_vec3 heft_heading(heft_vec3 v) {
    return heft_normalize(heft_flatten(v));
}

#endif
