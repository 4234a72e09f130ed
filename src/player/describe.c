// What a host draws a player from: its motion and its view.
#include "core/check.h"

#include <heft/player.h>

#define DESCRIBE_LEAST_LENGTH 1e-4f // m; in a motion, 0 stands for the default

heft_transform heft_player_transform(const heft_player *player) {
    if (!player) {
        return heft_transform_at(heft_v3(0, 0, 0));
    }
    return (heft_transform){player->motor.feet, heft_quat_from_yaw(player->motor.yaw)};
}

static void describe_climb(const heft_climb *climb, heft_motion *motion) {
    static const uint32_t moves[] = {[HEFT_CLIMB_LEAP] = HEFT_MOVE_LEAP,
                                     [HEFT_CLIMB_HANG] = HEFT_MOVE_HANG,
                                     [HEFT_CLIMB_UP] = HEFT_MOVE_CLIMB_UP,
                                     [HEFT_CLIMB_MANTLE] = HEFT_MOVE_MANTLE,
                                     [HEFT_CLIMB_VAULT] = HEFT_MOVE_VAULT};
    motion->move = moves[climb->phase];
    motion->move_progress = climb->progress;
    motion->ground = climb->body;
    motion->braced = climb->braced;
    motion->holds[HEFT_LEFT] = climb->holds[HEFT_LEFT];
    motion->holds[HEFT_RIGHT] = climb->holds[HEFT_RIGHT];
    motion->stand = climb->stand;
}

static void describe_move(const heft_player *player, const heft_motor_def *def,
                          heft_motion *motion) {
    const heft_motor *motor = &player->motor;
    if (player->vitals.health <= 0.0f) {
        motion->move = HEFT_MOVE_DEAD;
        motion->move_direction = player->knock;
    } else if (player->climb.phase >= HEFT_CLIMB_LEAP && player->climb.phase <= HEFT_CLIMB_VAULT) {
        describe_climb(&player->climb, motion);
    } else if (motor->mode == HEFT_MOTOR_ROLL || motor->mode == HEFT_MOTOR_STAGGER) {
        const bool rolls = motor->mode == HEFT_MOTOR_ROLL;
        motion->move = rolls ? HEFT_MOVE_ROLL : HEFT_MOVE_STAGGER;
        motion->move_progress =
            heft_min(motor->mode_time / (rolls ? def->roll_time : def->stagger_time), 1.0f);
        motion->move_direction = heft_normalize(motor->thrust);
    } else {
        motion->move = motor->mode == HEFT_MOTOR_GROUND ? HEFT_MOVE_GROUND : HEFT_MOVE_AIR;
    }
}

static void describe_axe(const heft_player *player, heft_motion *motion) {
    const heft_axe *axe = &player->axe;
    static const uint32_t actions[] = {[HEFT_AXE_THROW] = HEFT_ACTION_THROW,
                                       [HEFT_AXE_SWING] = HEFT_ACTION_SWING,
                                       [HEFT_AXE_REACH] = HEFT_ACTION_REACH,
                                       [HEFT_AXE_CATCH] = HEFT_ACTION_CATCH};
    if (axe->action >= HEFT_AXE_THROW && axe->action <= HEFT_AXE_CATCH) {
        motion->action = actions[axe->action];
        motion->action_progress = axe->action_progress;
        motion->action_strike = axe->action_strike;
    } else if (player->aiming && axe->state == HEFT_AXE_HELD) {
        motion->action = HEFT_ACTION_AIM;
    }
}

static void describe_arms(const heft_player *player, heft_motion *motion) {
    if (player->stance == HEFT_WEAPON_GUN) {
        const heft_transform eye = {player->camera.pivot, heft_quat_from_angles(player->aim)};
        motion->action = player->aiming ? HEFT_ACTION_AIM : HEFT_ACTION_NONE;
        motion->gun = heft_transform_multiply(eye, player->gun.pose);
    } else if (player->stance == HEFT_WEAPON_BOW && player->bow.drawing) {
        motion->action = HEFT_ACTION_DRAW;
        motion->draw = player->bow.charge;
    } else if (player->stance == HEFT_WEAPON_BOW && player->bow.loose_progress < 1.0f) {
        motion->action = HEFT_ACTION_LOOSE;
        motion->action_progress = player->bow.loose_progress;
    } else if (player->stance == HEFT_WEAPON_AXE && player->climb.phase == HEFT_CLIMB_NONE) {
        describe_axe(player, motion);
    }
}

