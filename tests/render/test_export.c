#include "support/glb.h"
#include "support/scratch.h"

#include "files/model.h"
#include "shapes/gear.h"

#include <jansson.h>
#include <string.h>

static void export_yard(void) {
    scratch_write("yard.json",
                  "{\"heft\": 2, \"player\": {\"at\": [1, 0, 2]}, \"objects\": ["
                  "{\"name\": \"wall\", \"box\": [4, 2, 1], \"at\": [0, 1, -5]},"
                  "{\"name\": \"a \\\"pot\\\"\", \"box\": [1, 1, 1], \"shape\": \"barrel\","
                  " \"at\": [5, 0.5, 0], \"breakable\": true, \"material\": \"wood\"},"
                  "{\"name\": \"foe\", \"enemy\": \"archer\", \"at\": [3, 0, 3]}]}");
    assert_int_equal(scratch_run("heft export yard.json -o yard.glb")->status, 0);
}

static void a_level_keeps_its_places_surfaces_and_keys(void **state) {
    (void)state;
    export_yard();
    model m;
    failure error;
    assert_true(model_load(&m, "yard.glb", &error));
    assert_int_equal(m.parts.count, 2);
    mesh wall = model_copy_part(&m, 0);
    const mesh_bounds bounds = mesh_measure(&wall);
    assert_true(heft_distance(bounds.low, heft_v3(-2, 0, -5.5f)) < 1e-4f);
    assert_true(heft_distance(bounds.high, heft_v3(2, 2, -4.5f)) < 1e-4f);
    assert_true(m.materials.items[wall.materials[0]].maps[MODEL_MAP_COLOUR].used);
    mesh_free(&wall);
    model_free(&m);

    json_t *root = glb_read_json("yard.glb");
    const char *name = "", *material = "", *enemy = "";
    int breakable = 0;
    double x = 0;
    assert_int_equal(json_unpack(root, "{s[{}{ss s{ss sb}}{s{ss}}] s[{s{s{s[F]}}}]}", "nodes",
                                 "name", &name, "extras", "material", &material, "breakable",
                                 &breakable, "extras", "enemy", &enemy, "scenes", "extras",
                                 "player", "at", &x),
                     0);
    assert_string_equal(name, "a \"pot\"");
    assert_string_equal(material, "wood");
    assert_string_equal(enemy, "archer");
    assert_true(breakable && x == 1);
    json_decref(root);
}

static void the_hero_plays_and_a_weapon_keeps_its_frame(void **state) {
    (void)state;
    scratch_write("floor.json", "{\"heft\": 2, \"seconds\": 0.1, \"objects\": []}");
    assert_int_equal(scratch_run("heft export hero -o hero.glb && heft export axe -o axe.glb && "
                                 "heft sim floor.json --character hero.glb")
                         ->status,
                     0);
    model written, axe = gear_axe();
    failure error;
    assert_true(model_load(&written, "axe.glb", &error));
    assert_int_equal(written.mesh.triangle_count, axe.mesh.triangle_count);
    const mesh_bounds a = mesh_measure(&written.mesh), b = mesh_measure(&axe.mesh);
    assert_true(heft_distance(a.low, b.low) + heft_distance(a.high, b.high) < 1e-6f);
    model_free(&written);
    model_free(&axe);
}

static heft_vec3 glow_of(const char *path) {
    model m;
    failure error;
    assert_true(model_load(&m, path, &error));
    heft_vec3 sum = {0};
    for (uint32_t i = 0; i < m.materials.count; i++) {
        const float *glow = m.materials.items[i].emissive;
        sum = heft_add(sum, heft_v3(glow[0], glow[1], glow[2]));
    }
    model_free(&m);
    return sum;
}

static void a_glow_keeps_its_colour(void **state) {
    (void)state;
    assert_int_equal(
        scratch_run("heft export axe -o axe.glb && heft export brute -o brute.glb")->status, 0);
    const heft_vec3 rune = glow_of("axe.glb"), eyes = glow_of("brute.glb");
    assert_true(rune.z == 1 && rune.x < 0.3f);
    assert_true(eyes.x == 1 && eyes.z < 0.1f);
}

static void exports_pass_the_khronos_validator(void **state) {
    (void)state;
    const char *validator = glb_validator_folder();
    if (!validator) {
        skip();
    }
    export_yard();
    const command_result *r =
        scratch_run("set -e; for m in hero brute bow gun; do heft export $m -o $m.glb; done");
    assert_string_equal(r->err, "");
    assert_int_equal(r->status, 0);
    glb_expect_valid(validator, "*.glb");
}

static void wrong_usage_writes_nothing(void **state) {
    (void)state;
    assert_int_equal(scratch_run("heft export axe -o axe.obj")->status, 2);
    assert_contains(scratch_run("heft export sword -o sword.glb")->err, "sword");
    assert_string_equal(scratch_run("ls")->out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_level_keeps_its_places_surfaces_and_keys),
        SCRATCH_TEST(the_hero_plays_and_a_weapon_keeps_its_frame),
        SCRATCH_TEST(a_glow_keeps_its_colour),
        SCRATCH_TEST(exports_pass_the_khronos_validator),
        SCRATCH_TEST(wrong_usage_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
