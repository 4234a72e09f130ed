// The tour uses every mechanic, and its trace has the documented form.
#include "game/play.h"
#include "sim/trace.h"

#include <jansson.h>
#include <string.h>

#define TOUR HEFT_SOURCE_DIR "/assets/tour.json"

static uint32_t count_weapon(const play *p, uint32_t type, heft_weapon weapon) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->events.count; i++) {
        count += p->events.items[i].base.type == type && p->events.items[i].base.detail == weapon;
    }
    return count;
}

static void play_the_tour(const char *tuning, sim_options options) {
    play p;
    play_file(&p, TOUR, tuning, options);
    float shimmied = 0;
    while (p.sim->tick < game_tick_count(&p.game)) {
        play_tick(&p);
        if (p.sim->previous_player.climb.phase == HEFT_CLIMB_HANG &&
            p.sim->player.climb.phase == HEFT_CLIMB_HANG) {
            shimmied += p.sim->player.motor.feet.x - p.sim->previous_player.motor.feet.x;
        }
    }
    assert_int_equal(play_count(&p, HEFT_EVENT_THROW, NULL), 2);
    assert_int_equal(play_event(&p, HEFT_EVENT_STICK, "target")->base.detail, HEFT_WEAPON_AXE);
    assert_at_least(play_event(&p, SIM_EVENT_BREAK, "crate")->pieces, 4);
    assert_int_equal(play_count(&p, HEFT_EVENT_CATCH, NULL), 2);
    assert_int_equal(play_event(&p, HEFT_EVENT_HIT, "dummy")->base.detail, HEFT_WEAPON_BOW);
    assert_at_least(play_event(&p, HEFT_EVENT_HIT, "dummy")->damage, 1);
    assert_int_equal(play_count(&p, HEFT_EVENT_STAGGER, "dummy"), 1);
    assert_int_equal(play_count(&p, HEFT_EVENT_SHOT, NULL), 11);
    assert_at_least(count_weapon(&p, HEFT_EVENT_HIT, HEFT_WEAPON_GUN), 2);
    assert_int_equal(play_event(&p, SIM_EVENT_BREAK, "pane")->base.detail, HEFT_WEAPON_GUN);
    assert_int_equal(play_count(&p, HEFT_EVENT_SWING, NULL), 1);
    assert_int_equal(play_count(&p, HEFT_EVENT_ROLL, NULL), 1);
    assert_int_equal(play_count(&p, HEFT_EVENT_VAULT, NULL), 1);
    assert_int_equal(play_count(&p, HEFT_EVENT_GRAB, NULL), 2);
    assert_near(shimmied, 2.4, 0.3);
    assert_int_equal(play_count(&p, HEFT_EVENT_LET_GO, NULL), 1);
    assert_at_least(play_count(&p, HEFT_EVENT_LAND, NULL), 1);
    assert_at_least(play_count(&p, HEFT_EVENT_CLIMBED, NULL), 1);
    assert_near(p.sim->player.motor.feet.y, 2.6, 0.02);
    assert_int_equal(play_count(&p, HEFT_EVENT_STAGGER, "player"), 1);
    play_end(&p);
}

static void the_tour_uses_every_mechanic(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play_the_tour(NULL, (sim_options){.physics = backend});
    }
    play_the_tour(NULL, (sim_options){.hz = 30});
    play_the_tour(NULL, (sim_options){.hz = 240});
}

static void the_tour_plays_with_the_classic_tuning(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_file(&p, TOUR, HEFT_SOURCE_DIR "/assets/classic.ini",
                  (sim_options){.physics = backend});
        double called = 0;
        double caught = 0;
        while (caught == 0 && sim_time(p.sim) < 6) {
            play_tick(&p);
            called = play_count(&p, HEFT_EVENT_RECALL, NULL) ? called : sim_time(p.sim);
            caught = play_count(&p, HEFT_EVENT_CATCH, NULL) ? sim_time(p.sim) : 0;
        }
        assert_near(caught - called, 0.667, 1.0 / 60);
        play_until(&p, 13);
        assert_near(p.sim->tuning.heft.camera.shoulder_offset, 0.3, 1e-6);
        assert_at_most(play_event(&p, SIM_EVENT_BREAK, "crate")->pieces, 8);
        assert_int_equal(count_weapon(&p, HEFT_EVENT_HIT, HEFT_WEAPON_BOW), 2);
        assert_int_equal(count_weapon(&p, HEFT_EVENT_STICK, HEFT_WEAPON_BOW), 0);
        play_end(&p);
    }
}

static json_t *trace_of(const sim *s) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    trace_write(s, NULL, out);
    fclose(out);
    assert_ptr_equal(strchr(text, '\n'), text + size - 1);
    json_t *line = json_loads(text, 0, NULL);
    free(text);
    return line;
}

static void check_event(json_t *event, json_t *seen) {
    static const struct {
        const char *type, *form, *keys[6];
    } forms[] = {{"hit",
                  "{ss ss s[FFF!] sF sF sb}",
                  {"weapon", "object", "point", "damage", "poise", "critical"}},
                 {"loose", "{sF}", {"speed"}},
                 {"shot", "{s[FFF!]}", {"direction"}},
                 {"break", "{ss si}", {"object", "pieces"}},
                 {"stagger", "{ss}", {"object"}}};
    const char *type = json_string_value(json_object_get(event, "type"));
    json_object_set_new(seen, type, json_true());
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *const *k = forms[i].keys;
        if (strcmp(type, forms[i].type) == 0) {
            assert_int_equal(json_unpack_ex(event, NULL, JSON_VALIDATE_ONLY, forms[i].form, k[0],
                                            k[1], k[2], k[3], k[4], k[5]),
                             0);
        }
    }
}

static void the_trace_has_every_documented_key_and_word(void **state) {
    (void)state;
    play p;
    play_file(&p, TOUR, NULL, (sim_options){0});
    json_t *seen = json_object();
    while (p.sim->tick < game_tick_count(&p.game)) {
        play_tick(&p);
        json_t *line = trace_of(p.sim);
        assert_int_equal(
            json_unpack_ex(
                line, NULL, JSON_VALIDATE_ONLY,
                "{sF s[FFF!] sF s[FFF!] s[FF!] s[FFF!] s[[FFF!][FFF!]!] s{s[FFF!]} s[] ss}", "t",
                "feet", "yaw", "eye", "aim", "shake", "hands", "axe", "at", "arrows", "hash"),
            0);
        assert_near(json_number_value(json_object_get(line, "t")), (double)p.sim->tick / 60, 1e-6);
        json_t *words[] = {json_object_get(line, "state"), json_object_get(line, "stance"),
                           json_object_get(json_object_get(line, "axe"), "state")};
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            json_object_set_new(seen, json_string_value(words[i]), json_true());
        }
        json_t *events = json_object_get(line, "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            check_event(json_array_get(events, i), seen);
        }
        json_decref(line);
    }
    static const char *const wanted[] = {
        "ground", "air",    "roll",  "stagger",   "hang", "climb", "axe",  "bow",     "gun",
        "held",   "flying", "stuck", "returning", "jump", "land",  "grab", "climbed", "let_go",
        "throw",  "recall", "catch", "loose",     "shot", "hit",   "break"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (!json_object_get(seen, wanted[i])) {
            fail_msg("the trace never says %s", wanted[i]);
        }
    }
    json_decref(seen);
    play_end(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_uses_every_mechanic),
        cmocka_unit_test(the_tour_plays_with_the_classic_tuning),
        cmocka_unit_test(the_trace_has_every_documented_key_and_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
