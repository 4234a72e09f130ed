#include "weapon/wielder.h"

#include <heft/gun.h>

#define BURST 30

typedef struct range {
    heft_gun gun;
    heft_gun_def def;
    heft_gun_input input;
    heft_event items[256];
    heft_events events;
    float highest; // pitch of a shot
} range;

static void range_open(range *r) {
    *r = (range){.def = heft_gun_default_def(), .input = {.out = true, .trigger = true}};
    r->events = (heft_events){r->items, 256, 0, 0};
    assert_ok(heft_gun_init(&r->gun, 9));
}

static void range_run(range *r, uint32_t ticks, float dt) {
    const heft_context context = {.events = &r->events, .dt = dt};
    for (uint32_t i = 0; i < ticks; i++) {
        assert_ok(heft_gun_step(&r->gun, &r->def, &r->input, &context));
    }
    for (uint32_t i = 0; i < r->events.count; i++) {
        r->highest = heft_max(r->highest, heft_direction_angles(r->items[i].direction).pitch);
    }
}

static void a_burst_has_the_same_directions_at_any_rate(void **state) {
    (void)state;
    static const uint32_t rates[] = {30, 71, 144, 240};
    static range first, other;
    range_open(&first);
    range_run(&first, 180, 1.0f / 60);
    assert_int_equal(first.events.count, BURST);
    assert_near_point(first.items[0].direction, heft_v3(0, 0, -1), 0);
    assert_between(first.highest, 1.5f * HEFT_DEGREE, 4 * HEFT_DEGREE);
    for (int i = 0; i < 4; i++) {
        range_open(&other);
        range_run(&other, 3 * rates[i], 1.0f / (float)rates[i]);
        assert_int_equal(other.events.count, BURST);
        for (int shot = 0; shot < BURST; shot++) {
            assert_near_point(other.items[shot].direction, first.items[shot].direction, 1e-6);
        }
    }
}

static void a_long_frame_does_not_make_the_aim_climb(void **state) {
    (void)state;
    static range smooth, hitched;
    range_open(&smooth);
    range_run(&smooth, 180, 1.0f / 60);
    range_open(&hitched);
    range_run(&hitched, 80, 1.0f / 60);
    range_run(&hitched, 1, 0.25f);
    range_run(&hitched, 85, 1.0f / 60);
    assert_int_equal(hitched.events.count, BURST);
    assert_at_most(hitched.highest, smooth.highest + 1e-6f);
    assert_near(hitched.gun.recoil.pitch, smooth.gun.recoil.pitch, 1e-6);
}

static void tapping_is_no_faster_and_waiting_saves_no_shots_up(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    for (int i = 0; i < 240; i++) {
        r.input.trigger = i % 2 == 0;
        range_run(&r, 1, 1.0f / 240);
    }
    assert_int_equal(r.events.count, 10);
    range_run(&r, 480, 1.0f / 240);
    r.input.trigger = true;
    range_run(&r, 1, 1.0f / 30);
    assert_int_equal(r.events.count, 11);
    r.input.out = false;
    range_run(&r, 30, 1.0f / 30);
    assert_int_equal(r.events.count, 11);
}

static void recoil_and_kick_decay_at_their_own_rates(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    r.input.trigger = false;
    range_run(&r, 60, 1.0f / 60);
    const float rest = r.gun.pose.position.z;
    r.def.recoil_up_least = r.def.recoil_up_most = 0.1f;
    r.input.trigger = true;
    range_run(&r, 1, 0.05f);
    r.input.trigger = false;
    range_run(&r, 15, 0.01f);
    assert_near(r.gun.recoil.pitch, 0.1 * exp(-3 * 0.2), 1e-6);
    assert_near(r.gun.pose.position.z - rest, 0.1 * exp(-10 * 0.2), 1e-6);
}

static void random_recoil_stays_in_its_ranges_and_goes_both_ways(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    r.def.recoil_decay = 0;
    float sideways = 0;
    for (int i = 0; i < 4000; i++) {
        r.gun.recoil = (heft_angles){0};
        r.events.count = 0;
        range_run(&r, 1, 0.1f);
        assert_between(r.gun.recoil.pitch, r.def.recoil_up_least, r.def.recoil_up_most);
        assert_at_most(fabsf(r.gun.recoil.yaw), r.def.recoil_side);
        sideways += r.gun.recoil.yaw / r.def.recoil_side;
    }
    assert_near(sideways / 4000, 0, 0.03);
}

