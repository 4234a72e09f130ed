// Where weapons sit on the body, and hands on a gun.
#include "support/expect.h"

#include <heft/socket.h>

static void stowed_weapons_ride_the_back(void **state) {
    (void)state;
    heft_rig rig = heft_rig_default();
    heft_pose pose = heft_pose_rest(&rig);
    const heft_transform bent = {{5, 1, 2}, heft_quat_from_yaw(2)};
    for (uint32_t socket = HEFT_SOCKET_AXE; socket <= HEFT_SOCKET_QUIVER; socket++) {
        rig.back = 0.1f + 0.1f * (float)socket;
        pose.root = heft_transform_at(heft_v3(0, 0, 0));
        const heft_vec3 upright = heft_pose_socket(&rig, &pose, socket).position;
        assert_between(upright.z - rig.back, 0.02, 0.15);
        assert_between(upright.y, 0.9, 1.4);
        pose.root = bent;
        assert_near_point(heft_pose_socket(&rig, &pose, socket).position,
                          heft_transform_point(bent, upright), 1e-5);
    }
}

static void first_person_hands_are_on_the_gun(void **state) {
    (void)state;
    heft_rig rig = heft_rig_default();
    rig.hand_thickness = 0.18f;
    const heft_transform gun = {{3, 7, -2}, heft_quat_from_angles((heft_angles){1, 0.8f, 0})};
    heft_pose pose;
    float size = 0;
    assert_ok(heft_pose_on_gun(&rig, gun, &pose, &size));
    assert_near_point(heft_pose_grip(&rig, &pose, HEFT_RIGHT).position, gun.position, 1e-4);
    assert_near_point(heft_pose_grip(&rig, &pose, HEFT_LEFT).position, gun.position, 0.35);
    assert_near(size, 0.5, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stowed_weapons_ride_the_back),
        cmocka_unit_test(first_person_hands_are_on_the_gun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
