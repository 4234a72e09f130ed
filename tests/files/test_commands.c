// What a user meets at the command line when something is wrong: one message, and the right status.
#include "files/fixtures.h"
#include "files/input.h"

#include <jansson.h>
#include <string.h>

// The loader of GL drivers is shown none, and SDL is kept from any real screen or settings.
#define NO_OPENGL                                                                   \
    "env -u DISPLAY -u WAYLAND_DISPLAY __EGL_VENDOR_LIBRARY_FILENAMES=absent.json " \
    "SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=\"$PWD\" "

typedef struct refusal {
    const char *command;
    int status;
    const char *message;
} refusal;

static void expect_refusals(const char *prefix, const refusal *cases, size_t count) {
    scratch_write("good.json", "{\"heft\": 1, \"objects\": [], \"seconds\": 0.1}");
    scratch_write("bad.json", "{\"heft\": 1,\n\"objects\": [{\"bxo\": 1}]}");
    scratch_write("bad.ini", "[camera]\nshake = 1\n");
    scratch_write("bad.glb", "glTF is what it is not");
    scratch_write("bad.sites", "0 0 0\n1 1\n");
    scratch_write("cube.obj", cube_obj);
    for (size_t i = 0; i < count; i++) {
        const command_result *r = scratch_run("%s timeout 60 heft %s", prefix, cases[i].command);
        const char *line_end = strchr(r->err, '\n');
        if (r->status != cases[i].status || !strstr(r->err, cases[i].message) || !line_end ||
            line_end[1] || *r->out) {
            fail_msg("heft %s gave status %d and:\n%s%.200s", cases[i].command, r->status, r->err,
                     r->out);
        }
    }
    assert_string_equal(scratch_run("find . -type f -name 'out*' -o -name '*.part'")->out, "");
}

static void bad_input_is_status_1(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"sim absent.json", 1, "absent.json: cannot open it"},
        {"sim .", 1, "directory"},
        {"sim bad.json", 1, "bad.json:2:14: objects[0]: unknown key \"bxo\"; did you mean \"box\""},
        {"sim bad.glb", 1, "bad.glb: "},
        {"sim good.json --tuning bad.ini", 1, "bad.ini:2: unknown field"},
        {"sim good.json --character absent.glb", 1, "absent.glb"},
        {"sim good.json > /dev/full", 1, "No space"},
        {"play absent.json", 1, "absent.json"},
        {"play bad.json", 1, "bad.json:2:14"},
        {"play good.json --tuning bad.ini", 1, "bad.ini:2"},
        {"render absent.json -o frames", 1, "absent.json"},
        {"render bad.json -o frames", 1, "bad.json:2:14"},
        {"tuning --tuning absent.ini", 1, "absent.ini"},
        {"fracture absent.obj -o out.glb", 1, "absent.obj"},
        {"fracture bad.glb -o out.glb", 1, "bad.glb"},
        {"fracture cube.obj -o out.obj --sites bad.sites", 1, "bad.sites:2: expected three"},
        {"fracture cube.obj -o absent/out.obj", 1, "absent/out.obj: cannot write it"},
        {"fracture cube.obj -o out.obj --preview absent/out.png", 1, "absent/out.png"},
    };
    expect_refusals(NO_OPENGL, cases, COUNT_OF(cases));
}

