#include "support/scratch.h"

#include <stb/stb_image.h>

#include <stdbool.h>

#define SMALL " --size 96x64 --quality low"

static void write_level(void) {
    scratch_write("walk.json",
                  "{\"heft\": 1, \"seconds\": 1, \"script\": [{\"t\": 0, \"move\": [1, 0]}],"
                  "\"objects\": [{\"box\": [40, 1, 40], \"at\": [0, -0.5, 0]}]}");
}

static bool are_same(const char *first, const char *second) {
    return scratch_run("cmp %s %s", first, second)->status == 0;
}

static void times_and_fps_give_the_same_pictures_in_order(void **state) {
    (void)state;
    write_level();
    assert_int_equal(scratch_run("heft render walk.json -o new/a --fps 4" SMALL)->status, 0);
    assert_string_equal(scratch_run("ls new/a")->out,
                        "frame_0000.png\nframe_0001.png\nframe_0002.png\nframe_0003.png\n");
    assert_int_equal(scratch_run("heft render walk.json -o b --times 1,0.5" SMALL)->status, 0);
    assert_true(are_same("new/a/frame_0001.png", "b/frame_0000.png"));
    assert_true(are_same("new/a/frame_0003.png", "b/frame_0001.png"));
    assert_false(are_same("b/frame_0000.png", "b/frame_0001.png"));
    int width = 0, height = 0, channels = 0;
    assert_true(stbi_info("b/frame_0000.png", &width, &height, &channels));
    assert_int_equal(width, 96);
    assert_int_equal(height, 64);
}

static void each_flag_changes_the_picture(void **state) {
    (void)state;
    static const char *const flags[] = {"", "--debug", "--no-hud", "--orbit 90,-10,4",
                                        "--camera 5,2,0,0,1,0"};
    write_level();
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        assert_int_equal(
            scratch_run("heft render walk.json -o %zu --times 0.5" SMALL " %s", i, flags[i])
                ->status,
            0);
        assert_int_equal(scratch_run("cmp 0/frame_0000.png %zu/frame_0000.png", i)->status, i > 0);
    }
}

static void wrong_usage_is_named_and_writes_nothing(void **state) {
    (void)state;
    static const char *const misuses[][2] = {
        {"--times 1,,2", "--times"},    {"--times -1", "--times"},
        {"--times 1 --fps 2", "--fps"}, {"--size 0x5", "--size"},
        {"--orbit 1,2", "--orbit"},     {"--camera 1,2,nan,0,0,0", "--camera"},
        {"--fps 0", "--fps"},           {"--quality ultra", "--quality"}};
    write_level();
    for (size_t i = 0; i < sizeof misuses / sizeof *misuses; i++) {
        const command_result *result =
            scratch_run("heft render walk.json -o out %s", misuses[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, misuses[i][1]);
    }
    assert_string_equal(scratch_run("ls")->out, "walk.json\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(times_and_fps_give_the_same_pictures_in_order),
        SCRATCH_TEST(each_flag_changes_the_picture),
        SCRATCH_TEST(wrong_usage_is_named_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
