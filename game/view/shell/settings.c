#include "view/shell/settings.h"

#include "base/memory.h"
#include "files/output.h"

#include <errno.h>
#include <jansson.h>
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

static const char *const quality_names[] = {"automatic", "low", "medium", "high"};
static const char *const device_keys[DEVICE_COUNT] = {"keys", "pad"};

// clang-format off
#define ROW(kind, name, initial, low, high, unit, choices, title) \
    {#name, unit, title, choices, HEFT_FIELD_##kind, offsetof(settings, name), low, high, initial}
// clang-format on

static const heft_field fields[] = {
    ROW(NUMBER, mouse_sensitivity, 1, 0.1, 4, "", NULL, "Mouse sensitivity"),
    ROW(NUMBER, pad_sensitivity, 1, 0.25, 2.5, "", NULL, "Stick sensitivity"),
    ROW(SWITCH, invert_look, 0, 0, 1, "", NULL, "Inverted look"),
    ROW(ANGLE, field_of_view, 60, 40, 100, "\xC2\xB0", NULL, "Field of view"),
    ROW(COUNT, shake, 100, 0, 200, "%", NULL, "Shake strength"),
    ROW(COUNT, rumble, 100, 0, 100, "%", NULL, "Rumble"),
    ROW(COUNT, volume, 80, 0, 100, "%", NULL, "Volume"),
    ROW(SWITCH, full_screen, 0, 0, 1, "", NULL, "Full screen"),
    ROW(CHOICE, quality, QUALITY_AUTOMATIC, 0, 3, "", quality_names, "Graphics quality"),
    ROW(SWITCH, show_controls, 0, 0, 1, "", NULL, "List of controls"),
};

const heft_section settings_section = HEFT_SECTION("settings", "The pause menu", fields);

settings settings_default(void) {
    settings values = {.bindings = bindings_default()};
    heft_section_reset(&settings_section, &values);
    return values;
}

bool settings_equal(const settings *a, const settings *b) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (heft_field_get(&fields[i], a) != heft_field_get(&fields[i], b)) {
            return false;
        }
    }
    return memcmp(&a->bindings, &b->bindings, sizeof a->bindings) == 0;
}

char *settings_path(void) {
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    char path[PATH_MAX];
    if (folder && *folder) {
        snprintf(path, sizeof path, "%s/heft/settings.json", folder);
    } else if (home && *home) {
        snprintf(path, sizeof path, "%s/.config/heft/settings.json", home);
    } else {
        return NULL;
    }
    return memory_copy_text(path);
}

// NaN, which no field takes, for a value of the wrong type.
static double read_value(const heft_field *field, const json_t *value) {
    if (field->kind == HEFT_FIELD_SWITCH) {
        return json_is_boolean(value) ? (double)json_is_true(value) : (double)NAN;
    }
    for (int i = 0; field->choices && json_is_string(value) && i <= field->maximum; i++) {
        if (SDL_strcasecmp(field->choices[i], json_string_value(value)) == 0) {
            return i;
        }
    }
    return json_is_number(value) && !field->choices ? json_number_value(value) : (double)NAN;
}

static bool read_field(settings *out, const char *name, const json_t *value, failure *error) {
    const heft_field *field = fields;
    while (field < fields + COUNT_OF(fields) && strcmp(field->name, name) != 0) {
        field++;
    }
    if (field == fields + COUNT_OF(fields)) {
        return FAIL(error, "there is no setting '%s'", name);
    }
    if (heft_field_set(field, out, read_value(field, value)) == HEFT_OK) {
        return true;
    }
    if (field->kind == HEFT_FIELD_SWITCH || field->kind == HEFT_FIELD_CHOICE) {
        return FAIL(error, "'%s' must be %s", name,
                    field->choices ? "automatic, low, medium or high" : "true or false");
    }
    return FAIL(error, "'%s' must be a%s number from %g to %g", name,
                field->kind == HEFT_FIELD_COUNT ? " whole" : "", field->minimum, field->maximum);
}

