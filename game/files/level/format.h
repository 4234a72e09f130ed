// What the level file's reader and writer share.
#ifndef GAME_FILES_LEVEL_FORMAT_H
#define GAME_FILES_LEVEL_FORMAT_H

#include "files/level.h"

#define LEVEL_FORMAT 2 // the newest
#define LEVEL_USUAL_SECONDS 5.0
#define LEVEL_BUTTON_COUNT 12

extern const char *const level_material_names[LEVEL_MATERIAL_COUNT];
extern const char *const level_enemy_names[LEVEL_ARCHER];        // from LEVEL_DUMMY on
extern const char *const level_button_names[LEVEL_BUTTON_COUNT]; // by bit

// A place on a bare model where the player has ground and room.
heft_vec3 level_find_start(const mesh *m, const char *path);

// Warns of keys that do nothing to their objects.
void level_warn_of_idle_keys(const level *l);

// With paths made relative to `path`. It reads back to the same bits.
void level_put(const level *l, const char *path, FILE *out);

// A file is: the head, hashes, the middle, entries, the tail. A recording grows in both lists.
void level_put_head(const level *l, const char *path, FILE *out);
void level_put_hash(const level_hash *hash, bool first, FILE *out);
void level_put_middle(FILE *out);
void level_put_entry(const level_entry *entry, bool first, FILE *out);
void level_put_tail(double seconds, FILE *out);

#endif
