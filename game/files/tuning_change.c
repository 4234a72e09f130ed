#include "files/tuning_file.h"

#include "files/words.h"

#include <string.h>

#define LONGEST_NAME 128

bool tuning_change_find(tuning_change *change, const char *name, failure *error) {
    const char *dot = strchr(name, '.');
    char section_name[LONGEST_NAME];
    snprintf(section_name, sizeof section_name, "%.*s", dot ? (int)(dot - name) : 0, name);
    for (uint32_t s = 0; dot && (change->section = game_tuning_section(s, &change->offset)); s++) {
        const bool here = words_match(section_name, change->section->name);
        for (uint32_t f = 0; here && f < change->section->field_count; f++) {
            change->field = &change->section->fields[f];
            if (words_match(dot + 1, change->field->name)) {
                return true;
            }
        }
    }
    // A field's own name counts for more than its section's, which is often what is wrong.
    char best[LONGEST_NAME] = "";
    size_t least = SIZE_MAX;
    const heft_section *section;
    for (uint32_t s = 0; (section = game_tuning_section(s, NULL)); s++) {
        nearest_word field = {.word = dot ? dot + 1 : name};
        for (uint32_t f = 0; f < section->field_count; f++) {
            words_offer(&field, section->fields[f].name);
        }
        nearest_word own = {.word = section_name};
        words_offer(&own, section->name);
        const size_t distance = 3 * field.distance + (dot ? own.distance : 0);
        if (field.best && distance < least) {
            least = distance;
            snprintf(best, sizeof best, "%s.%s", section->name, field.best);
        }
    }
    return FAIL(error, "unknown field \"%.80s\"; did you mean \"%s\"?", name, best);
}

static bool read_value(const heft_field *field, const char *text, double *value, failure *error) {
    bool on = false;
    if (field->kind == HEFT_FIELD_SWITCH && words_read_switch(text, &on)) {
        *value = on;
        return true;
    }
    if (field->kind == HEFT_FIELD_CHOICE && !number_scan(text, false, value)) {
        uint32_t index = 0;
        const size_t count = (size_t)field->maximum + 1;
        const bool known = words_choose(text, field->choices, count, "choice", &index, error);
        *value = index;
        return known;
    }
    return number_read(text, field->unit, value, error);
}

// A def of just this field, in which the library can check and round a value.
typedef union lone_def {
    float number;
    uint32_t whole;
} lone_def;

static heft_status store_alone(const heft_field *field, double value, lone_def *def) {
    heft_field alone = *field;
    alone.offset = 0;
    return heft_field_set(&alone, def, value);
}

bool tuning_change_read(tuning_change *change, const char *value, failure *error) {
    const heft_field *field = change->field;
    lone_def def;
    if (!read_value(field, value, &change->value, error)) {
        return false;
    }
    if (store_alone(field, change->value, &def) == HEFT_OK) {
        return true;
    }
    const bool inside = change->value >= field->minimum && change->value <= field->maximum;
    return FAIL(error, "%.40s is %s the range %.7g to %.7g%s%s", value,
                inside ? "not a whole number in" : "outside", field->minimum, field->maximum,
                *field->unit ? " " : "", field->unit);
}

number_text tuning_change_text(const tuning_change *change) {
    const heft_field *field = change->field;
    lone_def def;
    if (store_alone(field, change->value, &def) != HEFT_OK) {
        return number_from_double(change->value);
    }
    if (field->kind == HEFT_FIELD_CHOICE) {
        number_text name;
        snprintf(name.text, sizeof name.text, "%s", field->choices[def.whole]);
        return name;
    }
    if (field->kind == HEFT_FIELD_COUNT || field->kind == HEFT_FIELD_SWITCH) {
        return number_from_double(def.whole);
    }
    return number_from_float(def.number, field->kind == HEFT_FIELD_ANGLE ? RADIANS_A_DEGREE : 1);
}

bool tuning_set(game_tuning *tuning, const char *name, const char *value, failure *error) {
    tuning_change change;
    if (!tuning_change_find(&change, name, error)) {
        return false;
    }
    if (!tuning_change_read(&change, value, error)) {
        failure_prefix(error, "%s", name);
        return false;
    }
    tuning_apply(tuning, &(tuning_changes){.items = &change, .count = 1});
    return true;
}

void tuning_apply(game_tuning *tuning, const tuning_changes *changes) {
    for (uint32_t i = 0; i < changes->count; i++) {
        const tuning_change *change = &changes->items[i];
        heft_field_set(change->field, (char *)tuning + change->offset, change->value);
    }
}

tuning_changes tuning_difference(const game_tuning *from, const game_tuning *to) {
    tuning_changes changes = {0};
    tuning_change change;
    for (uint32_t s = 0; (change.section = game_tuning_section(s, &change.offset)); s++) {
        for (uint32_t f = 0; f < change.section->field_count; f++) {
            change.field = &change.section->fields[f];
            change.value = heft_field_get(change.field, (const char *)to + change.offset);
            if (!from ||
                heft_field_get(change.field, (const char *)from + change.offset) != change.value) {
                *LIST_APPEND(changes) = change;
            }
        }
    }
    return changes;
}
