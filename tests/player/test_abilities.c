// A host's own abilities in a player: their effects, their timing and their part in the rules.
#include "player/driver.h"

#define OWN HEFT_BUTTON_OWN
#define FIRST HEFT_ACTIVITY_OWN(0)
#define SECOND HEFT_ACTIVITY_OWN(1)

static void start_with(driver *d, scene *s, heft_ability ability) {
    driver_start(d, s);
    d->tuning.abilities.items[0] = ability;
    d->tuning.abilities.count = 1;
    s->events.count = 0;
}

static void a_dash_covers_the_same_distance_at_every_rate(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        driver d;
        start_with(&d, s, (heft_ability){.button = OWN, .duration = 0.21f, .speed = 15});
        d.input.move.x = 1;
        driver_tap(&d, OWN);
        d.input.move.x = 0;
        driver_run(&d, 1);
        assert_near_point(d.player.motor.feet, heft_v3(0.21f * 15, 0, 0), 0.02);
        assert_near_point(scene_event(s, HEFT_EVENT_ABILITY_START, 0)->direction, heft_v3(1, 0, 0),
                          1e-5);
        assert_true(scene_event(s, HEFT_EVENT_ABILITY_END, 0)->strength == 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_ABILITY_END), 1);
    }
}

static const heft_ability double_jump = {.rule.needs = HEFT_ACTIVITY_JUMP,
                                         .refilled_by = HEFT_ACTIVITY_GROUND,
                                         .button = HEFT_BUTTON_JUMP,
                                         .charges = 1,
                                         .launch_up = 6};

static void a_double_jump_works_once_in_the_air_and_comes_back_on_the_ground(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start_with(&d, s, double_jump);
        for (uint32_t round = 1; round <= 2; round++) {
            driver_tap(&d, HEFT_BUTTON_JUMP);
            driver_run(&d, 0.3f);
            const float from = d.player.motor.feet.y;
            driver_tap(&d, HEFT_BUTTON_JUMP);
            driver_tap(&d, HEFT_BUTTON_JUMP);
            float top = 0;
            for (uint32_t i = 0; i < 2 * s->hz; i++) {
                driver_tick(&d);
                top = heft_max(top, d.player.motor.feet.y);
            }
            assert_near(top - from, 6 * 6 / (2 * d.tuning.motor.gravity), 0.01);
            assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), round);
            assert_int_equal(scene_count(s, HEFT_EVENT_ABILITY_START), round);
        }
    }
}

static void a_late_jump_off_an_edge_spends_no_charge(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start_with(&d, s, double_jump);
        scene_box(s, heft_v3(2, 3, 2), heft_v3(0, 1.5f, 0));
        assert_ok(heft_player_teleport(&d.player, heft_v3(0, 3, 0), 0));
        driver_run(&d, 0.2f);
        d.input.move.y = 1;
        while (d.player.motor.grounded) {
            driver_tick(&d);
        }
        driver_tap(&d, HEFT_BUTTON_JUMP);
        assert_int_equal(scene_count(s, HEFT_EVENT_JUMP), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_ABILITY_START), 0);
    }
}

static void a_cooldown_and_a_held_button_time_alike_at_every_rate(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start_with(&d, s, (heft_ability){.button = OWN, .cooldown = 0.5f});
        for (uint32_t i = 0; i < 2 * s->hz; i++) {
            driver_tap(&d, OWN);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_ABILITY_START), 4);

        start_with(&d, s,
                   (heft_ability){
                       .button = OWN, .held = 1, .duration = 0.5f, .slow = 0.75f, .animation = 3});
        d.input = (heft_player_input){.move.y = 1, .held = OWN};
        driver_run(&d, 1.0f / 6);
        const heft_motion motion = heft_player_motion(&d.player, &d.tuning);
        assert_int_equal(motion.ability, 3);
        assert_near(motion.ability_progress, 1.0 / 3, 1e-4);
        driver_run(&d, 2);
        assert_near(heft_length(d.player.motor.velocity), 0.25f * d.tuning.motor.run_speed, 1e-3);
        d.input.held = 0;
        driver_tick(&d);
        assert_false(driver_is_doing(&d, FIRST));
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).ability, 0);
    }
}

static void a_parry_stops_blows_from_the_front_within_its_window(void **state) {
    (void)state;
    const struct {
        float wait, from_z;
        bool parried;
    } blows[] = {{0, -1, false}, {0.2f, -1, true}, {0.2f, 1, false}, {0.4f, -1, false}};
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (size_t i = 0; i < HEFT_COUNT_OF(blows); i++) {
            driver d;
            start_with(&d, s,
                       (heft_ability){.button = OWN,
                                      .duration = 0.6f,
                                      .guard = HEFT_GUARD_PARRY,
                                      .guard_start = 0.1f,
                                      .guard_end = 0.3f,
                                      .guard_angle = 1});
            driver_tap(&d, OWN);
            driver_run(&d, blows[i].wait);
            assert_ok(heft_player_hurt(&d.player, &d.tuning, (heft_damage){.health = 10},
                                       heft_v3(0, 0, -blows[i].from_z), &s->context));
            assert_int_equal(scene_count(s, HEFT_EVENT_PARRY), blows[i].parried);
            assert_near(d.player.vitals.health,
                        d.tuning.vitals.health - (blows[i].parried ? 0 : 10), 0);
        }
    }
}

