// Choosing and timing a host's clips, with clips that are made here.
#include "support/expect.h"

#include <heft/clips.h>
#include <heft/simple.h>

#define DT (1.0f / 60.0f)

// The hips travel 3 m/s toward -Z, with a sway to the side.
static heft_pose travelling(const heft_rig *rig, float time) {
    heft_pose pose = heft_pose_rest(rig);
    pose.hips.x = 0.05f * heft_sin(2 * HEFT_PI * time);
    pose.hips.z = -3 * time;
    return pose;
}

static heft_clip measured(heft_clip clip, heft_pose (*sample)(const heft_rig *, float)) {
    const heft_rig rig = heft_rig_default();
    heft_pose samples[HEFT_CLIP_SAMPLES];
    for (uint32_t i = 0; i < HEFT_CLIP_SAMPLES; i++) {
        samples[i] = sample(&rig, heft_clip_sample_time(&clip, i));
    }
    assert_ok(heft_clip_measure(&clip, &rig, samples));
    return clip;
}

static heft_clip_set every_clip(void) {
    heft_clip_set set = {0};
    for (uint32_t slot = 0; slot < HEFT_CLIP_SLOTS; slot++) {
        set.clips[slot] = (heft_clip){.number = 100 + slot, .from = 1, .to = 3};
    }
    return set;
}

static heft_clip_player stepped(const heft_clip_set *set, heft_motion motion) {
    heft_clip_player player = {0};
    assert_ok(heft_clip_player_step(&player, set, &motion, DT));
    return player;
}

static void each_motion_has_its_clip(void **state) {
    (void)state;
    static const struct {
        heft_motion motion;
        uint32_t body, arms; // numbers
    } cases[] = {
        {{0}, 100 + HEFT_CLIP_IDLE, 0},
        {{.velocity = {1, 0, 0}}, 100 + HEFT_CLIP_WALK, 0},
        {{.velocity = {0, 0, 4}}, 100 + HEFT_CLIP_RUN, 0},
        {{.velocity = {0, 0, 7}}, 100 + HEFT_CLIP_SPRINT, 0},
        {{.velocity = {1, 0, 0}, .crouch = 1}, 100 + HEFT_CLIP_CROUCH_WALK, 0},
        {{.move = HEFT_MOVE_AIR, .velocity = {0, 2, 0}}, 100 + HEFT_CLIP_JUMP, 0},
        {{.move = HEFT_MOVE_AIR, .velocity = {0, -2, 0}}, 100 + HEFT_CLIP_FALL, 0},
        {{.move = HEFT_MOVE_HOP}, 100 + HEFT_CLIP_HOP, 0},
        {{.move = HEFT_MOVE_HANG, .action = HEFT_ACTION_AIM},
         100 + HEFT_CLIP_HANG,
         100 + HEFT_CLIP_AIM},
        {{.action = HEFT_ACTION_HEAVY}, 0, 100 + HEFT_CLIP_HEAVY},
        {{.stance = HEFT_WEAPON_BOW}, 0, 100 + HEFT_CLIP_DRAW},
        {{.stance = HEFT_WEAPON_GUN, .action = HEFT_ACTION_RELOAD}, 0, 100 + HEFT_CLIP_RELOAD},
        {{.ability = 2}, 101 + HEFT_CLIP_ABILITY, 0},
        {{.ability = 99}, 100 + HEFT_CLIP_IDLE, 0},
        {{.move = 99, .action = 99}, 0, 0},
    };
    heft_clip_set set = every_clip();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const heft_clip_player player = stepped(&set, cases[i].motion);
        assert_int_equal(player.body.number, cases[i].body);
        assert_int_equal(player.arms.number, cases[i].arms);
    }
    set.clips[HEFT_CLIP_SPRINT].number = set.clips[HEFT_CLIP_SLAM].number = 0;
    assert_int_equal(stepped(&set, (heft_motion){.velocity = {7, 0, 0}}).body.slot, HEFT_CLIP_RUN);
    assert_int_equal(stepped(&set, (heft_motion){.action = HEFT_ACTION_SLAM}).arms.slot,
                     HEFT_CLIP_SWING);
}

