#include "support/expect.h"

#include <heft/shake.h>

static heft_vec3 as_vector(heft_angles angles) {
    return heft_v3(angles.yaw, angles.pitch, angles.roll);
}

static heft_shake fresh(void) {
    heft_shake shake;
    assert_ok(heft_shake_init(&shake, 3));
    return shake;
}

static void run(heft_shake *shake, const heft_shake_def *def, uint32_t ticks, float dt) {
    for (uint32_t i = 0; i < ticks; i++) {
        assert_ok(heft_shake_step(shake, def, &(heft_context){.dt = dt}));
    }
}

// Something happens every 0.137 s, which is on no rate's tick. Samples are 1/6 s apart.
static void record(uint32_t hz, heft_vec3 *samples, uint32_t count) {
    const heft_shake_def def = heft_shake_default_def();
    heft_shake shake = fresh();
    for (uint32_t tick = 1, next = 1; tick <= count * hz / 6; tick++) {
        run(&shake, &def, 1, 1.0f / (float)hz);
        const float late = (float)((double)tick / hz - 0.137 * next);
        if (late >= 0) {
            assert_ok(heft_shake_jolt(&shake, &def, 0.05f, late));
            assert_ok(heft_shake_trauma(&shake, &def, next % 7 < 3 ? 0.6f : 0, late));
            assert_ok(heft_shake_push(&shake, &def, heft_v3(0.03f, -0.02f, 0.01f),
                                      (float)(next % 9), late));
            next++;
        }
        samples[(tick - 1) / (hz / 6)] = as_vector(shake.angles);
    }
}

static void one_seed_gives_the_same_angles_at_any_rate(void **state) {
    (void)state;
    static const uint32_t rates[] = {30, 144, 240};
    heft_vec3 first[360] = {0};
    heft_vec3 other[360] = {0};
    record(60, first, 360);
    assert_at_least(heft_length(first[100]), HEFT_DEGREE);
    for (int i = 0; i < 3; i++) {
        record(rates[i], other, 360);
        for (int sample = 0; sample < 360; sample++) {
            assert_near_point(other[sample], first[sample], 0.01f * HEFT_DEGREE);
        }
    }
}

static void a_jolt_is_a_view_chasing_a_decaying_target(void **state) {
    (void)state;
    static const float rates[][2] = {{14, 35}, {35, 14}, {20, 20}, {20, 20.01f}};
    for (int i = 0; i < 4; i++) {
        heft_shake_def def = heft_shake_default_def();
        def.jolt_decay = rates[i][0];
        def.snappiness = rates[i][1];
        double target = 0.1;
        double view = 0;
        for (int step = 0; step < 100000; step++) {
            view += (target - view) * (double)def.snappiness * 1e-6;
            target -= target * (double)def.jolt_decay * 1e-6;
        }
        heft_shake shake = fresh();
        assert_ok(heft_shake_jolt(&shake, &def, 0.1f, 0));
        run(&shake, &def, 6, 1.0f / 60);
        assert_near(heft_length(as_vector(shake.angles)), view, 5e-6);
    }
}

static void jolts_favour_no_axis_and_no_side(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    heft_vec3 mean = {0};
    heft_vec3 square = {0};
    for (uint32_t seed = 0; seed < 20000; seed++) {
        heft_shake shake;
        heft_shake_init(&shake, seed);
        heft_shake_jolt(&shake, &def, 0.1f, 0.02f);
        const heft_vec3 v = heft_normalize(as_vector(shake.angles));
        mean = heft_add_scaled(mean, v, 1.0f / 20000);
        square = heft_add_scaled(square, heft_v3(v.x * v.x, v.y * v.y, v.z * v.z), 3.0f / 20000);
    }
    assert_at_most(heft_length(mean), 0.02);
    assert_near_point(square, heft_v3(1, 1, 1), 0.03);
}