// Each built-in action that can be started or kept up from the ground, and how.
static const struct {
    uint64_t activity;
    uint32_t held, pressed;
} actions[] = {
    {HEFT_ACTIVITY_AIM, HEFT_BUTTON_AIM, 0},
    {HEFT_ACTIVITY_THROW, HEFT_BUTTON_AIM, HEFT_BUTTON_FIRE},
    {HEFT_ACTIVITY_SWING, 0, HEFT_BUTTON_FIRE},
    {HEFT_ACTIVITY_BOW, 0, HEFT_BUTTON_BOW},
    {HEFT_ACTIVITY_GUN, 0, HEFT_BUTTON_GUN},
    {HEFT_ACTIVITY_ROLL, 0, HEFT_BUTTON_ROLL},
    {HEFT_ACTIVITY_SHOOT, HEFT_BUTTON_FIRE, HEFT_BUTTON_BOW},
    {HEFT_ACTIVITY_SHOOT, HEFT_BUTTON_FIRE, HEFT_BUTTON_GUN},
    {HEFT_ACTIVITY_CLIMB, 0, HEFT_BUTTON_JUMP},
};

static void ask_for(driver *d, size_t action) {
    if (actions[action].activity == HEFT_ACTIVITY_CLIMB) {
        driver_add_ledge(d);
    }
    d->input.held = actions[action].held;
    driver_tap(d, actions[action].pressed);
    driver_tick(d);
}

static void an_ability_takes_part_in_the_rules_with_every_built_in_action(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        for (size_t i = 0; i < HEFT_COUNT_OF(actions); i++) {
            const uint64_t it = actions[i].activity;
            const struct {
                heft_rule rule;
                bool ability_first, ability_goes_on, action_goes_on;
            } cases[] = {{{0}, true, true, true},
                         {{0}, false, true, true},
                         {{.forbids = it}, true, true, false},
                         {{.ended_by = it}, true, false, true},
                         {{.forbidden_by = it}, false, false, true},
                         {{.ends = it, .forbids = it}, false, true, false},
                         {{.needs = it}, false, true, true},
                         {{.needs = it}, true, false, true}};
            for (size_t k = 0; k < HEFT_COUNT_OF(cases); k++) {
                driver d;
                start_with(&d, s, (heft_ability){cases[k].rule, .button = OWN, .duration = 5});
                driver_tap(&d, cases[k].ability_first ? OWN : 0);
                ask_for(&d, i);
                driver_tap(&d, cases[k].ability_first ? 0 : OWN);
                if (driver_is_doing(&d, FIRST) != cases[k].ability_goes_on ||
                    driver_is_doing(&d, it) != cases[k].action_goes_on) {
                    fail_msg("action %zu, case %zu: %#llx", i, k,
                             (unsigned long long)heft_player_activities(&d.player));
                }
            }
        }
    }
}

static void the_host_forbids_and_cancels_every_built_in_action(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        for (size_t i = 0; i < HEFT_COUNT_OF(actions); i++) {
            driver d;
            driver_start(&d, s);
            d.input.forbid = actions[i].activity;
            ask_for(&d, i);
            assert_false(driver_is_doing(&d, actions[i].activity));

            driver_start(&d, s);
            ask_for(&d, i);
            assert_true(driver_is_doing(&d, actions[i].activity));
            d.input.cancel = actions[i].activity;
            driver_tick(&d);
            assert_false(driver_is_doing(&d, actions[i].activity));
            assert_int_equal(scene_count(s, HEFT_EVENT_LOOSE) + scene_count(s, HEFT_EVENT_THROW),
                             0);
        }
    }
}

static void the_host_forbids_and_cancels_jumps_staggers_and_running(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        d.input = (heft_player_input){
            .move.y = 1, .forbid = HEFT_ACTIVITY_JUMP | HEFT_ACTIVITY_STAGGER | HEFT_ACTIVITY_MOVE};
        driver_tap(&d, HEFT_BUTTON_JUMP);
        driver_hurt(&d, 1, 1000);
        driver_run(&d, 0.5f);
        assert_near_point(d.player.motor.feet, heft_v3(0, 0, 0), 0.01);
        assert_int_equal(scene_count(s, HEFT_EVENT_HURT), 1);

        d.input = (heft_player_input){
            .move.y = 1, .held = HEFT_BUTTON_SPRINT, .forbid = HEFT_ACTIVITY_SPRINT};
        driver_run(&d, 1);
        assert_near(heft_length(d.player.motor.velocity), d.tuning.motor.run_speed, 1e-3);

        driver_hurt(&d, 1, 1000);
        d.input = (heft_player_input){.cancel = HEFT_ACTIVITY_STAGGER};
        driver_tick(&d);
        assert_int_equal(d.player.motor.mode, HEFT_MOTOR_GROUND);

        d.input.cancel = 0;
        driver_tap(&d, HEFT_BUTTON_JUMP);
        driver_run(&d, 0.1f);
        const float height = d.player.motor.feet.y;
        d.input.cancel = HEFT_ACTIVITY_JUMP;
        driver_tick(&d);
        assert_between(d.player.motor.feet.y, height - 0.02f, height);
    }
}

