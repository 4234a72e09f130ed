#ifndef HEFT_MOVE_SECTIONS_H
#define HEFT_MOVE_SECTIONS_H

#include <heft/field.h>

extern const heft_section heft_motor_section;
extern const heft_section heft_climb_section;

#endif
