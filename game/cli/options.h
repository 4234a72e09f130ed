// A command's flags as a table, which both parses them and prints the help.
#ifndef GAME_CLI_OPTIONS_H
#define GAME_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Set exactly one of the targets. A target keeps its value when the flag is absent.
typedef struct option {
    const char *name;    // "--hz" or "-o"; with no dash, such as "LEVEL", the one plain argument
    const char *value;   // what the help calls the value, such as "N"; null for a switch
    const char *meaning; // one line
    bool required;
    bool *on;          // a switch
    const char **text; // any text; or, with `choices`, one of the words of `value`, such as "a|b"
    bool choices;
    uint32_t *repeats; // makes `text` an array, with room for every word, and counts its items
    uint32_t *choice;  // the index of one of those words
    uint64_t *whole;   // within low..high
    double *number;    // within low..high
    double low, high;
    uint32_t *size; // two values, from WxH, each within low..high
} option;

// True when the command should go on. Otherwise it has printed the help or a usage error, and
// `status` is the exit status. Takes both `--flag value` and `--flag=value`.
bool options_parse(int argc, char **argv, const char *summary, const option *options, size_t count,
                   int *status);

// Prints a usage error of the command `name` on one line, and returns EXIT_USAGE.
int options_misuse(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Reads finite numbers parted by commas. Returns how many; 0 when malformed or past `capacity`.
size_t options_read_numbers(const char *text, double *numbers, size_t capacity);

#endif