static void a_pattern_repeats_and_starts_again_after_a_pause(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    r.def.recoil_decay = 0;
    r.def.pattern_length = r.def.pattern_shots = 2;
    r.def.pattern_left[0] = 0.01f;
    r.def.pattern_left[1] = -0.03f;
    static const float sums[] = {0.01f, 0.02f, -0.01f, -0.04f, -0.03f, -0.02f};
    for (int i = 0; i < 6; i++) {
        range_run(&r, 6, 1.0f / 60);
        assert_near(r.gun.recoil.yaw, sums[i], 1e-6);
    }
    r.input.trigger = false;
    range_run(&r, 60, 1.0f / 60);
    r.input.trigger = true;
    range_run(&r, 6, 1.0f / 60);
    assert_near(r.gun.recoil.yaw, -0.01, 1e-6);
}

static void the_recovery_does_not_undo_a_pull(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    for (int i = 0; i < 120; i++) {
        range_run(&r, 1, 1.0f / 60);
        const heft_angles aim = heft_gun_aim(&r.gun, r.input.look);
        heft_angles turn = {-aim.yaw, -aim.pitch, 0};
        assert_ok(heft_gun_absorb(&r.gun, &turn));
        r.input.look.yaw += turn.yaw;
        r.input.look.pitch += turn.pitch;
    }
    r.input.trigger = false;
    range_run(&r, 300, 1.0f / 60);
    assert_near(heft_gun_aim(&r.gun, r.input.look).pitch, 0, 1e-6);

    r.gun.recoil = (heft_angles){0.02f, 0.02f, 0};
    heft_angles turn = {0.05f, -0.05f, 0};
    assert_ok(heft_gun_absorb(&r.gun, &turn));
    assert_true(turn.yaw == 0.05f && r.gun.recoil.yaw == 0.02f && r.gun.recoil.pitch == 0);
    assert_near(turn.pitch, -0.03, 1e-7);
}

static void the_sights_come_onto_the_line_of_aim(void **state) {
    (void)state;
    static range r;
    range_open(&r);
    r.input = (heft_gun_input){.out = true, .sights = true};
    range_run(&r, 30, 1.0f / 60);
    assert_near_point(heft_transform_point(r.gun.pose, heft_v3(0, r.def.sights_down, -1)),
                      heft_v3(0, 0, -1 - r.def.sights_ahead), 1e-6);
}

static void the_model_trails_a_turn_and_bobs_but_the_aim_does_not(void **state) {
    (void)state;
    static range r;
    for (uint32_t hz = 30; hz <= 240; hz *= 2) {
        range_open(&r);
        r.input = (heft_gun_input){.out = true, .pace = 4};
        float rightmost = 0;
        for (uint32_t i = 0; i < 2 * hz; i++) {
            r.input.look.yaw += 2.0f / (float)hz;
            range_run(&r, 1, 1.0f / (float)hz);
            rightmost = heft_max(rightmost, r.gun.pose.position.x);
        }
        const heft_vec3 barrel = heft_rotate(r.gun.pose.rotation, heft_v3(0, 0, -1));
        assert_near(heft_direction_angles(barrel).yaw, -2 * r.def.sway / r.def.sway_decay, 1e-4);
        assert_near(rightmost, r.def.hip_right + r.def.bob, 5e-4);
        assert_near(heft_gun_aim(&r.gun, r.input.look).yaw, r.input.look.yaw, 0);
    }
}

static void a_shot_hits_what_is_along_the_aim(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_body_id wall = add_wall(s, -10, 0);
        static range r;
        range_open(&r);
        r.input.eye = heft_v3(0, 1.6f, 0);
        for (uint32_t shots = 0; scene_run_until(s, 1);) {
            assert_ok(heft_gun_step(&r.gun, &r.def, &r.input, &s->context));
            if (shots < scene_count(s, HEFT_EVENT_SHOT)) {
                const heft_event *shot = scene_event(s, HEFT_EVENT_SHOT, shots);
                const heft_vec3 point = scene_event(s, HEFT_EVENT_HIT, shots)->point;
                assert_near(scene_time(s) - shot->late, 0.1 * shots, 2e-4);
                shots++;
                assert_near_point(heft_normalize(heft_subtract(point, r.input.eye)),
                                  shot->direction, 1e-5);
            }
        }
        assert_int_equal(hits_on(s, wall), 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_has_the_same_directions_at_any_rate),
        cmocka_unit_test(a_long_frame_does_not_make_the_aim_climb),
        cmocka_unit_test(tapping_is_no_faster_and_waiting_saves_no_shots_up),
        cmocka_unit_test(recoil_and_kick_decay_at_their_own_rates),
        cmocka_unit_test(random_recoil_stays_in_its_ranges_and_goes_both_ways),
        cmocka_unit_test(a_pattern_repeats_and_starts_again_after_a_pause),
        cmocka_unit_test(the_recovery_does_not_undo_a_pull),
        cmocka_unit_test(the_sights_come_onto_the_line_of_aim),
        cmocka_unit_test(the_model_trails_a_turn_and_bobs_but_the_aim_does_not),
        cmocka_unit_test(a_shot_hits_what_is_along_the_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
