#include "files/level/reader.h"

#include "files/input.h"
#include "files/paths.h"
#include "files/words.h"

#include <string.h>

#define LOWEST_HZ 30
#define HIGHEST_HZ 240

static void read_player(cursor *c, level *l) {
    enum {
        AT,
        YAW
    };
    static const char *const keys[] = {"at", "yaw"};
    uint32_t key;
    for (cursor_enter(c, '{'); cursor_next_key(c, keys, COUNT_OF(keys), &key);) {
        if (key == AT) {
            l->player_at = level_read_point(c);
        } else {
            l->player_yaw = level_read_angle(c);
        }
    }
}

static void read_recorded(cursor *c, level_recorded *recorded) {
    enum {
        VERSION,
        PHYSICS,
        HZ,
        CHARACTER
    };
    static const char *const keys[] = {"version", "physics", "hz", "character"};
    uint32_t key;
    for (cursor_enter(c, '{'); cursor_next_key(c, keys, COUNT_OF(keys), &key);) {
        if (key == HZ) {
            recorded->hz = (uint32_t)cursor_whole(c, LOWEST_HZ, HIGHEST_HZ);
        } else if (key == CHARACTER) {
            char *path = cursor_path(c);
            recorded->character = path_beside(c->path, path);
            free(path);
        } else {
            *(key == VERSION ? &recorded->version : &recorded->physics) = cursor_text(c);
        }
    }
}

static uint32_t read_format(cursor *c) {
    const double format = cursor_number(c, -INFINITY, INFINITY);
    if (format != 1 && format != LEVEL_FORMAT) {
        cursor_fail(c, "the file is in format %g, but this version of Heft reads formats 1 and %d",
                    format, LEVEL_FORMAT);
        return 0;
    }
    return (uint32_t)format;
}

enum {
    FORMAT,
    OBJECTS,
    TITLE,
    SEED,
    PLAYER,
    SECONDS,
    ZONES,
    GOAL,
    TUNING,
    SCRIPT,
    HASHES,
    RECORDED
};
static const char *const level_keys[] = {"heft",   "objects", "title",  "seed",
                                         "player", "seconds", "zones",  "goal",
                                         "tuning", "script",  "hashes", "recorded"};

static void read_member(level_reader *r, uint32_t key) {
    cursor *c = &r->cursor;
    level *l = r->level;
    // clang-format off
    switch (key) {
    case FORMAT:  l->format = read_format(c); break;
    case OBJECTS: level_read_objects(r); break;
    case TITLE:   l->title = cursor_text(c); break;
    case SEED:    l->seed = cursor_whole(c, 0, UINT64_MAX); break;
    case PLAYER:  read_player(c, l); break;
    case SECONDS: l->seconds = cursor_number(c, 0, LONGEST_TIME); break;
    case ZONES:   level_read_zones(r); break;
    case GOAL:    level_note_reference(r, REFERENCE_GOAL); break;
    case TUNING:  level_read_tuning(r, &l->tuning); break;
    case SCRIPT:  level_read_script(r); break;
    case HASHES:  level_read_hashes(r); break;
    default:      read_recorded(c, &l->recorded); break;
    }
    // clang-format on
}

static void read_level(level_reader *r) {
    cursor *c = &r->cursor;
    if (cursor_peek(c) != '{') {
        cursor_fail(c,
                    "%s; a level is JSON such as {\"heft\": 2, \"objects\": []}, "
                    "or a .gltf, .glb, .fbx, .obj, .stl or .ply model",
                    *c->text ? "this is no level" : "the file is empty");
    }
    bool has_format = false;
    bool has_objects = false;
    uint32_t key;
    for (cursor_enter(c, '{'); cursor_next_key(c, level_keys, COUNT_OF(level_keys), &key);) {
        read_member(r, key);
        has_format |= key == FORMAT;
        has_objects |= key == OBJECTS;
    }
    if (!has_format || !has_objects) {
        cursor_fail(c, "the key %s is missing", has_format ? "\"objects\"" : "\"heft\": 2");
    }
    cursor_finish(c);
    level_resolve(r);
}

static level empty_level(const char *path) {
    return (level){
        .path = memory_copy_text(path), .format = LEVEL_FORMAT, .seconds = LEVEL_USUAL_SECONDS};
}

// Releases the input.
static bool parse(level *l, input in, const char *path, failure *error) {
    *l = empty_level(path);
    const bool text = input_decode(&in, path, error);
    level_reader r = {
        .cursor = {path, in.bytes, in.bytes, in.bytes, .error = error, .failed = !text},
        .level = l};
    read_level(&r);
    free(r.references.items);
    free(in.bytes);
    if (r.cursor.failed) {
        level_free(l);
    }
    return !r.cursor.failed;
}

bool level_parse(level *l, const char *text, size_t size, const char *path, failure *error) {
    return parse(l, input_copy(text, size), path, error);
}

static bool place_bare_model(level *l, const char *path, failure *error) {
    if (!level_add_model(l, path, error)) {
        return false;
    }
    level_object ground = level_default_object();
    ground.model = l->models.items[0].model;
    if (!model_check_extent(mesh_measure(&ground.model->mesh), ground.scale, error)) {
        failure_prefix(error, "%s", path);
        return false;
    }
    ground.name = memory_copy_text("ground");
    *LIST_APPEND(l->objects) = ground;
    l->player_at = level_find_start(&ground.model->mesh, path);
    return true;
}

bool level_load(level *l, const char *path, failure *error) {
    *l = (level){0};
    if (!model_has_extension(path)) {
        input in;
        return input_read(&in, path, INPUT_MOST_BYTES, error) && parse(l, in, path, error);
    }
    *l = empty_level(path);
    const bool done = place_bare_model(l, path, error);
    if (!done) {
        level_free(l);
    }
    return done;
}
