// Cuts a solid in two along a plane, and carries any data of its vertices over to the halves.
//
// Each vertex of a slice's piece says which vertices of the mesh it is a blend of. So a second set
// of UVs, tangents, morph targets and bone weights all come through, and a sliced character still
// animates. To slice it in a pose, prepare the posed mesh and carry its bind positions.
#ifndef HEFT_SLICE_H
#define HEFT_SLICE_H

#include "fracture.h"

#define HEFT_MAX_INFLUENCES 8u

// Cuts along the plane through the blow's `point`, and caps both sides. Pieces behind the plane
// have `cell` 0, and those that `normal` points to have 1. A side gives a piece for each separate
// chunk, and none if the plane misses. The blow's `grain` and `sites` are not used.
//
// It fails as heft_fracture does, and with HEFT_ERROR_RANGE for a normal of length 0.
HEFT_API heft_status heft_slice(const heft_solid *solid, const heft_fracture_def *def,
                                const heft_fracture_input *blow, heft_vec3 normal,
                                const heft_allocator *allocator, heft_debris **debris);

// Blends `float_count` floats a vertex, from `data` of the mesh's `vertex_count` vertices, into
// `carried`, which is packed and has room for those of the piece's vertices. A cap takes the values
// on its rim. HEFT_ERROR_STATE for a piece that is not from a slice, and HEFT_ERROR_INDEX when the
// mesh had more vertices.
HEFT_API heft_status heft_slice_carry(const heft_piece *piece, heft_stream data,
                                      uint32_t float_count, uint32_t vertex_count, float *carried);

// A view of a mesh's bone weights.
typedef struct heft_bone_weights {
    heft_stream joints;  // `influences` unsigned integers
    heft_stream weights; // `influences` floats
    uint32_t joint_size; // bytes: 1, 2 or 4, and 0 means 2
    uint32_t influences; // up to HEFT_MAX_INFLUENCES, and 0 means 4
    uint32_t vertex_count;
} heft_bone_weights;

// The same for bone weights, which are blended joint by joint. A new vertex keeps its heaviest
// joints, with weights that sum to 1. `joints` and `weights` are packed, in the view's types.
HEFT_API heft_status heft_slice_carry_skin(const heft_piece *piece, const heft_bone_weights *skin,
                                           void *joints, float *weights);

#endif
