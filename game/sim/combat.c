// The game's rules for hits, and the enemies' turn.
#include "sim/inner.h"

enum {
    SCORE_CRITICAL = 25,
    SCORE_STAGGER = 50,
    SCORE_KILL = 500
};

#define SMASH_RADIUS 1.35f  // m, of the hole that a fighter makes: room to walk through
#define SMASH_HEIGHT 1.0f   // m above its feet
#define SMASH_DAMAGE 100.0f // to a breakable that has health
#define KILLING_JOLT 3.0f   // m/s given to the limb that was hit
#define BLOCKED_SHARE 0.03f // a blocked blow flinches it as if it took this share of its health
#define ROCK_KNOCK 0.6f     // the strength of a rock's landing

static enemy_defs defs_of(const sim *s) {
    return (enemy_defs){&s->tuning.dummy,  &s->tuning.brute,  &s->tuning.shield,
                        &s->tuning.archer, &s->tuning.combat, &s->tuning.heft.bow};
}

static bool has_figure(const sim *s, const sim_enemy *foe) {
    return foe->state.kind != ENEMY_DUMMY && !s->inner->options.no_bodies;
}

static const character_kind *figure_of(sim *s, enemy_kind kind) {
    static character_kind *(*const makers[ENEMY_KIND_COUNT])(void) = {
        [ENEMY_BRUTE] = character_kind_brute,
        [ENEMY_SHIELD] = character_kind_shield,
        [ENEMY_ARCHER] = character_kind_archer};
    if (!s->inner->fighters[kind]) {
        s->inner->fighters[kind] = makers[kind]();
    }
    return s->inner->fighters[kind];
}

void combat_reset_enemy(sim *s, sim_enemy *foe) {
    static const enemy_kind kinds[] = {[LEVEL_DUMMY] = ENEMY_DUMMY,
                                       [LEVEL_BRUTE] = ENEMY_BRUTE,
                                       [LEVEL_SHIELD] = ENEMY_SHIELD,
                                       [LEVEL_ARCHER] = ENEMY_ARCHER};
    sim_object *object = &s->objects[foe->object];
    const level_object *spec = object->spec;
    enemy *state = &foe->state;
    enemy_init(state, kinds[spec->enemy], defs_of(s), spec->at, spec->turn.yaw, spec->health,
               spec->poise);
    ragdolls_remove(s, foe);
    hitboxes_remove(s, foe);
    world_remove_body(s, object);
    const physics_body body = {enemy_body_pose(state), world_tag(foe->object, LEVEL_FLESH),
                               ENEMY_BODY_FLAGS, true};
    object->body = physics_add_capsule(s->physics, &body, state->radius, state->height);
    object->pose = object->previous = enemy_pose(state);
    object->bounds = (mesh_bounds){{-state->radius, 0, -state->radius},
                                   {state->radius, state->height, state->radius}};
    if (has_figure(s, foe)) {
        character_init(&foe->figure, figure_of(s, state->kind), &state->motion);
    }
    hitboxes_follow(s, foe);
}

static void tell_of_enemy(sim *s, uint32_t type, const sim_enemy *foe) {
    const heft_vec3 chest = enemy_body_pose(&foe->state).position;
    world_add_event(s, type, foe->object, chest)->base.direction = foe->state.knock;
}

static void defeat(sim *s, sim_enemy *foe) {
    sim_object *object = &s->objects[foe->object];
    object->beaten = true;
    tell_of_enemy(s, HEFT_EVENT_DEATH, foe);
    if (foe->state.kind != ENEMY_DUMMY) {
        world_remove_body(s, object);
        hitboxes_let_shots_pass(s, foe);
        ragdolls_start(s, foe);
        s->kills++;
        s->score += SCORE_KILL;
    }
}

void combat_hurt_enemy(sim *s, sim_enemy *foe, heft_damage damage, heft_vec3 direction) {
    const heft_harm harm = enemy_take_hit(&foe->state, damage, direction);
    if (foe->state.kind != ENEMY_DUMMY && harm != HEFT_HARM_NONE) {
        s->score += (damage.critical ? SCORE_CRITICAL : 0u) +
                    (harm == HEFT_HARM_STAGGERED ? SCORE_STAGGER : 0u);
    }
    // A dummy does not die, so the blow that empties it rocks it like any other heavy one.
    if (harm == HEFT_HARM_STAGGERED ||
        (harm == HEFT_HARM_KILLED && foe->state.kind == ENEMY_DUMMY)) {
        tell_of_enemy(s, HEFT_EVENT_STAGGER, foe);
    }
    if (harm == HEFT_HARM_KILLED) {
        defeat(s, foe);
    }
}

