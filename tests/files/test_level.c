#include "files/fixtures.h"
#include "files/output.h"

#include <heft/player.h>
#include <string.h>

#define WITH_OBJECT(members) "{\"heft\": 1, \"objects\": [{" members "}]}"
#define WITH(members) "{\"heft\": 1, \"objects\": [], " members "}"
#define CLEAN                                                                                   \
    WITH_OBJECT("\"name\": \"crate\", \"box\": [1, 0.5, 2], \"at\": [0, -3, 0], \"material\": " \
                "\"wood\", \"breakable\": true")

static void expect_clean(const char *text, size_t size) {
    level l;
    failure error;
    if (!level_parse(&l, text, size, "level.json", &error)) {
        fail_msg("%s", error.text);
    }
    assert_int_equal(l.objects.count, 1);
    const level_object *o = &l.objects.items[0];
    assert_string_equal(o->name, "crate");
    assert_near_point(o->box, heft_v3(1, 0.5f, 2), 0);
    assert_near_point(o->at, heft_v3(0, -3, 0), 0);
    assert_true(o->material == LEVEL_WOOD && o->breakable && o->solid && o->climbable);
    assert_near(l.seconds, 5, 0);
    level_free(&l);
}

static void files_as_people_save_them_read_the_same(void **state) {
    (void)state;
    static const char *const texts[] = {
        CLEAN,
        "\xef\xbb\xbf\r\n" CLEAN "\r\n\r\n",
        "// caf\xe9\r# note\r/* a\rb */" CLEAN "// end",
        "{\"HEFT\": 1.0, \"seconds\": null, \"Objects\": [{\"Name\": \"cr\\u0061te\", \"BOX\": "
        "[1., .5, 2e0,],"
        "\"at\": [+0, \u22123, 0], \"material\": \"Wood\", \"breakable\": True,},],}",
        "{\u201cheft\u201d:\u00a01, \u201cobjects\u201d: [{\u201cname\u201d: \u201ccrate\u201d, "
        "\"box\": [\"1\", \"0,5\", 2], \"at\": [0, -3, 0], \"material\": \"wood \", \"breakable\": "
        "\"yes\", \"pieces\": \"12\"}], \"tuning\": {\"camera.shake_scale\": null}}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_clean(texts[i], strlen(texts[i]));
    }
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        size_t size;
        char *wide = to_utf16(CLEAN, big_endian, &size);
        expect_clean(wide, size);
        expect_clean(wide + 2, size - 2);
        free(wide);
    }
}

