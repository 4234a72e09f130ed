// Starting, moving and hurting a player.
#include "core/check.h"
#include "player/rules.h"
#include "player/turn.h"

#include <heft/timer.h>

#define LIFE_HEAVY_BLOW 0.3f // share of the whole health or poise that has strength 1

heft_status heft_player_teleport(heft_player *player, heft_vec3 feet, float yaw) {
    const heft_status status = heft_motor_init(player ? &player->motor : NULL, feet, yaw);
    if (player && status == HEFT_OK) {
        player->look = (heft_angles){player->motor.yaw, 0.0f, 0.0f};
        player->aim = heft_gun_aim(&player->gun, player->look);
        heft_climb_init(&player->climb);
        heft_camera_init(&player->camera, feet, player->look);
    }
    return status;
}

heft_status heft_player_init(heft_player *player, const heft_tuning *tuning, heft_vec3 feet,
                             float yaw, uint64_t seed) {
    heft_status status = player ? heft_tuning_check(tuning, NULL, NULL) : HEFT_ERROR_NULL;
    heft_player fresh = {0};
    status = status == HEFT_OK ? heft_player_teleport(&fresh, feet, yaw) : status;
    if (status != HEFT_OK) {
        return status;
    }
    heft_axe_init(&fresh.axe);
    heft_bow_init(&fresh.bow);
    heft_gun_init(&fresh.gun, seed);
    heft_shake_init(&fresh.shake, ~seed);
    heft_vitals_init(&fresh.vitals, &tuning->vitals);
    *player = fresh;
    return HEFT_OK;
}

static bool life_is_dodging(const heft_player *player, const heft_player_def *def) {
    return heft_player_is_doing(player, HEFT_DOING_ROLL) &&
           heft_time_reached(player->motor.mode_time, def->dodge_start) &&
           !heft_time_reached(player->motor.mode_time, def->dodge_end);
}

static void life_tell(heft_turn *turn, heft_event_type type, heft_vec3 direction, float strength) {
    const heft_vec3 chest = heft_v3(0, 0.7f * turn->tuning->motor.height, 0);
    heft_emit(&turn->context, (heft_event){.type = type,
                                           .point = heft_add(turn->player->motor.feet, chest),
                                           .direction = direction,
                                           .strength = strength,
                                           .rumble = type == HEFT_EVENT_DODGE ? 0.0f : strength});
}

static void life_take_blow(heft_turn *turn, heft_damage damage, heft_vec3 direction) {
    heft_player *player = turn->player;
    const heft_tuning *tuning = turn->tuning;
    heft_harm harm = HEFT_HARM_NONE;
    heft_turn_note(turn, heft_vitals_hurt(&player->vitals, &tuning->vitals, damage, &harm));
    if (harm == HEFT_HARM_NONE) {
        return;
    }
    const float share =
        heft_max(damage.health / tuning->vitals.health, damage.poise / tuning->vitals.poise);
    player->knock = direction;
    life_tell(turn, HEFT_EVENT_HURT, direction, heft_min(share / LIFE_HEAVY_BLOW, 1.0f));
    if (harm != HEFT_HARM_HURT && heft_player_may(player, HEFT_DOING_STAGGER)) {
        const heft_vec3 push = heft_scale(heft_flatten(direction), tuning->player.stagger_push);
        heft_player_interrupt(player, tuning, HEFT_DOING_STAGGER, &turn->context);
        heft_turn_note(turn,
                       heft_motor_stagger(&player->motor, &tuning->motor, push, &turn->context));
    }
    if (harm == HEFT_HARM_KILLED) {
        life_tell(turn, HEFT_EVENT_DEATH, direction, 1.0f);
    }
}

heft_status heft_player_hurt(heft_player *player, const heft_tuning *tuning, heft_damage damage,
                             heft_vec3 direction, const heft_context *context) {
    const float numbers[] = {direction.x, direction.y, direction.z};
    heft_status status = player ? heft_check_world(context) : HEFT_ERROR_NULL;
    status = status == HEFT_OK ? heft_tuning_check(tuning, NULL, NULL) : status;
    status = status == HEFT_OK ? heft_check_floats(numbers, 3) : status;
    if (status != HEFT_OK) {
        return status;
    }
    heft_turn turn;
    heft_turn_begin(&turn, player, tuning, context);
    if (life_is_dodging(player, &tuning->player)) {
        heft_vitals spared = player->vitals; // a bad blow is refused whether or not it lands
        heft_turn_note(&turn, heft_vitals_hurt(&spared, &tuning->vitals, damage, NULL));
        life_tell(&turn, HEFT_EVENT_DODGE, heft_normalize(direction), 1.0f);
    } else {
        life_take_blow(&turn, damage, heft_normalize(direction));
    }
    return heft_turn_end(&turn, context);
}
