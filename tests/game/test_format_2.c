// Level format 2, presets, and the trace's extra keys, through the program.
#include "files/level/format.h"
#include "support/scratch.h"

#include <heft/player.h>

#include <jansson.h>
#include <string.h>

#define GROUND "{\"name\": \"floor\", \"box\": [40, 1, 40], \"at\": [0, -0.5, 0]}"

static level parse(const char *text) {
    level l;
    failure error;
    if (!level_parse(&l, text, strlen(text), "level.json", &error)) {
        fail_msg("%s", error.text);
    }
    return l;
}

static void expect_added_keys(const level *l) {
    const level_object *o = l->objects.items;
    assert_int_equal(level_preset(l), HEFT_PRESET_ACTION);
    assert_true(o[0].loose && o[0].health == 40 && o[0].climbable && !o[0].surface);
    assert_true(o[1].surface && o[1].climbable && !o[1].loose);
    assert_true(!o[2].surface && !o[2].climbable);
    const level_entry *e = l->script.items;
    assert_int_equal(e[0].hold, HEFT_BUTTON_CROUCH | HEFT_BUTTON_HEAVY);
    assert_int_equal(e[0].press, HEFT_BUTTON_LOCK | HEFT_BUTTON_RELOAD | HEFT_BUTTON_SHOULDER);
    assert_int_equal(e[1].keys, LEVEL_KEY_BLAST);
    assert_true(e[1].blast.z == -3 && e[1].blast_radius == 0.5f);
}

static void the_keys_of_format_2_read_and_save(void **state) {
    (void)state;
    level l = parse(
        "{\"objects\": [{\"box\": [1, 1, 1], \"loose\": true, \"breakable\": true, \"health\": 40},"
        "{\"box\": [1, 1, 1], \"climbable\": \"Surface\"}, {\"box\": [1, 1, 1], \"climbable\": 0}],"
        "\"script\": [{\"t\": 0, \"hold\": [\"crouch\", \"heavy\"],"
        "\"press\": [\"lock\", \"reload\", \"shoulder\"]}, {\"t\": 1, \"blast\": [1, 2, -3, 0.5]}],"
        "\"heft\": 2}");
    expect_added_keys(&l);
    FILE *out = fopen("copy.json", "w");
    level_put(&l, "copy.json", out);
    fclose(out);
    level_free(&l);
    char *text = scratch_read("copy.json", NULL);
    l = parse(text);
    expect_added_keys(&l);
    level_free(&l);
    free(text);
    l = parse("{\"heft\": 1, \"objects\": []}");
    assert_int_equal(level_preset(&l), HEFT_PRESET_DEFAULT);
    level_free(&l);
}

static void bad_values_of_those_keys_name_their_cause(void **state) {
    (void)state;
    scratch_write("a.json",
                  "{\"heft\": 2, \"objects\": [{\"box\": [1,1,1], \"climbable\": \"ivy\"}]}");
    assert_contains(scratch_run("heft sim a.json")->err, "true, false or \"surface\"");
    scratch_write("a.json",
                  "{\"heft\": 2, \"objects\": [], \"script\": [{\"t\": 0, \"blast\": [0,0,0,0]}]}");
    assert_contains(scratch_run("heft sim a.json")->err, "radius must be above 0");
}

static void a_key_that_does_nothing_gets_a_warning(void **state) {
    (void)state;
    scratch_write("a.json",
                  "{\"heft\": 1, \"seconds\": 0, \"objects\": [" GROUND ","
                  "{\"name\": \"a\", \"box\": [1, 1, 1], \"pieces\": 5, \"loose\": true},"
                  "{\"name\": \"b\", \"enemy\": \"brute\", \"breakable\": true, \"spin\": 3},"
                  "{\"name\": \"c\", \"enemy\": \"dummy\", \"spin\": 3, \"health\": 9}]}");
    const command_result *r = scratch_run("heft sim a.json");
    assert_int_equal(r->status, 0);
    assert_contains(r->err, "'a': \"pieces\" does nothing without \"breakable\"");
    assert_contains(r->err, "'a': \"loose\" does nothing in format 1");
    assert_contains(r->err, "'b': \"breakable\" does nothing to an enemy");
    assert_contains(r->err, "'b': \"spin\" does nothing");
    assert_true(!strstr(r->err, "'c'") && !strstr(r->err, "'floor'"));
}

static double number_at(const json_t *line, const char *name, const char *key, size_t index) {
    const json_t *value =
        json_object_get(json_object_get(json_object_get(line, "watch"), name), key);
    assert_non_null(value);
    return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static void watched_objects_and_timing_are_traced(void **state) {
    (void)state;
    scratch_write(
        "a.json",
        "{\"heft\": 2, \"seconds\": 1, \"objects\": [" GROUND ","
        "{\"name\": \"lift\", \"box\": [2, 1, 3], \"at\": [5, 1, 0], \"velocity\": [0, 2, 0]},"
        "{\"name\": \"foe\", \"enemy\": \"dummy\", \"at\": [0, 0, -9], \"health\": 70}]}");
    json_t *line = json_loads(
        scratch_run("heft sim a.json --watch lift --timing --watch=foe | tail -1")->out, 0, NULL);
    assert_near(number_at(line, "lift", "at", 1), 3, 1e-4);
    assert_near(number_at(line, "lift", "volume", 0), 6, 1e-5);
    assert_near(number_at(line, "foe", "at", 2), -9, 1e-5);
    assert_near(number_at(line, "foe", "health", 0), 70, 0);
    assert_true(json_number_value(json_object_get(line, "tick_ms")) > 0);
    json_decref(line);
    assert_null(strstr(scratch_run("heft sim a.json | tail -1")->out, "tick_ms"));
    const command_result *r = scratch_run("heft sim a.json --watch lfit");
    assert_int_equal(r->status, 1);
    assert_contains(r->err, "did you mean \"lift\"");
}

static void the_classic_preset_is_the_classic_tuning_file(void **state) {
    (void)state;
    assert_int_equal(scratch_run("heft tuning --preset classic > a && heft tuning > c && "
                                 "heft tuning --tuning '%s/assets/classic.ini' > b && "
                                 "cmp a b && ! cmp -s a c",
                                 HEFT_SOURCE_DIR)
                         ->status,
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_keys_of_format_2_read_and_save),
        SCRATCH_TEST(bad_values_of_those_keys_name_their_cause),
        SCRATCH_TEST(a_key_that_does_nothing_gets_a_warning),
        SCRATCH_TEST(watched_objects_and_timing_are_traced),
        SCRATCH_TEST(the_classic_preset_is_the_classic_tuning_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
