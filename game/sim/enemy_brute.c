// A brute notices the player, closes in, and swings after a plain warning. Brutes take turns: one
// winds up at a time while the others circle, so every blow can be seen coming and dodged.
#include "sim/enemy_brute.h"

#define EYE_HEIGHT 1.9f      // m
#define CHEST_HEIGHT 1.2f    // m
#define EARSHOT 9.0f         // m within which one alerted brute alerts another
#define GIVE_UP 2.5f         // times its sight, at which it goes home
#define GRUDGE_TIME 15.0f    // s after a hit for which it never gives up
#define KNEE_HEIGHT 0.5f     // m
#define WIDEST_DETOUR 8      // m
#define AT_HOME 1.0f         // m
#define HIGHEST_BLOW 1.6f    // m between its feet and the player's
#define CLOSE_IN 0.75f       // share of its reach at which it stops
#define START_SWING 0.95f    // share of its reach at which it winds up
#define WAIT_RING 1.5f       // times its reach, at which it waits its turn
#define PATIENCE 4.0f        // s for which it gives way to another
#define BREATHING_SPACE 0.4f // s from one brute's blow to the next one's wind-up
#define MOST_NEIGHBOURS 12
#define CIRCLING 0.35f         // share of its speed
#define LUNGE 0.6f             // share of its speed, into the blow
#define FACING_ENOUGH 0.8f     // cosine
#define TURN_SPEED 5.0f        // rad/s
#define RESPONSE_TIME 0.3f     // s
#define WHOOSH_LEAD 0.15f      // s before the blow at which the club is heard
#define KNOCK_SPEED 3.0f       // m/s
#define LOOK_AHEAD 0.5f        // m past its capsule, for drops
#define DEEPEST_STEP_DOWN 3.0f // m
#define DETOUR_TIME 0.7f       // s
#define LOST_BELOW 60.0f       // m under its home
#define TIME_SLACK 1e-4f       // s, for sums of ticks

typedef struct turn {
    enemy *e;
    const brute_def *def;
    const enemy_senses *senses;
    const heft_context *context;
    heft_vec3 toward; // the player; level, and of length 1
    float distance;   // m, level
} turn;

// What the other living brutes mean for this one.
typedef struct crowd {
    heft_vec3 push; // away from those that are too near
    bool calls;     // one within earshot is alerted
    bool attacking; // it is the turn of one beside it
} crowd;

// The turn goes to the one that has waited longest, unless it is slow to take it.
static bool has_the_turn(const turn *t, const enemy *other) {
    if (other->mode == ENEMY_CHASING) {
        return t->e->mode_time < PATIENCE &&
               other->mode_time > t->e->mode_time + t->def->rest_time &&
               heft_distance(other->feet, t->senses->player) < 2.0f * t->def->reach;
    }
    return other->mode == ENEMY_WINDING_UP ||
           (other->mode == ENEMY_RECOVERING && other->mode_time < BREATHING_SPACE);
}

// Asks the world for the nearest few, so that the cost does not grow with the level's enemies.
static uint32_t find_neighbours(const turn *t, heft_hit *found) {
    const heft_world *world = t->context->world;
    const bool dozing = !t->e->alerted && t->distance > GIVE_UP * t->def->sight;
    if (!world || dozing || t->e->mode == ENEMY_DEAD) {
        return 0;
    }
    const heft_vec3 centre = enemy_body_pose(t->e).position;
    const heft_query query = {.ignore = {t->context->self},
                              .ignore_count = 1,
                              .purpose = HEFT_PURPOSE_MOVE,
                              .need_flags = HEFT_BODY_CHARACTER};
    const heft_capsule earshot = {centre, centre, heft_max(EARSHOT, t->def->spacing)};
    return world->contacts(world->user, &earshot, &query, found, MOST_NEIGHBOURS);
}