static void errors_name_the_place_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "level.json:1:1: the file is empty"},
        {"[camera]", "this is no level"},
        {"{\"objects\": []}", "\"heft\": 2 is missing"},
        {"{\"heft\": 1}", "\"objects\" is missing"},
        {"{\"heft\": 3, \"portals\": []}", "format 3"},
        {"{'heft': 1}", "single quote"},
        {"{heft: 1}", "1:2: expected a key in double quotes"},
        {"{\"heft\": 1\n \"objects\": []}", "2:2: heft: expected a comma"},
        {CLEAN "}", "expected the end of the file"},
        {CLEAN "/* end", "never closed"},
        {"{\"heft\": 1,\n\"objects\": [\n  {\"box\": [1, 1, 1]},\n  {\"name\": \"\u00e9\", "
         "\"brekable\": true}]}",
         "level.json:4:17: objects[1]: unknown key \"brekable\"; did you mean \"breakable\"?"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"Box\": [2, 2, 2]"), "duplicate"},
        {WITH_OBJECT("\"box\": [1, 0,5, 1]"), "decimal comma"},
        {WITH_OBJECT("\"box\": [1, 1,5, 1]"), "decimal comma"},
        {WITH_OBJECT("\"box\": [1, 1]"), "objects[0].box: expected [width, height, depth]"},
        {WITH_OBJECT("\"box\": [1, -1, 1]"), "objects[0].box: -1 is outside the range"},
        {WITH_OBJECT("\"box\": [1, NaN, 1]"), "expected a number, but found NaN"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"at\": [0, 1e999, 0]"), "10 km"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"scale\": 1e5"), "10 km"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"scale\": 0"), "cannot be 0"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"material\": \"wod\""), "did you mean \"wood\""},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"pieces\": 10001"), "1 to 10000"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"pieces\": 2.5"), "whole number"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"solid\": \"maybe\""), "true or false"},
        {WITH_OBJECT("\"box\": [1, 1, 1], \"enemy\": \"dummy\""), "only one of"},
        {WITH_OBJECT("\"at\": [1, 1, 1]"), "objects[0]: an object needs"},
        {WITH_OBJECT("\"model\": \"gone.glb\""), "objects[0].model: gone.glb: cannot open it"},
        {WITH_OBJECT("\"name\": \"a\\u0000\""), "\\u0000"},
        {WITH_OBJECT("\"name\": \"post\", \"box\": [1, 1, 1], \"rests_on\": [\"pots\"]"),
         "objects[0].rests_on[0]: no object is named \"pots\"; did you mean \"post\"?"},
        {WITH("\"seconds\": 2,5"), "decimal comma"},
        {WITH("\"seconds\": \"1,000\""), "thousands"},
        {WITH("\"seconds\": -1"), "seconds: -1 is outside"},
        {WITH("\"script\": [{\"t\": 0, \"hold\": [\"frie\"]}]"),
         "script[0].hold[0]: unknown button"},
        {WITH("\"script\": [{\"hold\": []}]"), "needs its time"},
        {WITH("\"script\": [{\"t\": 0, \"look\": [0, 0], \"look_at\": [0, 0, 0]}]"), "not both"},
        {WITH("\"tuning\": {\"camera.shake_scal\": 1}"), "did you mean \"camera.shake_scale\""},
        {WITH("\"tuning\": {\"camera.shake_scale\": -1}"), "outside the range 0 to"},
        {WITH("\"tuning\": {\"camera.shake_scale\": 0,5}"), "decimal comma"},
        {WITH("\"tuning\": {\"camera.shake_scale\": 1, \"camera\": {\"shake_scale\": 0}}"),
         "duplicate"},
        {WITH("\"hashes\": [[1, \"xyz\"]]"), "hexadecimal"},
        {WITH("\"recorded\": {\"hz\": 1000}"), "30 to 240"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        level l;
        failure error;
        assert_false(level_parse(&l, cases[i][0], strlen(cases[i][0]), "level.json", &error));
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(l.objects.count, 0);
    }
}

static void a_script_is_put_in_order_and_ties_keep_theirs(void **state) {
    (void)state;
    level l = must_parse_level(
        WITH("\"script\": [{\"t\": 2, \"move\": [0, 4]}, {\"t\": 1, \"hold\": \"aim\"},"
             "{\"t\": 1, \"hold\": [\"jump\", \"roll\", \"sprint\", \"fire\", \"bow\"]}]"));
    assert_int_equal(l.script.items[0].hold, HEFT_BUTTON_AIM);
    assert_int_equal(l.script.items[1].hold, HEFT_BUTTON_JUMP | HEFT_BUTTON_ROLL |
                                                 HEFT_BUTTON_SPRINT | HEFT_BUTTON_FIRE |
                                                 HEFT_BUTTON_BOW);
    assert_near(l.script.items[2].move.y, 1, 0);
    level_free(&l);
}

static void another_versions_recording_opens_without_the_fields_that_are_new(void **state) {
    (void)state;
    level l = must_parse_level(
        WITH("\"recorded\": {\"version\": \"99.0.0\"}, \"tuning\": {\"wings.span\": 2, "
             "\"camera.shake_scale\": 0.5, \"fracture.pattern\": \"lace\"}"));
    assert_int_equal(l.tuning.count, 1);
    assert_int_equal(l.skipped_changes, 2);
    level_free(&l);
}

static void an_entry_takes_effect_at_the_first_tick_at_or_after_it(void **state) {
    (void)state;
    for (uint32_t hundredths = 0; hundredths < 10000; hundredths++) {
        for (uint32_t hz = 30; hz <= 240; hz += 6) {
            assert_int_equal(level_tick_at(hundredths / 100.0, hz), (hundredths * hz + 99) / 100);
        }
    }
}

