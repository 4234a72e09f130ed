#include "files/level/reader.h"

#include "files/paths.h"
#include "files/words.h"

#include <heft/fracture.h>

#include <string.h>
#include <strings.h>

#define SMALLEST_SIZE 1e-6 // m of a box's side, and of a scale
#define FASTEST 1000.0     // m/s

// clang-format off
enum {
    NAME, BOX, MODEL, ENEMY, SHAPE, AT, TURN, SCALE, VELOCITY, SPIN, REVERSE_EVERY, MATERIAL, COLOUR,
    COLOR, SOLID, CLIMBABLE, BREAKABLE, PATTERN, PIECES, RESTS_ON, OPENS_AFTER, RESPAWN, HEALTH, POISE,
    LOOSE
};
static const char *const object_keys[] = {
    "name", "box", "model", "enemy", "shape", "at", "turn", "scale", "velocity", "spin",
    "reverse_every", "material", "colour", "color", "solid", "climbable", "breakable", "pattern",
    "pieces", "rests_on", "opens_after", "respawn", "health", "poise", "loose"};
// clang-format on

// An object's values that count only together.
typedef struct draft {
    level_object object;
    double box[3];
    uint32_t kinds; // how many of box, model and enemy it has
} draft;

static void read_size(cursor *c, double size[3]) {
    cursor_numbers(c, size, 3, SMALLEST_SIZE, 2 * FARTHEST_COORDINATE, "[width, height, depth]");
}

static heft_vec3 read_scale(cursor *c) {
    double s[3];
    if (cursor_peek(c) == '[') {
        cursor_numbers(c, s, 3, -LARGEST_AMOUNT, LARGEST_AMOUNT, "a number or [x, y, z]");
    } else {
        s[0] = s[1] = s[2] = cursor_number(c, -LARGEST_AMOUNT, LARGEST_AMOUNT);
    }
    if (fabs(s[0]) < SMALLEST_SIZE || fabs(s[1]) < SMALLEST_SIZE || fabs(s[2]) < SMALLEST_SIZE) {
        cursor_fail(c, "a scale cannot be 0");
    }
    return heft_v3((float)s[0], (float)s[1], (float)s[2]);
}

static heft_angles read_turn(cursor *c) {
    double v[3];
    cursor_numbers(c, v, 3, -LARGEST_AMOUNT, LARGEST_AMOUNT, "[yaw, pitch, roll]");
    return (heft_angles){(float)(v[0] * RADIANS_A_DEGREE), (float)(v[1] * RADIANS_A_DEGREE),
                         (float)(v[2] * RADIANS_A_DEGREE)};
}

static heft_vec3 read_velocity(cursor *c) {
    double v[3];
    cursor_numbers(c, v, 3, -FASTEST, FASTEST, "[x, y, z]");
    return heft_v3((float)v[0], (float)v[1], (float)v[2]);
}

static void read_colour(cursor *c, level_object *o) {
    double v[3];
    cursor_numbers(c, v, 3, 0, 1, "[red, green, blue]");
    o->has_colour = true;
    for (size_t i = 0; i < 3; i++) {
        o->colour[i] = (float)v[i];
    }
}

static void read_material(cursor *c, level_object *o) {
    o->material = cursor_choice(c, level_material_names, LEVEL_FLESH, "material");
    o->has_material = true;
}

// A switch, or "surface".
static void read_climbable(cursor *c, level_object *o) {
    char *text = cursor_word(c);
    const char *word = words_trim(text);
    o->surface = strcasecmp(word, "surface") == 0;
    o->climbable = o->surface || strcmp(word, "1") == 0;
    if (!o->climbable && strcmp(word, "0") != 0 && !words_read_switch(word, &o->climbable)) {
        cursor_fail(c, "expected true, false or \"surface\", but found \"%.40s\"", word);
    }
    free(text);
}

static level_pattern read_pattern(cursor *c) {
    const char *names[LEVEL_PATTERN_QUARTERS];
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = heft_pattern_name(i);
    }
    return LEVEL_PATTERN_IMPACT + cursor_choice(c, names, COUNT_OF(names), "pattern");
}

static void read_pieces(level_reader *r, level_object *o) {
    const bool quoted = cursor_peek(&r->cursor) == '"';
    const char *inside = r->cursor.at + quoted;
    const size_t digits = strspn(inside, "0123456789");
    if (quoted && (digits == 0 || inside[digits] != '"')) {
        level_note_reference(r, REFERENCE_PIECES);
    } else {
        o->pieces = (uint32_t)cursor_whole(&r->cursor, 1, HEFT_MAX_FRACTURE_PIECES);
    }
}

