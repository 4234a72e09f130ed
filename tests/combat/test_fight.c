// Enemies, in the whole game.
#include "game/play.h"

#define BRUTE "{'name': 'brute', 'enemy': 'brute', 'at': [0, 0, -14], 'turn': [180, 0, 0]}"

static const enemy *enemy_at(const play *p, uint32_t index) {
    return &p->sim->enemies.items[index].state;
}

static void hold(play *p, uint32_t buttons, heft_vec3 target) {
    const level_entry entry = {
        .keys = LEVEL_KEY_HOLD | LEVEL_KEY_LOOK_AT, .hold = buttons, .look_at = target};
    sim_apply(p->sim, &entry);
    play_tick(p);
}

typedef uint32_t tactic(const sim *s); // the buttons for this tick

static uint32_t throw_and_recall(const sim *s) {
    const bool ready =
        s->player.axe.state == HEFT_AXE_HELD || s->player.axe.state == HEFT_AXE_STUCK;
    return HEFT_BUTTON_AIM | (ready && s->tick % 2 ? HEFT_BUTTON_FIRE : 0);
}

static uint32_t swing_when_near(const sim *s) {
    const float distance = heft_distance(s->enemies.items[0].state.feet, s->player.motor.feet);
    return distance < 2.2f && s->tick % 2 ? HEFT_BUTTON_FIRE : 0;
}

static uint32_t draw_fully(const sim *s) {
    if (s->player.stance != HEFT_WEAPON_BOW) {
        return s->tick % 2 ? HEFT_BUTTON_BOW : 0;
    }
    return s->player.bow.charge < 1 ? HEFT_BUTTON_FIRE : 0;
}

static uint32_t fire_bursts(const sim *s) {
    if (s->player.stance != HEFT_WEAPON_GUN) {
        return s->tick % 2 ? HEFT_BUTTON_GUN : 0;
    }
    return HEFT_BUTTON_FIRE;
}

static void each_weapon_kills_a_brute(void **state) {
    (void)state;
    static const struct {
        tactic *buttons;
        heft_weapon weapon;
    } fights[] = {{throw_and_recall, HEFT_WEAPON_AXE},
                  {swing_when_near, HEFT_WEAPON_AXE},
                  {draw_fully, HEFT_WEAPON_BOW},
                  {fire_bursts, HEFT_WEAPON_GUN}};
    FOR_EACH_BACKEND(backend) {
        for (size_t i = 0; i < COUNT_OF(fights); i++) {
            play p;
            play_text(&p, backend, "'objects': [" FLOOR ", " BRUTE "]");
            while (p.sim->kills == 0 && sim_time(p.sim) < 20) {
                hold(&p, fights[i].buttons(p.sim),
                     heft_add(enemy_at(&p, 0)->feet, heft_v3(0, 1.3f, 0)));
            }
            assert_int_equal(play_count(&p, HEFT_EVENT_DEATH, "brute"), 1);
            assert_int_equal(play_event(&p, HEFT_EVENT_HIT, "brute")->base.detail,
                             fights[i].weapon);
            assert_at_least(play_count(&p, HEFT_EVENT_STAGGER, "brute"), 1);
            assert_at_least(play_count(&p, HEFT_EVENT_HIT, "brute"), 3);
            assert_int_equal(p.sim->deaths, 0);
            play_end(&p);
        }
    }
}

static void a_blow_staggers_the_player_out_of_a_drawn_bow(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", " BRUTE
                  "], 'script': [{'t': 0, 'hold': ['bow', 'fire']}]");
        double warned = 0;
        while (play_count(&p, HEFT_EVENT_STAGGER, "player") == 0 && sim_time(p.sim) < 10) {
            assert_true(sim_time(p.sim) < 2 || p.sim->player.bow.charge == 1);
            play_tick(&p);
            warned = play_count(&p, SIM_EVENT_TELEGRAPH, NULL) ? warned : sim_time(p.sim);
        }
        assert_near(sim_time(p.sim) - warned, 0.8, 0.02);
        play_until(&p, sim_time(p.sim) + 1);
        assert_int_equal(p.sim->player.stance, HEFT_WEAPON_AXE);
        assert_int_equal(play_count(&p, HEFT_EVENT_LOOSE, NULL), 0);
        assert_near(p.sim->player.vitals.health, 80, 0);
        play_end(&p);
    }
}

// A roll through the blow is spared by its window, and a run away by the distance.
static void a_blow_can_be_rolled_through_or_outrun(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        for (int rolls = 0; rolls < 2; rolls++) {
            play p;
            play_text(&p, backend, "'objects': [" FLOOR ", " BRUTE "]");
            while (play_count(&p, SIM_EVENT_TELEGRAPH, NULL) == 0 && sim_time(p.sim) < 10) {
                play_tick(&p);
            }
            const double warned = sim_time(p.sim);
            play_until(&p, warned + (rolls ? 0.65 : 0.3));
            sim_apply(p.sim, &(level_entry){.keys = LEVEL_KEY_HOLD | LEVEL_KEY_MOVE,
                                            .hold = rolls ? HEFT_BUTTON_ROLL : 0,
                                            .move = {0, rolls ? 1.0f : -1.0f}});
            play_until(&p, warned + 1.2);
            assert_int_equal(play_count(&p, HEFT_EVENT_SWING, NULL), 1);
            assert_int_equal(play_count(&p, HEFT_EVENT_DODGE, NULL), rolls);
            assert_int_equal(play_count(&p, HEFT_EVENT_HURT, NULL), 0);
            play_end(&p);
        }
    }
}

