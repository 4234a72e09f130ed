// Ivy, nets and ladders.
#include "walker.h"

#define TOP 5.0f // m, of the wall, whose face is at z = -1

typedef enum kind {
    IVY,
    LADDER,
    NET,
    LEANING_LADDER,
    KIND_COUNT
} kind;

static heft_body_id add_part(scene *s, heft_vec3 size, heft_vec3 centre) {
    return scene_tagged_box(s, size, heft_transform_at(centre), 0, HEFT_BODY_SURFACE);
}

// Bars a little off the wall, which lean out toward their foot by `lean` radians.
static void add_grid(scene *s, float width, int uprights, float lean) {
    const heft_transform frame = {heft_v3(0, TOP, -0.93f),
                                  heft_quat_from_angles((heft_angles){0, -lean, 0})};
    for (int i = 0; i < uprights; i++) {
        const heft_vec3 at = heft_v3(width * ((float)i / (float)(uprights - 1) - 0.5f), -2.7f, 0);
        scene_tagged_box(s, heft_v3(0.05f, 5.4f, 0.07f),
                         heft_transform_multiply(frame, heft_transform_at(at)), 0,
                         HEFT_BODY_SURFACE);
    }
    for (int i = 0; i < 16; i++) {
        const heft_vec3 at = heft_v3(0, -0.1f - 0.33f * (float)i, 0);
        scene_tagged_box(s, heft_v3(width, 0.03f, 0.03f),
                         heft_transform_multiply(frame, heft_transform_at(at)), 0,
                         HEFT_BODY_SURFACE);
    }
}

static walker before_wall(scene *s, heft_vec3 feet) {
    scene_clear(s);
    scene_floor(s);
    add_block(s, -1, heft_v3(12, TOP, 4));
    walker w = walker_make(s, feet, 0);
    walker_use_preset(&w, HEFT_PRESET_ACTION);
    return w;
}

static walker before_surface(scene *s, kind which, heft_vec3 feet) {
    walker w = before_wall(s, feet);
    if (which == IVY) {
        add_part(s, heft_v3(4, TOP, 0.1f), heft_v3(0, TOP / 2, -1));
    } else {
        add_grid(s, which == NET ? 4 : 0.5f, which == NET ? 13 : 2,
                 which == LEANING_LADDER ? 0.25f : 0);
    }
    return w;
}

static walker mounted(scene *s, kind which) {
    walker w = before_surface(s, which, NOWHERE);
    walker_jump(&w, NOWHERE, 0.5f);
    assert_int_equal(w.climb.phase, HEFT_CLIMB_SURFACE);
    return w;
}

static void walking_into_one_climbs_it_to_the_top(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (kind which = IVY; which < KIND_COUNT; which++) {
            walker w = before_surface(s, which, heft_v3(0.5f, 0, 1.5f));
            w.input.stick.y = 1;
            w.input.motor.move = heft_direction(0.2f, 0);
            while (!scene_count(s, HEFT_EVENT_CLIMBED) && walker_tick_until(&w, 6)) {
                assert_true(w.climb.phase != HEFT_CLIMB_SURFACE || fabsf(w.motor.yaw) < 0.15f);
            }
            assert_true(SAW(w, HEFT_CLIMB_SURFACE) && w.air_ticks == 0);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 0);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_near(w.motor.feet.y, TOP, 0.002);
        }
    }
}

static void it_goes_every_way_at_its_speed_hand_over_hand(void **state) {
    (void)state;
    static const heft_vec2 sticks[] = {{0, 1}, {1, 0}, {-0.6f, 0.8f}, {-0.5f, 0}, {0, -1}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (kind which = IVY; which <= NET; which += NET) {
            walker w = mounted(s, which);
            for (size_t i = 0; i < COUNT_OF(sticks); i++) {
                const heft_vec3 goal =
                    heft_add_scaled(w.motor.feet, heft_v3(sticks[i].x, sticks[i].y, 0), 1.2f);
                w.input.stick = sticks[i];
                for (const float until = scene_time(s) + 1; walker_tick_until(&w, until);) {
                    const heft_vec3 chest = heft_add(w.motor.feet, heft_v3(0, 1.5f, 0));
                    assert_at_most(heft_distance(w.climb.holds[HEFT_LEFT].point, chest), 0.85);
                    assert_at_most(heft_distance(w.climb.holds[HEFT_RIGHT].point, chest), 0.85);
                }
                assert_near_point(w.motor.feet, goal, which == IVY ? 0.08 : 0.15);
            }
            for (uint32_t i = 0; i < 4; i++) {
                assert_int_equal(scene_event(s, HEFT_EVENT_HAND_PLANT, i)->detail, (i + 1) % 2);
            }
        }
    }
}

