#include "character/clips.h"

#include <string.h>

#define THICKEST_HAND 0.09f // m, in first person

void character_init(character *figure, const character_kind *kind, const heft_motion *motion) {
    *figure = (character){.kind = kind};
    if (heft_animator_init(&figure->animator, &kind->humanoid.rig, motion) != HEFT_OK) {
        heft_animator_init(&figure->animator, &kind->humanoid.rig, &(heft_motion){0});
    }
    figure->previous = figure->animator.pose;
}

heft_status character_step(character *figure, const heft_animator_def *def,
                           const heft_motion *motion, const heft_context *context) {
    heft_motion own = *motion;
    own.action =
        figure->kind->heavy && own.action == HEFT_ACTION_SWING ? HEFT_ACTION_SLAM : own.action;
    heft_pose poses[2];
    const heft_clips clips = clips_play(figure, &own, context->dt, poses);
    figure->previous = figure->animator.pose;
    return heft_animator_step_clips(&figure->animator, def, &own, &clips, context);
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

heft_transform character_socket_at(const character *figure, character_socket socket, float blend) {
    // From the skin of the back, behind the chest's joint; and in degrees.
    static const struct {
        heft_vec3 place;
        heft_angles turn;
    } sockets[] = {
        [CHARACTER_SOCKET_AXE] = {{0.14f, -0.3f, 0.12f}, {90, -32, 0}},
        [CHARACTER_SOCKET_BOW] = {{0.08f, -0.05f, 0.035f}, {-90, -24, 0}},
        [CHARACTER_SOCKET_GUN] = {{-0.05f, -0.06f, 0.03f}, {90, -66, 0}},
        [CHARACTER_SOCKET_QUIVER] = {{0.04f, -0.02f, 0.045f}, {0, 0, -22}},
    };
    const heft_pose pose = pose_at(figure, blend);
    const heft_angles turn = sockets[socket].turn;
    const heft_transform local = {
        heft_add(sockets[socket].place, heft_v3(0, 0, figure->kind->back)),
        heft_quat_from_angles((heft_angles){turn.yaw * HEFT_DEGREE, turn.pitch * HEFT_DEGREE,
                                            turn.roll * HEFT_DEGREE})};
    return heft_transform_multiply(heft_pose_joint(&figure->animator.rig, &pose, HEFT_JOINT_CHEST),
                                   local);
}

void character_skin(const character *figure, float blend, float (*matrices)[16]) {
    const heft_pose pose = pose_at(figure, blend);
    kind_skin(figure->kind, &pose, matrices);
}

// The body holds a gun high, which keeps its shoulders out of sight, and is then moved whole so
// that its right palm is on the real one.
void character_skin_on_gun(const character_kind *kind, heft_transform gun, float (*matrices)[16]) {
    heft_animator animator;
    const heft_rig *rig = &kind->humanoid.rig;
    const heft_pose rest = heft_pose_rest(rig);
    const float arm =
        -rig->offsets[HEFT_JOINT_RIGHT_FOREARM].y - rig->offsets[HEFT_JOINT_RIGHT_HAND].y;
    const heft_vec3 shoulder = heft_pose_joint(rig, &rest, HEFT_JOINT_RIGHT_UPPER_ARM).position;
    const heft_vec3 held = {0.5f * shoulder.x, shoulder.y + 0.42f * arm, -0.62f * arm};
    heft_animator_init(&animator, rig,
                       &(heft_motion){.stance = HEFT_WEAPON_GUN, .gun = heft_transform_at(held)});
    const heft_transform palm = heft_pose_grip(&animator.rig, &animator.pose, HEFT_RIGHT);
    animator.pose.root =
        heft_transform_multiply(gun, heft_transform_relative(palm, animator.pose.root));
    kind_skin(kind, &animator.pose, matrices);
    // Outsize hands would hide the gun, so they shrink about its grip.
    const float size = heft_min(THICKEST_HAND / kind->hand_thickness, 1.0f);
    const mat4s shrink = kind_matrix(heft_transform_at(heft_scale(gun.position, 1.0f - size)),
                                     heft_v3(size, size, size));
    for (uint32_t i = 0; i < kind->model.joints.count; i++) {
        mat4s skin;
        memcpy(skin.raw, matrices[i], sizeof skin.raw);
        memcpy(matrices[i], glms_mat4_mul(shrink, skin).raw, sizeof skin.raw);
    }
}
