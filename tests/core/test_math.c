#include "support/draw.h"
#include "support/expect.h"

#include <heft/spring.h>
#include <heft/world.h>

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

static bool is_finite_quat(heft_quat q) {
    return isfinite(q.x + q.y + q.z + q.w);
}

static bool is_finite_transform(heft_transform t) {
    return isfinite(heft_length(t.position)) && is_finite_quat(t.rotation);
}

static void expect_passed_on(float bad) {
    const heft_vec3 v = {bad, 0, 0};
    const heft_vec3 up = {0, 1, 0};
    const heft_quat q = {bad, 0, 0, 1};
    const heft_quat none = heft_quat_identity();
    const heft_quat turns[] = {heft_quat_normalize(q),
                               heft_quat_about(v, 1),
                               heft_quat_about(up, bad),
                               heft_quat_from_angles((heft_angles){0, bad, 0}),
                               heft_quat_from_yaw(bad),
                               heft_quat_look(v, up),
                               heft_quat_look(up, v),
                               heft_quat_between(v, up),
                               heft_quat_between(up, v),
                               heft_quat_from_vector(v),
                               heft_quat_slerp(q, none, 0.5f),
                               heft_quat_slerp(none, q, 0.5f),
                               heft_quat_slerp(none, heft_quat_from_yaw(1), bad)};
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        assert_false(is_finite_quat(turns[i]));
    }
    const heft_transform good = heft_transform_at(up);
    const heft_transform spoilt[] = {{v, none}, {up, q}};
    for (size_t i = 0; i < sizeof spoilt / sizeof *spoilt; i++) {
        assert_false(is_finite_transform(heft_transform_relative(spoilt[i], good)));
        assert_false(is_finite_transform(heft_transform_relative(good, spoilt[i])));
        assert_false(is_finite_transform(heft_transform_blend(good, spoilt[i], 0.5f)));
    }
    assert_false(is_finite_transform(heft_transform_blend(good, good, bad)));
    assert_true(isnan(heft_length(heft_quat_to_vector(q))));
    assert_true(isnan(heft_length(heft_direction(bad, 0))) && isnan(heft_direction(0, bad).y));
}

static void rotations_pass_bad_numbers_on(void **state) {
    (void)state;
    expect_passed_on(NAN);
    expect_passed_on(INFINITY);
    assert_true(isnan(heft_direction_angles(heft_v3(NAN, 0, 0)).yaw));
    assert_near(heft_direction_angles(heft_v3(-INFINITY, 0, 0)).yaw, HEFT_PI / 2, 1e-6);
}

static void zero_and_long_arguments_still_give_rotations(void **state) {
    (void)state;
    const heft_vec3 zero = {0};
    const heft_quat none = heft_quat_identity();
    const heft_quat turns[] = {heft_quat_normalize((heft_quat){0}),
                               heft_quat_normalize((heft_quat){0, 0, 0, 1e9f}),
                               heft_quat_look(zero, zero),
                               heft_quat_look(heft_v3(0, 0, -1e9f), heft_v3(0, 1e9f, 0)),
                               heft_quat_between(zero, heft_v3(1, 0, 0)),
                               heft_quat_from_vector(zero)};
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        assert_near(turns[i].w, 1, 1e-6);
    }
    assert_near(heft_quat_normalize((heft_quat){3, 0, 0, 4}).x, 0.6, 1e-7);
    assert_near_point(heft_quat_to_vector((heft_quat){0}), zero, 0);
    assert_near(heft_direction_angles(zero).pitch, 0, 0);
    assert_near(heft_length(heft_direction(1e30f, -1e30f)), 1, 1e-6);

    const heft_transform end = {{4, 0, 0}, heft_quat_from_yaw(1)};
    const heft_transform part = heft_transform_blend(heft_transform_at(zero), end, 0.25f);
    assert_near_point(part.position, heft_v3(1, 0, 0), 0);
    assert_near(angle_between(part.rotation, none), 0.25, 1e-6);
    assert_near(angle_between(heft_quat_slerp(none, end.rotation, 2), none), 2, 1e-6);
}

static void eases_springs_and_ranges_take_any_number(void **state) {
    (void)state;
    assert_true(heft_ease(-INFINITY) == 0 && heft_ease(INFINITY) == 1 && isnan(heft_ease(NAN)));
    assert_near(heft_ease(0.25f), 0.15625, 0);

    const heft_spring spring = {1, 2};
    assert_true(isnan(heft_spring_advance((heft_spring){1, NAN}, 0, 9, 1, 0.1f).value));
    assert_true(isnan(heft_spring_advance(spring, 0, 9, NAN, 0.1f).value));
    assert_true(isnan(heft_spring_advance(spring, 0, 9, 1, NAN).value));
    assert_true(!isfinite(heft_spring_advance(spring, INFINITY, 9, 1, 0.1f).value));
    assert_true(!isfinite(heft_spring_advance(spring, 0, INFINITY, 1, 0.1f).value));
    assert_near(heft_spring_advance(spring, 0, 9, 50, 0.1f).value,
                heft_spring_advance(spring, 0, 9, 1, 0.1f).value, 0);
    assert_near(heft_spring_advance(spring, 0, 0, 1, 0.5f).value, 2, 0);
    assert_near(heft_spring_advance(spring, 3, 9, 0.5f, 1e9f).value, 3, 0);

    heft_random random = heft_random_seed(1);
    assert_near(heft_random_range(NULL, 2, 5), 2, 0);
    assert_between(heft_random_range(&random, 5, 2), 2, 5);
    assert_true(isnan(heft_random_range(&random, NAN, 1)));
    assert_true(!isfinite(heft_random_range(&random, 0, INFINITY)));
}

static void a_query_skips_by_its_list_and_its_flags(void **state) {
    (void)state;
    heft_query query = {.ignore = {4, 5}, .ignore_count = 1};
    assert_true(heft_query_skips(&query, 4, 0) && !heft_query_skips(&query, 5, UINT32_MAX));
    query.ignore_count = UINT32_MAX;
    assert_true(heft_query_skips(&query, 5, 0) && !heft_query_skips(&query, UINT32_MAX, 0));
    query = (heft_query){.skip_flags = HEFT_BODY_DEBRIS,
                         .need_flags = HEFT_BODY_SOFT | HEFT_BODY_BREAKABLE};
    assert_false(heft_query_skips(&query, 1, query.need_flags));
    assert_true(heft_query_skips(&query, 1, HEFT_BODY_SOFT));
    assert_true(heft_query_skips(&query, 1, query.need_flags | HEFT_BODY_DEBRIS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm),
        cmocka_unit_test(functions_pass_nan_on_and_saturate),
        cmocka_unit_test(yaw_turns_left_and_pitch_looks_up),
        cmocka_unit_test(rotations_reach_their_targets),
        cmocka_unit_test(springs_match_a_fine_integration_at_any_step),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
        cmocka_unit_test(rotations_pass_bad_numbers_on),
        cmocka_unit_test(zero_and_long_arguments_still_give_rotations),
        cmocka_unit_test(eases_springs_and_ranges_take_any_number),
        cmocka_unit_test(a_query_skips_by_its_list_and_its_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
