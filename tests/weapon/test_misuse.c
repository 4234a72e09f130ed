// Bad arguments leave a state untouched, and no def or world can make one that is not finite.
#include "support/draw.h"
#include "support/nonsense.h"
#include "weapon/wielder.h"

#include <heft/damage.h>
#include <heft/gun.h>
#include <heft/shake.h>
#include <heft/tuning.h>

#include <string.h>

typedef struct kit {
    heft_axe axe;
    heft_bow bow;
    heft_gun gun;
    heft_shake shake;
    heft_vitals vitals;
    heft_random random;
} kit;

static const float bad_numbers[] = {NAN, INFINITY, -INFINITY, 1e30f};
static const heft_context tick = {.dt = 1.0f / 60};

static void kit_init(kit *k, const heft_tuning *tuning) {
    memset(k, 0, sizeof *k);
    assert_ok(heft_axe_init(&k->axe));
    assert_ok(heft_bow_init(&k->bow));
    assert_ok(heft_gun_init(&k->gun, 1));
    assert_ok(heft_shake_init(&k->shake, 1));
    assert_ok(heft_vitals_init(&k->vitals, &tuning->vitals));
}

static void expect_all(const heft_status *statuses, size_t count, heft_status expected) {
    for (size_t i = 0; i < count; i++) {
        if (statuses[i] != expected) {
            fail_msg("call %zu gave: %s", i, heft_status_text(statuses[i]));
        }
    }
}

#define EXPECT_ALL(expected, ...)                  \
    expect_all((const heft_status[]){__VA_ARGS__}, \
               sizeof((const heft_status[]){__VA_ARGS__}) / sizeof(heft_status), expected)

static void expect_steps(kit *k, const heft_tuning *t, const heft_context *context,
                         heft_status expected) {
    EXPECT_ALL(expected,
               heft_axe_step(&k->axe, &t->axe, &(heft_axe_input){.aiming = true}, context),
               heft_bow_step(&k->bow, &t->bow, &(heft_bow_input){.out = true}, context),
               heft_gun_step(&k->gun, &t->gun, &(heft_gun_input){.out = true}, context),
               heft_shake_step(&k->shake, &t->shake, context),
               heft_vitals_step(&k->vitals, &t->vitals, context));
}

static void nulls_are_refused(void **state) {
    (void)state;
    const heft_tuning t = heft_tuning_default();
    const heft_transform eye = heft_transform_at(heft_v3(0, 0, 0));
    const heft_vec3 zero = {0};
    const heft_blow blow = {1, 0, 0};
    heft_damage damage = {0};
    heft_arc_end end;
    kit k;
    kit_init(&k, &t);
    expect_steps(&k, &t, NULL, HEFT_ERROR_NULL);
    EXPECT_ALL(
        HEFT_ERROR_NULL, heft_axe_init(NULL), heft_bow_init(NULL), heft_gun_init(NULL, 0),
        heft_shake_init(NULL, 0), heft_vitals_init(NULL, &t.vitals),
        heft_vitals_init(&k.vitals, NULL),
        heft_axe_step(NULL, &t.axe, &(heft_axe_input){.aiming = 0}, &tick),
        heft_axe_step(&k.axe, NULL, &(heft_axe_input){.aiming = 0}, &tick),
        heft_axe_step(&k.axe, &t.axe, NULL, &tick), heft_bow_step(&k.bow, &t.bow, NULL, &tick),
        heft_bow_step(NULL, &t.bow, &(heft_bow_input){.out = 0}, &tick),
        heft_gun_step(NULL, &t.gun, &(heft_gun_input){.out = 0}, &tick),
        heft_gun_step(&k.gun, &t.gun, NULL, &tick), heft_shake_step(&k.shake, NULL, &tick),
        heft_bow_step(&k.bow, NULL, &(heft_bow_input){.out = 0}, &tick),
        heft_gun_step(&k.gun, NULL, &(heft_gun_input){.out = 0}, &tick),
        heft_shake_step(NULL, &t.shake, &tick), heft_vitals_hurt(&k.vitals, NULL, damage, NULL),
        heft_vitals_step(&k.vitals, NULL, &tick), heft_vitals_step(NULL, &t.vitals, &tick),
        heft_axe_attach(NULL, 1, &tick), heft_axe_attach(&k.axe, 1, NULL),
        heft_arrow_attach(NULL, 1, &tick), heft_arrow_attach(k.bow.arrows, 1, NULL),
        heft_gun_absorb(&k.gun, NULL), heft_gun_absorb(NULL, &(heft_angles){0}),
        heft_shake_jolt(NULL, &t.shake, 0, 0), heft_shake_trauma(&k.shake, NULL, 0, 0),
        heft_shake_push(NULL, &t.shake, zero, 0, 0),
        heft_shake_react(&k.shake, &t.shake, NULL, eye),
        heft_damage_roll(NULL, &t.stats, blow, &k.random, &damage),
        heft_damage_roll(&t.stats, NULL, blow, &k.random, &damage),
        heft_damage_roll(&t.stats, &t.stats, blow, NULL, &damage),
        heft_damage_roll_true(&t.stats, &k.random, NULL),
        heft_vitals_hurt(NULL, &t.vitals, damage, NULL), heft_arc_solve(zero, zero, 1, 1, 1, NULL),
        heft_arc_trace((heft_arc){.gravity = 0}, 0, 1, NULL, &end),
        heft_arc_trace((heft_arc){.gravity = 0}, 0, 1, &tick, NULL));
    assert_near(heft_gun_aim(NULL, (heft_angles){1, 0, 0}).yaw, 1, 0);
    assert_near(heft_shake_between(NULL, &k.shake, &t.shake, 0).yaw, 0, 0);
    assert_near(heft_shake_between(&k.shake, NULL, &t.shake, 0).yaw, 0, 0);
}

