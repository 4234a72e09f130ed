#include "support/expect.h"

#include <heft/pose.h>

static heft_vec3 facing_of(const heft_rig *rig, const heft_pose *pose, uint32_t joint) {
    return heft_rotate(heft_pose_joint(rig, pose, joint).rotation, heft_v3(0, 0, -1));
}

static void the_rest_pose_stands_on_the_origin(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    const heft_pose pose = heft_pose_rest(&rig);
    assert_near_point(heft_pose_sole(&rig, &pose, HEFT_LEFT).position, heft_v3(-0.1f, 0, -0.14f),
                      1e-6);
    const heft_transform grip = heft_pose_grip(&rig, &pose, HEFT_RIGHT);
    assert_near_point(grip.position, heft_v3(0.175f, 0.805f, 0), 1e-6);
    assert_near_point(heft_rotate(grip.rotation, heft_v3(0, 1, 0)), heft_v3(0, 0, -1), 1e-6);
    assert_near_point(heft_rotate(grip.rotation, heft_v3(0, 0, -1)), heft_v3(0, -1, 0), 1e-6);
    assert_string_equal(heft_joint_name(HEFT_JOINT_RIGHT_UPPER_ARM), "right_upper_arm");
}

static void a_layer_keeps_its_aim_while_the_hips_turn(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    heft_pose legs = heft_pose_rest(&rig);
    heft_pose upper = legs;
    legs.rotations[HEFT_JOINT_HIPS] = heft_quat_from_yaw(1);
    upper.rotations[HEFT_JOINT_CHEST] = heft_quat_from_yaw(-0.4f);
    upper.rotations[HEFT_JOINT_LEFT_THIGH] = heft_quat_from_yaw(2);
    heft_pose half = legs;
    assert_ok(heft_pose_layer(&legs, &upper, 1));
    assert_near_point(facing_of(&rig, &legs, HEFT_JOINT_HEAD), heft_direction(-0.4f, 0), 1e-5);
    assert_near_point(facing_of(&rig, &legs, HEFT_JOINT_SPINE), heft_direction(0.5f, 0), 1e-5);
    assert_near_point(facing_of(&rig, &legs, HEFT_JOINT_LEFT_FOOT), heft_direction(1, 0), 1e-5);
    assert_ok(heft_pose_blend(&half, &upper, 0.5f));
    assert_near_point(facing_of(&rig, &half, HEFT_JOINT_CHEST), heft_direction(0.3f, 0), 1e-5);
}

static void an_arm_reaches_a_grip_in_the_world(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    for (uint32_t side = 0; side < 2; side++) {
        heft_pose pose = heft_pose_rest(&rig);
        pose.root = (heft_transform){{5, 1, 2}, heft_quat_from_yaw(2)};
        const heft_transform grip = heft_transform_multiply(
            pose.root, (heft_transform){{0.05f, 1.3f, -0.45f}, heft_quat_from_yaw(0.3f)});
        assert_ok(heft_pose_reach(&rig, &pose, side, grip));
        const heft_transform reached = heft_pose_grip(&rig, &pose, side);
        assert_near_point(reached.position, grip.position, 1e-4);
        assert_near_point(heft_rotate(reached.rotation, heft_v3(1, 1, 0)),
                          heft_rotate(grip.rotation, heft_v3(1, 1, 0)), 1e-4);
    }
}

// The head turns one way at 2 rad/s, and at 0.5 s switches to an animation that is 1 rad off.
static float blended_head_yaw(int hz, float until) {
    const heft_rig rig = heft_rig_default();
    heft_pose pose = heft_pose_rest(&rig);
    heft_blender blender;
    assert_ok(heft_blender_init(&blender, &pose));
    for (int tick = 1; tick <= (int)lroundf(until * (float)hz); tick++) {
        const float time = (float)tick / (float)hz;
        pose = heft_pose_rest(&rig);
        pose.rotations[HEFT_JOINT_HEAD] =
            heft_quat_from_yaw(2 * tick < hz ? 2 * time : 0.5f - time);
        assert_ok(heft_blender_step(&blender, &pose, 2 * tick == hz ? HEFT_JOINTS_UPPER : 0, 0.3f,
                                    1.0f / (float)hz));
    }
    return heft_direction_angles(facing_of(&rig, &pose, HEFT_JOINT_HEAD)).yaw;
}

