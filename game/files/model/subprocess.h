// Decoders abort, loop or ask for all memory on some damaged files, so a model is read in a child
// process with limits, and comes back through a pipe.
#ifndef GAME_FILES_MODEL_SUBPROCESS_H
#define GAME_FILES_MODEL_SUBPROCESS_H

#include "files/model/import.h"

// Runs `work` there, and hands its model back. A crash, a hang or a runaway allocation becomes an
// error.
typedef bool subprocess_work(importer *im, input *file);
bool subprocess_run(subprocess_work *work, importer *im, input *file);

// Gives the child the time and memory that this many more bytes of input may need.
void subprocess_allow(size_t bytes);

#endif