heft_motion heft_player_motion(const heft_player *player, const heft_tuning *tuning) {
    if (!player || !tuning) {
        return (heft_motion){0};
    }
    heft_motion motion = {.ground = player->motor.ground,
                          .stance = player->stance,
                          .armed = player->axe.state == HEFT_AXE_HELD && player->stowed < 0.5f,
                          .feet = player->motor.feet,
                          .yaw = player->motor.yaw,
                          .velocity = player->motor.velocity,
                          .brace = heft_max(tuning->bow.brace, DESCRIBE_LEAST_LENGTH),
                          .draw_length = heft_max(tuning->bow.draw_length, DESCRIBE_LEAST_LENGTH),
                          .aim_yaw = player->aim.yaw,
                          .aim_pitch = player->aim.pitch,
                          .attention = player->camera.aim,
                          .aim_point = player->target,
                          .axe = player->axe.centre};
    describe_move(player, &tuning->motor, &motion);
    describe_arms(player, &motion);
    return motion;
}

static heft_angles describe_blend_angles(heft_angles a, heft_angles b, float blend) {
    return (heft_angles){a.yaw + heft_wrap_angle(b.yaw - a.yaw) * blend,
                         heft_mix(a.pitch, b.pitch, blend), 0.0f};
}

// The user's own turn shows at once. A look that is steered for them is blended like all else.
static heft_angles describe_aim(const heft_player *before, const heft_player *after,
                                const heft_tuning *tuning, const heft_view_input *input) {
    heft_gun gun = after->gun;
    gun.recoil = describe_blend_angles(before->gun.recoil, after->gun.recoil, input->blend);
    const heft_angles look = after->inner.look_mode == HEFT_LOOK_BY
                                 ? after->look
                                 : describe_blend_angles(before->look, after->look, input->blend);
    return heft_gun_aim(&gun, heft_camera_turn(&tuning->camera, look, input->turn));
}

static float describe_zoom(const heft_player *player, const heft_player_def *def) {
    return heft_mix(1.0f, def->sights_zoom, heft_ease(player->gun.sights)) *
           heft_mix(1.0f, def->draw_zoom, heft_ease(player->inner.focus));
}

heft_status heft_player_view(const heft_player *before, const heft_player *after,
                             const heft_tuning *tuning, const heft_view_input *input,
                             const heft_context *context, heft_view *view) {
    heft_status status =
        before && after && input && view ? heft_tuning_check(tuning, NULL, NULL) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status =
            heft_check_floats((const float[]){input->blend, input->turn.yaw, input->turn.pitch}, 3);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const heft_camera_view_input frame = {describe_aim(before, after, tuning, input), input->blend,
                                          input->field_of_view, input->aspect};
    heft_camera_view placed;
    status = heft_camera_place(&before->camera, &after->camera, &tuning->camera, &frame, context,
                               &placed);
    if (status != HEFT_OK) {
        return status;
    }
    const heft_angles whole =
        heft_shake_between(&before->shake, &after->shake, &tuning->shake, input->blend);
    const float scale = tuning->camera.shake_scale;
    const heft_angles shake = {whole.yaw * scale, whole.pitch * scale, whole.roll * scale};
    const float wide =
        input->field_of_view > 0.0f ? input->field_of_view : tuning->camera.field_of_view;
    *view = (heft_view){
        .camera = {placed.eye, heft_quat_multiply(heft_quat_from_angles(frame.look),
                                                  heft_quat_from_angles(shake))},
        .aim = frame.look,
        .shake = shake,
        .field_of_view = wide * heft_mix(describe_zoom(before, &tuning->player),
                                         describe_zoom(after, &tuning->player), input->blend),
        .near_plane = placed.near_plane,
        .reticle = placed.reticle,
        .opacity = placed.opacity,
        .first_person = heft_mix(before->camera.inside, after->camera.inside, input->blend)};
    return HEFT_OK;
}
