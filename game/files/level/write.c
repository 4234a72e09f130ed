#include "files/level/format.h"

#include "files/json_text.h"
#include "files/output.h"
#include "files/paths.h"

#include <heft/fracture.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

// Each of these writes a comma first, and nothing for a value that is the default.

static void put_text(FILE *out, const char *key, const char *text) {
    if (text) {
        fprintf(out, ", \"%s\": ", key);
        json_text_put(text, out);
    }
}

static void put_path(FILE *out, const char *key, const char *file, const char *target) {
    char *relative = target ? path_relative(file, target) : NULL;
    put_text(out, key, relative);
    free(relative);
}

static void put_switch(FILE *out, const char *key, bool on, bool usual) {
    if (on != usual) {
        fprintf(out, ", \"%s\": %s", key, on ? "true" : "false");
    }
}

static void put_number(FILE *out, const char *key, float value, double scale) {
    if (value != 0) {
        fprintf(out, ", \"%s\": %s", key, number_from_float(value, scale).text);
    }
}

static void put_pair(FILE *out, const char *key, float a, float b, double scale) {
    fprintf(out, ", \"%s\": [%s, %s]", key, number_from_float(a, scale).text,
            number_from_float(b, scale).text);
}

static void put_three(FILE *out, const char *key, heft_vec3 v, double scale) {
    fprintf(out, ", \"%s\": [%s, %s, %s]", key, number_from_float(v.x, scale).text,
            number_from_float(v.y, scale).text, number_from_float(v.z, scale).text);
}

static void put_unless(FILE *out, const char *key, heft_vec3 v, double scale, float usual) {
    if (v.x != usual || v.y != usual || v.z != usual) {
        put_three(out, key, v, scale);
    }
}

static void put_group(FILE *out, const char *key, const level *l, level_group group) {
    if (group.count == 0) {
        return;
    }
    const char *first = l->objects.items[group.items[0]].name;
    const char *last = l->objects.items[group.items[group.count - 1]].name;
    uint32_t alike = 1;
    while (alike < group.count &&
           strcasecmp(l->objects.items[group.items[alike]].name, first) == 0) {
        alike++;
    }
    if (alike == group.count) {
        put_text(out, key, last);
        return;
    }
    fprintf(out, ", \"%s\": [", key);
    for (uint32_t i = 0; i < group.count; i++) {
        const char *name = l->objects.items[group.items[i]].name;
        if (i == 0 || strcasecmp(name, last) != 0) {
            fputs(i ? ", " : "", out);
            json_text_put(name, out);
        }
        last = name;
    }
    fputc(']', out);
}

static void put_model(FILE *out, const char *key, const level *l, const model *m,
                      const char *path) {
    for (uint32_t i = 0; m && i < l->models.count; i++) {
        if (l->models.items[i].model == m) {
            put_path(out, key, path, l->models.items[i].path);
        }
    }
}

static void put_form(FILE *out, const level *l, const level_object *o, const char *path) {
    if (o->box.x > 0) {
        fprintf(out, ", \"box\": [%s, %s, %s]", number_from_float(o->box.x, fabsf(o->scale.x)).text,
                number_from_float(o->box.y, fabsf(o->scale.y)).text,
                number_from_float(o->box.z, fabsf(o->scale.z)).text);
    }
    put_text(out, "shape", o->shape);
    put_model(out, "model", l, o->model, path);
    put_text(out, "enemy", o->enemy ? level_enemy_names[o->enemy - LEVEL_DUMMY] : NULL);
    put_three(out, "at", o->at, 1);
    put_unless(out, "turn", heft_v3(o->turn.yaw, o->turn.pitch, o->turn.roll), RADIANS_A_DEGREE, 0);
    put_unless(out, "scale", o->scale, 1, 1);
    const bool named = (o->has_material || o->material != LEVEL_STONE) && o->material < LEVEL_FLESH;
    put_text(out, "material", named ? level_material_name(o->material) : NULL);
    if (o->has_colour) {
        put_three(out, "colour", heft_v3(o->colour[0], o->colour[1], o->colour[2]), 1);
    }
}

static void put_behaviour(FILE *out, const level *l, const level_object *o, const char *path) {
    put_unless(out, "velocity", o->velocity, 1, 0);
    put_number(out, "spin", o->spin, RADIANS_A_DEGREE);
    put_number(out, "reverse_every", o->reverse_every, 1);
    put_switch(out, "solid", o->solid, true);
    put_switch(out, "climbable", o->climbable, true);
    put_text(out, "climbable", o->surface ? "surface" : NULL);
    put_switch(out, "loose", o->loose, false);
    put_switch(out, "breakable", o->breakable, false);
    put_text(out, "pattern",
             o->pattern ? heft_pattern_name(o->pattern - LEVEL_PATTERN_IMPACT) : NULL);
    put_number(out, "pieces", (float)o->pieces, 1);
    put_model(out, "pieces", l, o->pieces_model, path);
    put_group(out, "rests_on", l, o->rests_on);
    put_group(out, "opens_after", l, o->opens_after);
    put_number(out, "respawn", o->respawn, 1);
    put_number(out, "health", o->health, 1);
    put_number(out, "poise", o->poise, 1);
}

static void open_named(FILE *out, bool first, const char *name) {
    fputs(first ? "\n    {\"name\": " : ",\n    {\"name\": ", out);
    json_text_put(name ? name : "", out);
}

