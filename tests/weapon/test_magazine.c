// The gun's fire modes, magazine and pellets.
#include "weapon/wielder.h"

#include <heft/field.h>
#include <heft/gun.h>

typedef struct gunner {
    scene *s;
    heft_gun gun;
    heft_gun_def def;
    heft_gun_input input;
} gunner;

static gunner gunner_make(scene *s) {
    gunner g = {.s = s, .def = heft_gun_default_def(), .input = {.eye = {0, 4, 0}, .out = 1}};
    g.def.rate = 600;
    scene_clear(s);
    assert_ok(heft_gun_init(&g.gun, 3));
    return g;
}

// For at least one tick. Returns the shots so far.
static uint32_t hold(gunner *g, bool trigger, float seconds) {
    g->input.trigger = trigger;
    long ticks = lroundf(seconds * (float)g->s->hz);
    do {
        scene_run_until(g->s, INFINITY);
        g->s->context.tick = g->s->ticks;
        assert_ok(heft_gun_step(&g->gun, &g->def, &g->input, &g->s->context));
    } while (--ticks > 0);
    return scene_count(g->s, HEFT_EVENT_SHOT);
}

static void a_pull_fires_what_its_mode_says(void **state) {
    (void)state;
    static const uint32_t rounds[] = {
        [HEFT_FIRE_AUTOMATIC] = 10, [HEFT_FIRE_SINGLE] = 1, [HEFT_FIRE_BURST] = 3};
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (uint32_t mode = 0; mode < HEFT_COUNT_OF(rounds); mode++) {
            gunner g = gunner_make(s);
            g.def.mode = mode;
            assert_int_equal(hold(&g, true, 1), rounds[mode]);
            hold(&g, false, 1);
            hold(&g, true, 0);
            assert_int_equal(hold(&g, false, 1), rounds[mode] + (mode == HEFT_FIRE_BURST ? 3 : 1));
        }
    }
}

static void a_press_between_shots_is_kept(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        for (uint32_t mode = HEFT_FIRE_AUTOMATIC; mode <= HEFT_FIRE_SINGLE; mode++) {
            gunner g = gunner_make(s);
            g.def.mode = mode;
            g.def.keeps_tap = 1;
            g.def.rate = 120;
            hold(&g, true, 0);
            hold(&g, false, 0.1f);
            hold(&g, true, 0);
            assert_int_equal(hold(&g, false, 0.2f), 1);
            assert_int_equal(hold(&g, false, 2), 2);
        }
    }
}

static void a_magazine_is_never_overspent_in_a_long_step(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        const float dt = s->context.dt;
        s->context.dt = 0.1f;
        for (uint32_t magazine = 1; magazine < 8; magazine++) {
            gunner g = gunner_make(s);
            g.def.rate = 1200;
            g.def.magazine = magazine;
            assert_int_equal(hold(&g, true, 1), magazine);
            hold(&g, false, 0);
            hold(&g, true, 0);
            assert_int_equal(scene_count(s, HEFT_EVENT_DRY_FIRE), 1);
        }
        gunner g = gunner_make(s);
        g.def.rate = 1200;
        g.input.most_rounds = 1; // the host's own last round
        hold(&g, true, 0);
        assert_int_equal(hold(&g, false, 1), 1);
        s->context.dt = dt;
    }
}

static void a_reload_takes_its_time_at_every_rate(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        gunner g = gunner_make(s);
        g.def.magazine = 4;
        g.def.auto_reload = 1;
        g.def.reload_time = 1.05f; // so rounds leave at 0 to 0.3 s, and from 1.35 s
        assert_int_equal(hold(&g, true, 1), 4);
        assert_near(g.gun.reload_progress, 0.7 / 1.05, 1e-3);
        assert_int_equal(hold(&g, true, 0.5f), 6);
        assert_int_equal(g.gun.spent, 2);
        g.input.reload = 1;
        hold(&g, false, 0.5f);
        g.input.out = g.input.reload = 0;
        hold(&g, false, 2);
        assert_int_equal(g.gun.spent, 2);
    }
}

static void pellets_fill_their_cone_and_each_has_its_own_id(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        gunner g = gunner_make(s);
        add_wall(s, -10, 0);
        g.def.pellets = 32;
        g.def.spread = 0.1f;
        assert_int_equal(hold(&g, true, 0), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_HIT), 32);
        float widest = 0;
        for (uint32_t i = 0; i < 32; i++) {
            const heft_event *hit = scene_event(s, HEFT_EVENT_HIT, i);
            widest = heft_max(widest, heft_distance(hit->point, heft_v3(0, 4, -10)));
            for (uint32_t j = 0; j < i; j++) {
                assert_int_not_equal(hit->id, scene_event(s, HEFT_EVENT_HIT, j)->id);
            }
        }
        assert_near(widest, 0.93, 0.075);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pull_fires_what_its_mode_says),
        cmocka_unit_test(a_press_between_shots_is_kept),
        cmocka_unit_test(a_magazine_is_never_overspent_in_a_long_step),
        cmocka_unit_test(a_reload_takes_its_time_at_every_rate),
        cmocka_unit_test(pellets_fill_their_cone_and_each_has_its_own_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
