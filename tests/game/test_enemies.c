// The fighters: how they get to the player, and what each kind takes to beat.
#include "game/play.h"

#define BREAKABLE_STONE "'material': 'stone', 'breakable': true"

// A floor, the player at a height over the origin, more objects, and more keys.
static void play_arena(play *p, const char *backend, uint32_t hz, double height,
                       const char *objects, const char *keys) {
    char text[8000];
    snprintf(text, sizeof text,
             "'heft': 2, 'player': {'at': [0, %g, 0]}, 'objects': [" FLOOR ", %s]%s%s", height,
             objects, *keys ? ", " : "", keys);
    play_text_at(p, backend, hz, text);
}

static const enemy *foe_of(const play *p) {
    return &p->sim->enemies.items[0].state;
}

// Plays until an enemy hurts the player, and returns it.
static const enemy *await_hurt(play *p, double seconds) {
    const enemy *striker = NULL;
    while (!striker && sim_time(p->sim) < seconds) {
        play_tick(p);
        striker = play_striker(p);
    }
    assert_non_null(striker);
    return striker;
}

#define BRUTE_AT(place) "{'name': 'b', 'enemy': 'brute', 'at': " place "}"
#define FAR_BRUTE BRUTE_AT("[0, 0, -12]")
// Shoots it, so that it knows of a player whom it cannot see.
static void provoke(play *p) {
    enemy_take_hit(&p->sim->enemies.items[0].state, (heft_damage){.health = 1}, heft_v3(0, 0, -1));
}

// A yard round the player with walls 4 m high; the near wall is left to the test.
#define YARD                                                                         \
    "{'box': [0.5, 4, 8], 'at': [-4, 2, 0]}, {'box': [0.5, 4, 8], 'at': [4, 2, 0]}," \
    "{'box': [8, 4, 0.5], 'at': [0, 2, 4]}, {'box': [9, 0.3, 9], 'at': [0, 4.15, 0]}, "

static void a_brute_gets_to_the_player(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double height;
        const char *objects;
        uint32_t event; // that it takes, or 0
    } cases[] = {
        {"dais", 0.5, FAR_BRUTE ", {'box': [7, 0.5, 7], 'at': [0, 0.25, 0]}", HEFT_EVENT_MANTLE},
        {"ledge", 1.6, FAR_BRUTE ", {'box': [7, 1.6, 7], 'at': [0, 0.8, 0]}", HEFT_EVENT_MANTLE},
        {"side stairs", 2,
         FAR_BRUTE ", {'box': [8, 2, 8], 'at': [0, 1, 0]},"
                   "{'box': [0.8, 1.65, 2.5], 'at': [4.4, 0.825, 0]}, {'box': [1.6, 1.32, 2.5], "
                   "'at': [4.8, 0.66, 0]},"
                   "{'box': [2.4, 1, 2.5], 'at': [5.2, 0.5, 0]}, {'box': [3.2, 0.66, 2.5], 'at': "
                   "[5.6, 0.33, 0]},"
                   "{'box': [4, 0.33, 2.5], 'at': [6, 0.165, 0]}",
         0},
        {"low wall", 0, FAR_BRUTE ", {'box': [80, 1, 0.4], 'at': [0, 0.5, -6]}",
         HEFT_EVENT_CLIMBED},
        {"dead end", 0,
         FAR_BRUTE ", {'box': [10, 9, 0.4], 'at': [0, 4.5, -6]},"
                   "{'box': [0.4, 9, 9], 'at': [-5, 4.5, -10.5]}, {'box': [0.4, 9, 9], 'at': [5, "
                   "4.5, -10.5]}",
         0},
        {"drop", 0, BRUTE_AT("[0, 4.5, -9]") ", {'box': [5, 4.5, 5], 'at': [0, 2.25, -9]}",
         HEFT_EVENT_LAND},
        {"low door", 0,
         YARD FAR_BRUTE
         ", {'box': [3, 4, 0.5], 'at': [-2.5, 2, -4]},"
         "{'box': [3, 4, 0.5], 'at': [2.5, 2, -4]}, {'box': [2, 2.1, 0.5], 'at': [0, 2.95, -4]}",
         HEFT_EVENT_CROUCH},
        {"crate in the door", 0,
         YARD FAR_BRUTE
         ", {'box': [3.3, 4, 0.5], 'at': [-2.35, 2, -4]},"
         "{'box': [3.3, 4, 0.5], 'at': [2.35, 2, -4]}, {'box': [1.2, 1.2, 1.2], 'at': [0, 0.6, -4],"
         "'shape': 'crate', 'material': 'wood', 'breakable': true}",
         SIM_EVENT_BREAK},
        {"wall", 0,
         YARD FAR_BRUTE ", {'box': [7.5, 4, 0.5], 'at': [0, 2, -4], " BREAKABLE_STONE "}",
         SIM_EVENT_BREAK},
    };
    FOR_EACH_BACKEND(backend) {
        for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
            play p;
            print_message("%s on %s\n", cases[i].name, backend);
            play_arena(&p, backend, i % 2 ? 30 : 60, cases[i].height, cases[i].objects,
                       "'tuning': {'brute': {'rock_damage': 0}}");
            provoke(&p);
            assert_int_equal(await_hurt(&p, 20)->attack, ENEMY_SWING);
            assert_true(!cases[i].event || play_count(&p, cases[i].event, NULL) > 0);
            assert_int_equal(p.sim->breaks, 0);
            play_end(&p);
        }
    }
}