static void a_blend_keeps_its_speed_and_settles(void **state) {
    (void)state;
    assert_near(blended_head_yaw(240, 0.5f), 1, 1e-4);
    assert_near((blended_head_yaw(240, 0.5f + 1.0f / 240) - 1) * 240, 2, 0.8);
    assert_near(blended_head_yaw(240, 0.8f), -0.3, 0.06);
    assert_near(blended_head_yaw(240, 2), -1.5, 1e-4);
    assert_near(blended_head_yaw(30, 0.6f), blended_head_yaw(240, 0.6f), 1e-3);
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    const heft_pose rest = heft_pose_rest(&rig);
    heft_pose pose = rest;
    heft_pose broken = rest;
    broken.hips.x = NAN;
    heft_blender blender = {0};
    assert_int_equal(heft_pose_blend(NULL, &rest, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_pose_blend(&pose, &broken, 1), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_pose_blend(&pose, &(heft_pose){0}, 1), HEFT_ERROR_RANGE);
    assert_int_equal(heft_pose_layer(&pose, NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_pose_layer(&pose, &rest, INFINITY), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_pose_layer(&pose, &rest, 2), HEFT_ERROR_RANGE);
    assert_int_equal(heft_pose_reach(NULL, &pose, 0, rest.root), HEFT_ERROR_NULL);
    assert_int_equal(heft_pose_reach(&(heft_rig){0}, &pose, 0, rest.root), HEFT_ERROR_RANGE);
    assert_int_equal(heft_pose_reach(&rig, &pose, 2, rest.root), HEFT_ERROR_RANGE);
    assert_int_equal(heft_pose_reach(&rig, &pose, 0, heft_transform_at(broken.hips)),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_blender_init(NULL, &rest), HEFT_ERROR_NULL);
    assert_int_equal(heft_blender_init(&blender, &broken), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_blender_step(&blender, &pose, 0, 1, 0.1f), HEFT_ERROR_STATE);
    assert_ok(heft_blender_init(&blender, &rest));
    const heft_blender kept = blender;
    assert_int_equal(heft_blender_step(&blender, NULL, 0, 1, 0.1f), HEFT_ERROR_NULL);
    assert_int_equal(heft_blender_step(&blender, &pose, 0, INFINITY, 0.1f), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_blender_step(&blender, &pose, 0, 0, 0.1f), HEFT_ERROR_RANGE);
    assert_int_equal(heft_blender_step(&blender, &pose, 0, 1, NAN), HEFT_ERROR_DT);
    assert_memory_equal(&blender, &kept, sizeof kept);
    assert_memory_equal(&pose, &rest, sizeof rest);
    assert_true(heft_pose_joint(&rig, &pose, HEFT_JOINT_COUNT).rotation.w == 1 &&
                heft_pose_grip(NULL, &pose, 0).position.y == 0);
    assert_true(heft_pose_sole(&rig, &pose, 2).position.z == 0 && heft_pose_rest(NULL).hips.y == 0);
    assert_string_equal(heft_joint_name(99), "unknown");
}

static void frames_pass_bad_numbers_on(void **state) {
    (void)state;
    heft_transform (*const frames[])(const heft_rig *, const heft_pose *,
                                     uint32_t) = {heft_pose_joint, heft_pose_grip, heft_pose_sole};
    const float bad[] = {NAN, INFINITY};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        heft_rig rig = heft_rig_default();
        heft_pose turned = heft_pose_rest(&rig);
        turned.rotations[HEFT_JOINT_HIPS].x = bad[i];
        rig.offsets[HEFT_JOINT_HIPS].y = bad[i];
        const heft_pose lost = heft_pose_rest(&rig);
        assert_true(!isfinite(lost.hips.y));
        for (size_t k = 0; k < sizeof frames / sizeof *frames; k++) {
            assert_true(!isfinite(heft_length(frames[k](&rig, &lost, 1).position)));
            assert_true(!isfinite(heft_length(frames[k](&rig, &turned, 1).position)));
            assert_near(frames[k](&rig, NULL, 1).rotation.w, 1, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rest_pose_stands_on_the_origin),
        cmocka_unit_test(a_layer_keeps_its_aim_while_the_hips_turn),
        cmocka_unit_test(an_arm_reaches_a_grip_in_the_world),
        cmocka_unit_test(a_blend_keeps_its_speed_and_settles),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(frames_pass_bad_numbers_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
