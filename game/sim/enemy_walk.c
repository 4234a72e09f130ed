// How a fighter gets about. A route gives only the corners to head for. What is then met on the way
// is judged on the spot, by the world's queries: it is ducked under, mantled, smashed or walked
// round. So rubble and loose props, which no route knows of, are handled like the rest.
#include "sim/enemy_tick.h"

#include <heft/query.h>

#define KNEE_HEIGHT 0.5f       // m
#define WIDEST_DETOUR 8        // m
#define CLOSE_IN 0.75f         // share of its reach at which it stops
#define WAIT_RING 1.5f         // times its reach, at which it waits its turn
#define CIRCLING 0.35f         // share of its speed
#define TURN_SPEED 5.0f        // rad/s
#define RESPONSE_TIME 0.3f     // s
#define KNOCK_SPEED 3.0f       // m/s
#define LOOK_AHEAD 0.5f        // m past its capsule, for drops
#define DEEPEST_STEP_DOWN 3.0f // m
#define DETOUR_TIME 0.7f       // s

#define PLAN_TIME 0.5f     // s between routes
#define PLAN_SCATTER 0.01f // s more, by its body's number, so that a crowd does not plan at once
#define PLAN_SLOTS 16
#define AT_CORNER 0.35f       // m
#define ROUTE_PUSH 0.5f       // the most that its neighbours turn it from a route
#define PROBE_AFTER 0.2f      // s without headway before it looks at what stops it
#define SMASH_AFTER 1.0f      // s, likewise, before it smashes what its route did not mean it to
#define DETOUR_AFTER 1.3f     // s
#define BALKED_AFTER 2.0f     // s
#define MOST_BALKED 6.0f      // s that it remembers
#define CLIMB_AGAIN 0.7f      // s
#define CLIMB_REACH 0.7f      // m
#define HOP_HEIGHT 0.6f       // m, of a jump that no ledge takes
#define DUCK_TIME 0.6f        // s
#define BACK_OFF_TIME 2.5f    // s
#define BELOW 1.0f            // m by which the player is lower, for it to look for a drop
#define ARCHER_PATIENCE 4.0f  // s without a shot before it leaves its place
#define ARCHER_STEP_DOWN 0.6f // m that it backs down
#define SHIN_HEIGHT 0.3f      // m from which a probe starts
#define PROBE_GIRTH 0.9f      // share of its radius

static heft_vec3 left_of(heft_vec3 v) {
    return heft_v3(v.z, 0, -v.x);
}

// The side of an obstacle on which the way opens sooner: 1 is left, and 0 is neither.
static float choose_side(const enemy_tick *t, heft_vec3 ahead) {
    const heft_vec3 knee = heft_add(t->e->feet, heft_v3(0, KNEE_HEIGHT, 0));
    for (uint32_t metres = 1; metres <= WIDEST_DETOUR; metres++) {
        for (int side = 1; side >= -1; side -= 2) {
            const heft_vec3 aside = heft_scale(left_of(ahead), (float)side * (float)metres);
            if (!enemy_is_blocked(t, knee, aside) &&
                !enemy_is_blocked(t, heft_add(knee, aside), heft_scale(ahead, 2.0f))) {
                return (float)side;
            }
        }
    }
    return 0.0f;
}

static bool is_slowed(const enemy_tick *t, heft_vec3 move) {
    return heft_dot(t->e->motor.velocity, heft_normalize(move)) <
           0.5f * heft_length(move) * t->def->speed;
}

// Walks round what stops it, keeping to one side until it is past.
static heft_vec3 steer_round(const enemy_tick *t, heft_vec3 move) {
    enemy *e = t->e;
    const heft_vec3 ahead = heft_normalize(move);
    const heft_vec3 knee = heft_add(e->feet, heft_v3(0, KNEE_HEIGHT, 0));
    const bool slowed = t->defs.combat->routes ? e->stuck > DETOUR_AFTER : is_slowed(t, move);
    const heft_vec3 reach = heft_scale(ahead, e->radius + LOOK_AHEAD);
    if (heft_length(move) > 0.5f && slowed && enemy_is_blocked(t, knee, reach)) {
        const float side = e->detour != 0.0f ? copysignf(1.0f, e->detour) : choose_side(t, ahead);
        e->detour = side * DETOUR_TIME;
    }
    if (e->detour == 0.0f) {
        return move;
    }
    const heft_vec3 aside = heft_scale(left_of(ahead), copysignf(1.0f, e->detour));
    const float left = fabsf(e->detour) - t->context->dt;
    e->detour = left > 0.0f ? copysignf(left, e->detour) : 0.0f;
    return heft_add_scaled(aside, ahead, 0.3f);
}