static void it_uses_the_players_hole_and_makes_none(void **state) {
    (void)state;
    play p;
    play_arena(&p, NULL, 0, 0,
               YARD BRUTE_AT("[-3, 0, -16]") ", {'name': 'wall', 'box': [7.5, 4, 0.5], 'at': [0, "
                                             "2, -4], " BREAKABLE_STONE "}",
               "'script': [{'t': 1.2, 'blast': [2, 1, -4, 1.5]}]");
    provoke(&p);
    play_until(&p, 1.5);
    const float standing = sim_object_volume(p.sim, 6);
    assert_int_equal(await_hurt(&p, 15)->attack, ENEMY_SWING);
    assert_true(standing < 14.5f && sim_object_volume(p.sim, 6) == standing);
    play_end(&p);
}

static void one_that_cannot_reach_throws(void **state) {
    (void)state;
    for (uint32_t hz = 30; hz <= 240; hz *= 8) {
        play p;
        play_arena(&p, NULL, hz, 5,
                   BRUTE_AT("[0, 0, -4]") ", {'box': [5, 5, 5], 'at': [0, 2.5, 0]}", "");
        provoke(&p);
        assert_int_equal(await_hurt(&p, 10)->attack, ENEMY_THROW);
        assert_true(play_event(&p, HEFT_EVENT_HURT, "player")->damage ==
                    p.sim->tuning.brute.rock_damage);
        play_end(&p);
    }
}

static void a_brute_resists_a_second_stagger(void **state) {
    (void)state;
    play p;
    play_arena(&p, NULL, 0, 0, FAR_BRUTE, "");
    enemy *brute = &p.sim->enemies.items[0].state;
    const heft_damage blow = {1, 5000, 0};
    assert_int_equal(enemy_take_hit(brute, blow, heft_v3(0, 0, -1)), HEFT_HARM_STAGGERED);
    play_until(&p, 2);
    assert_int_equal(enemy_take_hit(brute, blow, heft_v3(0, 0, -1)), HEFT_HARM_HURT);
    play_until(&p, 4.5);
    assert_int_equal(enemy_take_hit(brute, blow, heft_v3(0, 0, -1)), HEFT_HARM_STAGGERED);
    play_end(&p);
}

