// Keeps a test away from the user's settings, speakers and pads.
#ifndef TESTS_SHELL_SANDBOX_H
#define TESTS_SHELL_SANDBOX_H

#include "support/scratch.h"

// A floor, a wall to hit 8 m ahead, and a ledge 2.4 m high 4 m to the right. `more` adds keys.
#define YARD_WITH(more)                                                  \
    "{\"heft\": 1, " more "\"objects\": ["                               \
    "{\"name\": \"floor\", \"box\": [60, 1, 60], \"at\": [0, -0.5, 0]}," \
    "{\"name\": \"wall\", \"box\": [40, 9, 1], \"at\": [0, 4.5, -8.5], " \
    "\"material\": \"wood\", \"climbable\": false},"                     \
    "{\"name\": \"ledge\", \"box\": [4, 2.4, 8], \"at\": [6, 1.2, 0]}]}"
#define YARD YARD_WITH("")

// As scratch_enter. The folder starts with YARD as yard.json.
int sandbox_enter(void **state);
#define SANDBOXED(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, scratch_leave)

// Whether the file is there and has `text` in it.
bool sandbox_holds(const char *path, const char *text);

#endif
