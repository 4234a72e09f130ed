// Walks JSON in place. No tree is built, so memory stays flat whatever the file holds, and every
// error has its line and column. It forgives comments, trailing commas and typographic quotes.
//
// The first error sticks: after it, every call does nothing and gives zero.
#ifndef GAME_FILES_LEVEL_CURSOR_H
#define GAME_FILES_LEVEL_CURSOR_H

#include "base/failure.h"

#include <stddef.h>
#include <stdint.h>

#define CURSOR_DEEPEST 8

typedef struct cursor_step {
    const char *key; // in an object
    uint32_t count;  // of a list's items or an object's keys, this one included
    uint64_t seen;   // a bit for each of an object's keys
    const char *start;
} cursor_step;

typedef struct cursor {
    const char *path, *text;
    const char *at;
    const char *mark; // the start of what was last read: where an error points
    cursor_step trail[CURSOR_DEEPEST];
    uint32_t depth;
    failure *error;
    bool failed;
} cursor;

// Sets the error to "path:line:column: objects[2].box: message".
void cursor_fail(cursor *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The first letter of the next value, with '"' for any opening quote; 0 at the end or after an
// error.
char cursor_peek(cursor *c);

// `bracket` is '{' or '['. Then call one of the next three until it is false, which leaves the
// object or list with the mark at its start.
void cursor_enter(cursor *c, char bracket);
bool cursor_next_item(cursor *c);
// Gives the key's index among `keys`, and refuses one that is unknown or repeated. A key whose
// value is null counts as absent.
bool cursor_next_key(cursor *c, const char *const *keys, size_t count, uint32_t *key);
// Gives any key, to be freed.
bool cursor_next_name(cursor *c, char **name);

// Passes over the next value if it is null.
bool cursor_null(cursor *c);

// Fails unless only spaces and comments are left.
void cursor_finish(cursor *c);

char *cursor_text(cursor *c); // never null; to be freed
char *cursor_path(cursor *c); // likewise, but a lone backslash in it is a backslash
char *cursor_word(cursor *c); // a text, a number, true or false, as text; likewise
double cursor_number(cursor *c, double low, double high);
uint64_t cursor_whole(cursor *c, uint64_t low, uint64_t high);
bool cursor_switch(cursor *c);
uint32_t cursor_choice(cursor *c, const char *const *names, size_t count, const char *kind);

// A list of exactly `count` numbers. `form` shows it, such as "[x, y, z]".
void cursor_numbers(cursor *c, double *values, size_t count, double low, double high,
                    const char *form);

#endif
