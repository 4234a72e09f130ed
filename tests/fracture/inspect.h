// Checks pieces from their arrays alone, as a host would see them.
#ifndef TESTS_FRACTURE_INSPECT_H
#define TESTS_FRACTURE_INSPECT_H

#include <heft/fracture.h>

typedef struct inspection {
    const char *fault; // the first promise that is broken, or null
    double volume, area;
    double cut_area;    // of triangles with HEFT_CUT_MATERIAL
    double folded_area; // of those among them that face against their normals
} inspection;

inspection inspect_piece(const heft_piece *piece);

// The sums over the pieces in one cell, or in every cell.
#define INSPECT_EVERY_CELL UINT32_MAX
inspection inspect_cell(const heft_debris *debris, uint32_t cell);

// Of every number in the pieces.
uint64_t inspect_hash(const heft_debris *debris);

#endif
