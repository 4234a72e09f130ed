// The work of `heft fracture`: from one mesh to those of its pieces, with the library's times.
#ifndef GAME_CLI_CUTTING_H
#define GAME_CLI_CUTTING_H

#include "files/pieces.h"

typedef struct cutting_plan {
    heft_fracture_def def;
    heft_fracture_input blow;
    heft_vec3 normal; // of a slice; otherwise zero
    heft_structure_def structure;
    const pieces_hit *hits; // dealt to a structure, in place of the blow; or null
    uint32_t hit_count;
    uint64_t repeat;
} cutting_plan;

typedef struct cutting_result {
    LIST(mesh) meshes; // the pieces, then what stands. Cut faces have HEFT_CUT_MATERIAL
    uint32_t piece_count;
    double volume, standing_volume; // m^3
    uint32_t standing_triangles, colliders;
    heft_repairs repairs;
    double prepare_time, cut_time, worst_hit_time; // s; the cut's is of all hits together
} cutting_result;

// The result is to be freed even after a failure.
bool cutting_run(const cutting_plan *plan, const mesh *source, cutting_result *result,
                 failure *error);
void cutting_free(cutting_result *result);

#endif
