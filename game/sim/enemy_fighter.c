// A fighter's modes. It notices the player and chases; every attack is a wind-up, which is a plain
// warning, then the blow and a recovery.
#include "sim/enemy_tick.h"

#define AT_HOME 1.0f             // m
#define START_SWING 0.95f        // share of its reach at which it winds up
#define LUNGE 0.6f               // share of its speed, into the blow
#define FACING_ENOUGH 0.8f       // cosine
#define WHOOSH_LEAD 0.15f        // s before the blow at which the club is heard
#define LOST_BELOW 60.0f         // m under its home
#define THROW_AFTER 1.2f         // s without a way to the player
#define ARCHER_THROWS_AFTER 5.5f // s without a shot
#define AIM_SETTLES 0.15f // s before a throw or a shot from which it no longer follows the player
#define LONGEST_MODE 3600.0f // s that are counted, so that a tick still adds to the float
#define GUARD_TIME 0.2f      // s to raise or lower a shield

// For a mode that has run out: the time past its end belongs to the next.
static void enter_late(enemy *e, enemy_mode mode, float late) {
    enemy_enter(e, mode);
    e->mode_time = late > ENEMY_TIME_SLACK ? late : 0.0f;
}

static void whoosh(const enemy_tick *t) {
    heft_emit(t->context, (heft_event){.type = HEFT_EVENT_SWING,
                                       .point = enemy_body_pose(t->e).position,
                                       .direction = heft_direction(t->e->yaw, 0),
                                       .strength = 1.0f});
}

static void strike(const enemy_tick *t, enemy_report *report) {
    const enemy *e = t->e;
    if (e->attack == ENEMY_SWING) {
        report->landed = enemy_is_within(t, t->def->reach, heft_cos(t->def->swing_angle));
        report->blow = (heft_damage){t->def->blow_damage, t->def->blow_poise, 0};
        report->direction = t->toward;
    } else if (e->attack == ENEMY_THROW) {
        enemy_throw(t);
    }
    report->smashed = e->attack == ENEMY_SMASH;
}

static void wind_up(const enemy_tick *t, enemy_report *report) {
    enemy *e = t->e;
    const float heard = heft_max(e->warning - WHOOSH_LEAD, 0.0f);
    if (!e->swung && e->attack != ENEMY_SHOOT && enemy_has_lasted(e, heard)) {
        e->swung = true;
        whoosh(t);
    }
    if (!enemy_has_lasted(e, e->warning - AIM_SETTLES)) {
        e->aim = enemy_player_chest(t);
    }
    if (enemy_has_lasted(e, e->warning)) {
        strike(t, report);
        enter_late(e, ENEMY_RECOVERING, e->mode_time - e->warning);
    }
}

// Which attack it can start now, if any.
static bool choose_attack(const enemy_tick *t, const enemy_crowd *others, enemy_attack *attack) {
    const enemy *e = t->e;
    const bool rested = enemy_has_lasted(e, e->rest);
    if (e->kind == ENEMY_ARCHER && rested && enemy_has_shot(t)) {
        *attack = ENEMY_SHOOT;
    } else if (e->kind != ENEMY_ARCHER && rested && !others->attacking &&
               enemy_is_within(t, START_SWING * t->def->reach, FACING_ENOUGH)) {
        *attack = ENEMY_SWING;
    } else if (enemy_wants_to_smash(t)) {
        *attack = ENEMY_SMASH;
    } else if (rested && !others->attacking && e->lob_time > 0.0f && !e->rock.flying) {
        *attack = ENEMY_THROW;
    } else {
        return false;
    }
    return true;
}

static void start_attack(const enemy_tick *t, enemy_attack attack, enemy_report *report) {
    enemy *e = t->e;
    const float rested = e->mode_time - e->rest;
    enter_late(e, ENEMY_WINDING_UP, rested < t->context->dt ? rested : 0.0f);
    e->attack = attack;
    e->warning = attack == ENEMY_SHOOT ? t->defs.archer->draw_time : t->def->windup_time;
    e->aim = enemy_player_chest(t);
    if (attack == ENEMY_SHOOT || attack == ENEMY_SWING) {
        e->balked = 0.0f;
    }
    e->swung = false;
    report->telegraphed = attack != ENEMY_SMASH;
}

static void decide(const enemy_tick *t, const enemy_crowd *others, enemy_report *report) {
    enemy *e = t->e;
    const brute_def *def = t->def;
    enemy_attack attack = ENEMY_SWING;
    if (e->mode == ENEMY_WINDING_UP) {
        wind_up(t, report);
    } else if (e->mode == ENEMY_RECOVERING && enemy_has_lasted(e, def->recovery_time)) {
        e->rest = e->attack == ENEMY_THROW ? def->rock_rest : def->rest_time;
        enter_late(e, ENEMY_CHASING, e->mode_time - def->recovery_time);
    } else if (e->mode == ENEMY_STAGGERED && enemy_has_lasted(e, def->stagger_time)) {
        e->rest = 0.0f;
        enter_late(e, ENEMY_CHASING, e->mode_time - def->stagger_time);
    } else if (e->mode == (e->alerted ? ENEMY_IDLE : ENEMY_CHASING)) {
        e->rest = 0.0f;
        enemy_enter(e, e->alerted ? ENEMY_CHASING : ENEMY_IDLE);
    } else if (e->mode == ENEMY_CHASING && e->motor.grounded && e->climb.phase == HEFT_CLIMB_NONE &&
               choose_attack(t, others, &attack)) {
        start_attack(t, attack, report);
    }
}

