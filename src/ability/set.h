#ifndef HEFT_ABILITY_SET_H
#define HEFT_ABILITY_SET_H

#include <heft/ability.h>

// HEFT_ERROR_DEF when there are too many abilities, or a number of one is out of range.
heft_status heft_ability_set_check(const heft_ability_set *set);

#endif
