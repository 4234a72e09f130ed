// Heavy things that fall on a character hurt it by their momentum. That is judged just before they
// touch, since the physics engine would stop them dead on its capsule.
#include "sim/inner.h"

#include <heft/query.h>

#define LEAST_MASS 60.0f      // kg
#define LEAST_SPEED 2.5f      // m/s toward the character
#define LEAST_SPEED_DOWN 0.5f // the same, from above
#define FROM_ABOVE (-0.5f)    // the Y of a contact's normal
#define DAMAGE_RATE 0.04f     // for each N s
#define MOST_DAMAGE 1e6f
#define FASTEST 25.0f // m/s that is seen coming
#define SKIN 0.05f    // m
#define RESPITE 0.6f  // s after one such blow before the next
#define MOST_CONTACTS 16

typedef struct crusher {
    float mass;         // kg
    heft_vec3 velocity; // m/s
} crusher;

static crusher crusher_at(sim *s, const heft_hit *contact) {
    const uint32_t index = sim_hit_object(contact);
    heft_transform centre;
    if (physics_mass(s->physics, contact->body) > 0.0f &&
        physics_pose(s->physics, contact->body, &centre)) {
        const heft_vec3 turning = heft_cross(physics_spin(s->physics, contact->body),
                                             heft_subtract(contact->point, centre.position));
        return (crusher){physics_mass(s->physics, contact->body),
                         heft_add(physics_velocity(s->physics, contact->body), turning)};
    }
    if (index >= s->level->objects.count || s->objects[index].drop_speed == 0.0f) {
        return (crusher){0};
    }
    const sim_object *object = &s->objects[index];
    const float density = form_fracture_def(&s->inner->forms, object->spec).density;
    return (crusher){density * sim_object_volume(s, index), heft_v3(0, -object->drop_speed, 0)};
}

// The hardest blow that is about to land on an upright capsule; its `damage` is 0 for none.
static sim_event find_blow(sim *s, heft_vec3 feet, float radius, float height) {
    const float dt = sim_dt(s);
    const float reach = FASTEST * dt + SKIN;
    const heft_capsule near = {heft_add(feet, heft_v3(0, radius, 0)),
                               heft_add(feet, heft_v3(0, heft_max(height - radius, radius), 0)),
                               radius + reach};
    const heft_context context = world_context(s, 0);
    const heft_query query = heft_query_make(&context, HEFT_PURPOSE_MOVE, HEFT_BODY_CHARACTER);
    heft_hit contacts[MOST_CONTACTS];
    const uint32_t count = heft_overlap(&context, near, &query, contacts, MOST_CONTACTS);
    sim_event blow = {0};
    for (const heft_hit *contact = contacts; contact < contacts + count; contact++) {
        const crusher thing = crusher_at(s, contact);
        const float speed = heft_dot(thing.velocity, contact->normal);
        const float damage = heft_min(DAMAGE_RATE * thing.mass * speed, MOST_DAMAGE);
        // What a character stands on carries it, and does not strike it.
        if (thing.mass >= LEAST_MASS && contact->normal.y < -FROM_ABOVE &&
            speed >= (contact->normal.y < FROM_ABOVE ? LEAST_SPEED_DOWN : LEAST_SPEED) &&
            reach - contact->depth <= 2.0f * speed * dt + SKIN && damage > blow.damage) {
            blow = (sim_event){.base = {.point = contact->point, .direction = contact->normal},
                               .actor = sim_hit_object(contact),
                               .damage = damage};
        }
    }
    return blow;
}

static bool anything_falls(const sim *s) {
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        const sim_piece *piece = &s->pieces.items[i];
        if (piece->mass >= LEAST_MASS && heft_length(piece->velocity) > 0.0f) {
            return true;
        }
    }
    for (uint32_t i = 0; i < s->inner->props.count; i++) {
        if (s->objects[s->inner->props.items[i].object].speed > 0.0f) {
            return true;
        }
    }
    for (uint32_t i = 0; i < s->inner->changing.count; i++) {
        if (s->objects[s->inner->changing.items[i]].drop_speed > 0.0f) {
            return true;
        }
    }
    return false;
}

// `spared` is the tick until which the character is left alone.
static bool is_crushed(sim *s, const sim_event *blow, uint64_t *spared) {
    if (blow->damage == 0.0f || s->tick < *spared) {
        return false;
    }
    *spared = s->tick + (uint64_t)(RESPITE * (float)s->hz);
    return true;
}

void crush_step(sim *s) {
    if (s->level->format < 2 || !anything_falls(s)) {
        return;
    }
    const heft_motor_def *motor = &s->tuning.heft.motor;
    sim_event blow = find_blow(s, s->player.motor.feet, motor->radius, motor->height);
    if (is_crushed(s, &blow, &s->inner->player_spared)) {
        combat_hurt_player(s, (heft_damage){.health = blow.damage, .poise = blow.damage},
                           blow.base.direction, blow.actor);
    }
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        sim_enemy *foe = &s->enemies.items[i];
        sim_object *object = &s->objects[foe->object];
        if (!object->body) {
            continue;
        }
        blow = find_blow(s, foe->state.feet, foe->state.radius, foe->state.height);
        if (is_crushed(s, &blow, &object->spared)) {
            combat_hurt_enemy(s, foe, (heft_damage){.health = blow.damage, .poise = blow.damage},
                              blow.base.direction);
        }
    }
}
