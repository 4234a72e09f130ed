// Values that several parts of a level have.
#include "files/level/reader.h"

#include "files/paths.h"
#include "files/words.h"

#include <string.h>

#define MOST_SKIPPED 10000 // each costs a search for the nearest name

heft_vec3 level_read_point(cursor *c) {
    double v[3];
    cursor_numbers(c, v, 3, -FARTHEST_COORDINATE, FARTHEST_COORDINATE, "[x, y, z]");
    return heft_v3((float)v[0], (float)v[1], (float)v[2]);
}

float level_read_angle(cursor *c) {
    return (float)(cursor_number(c, -LARGEST_AMOUNT, LARGEST_AMOUNT) * RADIANS_A_DEGREE);
}

bool level_check_count(cursor *c, uint32_t count, uint32_t most, const char *what) {
    if (count >= most && cursor_peek(c)) {
        cursor_fail(c, "the level has more than the limit of %u %s", most, what);
    }
    return !c->failed;
}

// A script may hold very many of these lists, so they get no room to spare.
static void keep_change(cursor *c, const tuning_change *change, tuning_changes *changes) {
    tuning_change *items = memory_take(changes->count + 1, sizeof *items);
    for (uint32_t i = 0; i < changes->count; i++) {
        items[i] = changes->items[i];
        if (items[i].field == change->field && items[i].offset == change->offset) {
            cursor_fail(c, "%s.%s is a duplicate; give it once", change->section->name,
                        change->field->name);
        }
    }
    items[changes->count] = *change;
    free(changes->items);
    *changes = (tuning_changes){items, changes->count + 1, changes->count + 1};
}

// A recording from another version must open, though its fields and ranges may not be ours.
static void refuse_change(level_reader *r, const failure *cause) {
    const char *version = r->level->recorded.version;
    if (version && strcmp(version, heft_version()) != 0 &&
        r->level->skipped_changes < MOST_SKIPPED) {
        r->level->skipped_changes++;
    } else {
        cursor_fail(&r->cursor, "%s", cause->text);
    }
}

static void read_change(level_reader *r, const char *name, tuning_changes *changes) {
    cursor *c = &r->cursor;
    tuning_change change;
    failure cause;
    const bool known = tuning_change_find(&change, name, &cause);
    if (!known) {
        refuse_change(r, &cause);
    }
    if (cursor_null(c)) {
        return;
    }
    char *value = cursor_word(c);
    if (known && tuning_change_read(&change, words_trim(value), &cause)) {
        keep_change(c, &change, changes);
    } else if (known) {
        failure_prefix(&cause, "%s", name);
        refuse_change(r, &cause);
    }
    free(value);
}

static void read_section(level_reader *r, const char *section, tuning_changes *changes) {
    char *field;
    for (cursor_enter(&r->cursor, '{'); cursor_next_name(&r->cursor, &field); free(field)) {
        char *name = path_format("%s.%s", section, field);
        read_change(r, name, changes);
        free(name);
    }
}

void level_read_tuning(level_reader *r, tuning_changes *changes) {
    cursor *c = &r->cursor;
    char *name;
    for (cursor_enter(c, '{'); cursor_next_name(c, &name); free(name)) {
        const char *key_place = c->mark;
        const bool nested = cursor_peek(c) == '{';
        c->mark = key_place;
        (nested ? read_section : read_change)(r, name, changes);
    }
}
