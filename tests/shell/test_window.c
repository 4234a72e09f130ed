// `heft play` as a person meets it: a real window, real keys and a real mouse.
#include "files/level.h"
#include "shell/desktop.h"

#include <signal.h>
#include <string.h>

static double part_of(const json_t *tick, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(tick, key), index));
}

static bool is_after(const json_t *tick, const void *seconds) {
    return json_number_value(json_object_get(tick, "t")) >= *(const double *)seconds;
}

static bool has_turned_right(const json_t *tick, const void *unused) {
    (void)unused;
    return part_of(tick, "aim", 0) < -1;
}

static bool has_walked(const json_t *tick, const void *unused) {
    (void)unused;
    return part_of(tick, "feet", 2) < -0.5;
}

static bool camera_is_at(const json_t *tick, const void *distance) {
    return fabs(part_of(tick, "eye", 2) - part_of(tick, "feet", 2) - *(const double *)distance) <
           0.05;
}

static void await_camera_at(double distance) {
    desktop_await(camera_is_at, &distance, "the camera's new distance");
}

// Returns how many ticks the traces share from their starts.
static int count_same_ticks(const char *first_path, const char *second_path) {
    FILE *files[] = {fopen(first_path, "r"), fopen(second_path, "r")};
    char *lines[] = {NULL, NULL};
    size_t capacities[] = {0, 0};
    int count = 0;
    while (files[0] && files[1] && getline(&lines[0], &capacities[0], files[0]) > 0 &&
           getline(&lines[1], &capacities[1], files[1]) > 0 && strcmp(lines[0], lines[1]) == 0) {
        count++;
    }
    for (int i = 0; i < 2; i++) {
        free(lines[i]);
        assert_true(files[i] && fclose(files[i]) == 0);
    }
    return count;
}

static void throw_and_catch(void) {
    desktop_xdotool(WORDS("mousedown", "3", "click", "1"));
    desktop_await_event("throw");
    desktop_xdotool(WORDS("mouseup", "3"));
    desktop_await_event("stick");
    desktop_xdotool(WORDS("click", "1"));
    desktop_await_event("recall");
    const json_t *axe = json_object_get(desktop_await_event("catch"), "axe");
    assert_string_equal(json_string_value(json_object_get(axe, "state")), "held");
}

static void a_real_throw_and_catch_plays_back_to_the_same_hashes(void **state) {
    (void)state;
    desktop_play(WORDS("yard.json", "--record", "run.json"));
    desktop_xdotool(WORDS("search", "--onlyvisible", "--name", "^Heft$"));
    desktop_xdotool(WORDS("mousemove_relative", "40", "0"));
    desktop_await(has_turned_right, NULL, "a turn to the right");
    throw_and_catch();
    desktop_xdotool(WORDS("keydown", "w"));
    desktop_await(has_walked, NULL, "a step forward");
    desktop_xdotool(WORDS("keyup", "w"));
    desktop_xdotool(WORDS("key", "Escape", "Up", "Return"));
    assert_int_equal(desktop_await_exit(), 0);

    const int ticks = count_same_ticks("trace.txt", "trace.txt");
    assert_int_equal(scratch_run("heft sim run.json > out.txt")->status, 0);
    assert_int_equal(count_same_ticks("trace.txt", "out.txt"), ticks);
    assert_int_equal(rename("trace.txt", "played.txt"), 0);
    desktop_play(WORDS("run.json"));
    desktop_await_text("err.txt", "every hash matching");
    assert_int_equal(desktop_stop(SIGTERM), 0);
    assert_int_equal(count_same_ticks("trace.txt", "played.txt"), ticks);
}

static void the_recording_of_a_killed_game_opens(void **state) {
    (void)state;
    desktop_play(WORDS("yard.json", "--record", "run.json"));
    desktop_xdotool(WORDS("key", "space"));
    const double later = json_number_value(json_object_get(desktop_await_event("jump"), "t")) + 2.5;
    desktop_await(is_after, &later, "the time after the jump");
    assert_int_equal(desktop_stop(SIGKILL), -SIGKILL);
    assert_int_equal(scratch_run("heft sim run.json > out.txt")->status, 0);
    assert_true(sandbox_holds("out.txt", "\"jump\""));
    assert_at_least(count_same_ticks("trace.txt", "out.txt"),
                    count_same_ticks("trace.txt", "trace.txt") - 120);
}

static void a_running_game_follows_its_tuning_file(void **state) {
    (void)state;
    scratch_write("feel.ini", "[camera]\ndistance = 3\n");
    desktop_play(WORDS("yard.json", "--tuning", "feel.ini"));
    await_camera_at(3);
    scratch_write("feel.ini", "[camera]\ndistance = far\n");
    desktop_await_text("err.txt", "feel.ini:2");
    scratch_write("feel.ini", "[camera]\ndistance = 6\n");
    await_camera_at(6);
}

static void a_value_saved_from_the_panel_loads_back(void **state) {
    (void)state;
    desktop_play(WORDS("yard.json", "--panel"));
    desktop_xdotool(WORDS("key", "ctrl+f"));
    desktop_xdotool(WORDS("type", "camera.distance\r5.25\r"));
    await_camera_at(5.25);
    desktop_xdotool(WORDS("key", "ctrl+s"));
    desktop_await_text("err.txt", "Saved tuning.ini");
    game_tuning expected = game_tuning_default(), loaded = expected;
    expected.heft.camera.distance = 5.25f;
    failure error;
    assert_true(tuning_load(&loaded, "tuning.ini", &error));
    assert_memory_equal(&loaded, &expected, sizeof loaded);
}

static void expect_failure(const char *command, const char *message) {
    const command_result *result = scratch_run("%s --seconds 0.1", command);
    assert_int_equal(result->status, 1);
    assert_contains(result->err, message);
}

static void a_game_that_cannot_start_says_why_and_touches_nothing(void **state) {
    (void)state;
    scratch_write("run.json", "an earlier run");
    expect_failure("heft play yard.json --record no/folder.json", "no/folder.json");
    expect_failure("SDL_VIDEODRIVER=dummy heft play yard.json --record run.json",
                   "no usable OpenGL");
    expect_failure("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; XDG_RUNTIME_DIR=$PWD "
                   "heft play yard.json --record run.json",
                   "no display");
    assert_true(sandbox_holds("run.json", "an earlier run"));
}

static int stop_game(void **state) {
    desktop_stop(SIGKILL);
    return scratch_leave(state);
}

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, stop_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_real_throw_and_catch_plays_back_to_the_same_hashes),
        PLAYED(the_recording_of_a_killed_game_opens),
        PLAYED(a_running_game_follows_its_tuning_file),
        PLAYED(a_value_saved_from_the_panel_loads_back),
        PLAYED(a_game_that_cannot_start_says_why_and_touches_nothing),
    };
    if (!desktop_is_installed()) {
        puts("skipped: this needs Xvfb and xdotool");
        return TEST_SKIPPED;
    }
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
