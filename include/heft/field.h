// Describes the fields of a def, for validation, files, panels and reference pages.
#ifndef HEFT_FIELD_H
#define HEFT_FIELD_H

#include "base.h"

typedef enum heft_field_kind {
    HEFT_FIELD_NUMBER = 0, // float
    HEFT_FIELD_ANGLE = 1,  // float: radians in the def, degrees everywhere in this header
    HEFT_FIELD_COUNT = 2,  // uint32_t
    HEFT_FIELD_SWITCH = 3, // uint32_t, 0 or 1
    HEFT_FIELD_CHOICE = 4, // uint32_t, an index into `choices`
} heft_field_kind;

typedef struct heft_field {
    const char *name;
    const char *unit;           // empty for a plain number
    const char *meaning;        // one line
    const char *const *choices; // `maximum` + 1 names, or null
    uint32_t kind;              // heft_field_kind
    uint32_t offset;            // bytes into the def
    double minimum, maximum, initial;
} heft_field;

// The fields of one def. A host can describe defs of its own in the same way.
typedef struct heft_section {
    const char *name;
    const char *meaning;
    const heft_field *fields;
    uint32_t field_count;
} heft_section;

// 0 when an argument is null.
HEFT_API double heft_field_get(const heft_field *field, const void *def);

// HEFT_ERROR_RANGE outside the field's range, or for a fraction where a whole number belongs.
HEFT_API heft_status heft_field_set(const heft_field *field, void *def, double value);

// Gives every field its initial value.
HEFT_API heft_status heft_section_reset(const heft_section *section, void *def);

// HEFT_ERROR_DEF when a field is out of range. `culprit`, if not null, then points to it.
HEFT_API heft_status heft_section_check(const heft_section *section, const void *def,
                                        const heft_field **culprit);

#endif
