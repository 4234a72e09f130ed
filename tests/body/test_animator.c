// The animator in scenes, driven by hand and by the player.
#include "odd_rig.h"
#include "support/draw.h"
#include "support/expect.h"
#include "support/nonsense.h"
#include "support/scene.h"

#include <heft/animator.h>
#include <heft/player.h>

typedef struct actor {
    heft_tuning tuning;
    heft_player player;
    heft_animator animator;
    heft_motion motion;
} actor;

// Rig 0 is the usual person, and the others are odd.
static heft_rig rig_of(uint32_t number) {
    return number == 0 ? heft_rig_default() : odd_rig_proportions(number);
}

static void actor_start(actor *a, uint32_t rig_number, heft_vec3 feet) {
    const heft_rig rig = rig_of(rig_number);
    a->tuning = heft_tuning_default();
    assert_ok(heft_player_init(&a->player, &a->tuning, feet, 0, 1));
    a->motion = heft_player_motion(&a->player, &a->tuning);
    assert_ok(heft_animator_init(&a->animator, &rig, &a->motion));
}

static void actor_step(actor *a, scene *s, heft_player_input input) {
    assert_ok(heft_player_step(&a->player, &a->tuning, &input, &s->context));
    a->motion = heft_player_motion(&a->player, &a->tuning);
    assert_ok(heft_animator_step(&a->animator, &a->tuning.animator, &a->motion, &s->context));
}

static heft_transform sole_of(const heft_animator *animator, uint32_t side) {
    return heft_pose_sole(&animator->rig, &animator->pose, side);
}

// How deep a point is in the floor, or in a block whose near top edge is at z = 0.
static float depth_in(heft_vec3 point, float height, float thickness) {
    return heft_max(-point.y, heft_min(heft_min(height - point.y, -point.z), point.z + thickness));
}

static float deepest_limb(const heft_animator *animator, float height, float thickness) {
    const heft_rig *rig = &animator->rig;
    float deepest = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const heft_transform ankle =
            heft_pose_joint(rig, &animator->pose, HEFT_JOINT_LEFT_FOOT + 4 * side);
        const heft_pose rest = heft_pose_rest(rig);
        const float ankle_height = heft_pose_joint(rig, &rest, HEFT_JOINT_LEFT_FOOT).position.y;
        const heft_vec3 points[] = {
            heft_pose_grip(rig, &animator->pose, side).position,
            heft_pose_joint(rig, &animator->pose, HEFT_JOINT_LEFT_HAND + 4 * side).position,
            ankle.position,
            sole_of(animator, side).position,
            heft_transform_point(sole_of(animator, side), heft_v3(0, 0, -rig->toe)),
            heft_transform_point(ankle, heft_v3(0, -ankle_height, rig->heel))};
        for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
            deepest = heft_max(deepest, depth_in(points[i], height, thickness));
        }
    }
    return deepest;
}

static float mantle(scene *s, uint32_t rig, float height, float thickness) {
    actor a;
    scene_clear(s);
    scene_floor(s);
    scene_box(s, heft_v3(4, height, thickness), heft_v3(0, height / 2, -thickness / 2));
    actor_start(&a, rig, heft_v3(0, 0, 0.4f + 0.2f * (float)(rig % 3)));
    float deepest = 0;
    while (scene_run_until(s, 1.5f)) {
        actor_step(&a, s,
                   (heft_player_input){.held = scene_time(s) > 0.11f ? HEFT_BUTTON_JUMP : 0});
        const float depth = deepest_limb(&a.animator, height, thickness);
        if (depth > 0.02f) {
            fail_msg("rig %u, %.2f m: %.3f m deep in move %u at %.2f", rig, (double)height,
                     (double)depth, a.motion.move, (double)a.motion.move_progress);
        }
        deepest = heft_max(deepest, depth);
    }
    assert_int_equal(scene_count(s, thickness < 1 ? HEFT_EVENT_VAULT : HEFT_EVENT_MANTLE), 1);
    return deepest;
}

