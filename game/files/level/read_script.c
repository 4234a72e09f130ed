#include "files/level/reader.h"

#include <string.h>

#define HASH_DIGITS 16

// In the order of the LEVEL_KEY bits, then the time.
enum {
    MOVE,
    HOLD,
    PRESS,
    LOOK,
    LOOK_AT,
    LOOK_BY,
    HURT,
    RESTART,
    TUNING,
    BLAST,
    TIME
};
static const char *const entry_keys[] = {"move", "hold",    "press",  "look",  "look_at", "look_by",
                                         "hurt", "restart", "tuning", "blast", "t"};

static heft_vec2 read_move(cursor *c) {
    double v[2];
    cursor_numbers(c, v, 2, -LARGEST_AMOUNT, LARGEST_AMOUNT, "[right, forward]");
    const double longest = fmax(1, fmax(fabs(v[0]), fabs(v[1])));
    return (heft_vec2){(float)(v[0] / longest), (float)(v[1] / longest)};
}

static uint32_t read_buttons(cursor *c) {
    if (cursor_peek(c) == '"') {
        return 1u << cursor_choice(c, level_button_names, LEVEL_BUTTON_COUNT, "button");
    }
    uint32_t buttons = 0;
    for (cursor_enter(c, '['); cursor_next_item(c);) {
        buttons |= 1u << cursor_choice(c, level_button_names, LEVEL_BUTTON_COUNT, "button");
    }
    return buttons;
}

static heft_angles read_look(cursor *c) {
    double v[2];
    cursor_numbers(c, v, 2, -LARGEST_AMOUNT, LARGEST_AMOUNT, "[yaw, pitch]");
    return (heft_angles){(float)(v[0] * RADIANS_A_DEGREE), (float)(v[1] * RADIANS_A_DEGREE), 0};
}

static void read_hurt(cursor *c, level_entry *e) {
    double v[2];
    cursor_numbers(c, v, 2, 0, LARGEST_AMOUNT, "[damage, poise]");
    e->damage = (float)v[0];
    e->poise = (float)v[1];
}

static void read_blast(cursor *c, level_entry *e) {
    double v[4];
    cursor_numbers(c, v, 4, -FARTHEST_COORDINATE, FARTHEST_COORDINATE, "[x, y, z, radius]");
    e->blast = heft_v3((float)v[0], (float)v[1], (float)v[2]);
    e->blast_radius = (float)v[3];
    if (!(e->blast_radius > 0)) {
        cursor_fail(c, "a blast's radius must be above 0");
    }
}

static level_entry read_entry(level_reader *r) {
    cursor *c = &r->cursor;
    level_entry e = {.t = -1};
    uint32_t key;
    for (cursor_enter(c, '{'); cursor_next_key(c, entry_keys, COUNT_OF(entry_keys), &key);) {
        bool counts = key != TIME;
        // clang-format off
        switch (key) {
        case MOVE:    e.move = read_move(c); break;
        case HOLD:    e.hold = read_buttons(c); break;
        case PRESS:   e.press = read_buttons(c); break;
        case LOOK:    e.look = read_look(c); break;
        case LOOK_AT: e.look_at = level_read_point(c); break;
        case LOOK_BY: e.look_by = read_look(c); break;
        case HURT:    read_hurt(c, &e); break;
        case RESTART: counts = cursor_switch(c); break;
        case TUNING:  level_read_tuning(r, &e.tuning); break;
        case BLAST:   read_blast(c, &e); break;
        default:      e.t = cursor_number(c, 0, LONGEST_TIME); break;
        }
        // clang-format on
        e.keys |= (uint32_t)counts << key;
    }
    if (e.t < 0) {
        cursor_fail(c, "an entry needs its time, \"t\"");
    } else if ((e.keys & LEVEL_KEY_LOOK) && (e.keys & LEVEL_KEY_LOOK_AT)) {
        cursor_fail(c, "an entry has either \"look\" or \"look_at\", not both");
    }
    return e;
}

static int compare_entries(const void *a, const void *b) {
    const level_entry *first = *(const level_entry *const *)a;
    const level_entry *second = *(const level_entry *const *)b;
    if (first->t != second->t) {
        return first->t < second->t ? -1 : 1;
    }
    return (first > second) - (first < second);
}

// Through pointers, whose order settles ties.
static void sort_script(level *l) {
    const uint32_t count = l->script.count;
    const level_entry **order = memory_take(count, sizeof(const level_entry *));
    for (uint32_t i = 0; i < count; i++) {
        order[i] = &l->script.items[i];
    }
    qsort(order, count, sizeof(const level_entry *), compare_entries);
    level_entry *sorted = memory_take(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = *order[i];
    }
    free(order);
    free(l->script.items);
    l->script.items = sorted;
    l->script.capacity = count;
}

void level_read_script(level_reader *r) {
    cursor *c = &r->cursor;
    level *l = r->level;
    bool in_order = true;
    cursor_enter(c, '[');
    while (cursor_next_item(c) && level_check_count(c, l->script.count, MOST_ENTRIES, "entries")) {
        const level_entry entry = read_entry(r);
        in_order &= l->script.count == 0 || entry.t >= l->script.items[l->script.count - 1].t;
        *LIST_APPEND(l->script) = entry;
    }
    if (!in_order && !c->failed) {
        sort_script(l);
    }
}

static uint64_t read_hex(cursor *c) {
    char *text = cursor_text(c);
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits == 0 || digits > HASH_DIGITS || text[digits]) {
        cursor_fail(c, "a hash is up to %d hexadecimal digits, not \"%.40s\"", HASH_DIGITS, text);
    }
    const uint64_t hash = strtoull(text, NULL, 16);
    free(text);
    return hash;
}

static level_hash read_hash(cursor *c) {
    level_hash hash = {0};
    size_t found = 0;
    for (cursor_enter(c, '['); cursor_next_item(c); found++) {
        if (found == 0) {
            hash.tick = cursor_whole(c, 0, UINT32_MAX);
        } else {
            hash.hash = read_hex(c);
        }
    }
    if (found != 2) {
        cursor_fail(c, "expected [tick, \"hash\"]");
    }
    return hash;
}

void level_read_hashes(level_reader *r) {
    cursor *c = &r->cursor;
    level *l = r->level;
    cursor_enter(c, '[');
    while (cursor_next_item(c) && level_check_count(c, l->hashes.count, MOST_ENTRIES, "hashes")) {
        const level_hash hash = read_hash(c);
        if (l->hashes.count && hash.tick <= l->hashes.items[l->hashes.count - 1].tick) {
            cursor_fail(c, "the hashes' ticks must rise");
        }
        *LIST_APPEND(l->hashes) = hash;
    }
}
