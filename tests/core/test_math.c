#include "support/draw.h"
#include "support/expect.h"

#include <heft/spring.h>

static void functions_agree_with_libm(void **state) {
    (void)state;
    heft_random random = heft_random_seed(1);
    for (int i = 0; i < 20000; i++) {
        const float x = heft_random_range(&random, -80, 80);
        const float y = heft_random_range(&random, -1, 1);
        assert_near(heft_sin(x), sin((double)x), 1e-7);
        assert_near(heft_cos(x), cos((double)x), 1e-7);
        assert_near(heft_atan2(y, x / 50), atan2((double)y, (double)(x / 50)), 2e-7);
        assert_near(heft_acos(y), acos((double)y), 2e-7);
        assert_near(heft_exp(x) / exp((double)x), 1, 1e-7);
        assert_near(heft_log(fabsf(x)), log(fabs((double)x)), 5e-7);
        assert_near(heft_wrap_angle(x), remainder((double)x, 2 * acos(-1)), 3e-7);
    }
}

static void functions_pass_nan_on_and_saturate(void **state) {
    (void)state;
    assert_true(isnan(heft_sin(NAN)) && isnan(heft_cos(INFINITY)) && isnan(heft_exp(NAN)));
    assert_true(isnan(heft_atan2(NAN, 1)) && isnan(heft_acos(NAN)) && isnan(heft_log(-1)));
    assert_true(isnan(heft_wrap_angle(INFINITY)) && isnan(heft_decay(NAN, 0, 1, 1)));
    assert_true(heft_exp(-INFINITY) == 0 && isinf(heft_exp(1e9f)) && heft_log(0) == -INFINITY);
    assert_true(heft_acos(2) == 0 && heft_atan2(0, 0) == 0 && heft_random_next(NULL) == 0);
    assert_between(heft_sin(3e38f), -1, 1);
}

static void yaw_turns_left_and_pitch_looks_up(void **state) {
    (void)state;
    assert_near_point(heft_direction(0, 0), heft_v3(0, 0, -1), 1e-6);
    assert_near_point(heft_direction(HEFT_PI / 2, 0), heft_v3(-1, 0, 0), 1e-6);
    assert_near_point(heft_direction(0, HEFT_PI / 2), heft_v3(0, 1, 0), 1e-6);
    const heft_quat q = heft_quat_from_angles((heft_angles){0.7f, -0.3f, 1.0f});
    const heft_angles back = heft_direction_angles(heft_rotate(q, heft_v3(0, 0, -1)));
    assert_near(back.yaw, 0.7, 1e-6);
    assert_near(back.pitch, -0.3, 1e-6);
}

static void rotations_reach_their_targets(void **state) {
    (void)state;
    heft_random random = heft_random_seed(2);
    for (int i = 0; i < 5000; i++) {
        const heft_vec3 a = heft_normalize(draw_vector(&random, 1));
        const heft_vec3 b = i % 10 ? heft_normalize(draw_vector(&random, 1)) : heft_scale(a, -1);
        assert_near_point(heft_rotate(heft_quat_between(a, b), a), b, 1e-5);
        const heft_quat look = heft_quat_look(a, b);
        assert_near_point(heft_rotate(look, heft_v3(0, 0, -1)), a, 1e-5);
        assert_near(heft_dot(heft_rotate(look, heft_v3(1, 0, 0)), b), 0, 1e-4);
        assert_near_point(heft_quat_to_vector(heft_quat_from_vector(a)), a, 1e-5);
        const heft_quat third =
            heft_quat_slerp(heft_quat_identity(), heft_quat_about(a, 3), 1.0f / 3);
        assert_near_point(heft_quat_to_vector(third), a, 1e-5);
        const heft_transform parent = {b, look};
        const heft_transform local = heft_transform_relative(parent, heft_transform_at(a));
        assert_near_point(heft_transform_multiply(parent, local).position, a, 1e-5);
    }
}

static void springs_match_a_fine_integration_at_any_step(void **state) {
    (void)state;
    for (int tenths = 0; tenths <= 10; tenths++) {
        const float damping = (float)tenths / 10;
        double value = 1;
        double velocity = -2;
        for (int i = 0; i < 500000; i++) {
            velocity += 1e-6 * (-144 * (value - 3) - 24 * damping * velocity);
            value += 1e-6 * velocity;
        }
        for (int steps = 1; steps <= 121; steps += 30) {
            heft_spring spring = {1, -2};
            for (int i = 0; i < steps; i++) {
                spring = heft_spring_advance(spring, 3, 12, damping, 0.5f / (float)steps);
            }
            assert_near(spring.value, value, 1e-4);
            assert_near(spring.velocity, velocity, 1e-3);
        }
    }
}

static void random_numbers_fill_their_range_evenly(void **state) {
    (void)state;
    heft_random random = heft_random_seed(0);
    int bins[10] = {0};
    for (int i = 0; i < 100000; i++) {
        bins[(int)heft_random_range(&random, 0, 10)]++;
    }
    for (int i = 0; i < 10; i++) {
        assert_near(bins[i], 10000, 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm),
        cmocka_unit_test(functions_pass_nan_on_and_saturate),
        cmocka_unit_test(yaw_turns_left_and_pitch_looks_up),
        cmocka_unit_test(rotations_reach_their_targets),
        cmocka_unit_test(springs_match_a_fine_integration_at_any_step),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
