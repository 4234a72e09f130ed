// What a player's body is doing, for the animator.
#include "loadout.h"

heft_transform heft_player_transform(const heft_player *player) {
    if (!player) {
        return heft_transform_at(heft_v3(0, 0, 0));
    }
    return (heft_transform){player->motor.feet, heft_quat_from_yaw(player->motor.yaw)};
}

static void player_motion_arms(const heft_player *player, const heft_tuning *tuning,
                               heft_motion *motion) {
    const heft_axe *axe = LOADOUT_CHOSEN_AXE(player);
    const heft_bow_def *bow_def = LOADOUT_BOW_DEF(tuning, player->inner.chosen[HEFT_WEAPON_BOW]);
    heft_motion archer = *motion;
    heft_bow_motion(&player->bow, bow_def, &archer);
    if (player->stance == HEFT_WEAPON_BOW) {
        *motion = archer;
    } else if (player->stance == HEFT_WEAPON_GUN) {
        const heft_transform eye = {player->camera.pivot, heft_quat_from_angles(player->aim)};
        heft_gun_motion(LOADOUT_CHOSEN_GUN(player), eye, player->aiming, motion);
    } else if (player->stance == HEFT_WEAPON_AXE &&
               (player->climb.phase == HEFT_CLIMB_NONE || player->climb.hand_is_free)) {
        heft_axe_motion(axe, player->aiming, motion);
    }
    heft_melee_motion(&player->melee, motion);
    // These are given whatever is in hand.
    motion->stance = player->stance;
    motion->brace = archer.brace;
    motion->draw_length = archer.draw_length;
    motion->armed = loadout_has_any(tuning, HEFT_WEAPON_AXE) && axe->state == HEFT_AXE_HELD &&
                    player->stowed < 0.5f;
    motion->axe = axe->centre;
}

// Outside aiming, a locked target has the body's attention.
static void player_motion_watch(const heft_player *player, const heft_tuning *tuning,
                                heft_motion *motion) {
    const heft_vec3 shoulders =
        heft_add(player->motor.feet, heft_v3(0, tuning->camera.shoulder_height, 0));
    const heft_angles toward =
        heft_direction_angles(heft_subtract(player->camera.lock_point, shoulders));
    motion->aim_yaw = toward.yaw;
    motion->aim_pitch = toward.pitch;
    motion->attention = 1.0f;
    motion->aim_point = player->camera.lock_point;
}

heft_motion heft_player_motion(const heft_player *player, const heft_tuning *tuning) {
    if (!player || !tuning) {
        return (heft_motion){0};
    }
    heft_motion motion = heft_motor_motion(&player->motor, &tuning->motor);
    heft_climb_motion(&player->climb, &motion);
    if (player->vitals.health <= 0.0f) {
        motion.move = HEFT_MOVE_DEAD;
        motion.move_direction = player->knock;
    }
    player_motion_arms(player, tuning, &motion);
    heft_abilities_motion(&player->abilities, &tuning->abilities, &motion);
    motion.aim_yaw = player->aim.yaw;
    motion.aim_pitch = player->aim.pitch;
    motion.attention = player->camera.aim;
    motion.aim_point = player->target;
    if (player->camera.steering) {
        player_motion_watch(player, tuning, &motion);
    }
    return motion;
}