static void hands_and_feet_stay_out_of_a_ledge(void **state) {
    (void)state;
    float deepest = 0;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        for (uint32_t step = 0; step <= 30; step++) {
            const float height = 0.5f + 0.05f * (float)step;
            deepest = heft_max(deepest, mantle(s, s->meshes ? step : 0, height, 4));
            if (step % 4 == 2 && height < 1.2f) {
                deepest = heft_max(deepest, mantle(s, s->meshes ? step : 0, height, 0.25f));
            }
        }
    }
    print_message("deepest hand or foot: %.4f m\n", (double)deepest);
}

static void planted_feet_lie_on_a_slope(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        const heft_angles tilt = {0, 25 * HEFT_DEGREE, 0};
        const heft_vec3 normal = heft_rotate(heft_quat_from_angles(tilt), heft_v3(0, 1, 0));
        scene_turned_box(s, heft_v3(30, 1, 30), heft_scale(normal, -0.5f), tilt);
        actor a;
        actor_start(&a, s->hz % 7, heft_v3(0, 0.06f, 0));
        while (scene_run_until(s, 4)) {
            const float turn = 1.6f * scene_time(s);
            actor_step(&a, s,
                       (heft_player_input){.move = {0.6f * heft_sin(turn), 0.6f * heft_cos(turn)}});
            for (uint32_t side = 0; side < 2 && scene_time(s) > 0.5f; side++) {
                if (a.animator.planted[side]) {
                    assert_near(heft_dot(sole_of(&a.animator, side).position, normal), 0, 0.005);
                    assert_near_point(
                        heft_rotate(sole_of(&a.animator, side).rotation, heft_v3(0, 1, 0)), normal,
                        0.01);
                }
            }
        }
        assert_between(scene_count(s, HEFT_EVENT_FOOTSTEP), 8, 24);
    }
}

static void standing_feet_ride_a_turning_lift(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        const heft_body_id lift = scene_box(s, heft_v3(6, 1, 6), heft_v3(0, -0.5f, 0));
        actor a;
        actor_start(&a, 0, heft_v3(2, 0, 0));
        heft_vec3 first = {0};
        while (scene_run_until(s, 3)) {
            const float time = heft_max(scene_time(s) - 1, 0);
            const heft_transform pose = {{time, time - 0.5f, 0}, heft_quat_from_yaw(0.5f * time)};
            scene_move(s, lift, pose);
            actor_step(&a, s, (heft_player_input){0});
            const heft_vec3 on_lift =
                heft_transform_relative(pose, sole_of(&a.animator, HEFT_LEFT)).position;
            first = time > 0 ? first : on_lift;
            s->events.count = time > 0 ? s->events.count : 0;
            assert_near_point(on_lift, first, 0.001);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_FOOTSTEP), 0);
    }
}

static void the_stride_is_the_same_at_any_rate(void **state) {
    (void)state;
    const heft_animator_def def = heft_animator_default_def();
    const heft_rig rig = heft_rig_default();
    FOR_EACH_SCENE(s, SCENE_RATES) {
        const heft_body_id floor =
            scene_tagged_box(s, heft_v3(4, 1, 200), heft_transform_at(heft_v3(0, -0.5f, 0)), 7, 0);
        heft_motion motion = {.velocity = {0, 0, -4}};
        heft_animator animator;
        assert_ok(heft_animator_init(&animator, &rig, &motion));
        while (scene_run_until(s, 6)) {
            motion.feet.z = -4 * scene_time(s);
            assert_ok(heft_animator_step(&animator, &def, &motion, &s->context));
        }
        assert_between(scene_count(s, HEFT_EVENT_FOOTSTEP), 17, 19);
        const heft_event *step = scene_event(s, HEFT_EVENT_FOOTSTEP, 5);
        const heft_event *later = scene_event(s, HEFT_EVENT_FOOTSTEP, 15);
        assert_true(step->body == floor && step->material == 7 && step->detail == later->detail);
        assert_int_not_equal(step->detail, scene_event(s, HEFT_EVENT_FOOTSTEP, 6)->detail);
        assert_near((step->point.z - later->point.z) / 10, 1.37, 0.02);
    }
}

