#include "player/driver.h"
#include "support/draw.h"
#include "support/nonsense.h"

static const float bad_numbers[] = {NAN, INFINITY, -INFINITY, 3e38f};

static uint64_t hash_of(const heft_player *player) {
    return heft_hash(0, player, sizeof *player);
}

static heft_player_input random_input(heft_random *random) {
    heft_player_input input = {0};
    input.held = heft_random_next(random);
    input.held &= heft_random_next(random);
    input.move.x = heft_random_range(random, -2, 2);
    input.move.y = heft_random_range(random, -2, 2);
    input.look.yaw = heft_random_range(random, -1, 1);
    input.look.pitch = heft_random_range(random, -1, 1);
    input.look_mode = heft_random_next(random) % 3;
    return input;
}

static void null_arguments_are_refused(void **state) {
    (void)state;
    const heft_tuning tuning = heft_tuning_default();
    const heft_context context = {.dt = 0.01f};
    const heft_player_input input = {0};
    const heft_view_input frame = {0};
    const heft_damage blow = {1, 1, 0};
    const heft_vec3 zero = {0};
    heft_player p;
    heft_view view;
    assert_ok(heft_player_init(&p, &tuning, zero, 0, 0));
    const heft_status results[] = {
        heft_player_init(NULL, &tuning, zero, 0, 0),
        heft_player_init(&p, NULL, zero, 0, 0),
        heft_player_step(NULL, &tuning, &input, &context),
        heft_player_step(&p, NULL, &input, &context),
        heft_player_step(&p, &tuning, NULL, &context),
        heft_player_step(&p, &tuning, &input, NULL),
        heft_player_hurt(NULL, &tuning, blow, zero, &context),
        heft_player_hurt(&p, NULL, blow, zero, &context),
        heft_player_hurt(&p, &tuning, blow, zero, NULL),
        heft_player_view(NULL, &p, &tuning, &frame, &context, &view),
        heft_player_view(&p, NULL, &tuning, &frame, &context, &view),
        heft_player_view(&p, &p, NULL, &frame, &context, &view),
        heft_player_view(&p, &p, &tuning, NULL, &context, &view),
        heft_player_view(&p, &p, &tuning, &frame, NULL, &view),
        heft_player_view(&p, &p, &tuning, &frame, &context, NULL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_int_equal(results[i], HEFT_ERROR_NULL);
    }
    assert_near(heft_player_transform(NULL).rotation.w, 1, 0);
    assert_int_equal(heft_player_motion(NULL, &tuning).armed + heft_player_motion(&p, NULL).armed,
                     0);
}

static void assert_step_refused(driver *d, const heft_player_input *input,
                                const heft_context *context) {
    const uint64_t before = hash_of(&d->player);
    const uint32_t events = d->scene->events.count;
    assert_int_not_equal(heft_player_step(&d->player, &d->tuning, input, context), HEFT_OK);
    assert_true(hash_of(&d->player) == before);
    assert_int_equal(d->scene->events.count, events);
}

static void try_bad_number(driver *d, float bad) {
    const heft_context *context = &d->scene->context;
    const heft_vec3 odd = {0, bad, 0};
    const heft_player_input inputs[] = {{.move.x = bad},
                                        {.look.pitch = bad},
                                        {.look_at = odd},
                                        {.local_hands[1].position = odd},
                                        {.local_back.rotation.w = bad},
                                        {.local_hands[0].rotation.w = 3},
                                        {.look_mode = 3}};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        assert_step_refused(d, &inputs[i], context);
    }
    assert_step_refused(d, &d->input, &(heft_context){.dt = bad});
    heft_player *p = &d->player;
    const uint64_t before = hash_of(p);
    heft_view view;
    heft_tuning spoilt = d->tuning;
    spoilt.vitals.health = bad;
    assert_int_equal(heft_player_init(p, &spoilt, heft_v3(0, 0, 0), 0, 0), HEFT_ERROR_DEF);
    const heft_status results[] = {
        heft_player_init(p, &d->tuning, odd, 0, 0),
        heft_player_init(p, &d->tuning, heft_v3(0, 0, 0), bad, 0),
        heft_player_hurt(p, &d->tuning, (heft_damage){1, 1, 0}, odd, context),
        heft_player_hurt(p, &d->tuning, (heft_damage){-fabsf(bad), 1, 0}, heft_v3(1, 0, 0),
                         context),
        heft_player_view(p, p, &d->tuning, &(heft_view_input){.blend = bad}, context, &view),
        heft_player_view(p, p, &d->tuning, &(heft_view_input){.turn.yaw = bad}, context, &view),
        heft_player_view(p, p, &d->tuning, &(heft_view_input){.field_of_view = bad}, context,
                         &view),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_int_not_equal(results[i], HEFT_OK);
    }
    assert_true(hash_of(p) == before);
}