static void refuse_number(kit *k, const heft_tuning *t, float bad) {
    const heft_vec3 v = {0, bad, 0};
    const heft_vec3 zero = {0};
    heft_damage damage;
    heft_launch launch;
    heft_arc_end end;
    EXPECT_ALL(
        isfinite(bad) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE,
        heft_axe_step(&k->axe, &t->axe, &(heft_axe_input){.target = v, .aiming = true}, &tick),
        heft_axe_step(&k->axe, &t->axe, &(heft_axe_input){.hand.rotation.w = bad}, &tick),
        heft_bow_step(&k->bow, &t->bow, &(heft_bow_input){.owner.position = v}, &tick),
        heft_gun_step(&k->gun, &t->gun, &(heft_gun_input){.eye = v, .out = true}, &tick),
        heft_gun_step(&k->gun, &t->gun, &(heft_gun_input){.look.pitch = bad}, &tick),
        heft_gun_absorb(&k->gun, &(heft_angles){bad, 0, 0}),
        heft_shake_jolt(&k->shake, &t->shake, bad, 0),
        heft_shake_jolt(&k->shake, &t->shake, 1, bad),
        heft_shake_trauma(&k->shake, &t->shake, bad, 0),
        heft_shake_push(&k->shake, &t->shake, v, 0, 0),
        heft_shake_push(&k->shake, &t->shake, zero, bad, 0),
        heft_shake_react(&k->shake, &t->shake, &(heft_event){.strength = bad},
                         heft_transform_at(zero)),
        heft_shake_react(&k->shake, &t->shake, &(heft_event){0}, heft_transform_at(v)),
        heft_damage_roll(&t->stats, &t->stats, (heft_blow){bad, 0, 0}, &k->random, &damage),
        heft_vitals_hurt(&k->vitals, &t->vitals, (heft_damage){-bad, 0, 0}, NULL),
        heft_arc_solve(v, zero, 1, 1, 1, &launch), heft_arc_solve(zero, zero, bad, 1, 1, &launch),
        heft_arc_trace((heft_arc){.velocity = v}, 0, 1, &tick, &end),
        heft_arc_trace((heft_arc){.gravity = 0}, 0, bad, &tick, &end));
    expect_steps(k, t, &(heft_context){.dt = bad}, HEFT_ERROR_DT);
    assert_near(heft_shake_between(&k->shake, &k->shake, &t->shake, bad).yaw, 0, 0);

    heft_tuning spoilt = *t;
    spoilt.axe.speed = spoilt.bow.gravity = spoilt.gun.pattern_left[7] = bad;
    spoilt.shake.falloff = spoilt.vitals.poise = spoilt.stats.attack = bad;
    expect_steps(k, &spoilt, &tick, HEFT_ERROR_DEF);
    const heft_stats sound = heft_stats_default();
    const heft_blow blow = {1, 0, 0};
    EXPECT_ALL(HEFT_ERROR_DEF, heft_damage_roll_true(&spoilt.stats, &k->random, &damage),
               heft_damage_roll(&spoilt.stats, &sound, blow, &k->random, &damage),
               heft_damage_roll(&sound, &spoilt.stats, blow, &k->random, &damage),
               heft_vitals_init(&k->vitals, &spoilt.vitals),
               heft_vitals_hurt(&k->vitals, &spoilt.vitals, (heft_damage){1, 1, 0}, NULL));
    assert_memory_equal(&sound, &t->stats, sizeof sound);
}

