#include <heft/field.h>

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
    const double scale = field_scale(field);
    if (stored >= field->minimum * scale && stored <= field->maximum * scale) {
        return true; // nearly always, and rounding cannot change that
    }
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

const char *heft_preset_name(uint32_t preset) {
    static const char *const names[HEFT_PRESET_COUNT] = {"default", "classic", "action"};
    return preset < HEFT_PRESET_COUNT ? names[preset] : "unknown";
}

const heft_field *heft_section_find(const heft_section *section, const char *name) {
    for (uint32_t i = 0; section && name && i < section->field_count; i++) {
        if (strcmp(name, section->fields[i].name) == 0) {
            return &section->fields[i];
        }
    }
    return NULL;
}

static double field_in_preset(const heft_section *section, const heft_field *field,
                              uint32_t preset) {
    for (uint32_t i = 0; i < section->preset_value_count; i++) {
        const heft_preset_value *row = &section->preset_values[i];
        if (row->preset == preset && row->offset == field->offset) {
            return row->value;
        }
    }
    return field->initial;
}

heft_status heft_section_preset(const heft_section *section, void *def, uint32_t preset) {
    if (!section || !def) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = preset < HEFT_PRESET_COUNT ? HEFT_OK : HEFT_ERROR_RANGE;
    for (uint32_t i = 0; i < section->field_count && status == HEFT_OK; i++) {
        const heft_field *field = &section->fields[i];
        status = heft_field_set(field, def, field_in_preset(section, field, preset));
    }
    return status;
}

heft_status heft_section_reset(const heft_section *section, void *def) {
    return heft_section_preset(section, def, HEFT_PRESET_DEFAULT);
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