static void bad_numbers_leave_the_player_untouched(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        for (size_t i = 0; i < sizeof bad_numbers / sizeof *bad_numbers; i++) {
            try_bad_number(&d, bad_numbers[i]);
        }
        assert_step_refused(&d, &d.input, &(heft_context){.dt = 0});
        assert_step_refused(&d, &d.input, &(heft_context){.world = &(heft_world){0}, .dt = 0.01f});
        // The shake's def is read after a jump has been made and told of, and an arrow must wait.
        driver_tap(&d, HEFT_BUTTON_BOW);
        driver_run(&d, 0.6f);
        driver_tap(&d, HEFT_BUTTON_FIRE);
        driver_run(&d, 0.05f);
        assert_int_equal(d.player.bow.arrows[0].state, HEFT_ARROW_FLYING);
        d.tuning.shake.snappiness = NAN;
        assert_step_refused(&d, &(heft_player_input){.pressed = HEFT_BUTTON_JUMP}, &s->context);
    }
}

static void a_full_or_absent_event_buffer_changes_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        driver d;
        driver_start(&d, s);
        heft_event one;
        heft_events tiny = {&one, 1, 0, 0};
        heft_player cramped = d.player;
        heft_player deaf = d.player;
        heft_context context = s->context;
        heft_random random = heft_random_seed(3);
        s->events.count = 0;
        for (int i = 0; i < 600; i++) {
            d.input = i % 10 ? d.input : random_input(&random);
            context.events = &tiny;
            assert_ok(heft_player_step(&cramped, &d.tuning, &d.input, &context));
            context.events = NULL;
            assert_ok(heft_player_step(&deaf, &d.tuning, &d.input, &context));
            driver_tick(&d);
            assert_true(hash_of(&cramped) == hash_of(&d.player) &&
                        hash_of(&deaf) == hash_of(&d.player));
        }
        assert_at_least(s->events.count, 10);
        assert_int_equal(tiny.dropped, s->events.count - 1);
    }
}

static void play_at_random(const heft_tuning *tuning, const heft_world *world,
                           heft_random *random) {
    const heft_context context = {.world = world, .dt = 1.0f / 30};
    heft_player player;
    heft_player_input input = {0};
    assert_ok(heft_player_init(&player, tuning, heft_v3(0, 0, 0), 0, 0));
    for (int i = 0; i < 300; i++) {
        input = i % 6 ? input : random_input(random);
        assert_ok(heft_player_step(&player, tuning, &input, &context));
        if (i % 97 == 96) {
            assert_ok(heft_player_hurt(&player, tuning, (heft_damage){0, 200, 0}, heft_v3(1, 0, 0),
                                       &context));
        }
        heft_view view;
        assert_ok(
            heft_player_view(&player, &player, tuning, &(heft_view_input){0}, &context, &view));
        const heft_motion motion = heft_player_motion(&player, tuning);
        assert_true(isfinite(heft_length(view.camera.position) + view.camera.rotation.w +
                             view.field_of_view + heft_length(player.axe.pose.position) +
                             heft_length(motion.feet) + motion.move_progress +
                             motion.action_progress));
    }
}

static void a_world_that_answers_nonsense_does_no_harm(void **state) {
    (void)state;
    const heft_tuning tuning = heft_tuning_default();
    heft_random random = heft_random_seed(4);
    const heft_world world = nonsense_world(&random);
    for (int run = 0; run < 40; run++) {
        play_at_random(&tuning, &world, &random);
    }
}

static void any_tuning_within_the_ranges_plays(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        scene_floor(s);
        scene_box(s, heft_v3(6, 2.4f, 3), heft_v3(0, 1.2f, -2.2f));
        heft_random random = heft_random_seed(5);
        for (int run = 0; run < 100; run++) {
            const heft_tuning tuning = draw_extreme_tuning(&random, 0.5f);
            play_at_random(&tuning, s->context.world, &random);
        }
    }
}

static void a_spoilt_player_is_described_as_it_is(void **state) {
    (void)state;
    const heft_tuning tuning = heft_tuning_default();
    for (size_t i = 0; i < 3; i++) {
        heft_player player;
        assert_ok(heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0, 0));
        player.motor.feet.x = player.motor.yaw = bad_numbers[i];
        player.motor.mode = player.climb.phase = player.axe.action = UINT32_MAX;
        const heft_transform transform = heft_player_transform(&player);
        assert_true(!isfinite(transform.position.x) && isnan(transform.rotation.w));
        const heft_motion motion = heft_player_motion(&player, &tuning);
        assert_true(!isfinite(motion.feet.x) && !isfinite(motion.yaw));
        assert_true(motion.move == HEFT_MOVE_AIR && motion.action == HEFT_ACTION_NONE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(bad_numbers_leave_the_player_untouched),
        cmocka_unit_test(a_full_or_absent_event_buffer_changes_nothing),
        cmocka_unit_test(a_world_that_answers_nonsense_does_no_harm),
        cmocka_unit_test(any_tuning_within_the_ranges_plays),
        cmocka_unit_test(a_spoilt_player_is_described_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
