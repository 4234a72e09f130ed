// Close combat and the gun, through the buttons of a player with the action preset.
#include "player/driver.h"

#define FOE_RADIUS 0.4f
#define FOE_HEIGHT 1.9f
#define FOE_STAGGER_TIME 0.4f

// A character that each blow throws back, as a stagger does.
typedef struct foe {
    heft_body_id body;
    heft_vec3 feet, push;
    float left;
    uint32_t hits;
} foe;

static foe foe_add(scene *s, heft_vec3 feet) {
    return (foe){.body = scene_capsule(s, feet, FOE_RADIUS, FOE_HEIGHT, HEFT_BODY_CHARACTER),
                 .feet = feet};
}

static void fight(driver *d, foe *f, float seconds) {
    scene *s = d->scene;
    for (long i = lroundf(seconds * (float)s->hz); i > 0; i--) {
        const uint32_t first = s->events.count;
        driver_tick(d);
        for (uint32_t e = first; e < s->events.count; e++) {
            const heft_event *event = &s->events.items[e];
            if (event->type == HEFT_EVENT_HIT && event->body == f->body) {
                const heft_vec3 away = heft_flatten(heft_subtract(f->feet, d->player.motor.feet));
                const heft_vec3 way =
                    heft_add(heft_normalize(away), heft_flatten(event->direction));
                f->push = heft_scale(heft_normalize(way), 3.0f);
                f->left = FOE_STAGGER_TIME;
                f->hits++;
            }
        }
        f->feet = heft_add_scaled(f->feet, f->push, heft_min(f->left, s->context.dt));
        f->left = heft_max(f->left - s->context.dt, 0);
        scene_move(s, f->body,
                   heft_transform_at(heft_add(f->feet, heft_v3(0, 0.5f * FOE_HEIGHT, 0))));
    }
}

static void check_chain(scene *s, float bearing, float off, float distance) {
    driver d;
    driver_start_action(&d, s);
    foe f = foe_add(s, heft_scale(heft_direction(bearing, 0), distance));
    d.input.look_mode = HEFT_LOOK_TO; // the body still faces away, and the look never follows
    d.input.look.yaw = bearing + off;
    for (uint32_t move = HEFT_MELEE_FOREHAND; move <= HEFT_MELEE_OVERHEAD; move++) {
        d.input.pressed = HEFT_BUTTON_FIRE;
        fight(&d, &f, 0.46f);
    }
    fight(&d, &f, 0.2f);
    assert_int_equal(d.player.melee.move, HEFT_MELEE_OVERHEAD);
    fight(&d, &f, 0.8f);
    assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 3);
    assert_int_equal(f.hits, 3);
    assert_int_equal(heft_player_activities(&d.player) & HEFT_ACTIVITY_SWING, 0);
}

static void a_chain_that_starts_in_reach_lands_every_blow(void **state) {
    (void)state;
    static const float starts[][2] = {{0, 0.85f}, {-80, 1.2f}, {80, 2}, {-40, 3.3f}, {40, 2.7f}};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            for (size_t i = 0; i < HEFT_COUNT_OF(starts); i++) {
                check_chain(s, (float)degrees * HEFT_DEGREE, starts[i][0] * HEFT_DEGREE,
                            starts[i][1]);
            }
        }
    }
}

static void a_lunge_is_no_longer_than_its_move_allows(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        foe f = foe_add(s, heft_v3(0, 0, -3.5f));
        d.input.pressed = HEFT_BUTTON_FIRE;
        fight(&d, &f, 1);
        assert_int_equal(f.hits, 1);
        assert_near(d.player.motor.feet.z, -1.5, 0.02);

        driver_start_action(&d, s);
        f = foe_add(s, heft_scale(heft_direction(60 * HEFT_DEGREE, 0), 3));
        d.input.pressed = HEFT_BUTTON_FIRE;
        fight(&d, &f, 1);
        assert_int_equal(f.hits, 0);
        assert_near_point(d.player.motor.feet, heft_v3(0, 0, 0), 0.02);
    }
}

