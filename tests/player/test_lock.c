// The view of a fight: over the shoulder, against walls, and locked on.
#include "player/driver.h"

#include <heft/query.h>

#include <stdio.h>

#define FOE_HEIGHT 1.9f
#define FOE_CHEST 1.4f
#define HERO_RADIUS 0.3f // of what hides things: the trunk and the arms
#define HERO_HEIGHT 1.8f
#define MOST_FOES 4

static heft_body_id add_foe(scene *s, float x, float z) {
    return scene_capsule(s, heft_v3(x, 0, z), 0.4f, FOE_HEIGHT, HEFT_BODY_CHARACTER);
}

static heft_vec3 feet_of(const scene *s, heft_body_id body) {
    heft_transform pose;
    assert_true(heft_body_pose(&s->context, body, &pose));
    return heft_flatten(pose.position);
}

static heft_view view_of(const driver *d) {
    heft_view view;
    assert_ok(heft_player_view(&d->player, &d->player, &d->tuning, &(heft_view_input){.blend = 1},
                               &d->scene->context, &view));
    return view;
}

static bool hero_hides(const driver *d, heft_vec3 eye, heft_vec3 point) {
    for (int i = 0; i <= 100; i++) {
        const heft_vec3 at =
            heft_subtract(heft_lerp(eye, point, (float)i / 100), d->player.motor.feet);
        const float height = heft_clamp(at.y, HERO_RADIUS, HERO_HEIGHT - HERO_RADIUS);
        if (heft_distance(at, heft_v3(0, height, 0)) < HERO_RADIUS) {
            return true;
        }
    }
    return false;
}

static bool is_in_frame(const heft_view *view, heft_vec3 point) {
    const heft_vec3 seen = heft_transform_relative(view->camera, heft_transform_at(point)).position;
    const float half = -seen.z * tanf(0.5f * view->field_of_view);
    return fabsf(seen.y) < half && fabsf(seen.x) < half * 16 / 9;
}

static bool hero_is_in_frame(const driver *d) {
    const heft_view view = view_of(d);
    return is_in_frame(&view, heft_add(d->player.motor.feet, heft_v3(0, HERO_HEIGHT - 0.1f, 0)));
}

