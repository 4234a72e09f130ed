// An INI library would refuse or misread files that people save: indented lines, comments after //
// or with no space before them, long lines, and a mistyped heading with nothing under it.
#include "files/tuning_file.h"

#include "files/input.h"
#include "files/paths.h"
#include "files/words.h"

#include <string.h>

#define MOST_TUNING_BYTES MEBIBYTE

typedef struct setting {
    tuning_change change;
    int line;
    int overridden_line; // an earlier one that gave another value, or 0
} setting;

typedef struct tuning_reader {
    int line;
    const heft_section *section; // null before the first heading
    LIST(setting) settings;      // one for each field that is set
    failure *error;
} tuning_reader;

// Takes out comments and indentation.
static char *clean_line(char *line) {
    line[strcspn(line, ";#")] = '\0';
    char *slashes = strstr(line, "//");
    if (slashes) {
        *slashes = '\0';
    }
    return words_trim(line);
}

static bool enter_section(tuning_reader *r, char *line) {
    char *end = strchr(line, ']');
    if (!end || end[1]) {
        return FAIL(r->error, "a heading is a name in brackets, alone on its line, as in [%s]",
                    game_tuning_section(0, NULL)->name);
    }
    *end = '\0';
    nearest_word nearest = {.word = words_trim(line + 1)};
    for (uint32_t s = 0; (r->section = game_tuning_section(s, NULL)); s++) {
        if (words_match(nearest.word, r->section->name)) {
            return true;
        }
        words_offer(&nearest, r->section->name);
    }
    return FAIL(r->error, "unknown section [%.60s]; did you mean [%s]?", nearest.word,
                nearest.best);
}

static void keep_setting(tuning_reader *r, const tuning_change *change) {
    for (uint32_t i = 0; i < r->settings.count; i++) {
        setting *s = &r->settings.items[i];
        if (s->change.field == change->field && s->change.offset == change->offset) {
            const bool differs = s->change.value != change->value;
            *s = (setting){*change, r->line, differs ? s->line : s->overridden_line};
            return;
        }
    }
    *LIST_APPEND(r->settings) = (setting){*change, r->line, 0};
}

static char *unquote(char *value) {
    static const char *const pairs[][2] = {
        {"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
    const size_t size = strlen(value);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t mark = strlen(pairs[i][0]);
        if (size >= 2 * mark && strncmp(value, pairs[i][0], mark) == 0 &&
            strcmp(value + size - mark, pairs[i][1]) == 0) {
            value[size - mark] = '\0';
            return words_trim(value + mark);
        }
    }
    return value;
}

static bool read_setting(tuning_reader *r, const char *name, char *value) {
    char *dotted = r->section && !strchr(name, '.') ? path_format("%s.%s", r->section->name, name)
                                                    : memory_copy_text(name);
    tuning_change change;
    const bool found = tuning_change_find(&change, dotted, r->error);
    free(dotted);
    if (!found) {
        return false;
    }
    if (!tuning_change_read(&change, unquote(value), r->error)) {
        failure_prefix(r->error, "%s.%s", change.section->name, change.field->name);
        return false;
    }
    keep_setting(r, &change);
    return true;
}

static bool read_line(tuning_reader *r, char *line) {
    if (*line == '[') {
        return enter_section(r, line);
    }
    if (*line == '{') {
        return FAIL(r->error, "this looks like JSON, but a tuning file is INI: name = value");
    }
    char *sign = strpbrk(line, "=:");
    if (!sign) {
        return !*line || FAIL(r->error, "expected name = value, but found \"%.60s\"", line);
    }
    *sign = '\0';
    return read_setting(r, words_trim(line), words_trim(sign + 1));
}

static void apply_setting(const setting *s, void *values, const char *path) {
    heft_field_set(s->change.field, (char *)values + s->change.offset, s->change.value);
    if (s->overridden_line) {
        failure_warn("%s:%d: %s.%s is set twice; this line overrides line %d", path, s->line,
                     s->change.section->name, s->change.field->name, s->overridden_line);
    }
}

// Releases the input.
static bool parse(game_tuning *values, input in, const char *path, failure *error) {
    bool done = input_decode(&in, path, error);
    tuning_reader r = {.error = error};
    char *rest = in.bytes;
    for (char *line; done && (line = input_next_line(&rest));) {
        r.line++;
        done = read_line(&r, clean_line(line));
        if (!done) {
            failure_prefix(error, "%s:%d", path, r.line);
        }
    }
    for (uint32_t i = 0; done && i < r.settings.count; i++) {
        apply_setting(&r.settings.items[i], values, path);
    }
    free(r.settings.items);
    free(in.bytes);
    return done;
}

bool tuning_load(game_tuning *tuning, const char *path, failure *error) {
    input in;
    return input_read(&in, path, MOST_TUNING_BYTES, error) && parse(tuning, in, path, error);
}

bool tuning_parse(game_tuning *tuning, const char *text, size_t size, const char *path,
                  failure *error) {
    return parse(tuning, input_copy(text, size), path, error);
}
