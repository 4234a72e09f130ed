// The game without its view: a level, the player, enemies and debris, stepped a tick at a time.
// It has no window and no clock. Others read these structs, and change them only through the calls.
#ifndef GAME_SIM_SIM_H
#define GAME_SIM_SIM_H

#include "base/tuning.h"
#include "character/character.h"
#include "files/level.h"
#include "physics/physics.h"
#include "sim/enemy.h"

#include <heft/player.h>

// In place of an object's index.
#define SIM_NOTHING UINT32_MAX
#define SIM_PLAYER (UINT32_MAX - 1)

// The game's events follow on from heft_event_type. An enemy's stagger, swing, footstep and death
// use the library's numbers.
enum {
    SIM_EVENT_BREAK = HEFT_EVENT_OWN,
    SIM_EVENT_KNOCK,     // a piece of debris, or a falling object, strikes something
    SIM_EVENT_TELEGRAPH, // a fighter starts its wind-up
    SIM_EVENT_OPEN,      // a gate starts to sink
    SIM_EVENT_CHECKPOINT,
    SIM_EVENT_RESPAWN, // the player or an object comes back
    SIM_EVENT_VICTORY,
    SIM_EVENT_DIVERGED, // a recording's hash did not match; given once
    SIM_EVENT_COLLAPSE, // part of a structure loses its support
    SIM_EVENT_CRUMB,    // a piece of `volume` that is too small for a body flies off
};

typedef struct sim_event {
    heft_event base; // its `material` is a level_material
    uint32_t actor;  // who did it: SIM_PLAYER, an object or SIM_NOTHING
    uint32_t object; // what was hit, broken, staggered, killed or stood on, likewise
    float damage;    // dealt by a hit; 0 to what has no health
    float poise;
    bool critical;
    bool blocked;    // a hit, by a shield
    uint32_t pieces; // of a break; that of a piece has HEFT_BODY_DEBRIS in `base.flags`
    float volume;    // m^3 freed by a break or a collapse
} sim_event;

// A part of a damaged structure that is drawn, and collides, as one.
typedef struct sim_section {
    uint64_t serial;    // changes with the mesh
    mesh mesh;          // as a piece's; empty when nothing of it is left
    mesh_bounds bounds; // of that
} sim_section;

typedef struct sim_object {
    const level_object *spec;
    const model *model; // in the object's frame, already scaled; null for plain boxes and enemies
    mesh_bounds bounds; // in the object's frame
    heft_body_id body;  // 0 while it has none
    heft_transform pose, previous; // now, and a tick ago; a dummy's is enemy_pose
    bool present;                  // false once it is broken or has sunk away
    bool struck;                   // by any weapon
    bool beaten;                   // broken or killed
    bool loose;                    // it is a rigid body now
    float health;                  // that a breakable has left before it starts to break

    // A structure that has been damaged is these, in place of its box or model.
    sim_section *sections;
    uint32_t section_count;

    struct sim_structure *structure; // null unless it takes local damage
    uint64_t spared;                 // the tick until which nothing crushes an enemy again
    bool grounded;                   // a dummy that has stood on something, and falls without it
    struct sim_form *form;
    uint32_t enemy;    // into sim.enemies, or SIM_NOTHING
    float beaten_time; // s since then
    float drop;        // m that it has fallen or sunk
    float drop_speed;  // m/s
    float speed;       // m/s, while it is loose
} sim_object;

typedef struct sim_ragdoll {
    heft_ragdoll shape;
    heft_body_id bodies[HEFT_HITBOX_COUNT];
} sim_ragdoll;

typedef struct sim_enemy {
    uint32_t object;
    enemy state;
    character figure;      // of a fighter
    heft_bow previous_bow; // an archer's, a tick ago

    heft_body_id first_hitbox; // the others' ids follow on
    uint32_t hitbox_count;     // 0 while weapons meet its capsule
    sim_ragdoll *ragdoll;      // null unless the engine moves it
    bool limp;                 // it died as a ragdoll, and is no longer animated
} sim_enemy;

