#include "core/fields.h"

#include <math.h>
#include <string.h>

// What a file's value is multiplied by to give the def's.
static double field_scale(const heft_field *field) {
    return field->kind == HEFT_FIELD_ANGLE ? 3.14159265358979323846 / 180.0 : 1.0;
}

static bool field_is_float(const heft_field *field) {
    return field->kind == HEFT_FIELD_NUMBER || field->kind == HEFT_FIELD_ANGLE;
}

static double field_load(const heft_field *field, const void *def) {
    const char *place = (const char *)def + field->offset;
    if (field_is_float(field)) {
        float number;
        memcpy(&number, place, sizeof number);
        return (double)number;
    }
    uint32_t whole;
    memcpy(&whole, place, sizeof whole);
    return whole;
}

// A file's value as the def would hold it.
static double field_round(const heft_field *field, double value) {
    return field_is_float(field) ? (double)(float)(value * field_scale(field)) : value;
}

// Compares after rounding, so that each end of the range is inside it.
static bool field_holds(const heft_field *field, double stored) {
    return stored >= field_round(field, field->minimum) &&
           stored <= field_round(field, field->maximum);
}

double heft_field_get(const heft_field *field, const void *def) {
    return field && def ? field_load(field, def) / field_scale(field) : 0.0;
}

heft_status heft_field_set(const heft_field *field, void *def, double value) {
    if (!field || !def) {
        return HEFT_ERROR_NULL;
    }
    if (!isfinite(value)) {
        return HEFT_ERROR_NOT_FINITE;
    }
    if (fabs(value) > 1e30 || !field_holds(field, field_round(field, value))) {
        return HEFT_ERROR_RANGE;
    }
    char *place = (char *)def + field->offset;
    if (field_is_float(field)) {
        const float number = (float)field_round(field, value);
        memcpy(place, &number, sizeof number);
    } else if (value == floor(value)) {
        const uint32_t whole = (uint32_t)value;
        memcpy(place, &whole, sizeof whole);
    } else {
        return HEFT_ERROR_RANGE;
    }
    return HEFT_OK;
}

heft_status heft_section_reset(const heft_section *section, void *def) {
    if (!section || !def) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = HEFT_OK;
    for (uint32_t i = 0; i < section->field_count && status == HEFT_OK; i++) {
        status = heft_field_set(&section->fields[i], def, section->fields[i].initial);
    }
    return status;
}

heft_status heft_section_check(const heft_section *section, const void *def,
                               const heft_field **culprit) {
    if (!section || !def) {
        return HEFT_ERROR_NULL;
    }
    for (uint32_t i = 0; i < section->field_count; i++) {
        const heft_field *field = &section->fields[i];
        if (!field_holds(field, field_load(field, def))) {
            if (culprit) {
                *culprit = field;
            }
            return HEFT_ERROR_DEF;
        }
    }
    return HEFT_OK;
}
