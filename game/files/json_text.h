// Text that stays text in JSON, whatever bytes it holds.
#ifndef GAME_FILES_JSON_TEXT_H
#define GAME_FILES_JSON_TEXT_H

#include <jansson.h>
#include <stdio.h>

// A string of `text`. If that is not UTF-8, it is taken as Windows-1252.
json_t *json_text(const char *text);

// The same, written with its quotes.
void json_text_put(const char *text, FILE *out);

#endif
