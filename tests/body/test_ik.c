#include "support/draw.h"
#include "support/expect.h"

#include <heft/ik.h>
#include <string.h>

static void make_arm(heft_transform limb[3]) {
    limb[0] = heft_transform_at(heft_v3(0, 0, 0));
    limb[1] = heft_transform_at(heft_v3(0.3f, 0, 0.02f));
    limb[2] = heft_transform_at(heft_v3(0.58f, 0, 0));
}

// Each bone must still point at the next, whatever its axes are.
static void any_limb_reaches_and_keeps_its_bones(void **state) {
    (void)state;
    heft_random random = heft_random_seed(3);
    for (int i = 0; i < 2000; i++) {
        heft_transform limb[3];
        for (int j = 0; j < 3; j++) {
            limb[j].position = draw_vector(&random, 1);
            limb[j].rotation = heft_quat_from_vector(draw_vector(&random, 3));
        }
        if (i % 4 == 0) {
            limb[1].position = heft_lerp(limb[0].position, limb[2].position, 0.4f);
        }
        const heft_transform locals[] = {heft_transform_relative(limb[0], limb[1]),
                                         heft_transform_relative(limb[1], limb[2])};
        heft_ik_goal goal = {.target = i % 7 == 0 ? limb[0].position : draw_vector(&random, 2)};
        goal.pole = i % 3 == 0 ? heft_v3(0, 0, 0) : draw_vector(&random, 1);
        assert_ok(heft_ik_solve(limb, &goal, NULL, 0));

        assert_near_point(heft_transform_point(limb[0], locals[0].position), limb[1].position,
                          1e-4);
        assert_near_point(heft_transform_point(limb[1], locals[1].position), limb[2].position,
                          1e-4);
        const float a = heft_length(locals[0].position);
        const float b = heft_length(locals[1].position);
        const float wanted = heft_distance(goal.target, limb[0].position);
        assert_near(heft_distance(limb[2].position, goal.target),
                    fabsf(wanted - heft_clamp(wanted, fabsf(a - b), a + b)), 3e-3);
    }
}

static void the_elbow_points_at_the_pole(void **state) {
    (void)state;
    heft_transform limb[3];
    make_arm(limb);
    assert_ok(
        heft_ik_solve(limb, &(heft_ik_goal){.target = {0.4f, 0, 0}, .pole = {0, -1, 0}}, NULL, 0));
    assert_at_most(limb[1].position.y, -0.2);
    assert_near(limb[1].position.z, 0, 1e-5);
}

// Through the pole exactly, and just beside it; on the last pose, and on a fresh one each tick.
static void the_elbow_does_not_flip_at_the_pole(void **state) {
    (void)state;
    const float misses[] = {0, 1e-4f, -0.003f, 0.05f};
    for (int variant = 0; variant < 16; variant++) {
        heft_transform limb[3];
        heft_ik_memory memory = {0};
        heft_vec3 elbow = {0};
        make_arm(limb);
        for (int degree = 0; degree < 1080; degree++) {
            const float angle = (float)degree * HEFT_DEGREE;
            const float radius = variant & 8 ? 0.2f : 0.45f;
            const heft_ik_goal goal = {.target = {radius * heft_cos(angle),
                                                  -radius * heft_sin(angle), misses[variant % 4]},
                                       .pole = {0, -1, 0}};
            if (variant & 4) {
                make_arm(limb);
            }
            assert_ok(heft_ik_solve(limb, &goal, &memory, 1.0f / 60));
            assert_near_point(limb[2].position, goal.target, 1e-4);
            assert_near_point(limb[1].position, degree > 0 ? elbow : limb[1].position, 0.02);
            elbow = limb[1].position;
        }
    }
}

static float largest_elbow_step(float softness) {
    float largest = 0;
    heft_vec3 elbow = {0};
    for (int i = 0; i <= 400; i++) {
        heft_transform limb[3];
        make_arm(limb);
        assert_ok(heft_ik_solve(
            limb, &(heft_ik_goal){{0.4f + 0.001f * (float)i, 0, 0}, {0, -1, 0}, softness}, NULL,
            0));
        largest = i > 0 ? heft_max(largest, heft_distance(limb[1].position, elbow)) : 0;
        elbow = limb[1].position;
    }
    return largest;
}

static void a_soft_reach_does_not_snap_straight(void **state) {
    (void)state;
    assert_at_least(largest_elbow_step(0), 0.006);
    assert_at_most(largest_elbow_step(0.1f), 0.0015);
}

static void a_look_is_spread_over_the_chain(void **state) {
    (void)state;
    const float shares[] = {0.2f, 0.3f, 0.5f};
    const heft_vec3 ahead = {0, 0, -1};
    for (int limited = 0; limited < 2; limited++) {
        heft_transform chain[3];
        for (int i = 0; i < 3; i++) {
            chain[i] = heft_transform_at(heft_v3(0, 0.25f * (float)i, 0));
        }
        const float turn = limited ? 0.5f : 1.0f;
        assert_ok(
            heft_ik_look(chain, shares, 3,
                         &(heft_ik_look_goal){heft_direction(0, 1), ahead, limited ? turn : 0}));
        assert_near_point(heft_rotate(chain[0].rotation, ahead), heft_direction(0, 0.2f * turn),
                          1e-5);
        assert_near_point(heft_rotate(chain[1].rotation, ahead), heft_direction(0, 0.5f * turn),
                          1e-5);
        assert_near_point(heft_rotate(chain[2].rotation, ahead), heft_direction(0, turn), 1e-5);
        assert_near_point(chain[2].position, heft_transform_point(chain[1], heft_v3(0, 0.25f, 0)),
                          1e-5);
    }
}

