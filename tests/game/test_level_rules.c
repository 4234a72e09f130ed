// What a level's keys do in play: motion, scripts, gates, supports, checkpoints and victory.
#include "game/play.h"

static void objects_move_turn_and_reverse(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              "'objects': [" FLOOR ", {'name': 'lift', 'box': [3, 0.2, 3], 'at': [-6, 0.1, 0],"
              "'velocity': [0, 1, 0], 'spin': 30, 'reverse_every': 3},"
              "{'name': 'dummy', 'enemy': 'dummy', 'at': [5, 0, 0], 'velocity': [0, 0, -2]}]");
    play_until(&p, 4);
    const heft_transform lift = play_object(&p, "lift")->pose;
    assert_near_point(lift.position, heft_v3(-6, 2.1f, 0), 1e-5);
    assert_near_point(heft_quat_to_vector(lift.rotation), heft_v3(0, 60 * HEFT_DEGREE, 0), 1e-5);
    assert_near_point(play_object(&p, "dummy")->pose.position, heft_v3(5, 0, -8), 1e-5);
    play_end(&p);
}

static void an_entry_starts_with_its_tick_and_a_tap_within_one_counts(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              "'objects': [" FLOOR "], 'script': [{'t': 0.5, 'look': [40, -10]},"
              "{'t': 1.001, 'hold': ['jump']}, {'t': 1.002, 'hold': []}, {'t': 1.5, 'look_by': [5, "
              "0], 'hurt': [10, 0]}]");
    play_until(&p, 0.5);
    assert_near(p.sim->player.aim.yaw, 0, 0);
    play_tick(&p);
    assert_near(p.sim->player.aim.yaw, 40 * HEFT_DEGREE, 1e-6);
    play_until(&p, 2);
    assert_int_equal(play_count(&p, HEFT_EVENT_JUMP, NULL), 1);
    assert_near(p.sim->player.aim.yaw, 45 * HEFT_DEGREE, 1e-6);
    assert_near(p.sim->player.vitals.health, 90, 1e-4);
    play_end(&p);
}

static void a_gate_opens_after_all_its_keys_and_a_slab_falls_with_its_support(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", {'name': 'gate', 'box': [2, 3, 0.3], 'at': [9, 1.5, 0], "
                  "'opens_after': ['bell', 'post']},"
                  "{'name': 'bell', 'box': [1, 1, 1], 'at': [-4, 2, -8]},"
                  "{'name': 'post', 'box': [0.5, 4, 0.5], 'at': [0, 2, -8], 'breakable': true},"
                  "{'name': 'slab', 'box': [3, 0.2, 3], 'at': [0, 4.1, -8], 'rests_on': 'post'},"
                  "{'box': [1, 1, 1], 'at': [1.5, 0.5, -8]}], 'goal': ['post'],"
                  "'script': [{'t': 0, 'press': ['gun'], 'look_at': [-4, 2, -8]}, {'t': 1, "
                  "'press': ['fire']},"
                  "{'t': 2, 'look_at': [0, 2, -8]}, {'t': 3, 'press': ['fire']}, {'t': 7, "
                  "'restart': true}]");
        play_until(&p, 3);
        assert_int_equal(play_count(&p, HEFT_EVENT_HIT, "bell"), 1);
        assert_int_equal(play_count(&p, SIM_EVENT_OPEN, NULL), 0);
        assert_int_equal(p.sim->outcome, SIM_PLAYING);
        play_until(&p, 7);
        assert_int_equal(play_count(&p, SIM_EVENT_OPEN, "gate"), 1);
        assert_false(play_object(&p, "gate")->present);
        assert_near(play_object(&p, "slab")->pose.position.y, 1.1, 0.002);
        assert_int_equal(play_count(&p, SIM_EVENT_VICTORY, NULL), 1);
        assert_near(p.sim->play_time, 3, 0.05);
        play_tick(&p);
        assert_true(play_object(&p, "gate")->body && play_object(&p, "post")->body);
        assert_near(play_object(&p, "slab")->pose.position.y, 4.1, 1e-5);
        assert_int_equal(p.sim->outcome + p.sim->score + p.sim->pieces.count, 0);
        play_end(&p);
    }
}

static void the_fallen_and_the_dead_start_again_at_the_checkpoint(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [{'box': [4, 1, 12], 'at': [0, -0.5, -4]}],"
                  "'zones': [{'box': [4, 2, 2], 'at': [0, 1, -6], 'checkpoint': true, 'yaw': 90, "
                  "'prompt': 'Here'}],"
                  "'script': [{'t': 0, 'move': [0, 1]}, {'t': 3, 'move': [0, 0]}, {'t': 7, 'hurt': "
                  "[1000, 0]}]");
        play_until(&p, 1);
        assert_null(p.sim->prompt);
        play_until(&p, 7);
        assert_int_equal(play_count(&p, SIM_EVENT_RESPAWN, "player"), 1);
        assert_near_point(p.sim->player.motor.feet, heft_v3(0, 0, -6), 0.02);
        assert_near(p.sim->player.look.yaw, HEFT_PI / 2, 1e-5);
        assert_string_equal(p.sim->prompt, "Here");
        play_until(&p, 9);
        assert_int_equal(p.sim->outcome, SIM_DEAD);
        play_until(&p, 12);
        assert_int_equal(p.sim->outcome, SIM_PLAYING);
        assert_near(p.sim->player.vitals.health, 100, 0);
        assert_int_equal(p.sim->deaths, 2);
        assert_int_equal(play_count(&p, SIM_EVENT_CHECKPOINT, NULL), 1);
        play_end(&p);
    }
}

