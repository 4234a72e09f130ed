// Writes a run as a level file that plays it back. The file on disk always opens.
#ifndef GAME_FILES_RECORDER_H
#define GAME_FILES_RECORDER_H

#include "files/level.h"

typedef struct recorder recorder;

typedef struct recorder_setup {
    const level *level;        // its script and hashes are left out; need not outlive the call
    const game_tuning *tuning; // at the start
    uint32_t hz;
    const char *physics;   // the back end's name
    const char *character; // a model's path, or null
} recorder_setup;

// With a path, the file is written at once, so that a bad path fails here, and is then brought up
// to date every second of play. With none, the run is only kept, for recorder_save.
recorder *recorder_open(const char *path, const recorder_setup *setup, failure *error);

// Notes an entry of the coming tick, whatever its `t`. Keys that change nothing are left out.
void recorder_add(recorder *r, const level_entry *entry);

// Call after each tick, with the state's hash. False when the file could not be written: the
// earlier one stays, and recording goes on.
bool recorder_end_tick(recorder *r, uint64_t hash, failure *error);

// Writes the run so far. Models' paths in it are relative to the path given to recorder_open, or
// absolute if that was null.
bool recorder_save(const recorder *r, const char *path, failure *error);

// Writes what is left and releases the recorder, which may be null.
bool recorder_close(recorder *r, failure *error);

#endif
