// Every def in one struct, and the table that describes it.
#ifndef HEFT_TUNING_H
#define HEFT_TUNING_H

#include "field.h"

// What belongs to no single mechanic.
typedef struct heft_player_def {
    float health; // at the start
    float poise;  // taken before a stagger
} heft_player_def;

typedef struct heft_tuning {
    heft_player_def player;
} heft_tuning;

HEFT_API heft_tuning heft_tuning_default(void);

// The sections in order, then null. `offset`, if not null, gets the place of the section's def in
// a heft_tuning, in bytes.
HEFT_API const heft_section *heft_tuning_section(uint32_t index, size_t *offset);

// HEFT_ERROR_DEF when a field is out of range. `section` and `field`, if not null, then name it.
HEFT_API heft_status heft_tuning_check(const heft_tuning *tuning, const heft_section **section,
                                       const heft_field **field);

#endif