static crowd look_at_others(const turn *t) {
    crowd others = {0};
    heft_hit found[MOST_NEIGHBOURS] = {0};
    for (uint32_t i = find_neighbours(t, found); i > 0; i--) {
        const enemy *other = t->senses->identify(t->senses->game, &found[i - 1]);
        if (!other || other->kind != ENEMY_BRUTE || other->mode == ENEMY_DEAD) {
            continue;
        }
        const heft_vec3 away = heft_subtract(t->e->feet, other->feet);
        const float gap = heft_length(away);
        others.calls |= gap < EARSHOT && other->alerted && other->mode != ENEMY_IDLE;
        others.attacking |= gap < EARSHOT && has_the_turn(t, other);
        if (gap < t->def->spacing) {
            others.push = heft_add_scaled(others.push, heft_normalize(heft_flatten(away)),
                                          2.0f * (1.0f - gap / t->def->spacing));
        }
    }
    return others;
}

static bool is_blocked(const turn *t, heft_vec3 from, heft_vec3 motion) {
    const heft_world *world = t->context->world;
    const heft_query query = {.purpose = HEFT_PURPOSE_MOVE,
                              .skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS};
    heft_hit hit = {0};
    return world && world->ray(world->user, from, motion, &query, &hit);
}

static bool has_line_to_player(const turn *t, float height) {
    const heft_vec3 from = heft_add(t->e->feet, heft_v3(0, height, 0));
    const heft_vec3 to = heft_add(t->senses->player, heft_v3(0, CHEST_HEIGHT, 0));
    return !is_blocked(t, from, heft_subtract(to, from));
}

static bool is_within(const turn *t, float reach, float least_cosine) {
    return t->senses->player_alive && t->distance <= reach &&
           fabsf(t->senses->player.y - t->e->feet.y) <= HIGHEST_BLOW &&
           heft_dot(t->toward, heft_direction(t->e->yaw, 0)) >= least_cosine &&
           has_line_to_player(t, CHEST_HEIGHT);
}

static void keep_watch(const turn *t, const crowd *others) {
    enemy *e = t->e;
    const float range = heft_distance(e->feet, t->senses->player);
    const bool provoked = e->vitals.since_hit < GRUDGE_TIME;
    if (!t->senses->player_alive || (range > GIVE_UP * t->def->sight && !provoked)) {
        e->alerted = false;
    } else if (!e->alerted) {
        e->alerted = others->calls || (range <= t->def->sight && has_line_to_player(t, EYE_HEIGHT));
    }
}

static bool has_lasted(const enemy *e, float duration) {
    return e->mode_time >= duration - TIME_SLACK;
}

// For a mode that has run out: the time past its end belongs to the next.
static void enter_late(enemy *e, enemy_mode mode, float late) {
    enemy_enter(e, mode);
    e->mode_time = late > TIME_SLACK ? late : 0.0f;
}

static void whoosh(const turn *t) {
    heft_events *events = t->context->events;
    if (events && events->count < events->capacity) {
        events->items[events->count++] = (heft_event){.type = HEFT_EVENT_SWING,
                                                      .point = enemy_body_pose(t->e).position,
                                                      .direction = heft_direction(t->e->yaw, 0),
                                                      .strength = 1.0f};
    }
}

static void wind_up(const turn *t, enemy_report *report) {
    enemy *e = t->e;
    const float heard = heft_max(t->def->windup_time - WHOOSH_LEAD, 0.0f);
    if (!e->swung && has_lasted(e, heard)) {
        e->swung = true;
        whoosh(t);
    }
    if (has_lasted(e, t->def->windup_time)) {
        report->landed = is_within(t, t->def->reach, heft_cos(t->def->swing_angle));
        report->blow = (heft_damage){t->def->blow_damage, t->def->blow_poise, 0};
        report->direction = t->toward;
        enter_late(e, ENEMY_RECOVERING, e->mode_time - t->def->windup_time);
    }
}