static void put_objects(FILE *out, const level *l, const char *path) {
    fputs(",\n  \"objects\": [", out);
    for (uint32_t i = 0; i < l->objects.count; i++) {
        open_named(out, i == 0, l->objects.items[i].name);
        put_form(out, l, &l->objects.items[i], path);
        put_behaviour(out, l, &l->objects.items[i], path);
        fputc('}', out);
    }
    fputs("\n  ],\n  \"zones\": [", out);
    for (uint32_t i = 0; i < l->zones.count; i++) {
        const level_zone *zone = &l->zones.items[i];
        open_named(out, i == 0, zone->name);
        put_three(out, "box", zone->box, 1);
        put_three(out, "at", zone->at, 1);
        put_text(out, "prompt", zone->prompt);
        put_switch(out, "checkpoint", zone->checkpoint, false);
        put_number(out, "yaw", zone->yaw, RADIANS_A_DEGREE);
        fputc('}', out);
    }
    fputs("\n  ]", out);
}

static void put_changes(FILE *out, const tuning_changes *changes, const char *gap) {
    for (uint32_t i = 0; i < changes->count; i++) {
        const tuning_change *change = &changes->items[i];
        const char *quote = change->field->kind == HEFT_FIELD_CHOICE ? "\"" : "";
        fprintf(out, "%s%s\"%s.%s\": %s%s%s", i ? "," : "", gap, change->section->name,
                change->field->name, quote, tuning_change_text(change).text, quote);
    }
}

static void put_recorded(FILE *out, const level_recorded *recorded, const char *path) {
    if (recorded->hz) {
        fprintf(out, ",\n  \"recorded\": {\"hz\": %u", recorded->hz);
        put_text(out, "version", recorded->version);
        put_text(out, "physics", recorded->physics);
        put_path(out, "character", path, recorded->character);
        fputc('}', out);
    }
}

void level_put_head(const level *l, const char *path, FILE *out) {
    fprintf(out, "{\n  \"heft\": %d", l->format >= LEVEL_FORMAT ? LEVEL_FORMAT : 1);
    put_text(out, "title", l->title);
    fprintf(out, ", \"seed\": %" PRIu64, l->seed);
    put_group(out, "goal", l, l->goal);
    put_recorded(out, &l->recorded, path);
    fprintf(out, ",\n  \"player\": {\"yaw\": %s",
            number_from_float(l->player_yaw, RADIANS_A_DEGREE).text);
    put_three(out, "at", l->player_at, 1);
    fputc('}', out);
    put_objects(out, l, path);
    fputs(",\n  \"tuning\": {", out);
    put_changes(out, &l->tuning, "\n    ");
    fputs("\n  },\n  \"hashes\": [", out);
}

void level_put_hash(const level_hash *hash, bool first, FILE *out) {
    fprintf(out, "%s\n    [%" PRIu64 ", \"%016" PRIx64 "\"]", first ? "" : ",", hash->tick,
            hash->hash);
}

void level_put_middle(FILE *out) {
    fputs("\n  ],\n  \"script\": [", out);
}

static void put_buttons(FILE *out, const char *key, uint32_t buttons) {
    fprintf(out, ", \"%s\": [", key);
    const char *gap = "";
    for (size_t i = 0; i < LEVEL_BUTTON_COUNT; i++) {
        if (buttons >> i & 1) {
            fprintf(out, "%s\"%s\"", gap, level_button_names[i]);
            gap = ", ";
        }
    }
    fputc(']', out);
}

void level_put_entry(const level_entry *entry, bool first, FILE *out) {
    fprintf(out, "%s\n    {\"t\": %s", first ? "" : ",", number_from_double(entry->t).text);
    if (entry->keys & LEVEL_KEY_MOVE) {
        put_pair(out, "move", entry->move.x, entry->move.y, 1);
    }
    if (entry->keys & LEVEL_KEY_HOLD) {
        put_buttons(out, "hold", entry->hold);
    }
    if (entry->keys & LEVEL_KEY_PRESS) {
        put_buttons(out, "press", entry->press);
    }
    if (entry->keys & LEVEL_KEY_LOOK) {
        put_pair(out, "look", entry->look.yaw, entry->look.pitch, RADIANS_A_DEGREE);
    }
    if (entry->keys & LEVEL_KEY_LOOK_AT) {
        put_three(out, "look_at", entry->look_at, 1);
    }
    if (entry->keys & LEVEL_KEY_LOOK_BY) {
        put_pair(out, "look_by", entry->look_by.yaw, entry->look_by.pitch, RADIANS_A_DEGREE);
    }
    if (entry->keys & LEVEL_KEY_HURT) {
        put_pair(out, "hurt", entry->damage, entry->poise, 1);
    }
    if (entry->keys & LEVEL_KEY_BLAST) {
        fprintf(out, ", \"blast\": [%s, %s, %s, %s]", number_from_float(entry->blast.x, 1).text,
                number_from_float(entry->blast.y, 1).text,
                number_from_float(entry->blast.z, 1).text,
                number_from_float(entry->blast_radius, 1).text);
    }
    put_switch(out, "restart", entry->keys & LEVEL_KEY_RESTART, false);
    if (entry->keys & LEVEL_KEY_TUNING) {
        fputs(", \"tuning\": {", out);
        put_changes(out, &entry->tuning, " ");
        fputs(" }", out);
    }
    fputc('}', out);
}

void level_put_tail(double seconds, FILE *out) {
    fprintf(out, "\n  ],\n  \"seconds\": %s\n}\n", number_from_double(seconds).text);
}

void level_put(const level *l, const char *path, FILE *out) {
    level_put_head(l, path, out);
    for (uint32_t i = 0; i < l->hashes.count; i++) {
        level_put_hash(&l->hashes.items[i], i == 0, out);
    }
    level_put_middle(out);
    for (uint32_t i = 0; i < l->script.count; i++) {
        level_put_entry(&l->script.items[i], i == 0, out);
    }
    level_put_tail(l->seconds, out);
}
