#include "walker.h"

#define SHOULDERS heft_v3(0, 1.5005f, 0)

static walker settled(scene *s) {
    scene_floor(s);
    walker w = walker_make(s, NOWHERE, 0);
    walker_run(&w, NOWHERE, 0.5f);
    return w;
}

static float boom_length(const walker *w) {
    return heft_distance(w->camera.eye, w->camera.pivot);
}

static void orbits_the_shoulders(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = settled(s);
        assert_near_point(w.camera.eye, heft_v3(0, 1.5f, 3.5f), 0.001);
        w.view.look = (heft_angles){90 * HEFT_DEGREE, -30 * HEFT_DEGREE, 0};
        walker_run(&w, NOWHERE, 0.001f);
        assert_near_point(w.camera.eye, heft_v3(3.0311f, 3.25f, 0), 0.001);
        assert_true(w.camera.reticle == 0 && w.camera.opacity == 1);
    }
}

static void aiming_eases_in_and_waits_after_a_throw(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = settled(s);
        w.view.mode = HEFT_CAMERA_AIM;
        walker_run(&w, NOWHERE, 1.0f / 6);
        assert_near(w.camera.reticle, 5.0 / 6, 1e-4);
        assert_near(w.camera.eye.z, 3.5 - 1.5 * 7 / 27, 0.001);
        walker_run(&w, NOWHERE, 2.0f / 6);
        assert_near_point(w.camera.eye, heft_v3(0.5f, 1.5f, 2), 0.001);

        w.view.mode = HEFT_CAMERA_FOLLOW;
        w.view.threw = 1;
        walker_run(&w, NOWHERE, 1);
        assert_near_point(w.camera.eye, heft_v3(0.5f, 1.5f, 2), 0.001);
        walker_run(&w, NOWHERE, 1.0f / 6);
        assert_near(w.camera.eye.z, 2 + 1.5 * 7 / 27, 0.001);
        walker_run(&w, NOWHERE, 2.0f / 6);
        assert_near_point(w.camera.eye, heft_v3(0, 1.5f, 3.5f), 0.001);
        assert_at_most(w.camera.reticle, 0);
    }
}

static void first_person_stays_in_the_head(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = settled(s);
        w.view.mode = HEFT_CAMERA_FIRST_PERSON;
        walker_run(&w, NOWHERE, 0.2f);
        w.input.motor.jump = 1;
        w.input.motor.move = AHEAD;
        while (walker_tick_until(&w, 2)) {
            assert_near_point(w.camera.eye, heft_add(w.motor.feet, heft_v3(0, 1.65f, 0)), 0.02);
        }
        assert_true(w.camera.opacity == 0 && w.camera.reticle == 1);
    }
}

static void a_wall_pulls_it_in_at_once_and_lets_it_out_slowly(void **state) {
    (void)state;
    static const float distances[] = {0.6f, 2, 3.4f};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = settled(s);
        for (size_t i = 0; i < COUNT_OF(distances); i++) {
            const float held = distances[i] - 0.295f;
            const heft_body_id wall = add_block(s, distances[i] + 0.1f, heft_v3(9, 9, 0.1f));
            walker_run(&w, NOWHERE, 0.001f);
            assert_near_point(w.camera.eye, heft_v3(0, 1.5f, held), 0.002);
            assert_near(w.camera.opacity, held < 0.5f ? 0 : 1, 0);
            walker_run(&w, NOWHERE, 0.2f);
            assert_at_most(heft_length(w.eye_moved), 1e-5);
            scene_remove(s, wall);
            walker_run(&w, NOWHERE, 1.0f / 6);
            assert_near(boom_length(&w), 3.5f - (3.5f - held) * 4 / 9, 0.002);
            walker_run(&w, NOWHERE, 2.0f / 6);
            assert_near(boom_length(&w), 3.5, 0.001);
        }
    }
}

static bool is_hidden(scene *s, heft_vec3 from, heft_vec3 to) {
    const heft_world *world = physics_queries(s->physics);
    const heft_query query = {0};
    heft_hit hit;
    return world->ray(world->user, from, heft_subtract(to, from), &query, &hit);
}

