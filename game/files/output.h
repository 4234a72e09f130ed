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
    bool keeps_spare; // the replaced file becomes the next draft
    bool resumed;     // the stream starts with an earlier version's bytes, and not empty
} output;

bool output_open(output *out, const char *path, failure *error);

// For a file that grows, so that only what is new need be written. The draft is the version before
// the last, if that is still there with the `size` that it was given.
bool output_open_spare(output *out, const char *path, size_t size, failure *error);
void output_drop_spare(const char *path);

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
