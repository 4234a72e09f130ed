// The example of a different hero: each of its moves, what they interrupt, and rollback.
#include "player/driver.h"

#include "../../examples/spear_hero.h"

#include <heft/random.h>

#define WALL_FACE (-11.5f)

static void run(driver *d, float seconds) {
    for (long i = lroundf(seconds * (float)d->scene->hz); i > 0; i--) {
        assert_ok(spear_hero_step(&d->player, &d->tuning, d->input, &d->scene->context));
        d->input.pressed = d->input.select = 0;
    }
}

static void tap(driver *d, uint32_t buttons) {
    d->input.pressed = buttons;
    run(d, d->scene->context.dt);
}

static void take(driver *d, uint32_t weapon) {
    d->input.select = 1;
    d->input.weapon = weapon;
    run(d, 0.5f);
    assert_int_equal(d->player.weapon, weapon);
}

static void start(driver *d, scene *s) {
    *d = (driver){.scene = s, .tuning = spear_hero_tuning()};
    scene_clear(s);
    scene_floor(s);
    scene_box(s, heft_v3(40, 10, 1), heft_v3(0, 5, WALL_FACE - 0.5f));
    assert_ok(heft_player_init(&d->player, &d->tuning, heft_v3(0, 0, 0), 0, 7));
    run(d, 0.5f);
}

static void both_spears_stick_point_first_and_each_comes_back(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        driver d;
        start(&d, s);
        const uint32_t spears[] = {FIRST_SPEAR, SECOND_SPEAR};
        for (uint32_t i = 0; i < 2; i++) {
            d.input.held = HEFT_BUTTON_AIM;
            take(&d, spears[i]);
            tap(&d, HEFT_BUTTON_FIRE);
            run(&d, 1.2f);
            const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, i);
            assert_int_equal(hit->weapon, spears[i]);
            assert_near(hit->point.z, WALL_FACE, 0.01);
            assert_near(hit->blow.scale, (float)(i + 1) * d.tuning.axe.throw_damage, 1e-4);
            const heft_axe *spear = &d.player.extra_axes[i];
            assert_int_equal(spear->state, HEFT_AXE_STUCK);
            assert_at_least(-heft_rotate(spear->pose.rotation, heft_v3(0, 1, 0)).z, 0.95);
        }
        d.input.held = 0;
        for (uint32_t i = 0; i < 2; i++) {
            take(&d, spears[i]);
            tap(&d, HEFT_BUTTON_FIRE);
            run(&d, 2);
            assert_int_equal(scene_event(s, HEFT_EVENT_CATCH, i)->weapon, spears[i]);
        }
        tap(&d, HEFT_BUTTON_BOW);
        assert_int_equal(d.player.weapon, SECOND_SPEAR);
    }
}

static void the_pistol_fires_once_a_press_and_is_seen_from_behind(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start(&d, s);
        take(&d, PISTOL);
        d.input.held = HEFT_BUTTON_FIRE;
        run(&d, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_SHOT), 1);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->weapon, PISTOL);
        assert_at_least(d.player.camera.eye.z - d.player.motor.feet.z, 1);
        d.input.held = 0;
        for (int i = 0; i < 6; i++) {
            run(&d, 0.25f);
            tap(&d, HEFT_BUTTON_FIRE);
        }
        assert_int_equal(scene_count(s, HEFT_EVENT_SHOT), d.tuning.gun.magazine);
    }
}

static void the_dash_covers_three_metres_and_cuts_a_throw_and_a_parry_short(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start(&d, s);
        d.input.held = HEFT_BUTTON_AIM;
        tap(&d, HEFT_BUTTON_FIRE);
        tap(&d, BUTTON_PARRY);
        assert_true(driver_is_doing(&d, HEFT_ACTIVITY_THROW));
        assert_false(driver_is_doing(&d, HEFT_ACTIVITY_OWN(PARRY)));
        d.input.held = 0;
        tap(&d, BUTTON_DASH);
        run(&d, 0.3f);
        tap(&d, BUTTON_DASH); // too soon
        run(&d, 1);
        assert_near_point(d.player.motor.feet, heft_v3(0, 0, -3), 0.03);
        assert_int_equal(scene_count(s, HEFT_EVENT_THROW) + scene_count(s, HEFT_EVENT_ROLL), 0);

        tap(&d, BUTTON_PARRY);
        assert_true(driver_is_doing(&d, HEFT_ACTIVITY_OWN(PARRY)));
        tap(&d, BUTTON_DASH);
        assert_true(driver_is_doing(&d, HEFT_ACTIVITY_OWN(DASH)));
        assert_false(driver_is_doing(&d, HEFT_ACTIVITY_OWN(PARRY)));
        driver_hurt(&d, 1, 1e6f);
        assert_false(driver_is_doing(&d, HEFT_ACTIVITY_OWN(DASH)));
    }
}