static void bad_values_are_refused_and_change_nothing(void **state) {
    (void)state;
    const heft_tuning t = heft_tuning_default();
    const heft_vec3 zero = {0};
    heft_launch launch;
    heft_arc_end end;
    kit k;
    kit_init(&k, &t);
    const uint64_t before = heft_hash(0, &k, sizeof k);
    for (size_t i = 0; i < sizeof bad_numbers / sizeof *bad_numbers; i++) {
        refuse_number(&k, &t, bad_numbers[i]);
    }
    expect_steps(&k, &t, &(heft_context){.dt = 0}, HEFT_ERROR_DT);
    expect_steps(&k, &t, &(heft_context){.world = &(heft_world){0}, .dt = 0.01f}, HEFT_ERROR_WORLD);
    EXPECT_ALL(
        HEFT_ERROR_RANGE,
        heft_axe_step(&k.axe, &t.axe, &(heft_axe_input){.owner.rotation.w = 2}, &tick),
        heft_shake_jolt(&k.shake, &t.shake, -1, 0), heft_shake_trauma(&k.shake, &t.shake, 2, 0),
        heft_shake_push(&k.shake, &t.shake, zero, -1, 0),
        heft_arc_solve(zero, zero, 0, 1, 1, &launch), heft_arc_solve(zero, zero, 1, -1, 1, &launch),
        heft_arc_solve(zero, zero, 1, 1, 2, &launch),
        heft_arc_trace((heft_arc){.gravity = 0}, 2, 1, &tick, &end));
    EXPECT_ALL(HEFT_ERROR_STATE, heft_axe_attach(&k.axe, 1, &tick),
               heft_arrow_attach(k.bow.arrows, 1, &tick));
    assert_int_equal(heft_hash(0, &k, sizeof k), before);
}

static void expect_sound_pose(heft_transform pose) {
    const heft_quat q = pose.rotation;
    assert_between(heft_length(pose.position), 0, 1e9);
    assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 0.01);
}

static void play_at_random(kit *k, const heft_tuning *t, heft_context context) {
    heft_event items[64];
    heft_events events = {items, 64, 0, 0};
    context.events = &events;
    context.dt = heft_random_next(&k->random) % 16 ? 1.0f / 30 : HEFT_MAX_DT;
    const uint32_t bits = heft_random_next(&k->random);
    const heft_vec3 target = {(float)(bits >> 8 & 3) * 3, (float)(bits >> 10 & 1) * 1.45f,
                              -(float)(bits >> 11 & 3) * 4};
    const heft_axe_input axe = {.target = target,
                                .start_throw = bits & 1,
                                .start_swing = bits & 2,
                                .recall = bits % 31 == 0,
                                .cancel = bits % 53 == 0};
    const heft_bow_input bow = {
        .target = target, .sighted = true, .out = bits % 37, .draw = bits % 5};
    assert_ok(heft_axe_step(&k->axe, &t->axe, &axe, &context));
    assert_ok(heft_bow_step(&k->bow, &t->bow, &bow, &context));
    assert_ok(heft_gun_step(&k->gun, &t->gun, &(heft_gun_input){.out = true, .trigger = bits & 4},
                            &context));
    assert_ok(heft_shake_step(&k->shake, &t->shake, &context));
    for (uint32_t i = 0; i < events.count; i++) {
        assert_between(heft_length(items[i].point) + items[i].speed + items[i].blow.poise, 0, 1e30);
        assert_between(items[i].late, 0, context.dt);
        assert_between(items[i].rumble, 0, 1);
        assert_ok(heft_shake_react(&k->shake, &t->shake, &items[i], heft_transform_at(target)));
    }
    expect_sound_pose(k->axe.pose);
    expect_sound_pose(k->gun.pose);
    expect_sound_pose(k->bow.nocked);
    assert_between(k->axe.action_progress, 0, 1);
    assert_between(k->shake.angles.yaw + k->shake.angles.pitch + k->axe.spin, -1e6, 1e6);
    for (const heft_arrow *arrow = k->bow.arrows; arrow < k->bow.arrows + HEFT_MAX_ARROWS;
         arrow++) {
        if (arrow->state != HEFT_ARROW_NONE) {
            expect_sound_pose(arrow->pose);
        }
    }
}