static void models_are_found_from_the_level_and_shared(void **state) {
    (void)state;
    failure error;
    assert_true(output_make_folder("maps", &error));
    write_textured_cube();
    model cube = must_load_model("cube.obj");
    assert_true(output_make_folder("props", &error) && model_save(&cube, "props/tree.glb", &error));
    model_free(&cube);
    scratch_write("maps/a.json",
                  "{\"heft\": 1, \"objects\": [{\"model\": \"../cube.obj\"},"
                  "{\"model\": \"../cube.obj\"}, {\"model\": \"..\\Props\\tree.glb\"},"
                  "{\"model\": \"..\\\\props\\\\TREE.glb\"}]}");
    level l = must_load_level("maps/a.json");
    const level_object *o = l.objects.items;
    assert_int_equal(l.models.count, 2);
    assert_ptr_equal(o[0].model, o[1].model);
    assert_ptr_equal(o[0].model->textures.items[0].pixels, o[2].model->textures.items[0].pixels);
    must_save_level(&l, "props/b.json");
    char *text = scratch_read("props/b.json", NULL);
    assert_contains(text, "\"../cube.obj\"");
    assert_contains(text, "\"tree.glb\"");
    free(text);
    level_free(&l);
}

static void add_block(model *scene, const model *cube, heft_vec3 size, heft_vec3 centre) {
    mesh block = {0};
    mesh_append(&block, &cube->mesh, 0);
    mesh_transform(&block, size, heft_transform_at(centre));
    mesh_append(&scene->mesh, &block, 0);
    model_end_part(scene, "block");
    mesh_free(&block);
}

static heft_vec3 start_on(const model *scene) {
    failure error;
    assert_true(model_save(scene, "scene.glb", &error));
    level l = must_load_level("scene.glb");
    assert_true(l.objects.count == 1 && l.objects.items[0].model && l.objects.items[0].solid);
    const heft_vec3 start = l.player_at;
    level_free(&l);
    return start;
}

static void the_player_starts_on_a_bare_models_main_floor(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    model cube = must_load_model("cube.obj");
    model scene = {0};
    model_append_materials(&scene, &cube);
    add_block(&scene, &cube, heft_v3(20, 4, 20), heft_v3(100, 5, -50));
    assert_near_point(start_on(&scene), heft_v3(100, 7, -50), 1e-4);

    // Under a roof, and clear of a tower in the middle.
    add_block(&scene, &cube, heft_v3(20, 1, 20), heft_v3(100, 16, -50));
    add_block(&scene, &cube, heft_v3(4, 5, 4), heft_v3(100, 9, -50));
    const heft_vec3 start = start_on(&scene);
    assert_near(start.y, 7, 1e-4);
    assert_between(fmaxf(fabsf(start.x - 100), fabsf(start.z + 50)), 2.4, 4);
    model_free(&scene);

    mesh_transform(&cube.mesh, heft_v3(0.1f, 2, 0.1f), heft_transform_at(heft_v3(3, 0, 0)));
    assert_near_point(start_on(&cube), heft_v3(3, 1, 0), 0.05);
    model_free(&cube);
}

static void a_seed_in_quotes_keeps_every_digit(void **state) {
    (void)state;
    level l = must_parse_level("{\"heft\": 2, \"seed\": \"9007199254740993\", \"objects\": []}");
    assert_int_equal(l.seed, 9007199254740993);
    level_free(&l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        SCRATCH_TEST(errors_name_the_place_and_the_cause),
        SCRATCH_TEST(a_script_is_put_in_order_and_ties_keep_theirs),
        SCRATCH_TEST(another_versions_recording_opens_without_the_fields_that_are_new),
        cmocka_unit_test(an_entry_takes_effect_at_the_first_tick_at_or_after_it),
        SCRATCH_TEST(models_are_found_from_the_level_and_shared),
        SCRATCH_TEST(the_player_starts_on_a_bare_models_main_floor),
        SCRATCH_TEST(a_seed_in_quotes_keeps_every_digit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
