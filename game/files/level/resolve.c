// Turns a level's references into models and groups of objects.
#include "files/level/reader.h"

#include "base/meter.h"
#include "files/paths.h"
#include "files/words.h"

#include <heft/fracture.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

// Where a group lies in level.members, which moves as it grows.
typedef struct span {
    uint32_t first, count;
} span;

typedef struct named_object {
    const char *name;
    uint32_t index;
} named_object;

typedef struct resolver {
    cursor *cursor;
    level *level;
    named_object *by_name;    // level.members starts with the same order; null until it is needed
    json_t *model_numbers;    // by path
    LIST(mesh_bounds) bounds; // of each model
} resolver;

static bool names_file(reference_kind kind) {
    return kind == REFERENCE_MODEL || kind == REFERENCE_PIECES;
}

void level_note_reference(level_reader *r, reference_kind kind) {
    cursor *c = &r->cursor;
    *LIST_APPEND(r->references) =
        (reference){kind, r->level->objects.count, c->trail[c->depth - 1].key, c->at};
    if (names_file(kind) || cursor_peek(c) != '[') {
        free(cursor_path(c));
        return;
    }
    for (cursor_enter(c, '['); cursor_next_item(c);) {
        free(cursor_text(c));
    }
}

// Props from one pack each come with the same large picture.
static void share_textures(const level *l, model *m) {
    for (uint32_t t = 0; t < m->textures.count; t++) {
        model_texture *own = &m->textures.items[t];
        for (uint32_t i = 0; i < l->models.count && *own->owners == 1; i++) {
            const model *other = l->models.items[i].model;
            for (uint32_t k = 0; k < other->textures.count; k++) {
                const model_texture *same = &other->textures.items[k];
                if (same->encoded_size == own->encoded_size &&
                    memcmp(same->encoded, own->encoded, own->encoded_size) == 0) {
                    model_share_texture(own, same);
                }
            }
        }
    }
}

bool level_add_model(level *l, const char *path, failure *error) {
    model loaded;
    if (!model_load(&loaded, path, error)) {
        return false;
    }
    share_textures(l, &loaded);
    *LIST_APPEND(l->models) =
        (level_model){memory_copy_text(path), memory_copy(&loaded, 1, sizeof loaded)};
    return true;
}

// The number of the model, which is loaded unless another spelling has led to the same file.
static json_t *find_model(resolver *r, const char *written, failure *error) {
    char *path = path_beside(r->level->path, written);
    char *absolute = path_relative(NULL, path);
    json_t *number = json_object_get(r->model_numbers, absolute);
    if (!number && level_add_model(r->level, path, error)) {
        number = json_integer(r->bounds.count);
        json_object_set_new_nocheck(r->model_numbers, absolute, number);
        const mesh_bounds bounds =
            mesh_measure(&r->level->models.items[r->bounds.count].model->mesh);
        *LIST_APPEND(r->bounds) = bounds;
    }
    json_object_set_nocheck(r->model_numbers, written, number);
    free(absolute);
    free(path);
    return number;
}

static const model *resolve_model(resolver *r, heft_vec3 scale) {
    char *written = cursor_path(r->cursor);
    failure cause;
    const json_t *number = json_object_get(r->model_numbers, written);
    if (!number) {
        number = find_model(r, written, &cause);
    }
    free(written);
    const size_t index = number ? (size_t)json_integer_value(number) : SIZE_MAX;
    if (index >= r->bounds.count || !model_check_extent(r->bounds.items[index], scale, &cause)) {
        cursor_fail(r->cursor, "%s", cause.text);
        return NULL;
    }
    return r->level->models.items[index].model;
}

