#include "support/draw.h"
#include "weapon/wielder.h"

static void a_level_shot_has_the_textbook_angle(void **state) {
    (void)state;
    heft_launch launch;
    assert_ok(heft_arc_solve(heft_v3(0, 0, 0), heft_v3(0, 0, -40), 60, 9.81f, 1, &launch));
    assert_true(launch.reaches);
    assert_near(heft_direction_angles(launch.arc.velocity).pitch, 0.5 * asin(9.81 * 40 / 3600),
                1e-6);
}

static void a_launch_reaches_or_falls_short_within_the_loft(void **state) {
    (void)state;
    heft_random random = heft_random_seed(1);
    uint32_t reached = 0;
    for (int i = 0; i < 20000; i++) {
        const heft_vec3 from = draw_vector(&random, 30);
        const heft_vec3 to = i % 10 ? draw_vector(&random, 30) : heft_v3(from.x, 0, from.z);
        const float speed = heft_random_range(&random, 5, 60);
        const float loft = heft_random_range(&random, 0, 0.8f);
        heft_launch launch;
        assert_ok(heft_arc_solve(from, to, speed, 9.81f, loft, &launch));
        assert_near(heft_length(launch.arc.velocity), speed, 1e-3);
        const heft_quat turn = heft_quat_between(heft_subtract(to, from), launch.arc.velocity);
        assert_at_most(angle_between(turn, heft_quat_identity()), loft + 1e-3f);
        const heft_vec3 end = heft_arc_point(launch.arc, launch.time);
        if (launch.reaches) {
            assert_near_point(end, to, 1e-3);
        } else {
            assert_at_most(end.y, to.y + 1e-3f);
        }
        reached += launch.reaches;
    }
    assert_between(reached, 5000, 18000);
}

static void tracing_in_parts_meets_what_tracing_at_once_does(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id floor = scene_floor(s);
        const heft_arc arc = {
            {0, 5, 0}, {10, 0, 0}, 10}; // lands after exactly 1 s, between two chords
        heft_arc_end whole;
        assert_ok(heft_arc_trace(arc, 0, 5, &s->context, &whole));
        assert_true(whole.met && whole.hit.body == floor);
        assert_near(whole.time, 1, 1e-4);
        assert_near_point(whole.point, heft_v3(10, 0, 0), 1e-3);
        heft_arc_end part = {0};
        while (!part.met && scene_run_until(s, 2)) {
            assert_ok(heft_arc_trace(arc, part.time, scene_time(s), &s->context, &part));
        }
        assert_near_point(part.point, whole.point, 1e-3);
    }
}

static void any_launch_can_be_traced_for_its_whole_time(void **state) {
    (void)state;
    for (int metres = 59; metres <= 61; metres += 2) {
        heft_launch launch;
        assert_ok(heft_arc_solve(heft_v3(0, 0, 0), heft_v3((float)metres, 0, 0), 1, 0, 1, &launch));
        assert_int_equal(launch.reaches, metres == 59);
        assert_near_point(launch.arc.velocity, heft_v3(1, 0, 0), 1e-6);
        heft_arc_end end;
        assert_ok(heft_arc_trace(launch.arc, 0, launch.time, &(heft_context){0}, &end));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_shot_has_the_textbook_angle),
        cmocka_unit_test(a_launch_reaches_or_falls_short_within_the_loft),
        cmocka_unit_test(tracing_in_parts_meets_what_tracing_at_once_does),
        cmocka_unit_test(any_launch_can_be_traced_for_its_whole_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