// The limb gives way along the blow, and `share` of the enemy's health says how far.
static void jolt_limb(sim *s, sim_enemy *foe, const heft_event *hit, float share) {
    const uint32_t limb = hitboxes_find_limb(foe, hit->body);
    const float force = s->tuning.combat.flinch * sqrtf(10.0f * share);
    if (foe->ragdoll) {
        const heft_body_id body = foe->ragdoll->bodies[limb];
        const float impulse = KILLING_JOLT * physics_mass(s->physics, body);
        physics_push(s->physics, body, heft_scale(hit->direction, impulse),
                     foe->ragdoll->shape.bodies[limb].frame.position);
    } else if (foe->figure.kind && force > 0.0f) {
        const heft_hitbox *box = &character_kind_hitboxes(foe->figure.kind)->boxes[limb];
        heft_animator_flinch(&foe->figure.animator, box->joint, heft_scale(hit->direction, force));
    }
}

static void hit_enemy(sim *s, uint32_t event_index) {
    sim_event *hit = &s->events.items[event_index];
    sim_enemy *foe = &s->enemies.items[s->objects[hit->object].enemy];
    // A swung blade moves across its target, but the blow comes from the player.
    const heft_vec3 along = hit->base.attack == HEFT_ATTACK_SWING
                                ? heft_subtract(foe->state.feet, s->player.motor.feet)
                                : hit->base.direction;
    if (enemy_blocks(&foe->state, defs_of(s), hit->base.attack, along)) {
        hit->blocked = foe->state.alerted = true;
        hit->base.material = LEVEL_METAL;
        hit->base.flags &= ~(uint32_t)(HEFT_BODY_CHARACTER | HEFT_BODY_SOFT);
        jolt_limb(s, foe, &hit->base, BLOCKED_SHARE);
        return;
    }
    const heft_stats target = enemy_stats(&foe->state, defs_of(s));
    heft_damage damage = {0};
    heft_damage_roll(&s->tuning.heft.stats, &target, hit->base.blow, &s->inner->random, &damage);
    hit->damage = damage.health;
    hit->poise = damage.poise;
    hit->critical = damage.critical != 0;
    const heft_event blow = hit->base; // the events move as they grow
    combat_hurt_enemy(s, foe, damage, blow.direction);
    jolt_limb(s, foe, &blow, damage.health / foe->state.whole.health);
}

static void apply_hit(sim *s, uint32_t event_index) {
    sim_object *object = &s->objects[s->events.items[event_index].object];
    if (object->spec->enemy) {
        object->struck = true;
        hit_enemy(s, event_index);
    } else {
        burst_apply_hit(s, event_index);
    }
}

static void apply_events_from(sim *s, uint32_t first) {
    for (uint32_t i = first; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        if (event->base.type == HEFT_EVENT_HIT && event->actor == SIM_PLAYER &&
            event->object < s->level->objects.count) {
            apply_hit(s, i);
        } else if (event->base.type == HEFT_EVENT_SHOVE || event->base.type == HEFT_EVENT_PUSH) {
            loose_push(s, &event->base);
        }
    }
}

// A blow from nowhere, as a fall is, comes from the front.
static void flinch_hero(sim *s, heft_damage damage, heft_vec3 direction) {
    const float force = 0.7f + 2.5f * damage.health / s->inner->tuning.vitals.health;
    const heft_vec3 way = heft_length(direction) > 0.0f
                              ? heft_normalize(direction)
                              : heft_direction(s->player.motor.yaw + HEFT_PI, 0.0f);
    heft_animator_flinch(&s->figure.animator, HEFT_JOINT_CHEST, heft_scale(way, force));
}

void combat_hurt_player(sim *s, heft_damage damage, heft_vec3 direction, uint32_t actor) {
    const heft_context context = world_context(s, s->player_body);
    const uint32_t first = s->events.count;
    heft_player_hurt(&s->player, &s->inner->tuning, damage, direction, &context);
    world_collect_events(s, SIM_PLAYER);
    if (first < s->events.count && s->events.items[first].base.type == HEFT_EVENT_HURT) {
        sim_event *hurt = &s->events.items[first];
        hurt->actor = actor;
        hurt->damage = damage.health;
        hurt->poise = damage.poise;
        flinch_hero(s, damage, direction);
    }
}

// A fall past the safe speed staggers, and hurts by the excess.
static void hurt_by_landing(sim *s, float speed) {
    const combat_def *def = &s->tuning.combat;
    const float health = def->fall_damage * (speed - def->safe_landing);
    if (health > 0.0f) {
        combat_hurt_player(s, (heft_damage){health, s->inner->tuning.vitals.poise, 0},
                           heft_v3(0, 0, 0), SIM_NOTHING);
    }
}

void combat_apply_events(sim *s) {
    for (uint32_t i = 0; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        if (event->base.type == HEFT_EVENT_LAND && event->actor == SIM_PLAYER) {
            hurt_by_landing(s, event->base.speed);
        }
    }
    apply_events_from(s, 0);
}