static int compare_named(const void *a, const void *b) {
    const named_object *first = a;
    const named_object *second = b;
    const int order = strcasecmp(first->name, second->name);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

static void sort_names(resolver *r) {
    level *l = r->level;
    r->by_name = memory_take(l->objects.count, sizeof *r->by_name);
    for (uint32_t i = 0; i < l->objects.count; i++) {
        r->by_name[i] = (named_object){l->objects.items[i].name, i};
    }
    qsort(r->by_name, l->objects.count, sizeof *r->by_name, compare_named);
    for (uint32_t i = 0; i < l->objects.count; i++) {
        *LIST_APPEND(l->members) = r->by_name[i].index;
    }
}

// How many objects sort before this one.
static uint32_t rank(const resolver *r, named_object probe) {
    uint32_t low = 0;
    for (uint32_t high = r->level->objects.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (compare_named(&r->by_name[middle], &probe) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static span resolve_name(resolver *r) {
    char *name = cursor_text(r->cursor);
    const uint32_t first = rank(r, (named_object){name, 0});
    const span found = {first, rank(r, (named_object){name, UINT32_MAX}) - first};
    if (found.count == 0) {
        nearest_word nearest = {.word = name};
        for (uint32_t i = 0; i < r->level->objects.count; i++) {
            words_offer(&nearest, r->by_name[i].name);
        }
        cursor_fail(r->cursor, "no object is named \"%.60s\"; did you mean \"%.60s\"?", name,
                    nearest.best ? nearest.best : "");
    }
    free(name);
    return found;
}

static span resolve_group(resolver *r) {
    cursor *c = r->cursor;
    level *l = r->level;
    if (!r->by_name) {
        sort_names(r);
    }
    if (cursor_peek(c) != '[') {
        return resolve_name(r);
    }
    const uint32_t first = l->members.count;
    for (cursor_enter(c, '['); cursor_next_item(c);) {
        const span named = resolve_name(r);
        if (l->members.count + named.count > MOST_ENTRIES) {
            cursor_fail(c, "the lists of names stand for more than the limit of %u objects in all",
                        MOST_ENTRIES);
        }
        for (uint32_t i = 0; i < named.count; i++) {
            *LIST_APPEND(l->members) = r->by_name[named.first + i].index;
        }
    }
    return (span){first, l->members.count - first};
}

static void return_to(cursor *c, const reference *ref) {
    c->at = ref->at;
    c->depth = 0;
    if (ref->kind != REFERENCE_GOAL) {
        c->trail[c->depth++] = (cursor_step){.key = "objects"};
        c->trail[c->depth++] = (cursor_step){.count = ref->object + 1, .start = "["};
    }
    c->trail[c->depth++] = (cursor_step){.key = ref->key};
}

static void resolve_file(resolver *r, const reference *ref) {
    level_object *o = &r->level->objects.items[ref->object];
    const model *m = resolve_model(r, o->scale);
    *(ref->kind == REFERENCE_MODEL ? &o->model : &o->pieces_model) = m;
    if (m && ref->kind == REFERENCE_PIECES && m->parts.count > HEFT_MAX_FRACTURE_PIECES) {
        cursor_fail(r->cursor, "the model has %u parts, more than the limit of %u pieces",
                    m->parts.count, HEFT_MAX_FRACTURE_PIECES);
    }
}

// A glTF file says how many it has, which spares unpacking it. Any other has to be loaded.
static uint32_t count_triangles(resolver *r, const char *written) {
    char *path = path_beside(r->level->path, written);
    const uint32_t promised = model_peek_triangles(path);
    free(path);
    failure ignored; // it comes again in its turn
    const json_t *number = promised ? NULL : find_model(r, written, &ignored);
    return number ? r->level->models.items[json_integer_value(number)].model->mesh.triangle_count
                  : promised;
}

// Refuses a level past the limit before its models are unpacked, scaled and given to the physics.
static void check_triangles(resolver *r, const level_reader *reader) {
    json_t *counts = json_object(), *copies = json_object();
    uint64_t total = 0;
    uint32_t count = 1; // 0 for a model that does not load
    meter line = meter_start("measuring models", reader->references.count);
    for (uint32_t i = 0; i < reader->references.count && count && !r->cursor->failed; i++) {
        const reference *ref = &reader->references.items[i];
        if (ref->kind != REFERENCE_MODEL) {
            continue;
        }
        return_to(r->cursor, ref);
        char *written = cursor_path(r->cursor);
        if (!json_object_get(counts, written)) {
            json_object_set_new_nocheck(counts, written, json_integer(count_triangles(r, written)));
        }
        count = (uint32_t)json_integer_value(json_object_get(counts, written));
        const level_object *o = &r->level->objects.items[ref->object];
        char *copy = path_format("%a %a %a %d %d %s", o->scale.x, o->scale.y, o->scale.z,
                                 (int)o->material, o->breakable, written);
        total += json_object_get(copies, copy) ? 0 : count;
        json_object_set_new_nocheck(copies, copy, json_true());
        if (total > MODEL_MOST_TRIANGLES) {
            cursor_fail(r->cursor,
                        "the level's models pass the limit of %u million triangles; each counts "
                        "once for each scale that it has",
                        MODEL_MOST_TRIANGLES / 1000000);
        }
        free(copy);
        free(written);
        meter_update(&line, i + 1);
    }
    meter_finish(&line);
    json_decref(counts);
    json_decref(copies);
}

static level_group *group_of(level *l, const reference *ref) {
    if (ref->kind == REFERENCE_GOAL) {
        return &l->goal;
    }
    level_object *o = &l->objects.items[ref->object];
    return ref->kind == REFERENCE_RESTS_ON ? &o->rests_on : &o->opens_after;
}

void level_resolve(level_reader *r) {
    resolver state = {&r->cursor, r->level, .model_numbers = json_object()};
    span *spans = memory_take(r->references.count, sizeof *spans);
    check_triangles(&state, r);
    meter line = meter_start("loading models", r->references.count);
    for (uint32_t i = 0; i < r->references.count && !r->cursor.failed; i++) {
        const reference *ref = &r->references.items[i];
        return_to(&r->cursor, ref);
        if (names_file(ref->kind)) {
            resolve_file(&state, ref);
        } else {
            spans[i] = resolve_group(&state);
        }
        meter_update(&line, i + 1);
    }
    meter_finish(&line);
    for (uint32_t i = 0; i < r->references.count && !r->cursor.failed; i++) {
        if (spans[i].count) {
            *group_of(r->level, &r->references.items[i]) =
                (level_group){r->level->members.items + spans[i].first, spans[i].count};
        }
    }
    free(spans);
    free(state.by_name);
    free(state.bounds.items);
    json_decref(state.model_numbers);
}
