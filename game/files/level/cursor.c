#include "files/level/cursor.h"

#include "base/memory.h"
#include "files/number.h"
#include "files/words.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

#define LONGEST_TEXT 65536 // bytes
#define WORD_ENDS ",:]}/# \t\n"

static void describe_trail(const cursor *c, char *text, size_t room) {
    for (uint32_t i = 0; i < c->depth; i++) {
        const cursor_step *step = &c->trail[i];
        const size_t used = strlen(text);
        if (step->key) {
            snprintf(text + used, room - used, "%s%.60s", used ? "." : "", step->key);
        } else if (*step->start == '[' && step->count) {
            snprintf(text + used, room - used, "[%u]", step->count - 1);
        }
    }
}

void cursor_fail(cursor *c, const char *format, ...) {
    if (c->failed) {
        return;
    }
    char message[sizeof c->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    size_t line = 1;
    size_t column = 1;
    for (const char *letter = c->text; letter < c->mark; letter++) {
        const bool continues_letter = (*letter & 0xc0) == 0x80;
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + !continues_letter;
    }
    char trail[256] = "";
    describe_trail(c, trail, sizeof trail);
    failure_set(c->error, "%s:%zu:%zu: %s%s%s", c->path, line, column, trail, *trail ? ": " : "",
                message);
    c->failed = true;
}

static void skip_spaces(cursor *c) {
    for (size_t size = 1; size; c->at += size) {
        if (*c->at == '#' || (c->at[0] == '/' && c->at[1] == '/')) {
            size = strcspn(c->at, "\n");
        } else if (c->at[0] == '/' && c->at[1] == '*') {
            const char *end = strstr(c->at + 2, "*/");
            size = end ? (size_t)(end - c->at) + 2 : 0;
        } else {
            size = words_space_size(c->at);
        }
    }
}

static size_t typographic_quote_size(const char *text) {
    const bool quote = text[0] == '\xe2' && text[1] == '\x80' &&
                       (text[2] == '\x9c' || text[2] == '\x9d' || text[2] == '\x9e');
    return quote ? 3 : 0;
}

char cursor_peek(cursor *c) {
    if (c->failed) {
        return 0;
    }
    skip_spaces(c);
    c->mark = c->at;
    return (char)(typographic_quote_size(c->at) ? '"' : *c->at);
}

static void fail_expecting(cursor *c, const char *wanted) {
    const char next = cursor_peek(c);
    const bool after_comma = c->at - c->text >= 2 && c->at[-1] == ',';
    if (!next) {
        cursor_fail(c, "the file ends where %s should follow", wanted);
    } else if (after_comma && strchr("0123456789", next) && strchr("0123456789", c->at[-2])) {
        cursor_fail(c, "a number has a decimal comma; write a decimal point");
    } else if (next == '\'' || strncmp(c->at, "\u2018", 3) == 0) {
        cursor_fail(c, "expected %s, but found a single quote; JSON takes double quotes", wanted);
    } else if (strncmp(c->at, "/*", 2) == 0) {
        cursor_fail(c, "this comment is never closed");
    } else {
        const size_t size = 1 + strcspn(c->at + 1, ",:]}\n");
        cursor_fail(c, "expected %s, but found %.*s", wanted, size < 40 ? (int)size : 40, c->at);
    }
}

static bool take(cursor *c, char letter) {
    const bool found = cursor_peek(c) == letter;
    c->at += found;
    return found;
}

static bool take_word(cursor *c, const char *word) {
    const size_t size = strlen(word);
    const bool found =
        cursor_peek(c) && strncasecmp(c->at, word, size) == 0 && strchr(WORD_ENDS, c->at[size]);
    c->at += found ? size : 0;
    return found;
}

void cursor_enter(cursor *c, char bracket) {
    if (!take(c, bracket) || c->depth == CURSOR_DEEPEST) {
        fail_expecting(c, bracket == '[' ? "a list in [ ]" : "an object in { }");
        return;
    }
    c->trail[c->depth++] = (cursor_step){.start = c->mark};
}

static bool advance(cursor *c, char closing) {
    if (c->failed) {
        return false;
    }
    cursor_step *step = &c->trail[c->depth - 1];
    const bool parted = step->count == 0 || take(c, ',');
    if (take(c, closing)) {
        c->mark = step->start;
        c->depth--;
        return false;
    }
    if (!parted) {
        fail_expecting(c, closing == ']' ? "a comma or ]" : "a comma or }");
    }
    step->count++;
    return !c->failed;
}

bool cursor_next_item(cursor *c) {
    return advance(c, ']');
}

bool cursor_next_name(cursor *c, char **name) {
    if (!advance(c, '}')) {
        return false;
    }
    if (cursor_peek(c) != '"') {
        const bool digit = *c->at >= '0' && *c->at <= '9';
        c->trail[c->depth - 1].key = digit ? c->trail[c->depth - 1].key : NULL;
        fail_expecting(c, "a key in double quotes");
        return false;
    }
    c->trail[c->depth - 1].key = NULL;
    *name = cursor_text(c);
    const char *start = c->mark;
    if (!take(c, ':')) {
        fail_expecting(c, "a colon");
        free(*name);
        return false;
    }
    c->mark = start;
    return true;
}

bool cursor_null(cursor *c) {
    return take_word(c, "null");
}

bool cursor_next_key(cursor *c, const char *const *keys, size_t count, uint32_t *key) {
    for (char *name; cursor_next_name(c, &name);) {
        cursor_step *step = &c->trail[c->depth - 1];
        failure cause;
        if (!words_choose(words_trim(name), keys, count, "key", key, &cause)) {
            cursor_fail(c, "%s", cause.text);
        } else if (step->seen >> *key & 1) {
            cursor_fail(c, "the key \"%s\" is a duplicate; give it once", keys[*key]);
        } else {
            step->seen |= (uint64_t)1 << *key;
            step->key = keys[*key];
        }
        free(name);
        if (!cursor_null(c)) {
            return !c->failed;
        }
    }
    return false;
}

void cursor_finish(cursor *c) {
    if (cursor_peek(c)) {
        fail_expecting(c, "the end of the file");
    }
}

// Copies the text between the quotes, and puts plain ones round it.
static char *take_quoted(cursor *c, bool path, size_t *size) {
    const size_t typographic = typographic_quote_size(c->at);
    const char *start = c->at + (typographic ? typographic : 1);
    const char *end = start;
    while (*end && *end != '\n' && *end != '"' && !(typographic && typographic_quote_size(end))) {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    if (!*end || *end == '\n' || end - start > LONGEST_TEXT) {
        cursor_fail(c, end - start > LONGEST_TEXT ? "this text is longer than the limit of 64 KiB"
                                                  : "this text has no closing quote");
        return NULL;
    }
    c->at = end + (*end == '"' ? 1 : typographic);
    char *copy = memory_take(2 * (size_t)(end - start) + 3, 1);
    *size = 0;
    copy[(*size)++] = '"';
    for (const char *letter = start; letter < end; letter++) {
        const bool escape = *letter == '\\';
        const bool code =
            escape && letter[1] == 'u' && strspn(letter + 2, "0123456789abcdefABCDEF") >= 4;
        copy[(*size)++] = *letter;
        if (escape && path && !code && !strchr("\\/\"", letter[1])) {
            copy[(*size)++] = '\\';
        } else if (escape) {
            copy[(*size)++] = *++letter;
        }
    }
    copy[(*size)++] = '"';
    return copy;
}

static char *read_text(cursor *c, bool path) {
    if (cursor_peek(c) != '"') {
        fail_expecting(c, "text in double quotes");
    }
    size_t size = 0;
    char *quoted = c->failed ? NULL : take_quoted(c, path, &size);
    json_error_t cause;
    json_t *value = quoted ? json_loadb(quoted, size, JSON_DECODE_ANY, &cause) : NULL;
    if (quoted && !value) {
        const bool zero = json_error_code(&cause) == json_error_null_character;
        cursor_fail(c, "%s", zero ? "text may not hold \\u0000" : cause.text);
    }
    char *text = memory_copy_text(value ? json_string_value(value) : "");
    json_decref(value);
    free(quoted);
    return text;
}

char *cursor_text(cursor *c) {
    return read_text(c, false);
}

char *cursor_path(cursor *c) {
    return read_text(c, true);
}

char *cursor_word(cursor *c) {
    const char next = cursor_peek(c);
    if (next == '"') {
        return cursor_text(c);
    }
    double number;
    const size_t size = next ? number_scan(c->at, false, &number) : 0;
    c->at += size;
    if (size == 0 && !take_word(c, "true") && !take_word(c, "false")) {
        fail_expecting(c, "a number");
    }
    const size_t taken = c->failed ? 0 : (size_t)(c->at - c->mark);
    return memcpy(memory_take(taken + 1, 1), c->mark, taken);
}

// Spreadsheets and some exporters put numbers in quotes.
static double read_quoted_number(cursor *c) {
    char *text = cursor_text(c);
    double value = 0;
    failure cause;
    if (!number_read(words_trim(text), "", &value, &cause)) {
        cursor_fail(c, "%s", cause.text);
    }
    free(text);
    return value;
}

static void check_range(cursor *c, double value, double low, double high) {
    if (value < low || value > high) {
        cursor_fail(c, "%.9g is outside the range %.9g to %.9g%s", value, low, high,
                    high == FARTHEST_COORDINATE ? " (coordinates stay within 10 km)" : "");
    }
}

double cursor_number(cursor *c, double low, double high) {
    double value = 0;
    const char next = cursor_peek(c);
    const size_t size = next && next != '"' ? number_scan(c->at, false, &value) : 0;
    c->at += size;
    if (next == '"') {
        value = read_quoted_number(c);
    } else if (size == 0) {
        fail_expecting(c, "a number");
    }
    check_range(c, value, low, high);
    return c->failed ? 0 : value;
}

uint64_t cursor_whole(cursor *c, uint64_t low, uint64_t high) {
    const double value = cursor_number(c, (double)low, (double)high);
    // A double cannot hold every seed, so plain digits are read as they are.
    char *end = NULL;
    errno = 0;
    const bool quoted = !c->failed && *c->mark == '"';
    const uint64_t exact = c->failed ? 0 : strtoull(c->mark + quoted, &end, 10);
    if (c->failed || (end + quoted == c->at && errno == 0)) {
        return exact;
    }
    if (value >= (double)UINT64_MAX || value != (double)(uint64_t)value) {
        cursor_fail(c, "%.9g is not a whole number in range", value);
        return 0;
    }
    return (uint64_t)value;
}

bool cursor_switch(cursor *c) {
    if (!strchr("\"tTfF01", cursor_peek(c))) {
        fail_expecting(c, "true or false");
    }
    char *word = cursor_word(c);
    bool on = strcmp(word, "1") == 0;
    if (!on && strcmp(word, "0") != 0 && !words_read_switch(word, &on)) {
        cursor_fail(c, "expected true or false, but found \"%.40s\"", word);
    }
    free(word);
    return on;
}

uint32_t cursor_choice(cursor *c, const char *const *names, size_t count, const char *kind) {
    char *word = cursor_text(c);
    uint32_t index = 0;
    failure cause;
    if (!c->failed && !words_choose(words_trim(word), names, count, kind, &index, &cause)) {
        cursor_fail(c, "%s", cause.text);
    }
    free(word);
    return index;
}

// The count is checked before the range, since a decimal comma upsets both.
void cursor_numbers(cursor *c, double *values, size_t count, double low, double high,
                    const char *form) {
    if (cursor_peek(c) != '[') {
        fail_expecting(c, form);
    }
    size_t found = 0;
    for (cursor_enter(c, '['); cursor_next_item(c); found++) {
        const double value = cursor_number(c, -INFINITY, INFINITY);
        if (found < count) {
            values[found] = value;
        }
    }
    if (found != count) {
        cursor_fail(c, "expected %s, but the list's length is %zu%s", form, found,
                    found > count ? "; a decimal comma must be written as a point" : "");
    }
    for (size_t i = 0; i < count && !c->failed; i++) {
        check_range(c, values[i], low, high);
    }
    if (c->failed) {
        memset(values, 0, count * sizeof *values);
    }
}