static heft_vec3 close_in(const enemy_tick *t, const enemy_crowd *others) {
    const bool waiting = others->attacking || !enemy_has_lasted(t->e, t->e->rest);
    const float ring = t->def->reach * (others->attacking ? WAIT_RING : CLOSE_IN);
    const float approach = heft_clamp(2.0f * (t->distance - ring), -CIRCLING, 1.0f);
    heft_vec3 move = heft_add_scaled(others->push, t->toward, approach);
    if (waiting && t->distance < 2.0f * ring) {
        const float side = heft_dot(others->push, left_of(t->toward)) < 0.0f ? -1.0f : 1.0f;
        move = heft_add_scaled(move, left_of(t->toward), side * CIRCLING);
    }
    return move;
}

bool enemy_plan(const enemy_tick *t) {
    enemy *e = t->e;
    const float dt = t->context->dt;
    e->plan_wait = heft_max(e->plan_wait - dt, 0.0f);
    if (e->mode != ENEMY_CHASING) {
        return false;
    }
    const bool cut_off = (e->route.count > 0 && !e->route.arrives) || e->stuck > BALKED_AFTER;
    const bool balked = e->kind == ENEMY_ARCHER || cut_off;
    e->balked = heft_clamp(e->balked + (balked ? dt : -dt), 0.0f, MOST_BALKED);
    if (e->plan_wait > 0.0f || e->climb.phase != HEFT_CLIMB_NONE) {
        return false;
    }
    e->plan_wait = PLAN_TIME + PLAN_SCATTER * (float)(t->context->self % PLAN_SLOTS);
    e->route = (enemy_route){0};
    e->corner = 0;
    if (t->defs.combat->routes) {
        e->route = t->senses->find_route(t->senses->game, e->feet, t->senses->player);
    }
    return true;
}

static bool is_above_player(const enemy_tick *t) {
    return t->e->feet.y > t->senses->player.y + BELOW;
}

// The level way to the route's next corner, of length 1; zero past the last.
static heft_vec3 follow_route(enemy *e) {
    for (; e->corner < e->route.count; e->corner++) {
        const heft_vec3 way = heft_flatten(heft_subtract(e->route.corners[e->corner], e->feet));
        if (heft_length(way) > AT_CORNER) {
            return heft_normalize(way);
        }
    }
    return heft_v3(0, 0, 0);
}

// With no way to the player it drops toward them, or stays where it can throw from, or looks for
// such a place.
static heft_vec3 besiege(const enemy_tick *t, heft_vec3 way) {
    enemy *e = t->e;
    const bool at_end = heft_length(way) == 0.0f;
    e->back_off = heft_max(e->back_off - t->context->dt, 0.0f);
    if (is_above_player(t)) {
        return at_end ? t->toward : way;
    }
    if (e->lob_time > 0.0f) {
        return heft_v3(0, 0, 0);
    }
    if (at_end && e->back_off == 0.0f) {
        e->back_off = BACK_OFF_TIME;
    }
    return e->back_off > 0.0f ? heft_normalize(heft_subtract(left_of(t->toward), t->toward)) : way;
}

static bool has_open_way(const enemy_tick *t) {
    const enemy *e = t->e;
    return e->route.count == 0 ||
           (e->route.arrives && !e->route.smashes && e->corner + 1 >= e->route.count &&
            fabsf(t->senses->player.y - e->feet.y) <= ENEMY_HIGHEST_BLOW &&
            (t->distance > t->def->reach || enemy_has_line(t, ENEMY_CHEST_HEIGHT)));
}