static void shakes_add_up_and_die_away(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    heft_shake shakes[4] = {fresh(), fresh(), fresh(), fresh()};
    for (int i = 0; i < 4; i++) {
        heft_shake_jolt(&shakes[i], &def, i == 0 || i == 3 ? 0.1f : 0, 0);
        heft_shake_trauma(&shakes[i], &def, i == 1 || i == 3 ? 0.7f : 0, 0);
        heft_shake_push(&shakes[i], &def, heft_v3(i >= 2 ? 0.1f : 0, 0, 0), 0, 0);
        run(&shakes[i], &def, 3, 1.0f / 60);
        assert_at_least(heft_length(as_vector(shakes[i].angles)), 1e-3);
    }
    const heft_vec3 sum =
        heft_add(heft_add(as_vector(shakes[0].angles), as_vector(shakes[1].angles)),
                 as_vector(shakes[2].angles));
    assert_near_point(as_vector(shakes[3].angles), sum, 1e-7);
    run(&shakes[3], &def, 120, 1.0f / 60);
    assert_at_most(heft_length(as_vector(shakes[3].angles)), 1e-5);
}

static void trauma_is_squared_and_stops_at_one(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    heft_shake half = fresh();
    heft_shake full = fresh();
    heft_shake_trauma(&half, &def, 0.5f, 0);
    heft_shake_trauma(&full, &def, 0.8f, 0);
    heft_shake_trauma(&full, &def, 0.8f, 0);
    assert_near_point(as_vector(full.angles), heft_scale(as_vector(half.angles), 4), 1e-7);
}

static void a_push_peaks_at_its_size_and_falls_off(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    for (int far = 0; far < 2; far++) {
        heft_shake shake = fresh();
        heft_shake_push(&shake, &def, heft_v3(0, -0.1f, 0), far ? def.falloff : 0, 0);
        float lowest = 0;
        for (int i = 0; i < 200; i++) {
            run(&shake, &def, 1, 0.001f);
            lowest = heft_min(lowest, shake.angles.pitch);
        }
        assert_near(lowest, far ? -0.05 : -0.1, 1e-4);
    }
}

static void a_catch_jolts_sideways_and_a_footstep_does_nothing(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    const heft_transform eye = heft_transform_at(heft_v3(0, 0, 0));
    heft_shake shake = fresh();
    heft_event event = {.type = HEFT_EVENT_FOOTSTEP, .strength = 1, .late = 0.03f};
    assert_ok(heft_shake_react(&shake, &def, &event, eye));
    assert_near(heft_length(as_vector(shake.angles)), 0, 0);
    event.type = HEFT_EVENT_CATCH;
    assert_ok(heft_shake_react(&shake, &def, &event, eye));
    assert_at_most(shake.angles.yaw, -HEFT_DEGREE);
    assert_near(shake.angles.pitch, 0, 0);
}

static void frames_between_ticks_follow_the_true_curve(void **state) {
    (void)state;
    const heft_shake_def def = heft_shake_default_def();
    heft_shake before = fresh();
    heft_shake_jolt(&before, &def, 0.1f, 0);
    heft_shake_trauma(&before, &def, 1, 0);
    heft_shake after = before;
    heft_shake middle = before;
    run(&after, &def, 1, 1.0f / 30);
    run(&middle, &def, 1, 1.0f / 120);
    assert_near_point(as_vector(heft_shake_between(&before, &after, &def, 0.25f)),
                      as_vector(middle.angles), 1e-6);
    heft_shake_jolt(&after, &def, 0.1f, 0.02f);
    assert_near_point(as_vector(heft_shake_between(&before, &after, &def, 0)),
                      as_vector(before.angles), 1e-6);
    assert_near_point(as_vector(heft_shake_between(&before, &after, &def, 1)),
                      as_vector(after.angles), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_the_same_angles_at_any_rate),
        cmocka_unit_test(a_jolt_is_a_view_chasing_a_decaying_target),
        cmocka_unit_test(jolts_favour_no_axis_and_no_side),
        cmocka_unit_test(shakes_add_up_and_die_away),
        cmocka_unit_test(trauma_is_squared_and_stops_at_one),
        cmocka_unit_test(a_push_peaks_at_its_size_and_falls_off),
        cmocka_unit_test(a_catch_jolts_sideways_and_a_footstep_does_nothing),
        cmocka_unit_test(frames_between_ticks_follow_the_true_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