static void it_stops_at_the_sides_and_steps_off_at_the_bottom(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (kind which = IVY; which <= NET; which++) {
            walker w = mounted(s, which);
            walker_hold(&w, 1, 0, false, 2);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_SURFACE);
            assert_between(w.motor.feet.x, which == LADDER ? 0 : 1.75,
                           which == LADDER ? 0.15 : 1.92);
            const float low = w.motor.feet.y;
            walker_hold(&w, 0.7f, 0.7f, false, 0.5f);
            assert_at_least(w.motor.feet.y, low + 0.4f);
            walker_hold(&w, 0, -1, false, 1.5f);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_int_equal(scene_count(s, HEFT_EVENT_LET_GO), 1);
        }
    }
}

static void it_is_caught_in_the_air_and_left_by_a_jump(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (kind which = IVY; which <= NET; which++) {
            walker w = before_surface(s, which, heft_v3(0, 2.5f, 0.1f));
            walker_run(&w, AHEAD, 0.8f);
            assert_int_equal(w.climb.phase, HEFT_CLIMB_SURFACE);
            assert_at_least(w.lowest, 0.5);
            walker_hold(&w, 0, 0, true, 1.5f);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 1);
            assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
            assert_at_least(w.motor.feet.z, -0.4);
        }
    }
}

static void it_gets_on_from_a_ledge_and_off_to_one(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = before_wall(s, NOWHERE);
        scene_box(s, heft_v3(2, 0.15f, 0.2f), heft_v3(0, 2.6f, -0.9f));
        add_part(s, heft_v3(2, 3, 0.1f), heft_v3(2, 3.5f, -1));
        walker_jump(&w, NOWHERE, 0.5f);
        walker_hold(&w, 1, 0, false, 1.5f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_SURFACE);
        walker_hold(&w, -1, 0, false, 1.8f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        assert_near(w.motor.yaw, 0, 0.001);

        // Over the edge above it, and down.
        w = before_surface(s, LADDER, heft_v3(0, TOP, -2));
        w.input.motor.crouch = 1;
        walker_run(&w, BEHIND, 1.5f);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_HANG);
        walker_hold(&w, 0, -1, false, 1);
        assert_int_equal(w.climb.phase, HEFT_CLIMB_SURFACE);
        walker_hold(&w, 0, -1, false, 2.5f);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
        assert_at_most(scene_event(s, HEFT_EVENT_LET_GO, 0)->point.y, 2.05);
    }
}

static void it_hops_between_surfaces_and_ledges(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = mounted(s, LADDER);
        const heft_body_id ivy = add_part(s, heft_v3(1, 3, 0.1f), heft_v3(2, 2, -1));
        const heft_body_id hold = scene_box(s, heft_v3(1, 0.2f, 0.2f), heft_v3(4, 2.3f, -0.9f));
        walker_hold(&w, 1, 0, true, 1);
        assert_true(w.climb.phase == HEFT_CLIMB_SURFACE && w.climb.body == ivy);
        walker_hold(&w, 1, 0, true, 0.1f);
        walker_hold(&w, 0, 0, false, 1);
        assert_true(w.climb.phase == HEFT_CLIMB_HANG && w.climb.body == hold);
        walker_hold(&w, -1, 0, true, 1);
        assert_true(w.climb.phase == HEFT_CLIMB_SURFACE && w.climb.body == ivy);
    }
}

static void it_rides_one_that_moves_and_falls_when_that_goes(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        scene_floor(s);
        walker w = walker_make(s, NOWHERE, 0);
        walker_use_preset(&w, HEFT_PRESET_ACTION);
        const heft_vec3 at = heft_v3(0, 4, -2);
        w.platform =
            (walker_platform){add_part(s, heft_v3(4, 8, 2), at), at, heft_v3(1, 0, 0), 0.5f, 0};
        walker_jump(&w, NOWHERE, 0.5f);
        walker_hold(&w, 0, 1, false, 2);
        assert_near(w.motor.feet.y, 2.9, 0.02);
        assert_near(w.motor.yaw, 1.25, 0.01);
        scene_remove(s, w.platform.body);
        w.platform.body = 0;
        walker_run(&w, NOWHERE, 1);
        assert_int_equal(w.motor.mode, HEFT_MOTOR_GROUND);
    }
}

static void by_default_a_surface_is_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        walker w = before_surface(s, IVY, NOWHERE);
        walker_use_preset(&w, HEFT_PRESET_DEFAULT);
        walker_jump(&w, AHEAD, 2);
        assert_int_equal(w.phases, 1u << HEFT_CLIMB_NONE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_into_one_climbs_it_to_the_top),
        cmocka_unit_test(it_goes_every_way_at_its_speed_hand_over_hand),
        cmocka_unit_test(it_stops_at_the_sides_and_steps_off_at_the_bottom),
        cmocka_unit_test(it_is_caught_in_the_air_and_left_by_a_jump),
        cmocka_unit_test(it_gets_on_from_a_ledge_and_off_to_one),
        cmocka_unit_test(it_hops_between_surfaces_and_ledges),
        cmocka_unit_test(it_rides_one_that_moves_and_falls_when_that_goes),
        cmocka_unit_test(by_default_a_surface_is_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
