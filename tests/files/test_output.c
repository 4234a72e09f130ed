#include "files/fixtures.h"
#include "files/output.h"
#include "files/watch.h"

#include <signal.h>
#include <stb_image.h>
#include <sys/resource.h>
#include <unistd.h>

static void a_full_disk_leaves_the_earlier_file(void **state) {
    (void)state;
    scratch_write("t.ini", "earlier");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const game_tuning tuning = game_tuning_default();
    failure error;
    const bool saved = tuning_save(&tuning, "t.ini", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_DFL);
    assert_false(saved);
    assert_contains(error.text, "t.ini: cannot write it");
    assert_string_equal(scratch_run("ls -A; cat t.ini")->out, "t.ini\nearlier");
}

static void a_program_that_is_killed_while_writing_leaves_no_part(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    const command_result *r =
        scratch_run("ulimit -c 0; ulimit -f 8; heft fracture cube.obj -o out.obj");
    assert_int_equal(r->status, 128 + SIGXFSZ);
    assert_string_equal(scratch_run("ls")->out, "cube.obj\n");
}

static void an_obj_file_is_written_with_its_companions_or_not_at_all(void **state) {
    (void)state;
    write_textured_cube();
    model m = must_load_model("cube.obj");
    failure error;
    assert_true(output_make_folder("out/a_texture_0.png", &error));
    assert_false(model_save(&m, "out/a.obj", &error));
    assert_string_equal(scratch_run("ls -A out")->out, "a_texture_0.png\n");
    model_free(&m);
}

static void another_models_materials_are_not_replaced(void **state) {
    (void)state;
    write_textured_cube();
    scratch_run("mv cube.obj source.obj; cp cube.mtl kept");
    model m = must_load_model("source.obj");
    failure error;
    assert_true(model_save(&m, "cube.obj", &error) && model_save(&m, "cube.obj", &error));
    model_free(&m);
    assert_string_equal(scratch_run("cmp cube.mtl kept && LC_ALL=C ls *.mtl")->out,
                        "cube.mtl\ncube_heft.mtl\n");
    m = must_load_model("cube.obj");
    assert_int_equal(m.textures.count, 1);
    model_free(&m);
}

static bool replace(const char *path, const char *text, failure *error) {
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    fputs(text, out.stream);
    return output_commit(&out, error);
}

static void links_and_modes_are_kept(void **state) {
    (void)state;
    scratch_run("echo old > real; chmod 600 real; ln -s real link");
    failure error;
    assert_true(replace("link", "new\n", &error));
    assert_string_equal(scratch_run("cat real; stat -c %%a real; readlink link")->out,
                        "new\n600\nreal\n");
    assert_false(replace("absent/file", "", &error));
    assert_contains(error.text, "absent/file: cannot write it: No such file");
    assert_false(output_make_folder("real/below", &error));
}

static void a_picture_can_come_bottom_up(void **state) {
    (void)state;
    failure error;
    assert_true(
        output_write_png("a.png", (const uint8_t[]){1, 2, 3, 4, 5, 6}, 1, 2, 3, true, &error));
    int width;
    int height;
    uint8_t *pixels = stbi_load("a.png", &width, &height, NULL, 3);
    assert_memory_equal(pixels, "\4\5\6\1\2\3", 6);
    free(pixels);
}

static void a_change_is_reported_once_it_has_settled(void **state) {
    (void)state;
    scratch_write("t.ini", "a");
    watch w = watch_start("t.ini");
    assert_false(watch_poll(&w));
    failure error;
    assert_true(replace("t.ini", "b", &error));
    assert_false(watch_poll(&w));
    assert_true(watch_poll(&w));
    assert_false(watch_poll(&w));
    unlink("t.ini");
    assert_false(watch_poll(&w));
    assert_false(watch_poll(&w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_full_disk_leaves_the_earlier_file),
        SCRATCH_TEST(a_program_that_is_killed_while_writing_leaves_no_part),
        SCRATCH_TEST(an_obj_file_is_written_with_its_companions_or_not_at_all),
        SCRATCH_TEST(another_models_materials_are_not_replaced),
        SCRATCH_TEST(links_and_modes_are_kept),
        SCRATCH_TEST(a_picture_can_come_bottom_up),
        SCRATCH_TEST(a_change_is_reported_once_it_has_settled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
