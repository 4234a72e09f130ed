// A player who repeats one attack at the nearest enemy is hurt by a lone brute, and loses to a
// band of all three kinds.
#include "game/play.h"

typedef struct habit {
    const char *name;
    uint32_t first;     // the button that picks the weapon
    uint32_t hold;      // all the time
    uint32_t button;    // of the attack
    float down, period; // s for which that is held, and between presses
    float closes_to;    // m; 0 stands still
} habit;

static const habit habits[] = {
    {"chain", 0, 0, HEFT_BUTTON_FIRE, 0.05f, 0.2f, 2.2f},
    {"quick heavy", 0, 0, HEFT_BUTTON_HEAVY, 0.05f, 0.2f, 2.2f},
    {"charged heavy", 0, 0, HEFT_BUTTON_HEAVY, 0.8f, 1.6f, 2.2f},
    {"throw", 0, HEFT_BUTTON_AIM, HEFT_BUTTON_FIRE, 0.05f, 0.15f, 0},
    {"bow", HEFT_BUTTON_BOW, 0, HEFT_BUTTON_FIRE, 1.25f, 1.35f, 0},
    {"gun", HEFT_BUTTON_GUN, 0, HEFT_BUTTON_FIRE, 1, 1, 0},
};

// Until one side is dead.
static void fight(play *p, const habit *h) {
    sim *s = p->sim;
    sim_apply(s, &(level_entry){.keys = LEVEL_KEY_PRESS, .press = h->first});
    for (const enemy *e; s->deaths == 0 && (e = play_nearest_foe(p, INFINITY));) {
        assert_at_most(sim_time(s), 120);
        const bool down = fmod(sim_time(s), (double)h->period) < (double)h->down;
        const bool far =
            h->closes_to > 0 && heft_distance(e->feet, s->player.motor.feet) > h->closes_to;
        sim_apply(s,
                  &(level_entry){.keys = LEVEL_KEY_HOLD | LEVEL_KEY_MOVE | LEVEL_KEY_LOOK_AT,
                                 .hold = h->hold | (down && !far ? h->button : 0),
                                 .move = {0, far ? 1.0f : 0.0f},
                                 .look_at = heft_add(e->feet, heft_v3(0, 0.65f * e->height, 0))});
        play_tick(p);
    }
    print_message("%s: %.1f s, %u kills, %u wounds\n", h->name, sim_time(s), s->kills,
                  play_count(p, HEFT_EVENT_HURT, "player"));
}

static void no_use_of_the_axe_beats_a_brute_unhurt(void **state) {
    (void)state;
    for (const habit *h = habits; h->first == 0; h++) {
        play p;
        play_text(&p, NULL,
                  "'heft': 2, 'objects': [" FLOOR ", {'enemy': 'brute', 'at': [0.4, 0, -5]}]");
        fight(&p, h);
        assert_at_least(play_count(&p, HEFT_EVENT_HIT, NULL), 1);
        assert_at_least(play_count(&p, HEFT_EVENT_HURT, "player"), 1);
        play_end(&p);
    }
}

static void no_one_attack_beats_a_band(void **state) {
    (void)state;
    for (const habit *h = habits; h < habits + COUNT_OF(habits); h++) {
        play p;
        play_text(
            &p, NULL,
            "'heft': 2, 'objects': [" FLOOR ","
            "{'enemy': 'shield', 'at': [0, 0, -10], 'turn': [180, 0, 0]},"
            "{'enemy': 'brute', 'at': [-5, 0, -12]}, {'enemy': 'brute', 'at': [5, 0, -12]},"
            "{'enemy': 'archer', 'at': [-8, 0, -18]}, {'enemy': 'archer', 'at': [8, 0, -18]}]");
        fight(&p, h);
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
        fight(&p, &habits[0]);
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
