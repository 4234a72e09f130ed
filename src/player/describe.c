// What a host draws a player from: its motion and its view.
#include "core/check.h"

#include <heft/player.h>

heft_transform heft_player_transform(const heft_player *player) {
    if (!player) {
        return heft_transform_at(heft_v3(0, 0, 0));
    }
    return (heft_transform){player->motor.feet, heft_quat_from_yaw(player->motor.yaw)};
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
    if (player->stance == HEFT_WEAPON_GUN) {
        const heft_transform eye = {player->camera.pivot, heft_quat_from_angles(player->aim)};
        heft_gun_motion(&player->gun, eye, player->aiming, &motion);
    } else if (player->stance == HEFT_WEAPON_BOW) {
        heft_bow_motion(&player->bow, &tuning->bow, &motion);
    } else if (player->climb.phase == HEFT_CLIMB_NONE) {
        heft_axe_motion(&player->axe, player->aiming, &motion);
    }
    motion.armed = player->axe.state == HEFT_AXE_HELD && player->stowed < 0.5f;
    heft_motion archer = {0}; // the bow's measures are given whatever is in hand
    heft_bow_motion(&player->bow, &tuning->bow, &archer);
    motion.brace = archer.brace;
    motion.draw_length = archer.draw_length;
    motion.axe = player->axe.centre;
    motion.aim_yaw = player->aim.yaw;
    motion.aim_pitch = player->aim.pitch;
    motion.attention = player->camera.aim;
    motion.aim_point = player->target;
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
