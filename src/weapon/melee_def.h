#ifndef HEFT_WEAPON_MELEE_DEF_H
#define HEFT_WEAPON_MELEE_DEF_H

#include <heft/field.h>
#include <heft/melee.h>

// The rows of heft_melee_section that belong to no move.
extern const heft_section heft_melee_common_section;

// Every one of the def's moves, those with no rows in the tuning table too.
heft_status heft_melee_check_moves(const heft_melee_def *def);

#endif