static void a_drawn_string_is_at_the_cheek_and_on_the_aim(void **state) {
    (void)state;
    const heft_animator_def def = heft_animator_default_def();
    const heft_rig rig = heft_rig_default();
    for (int pitch = -45; pitch <= 45; pitch += 15) {
        const heft_motion motion = {.stance = HEFT_WEAPON_BOW,
                                    .action = HEFT_ACTION_DRAW,
                                    .draw = 1,
                                    .velocity = {2, 0, 0},
                                    .aim_pitch = (float)pitch * HEFT_DEGREE};
        heft_animator animator;
        assert_ok(heft_animator_init(&animator, &rig, &motion));
        for (int tick = 0; tick < 30; tick++) {
            assert_ok(
                heft_animator_step(&animator, &def, &motion, &(heft_context){.dt = 1.0f / 60}));
        }
        const heft_vec3 string = heft_pose_grip(&rig, &animator.pose, HEFT_RIGHT).position;
        const heft_vec3 arrow =
            heft_subtract(heft_pose_grip(&rig, &animator.pose, HEFT_LEFT).position, string);
        assert_near_point(string, heft_pose_joint(&rig, &animator.pose, HEFT_JOINT_HEAD).position,
                          0.13);
        assert_near_point(arrow, heft_scale(heft_direction(0, motion.aim_pitch), 0.68f), 0.03);
    }
}

static heft_motion random_motion(heft_random *random, float size) {
    heft_motion motion = {.move = heft_random_next(random) % (HEFT_MOVE_DROP + 1)};
    motion.action = heft_random_next(random) % (HEFT_ACTION_RELOAD + 1);
    motion.stance = heft_random_next(random) % (HEFT_WEAPON_MELEE + 1);
    motion.pistol = heft_random_next(random) % 2;
    motion.armed = motion.braced = heft_random_next(random) % 2;
    float *numbers = (float *)((char *)&motion + offsetof(heft_motion, feet));
    for (size_t i = 0;
         i < (offsetof(heft_motion, ability) - offsetof(heft_motion, feet)) / sizeof(float); i++) {
        numbers[i] = heft_random_next(random) % 4 ? heft_random_range(random, -size, size) : 0;
    }
    motion.brace = fabsf(motion.brace);
    motion.draw_length = fabsf(motion.draw_length);
    motion.gun.rotation = heft_quat_normalize(motion.gun.rotation);
    return motion;
}

// heft_pose_blend refuses a pose that is not finite, or whose rotations are not of length 1.
static void nonsense_leaves_the_pose_sound(void **state) {
    (void)state;
    heft_random random = heft_random_seed(9);
    const heft_world world = nonsense_world(&random);
    for (uint32_t run = 0; run < 60; run++) {
        const heft_rig rig = rig_of(run);
        const heft_animator_def def = draw_extreme_tuning(&random, 1).animator;
        heft_motion motion = {0};
        heft_animator animator;
        assert_ok(heft_animator_init(&animator, &rig, &motion));
        const heft_pose clip = animator.pose;
        for (int tick = 0; tick < 300; tick++) {
            motion = tick % 5 ? motion : random_motion(&random, run % 4 ? 0.6f : 1e4f);
            const heft_clips clips = {.body = tick % 50 < 9 ? &clip : NULL,
                                      .arms = tick % 70 < 9 ? &clip : NULL,
                                      .placed = run % 2};
            const heft_context context = {
                .world = &world,
                .dt = tick % 11 ? 1.0f / 60 : heft_random_range(&random, 1e-6f, HEFT_MAX_DT)};
            assert_ok(heft_animator_step_clips(&animator, &def, &motion, &clips, &context));
            heft_pose pose = animator.pose;
            assert_ok(heft_pose_blend(&pose, &animator.pose, 0));
        }
    }
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    const heft_animator_def def = heft_animator_default_def();
    const heft_rig rig = heft_rig_default();
    const heft_motion still = {0};
    const heft_context context = {.dt = 0.01f};
    heft_animator animator = {0};
    assert_int_equal(heft_animator_step(&animator, &def, &still, &context), HEFT_ERROR_STATE);
    assert_ok(heft_animator_init(&animator, &rig, &still));
    const heft_animator kept = animator;
    assert_int_equal(heft_animator_init(&animator, NULL, &still), HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_init(&animator, &(heft_rig){0}, &still), HEFT_ERROR_RANGE);
    assert_int_equal(heft_animator_init(&animator, &rig, &(heft_motion){.yaw = NAN}),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_animator_step(&animator, &def, NULL, &context), HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_step(&animator, &(heft_animator_def){0}, &still, &context),
                     HEFT_ERROR_DEF);
    assert_int_equal(heft_animator_step(&animator, &def, &still, &(heft_context){.dt = NAN}),
                     HEFT_ERROR_DT);
    assert_int_equal(
        heft_animator_step(&animator, &def, &(heft_motion){.stand.z = INFINITY}, &context),
        HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_animator_step(&animator, &def, &(heft_motion){.move = 99}, &context),
                     HEFT_ERROR_RANGE);
    const heft_motion odd[] = {{.brace = -1}, {.draw_length = -1}, {.gun.rotation.w = 2}};
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) {
        assert_int_equal(heft_animator_step(&animator, &def, &odd[i], &context), HEFT_ERROR_RANGE);
    }
    assert_int_equal(heft_animator_step(NULL, &def, &still, &context), HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_step(&animator, NULL, &still, &context), HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_step(&animator, &def, &still, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_step_clips(&animator, &def, &still, NULL, &context),
                     HEFT_ERROR_NULL);
    assert_int_equal(heft_animator_step_clips(&animator, &def, &still,
                                              &(heft_clips){.arms = &(heft_pose){.hips.y = NAN}},
                                              &context),
                     HEFT_ERROR_NOT_FINITE);
    assert_memory_equal(&animator, &kept, sizeof kept);
}

