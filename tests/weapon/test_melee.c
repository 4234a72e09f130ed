// Melee alone, with no player and no axe. The owner moves by the lunge, as a motor would move it.
#include "weapon/wielder.h"

#include <heft/field.h>

typedef struct fighter {
    scene *s;
    heft_melee melee;
    heft_melee_def def;
    heft_melee_input input;
    float swings[4]; // s at which each began
    uint32_t count;
} fighter;

static fighter fighter_make(scene *s) {
    fighter f = {.s = s, .def = heft_melee_default_def()};
    assert_ok(heft_melee_init(&f.melee));
    return f;
}

// Presses `light` in the first tick, and steps until the scene's time is `seconds`.
static void attack_until(fighter *f, float seconds) {
    for (f->input.light = 1; scene_run_until(f->s, seconds); f->input.light = 0) {
        heft_vec3 *feet = &f->input.owner.position;
        *feet = heft_add_scaled(*feet, f->melee.velocity, f->s->context.dt);
        assert_ok(heft_melee_step(&f->melee, &f->def, &f->input, &f->s->context));
        if (scene_count(f->s, HEFT_EVENT_SWING) > f->count && f->count < HEFT_COUNT_OF(f->swings)) {
            f->swings[f->count] =
                scene_time(f->s) - scene_event(f->s, HEFT_EVENT_SWING, f->count)->late;
            f->count++;
        }
    }
}

static void kept_presses_chain_at_the_same_moments_at_every_rate(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        fighter f = fighter_make(s);
        attack_until(&f, 1.0f / 6);
        attack_until(&f, 0.5f);
        attack_until(&f, 1);
        assert_int_equal(f.melee.move, HEFT_MELEE_OVERHEAD);
        assert_near(f.swings[1], 0.22 + 0.14, 1e-3);
        assert_near(f.swings[2], 0.22 + 0.14 + 0.2 + 0.14, 1e-3);
    }
}

static void a_press_that_is_too_early_is_forgotten(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        fighter f = fighter_make(s);
        f.def.buffer_time = 0.1f;
        attack_until(&f, 1.0f / 6);
        attack_until(&f, 2);
        assert_int_equal(f.count, 1);
        assert_int_equal(f.melee.phase, HEFT_MELEE_IDLE);
    }
}

static void a_thrust_takes_what_is_ahead_and_an_arc_those_beside_it_too(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        const heft_body_id ahead = add_enemy(s, heft_v3(0, 0, -1.3f));
        const heft_body_id beside = add_enemy(s, heft_v3(1.2f, 0, -0.9f));
        const heft_body_id behind = add_enemy(s, heft_v3(0, 0, 1.2f));
        fighter f = fighter_make(s);
        attack_until(&f, 1);
        f.def.light = HEFT_MELEE_THRUST;
        attack_until(&f, 2);
        assert_int_equal(hits_on(s, ahead), 2);
        assert_int_equal(hits_on(s, beside), 1);
        assert_int_equal(hits_on(s, behind), 0);
    }
}

static void it_steps_toward_the_preferred_target_but_never_one_behind_a_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        const heft_body_id hidden = add_enemy(s, heft_v3(0, 0, -2.5f));
        const heft_body_id behind = add_enemy(s, heft_v3(0, 0, 2.5f));
        add_wall(s, -1, 0);
        fighter f = fighter_make(s);
        attack_until(&f, 1);
        assert_near_point(f.input.owner.position, heft_v3(0, 0, 0), 0);
        assert_int_equal(hits_on(s, hidden), 0);
        f.input.target = behind;
        attack_until(&f, 2);
        assert_int_equal(hits_on(s, behind), 1);
        assert_near(f.input.owner.position.z, 2.5 - 0.35 - 0.6 * 1.7, 0.05);
    }
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        fighter f = fighter_make(s);
        f.input.light = 1;
        assert_int_equal(heft_melee_init(NULL), HEFT_ERROR_NULL);
        assert_int_equal(heft_melee_step(&f.melee, NULL, &f.input, &s->context), HEFT_ERROR_NULL);
        f.def.moves[HEFT_MELEE_MAX_MOVES - 1].next_light = HEFT_MELEE_MAX_MOVES + 1;
        assert_int_equal(heft_melee_step(&f.melee, &f.def, &f.input, &s->context), HEFT_ERROR_DEF);
        f.def = heft_melee_default_def();
        f.input.direction.x = NAN;
        assert_int_not_equal(heft_melee_step(&f.melee, &f.def, &f.input, &s->context), HEFT_OK);
        assert_int_equal(f.melee.phase, HEFT_MELEE_IDLE);
        assert_int_equal(s->events.count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_presses_chain_at_the_same_moments_at_every_rate),
        cmocka_unit_test(a_press_that_is_too_early_is_forgotten),
        cmocka_unit_test(a_thrust_takes_what_is_ahead_and_an_arc_those_beside_it_too),
        cmocka_unit_test(it_steps_toward_the_preferred_target_but_never_one_behind_a_wall),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