// The eye and the corners of the near plane are all on the character's side of every wall.
static void check_frame(const walker *w, const heft_camera *earlier, heft_camera_view_input frame) {
    heft_camera_view view;
    assert_ok(
        heft_camera_place(earlier, &w->camera, &w->camera_def, &frame, &w->scene->context, &view));
    assert_at_least(view.near_plane, 0.05);
    assert_false(is_hidden(w->scene, heft_add(w->motor.feet, SHOULDERS), view.eye));
    const float half = frame.field_of_view / 2;
    const float up = view.near_plane * heft_sin(half) / heft_cos(half);
    for (int i = 0; i < 8; i++) {
        const heft_angles shaken = {frame.look.yaw, frame.look.pitch, i < 4 ? 0 : 0.3f};
        const heft_vec3 corner =
            heft_v3((i & 1 ? up : -up) * frame.aspect, i & 2 ? up : -up, -view.near_plane);
        const heft_transform camera = {view.eye, heft_quat_from_angles(shaken)};
        assert_false(is_hidden(w->scene, view.eye, heft_transform_point(camera, corner)));
    }
}

static void the_near_plane_stays_out_of_a_corner(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (uint32_t mode = 0; mode <= HEFT_CAMERA_FIRST_PERSON; mode++) {
            scene_clear(s);
            walker w = settled(s);
            add_block(s, 4.5f, heft_v3(20, 4, 0.5f));
            scene_box(s, heft_v3(0.5f, 4, 20), heft_v3(4.25f, 2, 0));
            scene_box(s, heft_v3(20, 0.5f, 20), heft_v3(0, 2.1f, 0));
            w.view.mode = mode;
            w.input.motor.move = heft_v3(0.6f, 0, 0.8f);
            for (heft_camera earlier = w.camera; walker_tick_until(&w, 3); earlier = w.camera) {
                w.view.look = (heft_angles){0.6f, heft_sin(4 * scene_time(s)), 0};
                const float wide = (mode == HEFT_CAMERA_AIM ? 120.0f : 90.0f) * HEFT_DEGREE;
                check_frame(&w, &earlier,
                            (heft_camera_view_input){w.camera.look, 1, wide, 21.0f / 9});
            }
            assert_near_point(w.motor.feet, heft_v3(3.65f, 0, 3.65f), 0.002);
        }
    }
}

static void no_frame_of_a_flick_clips(void **state) {
    (void)state;
    const float rate = 720 * HEFT_DEGREE;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (uint32_t mode = 0; mode <= HEFT_CAMERA_AIM; mode++) {
            scene_clear(s);
            walker w = settled(s);
            scene_box(s, heft_v3(0.05f, 4, 30), heft_v3(0.4f, 2, 0));
            w.view.mode = mode;
            w.input.motor.move = AHEAD;
            int frame = 72;
            for (heft_camera earlier = w.camera; walker_tick_until(&w, 2); earlier = w.camera) {
                for (; (float)frame / 144 <= scene_time(s); frame++) {
                    const float time = (float)frame / 144;
                    const float blend = heft_max(1 - (scene_time(s) - time) * (float)s->hz, 0);
                    const heft_angles look = {rate * (time + s->context.dt), 0.1f, 0};
                    check_frame(&w, &earlier,
                                (heft_camera_view_input){look, blend, 1.2f, 16.0f / 9});
                }
                w.view.look = (heft_angles){rate * scene_time(s), 0.1f, 0};
            }
        }
    }
}

