// Where a player looks: its turn, its camera and what is under its crosshair.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

#include <heft/query.h>

#define LOOK_SAME_VIEW 0.996f // cosine of 5 degrees

static heft_angles look_toward(const heft_camera_def *def, heft_vec3 from, heft_vec3 to) {
    return heft_camera_turn(def, (heft_angles){0}, heft_direction_angles(heft_subtract(to, from)));
}

void heft_player_turn_look(heft_transaction *call, const heft_player_input *input) {
    heft_player *player = call->player;
    const heft_camera_def *def = &call->tuning->camera;
    heft_angles change = {input->look.yaw, input->look.pitch, 0.0f};
    player->inner.look_mode = input->look_mode;
    if (player->camera.steering && input->look_mode != HEFT_LOOK_AT) {
        return; // the lock has the look, and a turn is only a flick
    }
    if (input->look_mode == HEFT_LOOK_BY) {
        heft_transaction_note(call, heft_gun_absorb(LOADOUT_CHOSEN_GUN(player), &change));
        player->look = heft_camera_turn(def, player->look, change);
    } else if (input->look_mode == HEFT_LOOK_TO) {
        player->look = heft_camera_turn(def, (heft_angles){0}, change);
    } else {
        // The camera solves it exactly once the feet have moved. This only sends them the right
        // way.
        const heft_vec3 toward =
            heft_normalize(heft_subtract(input->look_at, player->camera.pivot));
        if (heft_dot(toward, heft_direction(player->look.yaw, player->look.pitch)) <
            LOOK_SAME_VIEW) {
            const heft_vec3 shoulders =
                heft_add(player->motor.feet, heft_v3(0, def->shoulder_height, 0));
            player->look = look_toward(def, shoulders, input->look_at);
        }
    }
}

static uint32_t look_override(const heft_player *player, const heft_player_input *input) {
    return input->camera != HEFT_OVERRIDE_NONE ? input->camera : player->abilities.camera;
}

bool heft_player_is_pointing(const heft_player *player, const heft_player_input *input) {
    return heft_player_is_doing(player,
                                HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_BOW | HEFT_ACTIVITY_GUN) ||
           LOADOUT_CHOSEN_AXE(player)->action == HEFT_AXE_THROW ||
           look_override(player, input) > HEFT_OVERRIDE_FOLLOW;
}

static uint32_t look_camera_mode(const heft_transaction *call, const heft_player_input *input,
                                 bool winding_up) {
    const heft_player *player = call->player;
    const uint32_t override = look_override(player, input);
    if (override != HEFT_OVERRIDE_NONE) {
        return HEFT_CAMERA_FOLLOW + (override - HEFT_OVERRIDE_FOLLOW);
    }
    if (player->stance == HEFT_WEAPON_GUN) {
        const heft_gun_def *gun =
            LOADOUT_GUN_DEF(call->tuning, player->inner.chosen[HEFT_WEAPON_GUN]);
        return gun->third_person ? HEFT_CAMERA_AIM : HEFT_CAMERA_FIRST_PERSON;
    }
    const bool aims = player->aiming || winding_up || player->stance == HEFT_WEAPON_BOW;
    return aims ? HEFT_CAMERA_AIM : HEFT_CAMERA_FOLLOW;
}

// m by which a crouch lowers the head.
static float look_duck(const heft_transaction *call) {
    const heft_motor_def *def = &call->tuning->motor;
    return heft_ease(call->player->motor.crouch_blend) *
           heft_max(def->height - def->crouch_height, 0.0f);
}

// With no camera the crosshair starts in the head, and the world is not asked.
static void look_from_head(heft_transaction *call, const heft_player_input *input) {
    heft_player *player = call->player;
    const heft_camera_def *def = &call->tuning->camera;
    const heft_vec3 head =
        heft_add(player->motor.feet, heft_v3(0, def->eye_height - look_duck(call), 0));
    if (input->look_mode == HEFT_LOOK_AT) {
        player->look = look_toward(def, head, input->look_at);
    }
    player->camera.eye = player->camera.pivot = head;
    player->camera.look = player->look;
    player->camera.lock = player->camera.steering = 0;
    player->camera.tilt = 0.0f;
}

void heft_player_step_camera(heft_transaction *call, const heft_player_input *input,
                             heft_intent intent) {
    heft_player *player = call->player;
    if (call->tuning->player.no_camera) {
        look_from_head(call, input);
        return;
    }
    const bool winding_up =
        heft_player_is_doing(player, HEFT_ACTIVITY_THROW & ~player->inner.cancelled);
    const heft_camera_input frame = {
        .feet = player->motor.feet,
        .ground_velocity = player->motor.ground_velocity,
        .look = player->look,
        .target = input->look_at,
        .has_target = input->look_mode == HEFT_LOOK_AT,
        .mode = look_camera_mode(call, input, winding_up),
        .threw = winding_up,
        .airborne = !player->motor.grounded,
        .swap_shoulder = (intent.pressed & HEFT_BUTTON_SHOULDER) != 0,
        .lock = (intent.pressed & HEFT_BUTTON_LOCK) &&
                (player->camera.lock != 0 || heft_player_may(player, HEFT_ACTIVITY_LOCK)),
        .unlock = (player->inner.cancelled & HEFT_ACTIVITY_LOCK) || player->vitals.health <= 0.0f,
        .turn = input->look_mode == HEFT_LOOK_BY ? input->look.yaw : 0.0f,
        .duck = look_duck(call)};
    heft_transaction_note(
        call, heft_camera_step(&player->camera, &call->tuning->camera, &frame, &call->context));
    player->look = player->camera.look;
}

// What lies between the camera and the player does not count.
bool heft_player_find_target(heft_transaction *call, const heft_player_input *input) {
    heft_player *player = call->player;
    const heft_vec3 direction = heft_direction(player->aim.yaw, player->aim.pitch);
    const heft_vec3 from = heft_add_scaled(player->camera.eye, direction,
                                           heft_distance(player->camera.eye, player->camera.pivot));
    const heft_vec3 reach = heft_scale(direction, call->tuning->player.aim_range);
    const heft_query query = heft_query_make(&call->context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    const bool sighted = heft_player_is_pointing(player, input) &&
                         heft_raycast(&call->context, from, reach, &query, &hit);
    player->target = heft_add_scaled(from, reach, sighted ? hit.fraction : 1.0f);
    return sighted;
}
