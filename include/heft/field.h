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

// A starting point for tuning. Numbers never change.
typedef enum heft_preset {
    HEFT_PRESET_DEFAULT = 0, // each field's initial value: how Heft 1.0 plays
    HEFT_PRESET_CLASSIC = 1, // the plain form that tutorials teach
    HEFT_PRESET_ACTION = 2,  // everything on: start a new game from this
    HEFT_PRESET_COUNT
} heft_preset;

// A field's value in one preset, where that is not its initial value.
typedef struct heft_preset_value {
    uint32_t preset; // heft_preset
    uint32_t offset; // the field's
    double value;
} heft_preset_value;

// The fields of one def. A host can describe defs of its own in the same way.
typedef struct heft_section {
    const char *name;
    const char *meaning;
    const heft_field *fields;
    uint32_t field_count;
    uint32_t preset_value_count;
    const heft_preset_value *preset_values;
} heft_section;

// Rows for the member `name` of the struct `def`, and a section of them:
//
//     static const heft_field dash_fields[] = {
//         HEFT_NUMBER_ROW(dash_def, speed, 12, 0, 50, "m/s", "Speed of the dash")};
//     static const heft_section dash_section = HEFT_SECTION("dash", "A quick step", dash_fields);
// clang-format off
#define HEFT_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define HEFT_ROW(kind, def, name, initial, low, high, unit, meaning, choices) \
    {#name, unit, meaning, choices, kind, offsetof(def, name), low, high, initial}
#define HEFT_PRESET_ROW(preset, def, name, value) {HEFT_PRESET_##preset, offsetof(def, name), value}
#define HEFT_SECTION(name, meaning, fields) {name, meaning, fields, HEFT_COUNT_OF(fields), 0, NULL}
#define HEFT_SECTION_WITH_PRESETS(name, meaning, fields, values) \
    {name, meaning, fields, HEFT_COUNT_OF(fields), HEFT_COUNT_OF(values), values}
// clang-format on

#define HEFT_NUMBER_ROW(def, name, initial, low, high, unit, meaning) \
    HEFT_ROW(HEFT_FIELD_NUMBER, def, name, initial, low, high, unit, meaning, NULL)
// The values are in degrees; `unit` is "deg" or "deg/s".
#define HEFT_ANGLE_ROW(def, name, initial, low, high, unit, meaning) \
    HEFT_ROW(HEFT_FIELD_ANGLE, def, name, initial, low, high, unit, meaning, NULL)
#define HEFT_COUNT_ROW(def, name, initial, low, high, meaning) \
    HEFT_ROW(HEFT_FIELD_COUNT, def, name, initial, low, high, "", meaning, NULL)
#define HEFT_SWITCH_ROW(def, name, initial, meaning) \
    HEFT_ROW(HEFT_FIELD_SWITCH, def, name, initial, 0, 1, "", meaning, NULL)
#define HEFT_CHOICE_ROW(def, name, initial, choices, meaning)                                   \
    HEFT_ROW(HEFT_FIELD_CHOICE, def, name, initial, 0, HEFT_COUNT_OF(choices) - 1, "", meaning, \
             choices)

// "default", "classic" or "action", or "unknown".
HEFT_API const char *heft_preset_name(uint32_t preset);

// The field of this name, or null.
HEFT_API const heft_field *heft_section_find(const heft_section *section, const char *name);

// 0 when an argument is null.
HEFT_API double heft_field_get(const heft_field *field, const void *def);

// HEFT_ERROR_RANGE outside the field's range, or for a fraction where a whole number belongs.
HEFT_API heft_status heft_field_set(const heft_field *field, void *def, double value);

// Gives every field its initial value.
HEFT_API heft_status heft_section_reset(const heft_section *section, void *def);

// Gives every field its value in a heft_preset. HEFT_ERROR_RANGE for an unknown one.
HEFT_API heft_status heft_section_preset(const heft_section *section, void *def, uint32_t preset);

// HEFT_ERROR_DEF when a field is out of range. `culprit`, if not null, then points to it.
HEFT_API heft_status heft_section_check(const heft_section *section, const void *def,
                                        const heft_field **culprit);

#endif
