// Contact sheets: a row for each rehearsal, with a figure for each of its moments.
#ifndef GAME_VIEW_PREVIEW_SHEET_H
#define GAME_VIEW_PREVIEW_SHEET_H

#include "rehearsal/rehearsal.h"

#define SHEET_MOST_SCENES 128

typedef enum sheet_view {
    SHEET_SIDE,
    SHEET_BEHIND,
    SHEET_FRONT,
    SHEET_BOTH, // side and behind
} sheet_view;

typedef struct sheet_request {
    const char *character; // null for the built-in hero
    uint32_t view;         // sheet_view
    uint64_t moments;      // in a row
    uint64_t width;        // px a figure
    const rehearsal *scenes[SHEET_MOST_SCENES];
    uint32_t scene_count;
} sheet_request;

// Writes a PNG file. It needs OpenGL, but no display.
bool sheet_save(const sheet_request *q, const char *path, failure *error);

#endif