static bool is_breakable(const void *game, const heft_hit *hit) {
    const sim *s = game;
    const uint32_t index = sim_hit_object(hit);
    return (hit->flags & HEFT_BODY_BREAKABLE) ||
           (index < s->level->objects.count && s->objects[index].health > 0.0f);
}

// The player scores nothing for what a fighter breaks.
static void smash(sim *s, const enemy *e) {
    const uint32_t index = sim_hit_object(&e->obstacle);
    sim_object *object = &s->objects[index];
    sim_piece *piece = debris_find(s, e->obstacle.body);
    const heft_vec3 centre = {e->obstacle.point.x, e->feet.y + SMASH_HEIGHT, e->obstacle.point.z};
    const uint32_t score = s->score, breaks = s->breaks;
    heft_transform pose;
    if (piece) {
        blast_piece(s, piece, centre, SMASH_RADIUS);
    } else if (object->health > SMASH_DAMAGE) {
        object->health -= SMASH_DAMAGE;
        world_add_event(s, SIM_EVENT_KNOCK, index, centre);
    } else if (object->present && physics_pose(s->physics, e->obstacle.body, &pose)) {
        blast_object(s, index, centre, SMASH_RADIUS);
    }
    s->score = score;
    s->breaks = breaks;
}

static void apply_report(sim *s, sim_enemy *foe, const enemy_report *report) {
    if (report->telegraphed) {
        tell_of_enemy(s, SIM_EVENT_TELEGRAPH, foe);
    }
    if (report->landed) {
        combat_hurt_player(s, report->blow, report->direction, foe->object);
    }
    if (report->smashed) {
        smash(s, &foe->state);
    }
    if (report->rock_hit.body) {
        heft_event *knock =
            &world_add_event(s, SIM_EVENT_KNOCK, foe->object, report->rock_hit.point)->base;
        knock->material = LEVEL_STONE;
        knock->flags = HEFT_BODY_DEBRIS;
        knock->strength = ROCK_KNOCK;
    }
    if (report->fell) {
        defeat(s, foe);
    }
}

static void animate(sim *s, sim_enemy *foe, const heft_context *context) {
    character_step(&foe->figure, &s->tuning.heft.animator, &foe->state.motion, context);
    if (foe->state.guard > 0.0f) {
        character_raise_shield(&foe->figure, foe->state.yaw, heft_ease(foe->state.guard));
    }
}

static void move_body(sim *s, sim_enemy *foe, const heft_context *context) {
    sim_object *object = &s->objects[foe->object];
    if (has_figure(s, foe)) {
        animate(s, foe, context);
    }
    object->previous = object->pose;
    object->pose = enemy_pose(&foe->state);
    physics_move(s->physics, object->body, enemy_body_pose(&foe->state));
    hitboxes_follow(s, foe);
}

static void step_enemy(sim *s, sim_enemy *foe, enemy_senses senses) {
    sim_object *object = &s->objects[foe->object];
    if (foe->state.kind == ENEMY_DUMMY) {
        const heft_transform pose = world_scripted_pose(s, object->spec);
        foe->state.feet = pose.position;
        foe->state.feet.y -= object->drop;
        foe->state.yaw = heft_direction_angles(heft_rotate(pose.rotation, heft_v3(0, 0, -1))).yaw;
    }
    if (foe->state.kind == ENEMY_ARCHER && has_figure(s, foe)) {
        foe->previous_bow = foe->state.bow;
        senses.bow_hand = character_hand(&foe->figure, HEFT_LEFT, 1);
    }
    const heft_context context = world_context(s, object->body);
    const enemy_report report = enemy_step(&foe->state, defs_of(s), &senses, &context);
    if (!foe->limp) {
        move_body(s, foe, &context);
    }
    world_collect_events(s, foe->object);
    apply_report(s, foe, &report);
}

static const enemy *identify_enemy(const void *game, const heft_hit *hit) {
    const sim *s = game;
    const uint32_t object = sim_hit_object(hit);
    const bool is_enemy = object < s->level->objects.count && s->objects[object].spec->enemy;
    return is_enemy ? &s->enemies.items[s->objects[object].enemy].state : NULL;
}

static enemy_route find_route(void *game, heft_vec3 from, heft_vec3 to) {
    return routes_find(game, from, to);
}

void combat_step_enemies(sim *s) {
    const uint32_t first_event = s->events.count;
    const enemy_senses senses = {.player = s->player.motor.feet,
                                 .player_alive = s->outcome != SIM_DEAD,
                                 .identify = identify_enemy,
                                 .is_breakable = is_breakable,
                                 .find_route = find_route,
                                 .game = s,
                                 .player_body = s->player_body};
    routes_step(s);
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        step_enemy(s, &s->enemies.items[i], senses);
    }
    apply_events_from(s, first_event);
}
