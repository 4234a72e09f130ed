// Files that are written whole or not at all.
#ifndef GAME_FILES_OUTPUT_H
#define GAME_FILES_OUTPUT_H

#include "base/failure.h"

#include <stdint.h>
#include <stdio.h>

// Bytes go to a file beside the target, which takes the target's place when it is complete.
typedef struct output {
    FILE *stream;
    char *path, *draft;
    bool nameless; // the draft gets its name only at the end
} output;

bool output_open(output *out, const char *path, failure *error);

// Whether all that was written so far has been taken by the system.
bool output_check(output *out, failure *error);

// Fails, and leaves the target as it was, if any write did. Either way the output is released.
bool output_commit(output *out, failure *error);

// Leaves the target as it was. An output that is zero or released is fine.
void output_discard(output *out);

// `channels` is 3 for RGB or 4 for RGBA. The top row is first, unless `bottom_up` (as from OpenGL).
bool output_write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                      uint32_t channels, bool bottom_up, failure *error);

// The same into an open stream. False when memory runs out.
bool output_put_png(FILE *stream, const uint8_t *pixels, uint32_t width, uint32_t height,
                    uint32_t channels, bool bottom_up);

// Makes a folder and those above it. One that exists is no error.
bool output_make_folder(const char *path, failure *error);

#endif
