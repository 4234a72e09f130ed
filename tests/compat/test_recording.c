// A run that was played in 1.0's window, with keys and a mouse, still has 1.0's outcome.
// outcome.jsonl holds the lines of its trace that have an event, and one for each second.
#include "files/tuning_file.h"
#include "support/scratch.h"

#include <jansson.h>
#include <string.h>

#define KEPT HEFT_SOURCE_DIR "/tests/compat/v1_0/"
#define TOLERANCE 0.03 // m, degrees or points of health

// Everything in `then` is in `now`, which may have more keys.
static void expect_alike(json_t *then, json_t *now, const char *key, double time) {
    const char *name;
    json_t *item;
    bool alike = now && (json_typeof(then) == json_typeof(now) ||
                         (json_is_number(then) && json_is_number(now)));
    if (alike && json_is_object(then)) {
        json_object_foreach(then, name, item) {
            expect_alike(item, json_object_get(now, name), name, time);
        }
    } else if (alike && json_is_array(then)) {
        alike = json_array_size(then) == json_array_size(now);
        for (size_t i = 0; alike && i < json_array_size(then); i++) {
            expect_alike(json_array_get(then, i), json_array_get(now, i), key, time);
        }
    } else if (alike && json_is_number(then)) {
        // The hands are the animation's, and the axe follows them.
        const bool animated = strcmp(key, "hands") == 0 || strcmp(key, "at") == 0 ||
                              strcmp(key, "arrows") == 0 || strcmp(key, "shake") == 0;
        alike =
            fabs(json_number_value(then) - json_number_value(now)) <= (animated ? 1.0 : TOLERANCE);
    } else if (alike && strcmp(key, "hash") != 0) {
        alike = json_equal(then, now);
    }
    if (!alike) {
        fail_msg("at %.2f s, \"%s\" was %s, and is %s", time, key,
                 json_dumps(then, JSON_ENCODE_ANY),
                 now ? json_dumps(now, JSON_ENCODE_ANY) : "gone");
    }
}

static json_t *read_line(FILE *trace) {
    return json_loadf(trace, JSON_DISABLE_EOF_CHECK, NULL);
}

static double time_of(const json_t *line) {
    return json_number_value(json_object_get(line, "t"));
}

static void the_recording_has_its_outcome(void **state) {
    (void)state;
    assert_int_equal(scratch_run("heft sim '%srecording.json' > trace", KEPT)->status, 0);
    FILE *then = fopen(KEPT "outcome.jsonl", "r"), *now = fopen("trace", "r");
    json_t *expected = read_line(then);
    uint32_t compared = 0;
    for (json_t *line; (line = read_line(now)); json_decref(line)) {
        if (expected && time_of(line) == time_of(expected)) {
            expect_alike(expected, line, "", time_of(line));
            json_decref(expected);
            expected = read_line(then);
            compared++;
        } else if (json_array_size(json_object_get(line, "events")) > 0) {
            fail_msg("at %.2f s there is a new event: %s", time_of(line), json_dumps(line, 0));
        }
    }
    assert_null(expected);
    assert_at_least(compared, 30);
    fclose(then);
    fclose(now);
}

static void the_whole_tuning_file_gives_the_defaults(void **state) {
    (void)state;
    const game_tuning defaults = game_tuning_default();
    game_tuning loaded = defaults;
    loaded.heft.motor.run_speed = 1;
    failure error;
    assert_true(tuning_load(&loaded, KEPT "tuning.ini", &error));
    assert_memory_equal(&loaded, &defaults, sizeof loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_recording_has_its_outcome),
        cmocka_unit_test(the_whole_tuning_file_gives_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
