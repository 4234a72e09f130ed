// A character's map file: which of a model's own clips play in which state, and what to do
// differently from the guess. docs/characters.md describes it.
#ifndef GAME_CHARACTER_MAP_H
#define GAME_CHARACTER_MAP_H

#include "base/failure.h"
#include "base/memory.h"

#include <heft/clips.h>

#define MAP_STATE_COUNT (HEFT_CLIP_RELOAD + 1) // the game has no clips for abilities

// Times are in seconds of the clip.
typedef struct map_clip {
    char *name;     // null leaves the state procedural
    float from, to; // the part that plays; a `to` below 0 is the end
    float event;    // the release, the strike, or the arrival of a hand or foot; below 0 if none
    float rate;     // multiplies its speed, unless the move sets the time
    bool root_motion;
} map_clip;

// Zero is an empty map.
typedef struct character_map {
    char *model;  // the path, if the map names one
    float height; // m; 0 for the usual
    char *bones[HEFT_JOINT_COUNT];
    bool hides; // it has a list, if only an empty one, in place of hiding what the hands hold
    LIST(char *) hidden;
    map_clip clips[MAP_STATE_COUNT]; // by heft_clip_slot
} character_map;

// After a failure the map is still to be freed.
bool map_load(character_map *map, const char *path, failure *error);
void map_free(character_map *map);

// Whether its list has a mesh of this name.
bool map_hides(const character_map *map, const char *name);

#endif
