#include "body/body.h"

#include <heft/animator.h>
#include <heft/socket.h>

#define SOCKET_LOWEST_CHEST 0.3f   // m under the shoulders; sockets do not follow a lower joint
#define SOCKET_THICKEST_HAND 0.09f // m, in first person

// From the skin of the back, behind the chest's joint; and in degrees.
static const struct {
    heft_vec3 place;
    heft_angles turn;
} socket_rows[] = {
    [HEFT_SOCKET_AXE] = {{0.14f, -0.3f, 0.12f}, {90, -32, 0}},
    [HEFT_SOCKET_BOW] = {{0.08f, -0.05f, 0.035f}, {-90, -24, 0}},
    [HEFT_SOCKET_GUN] = {{-0.05f, -0.06f, 0.03f}, {90, -66, 0}},
    [HEFT_SOCKET_QUIVER] = {{0.04f, -0.02f, 0.045f}, {0, 0, -22}},
};

heft_transform heft_pose_socket(const heft_rig *rig, const heft_pose *pose, uint32_t socket) {
    if (!rig || !pose || socket > HEFT_SOCKET_QUIVER) {
        return heft_transform_at(heft_v3(0, 0, 0));
    }
    const float shoulders =
        rig->offsets[HEFT_JOINT_LEFT_SHOULDER].y + rig->offsets[HEFT_JOINT_LEFT_UPPER_ARM].y;
    const heft_vec3 back = {0, heft_max(shoulders - SOCKET_LOWEST_CHEST, 0.0f),
                            rig->back > 0.0f ? rig->back : rig->body_depth};
    const heft_angles turn = socket_rows[socket].turn;
    const heft_transform local = {
        heft_add(socket_rows[socket].place, back),
        heft_quat_from_angles((heft_angles){turn.yaw * HEFT_DEGREE, turn.pitch * HEFT_DEGREE,
                                            turn.roll * HEFT_DEGREE})};
    return heft_transform_multiply(heft_pose_joint(rig, pose, HEFT_JOINT_CHEST), local);
}

// The body holds a gun high, which keeps its shoulders out of sight, and is then moved whole so
// that its right palm is on the real one.
heft_status heft_pose_on_gun(const heft_rig *rig, heft_transform gun, heft_pose *pose,
                             float *size) {
    heft_status status = pose && size ? heft_check_rig(rig) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_transforms(&gun, 1);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const heft_pose rest = heft_pose_rest(rig);
    const float arm = heft_limb_length(rig, HEFT_JOINT_RIGHT_UPPER_ARM);
    const heft_vec3 shoulder = heft_body_joint(rig, &rest, HEFT_JOINT_RIGHT_UPPER_ARM).position;
    const heft_vec3 held = {0.5f * shoulder.x, shoulder.y + 0.42f * arm, -0.62f * arm};
    heft_animator animator;
    status = heft_animator_init(
        &animator, rig, &(heft_motion){.stance = HEFT_WEAPON_GUN, .gun = heft_transform_at(held)});
    if (status == HEFT_OK) {
        const heft_transform palm = heft_pose_grip(rig, &animator.pose, HEFT_RIGHT);
        *pose = animator.pose;
        pose->root = heft_transform_multiply(gun, heft_transform_relative(palm, pose->root));
        *size = SOCKET_THICKEST_HAND / heft_max(rig->hand_thickness, SOCKET_THICKEST_HAND);
    }
    return status;
}