// In the frame, and behind neither a wall, another foe nor the hero.
static bool chest_is_in_view(const driver *d, heft_body_id foe) {
    const heft_view view = view_of(d);
    const heft_vec3 eye = view.camera.position;
    const heft_vec3 chest = heft_add(feet_of(d->scene, foe), heft_v3(0, FOE_CHEST, 0));
    const heft_query query = heft_query_make(&d->scene->context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    return is_in_frame(&view, chest) && !hero_hides(d, eye, chest) &&
           heft_raycast(&d->scene->context, eye, heft_subtract(chest, eye), &query, &hit) &&
           hit.body == foe;
}

// Each foe makes for a place of its own on a turning ring round the hero, inside the walls.
static void circle(const driver *d, const heft_body_id *foes, uint32_t count, float wall) {
    const float time = scene_time(d->scene);
    for (uint32_t i = 0; i < count; i++) {
        const float bearing = 1.3f * sinf(0.6f * time) + 2 * HEFT_PI * (float)i / (float)count;
        const float distance = 2.2f + sinf(1.1f * time + (float)i);
        heft_vec3 goal =
            heft_add_scaled(d->player.motor.feet, heft_direction(bearing, 0), distance);
        goal = heft_v3(heft_min(goal.x, wall - 0.45f), 0, heft_min(goal.z, wall - 0.45f));
        const heft_vec3 feet = feet_of(d->scene, foes[i]);
        const heft_vec3 way = heft_flatten(heft_subtract(goal, feet));
        const float step = heft_min(heft_length(way), 3 * d->scene->context.dt);
        const heft_vec3 next = heft_add_scaled(feet, heft_normalize(way), step);
        if (heft_distance(next, d->player.motor.feet) > 0.8f ||
            heft_distance(next, d->player.motor.feet) > heft_distance(feet, d->player.motor.feet)) {
            scene_move(d->scene, foes[i],
                       heft_transform_at(heft_v3(next.x, 0.5f * FOE_HEIGHT, next.z)));
        }
    }
}

// Twenty seconds of strafing, backing off, attacking, rolling and changing target, with two walls
// that meet `wall` metres behind the hero and to its right. Returns the share of frames in view.
static float run_fight(scene *s, uint32_t count, float wall) {
    static const heft_vec2 sticks[] = {{0, -1}, {1, 0}, {0, 0}, {0.7f, -0.7f}, {-1, 0}, {0, -1}};
    driver d;
    driver_start_action(&d, s);
    scene_box(s, heft_v3(100, 6, 1), heft_v3(0, 3, wall + 0.5f));
    scene_box(s, heft_v3(1, 6, 100), heft_v3(wall + 0.5f, 3, 0));
    heft_body_id foes[MOST_FOES];
    for (uint32_t i = 0; i < count; i++) {
        foes[i] = add_foe(s, -1.5f * (float)i, -3);
    }
    driver_tap(&d, HEFT_BUTTON_LOCK);
    const uint32_t frames = 20 * s->hz;
    uint32_t seen = 0, framed = 0;
    for (uint32_t i = 0; i < frames; i++) {
        circle(&d, foes, count, wall);
        d.input.move = sticks[i / s->hz % HEFT_COUNT_OF(sticks)];
        d.input.pressed = i % (3 * s->hz) == 2 * s->hz ? HEFT_BUTTON_FIRE : 0;
        d.input.pressed |= i % (7 * s->hz) == 4 * s->hz ? HEFT_BUTTON_ROLL : 0;
        d.input.look.yaw = i % (5 * s->hz) == 4 * s->hz ? 0.3f : 0;
        const heft_angles before = d.player.look;
        s->events.count = 0;
        driver_tick(&d);
        assert_at_most(fabsf(heft_wrap_angle(d.player.look.yaw - before.yaw)),
                       d.tuning.camera.lock_turn_speed * s->context.dt + 1e-4f);
        assert_int_not_equal(d.player.camera.lock, 0);
        seen += chest_is_in_view(&d, d.player.camera.lock);
        framed += hero_is_in_frame(&d);
    }
    // Pressed against a wall, the eye is right above the hero, who is then at the edge of the
    // frame.
    assert_at_least((float)framed / (float)frames, wall > 10 ? 1 : 0.8);
    return (float)seen / (float)frames;
}

static void the_target_is_in_view_in_duels_and_group_fights(void **state) {
    (void)state;
    static const float walls[] = {45, 2, 0.5f};
    float worst = 1;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (size_t i = 0; i < HEFT_COUNT_OF(walls); i++) {
            for (uint32_t count = 1; count <= MOST_FOES; count++) {
                const float share = run_fight(s, count, walls[i]);
                worst = heft_min(worst, share);
            }
        }
    }
    printf("in view on %.1f%% of frames in the worst fight\n", 100 * (double)worst);
    assert_at_least(worst, 0.9);
}

static void with_no_lock_the_hero_does_not_hide_what_it_faces(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        for (int walled = 0; walled < 2; walled++) {
            for (int decimetres = 12; decimetres <= 40; decimetres += 4) {
                driver d;
                driver_start_action(&d, s);
                if (walled) {
                    scene_box(s, heft_v3(20, 6, 1), heft_v3(0, 3, 1));
                }
                const heft_body_id foe = add_foe(s, 0, -0.1f * (float)decimetres);
                driver_run(&d, 1);
                assert_true(chest_is_in_view(&d, foe));
            }
        }
    }
}

static void the_shoulder_swaps_by_its_button_and_beside_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        const float offset = d.tuning.camera.follow_offset;
        for (int i = 0; i < 2; i++) {
            driver_tap(&d, HEFT_BUTTON_SHOULDER);
            driver_run(&d, 0.5f);
            assert_near(d.player.camera.eye.x, i ? offset : -offset, 1e-3);
        }
        const heft_body_id wall = scene_box(s, heft_v3(1, 6, 20), heft_v3(1, 3, 0));
        driver_run(&d, 1);
        assert_near(d.player.camera.eye.x, -offset, 1e-3);
        scene_remove(s, wall);
        driver_run(&d, 2);
        assert_near(d.player.camera.eye.x, offset, 1e-3);
    }
}