static void no_hitch_leaves_a_weight_on(void **state) {
    (void)state;
    const float steps[] = {1.0f / 240, 1.0f / 60, 0.1f};
    for (int i = 0; i < 3; i++) {
        float level = 0;
        for (int tick = 0; tick < (int)lroundf(0.2f / steps[i]); tick++) {
            assert_at_most(level, 0.999);
            assert_ok(heft_weight_step(&level, true, 0.2f, steps[i]));
        }
        assert_true(level == 1.0f);
        assert_ok(heft_weight_step(&level, false, 0.2f, 5.0f));
        assert_true(level == 0.0f);
        assert_ok(heft_weight_step(&level, true, 0, steps[i]));
        assert_true(level == 1.0f);
    }
}

static void a_match_bends_only_its_window(void **state) {
    (void)state;
    const heft_match match = {.start = 0.2f,
                              .end = 0.8f,
                              .root = {{0, 0, -0.8f}, heft_quat_from_yaw(0.1f)},
                              .limb = {0.2f, 2, -0.3f},
                              .target = {1, 2.5f, -2},
                              .yaw = -0.7f};
    heft_vec3 last = {0};
    for (int i = 0; i <= 100; i++) {
        const float time = (float)i / 100;
        heft_transform root = {{0, 0, -time}, match.root.rotation};
        assert_ok(heft_match_root(&match, time, &root));
        assert_near_point(root.position, last, 0.06);
        if (i <= 20) {
            assert_near_point(root.position, heft_v3(0, 0, -time), 1e-6);
        } else if (i == 80) {
            assert_near_point(heft_transform_point(root, match.limb), match.target, 1e-5);
            assert_near_point(heft_rotate(root.rotation, heft_v3(0, 0, -1)),
                              heft_direction(match.yaw, 0), 1e-5);
        } else if (i > 80) {
            assert_near_point(heft_subtract(root.position, last),
                              heft_scale(heft_direction(-0.8f, 0), 0.01f), 1e-5);
        }
        last = root.position;
    }
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    heft_transform limb[3];
    heft_transform kept[3];
    make_arm(limb);
    make_arm(kept);
    heft_ik_memory memory = {0};
    float level = 0.5f;
    const float shares[] = {0.5f, 0.5f, NAN};
    const heft_match match = {.end = 1, .root = limb[0]};
    assert_int_equal(heft_ik_solve(NULL, &(heft_ik_goal){0}, NULL, 0), HEFT_ERROR_NULL);
    assert_int_equal(heft_ik_solve(limb, NULL, NULL, 0), HEFT_ERROR_NULL);
    assert_int_equal(heft_ik_solve(limb, &(heft_ik_goal){.target.x = NAN}, NULL, 0),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_ik_solve(limb, &(heft_ik_goal){.pole.y = INFINITY}, NULL, 0),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_ik_solve(limb, &(heft_ik_goal){.softness = 1}, NULL, 0),
                     HEFT_ERROR_RANGE);
    assert_int_equal(heft_ik_solve(limb, &(heft_ik_goal){0}, &memory, NAN), HEFT_ERROR_DT);
    assert_int_equal(
        heft_ik_solve((heft_transform[3]){limb[0], limb[0], limb[2]}, &(heft_ik_goal){0}, NULL, 0),
        HEFT_ERROR_RANGE);
    assert_int_equal(heft_ik_look(NULL, shares, 2, &(heft_ik_look_goal){0}), HEFT_ERROR_NULL);
    assert_int_equal(heft_ik_look(limb, shares, 2, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_ik_look(limb, NULL, 2, &(heft_ik_look_goal){0}), HEFT_ERROR_NULL);
    assert_int_equal(heft_ik_look(limb, shares, 3, &(heft_ik_look_goal){0}), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_ik_look(limb, shares, 2, &(heft_ik_look_goal){.direction.z = INFINITY}),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_ik_look(limb, shares, 0, &(heft_ik_look_goal){0}), HEFT_ERROR_RANGE);
    assert_int_equal(heft_weight_step(NULL, true, 1, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_weight_step(&level, true, NAN, 1), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_weight_step(&level, true, 1, INFINITY), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_weight_step(&level, true, 1, -1), HEFT_ERROR_RANGE);
    assert_int_equal(heft_match_root(NULL, 0, limb), HEFT_ERROR_NULL);
    assert_int_equal(heft_match_root(&match, NAN, limb), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_match_root(&(heft_match){.end = INFINITY}, 0, limb),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_match_root(&(heft_match){.root = limb[0]}, 0, limb), HEFT_ERROR_RANGE);
    assert_memory_equal(limb, kept, sizeof limb);
    assert_true(level == 0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_limb_reaches_and_keeps_its_bones),
        cmocka_unit_test(the_elbow_points_at_the_pole),
        cmocka_unit_test(the_elbow_does_not_flip_at_the_pole),
        cmocka_unit_test(a_soft_reach_does_not_snap_straight),
        cmocka_unit_test(a_look_is_spread_over_the_chain),
        cmocka_unit_test(no_hitch_leaves_a_weight_on),
        cmocka_unit_test(a_match_bends_only_its_window),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
