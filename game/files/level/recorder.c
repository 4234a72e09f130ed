// A recording is kept up to date at a flat cost with two copies on disk. The hidden one, a second
// behind, gets only what is new, and then takes the place of the other.
#include "files/recorder.h"

#include "files/input.h"
#include "files/level/format.h"
#include "files/output.h"
#include "files/paths.h"

#define TICKS_A_HASH 10
#define TIME_GRAIN 10000 // entries' times have four decimals, which is finer than any tick

// A text that only grows.
typedef struct growing {
    input text;
    FILE *stream;
} growing;

// How much of each text a copy on disk has.
typedef struct disk_copy {
    size_t hashes, script;
    size_t room; // for hashes, padded with spaces, so that the script does not move; 0 for no copy
    size_t script_start, size;
} disk_copy;

struct recorder {
    char *path;   // null when the run is only kept
    bool current; // the path is a plain file, which is kept up to date
    bool full;
    growing head, hashes, script;
    uint32_t hz;
    uint64_t tick, hash;
    bool has_entries;
    level_entry lasting; // the keys that are in force
    disk_copy shown, spare;
};

static void free_growing(growing *g) {
    input_finish(g->stream);
    free(g->text.bytes);
}

static void put_from(const growing *g, size_t from, FILE *out) {
    fflush(g->stream);
    fwrite(g->text.bytes + from, 1, g->text.size - from, out);
}

static void put_tail(const recorder *r, FILE *out) {
    level_put_tail((double)r->tick / r->hz, out);
}

bool recorder_save(const recorder *r, const char *path, failure *error) {
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    put_from(&r->head, 0, out.stream);
    put_from(&r->hashes, 0, out.stream);
    if (r->tick % TICKS_A_HASH != 0) {
        level_put_hash(&(level_hash){r->tick, r->hash}, r->tick < TICKS_A_HASH, out.stream);
    }
    level_put_middle(out.stream);
    put_from(&r->script, 0, out.stream);
    put_tail(r, out.stream);
    return output_commit(&out, error);
}

static void put_anew(const recorder *r, disk_copy *copy, FILE *out) {
    *copy = (disk_copy){.room = 2 * r->hashes.text.size + BUFSIZ};
    put_from(&r->head, 0, out);
    fprintf(out, "%*s", (int)copy->room, "");
    level_put_middle(out);
    copy->script_start = (size_t)ftell(out);
}

static void put_news(const recorder *r, disk_copy *copy, FILE *out) {
    fseek(out, (long)(r->head.text.size + copy->hashes), SEEK_SET);
    put_from(&r->hashes, copy->hashes, out);
    fseek(out, (long)(copy->script_start + copy->script), SEEK_SET);
    put_from(&r->script, copy->script, out);
    put_tail(r, out); // at a whole second, so never shorter than the one it covers
    copy->hashes = r->hashes.text.size;
    copy->script = r->script.text.size;
    copy->size = (size_t)ftell(out);
}

static bool bring_up_to_date(recorder *r, failure *error) {
    disk_copy copy = r->spare;
    r->spare = (disk_copy){0};
    fflush(r->hashes.stream);
    output out = {0};
    if (!r->full) {
        const bool has_room = copy.room > r->hashes.text.size;
        if (!output_open_spare(&out, r->path, has_room ? copy.size : 0, error)) {
            return false;
        }
        if (!out.resumed) {
            put_anew(r, &copy, out.stream);
        }
        put_news(r, &copy, out.stream);
        r->full = copy.size > INPUT_MOST_BYTES;
    }
    if (r->full) {
        output_discard(&out);
        return FAIL(error, "%s: the recording has reached the limit of 256 MiB", r->path);
    }
    if (!output_commit(&out, error)) {
        return false;
    }
    r->spare = r->shown;
    r->shown = copy;
    return true;
}

static void write_head(const recorder_setup *setup, const char *path, growing *head) {
    level l = *setup->level;
    l.tuning = tuning_difference(NULL, setup->tuning);
    l.recorded = (level_recorded){(char *)heft_version(), (char *)setup->physics,
                                  (char *)setup->character, setup->hz};
    head->stream = input_gather(&head->text);
    level_put_head(&l, path, head->stream);
    fflush(head->stream);
    free(l.tuning.items);
}

static void release(recorder *r) {
    if (r->current) {
        output_drop_spare(r->path);
    }
    free_growing(&r->head);
    free_growing(&r->hashes);
    free_growing(&r->script);
    free(r->path);
    free(r);
}

recorder *recorder_open(const char *path, const recorder_setup *setup, failure *error) {
    recorder *r = memory_take(1, sizeof *r);
    r->hz = setup->hz;
    r->hashes.stream = input_gather(&r->hashes.text);
    r->script.stream = input_gather(&r->script.text);
    write_head(setup, path, &r->head);
    if (path && !recorder_save(r, path, error)) {
        release(r);
        return NULL;
    }
    r->path = path ? memory_copy_text(path) : NULL;
    r->current = path && path_is_file(path);
    return r;
}

static bool same_number(float a, float b) {
    return a == b && signbit(a) == signbit(b);
}

static uint32_t idle_keys(const level_entry *entry, const level_entry *lasting) {
    const bool same_move =
        same_number(entry->move.x, lasting->move.x) && same_number(entry->move.y, lasting->move.y);
    // Even no turn at all ends a `look_at`.
    const bool no_turn = entry->look_by.yaw == 0 && entry->look_by.pitch == 0 &&
                         !((lasting->keys | entry->keys) & LEVEL_KEY_LOOK_AT);
    return (same_move ? lasting->keys & LEVEL_KEY_MOVE : 0) |
           (entry->hold == lasting->hold ? lasting->keys & LEVEL_KEY_HOLD : 0) |
           (entry->press == 0 ? LEVEL_KEY_PRESS : 0) |
           (entry->tuning.count == 0 ? LEVEL_KEY_TUNING : 0) | (no_turn ? LEVEL_KEY_LOOK_BY : 0);
}

void recorder_add(recorder *r, const level_entry *entry) {
    level_entry kept = *entry;
    kept.keys &= ~idle_keys(entry, &r->lasting);
    const uint64_t grains = r->tick * TIME_GRAIN / r->hz;
    kept.t = (double)grains / TIME_GRAIN;
    if (kept.keys) {
        level_put_entry(&kept, !r->has_entries, r->script.stream);
        r->has_entries = true;
    }
    if (kept.keys & LEVEL_KEY_MOVE) {
        r->lasting.move = kept.move;
    }
    if (kept.keys & LEVEL_KEY_HOLD) {
        r->lasting.hold = kept.hold;
    }
    r->lasting.keys |= kept.keys;
    if (kept.keys & (LEVEL_KEY_LOOK | LEVEL_KEY_LOOK_BY)) {
        r->lasting.keys &= ~(uint32_t)LEVEL_KEY_LOOK_AT;
    }
}

bool recorder_end_tick(recorder *r, uint64_t hash, failure *error) {
    r->tick++;
    r->hash = hash;
    if (r->tick % TICKS_A_HASH == 0) {
        level_put_hash(&(level_hash){r->tick, hash}, r->tick == TICKS_A_HASH, r->hashes.stream);
    }
    return !r->current || r->tick % r->hz != 0 || bring_up_to_date(r, error);
}

bool recorder_close(recorder *r, failure *error) {
    if (!r) {
        return true;
    }
    const bool done = !r->path || r->full || recorder_save(r, r->path, error);
    release(r);
    return done;
}
