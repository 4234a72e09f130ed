// A fresh folder for a test's files, and commands run in it.
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "support/expect.h"

// cmocka's set-up and tear-down. In between, the folder is the current one.
int scratch_enter(void **state);
int scratch_leave(void **state);
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

void scratch_write(const char *path, const char *text);
void scratch_write_bytes(const char *path, const void *bytes, size_t size);

// The file's bytes and a zero, to be freed. `size` may be null.
char *scratch_read(const char *path, size_t *size);

// What a command did. Each text is cut at its array's size.
typedef struct command_result {
    int status; // the exit status, or 128 + the signal that ended it
    char out[1 << 16], err[1 << 12];
} command_result;

// Runs a shell command, in which `heft` is the built program. The result lasts until the next.
const command_result *scratch_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

void expect_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) expect_contains(text, part, __FILE__, __LINE__)

#endif