static void decide(const turn *t, const crowd *others, enemy_report *report) {
    enemy *e = t->e;
    const brute_def *def = t->def;
    if (e->mode == ENEMY_WINDING_UP) {
        wind_up(t, report);
    } else if ((e->mode == ENEMY_RECOVERING && has_lasted(e, def->recovery_time)) ||
               (e->mode == ENEMY_STAGGERED && has_lasted(e, def->stagger_time))) {
        const bool swung = e->mode == ENEMY_RECOVERING;
        e->rest = swung ? def->rest_time : 0.0f;
        enter_late(e, ENEMY_CHASING,
                   e->mode_time - (swung ? def->recovery_time : def->stagger_time));
    } else if (e->mode == (e->alerted ? ENEMY_IDLE : ENEMY_CHASING)) {
        e->rest = 0.0f;
        enemy_enter(e, e->alerted ? ENEMY_CHASING : ENEMY_IDLE);
    } else if (e->mode == ENEMY_CHASING && has_lasted(e, e->rest) && !others->attacking &&
               e->motor.grounded && is_within(t, START_SWING * def->reach, FACING_ENOUGH)) {
        const float rested = e->mode_time - e->rest;
        enter_late(e, ENEMY_WINDING_UP, rested < t->context->dt ? rested : 0.0f);
        e->swung = false;
        report->telegraphed = true;
    }
}

static heft_vec3 left_of(heft_vec3 v) {
    return heft_v3(v.z, 0, -v.x);
}

// The side of an obstacle on which the way opens sooner: 1 is left, and 0 is neither.
static float choose_side(const turn *t, heft_vec3 ahead) {
    const heft_vec3 knee = heft_add(t->e->feet, heft_v3(0, KNEE_HEIGHT, 0));
    for (uint32_t metres = 1; metres <= WIDEST_DETOUR; metres++) {
        for (int side = 1; side >= -1; side -= 2) {
            const heft_vec3 aside = heft_scale(left_of(ahead), (float)side * (float)metres);
            if (!is_blocked(t, knee, aside) &&
                !is_blocked(t, heft_add(knee, aside), heft_scale(ahead, 2.0f))) {
                return (float)side;
            }
        }
    }
    return 0.0f;
}