typedef struct sim_piece {
    uint64_t serial;     // never reused, so a view can key its copy of the mesh by it
    uint32_t object;     // what it was broken from
    const model *source; // holds the mesh's materials; null for a piece of a plain box
    mesh
        mesh; // in the object's frame, so that patterns carry over; cut faces are HEFT_CUT_MATERIAL
    heft_vec3 centre;              // of mass, in the mesh's frame
    heft_transform pose, previous; // of the mesh's frame
    float size;                    // 1, then down to 0 about `centre` as it retires

    heft_body_id body;  // 0 once the cap has taken it
    heft_vec3 velocity; // m/s
    float mass;         // kg
    float volume;       // m^3
    float age;          // s
    bool heavy;         // it blocks and carries, and stays until the cap needs its place
    bool retiring;
} sim_piece;

typedef enum sim_outcome {
    SIM_PLAYING,
    SIM_DEAD,
    SIM_WON
} sim_outcome;

typedef enum sim_system {
    SIM_COST_OBJECTS,
    SIM_COST_PLAYER,
    SIM_COST_BODY,
    SIM_COST_RULES, // damage, breaks, zones
    SIM_COST_ENEMIES,
    SIM_COST_PHYSICS,
    SIM_COST_COUNT
} sim_system;

typedef struct sim_line {
    heft_vec3 from, to;
    uint32_t rgb;
    heft_debug_layer layer;
} sim_line;

typedef struct sim_options {
    const char *physics;   // null: the default back end
    const char *character; // a model's path; null: the built-in hero
    uint32_t hz;           // 0: 60
    bool no_bodies;        // skips the animators; the player then uses its built-in hands
    double (*clock)(void); // if given, `costs` is filled in
    const char *preset;    // for game_open: a heft_preset's name; null: the level's
} sim_options;

typedef struct sim {
    const level *level;
    game_tuning tuning; // as the designer gave it
    uint64_t tick;      // ticks done
    uint32_t hz;
    physics *physics;
    heft_world world; // its material tags are the sim's own: see sim_hit_object

    heft_player player, previous_player;
    heft_player_input input; // as the last step had it
    heft_body_id player_body;
    character figure; // the player's

    sim_object *objects; // one for each of the level's, in order
    LIST(sim_enemy) enemies;
    LIST(sim_piece) pieces; // the oldest first
    LIST(sim_event) events; // of the last tick

    sim_outcome outcome;
    float outcome_time; // s since it changed; after a pause the dead start again by themselves
    double play_time;   // s, stopped by victory
    uint32_t score, deaths, kills, breaks;
    uint32_t checkpoint;    // the last such zone entered, or SIM_NOTHING
    const char *prompt;     // of the zone that the player is in, or null
    uint64_t diverged_tick; // the first tick whose recorded hash differed, or 0

    bool debug;                   // set it to collect `lines`
    LIST(sim_line) lines;         // of the last tick
    double costs[SIM_COST_COUNT]; // s in the last tick

    struct sim_inner *inner;
} sim;

// `l` must outlive the sim. `tuning` is the final one, with the level's changes in it.
sim *sim_create(const level *l, const game_tuning *tuning, const sim_options *options,
                failure *error);
void sim_destroy(sim *s);

// Input is always a script entry, so that what is played and what is recorded are the same thing.
// Call it before the step that it belongs to; `t` is not used. `restart` takes a dead player to the
// checkpoint, and otherwise starts the whole level again; `tick` counts on.
void sim_apply(sim *s, const level_entry *entry);
void sim_step(sim *s);

// The same in two halves. Between them the world is as the player has just met it: nothing has
// broken yet, and neither the enemies nor the rigid bodies have moved.
void sim_begin_step(sim *s);
void sim_finish_step(sim *s);

// Applies the entries of the level's script that are due, steps, and checks the level's hashes.
void sim_step_script(sim *s);
uint32_t sim_entries_applied(const sim *s); // of that script, so far

double sim_time(const sim *s); // s at the end of the last tick
uint64_t sim_hash(const sim *s);

// For rewinding.
typedef struct sim_snapshot {
    heft_player player;
    character figure;
} sim_snapshot;

sim_snapshot sim_save_player(const sim *s);
void sim_restore_player(sim *s, const sim_snapshot *snapshot);

// The camera for a drawn frame.
heft_view sim_view(const sim *s, heft_view_input input);

// The object that a hit from `world` belongs to, or was broken from; or SIM_PLAYER.
uint32_t sim_hit_object(const heft_hit *hit);

// An object's name, or "player", or "".
const char *sim_object_name(const sim *s, uint32_t object);

// m^3 of an object that are still standing or whole.
float sim_object_volume(const sim *s, uint32_t index);

#endif
