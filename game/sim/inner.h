// What the sim's files share, and no one else needs.
#ifndef GAME_SIM_INNER_H
#define GAME_SIM_INNER_H

#include "sim/forms.h"
#include "sim/sim.h"

#define SIM_EVENT_ROOM 256 // for one character's step

typedef struct sim_inner {
    sim_options options;
    heft_tuning tuning; // with the character's own timing
    character_kind *hero, *brute;
    form_store forms;
    heft_random random;

    heft_event event_room[SIM_EVENT_ROOM];
    heft_events events;
    heft_debug_draw debug;

    LIST(uint32_t) changing; // objects that move, fall, open or respawn
    uint64_t start_tick;     // at which the level last began
    uint64_t last_serial;
    float lowest; // m, of anything in the level

    heft_player_input input; // for the next step
    heft_damage hurt;        // likewise
    bool restart;            // likewise
    uint32_t next_entry, next_hash;
} sim_inner;

// world.c: the physics world as the library sees it, and the events that come back.
void world_connect(sim *s);
heft_context world_context(sim *s, heft_body_id self);
uint32_t world_tag(uint32_t object, level_material material);
void world_collect_events(sim *s, uint32_t actor);
sim_event *world_add_event(sim *s, uint32_t type, uint32_t object, heft_vec3 point);

// objects.c
bool objects_create(sim *s, failure *error);
void objects_reset_all(sim *s);
void objects_step(sim *s);
void objects_remove_body(sim *s, sim_object *object);
heft_transform objects_scripted_pose(const sim *s, const level_object *spec);
bool objects_all_beaten(const sim *s, level_group group);

// debris.c
void debris_break_object(sim *s, const sim_event *hit);
void debris_strike_piece(sim *s, const sim_event *hit, bool breaks);
void debris_shove(sim *s, const heft_event *shove);
void debris_step(sim *s);
void debris_clear(sim *s);

// combat.c
void combat_reset_enemy(sim *s, sim_enemy *foe);
void combat_apply_events(sim *s);
void combat_step_enemies(sim *s);
void combat_hurt_player(sim *s, heft_damage damage, heft_vec3 direction, uint32_t actor);

// progress.c
void progress_start_level(sim *s);
void progress_restart(sim *s);
void progress_step(sim *s);
void progress_place_player_body(sim *s);
void progress_shake(sim *s, heft_vec3 cause, float size);
float progress_bottom(const sim *s); // the height at which things have left the world

static inline float sim_dt(const sim *s) {
    return 1.0f / (float)s->hz;
}

#endif
