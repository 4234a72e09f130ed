// Recording, playing back, reloading and rewinding, with no window.
#include "shell/sandbox.h"
#include "view/shell/history.h"
#include "view/shell/session.h"

static session played;
static notices board;

static void start(session_options options) {
    failure error = {{0}};
    board = (notices){0};
    if (!session_open(&played, &options, &board, &error) ||
        !session_start_outputs(&played, &error)) {
        fail_msg("%s", error.text);
    }
}

static void finish(void) {
    failure error;
    assert_true(session_close(&played, &error));
}

static const sim *running(void) {
    return played.game->sim;
}

// Runs about, looks about and fights, the same way each time.
static void play(uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        const float time = (float)running()->tick / 60;
        const input_tick live = {.move = {heft_sin(time), 0.6f},
                                 .turn = {0.003f * heft_cos(3 * time), 0.001f, 0},
                                 .buttons = HEFT_BUTTON_AIM |
                                            (running()->tick % 50 == 20 ? HEFT_BUTTON_FIRE : 0)};
        session_tick(&played, &live);
    }
}

static void notice_edits(void) {
    for (int poll = 0; poll < 2; poll++) {
        session_free_game(session_follow_files(&played));
    }
}

static void expect_notice(notice_topic topic, notice_tone tone, const char *text) {
    assert_int_equal(board.on[topic].tone, tone);
    if (!strstr(board.on[topic].message.text, text)) {
        fail_msg("'%s' is not in '%s'", text, board.on[topic].message.text);
    }
}

static void expect_playback(const char *path, uint64_t ticks, uint64_t hash) {
    start((session_options){.level = path});
    assert_true(played.playing_back);
    while (played.playing_back) {
        session_tick(&played, &(input_tick){.buttons = HEFT_BUTTON_JUMP});
    }
    assert_int_equal(running()->tick, ticks);
    assert_int_equal(sim_hash(running()), hash);
    expect_notice(NOTICE_PLAYBACK, NOTICE_NEWS, "every hash matching");
    finish();
}

static void a_run_with_tuning_changes_and_a_restart_plays_back(void **state) {
    (void)state;
    for (uint32_t i = 0; physics_backend_name(i); i++) {
        start((session_options){
            .level = "yard.json", .record = "run.json", .physics = physics_backend_name(i)});
        play(70);
        played.tuning.heft.camera.distance = 5.123f;
        played.tuning.heft.axe.spin *= 0.77f;
        play(70);
        session_restart(&played, RESTART_LEVEL);
        play(1);
        assert_near_point(running()->player.motor.feet, heft_v3(0, 0, 0), 0.1);
        play(70);
        const uint64_t hash = sim_hash(running());
        finish();
        expect_playback("run.json", 211, hash);
    }
}

static void a_script_and_the_play_after_it_are_recorded_as_one(void **state) {
    (void)state;
    scratch_write("scripted.json", YARD_WITH("\"seconds\": 0.5, \"script\": [{\"t\": 0.105, "
                                             "\"move\": [1, 0], \"look_at\": [9, 1, -8]}],"));
    start((session_options){.level = "scripted.json", .record = "run.json"});
    play(30);
    assert_false(played.playing_back);
    const float yaw = running()->player.look.yaw;
    for (int i = 0; i < 30; i++) {
        session_tick(&played, &(input_tick){.move = {1, 0}});
    }
    assert_near(running()->player.look.yaw, yaw, 1e-6);
    const uint64_t hash = sim_hash(running());
    finish();
    expect_playback("run.json", 60, hash);
}

static void a_playback_that_differs_says_at_which_tick(void **state) {
    (void)state;
    start((session_options){.level = "yard.json", .record = "run.json"});
    play(240);
    finish();
    start((session_options){.level = "run.json"});
    play(100);
    played.tuning.heft.camera.aim_distance = 3;
    play(140);
    assert_between(running()->diverged_tick, 101, 160);
    char text[64];
    snprintf(text, sizeof text, "at tick %d ", (int)running()->diverged_tick);
    expect_notice(NOTICE_PLAYBACK, NOTICE_WARNING, text);
    finish();
}

static void rewinding_ends_the_recording_where_it_is_true(void **state) {
    (void)state;
    start((session_options){.level = "yard.json", .record = "run.json"});
    play(20);
    const sim_snapshot earlier = sim_save_player(running());
    const uint64_t earlier_hash = sim_hash(running());
    play(75);
    const uint64_t hash = sim_hash(running());
    session_rewind(&played, &earlier);
    assert_int_equal(sim_hash(running()), earlier_hash);
    expect_notice(NOTICE_RECORDING, NOTICE_WARNING, "run.json");
    play(75);
    finish();
    expect_playback("run.json", 95, hash);
}