static heft_motor_input face_the_blow(const enemy_tick *t) {
    const enemy *e = t->e;
    if (e->attack != ENEMY_SWING) {
        const heft_vec3 target = e->attack == ENEMY_SMASH ? e->obstacle.point : e->aim;
        return (heft_motor_input){.facing = heft_flatten(heft_subtract(target, e->feet))};
    }
    const heft_vec3 ahead = heft_direction(e->yaw, 0);
    const bool committed = enemy_has_lasted(e, e->warning - t->def->commit_time);
    const bool room = t->distance > 0.6f * t->def->reach;
    return (heft_motor_input){.move = heft_scale(ahead, committed && room ? LUNGE : 0.0f),
                              .facing = committed ? ahead : t->toward};
}

static heft_motor_input intend(const enemy_tick *t, const enemy_crowd *others) {
    const enemy *e = t->e;
    if (e->mode == ENEMY_CHASING) {
        return enemy_chase(t, others);
    }
    if (e->mode == ENEMY_WINDING_UP) {
        return face_the_blow(t);
    }
    // On ground that moves, its home has been left behind.
    const heft_vec3 way_home = heft_flatten(heft_subtract(e->home, e->feet));
    const bool carried = heft_length(e->motor.ground_velocity) > 0.0f;
    if (e->mode == ENEMY_IDLE && !carried && heft_length(way_home) > AT_HOME) {
        return (heft_motor_input){.move = heft_normalize(way_home), .slow = 0.5f};
    }
    return (heft_motor_input){0};
}

static heft_motion describe(const enemy_tick *t) {
    const enemy *e = t->e;
    const brute_def *def = t->def;
    static const heft_action actions[] = {[ENEMY_SWING] = HEFT_ACTION_SWING,
                                          [ENEMY_SMASH] = HEFT_ACTION_SWING,
                                          [ENEMY_THROW] = HEFT_ACTION_THROW,
                                          [ENEMY_SHOOT] = HEFT_ACTION_NONE};
    heft_motion motion = {.ground = e->motor.ground,
                          .move = e->motor.grounded ? HEFT_MOVE_GROUND : HEFT_MOVE_AIR,
                          .armed = 1,
                          .feet = e->feet,
                          .yaw = e->yaw,
                          .velocity = e->motor.velocity,
                          .move_direction = e->knock,
                          .aim_yaw = e->alerted ? heft_direction_angles(t->toward).yaw : e->yaw,
                          .attention = e->mode == ENEMY_CHASING ? 1.0f : 0.0f,
                          .crouch = e->motor.crouch_blend};
    heft_climb_motion(&e->climb, &motion);
    if (e->mode == ENEMY_WINDING_UP || e->mode == ENEMY_RECOVERING) {
        const float whole = e->warning + def->recovery_time;
        const float before = e->mode == ENEMY_RECOVERING ? e->warning : 0.0f;
        motion.action = actions[e->attack];
        motion.action_progress = heft_min((before + e->mode_time) / whole, 1.0f);
        motion.action_strike = e->warning / whole;
        motion.aim_yaw = e->yaw;
    } else if (e->mode == ENEMY_STAGGERED) {
        motion.move = HEFT_MOVE_STAGGER;
        motion.move_progress = heft_min(e->mode_time / def->stagger_time, 1.0f);
    } else if (e->mode == ENEMY_DEAD) {
        motion.move = HEFT_MOVE_DEAD;
    }
    return motion;
}

enemy_report fighter_step(const enemy_tick *t) {
    enemy *e = t->e;
    const float dt = t->context->dt;
    enemy_report report = {0};
    if (e->feet.y < e->home.y - LOST_BELOW && !e->motor.grounded) {
        report.fell = e->mode != ENEMY_DEAD;
        e->vitals.health = 0.0f;
        e->mode = ENEMY_DEAD;
        e->motion.move = HEFT_MOVE_DEAD;
        return report;
    }
    const bool knocked =
        e->mode_time == 0.0f && (e->mode == ENEMY_STAGGERED || e->mode == ENEMY_DEAD);
    e->mode_time = heft_min(e->mode_time + dt, LONGEST_MODE);
    e->steady = knocked && t->def->steady_time > 0.0f ? t->def->stagger_time + t->def->steady_time
                                                      : heft_max(e->steady - dt, 0.0f);

    const enemy_crowd others = enemy_look_around(t);
    if (enemy_plan(t)) {
        const float patience = e->kind == ENEMY_ARCHER ? ARCHER_THROWS_AFTER : THROW_AFTER;
        e->lob_time = e->balked > patience ? enemy_find_lob(t) : 0.0f;
    }
    decide(t, &others, &report);
    enemy_walk(t, intend(t, &others), knocked);
    e->guard = heft_clamp(e->guard + (enemy_is_guarding(e) ? dt : -dt) / GUARD_TIME, 0.0f, 1.0f);
    e->motion = describe(t);
    enemy_step_missiles(t, &report);
    return report;
}