static void with_a_wall_behind_it_rises_and_looks_down(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start_action(&d, s);
        scene_box(s, heft_v3(20, 6, 1), heft_v3(0, 3, 1));
        driver_run(&d, 1.5f);
        assert_near(view_of(&d).aim.pitch, -24 * HEFT_DEGREE, 0.01);
        add_foe(s, 0, -2);
        driver_run(&d, 1.5f);
        const heft_view view = view_of(&d);
        assert_at_least(view.camera.position.y, 3);
        assert_near(view.aim.pitch, -60 * HEFT_DEGREE, 0.01);
        assert_near(d.player.aim.pitch, view.aim.pitch, 1e-5);
        assert_near(d.player.look.pitch, 0, 0);
    }
}

static void a_flick_eases_onto_the_next_target_and_the_body_faces_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        const heft_body_id left = add_foe(s, -4, -3), middle = add_foe(s, 0, -5);
        add_foe(s, 3, -4);
        driver_tap(&d, HEFT_BUTTON_LOCK);
        assert_int_equal(scene_event(s, HEFT_EVENT_LOCK, 0)->body, middle);
        driver_run(&d, 1.5f);
        float speed = 0;
        for (uint32_t i = 0; i < s->hz; i++) {
            const float before = d.player.look.yaw;
            d.input.look.yaw = i < s->hz / 6 ? 3 * s->context.dt : 0;
            driver_tick(&d);
            const float now = (d.player.look.yaw - before) / s->context.dt;
            assert_at_most(fabsf(now - speed) / s->context.dt, 100); // rad/s^2
            speed = now;
        }
        assert_int_equal(d.player.camera.lock, left);
        d.input.move.x = -1;
        driver_run(&d, 0.7f);
        const heft_vec3 toward = heft_subtract(feet_of(s, left), d.player.motor.feet);
        assert_near(heft_wrap_angle(d.player.motor.yaw - heft_direction_angles(toward).yaw), 0,
                    0.1);
        scene_remove(s, left);
        driver_tick(&d);
        assert_int_equal(d.player.camera.lock, middle);
    }
}

static void a_quick_throw_goes_to_the_locked_target(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (int metres = 2; metres < 20; metres += 4) {
            driver d;
            driver_start_action(&d, s);
            scene_box(s, heft_v3(40, 6, 1), heft_v3(0, 3, 1));
            const heft_body_id foe = add_foe(s, -0.3f * (float)metres, -(float)metres);
            driver_tap(&d, HEFT_BUTTON_LOCK);
            driver_run(&d, 1.5f);
            d.input.held = HEFT_BUTTON_AIM;
            driver_tap(&d, HEFT_BUTTON_FIRE);
            driver_run(&d, 1);
            assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->body, foe);
            assert_near(scene_event(s, HEFT_EVENT_HIT, 0)->point.y, FOE_CHEST, 0.15);
            assert_false(d.player.camera.steering);
        }
    }
}

static void a_lock_needs_sight_and_ends_by_its_button_or_by_the_host(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start_action(&d, s);
        add_foe(s, 0, -6);
        const heft_body_id wall = scene_box(s, heft_v3(8, 6, 1), heft_v3(0, 3, -3));
        driver_tap(&d, HEFT_BUTTON_LOCK);
        assert_int_equal(d.player.camera.lock, 0);
        scene_remove(s, wall);
        for (int by_host = 0; by_host < 2; by_host++) {
            driver_tap(&d, HEFT_BUTTON_LOCK);
            driver_run(&d, 1);
            assert_true(heft_player_activities(&d.player) & HEFT_ACTIVITY_LOCK);
            const heft_angles look = d.player.look;
            d.input.cancel = by_host ? HEFT_ACTIVITY_LOCK : 0;
            driver_tap(&d, by_host ? 0 : HEFT_BUTTON_LOCK);
            assert_int_equal(d.player.camera.lock, 0);
            assert_near(d.player.look.yaw, look.yaw, 1e-6);
        }
        driver_tap(&d, HEFT_BUTTON_LOCK);
        assert_int_equal(d.player.camera.lock, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_is_in_view_in_duels_and_group_fights),
        cmocka_unit_test(with_no_lock_the_hero_does_not_hide_what_it_faces),
        cmocka_unit_test(the_shoulder_swaps_by_its_button_and_beside_a_wall),
        cmocka_unit_test(with_a_wall_behind_it_rises_and_looks_down),
        cmocka_unit_test(a_flick_eases_onto_the_next_target_and_the_body_faces_it),
        cmocka_unit_test(a_quick_throw_goes_to_the_locked_target),
        cmocka_unit_test(a_lock_needs_sight_and_ends_by_its_button_or_by_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