static void a_turned_slab_lands_on_whichever_face_is_down(void **state) {
    (void)state;
    static const struct {
        const char *turn;
        float rest; // m, of its centre
    } cases[] = {{"30, 0, 180", 1},
                 {"0, 90, 0", 1.5f},
                 {"40, -90, 0", 1.5f},
                 {"0, 0, 90", 0.5f},
                 {"70, 0, -90", 0.5f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char keys[512];
        (void)snprintf(keys, sizeof keys,
                       "'objects': [" FLOOR ", {'name': 'post', 'box': [1, 1, 1], 'at': [0, 1, -8],"
                       "'breakable': true}, {'name': 'slab', 'box': [1, 2, 3], 'at': [9, 6, 0],"
                       "'turn': [%s], 'rests_on': 'post'}], 'script': [{'t': 0, 'press': ['gun'],"
                       "'look_at': [0, 1, -8]}, {'t': 1, 'press': ['fire']}]",
                       cases[i].turn);
        play p;
        play_text(&p, NULL, keys);
        play_until(&p, 3);
        assert_near(play_object(&p, "slab")->pose.position.y, cases[i].rest, 0.002);
        play_end(&p);
    }
}

static void a_lift_that_never_turns_back_takes_the_bottom_of_the_world_along(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              "'objects': [{'box': [4, 1, 4], 'at': [0, -0.5, 0], 'velocity': [0, -5, 0]}], "
              "'seconds': 1");
    play_until(&p, 20);
    assert_int_equal(p.sim->deaths, 0);
    assert_near(p.sim->player.motor.feet.y, -100, 0.01);
    play_end(&p);
}

static void a_brute_keeps_its_beat_at_any_tick_rate(void **state) {
    (void)state;
    for (uint32_t hz = 30; hz <= 240; hz *= 2) {
        play p;
        play_text_at(&p, NULL, hz,
                     "'objects': [" FLOOR ", {'enemy': 'brute', 'at': [0, 0, -2], 'turn': [180, 0, "
                     "0]}], 'tuning': {'brute': {'windup_time': 0.81, 'recovery_time': 0.71, "
                     "'rest_time': 0.61, 'blow_damage': 1, 'blow_poise': 0}}");
        double times[2] = {0};
        while (play_count(&p, HEFT_EVENT_HURT, "player") < 11 && sim_time(p.sim) < 40) {
            times[play_count(&p, HEFT_EVENT_HURT, "player") > 0] = sim_time(p.sim);
            play_tick(&p);
        }
        assert_near(times[1] - times[0], 10 * (0.81 + 0.71 + 0.61), 1.01 / hz);
        play_end(&p);
    }
}

static void a_wrong_hash_is_told_once_with_its_tick(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              "'objects': [" FLOOR
              "], 'hashes': [[20, '0000000000000001'], [40, '0000000000000002']]");
    play_until(&p, 1);
    assert_int_equal(p.sim->diverged_tick, 20);
    assert_int_equal(play_count(&p, SIM_EVENT_DIVERGED, NULL), 1);
    play_end(&p);
}

static void the_debug_lines_show_the_probe_the_recall_and_the_arc(void **state) {
    (void)state;
    play p;
    play quiet;
    play_file(&p, HEFT_SOURCE_DIR "/assets/tour.json", NULL, (sim_options){0});
    play_file(&quiet, HEFT_SOURCE_DIR "/assets/tour.json", NULL, (sim_options){0});
    p.sim->debug = true;
    uint32_t layers = 0;
    while (p.sim->tick < game_tick_count(&p.game)) {
        play_tick(&p);
        play_tick(&quiet);
        assert_true(sim_hash(p.sim) == sim_hash(quiet.sim));
        for (uint32_t i = 0; i < p.sim->lines.count; i++) {
            layers |= 1u << p.sim->lines.items[i].layer;
        }
    }
    assert_int_equal(layers, 1 << HEFT_DEBUG_LEDGE | 1 << HEFT_DEBUG_RECALL | 1 << HEFT_DEBUG_ARC);
    play_end(&p);
    play_end(&quiet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_move_turn_and_reverse),
        cmocka_unit_test(an_entry_starts_with_its_tick_and_a_tap_within_one_counts),
        cmocka_unit_test(a_gate_opens_after_all_its_keys_and_a_slab_falls_with_its_support),
        cmocka_unit_test(the_fallen_and_the_dead_start_again_at_the_checkpoint),
        cmocka_unit_test(a_turned_slab_lands_on_whichever_face_is_down),
        cmocka_unit_test(a_lift_that_never_turns_back_takes_the_bottom_of_the_world_along),
        cmocka_unit_test(a_brute_keeps_its_beat_at_any_tick_rate),
        cmocka_unit_test(a_wrong_hash_is_told_once_with_its_tick),
        cmocka_unit_test(the_debug_lines_show_the_probe_the_recall_and_the_arc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
