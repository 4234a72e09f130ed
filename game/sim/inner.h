// What the sim's files share, and no one else needs.
#ifndef GAME_SIM_INNER_H
#define GAME_SIM_INNER_H

#include "sim/forms.h"
#include "sim/sim.h"

#define SIM_EVENT_ROOM 256 // for one character's step

#define BREAK_SHAKE (1.2f * HEFT_DEGREE)
#define ENEMY_BODY_FLAGS (HEFT_BODY_CHARACTER | HEFT_BODY_SOFT)

// An object that is loose, or may come loose.
typedef struct loose_prop {
    uint32_t object;
    mesh_bounds bounds; // in the world, where the level puts it
} loose_prop;

typedef struct sim_inner {
    sim_options options;
    heft_tuning tuning; // with the character's own timing
    character_kind *hero, *fighters[ENEMY_KIND_COUNT];
    struct routes *routes;         // null until an enemy asks for one
    struct hitbox_world *hitboxes; // null until an enemy has some
    form_store forms;
    heft_random random;

    heft_event event_room[SIM_EVENT_ROOM];
    heft_events events;
    heft_debug_draw debug;

    LIST(uint32_t) changing; // objects that move, fall, open or respawn
    LIST(loose_prop) props;
    LIST(uint32_t) structures; // objects
    LIST(level_entry) blasts;  // for the next step
    uint32_t blasted;          // objects that those reach, while they go off
    uint64_t player_spared;    // the tick until which nothing crushes the player again
    uint64_t start_tick;       // at which the level last began
    uint64_t last_serial;
    float lowest; // m, of anything in the level

    heft_player_input input; // for the next step
    heft_damage hurt;        // likewise
    bool restart;            // likewise
    uint32_t next_entry, next_hash;
} sim_inner;

// The player's weapons that can stick in things.
typedef struct world_weapons {
    heft_stuck_weapons sets[2];
} world_weapons;

// world.c: the physics world as the library sees it, and the events that come back.
void world_connect(sim *s);
heft_context world_context(sim *s, heft_body_id self);
uint32_t world_tag(uint32_t object, level_material material);
uint32_t world_object_flags(const sim_object *object);
void world_collect_events(sim *s, uint32_t actor);
sim_event *world_add_event(sim *s, uint32_t type, uint32_t object, heft_vec3 point);
void world_remove_body(sim *s, sim_object *object);
heft_transform world_scripted_pose(const sim *s, const level_object *spec);
bool world_can_move(const level_object *spec);
world_weapons world_list_weapons(sim *s);
void world_score_break(sim *s);
void world_shake(sim *s, heft_vec3 cause, float size);
float world_bottom(const sim *s); // the height at which things have left the world

// objects.c
bool objects_create(sim *s, failure *error);
void objects_reset_all(sim *s);
void objects_step(sim *s);
bool objects_all_beaten(const sim *s, level_group group);

// falling.c
void falling_step(sim *s, uint32_t index); // of an object whose support has gone
void falling_step_dummy(sim *s, sim_object *dummy);

// debris.c
typedef struct debris_origin {
    heft_breakage breakage;
    uint32_t object;
    const model *source; // as in sim_piece
    uint32_t burst;      // as in physics_add_piece, for the pieces that fly
} debris_origin;

// Appends a piece to the sim's, and returns its body, or 0.
heft_body_id debris_add(sim *s, const debris_origin *from, const heft_piece *piece);
void debris_pass_weapons(sim *s, const heft_breakage *breakage, const heft_piece *pieces,
                         const heft_body_id *bodies, uint32_t count);
sim_piece *debris_find(sim *s, heft_body_id body); // or null
void debris_remove(sim *s, sim_piece *piece);      // at once; it leaves the list after the step
void debris_set_age(sim *s, sim_piece *piece, float age);
void debris_knock(sim *s, uint32_t object, heft_vec3 point, float lost_speed, float mass);
void debris_enforce_cap(sim *s); // before the physics step
void debris_step(sim *s);        // after it
void debris_clear(sim *s);

// loose.c
void loose_note_prop(sim *s, uint32_t index);
bool loose_start(sim *s, uint32_t index);     // makes a noted prop a rigid body, if the engine can
void loose_release(sim *s, mesh_bounds gone); // loosens the props that rested there, and on those
void loose_release_above(sim *s, const sim_object *object);
void loose_push(sim *s, const heft_event *push); // a SHOVE or a PUSH, on an object or a piece
void loose_strike(sim *s, const heft_event *hit);
void loose_step(sim *s);

// budget.c
bool budget_can_break(const heft_event *hit); // an arrow stays in wood instead
uint32_t budget_cells(const sim *s);          // that a break in this tick may have
bool budget_fits_hulls(const sim *s);         // whether its pieces may have several

// burst.c
void burst_apply_hit(sim *s, uint32_t event_index); // on no enemy
void burst_object(sim *s, const sim_event *cause);
void burst_piece(sim *s, sim_piece *piece, const sim_event *cause);

// blast.c
void blast_object(sim *s, uint32_t index, heft_vec3 centre, float radius); // a breakable
void blast_piece(sim *s, sim_piece *piece, heft_vec3 centre, float radius);
void blast_step(sim *s); // sets off the script's

// crush.c
void crush_step(sim *s);

// routes.c
enemy_route routes_find(sim *s, heft_vec3 from, heft_vec3 to);
void routes_step(sim *s);
void routes_free(sim *s);

// hitboxes.c
void hitboxes_follow(sim *s, sim_enemy *foe); // also adds or removes them, as the tuning says
void hitboxes_let_shots_pass(sim *s, const sim_enemy *foe);
uint32_t hitboxes_find_limb(const sim_enemy *foe, heft_body_id body); // the chest, if it is none
void hitboxes_remove(sim *s, sim_enemy *foe);
void hitboxes_free(sim *s);

// ragdolls.c
void ragdolls_start(sim *s, sim_enemy *foe); // where it cannot, the animator plays the death
void ragdolls_remove(sim *s, sim_enemy *foe);
void ragdolls_step(sim *s); // after the physics step

// combat.c
void combat_hurt_enemy(sim *s, sim_enemy *foe, heft_damage damage, heft_vec3 direction);
void combat_reset_enemy(sim *s, sim_enemy *foe);
void combat_apply_events(sim *s);
void combat_step_enemies(sim *s);
void combat_hurt_player(sim *s, heft_damage damage, heft_vec3 direction, uint32_t actor);

// progress.c
void progress_start_level(sim *s);
void progress_restart(sim *s);
void progress_step(sim *s);
void progress_place_player_body(sim *s);

static inline float sim_dt(const sim *s) {
    return 1.0f / (float)s->hz;
}

#endif