static heft_animator settled_in(const heft_motion *motion) {
    const heft_rig rig = heft_rig_default();
    const heft_animator_def def = heft_animator_default_def();
    heft_animator animator;
    assert_ok(heft_animator_init(&animator, &rig, motion));
    for (int i = 0; i < 60; i++) {
        assert_ok(heft_animator_step(&animator, &def, motion, &(heft_context){.dt = 1.0f / 60}));
    }
    return animator;
}

static float span_of_hands(const heft_motion *motion) {
    const heft_animator a = settled_in(motion);
    return heft_distance(heft_pose_grip(&a.rig, &a.pose, HEFT_LEFT).position,
                         heft_pose_grip(&a.rig, &a.pose, HEFT_RIGHT).position);
}

static void the_hands_fit_the_bow_and_the_gun_that_they_are_given(void **state) {
    (void)state;
    heft_tuning tuning = heft_tuning_default();
    heft_motion motion = {.stance = HEFT_WEAPON_BOW};
    assert_near(span_of_hands(&motion), tuning.bow.brace, 0.01);

    tuning.bow.brace = 0.12f;
    tuning.bow.draw_length = 0.45f;
    heft_player player;
    assert_ok(heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0, 1));
    motion = heft_player_motion(&player, &tuning);
    motion.move = HEFT_MOVE_GROUND;
    motion.stance = HEFT_WEAPON_BOW;
    assert_near(span_of_hands(&motion), 0.12, 0.01);
    motion.action = HEFT_ACTION_DRAW;
    motion.draw = 1;
    assert_near(span_of_hands(&motion), 0.45, 0.01);

    motion = (heft_motion){.stance = HEFT_WEAPON_GUN, .gun.position = {0.1f, 1.2f, -0.35f}};
    const heft_animator a = settled_in(&motion);
    assert_near_point(heft_pose_grip(&a.rig, &a.pose, HEFT_RIGHT).position, motion.gun.position,
                      0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_and_feet_stay_out_of_a_ledge),
        cmocka_unit_test(planted_feet_lie_on_a_slope),
        cmocka_unit_test(standing_feet_ride_a_turning_lift),
        cmocka_unit_test(the_stride_is_the_same_at_any_rate),
        cmocka_unit_test(a_drawn_string_is_at_the_cheek_and_on_the_aim),
        cmocka_unit_test(nonsense_leaves_the_pose_sound),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(the_hands_fit_the_bow_and_the_gun_that_they_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
