// A player who repeats one attack at the nearest enemy is hurt by a lone brute, and loses to a
// band of all three kinds.
#include "game/habits.h"

static void no_use_of_the_axe_beats_a_brute_unhurt(void **state) {
    (void)state;
    for (const habit *h = habits; h->weapon == 0; h++) {
        play p;
        play_text(&p, NULL,
                  "'heft': 2, 'objects': [" FLOOR ", {'enemy': 'brute', 'at': [0.4, 0, -5]}]");
        habit_fight(&p, h);
        assert_at_least(play_count(&p, HEFT_EVENT_HIT, NULL), 1);
        assert_at_least(play_count(&p, HEFT_EVENT_HURT, "player"), 1);
        play_end(&p);
    }
}

static void no_one_attack_beats_a_band(void **state) {
    (void)state;
    for (const habit *h = habits; h < habits + HABIT_COUNT; h++) {
        play p;
        play_text(
            &p, NULL,
            "'heft': 2, 'objects': [" FLOOR ","
            "{'enemy': 'shield', 'at': [0, 0, -10], 'turn': [180, 0, 0]},"
            "{'enemy': 'brute', 'at': [-5, 0, -12]}, {'enemy': 'brute', 'at': [5, 0, -12]},"
            "{'enemy': 'archer', 'at': [-8, 0, -18]}, {'enemy': 'archer', 'at': [8, 0, -18]}]");
        habit_fight(&p, h);
        assert_int_equal(p.sim->deaths, 1);
        assert_at_least(play_count(&p, HEFT_EVENT_HIT, NULL), 2);
        play_end(&p);
    }
}

static void a_chain_lands_every_blow_through_a_stagger(void **state) {
    (void)state;
    for (uint32_t hz = 30; hz <= 240; hz *= 2) {
        play p;
        play_text_at(
            &p, NULL, hz,
            "'heft': 2, 'tuning': {'brute': {'blow_poise': 0, 'poise': 500}}, 'objects': [" FLOOR
            ", {'name': 'b', 'enemy': 'brute', 'at': [0, 0, -2.2]}]");
        habit_fight(&p, &habits[0]);
        uint32_t swings = 0;
        for (uint32_t i = 0; i < p.events.count; i++) {
            swings += p.events.items[i].base.type == HEFT_EVENT_SWING &&
                      p.events.items[i].actor == SIM_PLAYER;
        }
        assert_at_least(play_count(&p, HEFT_EVENT_STAGGER, "b"), 1);
        assert_int_equal(play_count(&p, HEFT_EVENT_HIT, "b"), swings);
        play_end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_use_of_the_axe_beats_a_brute_unhurt),
        cmocka_unit_test(no_one_attack_beats_a_band),
        cmocka_unit_test(a_chain_lands_every_blow_through_a_stagger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
