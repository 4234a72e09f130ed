#include "files/fixtures.h"

#include <heft/random.h>
#include <string.h>

#define CLEAN "[camera]\nshake_scale = 0.5\n[fracture]\npattern = radial\nlaunch_spin = 90\n"

static void expect_clean(const char *text, size_t size) {
    game_tuning expected = game_tuning_default();
    game_tuning tuning = expected;
    failure error;
    assert_true(tuning_set(&expected, "camera.shake_scale", "0.5", &error));
    expected.heft.fracture.pattern = HEFT_PATTERN_RADIAL;
    expected.heft.fracture.launch_spin = HEFT_PI / 2;
    if (!tuning_parse(&tuning, text, size, "t.ini", &error)) {
        fail_msg("%s", error.text);
    }
    assert_memory_equal(&tuning, &expected, sizeof tuning);
}

static void files_as_people_save_them_read_the_same(void **state) {
    (void)state;
    static const char *const texts[] = {
        CLEAN,
        "\xef\xbb\xbf[camera]\r\nshake_scale=0.5\r\n[fracture]\rpattern="
        "\uff52\uff41\uff44\uff49\uff41\uff4c\rlaunch_spin=90",
        "; caf\xe9\n  [ CAMERA ] # view\n\tShake_Scale\t=\t0,5;half\n[Fracture]\n  pattern: "
        "\"Radial\"\n"
        "    launch spin = 90 deg/s#fast\n",
        "camera.shake_scale\u00a0=\u00a0.5\n[fracture]\npattern = \u201cradial\u201d\nlaunch_spin "
        "= 9e1 // c\n",
        "[camera]\nshake_scale = 1\n" CLEAN,
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_clean(texts[i], strlen(texts[i]));
    }
    size_t size;
    char *wide = to_utf16(CLEAN, false, &size);
    expect_clean(wide, size);
    free(wide);
    char long_lines[2000];
    snprintf(long_lines, sizeof long_lines, ";%0500d\n" CLEAN "%300spattern%300s=%300sradial", 0,
             "", "", "");
    expect_clean(long_lines, strlen(long_lines));
}

static void errors_name_the_line_and_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {CLEAN "[camera]\nshake_scael = 1",
         "t.ini:7: unknown field \"camera.shake_scael\"; did you mean \"camera.shake_scale\"?"},
        {CLEAN "shake_scale = 1", "did you mean \"camera.shake_scale\""},
        {"shake_scale = 1",
         "t.ini:1: unknown field \"shake_scale\"; did you mean \"camera.shake_scale\""},
        {"[camrea]", "t.ini:1: unknown section [camrea]; did you mean [camera]?"},
        {"[camera", "t.ini:1: a heading"},
        {CLEAN "pieces 5", "t.ini:6: expected name = value"},
        {CLEAN "pieces = 0", "t.ini:6: fracture.pieces: 0 is outside the range 1 to 10000"},
        {CLEAN "pieces = 2.5", "not a whole number"},
        {CLEAN "pieces =", "missing"},
        {CLEAN "pieces = 1,000", "decimal comma or a thousands separator"},
        {CLEAN "density = 1.000,5", "\",5\" after the number"},
        {CLEAN "density = 1 000", "after the number"},
        {CLEAN "density = 0x10", "after the number"},
        {CLEAN "density = nan", "not a number"},
        {CLEAN "density = 1e999", "too large"},
        {CLEAN "sheet_thickness = 1 cm", "in m"},
        {CLEAN "pattern = radail", "did you mean \"radial\""},
        {"{\"heft\": 1}", "looks like JSON"},
    };
    const game_tuning before = game_tuning_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_tuning tuning = before;
        failure error;
        assert_false(tuning_parse(&tuning, cases[i][0], strlen(cases[i][0]), "t.ini", &error));
        assert_contains(error.text, cases[i][1]);
        assert_memory_equal(&tuning, &before, sizeof tuning);
    }
}

// Rounds 0 and 1 are the ends of every range.
static game_tuning random_tuning(uint32_t round) {
    heft_random random = heft_random_seed(round);
    game_tuning tuning = game_tuning_default();
    tuning_changes all = tuning_difference(NULL, &tuning);
    for (uint32_t i = 0; i < all.count; i++) {
        const heft_field *field = all.items[i].field;
        const double share = round < 2 ? (double)round : heft_random_range(&random, 0, 1);
        const double value = field->minimum * (1 - share) + field->maximum * share;
        all.items[i].value = field->kind > HEFT_FIELD_ANGLE ? floor(value) : value;
    }
    tuning_apply(&tuning, &all);
    free(all.items);
    return tuning;
}

static void saved_values_load_back_to_the_same_bits(void **state) {
    (void)state;
    for (uint32_t round = 0; round < 30; round++) {
        const game_tuning saved = random_tuning(round);
        game_tuning loaded = game_tuning_default();
        failure error;
        assert_true(tuning_save(&saved, "t.ini", &error));
        if (!tuning_load(&loaded, "t.ini", &error)) {
            fail_msg("%s", error.text);
        }
        assert_memory_equal(&loaded, &saved, sizeof saved);
    }
}

static void numbers_are_written_as_short_as_they_can_be(void **state) {
    (void)state;
    assert_string_equal(number_from_float(0.1f, 1).text, "0.1");
    assert_string_equal(number_from_float(1200, 1).text, "1200");
    assert_string_equal(number_from_float(HEFT_PI / 2, RADIANS_A_DEGREE).text, "90");
    assert_string_equal(number_from_float(nextafterf(1, 2), 1).text, "1.0000001");
    assert_string_equal(number_from_double(0.7).text, "0.7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        cmocka_unit_test(errors_name_the_line_and_change_nothing),
        SCRATCH_TEST(saved_values_load_back_to_the_same_bits),
        cmocka_unit_test(numbers_are_written_as_short_as_they_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