static void wrong_usage_is_status_2(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"smash", 2, "smash"},
        {"--frobnicate", 2, "--frobnicate"},
        {"sim", 2, "LEVEL"},
        {"sim good.json extra", 2, "extra"},
        {"sim good.json --fast", 2, "--fast"},
        {"sim good.json --hz", 2, "--hz"},
        {"sim good.json --hz 29", 2, "30 to 240"},
        {"sim good.json --hz 241", 2, "30 to 240"},
        {"sim good.json --physics havok", 2, "havok"},
        {"play --fast", 2, "--fast"},
        {"render good.json", 2, "-o"},
        {"render good.json -o frames --size 640", 2, "--size"},
        {"tuning --fast", 2, "--fast"},
        {"fracture cube.obj", 2, "-o"},
        {"fracture cube.obj -o out.glb --preview ./out.glb", 2, "both name"},
        {"render good.json -o frames --quality best", 2, "low|medium|high"},
        {"fracture cube.obj -o out.stl", 2, ".glb or .obj"},
        {"fracture cube.obj -o ./cube.obj", 2, "replace the model"},
        {"fracture cube.obj -o out.glb --pieces 0", 2, "1 to 10000"},
        {"fracture cube.obj -o out.glb --pieces 10001", 2, "1 to 10000"},
        {"fracture cube.obj -o out.glb --at 1,2", 2, "X,Y,Z"},
        {"fracture cube.obj -o out.glb --at 1,2,nan", 2, "X,Y,Z"},
        {"fracture cube.obj -o out.glb --pattern shards", 2, "splinter"},
    };
    expect_refusals(NO_OPENGL, cases, COUNT_OF(cases));
}

static void no_opengl_is_status_1(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"play good.json", 1, "OpenGL"},
        {"render good.json -o frames", 1, "OpenGL"},
        {"fracture cube.obj -o out.glb --preview out.png", 1, "OpenGL"},
    };
    expect_refusals(NO_OPENGL "SDL_VIDEODRIVER=offscreen", cases, COUNT_OF(cases));
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--help", "fracture"},         {"--version", "1."},
        {"play --help", "--record"},    {"sim --help", "--hz"},
        {"render --help", "--times"},   {"fracture --help", "--sites"},
        {"tuning --help", "--markdown"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const command_result *r = scratch_run("heft %s", cases[i][0]);
        assert_int_equal(r->status, 0);
        assert_contains(r->out, cases[i][1]);
        assert_string_equal(r->err, "");
    }
}

static void the_printed_tuning_is_a_tuning_file(void **state) {
    (void)state;
    const command_result *r =
        scratch_run("heft tuning > a.ini && heft tuning --tuning a.ini | cmp - a.ini");
    assert_int_equal(r->status, 0);
    assert_string_equal(r->err, "");
    scratch_write("twice.ini", "[camera]\nshake_scale = 0\nshake_scale = 0.25\n");
    r = scratch_run("heft tuning --tuning twice.ini");
    assert_contains(r->out, "\nshake_scale = 0.25\n");
    assert_contains(r->err, "twice.ini:3: camera.shake_scale is set twice");
}

static void the_tuning_reference_is_current(void **state) {
    (void)state;
    if (scratch_run("heft tuning --markdown | cmp - '%s/docs/tuning.md'", HEFT_SOURCE_DIR)
            ->status) {
        fail_msg("run: build/heft tuning --markdown > docs/tuning.md");
    }
}

static void names_stay_text_in_the_trace_and_in_errors(void **state) {
    (void)state;
    scratch_write(
        "a.json",
        "{\"heft\": 1, \"seconds\": 2, \"objects\": [{\"box\": [9, 1, 9], \"at\": [0, -0.5, 0]},"
        "{\"name\": \"%s\\\"}\\n\\u001b\\\\\", \"box\": [9, 9, 1], \"at\": [0, 0, -4]}],"
        "\"script\": [{\"t\": 0, \"hold\": [\"aim\"]}, {\"t\": 0.7, \"hold\": [\"aim\", "
        "\"fire\"]}]}");
    assert_int_equal(scratch_run("heft sim a.json > trace")->status, 0);
    char *trace = scratch_read("trace", NULL);
    size_t hits = 0;
    char *rest = trace;
    for (const char *line; (line = input_next_line(&rest));) {
        json_t *tick = json_loads(line, 0, NULL);
        assert_non_null(tick);
        const json_t *events = json_object_get(tick, "events");
        for (size_t i = 0; i < json_array_size(events); i++) {
            const char *name =
                json_string_value(json_object_get(json_array_get(events, i), "object"));
            hits += name && strcmp(name, "%s\"}\n\033\\") == 0;
        }
        json_decref(tick);
    }
    free(trace);
    assert_at_least(hits, 1);
    scratch_write("a.json", "{\"\\u001b[2J\\n%n\": 1}");
    assert_contains(scratch_run("heft sim a.json")->err, "\"?[2J?%n\"");
}