static void abilities_end_each_other_and_a_stagger_ends_them_at_once(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        start_with(&d, s, (heft_ability){.button = OWN, .duration = 5});
        d.tuning.abilities.items[d.tuning.abilities.count++] = (heft_ability){
            {.forbids = FIRST, .ends = FIRST, .ended_by = HEFT_ACTIVITY_STAGGER}, .duration = 5};
        driver_tap(&d, OWN);
        d.input.start = SECOND;
        driver_tick(&d);
        d.input.start = 0;
        driver_tap(&d, OWN);
        assert_true(d.player.abilities.active == SECOND);
        assert_true(scene_event(s, HEFT_EVENT_ABILITY_END, 0)->strength == 0);
        driver_hurt(&d, 1, 1000);
        assert_true(d.player.abilities.active == 0);
        assert_int_equal(scene_event(s, HEFT_EVENT_ABILITY_END, 1)->detail, 1);

        driver_tap(&d, OWN);
        assert_true(d.player.abilities.active == FIRST);
        driver_hurt(&d, 1000, 0);
        d.input.start = SECOND;
        driver_tick(&d);
        assert_true(d.player.abilities.active == 0);
    }
}

static void the_facing_and_the_camera_can_be_overridden(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        start_with(&d, s,
                   (heft_ability){.button = OWN, .duration = 5, .camera = HEFT_OVERRIDE_AIM});
        scene_box(s, heft_v3(40, 10, 1), heft_v3(0, 5, -20.5f));
        d.input = (heft_player_input){.move.y = 1, .facing = {1, 0, 0}};
        driver_run(&d, 1);
        assert_near(d.player.motor.yaw, -HEFT_PI / 2, 1e-4);
        d.input = (heft_player_input){0};
        driver_tap(&d, OWN);
        driver_run(&d, 1);
        assert_true(d.player.camera.aim == 1);
        assert_near(d.player.target.z, -20, 0.01);
        d.input.camera = HEFT_OVERRIDE_FIRST_PERSON;
        driver_run(&d, 1);
        assert_true(d.player.camera.inside == 1);
        d.input.camera = HEFT_OVERRIDE_FOLLOW;
        driver_tap(&d, HEFT_BUTTON_GUN);
        driver_run(&d, 1);
        assert_true(d.player.camera.inside == 0 && d.player.stance == HEFT_WEAPON_GUN);
    }
}

static void a_bad_ability_is_named_and_changes_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        start_with(&d, s, (heft_ability){.button = OWN, .duration = NAN});
        const heft_player before = d.player;
        d.input.held = OWN;
        assert_int_equal(heft_player_step(&d.player, &d.tuning, &d.input, &s->context),
                         HEFT_ERROR_DEF);
        assert_memory_equal(&d.player, &before, sizeof before);
        const heft_field *field = NULL;
        assert_int_equal(heft_tuning_check(&d.tuning, NULL, &field), HEFT_ERROR_DEF);
        assert_string_equal(field->name, "duration");
        d.tuning.abilities = (heft_ability_set){.count = HEFT_MAX_ABILITIES + 1};
        assert_int_equal(heft_player_step(&d.player, &d.tuning, &d.input, &s->context),
                         HEFT_ERROR_DEF);
        assert_int_equal(heft_abilities_step(NULL, NULL, NULL, NULL), HEFT_ERROR_NULL);
        assert_int_equal(heft_abilities_drive(NULL, NULL, NULL, NULL, 0, NULL, NULL),
                         HEFT_ERROR_NULL);
        assert_int_equal(heft_abilities_interrupt(NULL, NULL, 1, heft_v3(0, 0, 0), NULL),
                         HEFT_ERROR_NULL);
        assert_false(heft_abilities_guard(NULL, NULL, (heft_transform){0}, heft_v3(0, 0, 0), NULL));
        assert_true(heft_rule_refuses(NULL, 1, 1) == 0 && heft_rule_ends(NULL, 1, 1) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dash_covers_the_same_distance_at_every_rate),
        cmocka_unit_test(a_double_jump_works_once_in_the_air_and_comes_back_on_the_ground),
        cmocka_unit_test(a_late_jump_off_an_edge_spends_no_charge),
        cmocka_unit_test(a_cooldown_and_a_held_button_time_alike_at_every_rate),
        cmocka_unit_test(a_parry_stops_blows_from_the_front_within_its_window),
        cmocka_unit_test(an_ability_takes_part_in_the_rules_with_every_built_in_action),
        cmocka_unit_test(the_host_forbids_and_cancels_every_built_in_action),
        cmocka_unit_test(the_host_forbids_and_cancels_jumps_staggers_and_running),
        cmocka_unit_test(abilities_end_each_other_and_a_stagger_ends_them_at_once),
        cmocka_unit_test(the_facing_and_the_camera_can_be_overridden),
        cmocka_unit_test(a_bad_ability_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