static void a_gait_plays_by_distance_at_any_rate(void **state) {
    (void)state;
    heft_clip_set set = {0};
    set.clips[HEFT_CLIP_RUN] =
        measured((heft_clip){.number = 1, .root_motion = 1, .to = 1}, travelling);
    assert_near(set.clips[HEFT_CLIP_RUN].speed, 3, 1e-4);
    for (uint32_t hz = 30; hz <= 240; hz *= 2) {
        heft_clip_player player = {0};
        for (uint32_t tick = 0; tick < hz; tick++) {
            assert_ok(heft_clip_player_step(&player, &set, &(heft_motion){.velocity = {4.5f, 0, 0}},
                                            1.0f / (float)hz));
        }
        assert_near(player.body.time, 0.5, 1e-4); // 4.5 m is a cycle and a half
    }
}

// The body slides back 2 m/s for half a second with its feet down, then returns through the air.
static heft_pose on_the_spot(const heft_rig *rig, float time) {
    heft_pose pose = heft_pose_rest(rig);
    pose.hips.z = 2 * heft_min(time, 1 - time);
    pose.hips.y += time > 0.51f ? 0.1f : 0;
    return pose;
}

static void a_clip_on_the_spot_has_the_speed_of_its_feet(void **state) {
    (void)state;
    assert_near(measured((heft_clip){.number = 1, .to = 1}, on_the_spot).speed, 2, 1e-3);
}

static void the_event_falls_on_the_strike(void **state) {
    (void)state;
    heft_clip_set set = {0};
    set.clips[HEFT_CLIP_SWING] =
        (heft_clip){.number = 1, .from = 1, .event = 2.6f, .to = 3, .rate = 2};
    const float expected[][2] = {{0, 1}, {0.125f, 1.8f}, {0.25f, 2.6f}, {1, 3}};
    for (int i = 0; i < 4; i++) {
        const heft_motion motion = {
            .action = HEFT_ACTION_SWING, .action_progress = expected[i][0], .action_strike = 0.25f};
        assert_near(stepped(&set, motion).arms.time, expected[i][1], 1e-5);
    }
    assert_near(heft_clip_event_delay(&set.clips[HEFT_CLIP_SWING]), 0.8, 1e-6);
}

static void travel_is_taken_out_and_sway_is_left(void **state) {
    (void)state;
    heft_simple *simple = NULL;
    assert_ok(heft_simple_create(NULL, &simple));
    const heft_context context = {.world = heft_simple_world(simple), .dt = DT};
    const heft_rig rig = heft_rig_default();
    const heft_animator_def def = heft_animator_default_def();
    heft_clip_set set = {0};
    set.clips[HEFT_CLIP_FALL] =
        measured((heft_clip){.number = 1, .root_motion = 1, .to = 1}, travelling);
    const heft_motion motion = {.move = HEFT_MOVE_AIR};
    heft_clip_player player = {0};
    heft_animator animator;
    assert_ok(heft_animator_init(&animator, &rig, &motion));
    for (int tick = 0; tick < 105; tick++) {
        assert_ok(heft_clip_player_step(&player, &set, &motion, DT));
        const heft_pose body = travelling(&rig, player.body.time);
        assert_ok(heft_clip_player_animate(&player, &set, &body, NULL, &animator, &def, &motion,
                                           &context));
    }
    assert_near_point(heft_flatten(animator.pose.hips), heft_v3(-0.05f, 0, 0), 0.005);
    assert_int_equal(
        heft_clip_player_animate(&player, &set, NULL, NULL, &animator, &def, &motion, &context),
        HEFT_ERROR_NULL);
    heft_simple_destroy(simple);
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    heft_clip_set set = every_clip();
    heft_clip_player player = stepped(&set, (heft_motion){0});
    const heft_clip_player kept = player;
    assert_int_equal(heft_clip_player_step(&player, NULL, &(heft_motion){0}, DT), HEFT_ERROR_NULL);
    assert_int_equal(heft_clip_player_step(&player, &set, &(heft_motion){0}, 0), HEFT_ERROR_DT);
    assert_int_equal(heft_clip_player_step(&player, &set, &(heft_motion){.draw = NAN}, DT),
                     HEFT_ERROR_NOT_FINITE);
    set.clips[HEFT_CLIP_AIM].event = 4;
    assert_int_equal(
        heft_clip_player_step(&player, &set, &(heft_motion){.action = HEFT_ACTION_AIM}, DT),
        HEFT_ERROR_DEF);
    assert_memory_equal(&player, &kept, sizeof kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_motion_has_its_clip),
        cmocka_unit_test(a_gait_plays_by_distance_at_any_rate),
        cmocka_unit_test(a_clip_on_the_spot_has_the_speed_of_its_feet),
        cmocka_unit_test(the_event_falls_on_the_strike),
        cmocka_unit_test(travel_is_taken_out_and_sway_is_left),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
