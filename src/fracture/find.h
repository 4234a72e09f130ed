// Which piece holds a point.
#ifndef HEFT_FRACTURE_FIND_H
#define HEFT_FRACTURE_FIND_H

#include <heft/fracture.h>

// The index of the piece that holds `point`, or else of the nearest.
uint32_t heft_pieces_find(const heft_piece *pieces, uint32_t count, heft_vec3 point);

#endif
