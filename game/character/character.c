#include "character/clips.h"

#include <string.h>

void character_init(character *figure, const character_kind *kind, const heft_motion *motion) {
    *figure = (character){.kind = kind};
    if (heft_animator_init(&figure->animator, &kind->humanoid.rig, motion) != HEFT_OK) {
        heft_animator_init(&figure->animator, &kind->humanoid.rig, &(heft_motion){0});
    }
    figure->previous = figure->animator.pose;
}

// Null for a track with no clip.
static const heft_pose *sample(const character_kind *kind, const heft_clip_track *track,
                               heft_pose *pose) {
    if (track->number == 0) {
        return NULL;
    }
    *pose = clips_sample(kind, track->number, track->time);
    return pose;
}

heft_status character_step(character *figure, const heft_animator_def *def,
                           const heft_motion *motion, const heft_context *context) {
    heft_motion own = *motion;
    if (figure->kind->heavy && own.action == HEFT_ACTION_SWING) {
        own.action = HEFT_ACTION_SLAM;
    }
    const heft_clip_set *set = &figure->kind->clips;
    figure->previous = figure->animator.pose;
    const heft_status status = heft_clip_player_step(&figure->tracks, set, &own, context->dt);
    if (status != HEFT_OK) {
        return status;
    }
    heft_pose body;
    heft_pose arms;
    return heft_clip_player_animate(
        &figure->tracks, set, sample(figure->kind, &figure->tracks.body, &body),
        sample(figure->kind, &figure->tracks.arms, &arms), &figure->animator, def, &own, context);
}

void character_raise_shield(character *figure, float yaw, float weight) {
    const heft_rig *rig = &figure->animator.rig;
    heft_pose *pose = &figure->animator.pose;
    const heft_transform chest = {heft_pose_joint(rig, pose, HEFT_JOINT_CHEST).position,
                                  heft_quat_from_yaw(yaw)};
    const heft_transform guard = {{-0.1f, -0.17f, -0.52f},
                                  heft_quat_look(heft_v3(1, 0, -0.15f), heft_v3(0, 1, 0))};
    heft_pose raised = *pose;
    heft_pose_reach(rig, &raised, HEFT_LEFT, heft_transform_multiply(chest, guard));
    raised.fists[HEFT_LEFT] = 1.0f;
    heft_pose_blend(pose, &raised, weight);
}

static heft_pose pose_at(const character *figure, float blend) {
    heft_pose pose = figure->previous;
    return blend < 1.0f &&
                   heft_pose_blend(&pose, &figure->animator.pose, heft_max(blend, 0.0f)) == HEFT_OK
               ? pose
               : figure->animator.pose;
}

heft_transform character_hand(const character *figure, heft_side side, float blend) {
    const heft_pose pose = pose_at(figure, blend);
    return heft_pose_grip(&figure->animator.rig, &pose, side);
}

heft_transform character_socket_at(const character *figure, heft_socket socket, float blend) {
    const heft_pose pose = pose_at(figure, blend);
    return heft_pose_socket(&figure->animator.rig, &pose, socket);
}

void character_skin(const character *figure, float blend, float (*matrices)[16]) {
    const heft_pose pose = pose_at(figure, blend);
    kind_skin(figure->kind, &pose, matrices);
}

void character_skin_on_gun(const character_kind *kind, heft_transform gun, float (*matrices)[16]) {
    heft_pose pose = heft_pose_rest(&kind->humanoid.rig);
    float size = 1.0f;
    heft_pose_on_gun(&kind->humanoid.rig, gun, &pose, &size);
    kind_skin(kind, &pose, matrices);
    const mat4s shrink = kind_matrix(heft_transform_at(heft_scale(gun.position, 1.0f - size)),
                                     heft_v3(size, size, size));
    for (uint32_t i = 0; i < kind->model.joints.count; i++) {
        mat4s skin;
        memcpy(skin.raw, matrices[i], sizeof skin.raw);
        memcpy(matrices[i], glms_mat4_mul(shrink, skin).raw, sizeof skin.raw);
    }
}
