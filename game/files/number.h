// Decimal numbers to and from text, with no loss.
#ifndef GAME_FILES_NUMBER_H
#define GAME_FILES_NUMBER_H

#include "base/failure.h"

#include <stddef.h>

#define RADIANS_A_DEGREE (3.14159265358979323846 / 180.0)
#define FARTHEST_COORDINATE 10000.0 // m

// Reads the number that `text` starts with, and returns the bytes it takes, or 0. It takes a
// typographic minus too, and a decimal comma if `comma`. One too large for a double is infinite.
size_t number_scan(const char *text, bool comma, double *value);

// Reads all of `text` as one finite number, which `unit` may follow. A decimal comma is read,
// except where it could be a thousands separator.
bool number_read(const char *text, const char *unit, double *value, failure *error);

typedef struct number_text {
    char text[32];
} number_text;

// The shortest number N for which (float)(N * scale) is `value`.
number_text number_from_float(float value, double scale);

number_text number_from_double(double value);

#endif