static void read_member(level_reader *r, uint32_t key, draft *d) {
    cursor *c = &r->cursor;
    level_object *o = &d->object;
    d->kinds += key == BOX || key == MODEL || key == ENEMY;
    // clang-format off
    switch (key) {
    case NAME:          o->name = cursor_text(c); break;
    case BOX:           read_size(c, d->box); break;
    case MODEL:         level_note_reference(r, REFERENCE_MODEL); break;
    case ENEMY:         o->enemy = LEVEL_DUMMY + cursor_choice(c, level_enemy_names, COUNT_OF(level_enemy_names), "enemy"); break;
    case SHAPE:         o->shape = cursor_text(c); break;
    case AT:            o->at = level_read_point(c); break;
    case TURN:          o->turn = read_turn(c); break;
    case SCALE:         o->scale = read_scale(c); break;
    case VELOCITY:      o->velocity = read_velocity(c); break;
    case SPIN:          o->spin = level_read_angle(c); break;
    case REVERSE_EVERY: o->reverse_every = (float)cursor_number(c, 0, LONGEST_TIME); break;
    case MATERIAL:      read_material(c, o); break;
    case SOLID:         o->solid = cursor_switch(c); break;
    case CLIMBABLE:     read_climbable(c, o); break;
    case LOOSE:         o->loose = cursor_switch(c); break;
    case BREAKABLE:     o->breakable = cursor_switch(c); break;
    case PATTERN:       o->pattern = read_pattern(c); break;
    case PIECES:        read_pieces(r, o); break;
    case RESTS_ON:      level_note_reference(r, REFERENCE_RESTS_ON); break;
    case OPENS_AFTER:   level_note_reference(r, REFERENCE_OPENS_AFTER); break;
    case RESPAWN:       o->respawn = (float)cursor_number(c, 0, LONGEST_TIME); break;
    case HEALTH:        o->health = (float)cursor_number(c, 1, LARGEST_AMOUNT); break;
    case POISE:         o->poise = (float)cursor_number(c, 1, LARGEST_AMOUNT); break;
    default:            read_colour(c, o); break;
    }
    // clang-format on
}

static void settle(cursor *c, draft *d) {
    level_object *o = &d->object;
    o->box = heft_v3((float)(d->box[0] * fabsf(o->scale.x)), (float)(d->box[1] * fabsf(o->scale.y)),
                     (float)(d->box[2] * fabsf(o->scale.z)));
    if (d->kinds != 1) {
        cursor_fail(c, "an object needs %s one of \"box\", \"model\" and \"enemy\"",
                    d->kinds ? "only" : "at least");
    } else if (o->shape && d->box[0] == 0) {
        cursor_fail(c, "a \"shape\" needs a \"box\" to fill");
    } else if (heft_max(o->box.x, heft_max(o->box.y, o->box.z)) > 2 * FARTHEST_COORDINATE) {
        cursor_fail(c, "at this scale, the box reaches past the limit of 10 km");
    }
}

void level_read_objects(level_reader *r) {
    cursor *c = &r->cursor;
    level *l = r->level;
    cursor_enter(c, '[');
    while (cursor_next_item(c) && level_check_count(c, l->objects.count, MOST_OBJECTS, "objects")) {
        draft d = {.object = level_default_object()};
        uint32_t key;
        for (cursor_enter(c, '{'); cursor_next_key(c, object_keys, COUNT_OF(object_keys), &key);) {
            read_member(r, key, &d);
        }
        settle(c, &d);
        if (!d.object.name) {
            d.object.name = path_format("objects[%u]", l->objects.count);
        }
        *LIST_APPEND(l->objects) = d.object;
    }
}

static level_zone read_zone(cursor *c) {
    enum {
        ZONE_NAME,
        ZONE_BOX,
        ZONE_AT,
        PROMPT,
        CHECKPOINT,
        YAW
    };
    static const char *const keys[] = {"name", "box", "at", "prompt", "checkpoint", "yaw"};
    level_zone zone = {0};
    double box[3] = {0};
    uint32_t key;
    for (cursor_enter(c, '{'); cursor_next_key(c, keys, COUNT_OF(keys), &key);) {
        // clang-format off
        switch (key) {
        case ZONE_NAME:  zone.name = cursor_text(c); break;
        case ZONE_BOX:   read_size(c, box); break;
        case ZONE_AT:    zone.at = level_read_point(c); break;
        case PROMPT:     zone.prompt = cursor_text(c); break;
        case CHECKPOINT: zone.checkpoint = cursor_switch(c); break;
        default:         zone.yaw = level_read_angle(c); break;
        }
        // clang-format on
    }
    if (box[0] == 0) {
        cursor_fail(c, "a zone needs a \"box\"");
    }
    zone.box = heft_v3((float)box[0], (float)box[1], (float)box[2]);
    return zone;
}

void level_read_zones(level_reader *r) {
    cursor *c = &r->cursor;
    level *l = r->level;
    cursor_enter(c, '[');
    while (cursor_next_item(c) && level_check_count(c, l->zones.count, MOST_OBJECTS, "zones")) {
        level_zone zone = read_zone(c);
        zone.name = zone.name ? zone.name : path_format("zones[%u]", l->zones.count);
        *LIST_APPEND(l->zones) = zone;
    }
}
