// The level file: a level, test scenario, recording or bug report. Angles are in radians here.
#ifndef GAME_FILES_LEVEL_H
#define GAME_FILES_LEVEL_H

#include "files/model.h"
#include "files/tuning_file.h"

typedef enum level_material {
    LEVEL_STONE,
    LEVEL_WOOD,
    LEVEL_METAL,
    LEVEL_GLASS,
    LEVEL_FLESH, // of enemies and the player; a file cannot name it
    LEVEL_MATERIAL_COUNT
} level_material;

typedef enum level_enemy {
    LEVEL_NO_ENEMY,
    LEVEL_DUMMY,
    LEVEL_BRUTE,
    LEVEL_SHIELD,
    LEVEL_ARCHER
} level_enemy;

typedef enum level_pattern {
    LEVEL_PATTERN_OF_MATERIAL,
    LEVEL_PATTERN_IMPACT,
    LEVEL_PATTERN_UNIFORM,
    LEVEL_PATTERN_RADIAL,
    LEVEL_PATTERN_SPLINTER,
    LEVEL_PATTERN_QUARTERS
} level_pattern;

// Indices into level.objects. A name stands for every object that has it.
typedef struct level_group {
    const uint32_t *items;
    uint32_t count;
} level_group;

// Exactly one of: a box (which `shape` may fill), a model, or an enemy.
typedef struct level_object {
    char *name;         // "objects[N]" when the file gives none
    heft_vec3 box;      // full size, with the scale in it; zero when it is no box
    char *shape;        // the name of a built-in model, not yet checked; or null
    const model *model; // as loaded, without the scale; or null
    level_enemy enemy;
    heft_vec3 at;
    heft_angles turn;
    heft_vec3 scale; // for `model` and `pieces_model`; no part is 0, and one below 0 mirrors

    heft_vec3 velocity;  // m/s
    float spin;          // rad/s about the vertical through `at`
    float reverse_every; // s; 0 is never

    level_material material;
    bool has_material; // the file names it
    bool has_colour;
    float colour[3]; // sRGB, 0 to 1
    bool solid, climbable;
    bool surface; // `climbable` is "surface": it is climbed freely
    bool loose;   // a rigid body, in format 2

    bool breakable;
    level_pattern pattern;
    uint32_t pieces;           // 0: the game's choice
    const model *pieces_model; // ready-made pieces, a part each, in the object's frame; or null

    level_group rests_on;    // it falls when these are all broken
    level_group opens_after; // it sinks away when these are all broken, dead or hit
    float respawn;           // s after breaking or dying; 0 is never
    float health, poise;     // of an enemy; 0: that of its kind. A breakable has health too
} level_object;

typedef struct level_zone {
    char *name;        // "zones[N]" when the file gives none
    char *prompt;      // or null
    heft_vec3 box, at; // full size and centre
    bool checkpoint;
    float yaw; // the player's facing after a restart here
} level_zone;

// The keys that a script entry has.
enum {
    LEVEL_KEY_MOVE = 1 << 0,
    LEVEL_KEY_HOLD = 1 << 1,
    LEVEL_KEY_PRESS = 1 << 2,
    LEVEL_KEY_LOOK = 1 << 3,
    LEVEL_KEY_LOOK_AT = 1 << 4,
    LEVEL_KEY_LOOK_BY = 1 << 5,
    LEVEL_KEY_HURT = 1 << 6,
    LEVEL_KEY_RESTART = 1 << 7,
    LEVEL_KEY_TUNING = 1 << 8,
    LEVEL_KEY_BLAST = 1 << 9,
};

typedef struct level_entry {
    double t;            // s
    uint32_t keys;       // LEVEL_KEY bits: which of the members below count
    heft_vec2 move;      // right and forward, each -1 to 1; a diagonal may be longer than 1
    uint32_t hold;       // HEFT_BUTTON bits that are down from now on
    uint32_t press;      // HEFT_BUTTON bits that were tapped within this tick
    heft_angles look;    // with no roll
    heft_vec3 look_at;   // never in the same entry as `look`
    heft_angles look_by; // a turn made once, after `look`
    float damage, poise; // of `hurt`
    tuning_changes tuning;
    heft_vec3 blast;    // the centre of a sphere whose breakable material is freed
    float blast_radius; // m
} level_entry;

typedef struct level_hash {
    uint64_t tick; // ticks done
    uint64_t hash;
} level_hash;

// How a recording was made. Each is null or 0 when the file does not say.
typedef struct level_recorded {
    char *version, *physics;
    char *character; // a path that opens from the current folder
    uint32_t hz;
} level_recorded;

typedef struct level_model {
    char *path; // opens from the current folder
    model *model;
} level_model;

typedef struct level {
    char *path;
    uint32_t format; // 2 has the action preset and local damage; anything less is format 1
    char *title;     // or null
    uint64_t seed;
    heft_vec3 player_at;
    float player_yaw;
    double seconds;
    LIST(level_object) objects;
    LIST(level_zone) zones;
    level_group goal; // all must be dead or broken for victory; with none there is no victory
    tuning_changes tuning;
    LIST(level_entry) script; // by time; entries of the same time keep the file's order
    LIST(level_hash) hashes;  // by tick
    level_recorded recorded;
    uint32_t skipped_changes; // of tuning that another version recorded, and this one lacks
    LIST(level_model) models; // each file once, however many objects place it
    LIST(uint32_t) members;   // what the groups point into
} level;

// Reads a level file with the models that it places, or makes a level of a bare model. After a
// failure the level is empty.
bool level_load(level *l, const char *path, failure *error);

// As level_load, for a level file's text. `path` names it in errors and locates its models.
bool level_parse(level *l, const char *text, size_t size, const char *path, failure *error);

void level_free(level *l);

// Prints what was passed over on standard error.
void level_print_warnings(const level *l);

// What its tuning starts from.
heft_preset level_preset(const level *l);

// Whether its hashes mean what this version's do. 1.0 hashed the bytes of its structs.
bool level_hashes_compare(const level *l);

// The tick, counted from 0, that an entry takes effect in: the first that starts at or after `t`.
uint64_t level_tick_at(double t, uint32_t hz);

// An object with every default, for levels made in code. Name it with memory_copy_text.
level_object level_default_object(void);

const char *level_material_name(level_material material);

#endif
