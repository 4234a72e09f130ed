// A key that does nothing to its object is usually a slip, such as "pieces" with no "breakable".
#include "files/level/format.h"

#define MOST_WARNINGS 20 // the rest are counted

typedef struct idle_key {
    bool is_idle;
    const char *key, *reason;
} idle_key;

static bool is_all(heft_vec3 v, float value) {
    return v.x == value && v.y == value && v.z == value;
}

static void warn(const level *l, const level_object *o, const idle_key *keys, size_t count,
                 uint32_t *warned) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i].is_idle && ++*warned <= MOST_WARNINGS) {
            failure_warn("%s: object '%.60s': \"%s\" does nothing %s", l->path, o->name,
                         keys[i].key, keys[i].reason);
        }
    }
}

static void check_enemy(const level *l, const level_object *o, uint32_t *warned) {
    const char *const any = "to an enemy", *const walker = "to an enemy that walks";
    const bool walks = o->enemy != LEVEL_DUMMY;
    const idle_key keys[] = {
        {!is_all(o->scale, 1), "scale", any},
        {o->has_material, "material", any},
        {o->has_colour, "colour", any},
        {!o->solid, "solid", any},
        {!o->climbable || o->surface, "climbable", any},
        {o->loose, "loose", any},
        {o->breakable, "breakable", any},
        {o->pattern != LEVEL_PATTERN_OF_MATERIAL, "pattern", any},
        {o->pieces || o->pieces_model, "pieces", any},
        {o->rests_on.count > 0, "rests_on", any},
        {o->opens_after.count > 0, "opens_after", any},
        {walks && !is_all(o->velocity, 0), "velocity", walker},
        {walks && o->spin != 0, "spin", walker},
    };
    warn(l, o, keys, COUNT_OF(keys), warned);
}

static void check_thing(const level *l, const level_object *o, uint32_t *warned) {
    const char *const whole = "without \"breakable\": true";
    const char *const old = "in format 1; write \"heft\": 2";
    const char *const ghost = "with \"solid\": false";
    const idle_key keys[] = {
        {!o->breakable && o->pattern != LEVEL_PATTERN_OF_MATERIAL, "pattern", whole},
        {!o->breakable && (o->pieces || o->pieces_model), "pieces", whole},
        {!o->breakable && o->respawn > 0, "respawn", whole},
        {!o->breakable && o->health > 0, "health", whole},
        {o->breakable && o->health > 0 && l->format < 2, "health", old},
        {o->poise > 0, "poise", "to what is no enemy"},
        {o->loose && l->format < 2, "loose", old},
        {!o->solid && o->loose, "loose", ghost},
        {!o->solid && o->breakable, "breakable", ghost},
        {!o->solid && o->surface, "climbable", ghost},
    };
    warn(l, o, keys, COUNT_OF(keys), warned);
}

void level_warn_of_idle_keys(const level *l) {
    uint32_t warned = 0;
    for (uint32_t i = 0; i < l->objects.count; i++) {
        const level_object *o = &l->objects.items[i];
        const idle_key reverse = {o->reverse_every > 0 && o->spin == 0 && is_all(o->velocity, 0),
                                  "reverse_every", "without \"velocity\" or \"spin\""};
        warn(l, o, &reverse, 1, &warned);
        (o->enemy ? check_enemy : check_thing)(l, o, &warned);
    }
    if (warned > MOST_WARNINGS) {
        failure_warn("%s: %u more keys do nothing", l->path, warned - MOST_WARNINGS);
    }
}