static void poles_debris_and_characters_cross_the_view(void **state) {
    (void)state;
    static const struct {
        heft_vec3 size;
        float z;
        uint32_t flags;
        bool pulls;
    } things[] = {{{0.2f, 6, 0.2f}, 0.6f, 0, false},
                  {{0.2f, 6, 0.2f}, 1.75f, 0, false},
                  {{0.2f, 6, 0.2f}, 3, 0, false},
                  {{3, 0.2f, 0.2f}, 2, 0, false},
                  {{1, 3, 1}, 2, HEFT_BODY_DEBRIS, false},
                  {{1, 3, 1}, 2, HEFT_BODY_CHARACTER, false},
                  {{1, 3, 0.2f}, 2, 0, true},
                  {{0.2f, 6, 0.2f}, 3.5f, 0, true}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (size_t i = 0; i < COUNT_OF(things); i++) {
            scene_clear(s);
            walker w = settled(s);
            const heft_vec3 at = heft_v3(-4, 1.5f, things[i].z);
            const heft_body_id body =
                scene_tagged_box(s, things[i].size, heft_transform_at(at), 0, things[i].flags);
            w.platform = (walker_platform){body, at, heft_v3(4, 0, 0), 0, 0};
            float shortest = 3.5f;
            while (walker_tick_until(&w, 1.5f)) {
                shortest = heft_min(shortest, boom_length(&w));
            }
            assert_between(shortest, things[i].pulls ? 1 : 3.499, things[i].pulls ? 3.15 : 3.501);
        }
    }
}

static void a_pole_does_not_hide_the_wall_behind_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (int gap = 0; gap < 8; gap++) {
            scene_clear(s);
            const float wall = 1.2f + 0.25f * (float)gap;
            add_block(s, 1.1f, heft_v3(0.2f, 5, 0.2f));
            add_block(s, wall + 0.02f, heft_v3(9, 5, 0.02f));
            const walker w = settled(s);
            assert_at_most(w.camera.eye.z, wall - 0.29f);
        }
    }
}

static void the_crosshair_meets_a_target(void **state) {
    (void)state;
    static const heft_vec3 targets[] = {{0, 0.5f, -8}, {-3, 6, 1}, {0.3f, 1.4f, -2}, {90, 0, 200}};
    FOR_EACH_SCENE(s, SCENE_ALL) {
        walker w = settled(s);
        scene_box(s, heft_v3(0.1f, 4, 1), heft_v3(0.5f, 2, -0.6f));
        w.view.mode = HEFT_CAMERA_AIM;
        w.view.has_target = 1;
        w.view.target = targets[0];
        w.input.motor.move = heft_scale(AHEAD, 0.1f);
        for (size_t i = 0; walker_tick_until(&w, 2); i++) {
            const heft_vec3 line = heft_subtract(w.view.target, w.camera.eye);
            const heft_vec3 look = heft_direction(w.camera.look.yaw, w.camera.look.pitch);
            assert_near_point(heft_normalize(line), look, 1e-5);
            w.view.target = targets[i / 8 % COUNT_OF(targets)];
        }
    }
}

static void a_lift_is_followed_with_no_lag(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        walker w = walker_make(s, NOWHERE, 0);
        const heft_vec3 at = heft_v3(0, -0.5f, 0);
        w.platform =
            (walker_platform){scene_box(s, heft_v3(3, 1, 3), at), at, heft_v3(0, 2, 0), 0, 0};
        walker_run(&w, NOWHERE, 1);
        assert_near(w.camera.eye.y, 3.5, 0.002);
    }
}

static void a_turn_keeps_within_the_pitch_limits(void **state) {
    (void)state;
    const heft_camera_def def = heft_camera_default_def();
    const heft_angles look = heft_camera_turn(&def, (heft_angles){3, 1, 0}, (heft_angles){1, 1, 1});
    assert_near(look.yaw, 4 - 2 * HEFT_PI, 1e-5);
    assert_near(look.pitch, 85 * HEFT_DEGREE, 1e-5);
    assert_near(heft_camera_turn(NULL, look, look).pitch, 170 * HEFT_DEGREE, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orbits_the_shoulders),
        cmocka_unit_test(aiming_eases_in_and_waits_after_a_throw),
        cmocka_unit_test(first_person_stays_in_the_head),
        cmocka_unit_test(a_wall_pulls_it_in_at_once_and_lets_it_out_slowly),
        cmocka_unit_test(the_near_plane_stays_out_of_a_corner),
        cmocka_unit_test(no_frame_of_a_flick_clips),
        cmocka_unit_test(poles_debris_and_characters_cross_the_view),
        cmocka_unit_test(a_pole_does_not_hide_the_wall_behind_it),
        cmocka_unit_test(the_crosshair_meets_a_target),
        cmocka_unit_test(a_lift_is_followed_with_no_lag),
        cmocka_unit_test(a_turn_keeps_within_the_pitch_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
