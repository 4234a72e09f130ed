// The player's way through a level: the start, prompts, checkpoints, death and victory.
#include "sim/inner.h"

#define DEATH_SECONDS 4.0f // before the dead start again by themselves
#define PAR_SECONDS 600.0  // each second under this is worth a bonus

enum {
    SCORE_VICTORY = 2000,
    SCORE_SECOND_SAVED = 5,
    SCORE_DEATH = 300
};

static heft_transform player_body_pose(const sim *s) {
    const heft_vec3 up = heft_v3(0, 0.5f * s->tuning.heft.motor.height, 0);
    return heft_transform_at(heft_add(s->player.motor.feet, up));
}

void progress_place_player_body(sim *s) {
    physics_move(s->physics, s->player_body, player_body_pose(s));
}

static void set_outcome(sim *s, sim_outcome outcome) {
    s->outcome = outcome;
    s->outcome_time = 0.0f;
}

static void spawn_player(sim *s) {
    heft_vec3 feet = s->level->player_at;
    float yaw = s->level->player_yaw;
    if (s->checkpoint != SIM_NOTHING) {
        const level_zone *zone = &s->level->zones.items[s->checkpoint];
        feet = heft_v3(zone->at.x, zone->at.y - 0.5f * zone->box.y, zone->at.z);
        yaw = zone->yaw;
    }
    const heft_tuning *tuning = &s->inner->tuning;
    heft_player_init(&s->player, tuning, feet, yaw, s->level->seed);
    s->previous_player = s->player;
    physics_remove(s->physics, s->player_body);
    const physics_body body = {player_body_pose(s), world_tag(SIM_PLAYER, LEVEL_FLESH),
                               HEFT_BODY_CHARACTER, true};
    s->player_body =
        physics_add_capsule(s->physics, &body, tuning->motor.radius, tuning->motor.height);
    if (s->inner->hero) {
        const heft_motion motion = heft_player_motion(&s->player, tuning);
        character_init(&s->figure, s->inner->hero, &motion);
    }
}

void progress_start_level(sim *s) {
    s->inner->start_tick = s->tick;
    s->inner->random = heft_random_seed(s->level->seed);
    debris_clear(s);
    objects_reset_all(s);
    s->checkpoint = SIM_NOTHING;
    s->play_time = 0.0;
    s->score = s->deaths = s->kills = s->breaks = 0;
    set_outcome(s, SIM_PLAYING);
    spawn_player(s);
}

// What was broken, opened or killed stays so. The fighters that live go home, whole.
static void respawn(sim *s) {
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        sim_enemy *foe = &s->enemies.items[i];
        if (foe->state.kind != ENEMY_DUMMY && foe->state.mode != ENEMY_DEAD) {
            combat_reset_enemy(s, foe);
        }
    }
    spawn_player(s);
    if (s->outcome == SIM_DEAD) {
        set_outcome(s, SIM_PLAYING);
    }
    world_add_event(s, SIM_EVENT_RESPAWN, SIM_PLAYER, s->player.motor.feet);
}

void progress_restart(sim *s) {
    if (s->outcome != SIM_DEAD) {
        progress_start_level(s);
    }
    respawn(s);
}

static bool zone_holds(const level_zone *zone, heft_vec3 point) {
    const heft_vec3 offset = heft_subtract(point, zone->at);
    return fabsf(offset.x) <= 0.5f * zone->box.x && fabsf(offset.y) <= 0.5f * zone->box.y &&
           fabsf(offset.z) <= 0.5f * zone->box.z;
}

// The ankles are tested, so that a zone may stand exactly on a floor.
static void visit_zones(sim *s) {
    const heft_vec3 ankles = heft_add(s->player.motor.feet, heft_v3(0, 0.1f, 0));
    s->prompt = NULL;
    for (uint32_t i = 0; i < s->level->zones.count; i++) {
        const level_zone *zone = &s->level->zones.items[i];
        if (!zone_holds(zone, ankles)) {
            continue;
        }
        if (zone->prompt) {
            s->prompt = zone->prompt;
        }
        if (zone->checkpoint && (s->checkpoint == SIM_NOTHING || i > s->checkpoint)) {
            s->checkpoint = i;
            world_add_event(s, SIM_EVENT_CHECKPOINT, SIM_PLAYER, ankles);
        }
    }
}

static void count_death(sim *s) {
    s->deaths++;
    s->score -= s->score < SCORE_DEATH ? s->score : SCORE_DEATH;
}

static void win(sim *s) {
    s->score +=
        SCORE_VICTORY + SCORE_SECOND_SAVED * (uint32_t)fmax(PAR_SECONDS - s->play_time, 0.0);
    set_outcome(s, SIM_WON);
    world_add_event(s, SIM_EVENT_VICTORY, SIM_PLAYER, s->player.motor.feet);
}

void progress_step(sim *s) {
    s->outcome_time += sim_dt(s);
    if (s->outcome != SIM_WON) {
        s->play_time = (double)(s->tick - s->inner->start_tick) / s->hz;
    }
    visit_zones(s);
    const bool fell = s->player.motor.feet.y < world_bottom(s);
    const bool dead = s->player.vitals.health <= 0.0f;
    if (s->outcome == SIM_PLAYING && (dead || fell)) {
        count_death(s);
        set_outcome(s, SIM_DEAD);
    } else if (s->outcome == SIM_PLAYING && objects_all_beaten(s, s->level->goal)) {
        win(s);
    }
    if (fell || (dead && s->outcome_time >= DEATH_SECONDS)) {
        respawn(s);
    }
}
