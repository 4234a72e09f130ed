// Any loadout, a character with no camera, events' ids and the player's hash.
#include "player/driver.h"

#include <string.h>

#define SECOND_AXE HEFT_WEAPON_NUMBER(HEFT_WEAPON_AXE, 1)
#define SECOND_BOW HEFT_WEAPON_NUMBER(HEFT_WEAPON_BOW, 1)
#define SECOND_GUN HEFT_WEAPON_NUMBER(HEFT_WEAPON_GUN, 1)

static void take(driver *d, uint32_t weapon) {
    d->input.select = 1;
    d->input.weapon = weapon;
    driver_tick(d);
    d->input.select = 0;
    driver_run(d, 0.3f);
    assert_int_equal(d->player.weapon, weapon);
}

static void hold(driver *d, uint32_t buttons, float seconds) {
    d->input.held = buttons;
    driver_run(d, seconds);
    d->input.held = 0;
    driver_tick(d);
}

static void with_no_weapon_the_buttons_do_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        d.tuning.player.no_axe = d.tuning.player.no_bow = d.tuning.player.no_gun = 1;
        memset(&d.tuning.axe, 0xff, sizeof d.tuning.axe);
        memset(&d.tuning.bow, 0xff, sizeof d.tuning.bow);
        memset(&d.tuning.gun, 0xff, sizeof d.tuning.gun);
        assert_ok(heft_player_init(&d.player, &d.tuning, heft_v3(0, 0, 0), 0, 1));
        driver_run(&d, 0.5f);
        s->events.count = 0;
        hold(&d, HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE | HEFT_BUTTON_BOW, 1);
        hold(&d, HEFT_BUTTON_GUN | HEFT_BUTTON_FIRE, 1);
        assert_int_equal(s->events.count, 0);
        const heft_motion motion = heft_player_motion(&d.player, &d.tuning);
        assert_true(motion.stance == HEFT_WEAPON_MELEE && !motion.armed);
    }
}

static void two_axes_fly_by_their_own_defs_and_return_one_at_a_time(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        d.tuning.loadout.axes[d.tuning.loadout.axe_count++] = d.tuning.axe;
        d.tuning.loadout.axes[0].speed = 55;
        driver_throw_away(&d);
        take(&d, SECOND_AXE);
        hold(&d, HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE, 1.5f);
        assert_int_equal(d.player.extra_axes[0].state, HEFT_AXE_STUCK);
        for (uint32_t i = 0; i < 2; i++) {
            assert_int_equal(scene_event(s, HEFT_EVENT_STICK, i)->weapon, i ? SECOND_AXE : 0);
            assert_near(scene_event(s, HEFT_EVENT_THROW, i)->speed, i ? 55 : d.tuning.axe.speed,
                        0.01);
        }
        take(&d, HEFT_WEAPON_AXE);
        hold(&d, HEFT_BUTTON_FIRE, 2);
        assert_true(d.player.axe.state == HEFT_AXE_HELD &&
                    d.player.extra_axes[0].state == HEFT_AXE_STUCK);
        assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
    }
}

static void each_bow_and_gun_has_its_own_def_and_number(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        driver d;
        driver_start(&d, s);
        scene_box(s, heft_v3(60, 60, 1), heft_v3(0, 10, -30));
        d.tuning.loadout = (heft_loadout){
            .bow_count = 1, .gun_count = 1, .bows = {d.tuning.bow}, .guns = {d.tuning.gun}};
        d.tuning.loadout.bows[0].slowest = d.tuning.loadout.bows[0].fastest = 33;
        d.tuning.loadout.guns[0].rate = 120;
        take(&d, SECOND_BOW);
        hold(&d, HEFT_BUTTON_FIRE, 0.5f);
        take(&d, HEFT_WEAPON_BOW);
        driver_run(&d, 1);
        assert_near(scene_event(s, HEFT_EVENT_LOOSE, 0)->speed, 33, 1e-3);
        assert_int_equal(scene_event(s, HEFT_EVENT_LOOSE, 0)->weapon, SECOND_BOW);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->weapon, SECOND_BOW);

        take(&d, SECOND_GUN);
        hold(&d, HEFT_BUTTON_FIRE, 0.9f);
        assert_int_equal(scene_count(s, HEFT_EVENT_SHOT), 2);
        assert_int_equal(scene_event(s, HEFT_EVENT_SHOT, 1)->weapon, SECOND_GUN);
        assert_true(d.player.aim.pitch > d.player.look.pitch);
        driver_tap(&d, HEFT_BUTTON_GUN);
        driver_tap(&d, HEFT_BUTTON_GUN);
        assert_int_equal(d.player.weapon, SECOND_GUN);
    }
}

static void a_weapon_that_the_tuning_takes_away_leaves_the_hand(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        d.tuning.player.no_axe = 1;
        driver_tap(&d, HEFT_BUTTON_BOW);
        assert_int_equal(d.player.stance, HEFT_WEAPON_BOW);
        d.tuning.player.no_bow = 1;
        driver_tick(&d);
        assert_int_equal(d.player.stance, HEFT_WEAPON_MELEE);
        d.tuning.player.no_axe = 0;
        d.input = (heft_player_input){.select = 1, .weapon = SECOND_GUN};
        driver_tick(&d);
        assert_int_equal(d.player.stance, HEFT_WEAPON_AXE);
        d.tuning.loadout.gun_count = HEFT_MAX_EXTRA_WEAPONS + 1;
        assert_int_equal(heft_player_step(&d.player, &d.tuning, &d.input, &s->context),
                         HEFT_ERROR_DEF);
    }
}