static void brutes_spread_out_and_take_turns(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR
                  ", {'enemy': 'brute', 'at': [0, 0, -8]}, {'enemy': 'brute', 'at': [0, 0, -10]},"
                  "{'enemy': 'brute', 'at': [0, 0, -12]}], 'tuning': {'brute.blow_damage': 0, "
                  "'brute.blow_poise': 0}");
        bool swung[3] = {false};
        while (sim_time(p.sim) < 20) {
            play_tick(&p);
            uint32_t winding_up = 0;
            for (uint32_t i = 0; i < 3; i++) {
                winding_up += enemy_at(&p, i)->mode == ENEMY_WINDING_UP;
                swung[i] |= enemy_at(&p, i)->mode == ENEMY_RECOVERING;
                assert_at_least(
                    heft_distance(enemy_at(&p, i)->feet, enemy_at(&p, (i + 1) % 3)->feet), 1.1);
            }
            assert_at_most(winding_up, 1);
        }
        assert_true(swung[0] && swung[1] && swung[2]);
        play_end(&p);
    }
}

static void a_brute_behind_a_wall_waits_until_hit_then_comes_round(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", " BRUTE ", {'box': [9, 4, 1], 'at': [1, 2, -7]}]");
        play_until(&p, 2);
        assert_int_equal(enemy_at(&p, 0)->mode, ENEMY_IDLE);
        enemy_take_hit(&p.sim->enemies.items[0].state, (heft_damage){1, 0, 0}, heft_v3(0, 0, -1));
        play_until(&p, 12);
        assert_at_least(play_count(&p, HEFT_EVENT_HURT, NULL), 1);
        play_end(&p);
    }
}

static void a_brute_stops_at_a_cliff_but_can_be_knocked_off(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [{'box': [4, 1, 4], 'at': [0, -0.5, 0]}, " BRUTE ","
                  "{'box': [6, 1, 6], 'at': [0, -0.5, -13]}]");
        play_until(&p, 5);
        assert_near(enemy_at(&p, 0)->feet.y, 0, 0.02);
        assert_between(enemy_at(&p, 0)->feet.z, -11.5, -10);
        for (int i = 0; i < 3; i++) {
            enemy_take_hit(&p.sim->enemies.items[0].state, (heft_damage){0, 1e4f, 0},
                           heft_v3(0, 0, 1));
            play_until(&p, sim_time(p.sim) + 0.7);
        }
        play_until(&p, 13);
        assert_int_equal(play_count(&p, HEFT_EVENT_DEATH, "brute"), 1);
        play_end(&p);
    }
}

static void a_dummy_wobbles_staggers_and_is_whole_again(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", {'name': 'dummy', 'enemy': 'dummy', 'at': [0, 0, -8]}]");
        float lean = 0;
        while (play_count(&p, HEFT_EVENT_HIT, "dummy") < 7 && sim_time(p.sim) < 20) {
            hold(&p, draw_fully(p.sim), heft_v3(0, 1.2f, -8));
            lean = heft_min(lean, enemy_at(&p, 0)->lean_z.value);
        }
        assert_int_equal(play_count(&p, HEFT_EVENT_STAGGER, "dummy"), 7);
        assert_between(lean, -0.4, -0.1);
        hold(&p, 0, heft_v3(0, 9, -8));
        play_until(&p, sim_time(p.sim) + 5);
        assert_near(enemy_at(&p, 0)->vitals.health, p.sim->tuning.dummy.health, 0);
        assert_near(enemy_at(&p, 0)->lean_z.value, 0, 1e-4);
        assert_true(play_object(&p, "dummy")->body != 0);
        play_end(&p);
    }
}

static void the_axe_rides_in_a_brute_and_falls_when_it_dies(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", " BRUTE "], 'script': ["
                  "{'t': 0, 'look_at': [0, 1.3, -12], 'hold': ['aim']}, {'t': 0.5, 'hold': ['aim', "
                  "'fire']}]");
        const heft_axe *axe = &p.sim->player.axe;
        play_until(&p, 1.2);
        const heft_vec3 struck = axe->edge;
        while (sim_time(p.sim) < 3.5) {
            play_tick(&p);
            assert_at_most(
                heft_length(heft_flatten(heft_subtract(axe->edge, enemy_at(&p, 0)->feet))), 0.5);
        }
        assert_at_least(heft_distance(axe->edge, struck), 2);
        while (p.sim->kills == 0 && sim_time(p.sim) < 15) {
            hold(&p, fire_bursts(p.sim), heft_add(enemy_at(&p, 0)->feet, heft_v3(0, 1.3f, 0)));
        }
        play_until(&p, sim_time(p.sim) + 2);
        assert_true(axe->dropped && axe->body == play_object(&p, "floor")->body);
        play_end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_weapon_kills_a_brute),
        cmocka_unit_test(a_blow_staggers_the_player_out_of_a_drawn_bow),
        cmocka_unit_test(a_blow_can_be_rolled_through_or_outrun),
        cmocka_unit_test(brutes_spread_out_and_take_turns),
        cmocka_unit_test(a_brute_behind_a_wall_waits_until_hit_then_comes_round),
        cmocka_unit_test(a_brute_stops_at_a_cliff_but_can_be_knocked_off),
        cmocka_unit_test(a_dummy_wobbles_staggers_and_is_whole_again),
        cmocka_unit_test(the_axe_rides_in_a_brute_and_falls_when_it_dies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
