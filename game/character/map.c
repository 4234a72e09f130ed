#include "character/map.h"

#include "files/input.h"
#include "files/level/cursor.h"
#include "files/paths.h"

#include <string.h>

#define MAP_FORMAT 1
#define LONGEST_CLIP 3600.0 // s

static void read_clip_keys(cursor *c, map_clip *clip) {
    enum {
        CLIP,
        FROM,
        TO,
        EVENT,
        RATE,
        ROOT_MOTION
    };
    static const char *const keys[] = {"clip", "from", "to", "event", "rate", "root_motion"};
    float *times[] = {[FROM] = &clip->from, [TO] = &clip->to, [EVENT] = &clip->event};
    cursor_enter(c, '{');
    for (uint32_t key; cursor_next_key(c, keys, COUNT_OF(keys), &key);) {
        if (key == CLIP) {
            clip->name = cursor_text(c);
        } else if (key == RATE) {
            clip->rate = (float)cursor_number(c, 0.05, 20.0);
        } else if (key == ROOT_MOTION) {
            clip->root_motion = cursor_switch(c);
        } else {
            *times[key] = (float)cursor_number(c, 0.0, LONGEST_CLIP);
        }
    }
    if (!clip->name) {
        cursor_fail(c, "\"clip\" is missing: the name of one of the model's clips");
    }
}

static void read_clips(cursor *c, character_map *map) {
    const char *states[MAP_STATE_COUNT];
    for (uint32_t state = 0; state < MAP_STATE_COUNT; state++) {
        states[state] = heft_clip_slot_name(state);
    }
    cursor_enter(c, '{');
    for (uint32_t state; cursor_next_key(c, states, MAP_STATE_COUNT, &state);) {
        map_clip *clip = &map->clips[state];
        *clip = (map_clip){.to = -1.0f, .event = -1.0f, .rate = 1.0f};
        if (cursor_peek(c) == '"') {
            clip->name = cursor_text(c);
        } else {
            read_clip_keys(c, clip);
        }
    }
}

static void read_bones(cursor *c, character_map *map) {
    const char *joints[HEFT_JOINT_COUNT];
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        joints[joint] = heft_joint_name(joint);
    }
    cursor_enter(c, '{');
    for (uint32_t joint; cursor_next_key(c, joints, HEFT_JOINT_COUNT, &joint);) {
        map->bones[joint] = cursor_text(c);
    }
}

static void read_hidden(cursor *c, character_map *map) {
    map->hides = true;
    cursor_enter(c, '[');
    while (cursor_next_item(c)) {
        char *name = cursor_text(c);
        *LIST_APPEND(map->hidden) = name;
    }
}

static void read_map(cursor *c, character_map *map) {
    enum {
        FORMAT,
        MODEL,
        HEIGHT,
        BONES,
        HIDE,
        CLIPS
    };
    static const char *const keys[] = {"heft", "model", "height", "bones", "hide", "clips"};
    cursor_enter(c, '{');
    for (uint32_t key; cursor_next_key(c, keys, COUNT_OF(keys), &key);) {
        if (key == FORMAT) {
            cursor_whole(c, MAP_FORMAT, MAP_FORMAT);
        } else if (key == MODEL) {
            char *reference = cursor_path(c);
            map->model = path_beside(c->path, reference);
            free(reference);
        } else if (key == HEIGHT) {
            map->height = (float)cursor_number(c, 0.8, 3.0);
        } else if (key == BONES) {
            read_bones(c, map);
        } else if (key == HIDE) {
            read_hidden(c, map);
        } else {
            read_clips(c, map);
        }
    }
    cursor_finish(c);
}

bool map_load(character_map *map, const char *path, failure *error) {
    input in = {0};
    bool read = input_read(&in, path, MEBIBYTE, error) && input_decode(&in, path, error);
    if (read) {
        cursor c = {
            .path = path, .text = in.bytes, .at = in.bytes, .mark = in.bytes, .error = error};
        read_map(&c, map);
        read = !c.failed;
    }
    free(in.bytes);
    return read;
}

bool map_hides(const character_map *map, const char *name) {
    for (uint32_t i = 0; i < map->hidden.count; i++) {
        if (strcmp(map->hidden.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void map_free(character_map *map) {
    free(map->model);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        free(map->bones[joint]);
    }
    for (uint32_t i = 0; i < map->hidden.count; i++) {
        free(map->hidden.items[i]);
    }
    free(map->hidden.items);
    for (uint32_t state = 0; state < MAP_STATE_COUNT; state++) {
        free(map->clips[state].name);
    }
    *map = (character_map){0};
}