static void a_shield_blocks_from_the_front(void **state) {
    (void)state;
    static const struct {
        double distance, yaw;
        const char *script;
        bool blocked;
    } cases[] = {
        {2, 180, "{'t': 0.1, 'press': ['fire']}", true},
        {2, 0, "{'t': 0, 'press': ['fire']}", false},
        {2, 180, "{'t': 0.1, 'press': ['heavy']}", false},
        {9, 180,
         "{'t': 0, 'hold': ['aim'], 'look_at': [0, 1.4, -9]}, {'t': 0.4, 'press': ['fire']}", true},
        {9, 180,
         "{'t': 0, 'press': ['gun'], 'look_at': [0, 1.4, -9]}, {'t': 0.7, 'press': ['fire']}",
         true},
        // Thrown past it, and called back through it.
        {9, 180,
         "{'t': 0, 'hold': ['aim'], 'look_at': [-2.4, 1.2, -14]}, {'t': 0.4, 'press': ['fire']},"
         "{'t': 1.1, 'press': ['fire']}",
         false},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char objects[200], keys[400];
        snprintf(objects, sizeof objects,
                 "{'name': 's', 'enemy': 'shield', 'at': [0, 0, %g], 'turn': [%g, 0, 0]},"
                 "{'box': [20, 4, 1], 'at': [0, 2, -14.5], 'material': 'wood'}",
                 -cases[i].distance, cases[i].yaw);
        snprintf(keys, sizeof keys, "'tuning': {'brute': {'sight': 0}}, 'script': [%s]",
                 cases[i].script);
        play p;
        print_message("case %u\n", i);
        play_arena(&p, NULL, 0, 0, objects, keys);
        play_until(&p, 2.5);
        const sim_event *hit = play_event(&p, HEFT_EVENT_HIT, "s");
        assert_true(hit->blocked == cases[i].blocked && (hit->damage == 0) == cases[i].blocked);
        assert_true((foe_of(&p)->vitals.health == foe_of(&p)->whole.health) == cases[i].blocked);
        play_end(&p);
    }
}

static void an_archer_keeps_away_and_shoots(void **state) {
    (void)state;
    for (uint32_t hz = 30; hz <= 240; hz *= 8) {
        play p;
        play_arena(&p, NULL, hz, 0, "{'enemy': 'archer', 'at': [0, 0, -4], 'turn': [180, 0, 0]}",
                   "");
        play_until(&p, 9);
        assert_at_least(heft_length(foe_of(&p)->feet), 7);
        assert_int_equal(play_count(&p, HEFT_EVENT_HURT, "player"),
                         play_count(&p, HEFT_EVENT_LOOSE, NULL));
        assert_true(play_event(&p, HEFT_EVENT_HURT, "player")->damage ==
                    p.sim->tuning.archer.arrow_damage);
        play_end(&p);
    }
}

static void an_archer_holds_its_tower_and_misses_a_runner(void **state) {
    (void)state;
    play p;
    play_arena(&p, NULL, 0, 0,
               "{'enemy': 'archer', 'at': [0, 4, -12]}, {'box': [2, 4, 2], 'at': [0, 2, -12]}",
               "'script': [{'t': 0, 'move': [1, 0], 'look_at': [0, 4, -12]}]");
    play_until(&p, 10);
    assert_at_least(play_count(&p, HEFT_EVENT_LOOSE, NULL), 3);
    assert_int_equal(play_count(&p, HEFT_EVENT_HURT, "player"), 0);
    assert_at_least(foe_of(&p)->feet.y, 3.9);
    play_end(&p);
}

static void a_long_fall_hurts(void **state) {
    (void)state;
    static const struct {
        double height, least, most; // m, and health left
    } falls[] = {{7, 100, 100}, {14, 60, 72}, {40, 0, 0}};
    for (uint32_t i = 0; i < COUNT_OF(falls); i++) {
        play p;
        play_arena(&p, NULL, 0, falls[i].height, "{'box': [1, 1, 1], 'at': [9, 0, 0]}", "");
        play_until(&p, 2.5);
        assert_between(p.sim->player.vitals.health, falls[i].least, falls[i].most);
        assert_int_equal(play_count(&p, HEFT_EVENT_STAGGER, "player"), i > 0);
        play_end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brute_gets_to_the_player),
        cmocka_unit_test(it_uses_the_players_hole_and_makes_none),
        cmocka_unit_test(one_that_cannot_reach_throws),
        cmocka_unit_test(a_brute_resists_a_second_stagger),
        cmocka_unit_test(a_shield_blocks_from_the_front),
        cmocka_unit_test(an_archer_keeps_away_and_shoots),
        cmocka_unit_test(an_archer_holds_its_tower_and_misses_a_runner),
        cmocka_unit_test(a_long_fall_hurts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
