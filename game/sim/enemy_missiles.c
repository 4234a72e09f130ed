// An archer's arrows, and the rock that any fighter throws when it cannot reach the player. Neither
// is led, so a player who keeps moving is missed.
#include "sim/enemy_tick.h"

#include <heft/query.h>

#define ROCK_GRAVITY 14.0f // m/s^2
#define ROCK_SPEED 16.0f   // m/s over the ground, at most
#define SHORTEST_LOB 0.5f  // s
#define LOB_STEP 0.45f     // s added to the flight for each higher arc that is tried
#define LOBS 5
#define ROCK_LIFETIME 6.0f // s
#define ROCK_POISE 0.7f    // share of a blow's
#define ARROW_LOFT (25.0f * HEFT_DEGREE)
#define BOW_CLEARANCE 0.25f // m round the first half of a shot's line
#define FOILED_TIME 2.0f    // s
#define BOW_HEIGHT 1.5f     // m

static heft_arc lob(const enemy_tick *t, heft_vec3 target, float time) {
    const float height = t->e->motor.crouched ? ENEMY_DUCKED_HEIGHT : t->e->height;
    const heft_vec3 hand = heft_add(t->e->feet, heft_v3(0, height - ENEMY_ROCK_RADIUS, 0));
    heft_vec3 velocity = heft_scale(heft_subtract(target, hand), 1.0f / time);
    velocity.y += 0.5f * ROCK_GRAVITY * time;
    return (heft_arc){hand, velocity, ROCK_GRAVITY};
}

// The flattest of a few arcs that meets the player first.
float enemy_find_lob(const enemy_tick *t) {
    if (t->def->rock_damage == 0.0f || !t->senses->player_alive ||
        heft_distance(t->e->feet, t->senses->player) > t->def->rock_range) {
        return 0.0f;
    }
    for (int i = 0; i < LOBS; i++) {
        const float time = heft_max(t->distance / ROCK_SPEED, SHORTEST_LOB) + LOB_STEP * (float)i;
        heft_arc_end end = {0};
        heft_arc_trace(lob(t, enemy_player_chest(t), time), 0.0f, time, t->context, &end);
        if (!end.met || heft_hit_owner(&end.hit) == t->senses->player_body) {
            return time;
        }
    }
    return 0.0f;
}

void enemy_throw(const enemy_tick *t) {
    t->e->rock = (enemy_rock){.arc = lob(t, t->e->aim, t->e->lob_time), .flying = true};
}

static void fly_rock(const enemy_tick *t, enemy_report *report) {
    enemy_rock *rock = &t->e->rock;
    heft_arc_end end = {0};
    heft_arc_trace(rock->arc, rock->time, rock->time + t->context->dt, t->context, &end);
    rock->time += t->context->dt;
    rock->flying = !end.met && rock->time < ROCK_LIFETIME;
    report->rock_hit = end.hit;
    if (end.met && heft_hit_owner(&end.hit) == t->senses->player_body) {
        report->landed = true;
        report->blow = (heft_damage){t->def->rock_damage, ROCK_POISE * t->def->blow_poise, 0};
        report->direction = heft_normalize(heft_flatten(rock->arc.velocity));
    }
}

static heft_vec3 bow_eye(const enemy *e) {
    return heft_add(e->feet, heft_v3(0, BOW_HEIGHT, 0));
}

// It does not shoot through its friends, nor so close past cover that an arrow from the hand would
// catch on it.
bool enemy_has_shot(const enemy_tick *t) {
    const heft_vec3 eye = bow_eye(t->e), line = heft_subtract(enemy_player_chest(t), eye);
    const heft_query query = heft_query_make(t->context, HEFT_PURPOSE_PROJECTILE, 0);
    const heft_query cover = heft_query_make(t->context, HEFT_PURPOSE_MOVE, HEFT_BODY_CHARACTER);
    heft_hit hit;
    return t->senses->player_alive && t->e->foiled == 0.0f &&
           heft_length(line) <= t->defs.archer->range &&
           (!heft_raycast(t->context, eye, line, &query, &hit) ||
            heft_hit_owner(&hit) == t->senses->player_body) &&
           !heft_sweep(t->context, (heft_capsule){eye, eye, BOW_CLEARANCE}, heft_scale(line, 0.5f),
                       &cover, &hit);
}

// The player's bow, slower. Its arrows drop, as they would stick in the air round the hero.
static heft_bow_def bow_of(const enemy_tick *t) {
    heft_bow_def bow = *t->defs.bow;
    bow.draw_time = t->defs.archer->draw_time;
    bow.slowest = bow.fastest = t->defs.archer->arrow_speed;
    bow.most_loft = ARROW_LOFT;
    bow.lifetime = ENEMY_ARROW_LIFETIME;
    bow.true_aim = 1;
    bow.pierce_depth = 0.0f;
    bow.sticks = 0;
    return bow;
}

static void step_bow(const enemy_tick *t, enemy_report *report) {
    enemy *e = t->e;
    const heft_bow_def def = bow_of(t);
    const bool shooting =
        e->attack == ENEMY_SHOOT && (e->mode == ENEMY_WINDING_UP || e->mode == ENEMY_RECOVERING);
    const heft_bow_input input = {.owner = enemy_pose(e),
                                  .hand = t->senses->bow_hand,
                                  .target = shooting ? e->aim : enemy_player_chest(t),
                                  .sighted = 1,
                                  .out = shooting,
                                  .draw = shooting && e->mode == ENEMY_WINDING_UP,
                                  .eye = bow_eye(e),
                                  .ground_velocity = e->motor.ground_velocity};
    e->foiled = heft_max(e->foiled - t->context->dt, 0.0f);
    const heft_events *events = t->context->events;
    const uint32_t first = events->count;
    heft_bow_step(&e->bow, &def, &input, t->context);
    for (const heft_event *event = events->items + first; event < events->items + events->count;
         event++) {
        if (event->type == HEFT_EVENT_HIT && event->body == t->senses->player_body) {
            report->landed = true;
            report->blow =
                (heft_damage){t->defs.archer->arrow_damage, t->defs.archer->arrow_poise, 0};
            report->direction = heft_normalize(heft_flatten(event->direction));
        } else if (event->type == HEFT_EVENT_HIT &&
                   heft_distance(event->point, input.eye) < heft_distance(e->aim, input.eye)) {
            e->foiled = FOILED_TIME;
        }
    }
    e->motion.armed = 0;
    if (shooting) {
        heft_bow_motion(&e->bow, &def, &e->motion);
        e->motion.aim_point = e->aim;
        e->motion.aim_pitch = heft_direction_angles(heft_subtract(e->aim, input.eye)).pitch;
    }
}

void enemy_step_missiles(const enemy_tick *t, enemy_report *report) {
    if (t->e->rock.flying) {
        fly_rock(t, report);
    }
    if (t->e->kind == ENEMY_ARCHER) {
        step_bow(t, report);
    }
}
