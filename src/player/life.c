// Starting, moving and hurting a player.
#include "loadout.h"
#include "rules.h"

#include <heft/check.h>
#include <heft/timer.h>

#define LIFE_HEAVY_BLOW 0.3f // share of the whole health or poise that has strength 1
#define LIFE_CHEST 0.7f      // share of the height

heft_status heft_player_teleport(heft_player *player, heft_vec3 feet, float yaw) {
    const heft_status status = heft_motor_init(player ? &player->motor : NULL, feet, yaw);
    if (player && status == HEFT_OK) {
        player->look = (heft_angles){player->motor.yaw, 0.0f, 0.0f};
        player->aim = heft_gun_aim(LOADOUT_CHOSEN_GUN(player), player->look);
        heft_climb_init(&player->climb);
        heft_melee_init(&player->melee);
        const uint32_t left = player->camera.left;
        heft_camera_init(&player->camera, feet, player->look);
        player->camera.left = left;
    }
    return status;
}

// A def that the call has no use for may hold anything.
static void life_check_def(heft_transaction *call, const char *section, const void *def) {
    heft_transaction_note(call, heft_section_check(heft_tuning_find_section(section), def, NULL));
}

// The step checks each def that it uses, so one step of a copy in empty space tells whether the
// tuning will do.
static heft_status life_try_tuning(heft_player trial, const heft_tuning *tuning) {
    return heft_player_step(&trial, tuning, &(heft_player_input){0},
                            &(heft_context){.dt = HEFT_MAX_DT});
}

heft_status heft_player_init(heft_player *player, const heft_tuning *tuning, heft_vec3 feet,
                             float yaw, uint64_t seed) {
    if (!player || !tuning) {
        return HEFT_ERROR_NULL;
    }
    heft_player fresh = {0};
    heft_status status = heft_player_teleport(&fresh, feet, yaw);
    if (status == HEFT_OK) {
        status = heft_vitals_init(&fresh.vitals, &tuning->vitals);
    }
    if (status != HEFT_OK) {
        return status;
    }
    for (uint32_t i = 0; i <= HEFT_MAX_EXTRA_WEAPONS; i++) {
        heft_axe_init(LOADOUT_AXE(&fresh, i));
        heft_gun_init(LOADOUT_GUN(&fresh, i), seed + i);
    }
    heft_bow_init(&fresh.bow);
    heft_shake_init(&fresh.shake, ~seed);
    fresh.stance = loadout_usual_stance(tuning);
    if (fresh.stance == HEFT_WEAPON_AXE) {
        fresh.inner.chosen[HEFT_WEAPON_AXE] = loadout_of(tuning, HEFT_WEAPON_AXE).first;
    }
    fresh.weapon = HEFT_WEAPON_NUMBER(fresh.stance, fresh.inner.chosen[HEFT_WEAPON_AXE]);
    status = life_try_tuning(fresh, tuning);
    if (status == HEFT_OK) {
        *player = fresh;
    }
    return status;
}

static bool life_is_dodging(const heft_player *player, const heft_player_def *def) {
    return player->motor.mode == HEFT_MOTOR_ROLL &&
           heft_time_reached(player->motor.mode_time, def->dodge_start) &&
           !heft_time_reached(player->motor.mode_time, def->dodge_end);
}

static void life_tell(heft_transaction *call, heft_event_type type, heft_vec3 direction,
                      float strength) {
    const heft_vec3 chest = heft_v3(0, LIFE_CHEST * call->tuning->motor.height, 0);
    heft_emit(&call->context, (heft_event){.type = type,
                                           .point = heft_add(call->player->motor.feet, chest),
                                           .direction = direction,
                                           .strength = strength,
                                           .rumble = type == HEFT_EVENT_DODGE ? 0.0f : strength});
}

// Whether a roll or an ability stops the blow. If so, the event has been given.
static bool life_avoids(heft_transaction *call, heft_vec3 direction) {
    const heft_player *player = call->player;
    if (life_is_dodging(player, &call->tuning->player)) {
        life_tell(call, HEFT_EVENT_DODGE, direction, 1.0f);
        return true;
    }
    heft_transform chest = heft_player_transform(player);
    chest.position.y += LIFE_CHEST * call->tuning->motor.height;
    return heft_abilities_guard(&player->abilities, &call->tuning->abilities, chest, direction,
                                &call->context);
}

static void life_take_blow(heft_transaction *call, heft_damage damage, heft_vec3 direction,
                           heft_harm harm) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    const float share =
        heft_max(damage.health / tuning->vitals.health, damage.poise / tuning->vitals.poise);
    player->knock = direction;
    life_tell(call, HEFT_EVENT_HURT, direction, heft_min(share / LIFE_HEAVY_BLOW, 1.0f));
    if (harm == HEFT_HARM_KILLED ||
        (harm == HEFT_HARM_STAGGERED && heft_player_may(player, HEFT_ACTIVITY_STAGGER))) {
        const heft_vec3 push = heft_scale(heft_flatten(direction), tuning->player.stagger_push);
        heft_player_interrupt(call, HEFT_ACTIVITY_STAGGER);
        heft_transaction_note(
            call, heft_motor_stagger(&player->motor, &tuning->motor, push, &call->context));
    }
    if (harm == HEFT_HARM_KILLED) {
        life_tell(call, HEFT_EVENT_DEATH, direction, 1.0f);
    }
}

heft_status heft_player_hurt(heft_player *player, const heft_tuning *tuning, heft_damage damage,
                             heft_vec3 direction, const heft_context *context) {
    const heft_status status = player && tuning ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    heft_transaction call;
    heft_transaction_begin(&call, player, tuning, context);
    heft_transaction_note(&call, player->stance <= HEFT_WEAPON_MELEE ? HEFT_OK : HEFT_ERROR_STATE);
    life_check_def(&call, "player", &tuning->player);
    life_check_def(&call, "motor", &tuning->motor);
    if (!tuning->player.no_camera) {
        life_check_def(&call, "shake", &tuning->shake);
    }
    heft_transaction_note(
        &call, heft_check_floats((const float[]){direction.x, direction.y, direction.z}, 3));
    // A bad blow is refused whether or not it lands, so it is tried on a copy.
    heft_vitals hurt = player->vitals;
    heft_harm harm = HEFT_HARM_NONE;
    heft_transaction_note(&call, heft_vitals_hurt(&hurt, &tuning->vitals, damage, &harm));
    if (call.status == HEFT_OK && player->vitals.health > 0.0f &&
        !life_avoids(&call, heft_normalize(direction)) && harm != HEFT_HARM_NONE) {
        player->vitals = hurt;
        life_take_blow(&call, damage, heft_normalize(direction), harm);
    }
    player->inner.blows += call.events.count > 0;
    return heft_transaction_end(&call, context);
}
