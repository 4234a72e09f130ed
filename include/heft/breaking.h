// From a weapon's hit on a body to pieces in the host's physics world:
//
//     heft_breakage_blow    the hit, in the mesh's coordinates, for heft_fracture or heft_slice
//     heft_breakage_slice   or the halves that a heavy attack leaves
//     heft_breakage_body    each piece as a rigid body to create
//     heft_breakage_pass    moves the axes and arrows that were stuck in the body to its pieces
//     heft_debris_flags     each tick after that: whether shots still pass through a piece
//
// examples/jolt_break.cpp does all of it on Jolt.
#ifndef HEFT_BREAKING_H
#define HEFT_BREAKING_H

#include "axe.h"
#include "bow.h"
#include "fracture.h"

#define HEFT_DEBRIS_FRESH_TIME 0.5f  // s for which shots pass through any new piece
#define HEFT_DEBRIS_TARGET_SIZE 0.3f // m: a piece smaller than a cube this wide is never hit
#define HEFT_DEBRIS_PIECES 6u        // enough to break a piece into, when it is hit in turn

// The body that breaks, as it is at the hit.
typedef struct heft_breakage {
    heft_body_id body;
    heft_transform pose; // of its mesh in the world; a zero rotation is none
    heft_vec3 velocity;  // m/s of the pose's origin, which the pieces inherit
    heft_vec3 spin;      // rad/s in the world, likewise
    float lift;          // the share of a piece's launch speed that is added along +Y
} heft_breakage;

// A rigid body whose origin is its centre of mass.
typedef struct heft_piece_body {
    heft_transform pose;      // in the world. Draw the piece's vertices less its `centre` here
    heft_vec3 velocity;       // m/s in the world
    heft_vec3 spin;           // rad/s in the world
    float mass;               // kg
    heft_inertia inertia;     // in the body's frame
    heft_vec3 moments;        // kg m^2: the same inertia, about the principal axes
    heft_quat principal_axes; // turns X, Y and Z onto those axes, in the body's frame
    uint32_t flags;           // heft_body_flag bits to start with
    uint32_t hull_count;      // at least 1
    uint32_t hull_starts[HEFT_MAX_HULLS + 1]; // hull i has the points from [i] up to [i + 1]
    heft_vec3 points[HEFT_MAX_HULLS * HEFT_MAX_HULL_POINTS]; // m, in the body's frame
} heft_piece_body;

// Any axes and arrows that may be stuck in the body. Those that are not are left alone.
typedef struct heft_stuck_weapons {
    heft_axe *axes;
    heft_arrow *arrows;
    uint32_t axe_count;
    uint32_t arrow_count;
} heft_stuck_weapons;

// An ordinary blow, seeded by the event's `id`, so that a rollback breaks the same way again.
// It is zero when an argument is null.
HEFT_API heft_fracture_input heft_breakage_blow(const heft_breakage *breakage,
                                                const heft_event *hit);

// Slices along the path of the axe's heavy attack: the plane of the blade's motion and of the arm,
// which starts at `shoulder` in the world. The halves slide apart instead of flying. `*halves` is
// null for any other hit, or if the blade only grazes the solid: then burst it instead.
// It fails as heft_slice does.
HEFT_API heft_status heft_breakage_slice(const heft_solid *solid, const heft_fracture_def *def,
                                         const heft_breakage *breakage, const heft_event *hit,
                                         heft_vec3 shoulder, const heft_allocator *allocator,
                                         heft_debris **halves);

// Fails with HEFT_ERROR_NULL, _NOT_FINITE or _RANGE.
HEFT_API heft_status heft_breakage_body(const heft_breakage *breakage, const heft_piece *piece,
                                        heft_piece_body *body);

// Call it once the pieces' bodies are in the context's world: `bodies[i]` is that of `pieces[i]`,
// or 0 for a piece that got none. Each weapon goes to the piece that holds its edge or tip, or else
// to the nearest. If that piece has no body, the weapon falls in its next step.
HEFT_API heft_status heft_breakage_pass(const heft_breakage *breakage, const heft_piece *pieces,
                                        const heft_body_id *bodies, uint32_t piece_count,
                                        const heft_stuck_weapons *weapons,
                                        const heft_context *context);

// The heft_body_flag bits of a piece of `volume` m^3, `age` s after its break. Shots pass through
// it while it is fresh, so that one blow is one break at any tick rate, and for good if it is
// smaller than a cube `target_size` m wide (0 means HEFT_DEBRIS_TARGET_SIZE). Otherwise it is
// breakable. Add HEFT_BODY_SOFT yourself if arrows stick in it.
HEFT_API uint32_t heft_debris_flags(float volume, float age, float target_size);

#endif