static bool read_bindings(bindings *out, device on, json_t *table, failure *error) {
    if (!json_is_object(table)) {
        return FAIL(error, "'%s' must be an object", device_keys[on]);
    }
    const char *name;
    json_t *value;
    json_object_foreach(table, name, value) {
        action what = 0;
        while (what < ACTION_COUNT && strcmp(action_name(what), name) != 0) {
            what++;
        }
        if (what == ACTION_COUNT) {
            return FAIL(error, "%s: there is no action '%s'", device_keys[on], name);
        }
        const char *key = json_is_string(value) ? json_string_value(value) : "";
        if (!bindings_set(out, what, binding_from_name(key, on))) {
            return FAIL(error, "%s: '%s' cannot be bound to '%s'", device_keys[on], name, key);
        }
    }
    return true;
}

static bool read_settings(settings *out, json_t *root, failure *error) {
    if (!json_is_object(root)) {
        return FAIL(error, "the settings must be an object");
    }
    const char *name;
    json_t *value;
    json_object_foreach(root, name, value) {
        const device on = strcmp(name, device_keys[DEVICE_PAD]) == 0 ? DEVICE_PAD : DEVICE_DESK;
        if (!(strcmp(name, device_keys[on]) == 0 ? read_bindings(&out->bindings, on, value, error)
                                                 : read_field(out, name, value, error))) {
            return false;
        }
    }
    return true;
}

bool settings_load(settings *out, const char *path, failure *error) {
    *out = settings_default();
    if (access(path, R_OK) != 0) {
        return errno == ENOENT || FAIL(error, "%s: %s", path, strerror(errno));
    }
    json_error_t mistake;
    json_t *root = json_load_file(path, JSON_REJECT_DUPLICATES, &mistake);
    if (!root) {
        return FAIL(error, "%s:%d: %s", path, mistake.line, mistake.text);
    }
    const bool good = read_settings(out, root, error);
    json_decref(root);
    if (!good) {
        *out = settings_default();
        failure_prefix(error, "%s", path);
    }
    return good;
}

static json_t *write_value(const heft_field *field, const settings *values) {
    const double value = heft_field_get(field, values);
    switch (field->kind) {
    case HEFT_FIELD_SWITCH:
        return json_boolean(value != 0);
    case HEFT_FIELD_CHOICE:
        return json_string(field->choices[(size_t)value]);
    case HEFT_FIELD_COUNT:
        return json_integer((json_int_t)value);
    default:
        return json_real(value);
    }
}

static json_t *write_settings(const settings *values) {
    json_t *root = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        json_object_set_new(root, fields[i].name, write_value(&fields[i], values));
    }
    for (device on = 0; on < DEVICE_COUNT; on++) {
        json_t *table = json_object();
        for (action what = 0; what < ACTION_COUNT; what++) {
            const binding bound = values->bindings.of[on][what];
            if (bound != BINDING_NONE) {
                json_object_set_new(table, action_name(what), json_string(binding_name(bound)));
            }
        }
        json_object_set_new(root, device_keys[on], table);
    }
    return root;
}

static bool move_aside_if_bad(const char *path, failure *error) {
    settings present;
    if (settings_load(&present, path, error)) {
        return true;
    }
    char aside[PATH_MAX + 16];
    snprintf(aside, sizeof aside, "%s.bad", path);
    for (unsigned number = 2; access(aside, F_OK) == 0; number++) {
        snprintf(aside, sizeof aside, "%s.bad%u", path, number);
    }
    return rename(path, aside) == 0 || FAIL(error, "%s: %s", path, strerror(errno));
}

bool settings_save(const settings *values, const char *path, failure *error) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    output out;
    if (!output_make_folder(dirname(folder), error) || !move_aside_if_bad(path, error) ||
        !output_open(&out, path, error)) {
        return false;
    }
    json_t *root = write_settings(values);
    json_dumpf(root, out.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(root);
    fputc('\n', out.stream);
    return output_commit(&out, error);
}