static bool holds_its_place(const enemy *e) {
    return e->kind == ENEMY_ARCHER && e->balked < ARCHER_PATIENCE && e->foiled == 0.0f;
}

heft_motor_input enemy_chase(const enemy_tick *t, const enemy_crowd *others) {
    enemy *e = t->e;
    if (holds_its_place(e)) {
        const float retreat = heft_clamp(t->defs.archer->nearest - t->distance, 0.0f, 1.0f);
        const heft_vec3 move = heft_add_scaled(others->push, t->toward, -retreat);
        return (heft_motor_input){.move = steer_round(t, move), .facing = t->toward};
    }
    heft_vec3 way = follow_route(e);
    if (has_open_way(t)) {
        const heft_vec3 move = steer_round(t, close_in(t, others));
        const bool near = t->distance < 3.0f * t->def->reach && e->detour == 0.0f;
        return (heft_motor_input){.move = move, .facing = near ? t->toward : heft_v3(0, 0, 0)};
    }
    if (!e->route.arrives) {
        way = besiege(t, way);
    } else if (heft_length(way) == 0.0f) {
        way = t->toward;
    }
    const float push = heft_min(heft_length(others->push), ROUTE_PUSH);
    const heft_vec3 move = heft_add_scaled(way, heft_normalize(others->push), push);
    return (heft_motor_input){.move = steer_round(t, move),
                              .facing = heft_length(way) > 0.0f ? heft_v3(0, 0, 0) : t->toward};
}

bool enemy_wants_to_smash(const enemy_tick *t) {
    return t->e->obstacle.body != 0 && t->e->stuck > 0.0f;
}

// What its body would meet between two heights, a little way along `ahead`.
static bool probe(const enemy_tick *t, heft_vec3 ahead, float low, float high, heft_hit *hit) {
    const float radius = PROBE_GIRTH * t->e->radius;
    const heft_capsule body = {heft_add(t->e->feet, heft_v3(0, low + radius, 0)),
                               heft_add(t->e->feet, heft_v3(0, high - radius, 0)), radius};
    const heft_query query =
        heft_query_make(t->context, HEFT_PURPOSE_MOVE, HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS);
    return heft_sweep(t->context, body, heft_scale(ahead, LOOK_AHEAD), &query, hit);
}

// Changes the input to get past what stops it, or notes that as an obstacle to smash.
static void tackle(const enemy_tick *t, heft_motor_input *input) {
    enemy *e = t->e;
    const heft_vec3 ahead = heft_normalize(input->move);
    heft_hit hit;
    if (!probe(t, ahead, SHIN_HEIGHT, ENEMY_DUCKED_HEIGHT, &hit)) {
        if (!probe(t, ahead, SHIN_HEIGHT, e->height, &hit)) {
            return; // a neighbour
        }
        e->duck = DUCK_TIME;
        if (e->stuck < SMASH_AFTER) {
            return;
        }
    }
    const heft_vec3 facing = heft_normalize(heft_flatten(heft_subtract(hit.point, e->feet)));
    const heft_vec3 over = heft_add(e->feet, heft_v3(0, t->defs.combat->mantle_height + 0.1f, 0));
    const bool low = !enemy_is_blocked(t, over, heft_scale(facing, e->radius + CLIMB_REACH));
    const bool bears_player = t->senses->player.y > e->feet.y + KNEE_HEIGHT;
    const bool meant = e->route.smashes || (low && !bears_player && e->kind != ENEMY_ARCHER);
    if ((meant || e->stuck > SMASH_AFTER) && t->senses->is_breakable(t->senses->game, &hit)) {
        e->obstacle = hit;
    } else if (low) {
        input->facing = facing;
        input->jump = e->climb_wait == 0.0f && heft_dot(facing, heft_direction(e->yaw, 0)) > 0.9f;
        if (input->jump) {
            input->move = facing;
            e->climb_wait = CLIMB_AGAIN;
        }
    } else {
        e->duck = DUCK_TIME;
    }
}

