// A folder of a test's own, which is its current folder and holds its settings.
#ifndef TESTS_SHELL_SANDBOX_H
#define TESTS_SHELL_SANDBOX_H

#include "support/expect.h"

// A floor, a wall to hit 8 m ahead, and a ledge 2.4 m high 4 m to the right. `more` adds keys.
#define YARD_WITH(more)                                                  \
    "{\"heft\": 1, " more "\"objects\": ["                               \
    "{\"name\": \"floor\", \"box\": [60, 1, 60], \"at\": [0, -0.5, 0]}," \
    "{\"name\": \"wall\", \"box\": [40, 9, 1], \"at\": [0, 4.5, -8.5], " \
    "\"material\": \"wood\", \"climbable\": false},"                     \
    "{\"name\": \"ledge\", \"box\": [4, 2.4, 8], \"at\": [6, 1.2, 0]}]}"
#define YARD YARD_WITH("")

// cmocka's set-up and tear-down. The folder starts with YARD as yard.json.
int sandbox_enter(void **state);
int sandbox_leave(void **state);
#define SANDBOXED(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, sandbox_leave)

void sandbox_write(const char *path, const char *text);

// Whether the file is there and has `text` in it.
bool sandbox_holds(const char *path, const char *text);

#endif
