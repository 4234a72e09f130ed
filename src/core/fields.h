// Rows of the tuning table. Each mechanic keeps its rows beside its code; tuning.c lists them.
#ifndef HEFT_CORE_FIELDS_H
#define HEFT_CORE_FIELDS_H

#include <heft/field.h>

#define HEFT_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// clang-format off
#define HEFT_ROW(kind, def, name, initial, low, high, unit, meaning, choices) \
    {#name, unit, meaning, choices, kind, offsetof(def, name), low, high, initial}
#define HEFT_SECTION(name, meaning, fields) {name, meaning, fields, HEFT_COUNT_OF(fields)}
// clang-format on

#define HEFT_NUMBER(def, name, initial, low, high, unit, meaning) \
    HEFT_ROW(HEFT_FIELD_NUMBER, def, name, initial, low, high, unit, meaning, NULL)
// The values are in degrees; `unit` is "deg" or "deg/s".
#define HEFT_ANGLE(def, name, initial, low, high, unit, meaning) \
    HEFT_ROW(HEFT_FIELD_ANGLE, def, name, initial, low, high, unit, meaning, NULL)
#define HEFT_COUNT(def, name, initial, low, high, meaning) \
    HEFT_ROW(HEFT_FIELD_COUNT, def, name, initial, low, high, "", meaning, NULL)
#define HEFT_SWITCH(def, name, initial, meaning) \
    HEFT_ROW(HEFT_FIELD_SWITCH, def, name, initial, 0, 1, "", meaning, NULL)
#define HEFT_CHOICE(def, name, initial, choices, meaning)                                       \
    HEFT_ROW(HEFT_FIELD_CHOICE, def, name, initial, 0, HEFT_COUNT_OF(choices) - 1, "", meaning, \
             choices)

#endif
