#include "cli/options.h"

#include "cli/commands.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int command_fail(const failure *error) {
    fprintf(stderr, "heft: %s\n", error->text);
    return EXIT_FAILED;
}

int options_misuse(const char *name, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    failure error;
    failure_set(&error, "%s; see heft %s --help", cause, name);
    command_fail(&error);
    return EXIT_USAGE;
}

size_t options_read_numbers(const char *text, double *numbers, size_t capacity) {
    for (size_t count = 0; count < capacity;) {
        char *end = NULL;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count++]) || (*end && *end != ',')) {
            break;
        }
        if (!*end) {
            return count;
        }
        text = end + 1;
    }
    return 0;
}

static void print_help(const char *name, const char *summary, const option *options, size_t count) {
    char forms[64][64];
    printf("usage: heft %s", name);
    for (size_t i = 0; i < count; i++) {
        const option *o = &options[i];
        const bool has_value = o->name[0] == '-' && o->value;
        snprintf(forms[i], sizeof forms[i], "%s%s%s", o->name, has_value ? " " : "",
                 has_value ? o->value : "");
        if (o->required || o->name[0] != '-') {
            printf(o->required ? " %s" : " [%s]", forms[i]);
        }
    }
    printf(" [FLAGS]\n\n%s\n\n", summary);
    for (size_t i = 0; i < count; i++) {
        printf("  %-30s %s\n", forms[i], options[i].meaning);
    }
}

static bool is_one_of(const char *word, const char *list, uint32_t *index) {
    *index = 0;
    for (const char *at = list; *at; at += *at == '|', ++*index) {
        const size_t length = strcspn(at, "|");
        if (length == strlen(word) && strncmp(at, word, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

// Gives the text after the digits, or null.
static const char *read_whole(const option *o, const char *text, uint64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    const bool good = text[0] >= '0' && text[0] <= '9' && errno == 0 && (double)*value >= o->low &&
                      (double)*value <= o->high;
    return good ? end : NULL;
}

static bool store_size(const option *o, const char *text) {
    uint64_t width = 0;
    uint64_t height = 0;
    const char *rest = read_whole(o, text, &width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_whole(o, rest + 1, &height) : NULL;
    o->size[0] = (uint32_t)width;
    o->size[1] = (uint32_t)height;
    return rest && !*rest;
}

static bool store(const option *o, const char *text, failure *error) {
    uint32_t index = 0;
    if ((o->choices || o->choice) && !is_one_of(text, o->value, &index)) {
        return FAIL(error, "%s takes %s, not '%s'", o->name, o->value, text);
    }
    if (o->choice) {
        *o->choice = index;
        return true;
    }
    if (o->text) {
        o->text[o->repeats ? (*o->repeats)++ : 0] = text;
        return true;
    }
    const char *kind = "a number";
    bool good = false;
    if (o->whole) {
        const char *rest = read_whole(o, text, o->whole);
        kind = "a whole number";
        good = rest && !*rest;
    } else if (o->size) {
        kind = "WIDTHxHEIGHT, each";
        good = store_size(o, text);
    } else {
        good = options_read_numbers(text, o->number, 1) && *o->number >= o->low &&
               *o->number <= o->high;
    }
    return good || FAIL(error, "%s takes %s from %.15g to %.15g, not '%s'", o->name, kind, o->low,
                        o->high, text);
}

// `count` when there is no such option.
static size_t find(const char *word, const option *options, size_t count) {
    const size_t length = strcspn(word, "=");
    size_t i = 0;
    while (i < count && !(word[0] == '-' ? strlen(options[i].name) == length &&
                                               strncmp(options[i].name, word, length) == 0
                                         : options[i].name[0] != '-')) {
        i++;
    }
    return i;
}

// Takes the word at `*at`, and the next when that is its value. `seen` has a bit for each option.
static bool take(char **argv, int *at, const option *options, size_t count, uint64_t *seen,
                 failure *error) {
    const char *word = argv[(*at)++];
    const size_t index = find(word, options, count);
    if (index == count || (word[0] != '-' && (*seen >> index & 1))) {
        return FAIL(error, "%s '%s'", word[0] == '-' ? "unknown flag" : "unexpected argument",
                    word);
    }
    const option *o = &options[index];
    const char *equals = strchr(word, '=');
    *seen |= (uint64_t)1 << index;
    if (word[0] != '-') {
        return store(o, word, error);
    }
    if (o->on) {
        *o->on = true;
        return !equals || FAIL(error, "%s takes no value", o->name);
    }
    const char *value = equals ? equals + 1 : argv[(*at)++];
    return value ? store(o, value, error) : FAIL(error, "%s needs a value, %s", o->name, o->value);
}

bool options_parse(int argc, char **argv, const char *summary, const option *options, size_t count,
                   int *status) {
    *status = EXIT_DONE;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(argv[0], summary, options, count);
            return false;
        }
    }
    failure error;
    uint64_t seen = 0;
    bool good = true;
    for (int at = 1; good && at < argc;) {
        good = take(argv, &at, options, count, &seen, &error);
    }
    for (size_t i = 0; good && i < count; i++) {
        good = !options[i].required || (seen >> i & 1) ||
               FAIL(&error, "%s is missing: %s", options[i].name, options[i].meaning);
    }
    if (!good) {
        *status = options_misuse(argv[0], "%s", error.text);
    }
    return good;
}