static void history_keeps_ten_seconds_and_forgets_an_undone_future(void **state) {
    (void)state;
    history h = history_make(600);
    sim *fake = memory_take(1, sizeof *fake);
    assert_null(history_seek(&h, 0));
    for (uint32_t tick = 1; tick <= 1000; tick++) {
        fake->player.axe.throws = tick;
        history_note(&h, fake);
    }
    assert_int_equal(history_seek(&h, 5000)->player.axe.throws, 400);
    assert_int_equal(history_seek(&h, 30)->player.axe.throws, 970);
    fake->player.axe.throws = 1;
    history_note(&h, fake);
    assert_int_equal(history_seek(&h, 0)->player.axe.throws, 1);
    assert_int_equal(history_seek(&h, 1)->player.axe.throws, 970);
    assert_int_equal(history_seek(&h, 5000)->player.axe.throws, 400);
    history_free(&h);
    free(fake);
}

static void a_bad_tuning_edit_keeps_the_last_good_values(void **state) {
    (void)state;
    scratch_write("feel.ini", "[camera]\ndistance = 5\n");
    start((session_options){.level = "yard.json", .tuning = "feel.ini"});
    played.tuning.heft.axe.speed = 33; // from the panel, and not saved
    scratch_write("feel.ini", "[camera]\ndistance = 6\ndistanse = 2\n");
    notice_edits();
    play(1);
    expect_notice(NOTICE_TUNING, NOTICE_ERROR, "feel.ini:3");
    assert_near(running()->tuning.heft.camera.distance, 5, 0);
    session_save_tuning(&played);
    assert_true(sandbox_holds("feel.ini", "distanse"));
    scratch_write("feel.ini", "[camera]\ndistance = 6.5\n");
    notice_edits();
    play(1);
    expect_notice(NOTICE_TUNING, NOTICE_NEWS, "Reloaded");
    assert_near(running()->tuning.heft.camera.distance, 6.5, 0);
    assert_near(running()->tuning.heft.axe.speed, 33, 0);
    finish();
}

static void saving_leaves_out_the_level_and_spares_other_files(void **state) {
    (void)state;
    scratch_write("tuned.json", YARD_WITH("\"tuning\": {\"camera.shake_scale\": 0.5},"));
    scratch_write("tuning.ini", "; someone else's");
    start((session_options){.level = "tuned.json"});
    played.tuning.heft.axe.spin = 17.3f;
    session_save_tuning(&played);
    finish();
    game_tuning expected = game_tuning_default(), loaded = expected;
    expected.heft.axe.spin = 17.3f;
    failure error;
    assert_true(tuning_load(&loaded, "tuning-2.ini", &error));
    assert_memory_equal(&loaded, &expected, sizeof loaded);
    assert_true(sandbox_holds("tuning.ini", "someone else's"));
}

static void a_level_reloads_round_the_player_and_survives_a_bad_edit(void **state) {
    (void)state;
    start((session_options){.level = "yard.json", .record = "run.json"});
    play(60);
    const heft_vec3 feet = running()->player.motor.feet;
    scratch_write("yard.json", "{\"heft\": 1, \"objects\": [");
    notice_edits();
    expect_notice(NOTICE_LEVEL, NOTICE_ERROR, "yard.json");
    assert_non_null(played.recorder);
    const uint64_t hash = sim_hash(running());
    scratch_write("yard.json",
                  YARD_WITH("\"title\": \"Edited\", \"tuning\": {\"axe.speed\": 21},"));
    notice_edits();
    play(1);
    assert_string_equal(running()->level->title, "Edited");
    assert_near(running()->tuning.heft.axe.speed, 21, 0);
    assert_at_least(heft_length(feet), 0.5);
    assert_near_point(running()->player.motor.feet, feet, 0.1);
    finish();
    expect_playback("run.json", 60, hash);
}

static void an_output_never_replaces_an_input(void **state) {
    (void)state;
    failure error;
    assert_true(session_open(&played,
                             &(session_options){.level = "yard.json", .record = "./yard.json"},
                             &board, &error));
    assert_false(session_start_outputs(&played, &error));
    assert_non_null(strstr(error.text, "./yard.json"));
    finish();
    assert_true(sandbox_holds("yard.json", YARD));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOXED(a_run_with_tuning_changes_and_a_restart_plays_back),
        SANDBOXED(a_script_and_the_play_after_it_are_recorded_as_one),
        SANDBOXED(a_playback_that_differs_says_at_which_tick),
        SANDBOXED(rewinding_ends_the_recording_where_it_is_true),
        SANDBOXED(history_keeps_ten_seconds_and_forgets_an_undone_future),
        SANDBOXED(a_bad_tuning_edit_keeps_the_last_good_values),
        SANDBOXED(saving_leaves_out_the_level_and_spares_other_files),
        SANDBOXED(a_level_reloads_round_the_player_and_survives_a_bad_edit),
        SANDBOXED(an_output_never_replaces_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
