// The parts of reading a level file.
#ifndef GAME_FILES_LEVEL_READER_H
#define GAME_FILES_LEVEL_READER_H

#include "files/level/cursor.h"
#include "files/level/format.h"

#define MOST_OBJECTS 100000u  // and as many zones
#define MOST_ENTRIES 4000000u // of a script; and as many hashes, and members of all groups
#define LONGEST_TIME 1e6      // s
#define LARGEST_AMOUNT 1e6    // of degrees, damage, health or scale

typedef enum reference_kind {
    REFERENCE_MODEL,
    REFERENCE_PIECES,
    REFERENCE_RESTS_ON,
    REFERENCE_OPENS_AFTER,
    REFERENCE_GOAL,
} reference_kind;

// A value that names a file or other objects. It is read again once all else has passed, so that a
// level past a limit is refused before any model loads.
typedef struct reference {
    reference_kind kind;
    uint32_t object;
    const char *key;
    const char *at;
} reference;

typedef struct level_reader {
    cursor cursor;
    level *level;
    LIST(reference) references;
} level_reader;

heft_vec3 level_read_point(cursor *c);
float level_read_angle(cursor *c);
void level_read_tuning(level_reader *r, tuning_changes *changes);

// False, with the error set, when a list that has `count` items may take no more.
bool level_check_count(cursor *c, uint32_t count, uint32_t most, const char *what);

void level_read_objects(level_reader *r);
void level_read_zones(level_reader *r);
void level_read_script(level_reader *r);
void level_read_hashes(level_reader *r);

// Passes over the next value, to come back to it in level_resolve.
void level_note_reference(level_reader *r, reference_kind kind);
void level_resolve(level_reader *r);

bool level_add_model(level *l, const char *path, failure *error);

#endif