static void a_held_heavy_charges_and_lands_twice_as_hard(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        foe f = foe_add(s, heft_v3(0, 0, -2.5f));
        d.input.held = HEFT_BUTTON_HEAVY;
        fight(&d, &f, 1);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).action, HEFT_ACTION_CHARGE);
        assert_int_equal(scene_count(s, HEFT_EVENT_CHARGE), 2);
        assert_int_equal(f.hits, 0);
        d.input.held = 0;
        fight(&d, &f, 0.4f);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).action, HEFT_ACTION_HEAVY);
        const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, 0);
        assert_int_equal(hit->attack, HEFT_ATTACK_HEAVY);
        assert_int_equal(hit->detail, HEFT_WEAPON_AXE);
        assert_near(hit->blow.scale, 2 * d.tuning.melee.moves[HEFT_MELEE_HEAVY - 1].damage, 1e-5);
    }
}

static void with_the_axe_away_heavy_punches_and_fire_recalls(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        driver_throw_away(&d);
        foe f = foe_add(s, heft_v3(0, 0, -2));
        s->events.count = 0;
        driver_tap(&d, HEFT_BUTTON_HEAVY);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).action, HEFT_ACTION_PUNCH);
        d.input.pressed = HEFT_BUTTON_FIRE;
        fight(&d, &f, 2);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->detail, HEFT_WEAPON_MELEE);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->weapon, HEFT_WEAPON_MELEE);
        assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
    }
}

static void a_roll_waits_for_the_blade_and_cancels_the_recovery(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start_action(&d, s);
        foe f = foe_add(s, heft_v3(0, 0, -1.5f));
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 0.05f);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        d.input.pressed = HEFT_BUTTON_ROLL;
        fight(&d, &f, 0.15f);
        assert_int_equal(scene_count(s, HEFT_EVENT_ROLL), 0);
        fight(&d, &f, 0.2f);
        assert_int_equal(d.player.motor.mode, HEFT_MOTOR_ROLL);
        assert_int_equal(d.player.melee.phase, HEFT_MELEE_IDLE);
        fight(&d, &f, 1.5f);
        assert_int_equal(f.hits, 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 1);
    }
}

static void an_attack_pressed_in_a_roll_comes_once_at_its_end(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (uint32_t wait = s->hz / 4; wait < s->hz * 3 / 4; wait++) {
            driver d;
            driver_start_action(&d, s);
            driver_tap(&d, HEFT_BUTTON_ROLL);
            driver_run(&d, (float)wait * s->context.dt);
            driver_tap(&d, HEFT_BUTTON_FIRE);
            assert_false(d.player.motor.mode == HEFT_MOTOR_ROLL && d.player.melee.move != 0);
            driver_run(&d, 1.2f);
            assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 1);
        }
    }
}

static void a_stagger_or_the_host_ends_a_move_before_it_lands(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (int by_host = 0; by_host < 2; by_host++) {
            driver d;
            driver_start_action(&d, s);
            foe f = foe_add(s, heft_v3(0, 0, -1.5f));
            driver_tap(&d, HEFT_BUTTON_FIRE);
            if (by_host) {
                d.input.cancel = HEFT_ACTIVITY_SWING;
            } else {
                driver_hurt(&d, 1, 1000);
            }
            d.input.pressed = HEFT_BUTTON_FIRE;
            fight(&d, &f, 1.5f);
            assert_int_equal(f.hits, 0);
            assert_int_equal(scene_count(s, HEFT_EVENT_SWING), 1);
        }
    }
}

static void a_hero_with_no_axe_has_the_same_moves(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start_action(&d, s);
        d.tuning.player.no_axe = 1;
        foe f = foe_add(s, heft_v3(0, 0, -1.5f));
        driver_tick(&d);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        assert_int_equal(d.player.melee.move, HEFT_MELEE_FOREHAND);
        fight(&d, &f, 1);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->detail, HEFT_WEAPON_MELEE);
    }
}

