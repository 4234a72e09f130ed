// Names as people type them.
#ifndef GAME_FILES_WORDS_H
#define GAME_FILES_WORDS_H

#include "base/failure.h"

#include <stddef.h>
#include <stdint.h>

// The bytes that the space at `text` takes, or 0. No-break and zero-width spaces count.
size_t words_space_size(const char *text);

// Cuts the spaces from both ends, in place.
char *words_trim(char *text);

// Letter case and width make no difference, nor does a space or a hyphen in place of an underscore.
bool words_match(const char *a, const char *b);

// Finds the candidate nearest to a mistyped word. Start it as {.word = word}.
typedef struct nearest_word {
    const char *word;
    const char *best; // null until one is offered
    size_t distance;
} nearest_word;

// True when this one is the best so far.
bool words_offer(nearest_word *nearest, const char *candidate);

// The index of the match among `names`. The error suggests the nearest, and lists a short set.
// `kind` says what they are, such as "material".
bool words_choose(const char *word, const char *const *names, size_t count, const char *kind,
                  uint32_t *index, failure *error);

// Reads true, false, on, off, yes or no.
bool words_read_switch(const char *word, bool *on);

#endif
