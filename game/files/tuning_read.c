#include "files/tuning_file.h"

#include "files/input.h"
#include "files/words.h"

#include <ini.h>
#include <string.h>

#define MOST_TUNING_BYTES MEBIBYTE

typedef struct setting {
    tuning_change change;
    int line;
    int overridden_line; // an earlier one that gave another value, or 0
} setting;

typedef struct tuning_reader {
    tuning_table *table;
    char *rest; // the lines not yet read
    int line;
    const heft_section *section; // null before the first heading
    LIST(setting) settings;      // one for each field that is set
    failure *error;
    bool failed;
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

// inih does not report headings, and a mistyped one with nothing under it must not pass.
static bool enter_section(tuning_reader *r, char *line) {
    char *end = strchr(line, ']');
    if (!end || end[1]) {
        return FAIL(r->error, "a heading is a name in brackets, alone on its line, as in [%s]",
                    r->table(0, NULL)->name);
    }
    *end = '\0';
    nearest_word nearest = {.word = words_trim(line + 1)};
    for (uint32_t s = 0; (r->section = r->table(s, NULL)); s++) {
        if (words_match(nearest.word, r->section->name)) {
            return true;
        }
        words_offer(&nearest, r->section->name);
    }
    return FAIL(r->error, "unknown section [%.60s]; did you mean [%s]?", nearest.word,
                nearest.best);
}

static bool check_line(tuning_reader *r, char *line, size_t room) {
    if (*line == '[') {
        const bool known = enter_section(r, line);
        *line = '\0';
        return known;
    }
    if (*line == '{') {
        return FAIL(r->error, "this looks like JSON, but a tuning file is INI: name = value");
    }
    if (*line && !strpbrk(line, "=:")) {
        return FAIL(r->error, "expected name = value, but found \"%.60s\"", line);
    }
    return strlen(line) < room ||
           FAIL(r->error, "the name and value take more than %zu characters", room - 1);
}

// Feeding inih clean lines makes it act the same however it was built.
static char *feed_line(char *buffer, int size, void *user) {
    tuning_reader *r = user;
    char *line = r->failed ? NULL : input_next_line(&r->rest);
    if (!line) {
        return NULL;
    }
    r->line++;
    line = clean_line(line);
    const size_t name_size = strcspn(line, "=:");
    if (*line != '[' && line[name_size]) {
        // Spaces that line values up do not count against inih's longest line.
        line[name_size] = '\0';
        const char *value = words_trim(line + name_size + 1);
        char *end = line + strlen(words_trim(line));
        *end = '=';
        memmove(end + 1, value, strlen(value) + 1);
    }
    r->failed = !check_line(r, line, (size_t)size - 2);
    snprintf(buffer, (size_t)size, "%s\n", line);
    return r->failed ? NULL : buffer;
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

static int take_setting(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    tuning_reader *r = user;
    const bool under_heading = r->section && !strchr(name, '.');
    char dotted[256];
    char text[256];
    snprintf(dotted, sizeof dotted, "%s%s%s", under_heading ? r->section->name : "",
             under_heading ? "." : "", name);
    snprintf(text, sizeof text, "%s", value);
    tuning_change change;
    if (!tuning_change_find(&change, r->table, dotted, r->error)) {
        r->failed = true;
    } else if (!tuning_change_read(&change, unquote(text), r->error)) {
        failure_prefix(r->error, "%s.%s", change.section->name, change.field->name);
        r->failed = true;
    } else {
        keep_setting(r, &change);
    }
    return !r->failed;
}

static void apply_setting(const setting *s, void *values, const char *path) {
    heft_field_set(s->change.field, (char *)values + s->change.offset, s->change.value);
    if (s->overridden_line) {
        failure_warn("%s:%d: %s.%s is set twice; this line overrides line %d", path, s->line,
                     s->change.section->name, s->change.field->name, s->overridden_line);
    }
}

// Releases the input.
static bool parse(tuning_table *table, void *values, input in, const char *path, failure *error) {
    bool done = input_decode(&in, path, error);
    tuning_reader r = {.table = table, .rest = in.bytes, .error = error};
    if (done && (ini_parse_stream(feed_line, &r, take_setting, &r) != 0 || r.failed)) {
        if (!r.failed) {
            failure_set(error, "expected name = value");
        }
        failure_prefix(error, "%s:%d", path, r.line);
        done = false;
    }
    for (uint32_t i = 0; done && i < r.settings.count; i++) {
        apply_setting(&r.settings.items[i], values, path);
    }
    free(r.settings.items);
    free(in.bytes);
    return done;
}

bool tuning_table_load(tuning_table *table, void *values, const char *path, failure *error) {
    input in;
    return input_read(&in, path, MOST_TUNING_BYTES, error) && parse(table, values, in, path, error);
}

bool tuning_load(game_tuning *tuning, const char *path, failure *error) {
    return tuning_table_load(game_tuning_section, tuning, path, error);
}

bool tuning_parse(game_tuning *tuning, const char *text, size_t size, const char *path,
                  failure *error) {
    return parse(game_tuning_section, tuning, input_copy(text, size), path, error);
}
