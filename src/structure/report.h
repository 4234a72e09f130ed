// The meshes, pieces and crumbs that an edit hands to the host.
#ifndef HEFT_STRUCTURE_REPORT_H
#define HEFT_STRUCTURE_REPORT_H

#include "structure/edit.h"

// Adds the mesh of each section that is dirty.
bool heft_report_sections(heft_edit *edit);

// The mesh of the exposed faces of some chunks, with its bounds. The rest is left zero.
bool heft_report_mesh(heft_edit *edit, const chunks_entry *chunks, uint32_t count,
                      heft_piece *piece);

// Whether a triangle of a face is worth drawing: rounding may have made two corners one.
static inline bool report_shows(const chunk_arrays *arrays, const chunk_face *face,
                                uint32_t triangle) {
    const heft_vec3 a = chunks_corner(arrays, face, triangle, 0);
    const heft_vec3 b = chunks_corner(arrays, face, triangle, 1);
    const heft_vec3 c = chunks_corner(arrays, face, triangle, 2);
    return !order_same_position(a, b) && !order_same_position(b, c) && !order_same_position(c, a);
}

#endif
