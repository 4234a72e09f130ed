#ifndef GAME_BASE_TUNING_ROW_H
#define GAME_BASE_TUNING_ROW_H

#include <heft/field.h>

// A heft_field for the member `name` of the struct `def`. `kind` is NUMBER, ANGLE, COUNT or SWITCH.
// clang-format off
#define TUNING_ROW(kind, def, name, initial, low, high, unit, meaning) \
    {#name, unit, meaning, NULL, HEFT_FIELD_##kind, offsetof(def, name), low, high, initial}
// clang-format on

#endif
