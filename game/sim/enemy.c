#include "sim/enemy_brute.h"

#define DUMMY_RADIUS 0.35f // m
#define DUMMY_HEIGHT 1.8f  // m
#define BRUTE_RADIUS 0.5f  // m
#define BRUTE_HEIGHT 2.2f  // m

#define WOBBLE_FREQUENCY 13.0f // rad/s
#define WOBBLE_DAMPING 0.25f
#define WOBBLE_LIGHT 0.5f // rad/s given by any hit
#define WOBBLE_HEAVY 4.5f // rad/s given by one that staggers
#define DUMMY_REFILL 1.0f // share of its health and poise a second

static heft_vitals_def whole_of(const enemy *e, enemy_defs defs) {
    heft_vitals_def whole = {.health = defs.brute->health,
                             .poise = defs.brute->poise,
                             .poise_delay = defs.brute->poise_delay,
                             .poise_recovery = defs.brute->poise_recovery};
    if (e->kind == ENEMY_DUMMY) {
        whole = (heft_vitals_def){.health = defs.dummy->health,
                                  .poise = defs.dummy->poise,
                                  .poise_delay = defs.dummy->refill_delay,
                                  .poise_recovery = DUMMY_REFILL,
                                  .health_delay = defs.dummy->refill_delay,
                                  .health_recovery = DUMMY_REFILL};
    }
    whole.health = e->own_health > 0.0f ? e->own_health : whole.health;
    whole.poise = e->own_poise > 0.0f ? e->own_poise : whole.poise;
    return whole;
}

void enemy_init(enemy *e, enemy_kind kind, enemy_defs defs, heft_vec3 feet, float yaw, float health,
                float poise) {
    *e = (enemy){.motion = {.armed = 1, .feet = feet, .yaw = yaw, .aim_yaw = yaw},
                 .kind = kind,
                 .feet = feet,
                 .yaw = yaw,
                 .radius = kind == ENEMY_BRUTE ? BRUTE_RADIUS : DUMMY_RADIUS,
                 .height = kind == ENEMY_BRUTE ? BRUTE_HEIGHT : DUMMY_HEIGHT,
                 .own_health = health,
                 .own_poise = poise,
                 .home = feet};
    e->whole = whole_of(e, defs);
    heft_vitals_init(&e->vitals, &e->whole);
    heft_motor_init(&e->motor, feet, yaw);
}

enemy_report enemy_step(enemy *e, enemy_defs defs, const enemy_senses *senses,
                        const heft_context *context) {
    e->whole = whole_of(e, defs);
    heft_vitals_step(&e->vitals, &e->whole, context);
    e->lean_x = heft_spring_advance(e->lean_x, 0, WOBBLE_FREQUENCY, WOBBLE_DAMPING, context->dt);
    e->lean_z = heft_spring_advance(e->lean_z, 0, WOBBLE_FREQUENCY, WOBBLE_DAMPING, context->dt);
    return e->kind == ENEMY_BRUTE ? brute_step(e, defs.brute, senses, context) : (enemy_report){0};
}

heft_stats enemy_stats(const enemy *e, enemy_defs defs) {
    return (heft_stats){.defence =
                            e->kind == ENEMY_BRUTE ? defs.brute->defence : defs.dummy->defence};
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

heft_transform enemy_pose(const enemy *e) {
    const heft_quat lean = heft_quat_from_vector(heft_v3(e->lean_z.value, 0, -e->lean_x.value));
    return (heft_transform){e->feet, heft_quat_multiply(lean, heft_quat_from_yaw(e->yaw))};
}

heft_transform enemy_body_pose(const enemy *e) {
    return heft_transform_multiply(enemy_pose(e),
                                   heft_transform_at(heft_v3(0, 0.5f * e->height, 0)));
}
