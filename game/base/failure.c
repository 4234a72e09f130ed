#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

// Names from users' files could otherwise break the line or drive the terminal.
static void format_line(failure *error, const char *format, va_list arguments) {
    vsnprintf(error->text, sizeof error->text, format, arguments);
    for (char *c = error->text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f) {
            *c = '?';
        }
    }
}

void failure_set(failure *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_line(error, format, arguments);
    va_end(arguments);
}

void failure_prefix(failure *error, const char *format, ...) {
    const failure cause = *error;
    failure place;
    va_list arguments;
    va_start(arguments, format);
    format_line(&place, format, arguments);
    va_end(arguments);
    failure_set(error, "%s: %s", place.text, cause.text);
}

void failure_warn(const char *format, ...) {
    failure warning;
    va_list arguments;
    va_start(arguments, format);
    format_line(&warning, format, arguments);
    va_end(arguments);
    fprintf(stderr, "heft: warning: %s\n", warning.text);
}
