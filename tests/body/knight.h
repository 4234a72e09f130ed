// The corpus's rigs. Both calls skip the test when HEFT_CORPUS is not set.
#ifndef TESTS_BODY_KNIGHT_H
#define TESTS_BODY_KNIGHT_H

#include "support/scratch.h"

// The path of a file in its rigs folder, to be freed. It holds in any current folder.
char *corpus_rig(const char *name);

// Links the knight into the current folder with knight.heft.json beside it, and gives its path.
const char *knight_with_map(void);

#endif