// Walks round what stops it, keeping to one side until it is past.
static heft_vec3 steer_round(const turn *t, heft_vec3 move) {
    enemy *e = t->e;
    const heft_vec3 ahead = heft_normalize(move);
    const heft_vec3 knee = heft_add(e->feet, heft_v3(0, KNEE_HEIGHT, 0));
    const bool slowed =
        heft_dot(e->motor.velocity, ahead) < 0.5f * heft_length(move) * t->def->speed;
    const heft_vec3 reach = heft_scale(ahead, e->radius + LOOK_AHEAD);
    if (heft_length(move) > 0.5f && slowed && is_blocked(t, knee, reach)) {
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

static heft_vec3 chase(const turn *t, const crowd *others) {
    const bool waiting = others->attacking || !has_lasted(t->e, t->e->rest);
    const float ring = t->def->reach * (others->attacking ? WAIT_RING : CLOSE_IN);
    const float approach = heft_clamp(2.0f * (t->distance - ring), -CIRCLING, 1.0f);
    heft_vec3 move = heft_add_scaled(others->push, t->toward, approach);
    if (waiting && t->distance < 2.0f * ring) {
        const float side = heft_dot(others->push, left_of(t->toward)) < 0.0f ? -1.0f : 1.0f;
        move = heft_add_scaled(move, left_of(t->toward), side * CIRCLING);
    }
    return steer_round(t, move);
}

static heft_motor_input intend(const turn *t, const crowd *others) {
    const enemy *e = t->e;
    const heft_vec3 ahead = heft_direction(e->yaw, 0);
    if (e->mode == ENEMY_CHASING) {
        const heft_vec3 move = chase(t, others);
        const bool near = t->distance < 3.0f * t->def->reach && e->detour == 0.0f;
        return (heft_motor_input){.move = move, .facing = near ? t->toward : heft_v3(0, 0, 0)};
    }
    if (e->mode == ENEMY_WINDING_UP) {
        const bool committed = has_lasted(e, t->def->windup_time - t->def->commit_time);
        const bool room = t->distance > 0.6f * t->def->reach;
        return (heft_motor_input){.move = heft_scale(ahead, committed && room ? LUNGE : 0.0f),
                                  .facing = committed ? ahead : t->toward};
    }
    // On ground that moves, its home has been left behind.
    const heft_vec3 way_home = heft_flatten(heft_subtract(e->home, e->feet));
    const bool carried = heft_length(e->motor.ground_velocity) > 0.0f;
    if (e->mode == ENEMY_IDLE && !carried && heft_length(way_home) > AT_HOME) {
        return (heft_motor_input){.move = heft_normalize(way_home), .slow = 0.5f};
    }
    return (heft_motor_input){0};
}

// It can be knocked off a cliff, but does not walk off one.
static bool leads_to_drop(const turn *t, heft_vec3 move) {
    const heft_vec3 ahead = heft_scale(heft_normalize(move), t->e->radius + LOOK_AHEAD);
    const heft_vec3 above = heft_add(t->e->feet, heft_v3(0, EYE_HEIGHT, 0));
    const heft_vec3 down = heft_v3(0, -EYE_HEIGHT - DEEPEST_STEP_DOWN, 0);
    return heft_length(move) > 0.0f && !is_blocked(t, heft_add(above, ahead), down) &&
           !is_blocked(t, above, ahead);
}

static heft_motor_def motor_of(const turn *t) {
    heft_motor_def motor = heft_motor_default_def();
    motor.height = t->e->height;
    motor.radius = t->e->radius;
    motor.run_speed = motor.sprint_speed = t->def->speed;
    motor.response_time = RESPONSE_TIME;
    motor.turn_speed = TURN_SPEED;
    motor.stagger_time = t->def->stagger_time;
    return motor;
}

static void move(const turn *t, heft_motor_input input, bool knocked) {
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
    heft_motor_step(&e->motor, &motor, &input, t->context);
    e->feet = e->motor.feet;
    e->yaw = e->motor.yaw;
}

static heft_motion describe(const turn *t) {
    const enemy *e = t->e;
    const brute_def *def = t->def;
    heft_motion motion = {.ground = e->motor.ground,
                          .move = e->motor.grounded ? HEFT_MOVE_GROUND : HEFT_MOVE_AIR,
                          .armed = 1,
                          .feet = e->feet,
                          .yaw = e->yaw,
                          .velocity = e->motor.velocity,
                          .move_direction = e->knock,
                          .aim_yaw = e->alerted ? heft_direction_angles(t->toward).yaw : e->yaw,
                          .attention = e->mode == ENEMY_CHASING ? 1.0f : 0.0f};
    if (e->mode == ENEMY_WINDING_UP || e->mode == ENEMY_RECOVERING) {
        const float whole = def->windup_time + def->recovery_time;
        const float before = e->mode == ENEMY_RECOVERING ? def->windup_time : 0.0f;
        motion.action = HEFT_ACTION_SWING;
        motion.action_progress = heft_min((before + e->mode_time) / whole, 1.0f);
        motion.action_strike = def->windup_time / whole;
        motion.aim_yaw = e->yaw;
    } else if (e->mode == ENEMY_STAGGERED) {
        motion.move = HEFT_MOVE_STAGGER;
        motion.move_progress = heft_min(e->mode_time / def->stagger_time, 1.0f);
    } else if (e->mode == ENEMY_DEAD) {
        motion.move = HEFT_MOVE_DEAD;
    }
    return motion;
}

enemy_report brute_step(enemy *e, const brute_def *def, const enemy_senses *senses,
                        const heft_context *context) {
    enemy_report report = {0};
    if (e->feet.y < e->home.y - LOST_BELOW && !e->motor.grounded) {
        report.fell = e->mode != ENEMY_DEAD;
        e->vitals.health = 0.0f;
        e->mode = ENEMY_DEAD;
        e->motion.move = HEFT_MOVE_DEAD;
        return report;
    }
    const heft_vec3 offset = heft_flatten(heft_subtract(senses->player, e->feet));
    const turn t = {e, def, senses, context, heft_normalize(offset), heft_length(offset)};
    const bool knocked =
        e->mode_time == 0.0f && (e->mode == ENEMY_STAGGERED || e->mode == ENEMY_DEAD);
    e->mode_time = heft_min(e->mode_time + context->dt, 3600.0f);

    const crowd others = look_at_others(&t);
    keep_watch(&t, &others);
    decide(&t, &others, &report);
    move(&t, intend(&t, &others), knocked);
    e->motion = describe(&t);
    return report;
}
