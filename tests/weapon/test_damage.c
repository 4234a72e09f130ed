#include "support/expect.h"

#include <heft/damage.h>

// Each answer was worked out apart from the code, in exact fractions.
static void the_formulas_give_known_values(void **state) {
    (void)state;
    static const struct {
        heft_stats attacker, target;
        heft_blow blow;
        float damage, true_damage;
    } cases[] = {
        // 100 * 1.5 * 0.8 * 30/40; 100 * 1.2
        {{100, 30, 0.2f, 0, 0, 0.5f}, {.defence = 10, .reduction = 0.2f}, {1, 0.3f, 5}, 90, 120},
        // 6 * 20 * 1.5 * 10/20; 20 * 1.5
        {{20, 10, 0, 0, 1, 0.5f}, {.defence = 10}, {6, 0, 2937.6f}, 90, 30},
        // No defence on either side: the last factor is 1.
        {{40, 0, 0.25f, 0, 0, 0}, {.reduction = 0.5f}, {2, 0, 0}, 50, 50},
        {{40, 0, 0, 0, 0, 0}, {.defence = 5}, {1, 0, 0}, 0, 40},
        {{40, 5, 0, 0, 1, 2}, {.reduction = 1}, {1, 0, 0}, 0, 120},
        // Bonuses under -1 do not heal.
        {{40, 5, -0.5f, 0, 0, 0}, {.defence = 0}, {1, -1, 0}, 0, 20},
    };
    heft_random random = heft_random_seed(1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        heft_damage damage;
        assert_ok(heft_damage_roll(&cases[i].attacker, &cases[i].target, cases[i].blow, &random,
                                   &damage));
        assert_near(damage.health, cases[i].damage, 1e-4);
        assert_near(damage.poise, cases[i].blow.poise, 0);
        assert_int_equal(damage.critical, cases[i].attacker.critical_chance == 1);
        assert_ok(heft_damage_roll_true(&cases[i].attacker, &random, &damage));
        assert_near(damage.health, cases[i].true_damage, 1e-4);
    }
}

static void critical_hits_come_at_their_chance(void **state) {
    (void)state;
    static const double chances[] = {0, 0.01, 0.25, 0.5, 0.99, 1};
    const int rolls = 200000;
    heft_random random = heft_random_seed(2);
    for (int i = 0; i < 6; i++) {
        const heft_stats attacker = {.attack = 1, .critical_chance = (float)chances[i]};
        uint32_t criticals = 0;
        for (int roll = 0; roll < rolls; roll++) {
            heft_damage damage = {0};
            heft_damage_roll(&attacker, &attacker, (heft_blow){1, 0, 0}, &random, &damage);
            criticals += damage.critical;
        }
        assert_near(criticals, chances[i] * rolls, 4 * sqrt(rolls * chances[i] * (1 - chances[i])));
    }
}

static heft_harm hurt(heft_vitals *vitals, const heft_vitals_def *def, float health, float poise) {
    heft_harm harm = HEFT_HARM_NONE;
    assert_ok(heft_vitals_hurt(vitals, def, (heft_damage){health, poise, 0}, &harm));
    return harm;
}

static void at_zero_poise_it_staggers_and_at_zero_health_it_stays_dead(void **state) {
    (void)state;
    const heft_vitals_def def = heft_vitals_default_def();
    heft_vitals vitals;
    assert_ok(heft_vitals_init(&vitals, &def));
    assert_int_equal(hurt(&vitals, &def, 0, 0), HEFT_HARM_NONE);
    assert_int_equal(hurt(&vitals, &def, 10, 60), HEFT_HARM_HURT);
    assert_int_equal(hurt(&vitals, &def, 10, 40), HEFT_HARM_STAGGERED);
    assert_true(vitals.health == 80 && vitals.poise == 100);
    assert_int_equal(hurt(&vitals, &def, 500, 500), HEFT_HARM_KILLED);
    for (int i = 0; i < 100; i++) {
        assert_ok(heft_vitals_step(&vitals, &def, &(heft_context){.dt = 0.25f}));
    }
    assert_int_equal(hurt(&vitals, &def, 1, 1), HEFT_HARM_NONE);
    assert_near(vitals.health, 0, 0);
}

static void poise_recovers_after_a_pause_alike_at_any_rate(void **state) {
    (void)state;
    static const uint32_t rates[] = {30, 71, 144, 240};
    heft_vitals_def def = heft_vitals_default_def();
    def.poise_delay = 2.013f;
    for (int i = 0; i < 4; i++) {
        heft_vitals vitals;
        heft_vitals_init(&vitals, &def);
        hurt(&vitals, &def, 10, 90);
        static const float expected[] = {10, 10, 59.35f, 100};
        for (uint32_t tick = 1; tick <= 4 * rates[i]; tick++) {
            heft_vitals_step(&vitals, &def, &(heft_context){.dt = 1.0f / (float)rates[i]});
            if (tick % rates[i] == 0) {
                assert_near(vitals.poise, expected[tick / rates[i] - 1], 0.01);
            }
        }
        assert_near(vitals.health, 90, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_formulas_give_known_values),
        cmocka_unit_test(critical_hits_come_at_their_chance),
        cmocka_unit_test(at_zero_poise_it_staggers_and_at_zero_health_it_stays_dead),
        cmocka_unit_test(poise_recovers_after_a_pause_alike_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
