// A short run of the bot, and proof that its referee can fail.
#include "bot/bot.h"
#include "bot/referee.h"
#include "sim/game.h"
#include "support/corpus.h"
#include "support/scratch.h"

// Plays at each rate, with the back ends taking turns. A null level is piles.
static bot_report play_everywhere(const level *l, uint64_t ticks) {
    static const uint32_t rates[] = {60, 30, 144, 240};
    bot_report total = {0};
    uint32_t backends = 1;
    while (physics_backend_name(backends)) {
        backends++;
    }
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        const bot_options options = {
            .level = l,
            .tuning = game_tuning_preset(i < 3 ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT),
            .sim = {.physics = physics_backend_name(i % backends), .hz = rates[i]},
            .ticks = ticks,
            .seed = i,
            .failure_path = "bot-failure.json"};
        bot_report report;
        failure error;
        if (!bot_run(&options, &report, &error)) {
            fail_msg("%s", error.text);
        }
        assert_int_equal(report.ticks, ticks);
        total.hops += report.hops;
        total.surface_ticks += report.surface_ticks;
        total.climbs += report.climbs;
        total.hanging_ticks += report.hanging_ticks;
    }
    return total;
}

static void play_file(const char *path, uint64_t ticks) {
    level l;
    failure error;
    if (!level_load(&l, path, &error)) {
        fail_msg("%s", error.text);
    }
    play_everywhere(&l, ticks);
    level_free(&l);
}

static void piles_are_played_with_no_violation(void **state) {
    (void)state;
    const bot_report report = play_everywhere(NULL, 15000);
    assert_at_least(report.climbs, 10);
    assert_at_least(report.hops, 1);
    assert_at_least(report.surface_ticks, 100);
    assert_at_least(report.hanging_ticks, 100);
}

static void the_built_in_level_is_played_with_no_violation(void **state) {
    (void)state;
    play_file(HEFT_SOURCE_DIR "/assets/keep.json", 3000);
}

static void the_corpus_levels_are_played_with_no_violation(void **state) {
    (void)state;
    play_file(corpus_file("levels", "playground.glb"), 6000);
    play_file(corpus_file("levels", "living_room.glb"), 6000);
}

static void spoil(heft_player *player, int fault) {
    heft_vec3 *const victims[] = {&player->camera.eye,
                                  &player->motor.feet,
                                  &player->motor.feet,
                                  &player->camera.eye,
                                  &player->camera.eye,
                                  &player->climb.holds[HEFT_LEFT].point,
                                  &player->climb.holds[HEFT_LEFT].point,
                                  &player->climb.holds[HEFT_RIGHT].point};
    static const heft_vec3 shifts[] = {{NAN, 0, 0}, {0, 0, -0.035f}, {0, 0, -1.5f},  {0, -2, 0},
                                       {0, -9, 0},  {0, 0.03f, 0},   {0, 0, -0.05f}, {0, -0.1f, 0}};
    *victims[fault] = heft_add(*victims[fault], shifts[fault]);
}

static void the_referee_sees_each_fault(void **state) {
    (void)state;
    static const char *const verdicts[] = {
        "not finite",   "deep in wall",  "passed through wall", "into floor",
        "behind floor", "holds nothing", "away from the edge",  "away from the edge"};
    scratch_write("wall.json",
                  "{\"heft\": 1, \"script\": [{\"t\": 0, \"hold\": [\"jump\"]}], \"objects\": ["
                  "{\"name\": \"floor\", \"box\": [40, 1, 40], \"at\": [0, -0.5, 0]},"
                  "{\"name\": \"wall\", \"box\": [9, 2.5, 0.2], \"at\": [0, 1.25, -0.9]}]}");
    game g;
    failure error;
    assert_true(game_open(&g, "wall.json", NULL, &(sim_options){0}, &error));
    referee judge = {0};
    while (g.sim->tick < 60) {
        sim_step_script(g.sim);
        if (!referee_check(&judge, g.sim, &error)) {
            fail_msg("%s", error.text);
        }
    }
    const heft_player hanging = g.sim->player;
    for (int fault = 0; fault < (int)COUNT_OF(verdicts); fault++) {
        g.sim->player = hanging;
        spoil(&g.sim->player, fault);
        assert_contains(referee_check(&judge, g.sim, &error) ? "fair" : error.text,
                        verdicts[fault]);
    }
    game_close(&g);
}

// A cell that fits the capsule and no more cannot be left.
static void a_failure_is_saved_as_a_level_that_replays_it(void **state) {
    (void)state;
    scratch_write("cell.json", "{\"heft\": 1, \"objects\": ["
                               "{\"box\": [9, 1, 9], \"at\": [0, -0.5, 0]},"
                               "{\"box\": [9, 1, 9], \"at\": [0, 2.4, 0]},"
                               "{\"box\": [1, 3, 9], \"at\": [0.9, 1, 0]},"
                               "{\"box\": [1, 3, 9], \"at\": [-0.9, 1, 0]},"
                               "{\"box\": [9, 3, 1], \"at\": [0, 1, 0.9]},"
                               "{\"box\": [9, 3, 1], \"at\": [0, 1, -0.9]}]}");
    const command_result *result = scratch_run("heft bot cell.json --ticks 900 -o stuck.json");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "the player is stuck; its replay is stuck.json");

    game g;
    failure error;
    assert_true(game_open(&g, "stuck.json", NULL, &(sim_options){0}, &error));
    referee judge = {0};
    do {
        sim_step_script(g.sim);
    } while (referee_check(&judge, g.sim, &error) && g.sim->tick < 900);
    assert_contains(error.text, "stuck");
    assert_int_equal(g.sim->tick, game_tick_count(&g));
    assert_true(g.level.hashes.count > 0 && g.sim->diverged_tick == 0);
    game_close(&g);
}

static void a_soak_reports_each_part(void **state) {
    (void)state;
    const command_result *result = scratch_run("heft bot --piles --soak --ticks 600");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "600 ticks in 1 round");
    assert_contains(result->out, "\n   6 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(piles_are_played_with_no_violation),
        cmocka_unit_test(the_built_in_level_is_played_with_no_violation),
        cmocka_unit_test(the_corpus_levels_are_played_with_no_violation),
        SCRATCH_TEST(the_referee_sees_each_fault),
        SCRATCH_TEST(a_failure_is_saved_as_a_level_that_replays_it),
        SCRATCH_TEST(a_soak_reports_each_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