static void any_def_in_any_world_stays_finite(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        scene_floor(s);
        add_wall(s, -9, HEFT_BODY_GLANCING);
        add_enemy(s, heft_v3(0, 0, -1.2f));
        add_cube(s, heft_v3(3, 1, -4), 2, HEFT_BODY_BREAKABLE);
        heft_random random = heft_random_seed(4);
        const heft_world nonsense = nonsense_world(&random);
        const heft_world *worlds[] = {s->context.world, &nonsense, NULL};
        for (uint32_t run = 0; run < 150; run++) {
            const heft_tuning tuning =
                run < 15 ? heft_tuning_default() : draw_extreme_tuning(&random, 0.5f);
            kit k;
            kit_init(&k, &tuning);
            k.random = heft_random_seed(run);
            for (int i = 0; i < 200; i++) {
                play_at_random(&k, &tuning, (heft_context){.world = worlds[run % 3]});
            }
        }
    }
}

static void plain_functions_pass_bad_numbers_on(void **state) {
    (void)state;
    heft_gun gun;
    assert_ok(heft_gun_init(&gun, 1));
    const heft_arc arc = {{0, 0, 0}, {1, 2, 3}, 10};
    assert_near_point(heft_arc_velocity(arc, 0.5f), heft_v3(1, -3, 3), 0);
    for (size_t i = 0; i < 3; i++) {
        const float bad = bad_numbers[i];
        assert_true(!isfinite(heft_gun_aim(&gun, (heft_angles){bad, 0, 0}).yaw));
        assert_true(!isfinite(heft_gun_aim(&gun, (heft_angles){0, bad, 0}).pitch));
        assert_true(!isfinite(heft_arc_velocity(arc, bad).y) &&
                    !isfinite(heft_arc_point(arc, bad).y));
    }
}

static void a_stuck_weapon_may_be_handed_to_a_body_of_nonsense(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        add_wall(s, -9, HEFT_BODY_SOFT);
        thrower t = thrower_make(s);
        archer a = archer_make(s);
        thrower_throw(&t, heft_v3(0, 2, -9));
        thrower_await(&t, HEFT_AXE_STUCK);
        archer_draw(&a, heft_v3(1, 2, -9), 1);
        archer_loose(&a);
        heft_random random = heft_random_seed(6);
        const heft_world nonsense = nonsense_world(&random);
        const heft_context context = {.world = &nonsense, .dt = 0.01f};
        const heft_context broken = {.world = &(heft_world){0}};
        EXPECT_ALL(HEFT_ERROR_WORLD, heft_axe_attach(&t.axe, 2, &broken),
                   heft_arrow_attach(a.bow.arrows, 2, &broken));
        uint32_t refusals = 0;
        for (int i = 0; i < 500; i++) {
            heft_axe axe = t.axe;
            heft_bow bow = a.bow;
            if (heft_axe_attach(&axe, 2, &context) != HEFT_OK) {
                assert_memory_equal(&axe, &t.axe, sizeof axe);
                refusals++;
            }
            if (heft_arrow_attach(bow.arrows, 2, &context) != HEFT_OK) {
                assert_memory_equal(&bow, &a.bow, sizeof bow);
                refusals++;
            }
            assert_ok(heft_axe_step(&axe, &t.def, &t.input, &context));
            assert_ok(heft_bow_step(&bow, &a.def, &a.input, &context));
            expect_sound_pose(axe.pose);
            expect_sound_pose(bow.arrows[0].pose);
        }
        assert_between(refusals, 100, 900);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nulls_are_refused),
        cmocka_unit_test(bad_values_are_refused_and_change_nothing),
        cmocka_unit_test(any_def_in_any_world_stays_finite),
        cmocka_unit_test(plain_functions_pass_bad_numbers_on),
        cmocka_unit_test(a_stuck_weapon_may_be_handed_to_a_body_of_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
