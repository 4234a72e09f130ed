// What a fighter sees and hears. Those that swing take turns: one winds up at a time while the
// others circle, so every blow can be seen coming and dodged.
#include "sim/enemy_tick.h"

#include <heft/query.h>

#define EARSHOT 9.0f         // m within which one alerted brute alerts another
#define GIVE_UP 2.5f         // times its sight, at which it goes home
#define GRUDGE_TIME 15.0f    // s after a hit for which it never gives up
#define PATIENCE 4.0f        // s for which it gives way to another
#define BREATHING_SPACE 0.4f // s from one brute's blow to the next one's wind-up
#define MOST_NEIGHBOURS 12

// The turn goes to the one that has waited longest, unless it is slow to take it.
static bool has_the_turn(const enemy_tick *t, const enemy *other) {
    if (other->kind == ENEMY_ARCHER ||
        (other->mode != ENEMY_CHASING && other->attack == ENEMY_SMASH)) {
        return false;
    }
    if (other->mode == ENEMY_CHASING) {
        return t->e->mode_time < PATIENCE &&
               other->mode_time > t->e->mode_time + t->def->rest_time &&
               heft_distance(other->feet, t->senses->player) < 2.0f * t->def->reach;
    }
    return other->mode == ENEMY_WINDING_UP ||
           (other->mode == ENEMY_RECOVERING && other->mode_time < BREATHING_SPACE);
}

// Asks the world for the nearest few, so that the cost does not grow with the level's enemies.
static uint32_t find_neighbours(const enemy_tick *t, heft_hit *found) {
    const bool dozing = !t->e->alerted && t->distance > GIVE_UP * t->def->sight;
    if (dozing || t->e->mode == ENEMY_DEAD) {
        return 0;
    }
    const heft_vec3 centre = enemy_body_pose(t->e).position;
    const heft_query query = {.ignore = {t->context->self},
                              .ignore_count = 1,
                              .purpose = HEFT_PURPOSE_MOVE,
                              .skip_flags = HEFT_BODY_HITBOX,
                              .need_flags = HEFT_BODY_CHARACTER};
    const heft_capsule earshot = {centre, centre, heft_max(EARSHOT, t->def->spacing)};
    return heft_overlap(t->context, earshot, &query, found, MOST_NEIGHBOURS);
}

static enemy_crowd look_at_others(const enemy_tick *t) {
    enemy_crowd others = {0};
    heft_hit found[MOST_NEIGHBOURS] = {0};
    for (uint32_t i = find_neighbours(t, found); i > 0; i--) {
        const enemy *other = t->senses->identify(t->senses->game, &found[i - 1]);
        if (!other || other->kind == ENEMY_DUMMY || other->mode == ENEMY_DEAD) {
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

bool enemy_is_blocked(const enemy_tick *t, heft_vec3 from, heft_vec3 motion) {
    const heft_query query = {.purpose = HEFT_PURPOSE_MOVE,
                              .skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS};
    heft_hit hit = {0};
    return heft_raycast(t->context, from, motion, &query, &hit);
}

bool enemy_has_line(const enemy_tick *t, float height) {
    const heft_vec3 from = heft_add(t->e->feet, heft_v3(0, height, 0));
    return !enemy_is_blocked(t, from, heft_subtract(enemy_player_chest(t), from));
}

bool enemy_is_within(const enemy_tick *t, float reach, float least_cosine) {
    return t->senses->player_alive && t->distance <= reach &&
           fabsf(t->senses->player.y - t->e->feet.y) <= ENEMY_HIGHEST_BLOW &&
           heft_dot(t->toward, heft_direction(t->e->yaw, 0)) >= least_cosine &&
           enemy_has_line(t, ENEMY_CHEST_HEIGHT);
}

static void keep_watch(const enemy_tick *t, const enemy_crowd *others) {
    enemy *e = t->e;
    const float range = heft_distance(e->feet, t->senses->player);
    const bool provoked = e->vitals.since_hit < GRUDGE_TIME;
    if (!t->senses->player_alive || (range > GIVE_UP * t->def->sight && !provoked)) {
        e->alerted = false;
    } else if (!e->alerted) {
        e->alerted =
            others->calls || (range <= t->def->sight && enemy_has_line(t, ENEMY_EYE_HEIGHT));
    }
}

enemy_crowd enemy_look_around(const enemy_tick *t) {
    const enemy_crowd others = look_at_others(t);
    keep_watch(t, &others);
    return others;
}
