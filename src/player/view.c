// The camera for a frame that is drawn between two steps.
#include "loadout.h"

#include <heft/check.h>

static heft_angles view_blend_angles(heft_angles a, heft_angles b, float blend) {
    return (heft_angles){a.yaw + heft_wrap_angle(b.yaw - a.yaw) * blend,
                         heft_mix(a.pitch, b.pitch, blend), 0.0f};
}

// The user's own turn shows at once. A look that is steered for them is blended like all else.
static heft_angles view_aim(const heft_player *before, const heft_player *after,
                            const heft_tuning *tuning, const heft_view_input *input) {
    const heft_gun gun = {.recoil = view_blend_angles(loadout_recoil(before, tuning),
                                                      loadout_recoil(after, tuning), input->blend)};
    const heft_angles blended = view_blend_angles(before->look, after->look, input->blend);
    if (after->camera.steering) {
        return heft_gun_aim(&gun, blended);
    }
    const heft_angles look = after->inner.look_mode == HEFT_LOOK_BY ? after->look : blended;
    return heft_gun_aim(&gun, heft_camera_turn(&tuning->camera, look, input->turn));
}

static float view_zoom(const heft_player *player, const heft_player_def *def) {
    return heft_mix(1.0f, def->sights_zoom, heft_ease(LOADOUT_CHOSEN_GUN(player)->sights)) *
           heft_mix(1.0f, def->draw_zoom, heft_ease(player->inner.focus));
}

heft_status heft_player_view(const heft_player *before, const heft_player *after,
                             const heft_tuning *tuning, const heft_view_input *input,
                             const heft_context *context, heft_view *view) {
    if (!before || !after || !tuning || !input || !view) {
        return HEFT_ERROR_NULL;
    }
    heft_status status =
        heft_section_check(heft_tuning_find_section("player"), &tuning->player, NULL);
    if (status == HEFT_OK) {
        status = heft_section_check(heft_tuning_find_section("shake"), &tuning->shake, NULL);
    }
    if (status == HEFT_OK) {
        status =
            heft_check_floats((const float[]){input->blend, input->turn.yaw, input->turn.pitch}, 3);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const heft_camera_view_input frame = {view_aim(before, after, tuning, input), input->blend,
                                          input->field_of_view, input->aspect};
    heft_camera_view placed;
    status = heft_camera_place(&before->camera, &after->camera, &tuning->camera, &frame, context,
                               &placed);
    if (status != HEFT_OK) {
        return status;
    }
    const heft_angles aim = {frame.look.yaw, frame.look.pitch + placed.tilt, frame.look.roll};
    const heft_angles whole =
        heft_shake_between(&before->shake, &after->shake, &tuning->shake, input->blend);
    const float scale = tuning->camera.shake_scale;
    const heft_angles shake = {whole.yaw * scale, whole.pitch * scale, whole.roll * scale};
    const float wide =
        input->field_of_view > 0.0f ? input->field_of_view : tuning->camera.field_of_view;
    *view = (heft_view){
        .camera = {placed.eye,
                   heft_quat_multiply(heft_quat_from_angles(aim), heft_quat_from_angles(shake))},
        .aim = aim,
        .shake = shake,
        .field_of_view = wide * heft_mix(view_zoom(before, &tuning->player),
                                         view_zoom(after, &tuning->player), input->blend),
        .near_plane = placed.near_plane,
        .reticle = placed.reticle,
        .opacity = placed.opacity,
        .first_person = heft_mix(before->camera.inside, after->camera.inside, input->blend)};
    return HEFT_OK;
}