static void a_cancelled_recall_drops_the_axe_until_the_next(void **state) {
    (void)state;
    static const float waits[] = {0, 0.5f}; // in the wiggle, and on the way
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (size_t i = 0; i < HEFT_COUNT_OF(waits); i++) {
            driver d;
            driver_start_action(&d, s);
            driver_throw_away(&d);
            driver_tap(&d, HEFT_BUTTON_FIRE);
            driver_run(&d, waits[i]);
            d.input.cancel = HEFT_ACTIVITY_RECALL;
            driver_tick(&d);
            d.input.cancel = 0;
            driver_run(&d, 4);
            assert_int_equal(d.player.axe.state, HEFT_AXE_STUCK);
            assert_int_equal(d.player.axe.dropped, i);
            assert_int_equal(d.player.axe.action, HEFT_AXE_IDLE);
            driver_tap(&d, HEFT_BUTTON_FIRE);
            driver_run(&d, 2);
            assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
        }
    }
}

static void take_gun(driver *d, scene *s) {
    driver_start_action(d, s);
    driver_tap(d, HEFT_BUTTON_GUN);
    driver_run(d, 0.6f);
}

static void the_gun_reloads_on_its_button_unless_the_host_ends_that(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        take_gun(&d, s);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_tap(&d, HEFT_BUTTON_RELOAD);
        assert_true(heft_player_activities(&d.player) & HEFT_ACTIVITY_RELOAD);
        assert_int_equal(heft_player_motion(&d.player, &d.tuning).action, HEFT_ACTION_RELOAD);
        d.input.cancel = HEFT_ACTIVITY_RELOAD;
        driver_tick(&d);
        d.input.cancel = 0;
        driver_run(&d, 2);
        assert_int_equal(d.player.gun.spent, 1);
        driver_tap(&d, HEFT_BUTTON_RELOAD);
        driver_run(&d, 2);
        assert_int_equal(d.player.gun.spent, 0);

        d.tuning.gun.mode = HEFT_FIRE_BURST;
        driver_tap(&d, HEFT_BUTTON_FIRE);
        d.input.cancel = HEFT_ACTIVITY_SHOOT;
        driver_run(&d, 1);
        assert_int_equal(d.player.gun.spent, 1);
    }
}

static void a_third_person_pistol_hits_what_the_view_shows(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        take_gun(&d, s);
        d.tuning.gun.third_person = d.tuning.gun.pistol = 1;
        scene_box(s, heft_v3(20, 10, 1), heft_v3(0, 5, -10));
        driver_run(&d, 1);
        heft_view view;
        assert_ok(heft_player_view(&d.player, &d.player, &d.tuning, &(heft_view_input){0},
                                   &s->context, &view));
        assert_near(view.first_person, 0, 0);
        assert_true(heft_player_motion(&d.player, &d.tuning).pistol);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        const heft_vec3 eye = view.camera.position;
        assert_near_point(scene_event(s, HEFT_EVENT_HIT, 0)->point, heft_v3(eye.x, eye.y, -9.5f),
                          0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_that_starts_in_reach_lands_every_blow),
        cmocka_unit_test(a_lunge_is_no_longer_than_its_move_allows),
        cmocka_unit_test(a_held_heavy_charges_and_lands_twice_as_hard),
        cmocka_unit_test(with_the_axe_away_heavy_punches_and_fire_recalls),
        cmocka_unit_test(a_roll_waits_for_the_blade_and_cancels_the_recovery),
        cmocka_unit_test(an_attack_pressed_in_a_roll_comes_once_at_its_end),
        cmocka_unit_test(a_stagger_or_the_host_ends_a_move_before_it_lands),
        cmocka_unit_test(a_hero_with_no_axe_has_the_same_moves),
        cmocka_unit_test(a_cancelled_recall_drops_the_axe_until_the_next),
        cmocka_unit_test(the_gun_reloads_on_its_button_unless_the_host_ends_that),
        cmocka_unit_test(a_third_person_pistol_hits_what_the_view_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
