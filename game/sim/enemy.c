#include "sim/enemy_tick.h"

#define WOBBLE_FREQUENCY 13.0f // rad/s
#define WOBBLE_DAMPING 0.25f
#define WOBBLE_LIGHT 0.5f // rad/s given by any hit
#define WOBBLE_HEAVY 4.5f // rad/s given by one that staggers
#define DUMMY_REFILL 1.0f // share of its health and poise a second

// m, of each kind's capsule
static const struct {
    float radius, height;
} sizes[ENEMY_KIND_COUNT] = {[ENEMY_DUMMY] = {0.35f, 1.8f},
                             [ENEMY_BRUTE] = {0.5f, 2.2f},
                             [ENEMY_SHIELD] = {0.5f, 2.2f},
                             [ENEMY_ARCHER] = {0.4f, 1.85f}};

// The brute's def, with what this kind has of its own.
static brute_def fighter_def(const enemy *e, enemy_defs defs) {
    brute_def def = *defs.brute;
    if (e->kind == ENEMY_SHIELD) {
        def.health = defs.shield->health;
        def.poise = defs.shield->poise;
        def.speed = defs.shield->speed;
        def.stagger_time = defs.shield->stagger_time;
    } else if (e->kind == ENEMY_ARCHER) {
        def.health = defs.archer->health;
        def.poise = defs.archer->poise;
        def.speed = defs.archer->speed;
        def.sight = defs.archer->sight;
        def.rest_time = defs.archer->rest_time;
        def.steady_time = 0.0f;
    }
    return def;
}

static heft_vitals_def whole_of(const enemy *e, enemy_defs defs) {
    const brute_def def = fighter_def(e, defs);
    heft_vitals_def whole = {.health = def.health,
                             .poise = def.poise,
                             .poise_delay = def.poise_delay,
                             .poise_recovery = def.poise_recovery};
    if (e->kind == ENEMY_DUMMY) {
        whole = (heft_vitals_def){.health = defs.dummy->health,
                                  .poise = defs.dummy->poise,
                                  .poise_delay = defs.dummy->refill_delay,
                                  .poise_recovery = DUMMY_REFILL,
                                  .health_delay = defs.dummy->refill_delay,
                                  .health_recovery = DUMMY_REFILL};
    }
    if (e->own_health > 0.0f) {
        whole.health = e->own_health;
    }
    if (e->own_poise > 0.0f) {
        whole.poise = e->own_poise;
    }
    return whole;
}

void enemy_init(enemy *e, enemy_kind kind, enemy_defs defs, heft_vec3 feet, float yaw, float health,
                float poise) {
    *e = (enemy){.motion = {.armed = 1, .feet = feet, .yaw = yaw, .aim_yaw = yaw},
                 .kind = kind,
                 .feet = feet,
                 .yaw = yaw,
                 .radius = sizes[kind].radius,
                 .height = sizes[kind].height,
                 .own_health = health,
                 .own_poise = poise,
                 .home = feet,
                 .guard = kind == ENEMY_SHIELD ? 1.0f : 0.0f};
    e->whole = whole_of(e, defs);
    heft_vitals_init(&e->vitals, &e->whole);
    heft_motor_init(&e->motor, feet, yaw);
    heft_climb_init(&e->climb);
    heft_bow_init(&e->bow);
}

enemy_report enemy_step(enemy *e, enemy_defs defs, const enemy_senses *senses,
                        const heft_context *context) {
    e->whole = whole_of(e, defs);
    heft_vitals_step(&e->vitals, &e->whole, context);
    e->lean_x = heft_spring_advance(e->lean_x, 0, WOBBLE_FREQUENCY, WOBBLE_DAMPING, context->dt);
    e->lean_z = heft_spring_advance(e->lean_z, 0, WOBBLE_FREQUENCY, WOBBLE_DAMPING, context->dt);
    if (e->kind == ENEMY_DUMMY) {
        return (enemy_report){0};
    }
    const brute_def def = fighter_def(e, defs);
    const heft_vec3 offset = heft_flatten(heft_subtract(senses->player, e->feet));
    return fighter_step(
        &(enemy_tick){e, &def, defs, senses, context, heft_normalize(offset), heft_length(offset)});
}

heft_stats enemy_stats(const enemy *e, enemy_defs defs) {
    return (heft_stats){.defence =
                            e->kind == ENEMY_DUMMY ? defs.dummy->defence : defs.brute->defence};
}

bool enemy_blocks(const enemy *e, enemy_defs defs, uint32_t attack, heft_vec3 direction) {
    const heft_vec3 along = heft_normalize(heft_flatten(direction));
    return enemy_is_guarding(e) && attack != HEFT_ATTACK_RETURN && attack != HEFT_ATTACK_HEAVY &&
           -heft_dot(along, heft_direction(e->yaw, 0)) > heft_cos(defs.shield->guard_angle);
}

static void rock_dummy(enemy *e, heft_damage damage, heft_harm harm) {
    const float weight = harm == HEFT_HARM_HURT ? heft_min(damage.poise / e->whole.poise, 1) : 1;
    const float speed = heft_mix(WOBBLE_LIGHT, WOBBLE_HEAVY, weight);
    const float most = WOBBLE_HEAVY;
    e->lean_x.velocity = heft_clamp(e->lean_x.velocity + e->knock.x * speed, -most, most);
    e->lean_z.velocity = heft_clamp(e->lean_z.velocity + e->knock.z * speed, -most, most);
    if (harm == HEFT_HARM_KILLED) {
        e->vitals.health = e->whole.health;
        e->vitals.poise = e->whole.poise;
    }
}

heft_harm enemy_take_hit(enemy *e, heft_damage damage, heft_vec3 direction) {
    heft_harm harm = HEFT_HARM_NONE;
    if (e->steady > 0.0f) {
        damage.poise = 0.0f;
    }
    heft_vitals_hurt(&e->vitals, &e->whole, damage, &harm);
    if (harm == HEFT_HARM_NONE) {
        return harm;
    }
    e->knock = heft_normalize(heft_flatten(direction));
    e->alerted = true;
    if (e->kind == ENEMY_DUMMY) {
        rock_dummy(e, damage, harm);
    } else if (harm != HEFT_HARM_HURT) {
        enemy_enter(e, harm == HEFT_HARM_KILLED ? ENEMY_DEAD : ENEMY_STAGGERED);
    }
    return harm;
}