static void note_headway(const enemy_tick *t, heft_motor_input *input) {
    enemy *e = t->e;
    const float dt = t->context->dt;
    const bool striving = e->mode == ENEMY_CHASING && heft_length(input->move) > 0.5f;
    const bool stopped = striving && e->climb.phase == HEFT_CLIMB_NONE && is_slowed(t, input->move);
    e->stuck = heft_clamp(e->stuck + (stopped ? dt : -2.0f * dt), 0.0f, MOST_BALKED);
    e->climb_wait = heft_max(e->climb_wait - dt, 0.0f);
    e->duck = heft_max(e->duck - dt, 0.0f);
    if (e->mode == ENEMY_CHASING) {
        e->obstacle = (heft_hit){0};
    }
    if (stopped && e->stuck > PROBE_AFTER && e->motor.grounded && !holds_its_place(e)) {
        tackle(t, input);
    }
    input->crouch = e->duck > 0.0f;
}

static float deepest_drop(const enemy_tick *t) {
    if (holds_its_place(t->e)) {
        return ARCHER_STEP_DOWN;
    }
    if (!t->defs.combat->routes) {
        return DEEPEST_STEP_DOWN;
    }
    const bool wanted = t->e->mode == ENEMY_CHASING && is_above_player(t) && !t->e->route.arrives;
    return wanted ? t->defs.combat->drop_height : t->defs.combat->mantle_height + SHIN_HEIGHT;
}

// It can be knocked off a cliff, but does not walk off one.
static bool leads_to_drop(const enemy_tick *t, heft_vec3 move) {
    const heft_vec3 ahead = heft_scale(heft_normalize(move), t->e->radius + LOOK_AHEAD);
    const heft_vec3 above = heft_add(t->e->feet, heft_v3(0, ENEMY_EYE_HEIGHT, 0));
    const heft_vec3 down = heft_v3(0, -ENEMY_EYE_HEIGHT - deepest_drop(t), 0);
    return heft_length(move) > 0.0f && !enemy_is_blocked(t, heft_add(above, ahead), down) &&
           !enemy_is_blocked(t, above, ahead);
}

static heft_motor_def motor_of(const enemy_tick *t) {
    heft_motor_def motor = heft_motor_default_def();
    motor.height = t->e->height;
    motor.radius = t->e->radius;
    motor.run_speed = motor.sprint_speed = t->def->speed;
    motor.response_time = RESPONSE_TIME;
    motor.turn_speed = TURN_SPEED;
    motor.stagger_time = t->def->stagger_time;
    motor.crouch_height = ENEMY_DUCKED_HEIGHT;
    motor.jump_height = HOP_HEIGHT;
    return motor;
}

static void step_climb(const enemy_tick *t, const heft_motor_def *motor, heft_motor_input input) {
    enemy *e = t->e;
    heft_climb_def def = heft_climb_default_def();
    def.reach = CLIMB_REACH;
    def.mantle_lowest = motor->step_height;
    def.mantle_highest = def.leap_highest = t->defs.combat->mantle_height + 0.1f;
    const heft_climb_input climb = {.motor = input, .stick = {0, 1}, .forbid = !input.jump};
    heft_climb_step(&e->climb, &def, &e->motor, motor, &climb, t->context);
    if (e->climb.phase == HEFT_CLIMB_HANG) {
        heft_climb_let_go(&e->climb, &def, &e->motor, motor, t->context);
    }
}

void enemy_walk(const enemy_tick *t, heft_motor_input input, bool knocked) {
    enemy *e = t->e;
    const heft_motor_def motor = motor_of(t);
    if (knocked) {
        heft_context silent = *t->context; // the sim has told of the stagger already
        silent.events = NULL;
        heft_motor_stagger(&e->motor, &motor, heft_scale(e->knock, KNOCK_SPEED), &silent);
    }
    if (leads_to_drop(t, input.move)) {
        input.move = heft_v3(0, 0, 0);
    }
    if (t->defs.combat->routes) {
        note_headway(t, &input);
    }
    if (input.jump || e->climb.phase != HEFT_CLIMB_NONE) {
        step_climb(t, &motor, input);
    } else {
        heft_motor_step(&e->motor, &motor, &input, t->context);
    }
    e->feet = e->motor.feet;
    e->yaw = e->motor.yaw;
}
