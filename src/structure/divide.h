// From a solid to the chunks of a new structure.
#ifndef HEFT_STRUCTURE_DIVIDE_H
#define HEFT_STRUCTURE_DIVIDE_H

#include "structure/edit.h"

// Fills an empty edit, and the structure's skins. `*sites` gets the site of each slot's cell.
heft_status heft_divide(heft_edit *edit, const heft_solid *solid, heft_vec3 **sites);

#endif