static void a_recording_says_what_it_lacks_and_where_it_diverged(void **state) {
    (void)state;
    scratch_write("run.json",
                  "{\"heft\": 1, \"objects\": [], \"hashes\": [[10, \"01\"]], \"recorded\": "
                  "{\"hz\": 60, \"character\": \"gone.glb\", \"physics\": \"other\"}}");
    const command_result *r = scratch_run("heft sim run.json > trace");
    assert_int_equal(r->status, 0);
    assert_contains(r->err, "recorded on \"other\"");
    assert_contains(r->err, "cannot read its character gone.glb");
    assert_contains(r->err, "warning: run.json: the run diverged from the recording at tick 10");
}

static void real_levels_and_props_play(void **state) {
    (void)state;
    const char *corpus = getenv("HEFT_CORPUS");
    if (!corpus) {
        skip();
    }
    const command_result *r =
        scratch_run("set -e; ln -s '%s' corpus; x=0; { echo '{\"heft\": 1, \"objects\": [{\"box\": "
                    "[99, 1, 99]}';"
                    "for prop in $(ls corpus/props/*.obj | head -12); do x=$((x + 4));"
                    "echo \", {\\\"model\\\": \\\"$prop\\\", \\\"at\\\": [$x, 0.5, 0], "
                    "\\\"breakable\\\": true}\"; done;"
                    "echo ']}'; } > props.json; for level in props.json corpus/levels/*.glb; do "
                    "heft sim $level | tail -1 | grep -q '\"state\": *\"ground\"'; echo $level;"
                    "SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=\"$PWD\" "
                    "ASAN_OPTIONS=detect_leaks=0 heft play $level --seconds 0.1 --size 64x64; done",
                    corpus);
    assert_string_equal(r->err, "");
    assert_int_equal(r->status, 0);
    assert_contains(r->out, "props.json\ncorpus/levels/");
}

static void a_bare_model_with_no_floor_says_so(void **state) {
    (void)state;
    scratch_write("z_up.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n");
    assert_contains(scratch_run("heft sim z_up.obj >/dev/null")->err,
                    "has no floor with room to stand, so the player may fall; if its up is Z");
    scratch_write("turned.json", "{\"heft\": 2, \"seconds\": 1, \"objects\": [{\"model\": "
                                 "\"z_up.obj\", \"turn\": [0, -90, 0]}]}");
    assert_contains(scratch_run("heft sim turned.json | tail -1")->out, "\"ground\"");
    scratch_write("y_up.obj", "v -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 0 -9\nf 1 2 3 4\n");
    assert_string_equal(scratch_run("heft sim y_up.obj >/dev/null")->err, "");
}

static void whole_numbers_are_printed_with_no_exponent(void **state) {
    (void)state;
    assert_string_equal(scratch_run("(heft tuning; heft tuning --markdown) | grep '[0-9]e+0'")->out,
                        "");
    assert_string_equal(number_from_float(1, 1 / 9.99999999).text, "10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bad_input_is_status_1),
        SCRATCH_TEST(wrong_usage_is_status_2),
        SCRATCH_TEST(no_opengl_is_status_1),
        SCRATCH_TEST(a_recording_says_what_it_lacks_and_where_it_diverged),
        SCRATCH_TEST(real_levels_and_props_play),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        SCRATCH_TEST(the_printed_tuning_is_a_tuning_file),
        cmocka_unit_test(the_tuning_reference_is_current),
        SCRATCH_TEST(names_stay_text_in_the_trace_and_in_errors),
        SCRATCH_TEST(a_bare_model_with_no_floor_says_so),
        SCRATCH_TEST(whole_numbers_are_printed_with_no_exponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
