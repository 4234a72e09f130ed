#include <heft/field.h>
#include <heft/tuning.h>

#include <string.h>

// Each member of heft_tuning, in the order that files and panels show them.
// clang-format off
#define TUNING_MEMBERS(X) \
    X(player) X(motor) X(climb) X(camera) X(axe) X(bow) X(gun) X(shake) X(stats) X(vitals) \
    X(fracture) X(animator) X(melee) X(structure)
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

const heft_section *heft_tuning_find_section(const char *name) {
    for (uint32_t i = 0; name && i < HEFT_COUNT_OF(tuning_table); i++) {
        if (strcmp(name, tuning_table[i].section->name) == 0) {
            return tuning_table[i].section;
        }
    }
    return NULL;
}

// An array of defs of one type.
typedef struct tuning_defs {
    const heft_section *section;
    const void *first;
    size_t size; // of each
    uint32_t count, most;
} tuning_defs;

static heft_status tuning_check_defs(tuning_defs defs, const heft_section **section,
                                     const heft_field **field) {
    const heft_field *culprit = NULL;
    heft_status status = defs.count <= defs.most ? HEFT_OK : HEFT_ERROR_DEF;
    for (uint32_t i = 0; status == HEFT_OK && i < defs.count; i++) {
        status =
            heft_section_check(defs.section, (const char *)defs.first + i * defs.size, &culprit);
    }
    if (status != HEFT_OK && section) {
        *section = culprit ? defs.section : NULL;
    }
    if (status != HEFT_OK && field) {
        *field = culprit;
    }
    return status;
}

heft_status heft_tuning_check(const heft_tuning *tuning, const heft_section **section,
                              const heft_field **field) {
    if (!tuning) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = HEFT_OK;
    for (uint32_t i = 0; status == HEFT_OK && i < HEFT_COUNT_OF(tuning_table); i++) {
        const void *def = (const char *)tuning + tuning_table[i].offset;
        status =
            tuning_check_defs((tuning_defs){tuning_table[i].section, def, 0, 1, 1}, section, field);
    }
    const heft_loadout *extra = &tuning->loadout;
    const heft_ability_set *own = &tuning->abilities;
    const tuning_defs arrays[] = {
        {&heft_axe_section, extra->axes, sizeof *extra->axes, extra->axe_count,
         HEFT_MAX_EXTRA_WEAPONS},
        {&heft_bow_section, extra->bows, sizeof *extra->bows, extra->bow_count,
         HEFT_MAX_EXTRA_WEAPONS},
        {&heft_gun_section, extra->guns, sizeof *extra->guns, extra->gun_count,
         HEFT_MAX_EXTRA_WEAPONS},
        {heft_ability_section(), own->items, sizeof *own->items, own->count, HEFT_MAX_ABILITIES}};
    for (uint32_t i = 0; status == HEFT_OK && i < HEFT_COUNT_OF(arrays); i++) {
        status = tuning_check_defs(arrays[i], section, field);
    }
    return status;
}
