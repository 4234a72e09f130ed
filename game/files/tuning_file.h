// Tuning by name: the INI file, and the changes that level files carry.
#ifndef GAME_FILES_TUNING_FILE_H
#define GAME_FILES_TUNING_FILE_H

#include "base/failure.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "files/number.h"

#include <stdio.h>

// A field and a value within its range.
typedef struct tuning_change {
    const heft_section *section;
    const heft_field *field;
    size_t offset; // of the section's def
    double value;  // as in a file: angles in degrees
} tuning_change;

typedef LIST(tuning_change) tuning_changes;

// Reads a file over the values in `tuning`, which a failure leaves untouched.
bool tuning_load(game_tuning *tuning, const char *path, failure *error);

// Writes every field with its meaning and range, so that it loads back to the same bits.
bool tuning_save(const game_tuning *tuning, const char *path, failure *error);

// As tuning_load, for a file's bytes. `path` names it in errors.
bool tuning_parse(game_tuning *tuning, const char *text, size_t size, const char *path,
                  failure *error);

// Sets a field such as "camera.shake_scale" from text as a file would have it.
bool tuning_set(game_tuning *tuning, const char *name, const char *value, failure *error);

void tuning_apply(game_tuning *tuning, const tuning_changes *changes);

// Finds the field that a change is to, by its dotted name. The error suggests the nearest.
bool tuning_change_find(tuning_change *change, const char *name, failure *error);

// Gives a change its value: a number in the field's range, a switch's word or a choice's name.
bool tuning_change_read(tuning_change *change, const char *value, failure *error);

// A change's value as a file has it: a choice's name, or else the shortest number.
number_text tuning_change_text(const tuning_change *change);

// What turns `from` into `to`; with a null `from`, every field of `to`. Free its items.
tuning_changes tuning_difference(const game_tuning *from, const game_tuning *to);

// The text of tuning_save, and the same as a reference page in Markdown.
void tuning_print(const game_tuning *tuning, FILE *out);
void tuning_print_markdown(const game_tuning *tuning, FILE *out);

#endif
