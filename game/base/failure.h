// An error on its way to the user. Functions that can fail return false and fill one in.
#ifndef GAME_BASE_FAILURE_H
#define GAME_BASE_FAILURE_H

#include <stdbool.h>

typedef struct failure {
    char text[1024]; // "file:line: cause", with no line break
} failure;

void failure_set(failure *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Puts a place before the message: "place: message".
void failure_prefix(failure *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Prints a line on standard error about something that does not stop the work.
void failure_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

// For `return FAIL(error, ...)`. A macro, so that static analysis sees the false.
#define FAIL(error, ...) (failure_set(error, __VA_ARGS__), false)

#endif
