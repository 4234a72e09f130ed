#include "files/fixtures.h"
#include "files/paths.h"
#include "files/pieces.h"
#include "support/glb.h"

#include <jansson.h>
#include <stb_image.h>
#include <string.h>

// Runs the command with --json, checks the written pieces against the report, and returns them.
static model fracture(const char *source, const char *out, const char *flags, double *volume) {
    const command_result *r = scratch_run("heft fracture '%s' -o %s --json %s", source, out, flags);
    assert_string_equal(r->err, "");
    json_t *report = json_loads(r->out, 0, NULL);
    int count = 0;
    int holes = 0;
    double times[2] = {0};
    assert_int_equal(json_unpack(report, "{si sF sF sF s{si} !}", "pieces", &count, "volume",
                                 volume, "prepare_ms", &times[0], "fracture_ms", &times[1],
                                 "repairs", "filled_holes", &holes),
                     0);
    json_decref(report);
    assert_true(times[0] > 0 && times[1] > 0);
    model m = must_load_model(out);
    assert_int_equal(m.parts.count, count);
    double sum = 0;
    for (uint32_t i = 0; i < m.parts.count; i++) {
        mesh piece = model_copy_part(&m, i);
        assert_true(mesh_is_closed(&piece));
        sum += mesh_volume(&piece);
        mesh_free(&piece);
    }
    assert_near(sum, *volume, 1e-3 * *volume);
    return m;
}

static void pieces_are_closed_and_keep_their_materials(void **state) {
    (void)state;
    write_textured_cube();
    const char *const outs[] = {"out.glb", "out.obj"};
    for (size_t i = 0; i < COUNT_OF(outs); i++) {
        double volume;
        model m =
            fracture("cube.obj", outs[i], "--pieces 20 --at 0.5,0,0 --seed 3 --repeat 2", &volume);
        assert_int_equal(m.parts.count, 20);
        assert_near(volume, 1, 1e-5);
        assert_int_equal(m.textures.count, 1);
        for (size_t t = 0; t < m.mesh.triangle_count; t++) {
            const heft_vec3 p = m.mesh.vertices[m.mesh.indices[3 * t]].position;
            const heft_vec3 n = m.mesh.vertices[m.mesh.indices[3 * t]].normal;
            const bool outside = fabsf(heft_dot(p, n) - 0.5f) < 1e-6f &&
                                 fmaxf(fabsf(n.x), fmaxf(fabsf(n.y), fabsf(n.z))) > 0.99999f;
            const char *side = fabsf(n.z) > 0.5f ? "red" : "tiles";
            assert_string_equal(m.materials.items[m.mesh.materials[t]].name,
                                outside ? side : PIECES_CUT_NAME);
        }
        model_free(&m);
    }
}

static void the_seed_and_the_pattern_decide_the_bytes(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    assert_int_equal(
        scratch_run("f() { heft fracture cube.obj -o \"$@\"; }; f a.glb --seed 1 && "
                    "f b.glb --seed 1 && f c.glb --seed 2 && f d.glb --seed 1 --pattern radial && "
                    "cmp a.glb b.glb && ! cmp a.glb c.glb && ! cmp a.glb d.glb")
            ->status,
        0);
}

static void sites_are_in_the_models_coordinates(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    model cube = must_load_model("cube.obj");
    mesh_transform(&cube.mesh, heft_v3(4, 1, 1), heft_transform_at(heft_v3(10, 0, 0)));
    failure error;
    assert_true(model_save(&cube, "beam.glb", &error));
    model_free(&cube);
    const char *const texts[] = {"8.5 0 0\n9.5 0 0\n",
                                 "\xef\xbb\xbfx,y,z\r\n8.5,0,0\r\n\r\n9.5, 0, 0",
                                 "# German\n8,5\t0\t0\n9,5;0,0;0,0\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        scratch_write("two.sites", texts[i]);
        double volume;
        model m = fracture("beam.glb", "out.obj", "--sites two.sites", &volume);
        mesh first = model_copy_part(&m, 0);
        assert_near_point(mesh_measure(&first).low, heft_v3(8, -0.5f, -0.5f), 1e-5);
        assert_near_point(mesh_measure(&first).high, heft_v3(9, 0.5f, 0.5f), 1e-5);
        mesh_free(&first);
        model_free(&m);
    }
}

