#include <heft/field.h>
#include <heft/tuning.h>

#include <string.h>

// Each member of heft_tuning, in the order that files and panels show them.
// clang-format off
#define TUNING_MEMBERS(X) \
    X(player) X(motor) X(climb) X(camera) X(axe) X(bow) X(gun) X(shake) X(stats) X(vitals) \
    X(fracture) X(animator)
// clang-format on

#define TUNING_DECLARE(name) extern const heft_section heft_##name##_section;
#define TUNING_ENTRY(name) {&heft_##name##_section, offsetof(heft_tuning, name)},

TUNING_MEMBERS(TUNING_DECLARE)

static const struct {
    const heft_section *section;
    size_t offset;
} tuning_table[] = {TUNING_MEMBERS(TUNING_ENTRY)};

heft_tuning heft_tuning_preset(uint32_t preset) {
    heft_tuning tuning = {0};
    for (uint32_t i = 0; i < HEFT_COUNT_OF(tuning_table); i++) {
        heft_section_preset(tuning_table[i].section, (char *)&tuning + tuning_table[i].offset,
                            preset < HEFT_PRESET_COUNT ? preset : HEFT_PRESET_DEFAULT);
    }
    return tuning;
}

heft_tuning heft_tuning_default(void) {
    return heft_tuning_preset(HEFT_PRESET_DEFAULT);
}

static const heft_field *tuning_find(const char *name, size_t *offset) {
    for (uint32_t i = 0; i < HEFT_COUNT_OF(tuning_table); i++) {
        const heft_section *section = tuning_table[i].section;
        const size_t length = strlen(section->name);
        if (strncmp(name, section->name, length) == 0 && name[length] == '.') {
            *offset = tuning_table[i].offset;
            return heft_section_find(section, name + length + 1);
        }
    }
    return NULL;
}

heft_status heft_tuning_set(heft_tuning *tuning, const char *name, double value) {
    if (!tuning || !name) {
        return HEFT_ERROR_NULL;
    }
    size_t offset = 0;
    const heft_field *field = tuning_find(name, &offset);
    return field ? heft_field_set(field, (char *)tuning + offset, value) : HEFT_ERROR_INDEX;
}

heft_status heft_tuning_get(const heft_tuning *tuning, const char *name, double *value) {
    if (!tuning || !name || !value) {
        return HEFT_ERROR_NULL;
    }
    size_t offset = 0;
    const heft_field *field = tuning_find(name, &offset);
    if (!field) {
        return HEFT_ERROR_INDEX;
    }
    *value = heft_field_get(field, (const char *)tuning + offset);
    return HEFT_OK;
}

const heft_section *heft_tuning_section(uint32_t index, size_t *offset) {
    if (index >= HEFT_COUNT_OF(tuning_table)) {
        return NULL;
    }
    if (offset) {
        *offset = tuning_table[index].offset;
    }
    return tuning_table[index].section;
}

heft_status heft_tuning_check(const heft_tuning *tuning, const heft_section **section,
                              const heft_field **field) {
    if (!tuning) {
        return HEFT_ERROR_NULL;
    }
    for (uint32_t i = 0; i < HEFT_COUNT_OF(tuning_table); i++) {
        const void *def = (const char *)tuning + tuning_table[i].offset;
        if (heft_section_check(tuning_table[i].section, def, field) != HEFT_OK) {
            if (section) {
                *section = tuning_table[i].section;
            }
            return HEFT_ERROR_DEF;
        }
    }
    return HEFT_OK;
}
