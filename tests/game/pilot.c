#include "game/pilot.h"

void pilot_end(pilot *p) {
    play_end(&p->play);
    free(p->script.items);
}

const heft_player *player_of(const pilot *p) {
    return &p->play.sim->player;
}

static void send_entry(pilot *p, level_entry entry) {
    entry.t = sim_time(p->play.sim);
    *LIST_APPEND(p->script) = entry;
    sim_apply(p->play.sim, &entry);
}

void wait_for(pilot *p, double seconds) {
    play_until(&p->play, sim_time(p->play.sim) + seconds);
    const heft_vec3 feet = player_of(p)->motor.feet;
    if (sim_time(p->play.sim) > 400) {
        fail_msg("the pilot is stuck at %.2f %.2f %.2f", feet.x, feet.y, feet.z);
    }
}

void steer(pilot *p, float right, float forward, uint32_t held) {
    send_entry(p, (level_entry){.keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD,
                                .move = {right, forward},
                                .hold = held});
}

void tap(pilot *p, uint32_t button, double then_wait) {
    send_entry(p, (level_entry){.keys = LEVEL_KEY_PRESS, .press = button});
    wait_for(p, then_wait);
}

void look_at(pilot *p, heft_vec3 point) {
    send_entry(p, (level_entry){.keys = LEVEL_KEY_LOOK_AT, .look_at = point});
}

void face(pilot *p, heft_vec3 direction) {
    send_entry(p, (level_entry){.keys = LEVEL_KEY_LOOK,
                                .look = {heft_direction_angles(direction).yaw, -0.1f, 0}});
}

void walk_to(pilot *p, float x, float z) {
    steer(p, 0, 1, 0);
    for (;;) {
        const heft_vec3 way =
            heft_flatten(heft_subtract(heft_v3(x, 0, z), player_of(p)->motor.feet));
        if (heft_length(way) < 0.4f) {
            break;
        }
        face(p, way);
        wait_for(p, 0.05);
    }
    steer(p, 0, 0, 0);
}

heft_vec3 place_of(const pilot *p, const char *name) {
    return play_object(&p->play, name)->pose.position;
}

void throw_at(pilot *p, heft_vec3 point) {
    look_at(p, point);
    steer(p, 0, 0, HEFT_BUTTON_AIM);
    wait_for(p, 0.6);
    tap(p, HEFT_BUTTON_FIRE, 0.8);
    steer(p, 0, 0, 0);
    tap(p, HEFT_BUTTON_FIRE, 1.5);
}

static float distance_to(const pilot *p, const enemy *e) {
    return heft_distance(e->feet, player_of(p)->motor.feet);
}

static heft_vec3 chest_of(const enemy *foe) {
    return heft_add(foe->feet, heft_v3(0, 0.7f * foe->height, 0));
}

static bool blow_is_due(const pilot *p) {
    const brute_def *def = &p->play.sim->tuning.brute;
    for (uint32_t i = 0; i < p->play.sim->enemies.count; i++) {
        const enemy *e = &p->play.sim->enemies.items[i].state;
        if (e->mode == ENEMY_WINDING_UP && distance_to(p, e) < def->reach + 1 &&
            e->mode_time > def->windup_time - 0.3f) {
            return true;
        }
    }
    return false;
}

static void take_weapon(pilot *p, heft_weapon weapon) {
    if (player_of(p)->stance != weapon) {
        tap(p, HEFT_BUTTON_GUN, 0.02);
    }
}

void fight_well(pilot *p, float within) {
    const heft_player *player = player_of(p);
    for (const enemy *foe;
         player->vitals.health > 0 && (foe = play_nearest_foe(&p->play, within));) {
        const float distance = distance_to(p, foe);
        look_at(p, chest_of(foe));
        if (blow_is_due(p)) {
            steer(p, 1, -0.3f, 0);
            tap(p, HEFT_BUTTON_ROLL, 0.02);
        } else if (foe->kind == ENEMY_SHIELD && foe->mode != ENEMY_STAGGERED) {
            take_weapon(p, HEFT_WEAPON_AXE);
            const bool charges = distance < 7 && (player->melee.charge < 1 || distance > 3);
            steer(p, 0, distance > 3 ? 1 : 0,
                  charges && player->melee.phase <= HEFT_MELEE_CHARGING ? HEFT_BUTTON_HEAVY : 0);
        } else if (distance < 3.5f && player->stance == HEFT_WEAPON_AXE) {
            steer(p, 0, 0, 0);
            tap(p, HEFT_BUTTON_FIRE, 0.02);
        } else {
            take_weapon(p, distance < 3 ? HEFT_WEAPON_AXE : HEFT_WEAPON_GUN);
            steer(p, 0, distance > 14 ? 1 : 0,
                  player->stance == HEFT_WEAPON_GUN ? HEFT_BUTTON_FIRE : 0);
        }
        wait_for(p, 0.04);
    }
    steer(p, 0, 0, 0);
    wait_for(p, 1);
    take_weapon(p, HEFT_WEAPON_AXE);
}