static void with_no_camera_it_asks_only_what_the_motor_does_and_still_hits(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        driver d;
        driver_start(&d, s);
        d.tuning.player.no_camera = 1;
        heft_motor motor = d.player.motor;
        s->queries = 0;
        for (int i = 0; i < 60; i++) {
            assert_ok(heft_motor_step(&motor, &d.tuning.motor, &(heft_motor_input){.move.z = -1},
                                      &s->context));
        }
        const uint64_t of_motor = s->queries;
        d.input.move.y = 1;
        driver_run(&d, 1);
        assert_int_equal(s->queries, 2 * of_motor);

        scene_box(s, heft_v3(40, 10, 1), heft_v3(0, 5, -20.5f));
        d.input = (heft_player_input){.look_mode = HEFT_LOOK_AT, .look_at = {4, 3, -20}};
        driver_tap(&d, HEFT_BUTTON_BOW);
        hold(&d, HEFT_BUTTON_FIRE, 1.5f);
        driver_run(&d, 1);
        assert_near_point(scene_event(s, HEFT_EVENT_HIT, 0)->point, d.input.look_at, 0.02);
    }
}

static heft_player_input busy_input(uint32_t tick) {
    static const uint32_t presses[] = {HEFT_BUTTON_JUMP, HEFT_BUTTON_FIRE, HEFT_BUTTON_GUN, 0,
                                       HEFT_BUTTON_ROLL};
    return (heft_player_input){.move = {0.3f, 0.2f},
                               .held = tick % 250 > 115 && tick % 250 < 190 ? HEFT_BUTTON_FIRE : 0,
                               .pressed = tick % 50 == 10 ? presses[tick / 50 % 5] : 0};
}

static size_t count_ids(const heft_events *events) {
    size_t distinct = 0;
    for (uint32_t i = 0; i < events->count; i++) {
        uint32_t first = 0;
        while (events->items[first].id != events->items[i].id) {
            first++;
        }
        assert_int_equal(events->items[first].type, events->items[i].type);
        distinct += first == i;
    }
    return distinct;
}

static void an_event_keeps_its_id_through_rollbacks_and_shares_it_with_no_other(void **state) {
    (void)state;
    enum {
        TICKS = 500,
        DEPTH = 8
    };
    static heft_player history[TICKS + 1];
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        scene_box(s, heft_v3(60, 60, 1), heft_v3(0, 10, -30));
        history[0] = d.player;
        uint32_t once = 0;
        for (uint32_t depth = 0; depth <= DEPTH; depth += DEPTH) {
            s->events.count = 0;
            for (uint32_t now = 0; now < TICKS; now++) {
                for (uint32_t tick = now < depth ? 0 : now - depth; tick <= now; tick++) {
                    const heft_player_input input = busy_input(tick);
                    history[tick + 1] = history[tick];
                    assert_ok(heft_player_step(&history[tick + 1], &d.tuning, &input, &s->context));
                }
            }
            once = depth ? once : s->events.count;
            assert_int_equal(count_ids(&s->events), once);
        }
        assert_at_least(once, 30);
        assert_at_least(s->events.count, 8 * once);

        s->events.count = 0;
        driver_hurt(&d, 1, 0);
        driver_hurt(&d, 1, 0);
        assert_int_equal(count_ids(&s->events), 2);
    }
}

static void the_view_and_a_blow_check_only_what_they_use(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        d.tuning.fracture.pieces = 0;
        d.tuning.animator.cadence = NAN;
        heft_view view;
        assert_ok(heft_player_init(&d.player, &d.tuning, heft_v3(0, 0, 0), 0, 1));
        assert_ok(heft_player_view(&d.player, &d.player, &d.tuning, &(heft_view_input){0},
                                   &s->context, &view));
        driver_hurt(&d, 1, 1000);
        d.tuning.shake.snappiness = -1;
        assert_int_equal(heft_player_view(&d.player, &d.player, &d.tuning, &(heft_view_input){0},
                                          &s->context, &view),
                         HEFT_ERROR_DEF);
    }
}

// Recordings hold these hashes, so the value below never changes.
static void the_hash_is_of_values_and_not_of_the_layout(void **state) {
    (void)state;
    heft_player player = {.motor.feet = {1, 2, 3}, .vitals.health = 50, .axe.throws = 2};
    const uint64_t hash = heft_player_hash(&player);
    assert_int_equal(hash, 0x97a4332a77e449d1u);
    memset(&player.motor.inner, 0x55, sizeof player.motor.inner);
    assert_int_equal(heft_player_hash(&player), hash);
    player.motor.feet.x = nextafterf(1, 2);
    assert_int_not_equal(heft_player_hash(&player), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_weapon_the_buttons_do_nothing),
        cmocka_unit_test(two_axes_fly_by_their_own_defs_and_return_one_at_a_time),
        cmocka_unit_test(each_bow_and_gun_has_its_own_def_and_number),
        cmocka_unit_test(a_weapon_that_the_tuning_takes_away_leaves_the_hand),
        cmocka_unit_test(with_no_camera_it_asks_only_what_the_motor_does_and_still_hits),
        cmocka_unit_test(an_event_keeps_its_id_through_rollbacks_and_shares_it_with_no_other),
        cmocka_unit_test(the_view_and_a_blow_check_only_what_they_use),
        cmocka_unit_test(the_hash_is_of_values_and_not_of_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
