#include "view/export/export.h"

#include "base/meter.h"
#include "files/input.h"
#include "files/level/format.h"
#include "shapes/gear.h"
#include "shapes/kit.h"
#include "shapes/shapes.h"
#include "view/export/bake.h"
#include "view/scene/scenery.h"

#include <jansson.h>

typedef struct level_export {
    const sim *sim;
    bakery bakery;
    model_layout layout;
    json_t *parts;     // the part of each form in each dressing, so that copies share a mesh
    json_t *materials; // the first material of each model file
    failure *error;
} level_export;

// The level's keys as its file would have them, with paths that lead from `path`.
static json_t *read_keys(const level *l, const char *path) {
    level unseeded = *l; // a seed may be too large for a JSON library
    unseeded.seed = 0;
    input text = {0};
    FILE *out = input_gather(&text);
    level_put(&unseeded, path, out);
    input_finish(out);
    json_t *keys = json_loadb(text.bytes, text.size, 0, NULL);
    free(text.bytes);
    return keys;
}

static void add_loaded_model(level_export *e, const sim_object *object, heft_vec3 tint) {
    model *result = &e->bakery.result;
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)object->spec->model);
    if (!json_object_get(e->materials, key)) {
        json_object_set_new(e->materials, key,
                            json_integer(model_append_materials(result, object->model)));
    }
    const uint32_t first = result->mesh.vertex_count;
    mesh_append(&result->mesh, &object->model->mesh,
                (uint32_t)json_integer_value(json_object_get(e->materials, key)));
    const float factors[] = {tint.x, tint.y, tint.z};
    for (uint32_t i = first; i < result->mesh.vertex_count; i++) {
        uint8_t *colour = result->mesh.vertices[i].colour;
        for (size_t k = 0; k < 3; k++) {
            colour[k] = mesh_colour_byte((float)colour[k] / UINT8_MAX * factors[k]);
        }
    }
}

static bool add_triangles(level_export *e, const sim_object *object, const dressing *dress) {
    const level_object *spec = object->spec;
    if (spec->model) {
        add_loaded_model(e, object, dress->tint);
        return true;
    }
    if (object->model) {
        return bake_model(&e->bakery, object->model, dress->tint, dress->ledges, e->error);
    }
    model made = spec->enemy ? gear_dummy() : (model){0};
    if (!spec->enemy) {
        kit k = kit_start(&made);
        k.stuff = shape_box_surface(spec->material);
        kit_box(&k, heft_v3(0, 0, 0), spec->box, 0);
    }
    const bool done = bake_model(&e->bakery, &made, spec->enemy ? heft_v3(1, 1, 1) : dress->tint,
                                 dress->ledges, e->error);
    model_free(&made);
    return done;
}

// A fighting enemy is a character, which its host makes: its node only marks the place.
static bool add_object(level_export *e, uint32_t index, const dressing *dress, const json_t *keys) {
    const sim_object *object = &e->sim->objects[index];
    const level_object *spec = object->spec;
    model_placement placement = {spec->name, MODEL_NONE,
                                 (heft_transform){spec->at, heft_quat_from_angles(spec->turn)},
                                 json_dumps(keys, JSON_REAL_PRECISION(9))};
    bool done = true;
    if (spec->enemy == LEVEL_NO_ENEMY || spec->enemy == LEVEL_DUMMY) {
        char key[128];
        snprintf(key, sizeof key, "%p %a %a %a %u", spec->enemy ? NULL : (void *)object->form,
                 dress->tint.x, dress->tint.y, dress->tint.z, dress->ledges);
        if (!json_object_get(e->parts, key)) {
            json_object_set_new(e->parts, key, json_integer(e->bakery.result.parts.count));
            done = add_triangles(e, object, dress);
            model_end_part(&e->bakery.result, spec->name);
        }
        placement.part = (uint32_t)json_integer_value(json_object_get(e->parts, key));
    }
    *LIST_APPEND(e->layout.placements) = placement;
    return done;
}

static char *scene_extras(json_t *keys) {
    static const char *const left_out[] = {"objects", "seed",    "recorded",
                                           "script",  "seconds", "hashes"};
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        json_object_del(keys, left_out[i]);
    }
    return json_dumps(keys, JSON_REAL_PRECISION(9));
}

bool export_level(const sim *s, const char *path, failure *error) {
    wardrobe uploads = {.r = renderer_create(error)};
    if (!uploads.r) {
        return false;
    }
    scenery set = scenery_create(&uploads, s);
    json_t *keys = read_keys(s->level, path);
    level_export e = {s, .parts = json_object(), .materials = json_object(), .error = error};
    meter line = meter_start("baking", s->level->objects.count);
    bool done = true;
    for (uint32_t i = 0; done && i < s->level->objects.count; i++) {
        done = add_object(&e, i, &set.dressings[i],
                          json_array_get(json_object_get(keys, "objects"), i));
        meter_update(&line, i + 1);
    }
    meter_finish(&line);
    e.layout.extras = scene_extras(keys);
    done = done && model_save_layout(&e.bakery.result, &e.layout, path, error);

    for (uint32_t i = 0; i < e.layout.placements.count; i++) {
        free(e.layout.placements.items[i].extras);
    }
    free(e.layout.placements.items);
    free(e.layout.extras);
    json_decref(e.parts);
    json_decref(e.materials);
    json_decref(keys);
    bakery_free(&e.bakery);
    scenery_free(&set);
    wardrobe_free(&uploads);
    renderer_destroy(uploads.r);
    return done;
}