static void a_slice_makes_two_halves_that_may_be_rough_or_hollow(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    double volume;
    model flat = fracture("cube.obj", "out.glb", "--slice 0,0.25,0,0,3,0", &volume);
    model rough = fracture("cube.obj", "out.glb", "--slice 0,0.25,0,0,3,0 --rough 0.02", &volume);
    mesh halves[] = {model_copy_part(&flat, 0), model_copy_part(&rough, 0)};
    assert_int_equal(flat.parts.count, 2);
    assert_near(mesh_volume(&halves[0]), 0.75, 1e-6);
    assert_between(mesh_measure(&halves[1]).high.y, 0.255, 0.2701);
    model hollow = fracture("cube.obj", "out.glb", "--slice 0,0,0,1,0,0 --hollow 0.1", &volume);
    assert_near(volume, 1 - 0.8 * 0.8 * 0.8, 0.01);
    static const char *const refused[][2] = {{"--slice 0,0,0,0,0,0", "normal"},
                                             {"--slice 0,0,0", "X,Y,Z,NX"},
                                             {"--slice 0,0,0,1,0,0 --pieces 3", "--pieces"},
                                             {"--slice 0,0,0,1,0,0 --hits a", "--slice"},
                                             {"--rough 0.00001", "deeper"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const command_result *r = scratch_run("heft fracture cube.obj -o no.glb %s", refused[i][0]);
        assert_int_not_equal(r->status, 0);
        assert_non_null(strstr(r->err, refused[i][1]));
    }
    mesh_free(&halves[0]);
    mesh_free(&halves[1]);
    model_free(&flat);
    model_free(&rough);
    model_free(&hollow);
}

static void hits_free_what_is_near_them_and_leave_the_rest_standing(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    scratch_write("a.hits", "x,y,z,radius\r\n0.5, 0.5, 0.5, 0.2\r\n-0.5 0.2 0 0.1\r\n9 9 9 1");
    const command_result *r =
        scratch_run("heft fracture cube.obj -o out.glb --hits a.hits --repeat 2 --json");
    json_t *report = json_loads(r->out, 0, NULL);
    int pieces = 0, triangles = 0, colliders = 0;
    double mean = 0, worst = 0, volume = 0;
    assert_int_equal(json_unpack(report, "{si si si sF sF sF}", "pieces", &pieces,
                                 "standing_triangles", &triangles, "colliders", &colliders,
                                 "hit_ms", &mean, "worst_hit_ms", &worst, "volume", &volume),
                     0);
    json_decref(report);
    assert_true(mean > 0 && worst >= mean && colliders > 0);
    const double spheres = M_PI * (0.2 * 0.2 * 0.2 / 6 + 2 * 0.1 * 0.1 * 0.1 / 3);
    assert_between(volume, spheres, 1.5 * 1.5 * 1.5 * spheres);
    model m = must_load_model("out.glb");
    assert_int_equal(m.parts.count, pieces + 1);
    assert_string_equal(m.parts.items[0].name, "piece_0");
    assert_string_equal(m.parts.items[pieces].name, "standing_0");
    mesh standing = model_copy_part(&m, (uint32_t)pieces);
    assert_int_equal(standing.triangle_count, triangles);
    assert_true(mesh_is_closed(&standing));
    assert_near(mesh_volume(&standing), 1 - volume, 1e-4);
    mesh_free(&standing);
    model_free(&m);
    scratch_write("a.hits", "0 0 0 1\n0 0 0\n");
    r = scratch_run("heft fracture cube.obj -o out.glb --hits a.hits");
    assert_non_null(strstr(r->err, "a.hits:2: expected four numbers"));
}

static void a_second_set_of_uvs_comes_through(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    scratch_write("a.hits", "0.5 0.5 0.5 0.2");
    model cube = must_load_model("cube.obj");
    for (uint32_t i = 0; i < cube.mesh.vertex_count; i++) {
        const heft_vec3 p = cube.mesh.vertices[i].position;
        cube.mesh.vertices[i].more_uvs[0] = (heft_vec2){p.x + 2 * p.y, p.z};
    }
    failure error;
    assert_true(model_save(&cube, "lit.glb", &error));
    model_free(&cube);
    static const char *const flags[] = {"--pieces 9", "--rough 0.03", "--hits a.hits"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        assert_string_equal(scratch_run("heft fracture lit.glb -o out.glb %s", flags[i])->err, "");
        model m = must_load_model("out.glb");
        for (uint32_t k = 0; k < 3 * m.mesh.triangle_count; k++) {
            const mesh_vertex *v = &m.mesh.vertices[m.mesh.indices[k]];
            if (strcmp(m.materials.items[m.mesh.materials[k / 3]].name, PIECES_CUT_NAME) != 0) {
                assert_near(v->more_uvs[0].x, v->position.x + 2 * v->position.y, 0.07);
                assert_near(v->more_uvs[0].y, v->position.z, 0.07);
            }
        }
        model_free(&m);
    }
}

static void a_sheet_in_any_format_breaks(void **state) {
    (void)state;
    for (const char *const *name = write_triangles(); *name; name++) {
        double volume;
        model m = fracture(*name, "out.glb", "--pieces 4", &volume);
        assert_near(volume, heft_fracture_default_def().sheet_thickness, 1e-4);
        model_free(&m);
    }
}

static void written_pieces_load_as_a_breakables(void **state) {
    (void)state;
    write_textured_cube();
    scratch_write(
        "a.json",
        "{\"heft\": 1, \"seconds\": 2, \"objects\": [{\"box\": [30, 1, 30], \"at\": [0, -0.5, 0]},"
        "{\"model\": \"cube.obj\", \"pieces\": \"out.glb\", \"scale\": 2, \"at\": [0, 1, -6], "
        "\"breakable\": true}],"
        "\"script\": [{\"t\": 0, \"hold\": [\"aim\"], \"look_at\": [0, 1, -6]}, {\"t\": 0.7, "
        "\"hold\": [\"aim\", \"fire\"]}]}");
    const command_result *r = scratch_run("heft fracture cube.obj -o out.glb --pieces 7 && "
                                          "heft sim a.json | tr -d ' ' | grep -m 1 '\"break\"'");
    assert_contains(r->out, "\"pieces\":7");
}

static void the_preview_shows_the_pieces(void **state) {
    (void)state;
    write_textured_cube();
    // The GL driver keeps memory to the end.
    assert_int_equal(
        scratch_run(
            "ASAN_OPTIONS=detect_leaks=0 heft fracture cube.obj -o out.glb --preview out.png")
            ->status,
        0);
    int width;
    int height;
    uint8_t *pixels = stbi_load("out.png", &width, &height, NULL, 3);
    assert_non_null(pixels);
    double red = 0;
    for (int i = 0; i < width * height; i++) {
        red += pixels[3 * i] > 2 * pixels[3 * i + 1] && pixels[3 * i] > 100;
    }
    free(pixels);
    assert_between(red / (width * height), 0.03, 0.6);
}

static void glb_files_pass_the_khronos_validator(void **state) {
    (void)state;
    const char *validator = glb_validator_folder();
    if (!validator) {
        skip();
    }
    write_textured_cube();
    scratch_write("painted.obj",
                  "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nusemtl \"\xff\nf 1 2 3\n");
    const char *corpus = getenv("HEFT_CORPUS");
    char *real =
        corpus ? path_format("'%s'/meshes/barrel.* '%s'/meshes/coin.glb '%s'/props/banner_blue.obj",
                             corpus, corpus, corpus)
               : memory_copy_text("");
    const command_result *r =
        scratch_run("set -e; for m in cube.obj painted.obj %s; do heft fracture \"$m\" -o "
                    "\"${m##*/}.glb\"; done",
                    real);
    free(real);
    assert_string_equal(r->err, "");
    assert_int_equal(r->status, 0);
    glb_expect_valid(validator, "*.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(pieces_are_closed_and_keep_their_materials),
        SCRATCH_TEST(the_seed_and_the_pattern_decide_the_bytes),
        SCRATCH_TEST(sites_are_in_the_models_coordinates),
        SCRATCH_TEST(a_slice_makes_two_halves_that_may_be_rough_or_hollow),
        SCRATCH_TEST(hits_free_what_is_near_them_and_leave_the_rest_standing),
        SCRATCH_TEST(a_second_set_of_uvs_comes_through),
        SCRATCH_TEST(a_sheet_in_any_format_breaks),
        SCRATCH_TEST(written_pieces_load_as_a_breakables),
        SCRATCH_TEST(the_preview_shows_the_pieces),
        SCRATCH_TEST(glb_files_pass_the_khronos_validator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
