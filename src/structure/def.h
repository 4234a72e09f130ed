#ifndef HEFT_STRUCTURE_DEF_H
#define HEFT_STRUCTURE_DEF_H

#include <heft/field.h>
#include <heft/structure.h>

extern const heft_section heft_structure_section;

// Gives their defaults to the fields for which 0 has no meaning of its own.
heft_structure_def heft_structure_fill_def(heft_structure_def def);

#endif
