#include "character/clips.h"

#include "files/paths.h"

#include <string.h>

// The path of the map beside a model, or null.
static char *find_map(const char *model_path) {
    const int stem = (int)(strlen(model_path) - strlen(path_extension(model_path)));
    char *path = path_format("%.*sheft.json", stem, model_path);
    if (!path_is_file(path)) {
        free(path);
        return NULL;
    }
    return path;
}

static bool load(character_kind *kind, const char *path, const char *map_path, failure *error) {
    if (map_path && !map_load(&kind->map, map_path, error)) {
        return false;
    }
    const char *model_path = path ? path : kind->map.model;
    if (!model_path) {
        return FAIL(error, "%s: \"model\" is missing: the path of the character's model", map_path);
    }
    if (!model_load_rigged(&kind->model, model_path, error)) {
        return false;
    }
    if (!kind_fit(kind, kind->map.height > 0.0f ? kind->map.height : CHARACTER_HEIGHT, error)) {
        failure_prefix(error, "%s", model_path);
        return false;
    }
    if (!clips_prepare(kind, error)) {
        failure_prefix(error, "%s", map_path);
        return false;
    }
    model_print_warnings(&kind->model);
    return true;
}

character_kind *character_kind_load_mapped(const char *model_path, const char *map_path,
                                           failure *error) {
    character_kind *kind = memory_take(1, sizeof *kind);
    if (!load(kind, model_path, map_path, error)) {
        character_kind_free(kind);
        return NULL;
    }
    return kind;
}

character_kind *character_kind_load(const char *path, failure *error) {
    if (path_has_extension(path, "json")) {
        return character_kind_load_mapped(NULL, path, error);
    }
    char *map_path = find_map(path);
    character_kind *kind = character_kind_load_mapped(path, map_path, error);
    free(map_path);
    return kind;
}

void character_kind_free(character_kind *kind) {
    if (kind) {
        model_free(&kind->arms);
        model_free(&kind->model);
        map_free(&kind->map);
        free(kind->bones);
        free(kind->node_rests);
        free(kind);
    }
}

float character_kind_throw_release(const character_kind *kind) {
    return heft_clip_event_delay(&kind->clips.clips[HEFT_CLIP_THROW]);
}

const heft_hitboxes *character_kind_hitboxes(const character_kind *kind) {
    return &kind->hitboxes;
}

const model *character_kind_model(const character_kind *kind, bool arms_only) {
    return arms_only ? &kind->arms : &kind->model;
}

uint32_t character_kind_joint_count(const character_kind *kind) {
    return kind->model.joints.count;
}
