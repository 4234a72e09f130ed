// Reading whole files, and text as editors on any system save it.
#ifndef GAME_FILES_INPUT_H
#define GAME_FILES_INPUT_H

#include "base/failure.h"

#include <stddef.h>
#include <stdio.h>

#define MEBIBYTE ((size_t)1 << 20)
#define INPUT_MOST_BYTES (256 * MEBIBYTE) // of a level, model or texture file

// `bytes` is followed by a zero, and is released with free.
typedef struct input {
    char *bytes;
    size_t size;
} input;

// Refuses a file past `limit` bytes before reading it, and a pipe as soon as it gets there.
bool input_read(input *in, const char *path, size_t limit, failure *error);

input input_copy(const void *bytes, size_t size);

// A stream whose bytes gather in `in`, which is up to date after fflush or input_finish.
FILE *input_gather(input *in);

// Closes such a stream. Running out of memory ends the program, as in base/memory.h.
void input_finish(FILE *stream);

// Turns UTF-8, UTF-16, UTF-32 or Windows-1252 into UTF-8 with no byte order mark, and every kind of
// line end into LF. Fails on what is not text. Either way the input is still to be released.
bool input_decode(input *in, const char *path, failure *error);

// Ends the line at `*rest` with a zero, returns it and moves `*rest` on. Null after the last.
char *input_next_line(char **rest);

#endif
