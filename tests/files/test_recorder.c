#include "files/fixtures.h"
#include "files/output.h"
#include "files/recorder.h"

#include <heft/random.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static recorder *open_recorder(const char *path, uint32_t hz) {
    level l = must_load_level(SAMPLES "level.json");
    game_tuning tuning = game_tuning_default();
    tuning.heft.fracture.density = 123.456f;
    failure error;
    recorder *r = recorder_open(
        path, &(recorder_setup){&l, &tuning, hz, "bullet", SAMPLES "spike.obj"}, &error);
    assert_non_null(r);
    level_free(&l);
    return r;
}

static level_entry entry_of(uint64_t tick) {
    heft_random random = heft_random_seed(tick);
    level_entry e = {.keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD | LEVEL_KEY_LOOK_BY,
                     .hold = tick / 7 % 128};
    float *const numbers[] = {&e.move.x, &e.move.y, &e.look_by.yaw, &e.look_by.pitch};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i] = heft_random_range(&random, -1, 1);
    }
    return e;
}

static bool play(recorder *r, uint64_t from, uint64_t to) {
    bool written = true;
    for (uint64_t tick = from; tick < to; tick++) {
        const level_entry e = entry_of(tick);
        failure error;
        recorder_add(r, &e);
        written = recorder_end_tick(r, ~tick, &error) && written;
    }
    return written;
}

// Returns the ticks that the file holds.
static uint64_t check_recording(const char *path, uint32_t hz) {
    json_t *strict = json_load_file(path, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(strict);
    json_decref(strict);
    level l = must_load_level(path);
    const uint64_t ticks = level_tick_at(l.seconds, hz);
    assert_int_equal(l.script.count, ticks);
    uint32_t hold = 0;
    for (uint64_t tick = 0; tick < ticks; tick++) {
        const level_entry *read = &l.script.items[tick];
        const level_entry given = entry_of(tick);
        hold = read->keys & LEVEL_KEY_HOLD ? read->hold : hold;
        assert_int_equal(level_tick_at(read->t, hz), tick);
        assert_int_equal(hold, given.hold);
        assert_memory_equal(&read->move, &given.move, sizeof given.move);
        assert_memory_equal(&read->look_by, &given.look_by, sizeof given.look_by);
    }
    assert_true(l.hashes.count >= ticks / 10);
    for (uint32_t i = 0; i < l.hashes.count; i++) {
        assert_int_equal(l.hashes.items[i].hash, ~(l.hashes.items[i].tick - 1));
    }
    game_tuning tuning = game_tuning_default();
    tuning_apply(&tuning, &l.tuning);
    assert_near(tuning.heft.fracture.density, 123.456f, 0);
    assert_int_equal(l.recorded.hz, hz);
    assert_string_equal(l.recorded.physics, "bullet");
    assert_int_equal(access(l.recorded.character, R_OK), 0);
    level_free(&l);
    return ticks;
}

static void inputs_read_back_to_the_same_bits_at_any_rate(void **state) {
    (void)state;
    const uint32_t rates[] = {30, 60, 144, 239};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        recorder *r = open_recorder("run.json", rates[i]);
        assert_int_equal(check_recording("run.json", rates[i]), 0);
        assert_true(play(r, 0, 777));
        failure error;
        assert_true(recorder_close(r, &error));
        assert_int_equal(check_recording("run.json", rates[i]), 777);
        assert_string_equal(scratch_run("ls -A")->out, "run.json\n");
    }
}

static void only_keys_that_change_nothing_are_left_out(void **state) {
    (void)state;
    const uint32_t idle = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD | LEVEL_KEY_PRESS | LEVEL_KEY_LOOK_BY;
    const uint32_t given[] = {idle, idle, LEVEL_KEY_LOOK_AT, idle, idle};
    recorder *r = open_recorder("run.json", 60);
    failure error;
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        recorder_add(r, &(level_entry){.keys = given[i]});
        assert_true(recorder_end_tick(r, 0, &error));
    }
    assert_true(recorder_close(r, &error));
    level l = must_load_level("run.json");
    assert_int_equal(l.script.count, 3);
    assert_int_equal(l.script.items[0].keys, LEVEL_KEY_MOVE | LEVEL_KEY_HOLD);
    assert_int_equal(l.script.items[2].keys, LEVEL_KEY_LOOK_BY);
    level_free(&l);
}

static uint64_t bytes_written(void) {
    char text[512] = "";
    FILE *counts = fopen("/proc/self/io", "r");
    if (!counts) {
        skip();
        return 0;
    }
    text[fread(text, 1, sizeof text - 1, counts)] = '\0';
    fclose(counts);
    return strtoull(strstr(text, "wchar:") + strlen("wchar:"), NULL, 10);
}

static void the_file_stays_current_at_a_flat_cost(void **state) {
    (void)state;
    const uint64_t before = bytes_written();
    recorder *r = open_recorder("run.json", 60);
    for (uint64_t tick = 0; tick < 18000; tick += 4500) {
        assert_true(play(r, tick, tick + 4500));
        assert_int_equal(check_recording("run.json", 60), tick + 4500);
    }
    const uint64_t written = bytes_written() - before;
    size_t size;
    free(scratch_read("run.json", &size));
    // Writing it whole each second would take 150 times its size.
    assert_at_most(written, 6 * size);
    failure error;
    assert_true(recorder_close(r, &error));
}

static void a_killed_run_leaves_a_file_that_opens(void **state) {
    (void)state;
    for (long round = 0; round < 8; round++) {
        recorder *r = open_recorder("run.json", 30);
        assert_true(play(r, 0, 100));
        int under_way[2];
        assert_int_equal(pipe(under_way), 0);
        const pid_t child = fork();
        if (child == 0) {
            _exit(play(r, 100, 200) && write(under_way[1], "", 1) == 1 && play(r, 200, 1000000));
        }
        assert_true(child > 0);
        close(under_way[1]);
        assert_int_equal(read(under_way[0], &(char){0}, 1), 1);
        close(under_way[0]);
        nanosleep(&(struct timespec){0, 2000000 * round}, NULL);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        assert_at_least(check_recording("run.json", 30), 180);
        failure error;
        assert_true(recorder_close(r, &error));
    }
}

static void recording_goes_on_when_its_folder_is_lost_for_a_while(void **state) {
    (void)state;
    failure error;
    assert_true(output_make_folder("runs", &error));
    recorder *r = open_recorder("runs/run.json", 30);
    assert_true(play(r, 0, 90));
    scratch_run("rm -r runs");
    assert_false(play(r, 90, 120));
    assert_true(output_make_folder("runs", &error));
    assert_true(play(r, 120, 240));
    assert_int_equal(check_recording("runs/run.json", 30), 240);
    assert_true(recorder_close(r, &error));
}

static void a_run_with_no_path_can_be_saved_anywhere(void **state) {
    (void)state;
    recorder *r = open_recorder(NULL, 60);
    assert_true(play(r, 0, 65));
    failure error;
    assert_true(recorder_save(r, "kept.json", &error) && recorder_close(r, &error));
    assert_int_equal(check_recording("kept.json", 60), 65);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(inputs_read_back_to_the_same_bits_at_any_rate),
        SCRATCH_TEST(only_keys_that_change_nothing_are_left_out),
        SCRATCH_TEST(the_file_stays_current_at_a_flat_cost),
        SCRATCH_TEST(a_killed_run_leaves_a_file_that_opens),
        SCRATCH_TEST(recording_goes_on_when_its_folder_is_lost_for_a_while),
        SCRATCH_TEST(a_run_with_no_path_can_be_saved_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
