// The meshes, pieces and crumbs that an edit hands to the host.
#ifndef HEFT_STRUCTURE_REPORT_H
#define HEFT_STRUCTURE_REPORT_H

#include "structure/edit.h"

// Adds the mesh of each section that is dirty.
bool heft_report_sections(heft_edit *edit);

// The mesh of the exposed faces of some chunks, with its bounds. The rest is left zero.
bool heft_report_mesh(heft_edit *edit, const chunks_entry *chunks, uint32_t count,
                      heft_piece *piece);

#endif