static void the_double_jump_comes_once_and_ends_a_dash(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start(&d, s);
        tap(&d, HEFT_BUTTON_JUMP);
        run(&d, 0.3f);
        tap(&d, BUTTON_DASH);
        const float from = d.player.motor.feet.y;
        tap(&d, HEFT_BUTTON_JUMP);
        assert_false(driver_is_doing(&d, HEFT_ACTIVITY_OWN(DASH)));
        float top = 0;
        while (!d.player.motor.grounded) {
            tap(&d, d.player.motor.feet.y > from ? HEFT_BUTTON_JUMP : 0);
            top = heft_max(top, d.player.motor.feet.y);
        }
        assert_near(top - from, 7 * 7 / (2 * d.tuning.motor.gravity), 0.02);
    }
}

static void the_parry_lowers_the_spear_and_turns_only_a_timely_blow(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        start(&d, s);
        d.input.held = HEFT_BUTTON_AIM;
        run(&d, 0.3f);
        tap(&d, BUTTON_PARRY);
        assert_false(driver_is_doing(&d, HEFT_ACTIVITY_AIM));
        run(&d, 0.1f);
        driver_hurt(&d, 30, 0);
        assert_int_equal(scene_count(s, HEFT_EVENT_PARRY), 1);
        run(&d, 0.2f);
        driver_hurt(&d, 30, 0);
        assert_near(d.player.vitals.health, d.tuning.vitals.health - 30, 0);
    }
}

static heft_player_input random_input(heft_random *random) {
    const uint32_t buttons[] = {HEFT_BUTTON_FIRE, HEFT_BUTTON_FIRE, HEFT_BUTTON_JUMP, BUTTON_DASH,
                                BUTTON_PARRY};
    const uint32_t weapons[] = {FIRST_SPEAR, SECOND_SPEAR, PISTOL};
    const uint32_t draw = heft_random_next(random);
    const uint32_t button = draw % 64, weapon = draw / 64 % 128;
    return (heft_player_input){.move = {draw / 8192 % 2 ? 0.5f : -0.5f, 0},
                               .held = HEFT_BUTTON_AIM,
                               .pressed = button < HEFT_COUNT_OF(buttons) ? buttons[button] : 0,
                               .select = weapon < HEFT_COUNT_OF(weapons),
                               .weapon = weapons[weapon % HEFT_COUNT_OF(weapons)]};
}

// On every tick a second hero is stepped with a wrong guess, put back, and stepped again.
static void a_rollback_gives_the_same_bits_and_the_same_event_ids(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        start(&d, s);
        heft_random random = heft_random_seed(5);
        heft_player client = d.player;
        heft_event items[64];
        heft_events again = {.items = items, .capacity = HEFT_COUNT_OF(items)};
        heft_context of_client = s->context;
        of_client.events = &again;
        uint32_t starts[ABILITY_COUNT] = {0}, throws = 0, shots = 0;
        for (int tick = 0; tick < 3000; tick++) {
            const heft_player saved = client;
            for (int guess = 0; guess < 3; guess++) {
                assert_ok(spear_hero_step(&client, &d.tuning, random_input(&random), &of_client));
            }
            client = saved;
            again.count = s->events.count = 0;
            const heft_player_input input = random_input(&random);
            assert_ok(spear_hero_step(&client, &d.tuning, input, &of_client));
            assert_ok(spear_hero_step(&d.player, &d.tuning, input, &s->context));
            assert_memory_equal(&client, &d.player, sizeof client);
            assert_int_equal(again.count, s->events.count);
            for (uint32_t i = 0; i < again.count; i++) {
                assert_int_equal(items[i].id, s->events.items[i].id);
                if (items[i].type == HEFT_EVENT_ABILITY_START) {
                    starts[items[i].detail]++;
                }
            }
            throws += scene_count(s, HEFT_EVENT_THROW);
            shots += scene_count(s, HEFT_EVENT_SHOT);
        }
        assert_true(starts[DASH] && starts[DOUBLE_JUMP] && starts[PARRY] && throws && shots);
    }
}

static void its_animations_move_the_body(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    const heft_animator_def def = heft_animator_default_def();
    const heft_context context = {.dt = 1.0f / 60};
    heft_vec3 hands[ABILITY_COUNT];
    for (uint32_t i = 0; i < ABILITY_COUNT; i++) {
        const heft_motion motion = {.ability = spear_hero_abilities[i].animation,
                                    .ability_progress = 0.3f};
        heft_animator animator;
        assert_ok(heft_animator_init(&animator, &rig, &motion));
        for (int tick = 0; tick < 30; tick++) {
            assert_ok(
                heft_animator_step_clips(&animator, &def, &motion, &spear_hero_clips, &context));
        }
        hands[i] = heft_pose_grip(&rig, &animator.pose, HEFT_LEFT).position;
    }
    assert_at_least(hands[PARRY].y - hands[DOUBLE_JUMP].y, 0.5);
    assert_at_least(hands[DASH].z - hands[PARRY].z, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_spears_stick_point_first_and_each_comes_back),
        cmocka_unit_test(the_pistol_fires_once_a_press_and_is_seen_from_behind),
        cmocka_unit_test(the_dash_covers_three_metres_and_cuts_a_throw_and_a_parry_short),
        cmocka_unit_test(the_double_jump_comes_once_and_ends_a_dash),
        cmocka_unit_test(the_parry_lowers_the_spear_and_turns_only_a_timely_blow),
        cmocka_unit_test(a_rollback_gives_the_same_bits_and_the_same_event_ids),
        cmocka_unit_test(its_animations_move_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
