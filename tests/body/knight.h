#ifndef TESTS_BODY_KNIGHT_H
#define TESTS_BODY_KNIGHT_H

#include "support/scratch.h"

// Links the knight into the current folder with knight.heft.json beside it, and gives its path.
// Skips the test when HEFT_CORPUS is not set.
const char *knight_with_map(void);

#endif
