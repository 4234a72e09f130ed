#ifndef HEFT_FRACTURE_DEF_H
#define HEFT_FRACTURE_DEF_H

#include <heft/field.h>

extern const heft_section heft_fracture_section;

#endif
