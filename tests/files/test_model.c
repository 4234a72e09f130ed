#include "files/fixtures.h"
#include "files/output.h"

#include <heft/random.h>
#include <string.h>
#include <sys/stat.h>

#define ACCESSOR(offset, component, count, type)                                 \
    "{\"bufferView\":0,\"byteOffset\":" #offset ",\"componentType\":" #component \
    ",\"count\":" #count ",\"type\":\"" #type "\"}"

static const char *refusal(const char *path) {
    static failure error;
    model m;
    assert_false(model_load(&m, path, &error));
    assert_int_equal(m.mesh.triangle_count, 0);
    assert_contains(error.text, path);
    return error.text;
}

static heft_vec3 face_normal(const mesh *m, size_t triangle) {
    const uint32_t *c = &m->indices[3 * triangle];
    const heft_vec3 a = m->vertices[c[0]].position;
    return heft_normalize(heft_cross(heft_subtract(m->vertices[c[1]].position, a),
                                     heft_subtract(m->vertices[c[2]].position, a)));
}

static void every_format_gives_the_same_triangle(void **state) {
    (void)state;
    for (const char *const *name = write_triangles(); *name; name++) {
        model m = must_load_model(*name);
        assert_int_equal(m.mesh.triangle_count, 1);
        assert_int_equal(m.parts.count, 1);
        assert_int_equal(m.materials.count, 1);
        assert_near_point(mesh_measure(&m.mesh).high, heft_v3(1, 2, 0), 1e-6);
        assert_near_point(face_normal(&m.mesh, 0), heft_v3(0, 0, 1), 1e-6);
        assert_near_point(m.mesh.vertices[0].normal, heft_v3(0, 0, 1), 1e-6);
        assert_false(mesh_has_colours(&m.mesh));
        model_free(&m);
    }
}

static void nodes_are_baked_and_a_mirror_keeps_the_outside(void **state) {
    (void)state;
    write_gltf("m.gltf",
               "\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
               "{\"translation\":[10,0,0],\"children\":[1,2]},"
               "{\"name\":\"mirrored\",\"mesh\":0,\"scale\":[-3,1,1]},"
               "{\"name\":\"turned\",\"mesh\":0,\"rotation\":[0,0.70710678,0,0.70710678]}]");
    model m = must_load_model("m.gltf");
    assert_int_equal(m.parts.count, 2);
    assert_string_equal(m.parts.items[1].name, "turned");
    assert_near_point(mesh_measure(&m.mesh).low, heft_v3(7, 0, -1), 1e-5);
    assert_near_point(face_normal(&m.mesh, 0), heft_v3(0, 0, 1), 1e-6);
    mesh turned = model_copy_part(&m, 1);
    assert_near_point(face_normal(&turned, 0), heft_v3(1, 0, 0), 1e-5);
    assert_near_point(turned.vertices[0].normal, heft_v3(1, 0, 0), 1e-5);
    mesh_free(&turned);
    model_free(&m);
}

static void an_fbx_file_in_inches_with_z_up_comes_in_metres_with_y_up(void **state) {
    (void)state;
    write_text_fbx("m.fbx", "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n"
                            "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
                            "P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                            "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n");
    model m = must_load_model("m.fbx");
    assert_near_point(mesh_measure(&m.mesh).low, heft_v3(0, 0, -0.0508f), 1e-7);
    assert_near_point(face_normal(&m.mesh, 0), heft_v3(0, 1, 0), 1e-6);
    model_free(&m);
}

static void made_normals_keep_sharp_edges(void **state) {
    (void)state;
    scratch_write("CUBE.OBJ", cube_obj);
    model m = must_load_model("CUBE.OBJ");
    assert_int_equal(m.mesh.vertex_count, 24);
    assert_near(mesh_volume(&m.mesh), 1, 1e-6);
    for (size_t i = 0; i < 36; i++) {
        assert_near_point(m.mesh.vertices[m.mesh.indices[i]].normal, face_normal(&m.mesh, i / 3),
                          1e-6);
    }
    mesh_transform(&m.mesh, heft_v3(-2, 1, 3), heft_transform_at(heft_v3(5, 0, 0)));
    assert_near(mesh_volume(&m.mesh), 6, 1e-5);
    model_free(&m);
}

static model random_soup(void) {
    heft_random random = heft_random_seed(7);
    model m = {0};
    model_add_material(&m, "plain", 1, 1, 1);
    for (uint32_t i = 0; i < 3000; i++) {
        float p[3];
        for (size_t k = 0; k < 3; k++) {
            p[k] = ldexpf(heft_random_range(&random, -1, 1), (int)(i % 40) - 26);
        }
        mesh_add_vertex(
            &m.mesh,
            (mesh_vertex){{p[0], p[1], p[2]}, {0, 1, 0}, {0.25f, 0.75f}, {10, 128, 255, 255}});
        if (i % 3 == 2) {
            mesh_add_triangle(&m.mesh, i - 2, i - 1, i, 0);
        }
    }
    model_end_part(&m, "soup");
    return m;
}

static void written_vertices_read_back_to_the_same_bits(void **state) {
    (void)state;
    model m = random_soup();
    const char *const names[] = {"soup.obj", "soup.glb"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        failure error;
        assert_true(model_save(&m, names[n], &error));
        model back = must_load_model(names[n]);
        assert_int_equal(back.mesh.vertex_count, m.mesh.vertex_count);
        assert_memory_equal(back.mesh.vertices, m.mesh.vertices,
                            m.mesh.vertex_count * sizeof(mesh_vertex));
        model_free(&back);
    }
    model_free(&m);
}

static void expect_cube_materials(const model *m) {
    assert_int_equal(m->warnings.count, 0);
    assert_int_equal(m->materials.count, 2);
    const model_material *red = &m->materials.items[m->mesh.materials[0]];
    const model_material *tiles = &m->materials.items[m->mesh.materials[11]];
    assert_string_equal(red->name, "red");
    assert_memory_equal(red->colour, ((float[]){1, 0, 0, 1}), sizeof red->colour);
    assert_false(red->maps[MODEL_MAP_COLOUR].used);
    assert_true(tiles->maps[MODEL_MAP_COLOUR].used);
    assert_int_equal(m->textures.items[0].width, 2);
    assert_memory_equal(m->textures.items[0].pixels, "\xff\0\0\xff\0\xff\0\xff", 8);
    assert_near(m->mesh.vertices[0].uv.y, 1, 0);
}

static void materials_and_textures_are_kept(void **state) {
    (void)state;
    write_textured_cube();
    model m = must_load_model("cube.obj");
    expect_cube_materials(&m);
    failure error;
    assert_true(output_make_folder("out/deep", &error));
    const char *const names[] = {"out/deep/my cube.obj", "out/cube.glb"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        assert_true(model_save(&m, names[n], &error));
        model back = must_load_model(names[n]);
        model copy = model_copy(&back);
        assert_ptr_equal(copy.textures.items[0].pixels, back.textures.items[0].pixels);
        model_free(&back);
        expect_cube_materials(&copy);
        model_free(&copy);
    }
    model_free(&m);
}

static void companions_are_found_as_windows_names_them(void **state) {
    (void)state;
    write_textured_cube();
    const char *const references[] = {"TILES.PNG", "C:\\Users\\artist\\tiles.png", ".\\tiles.png"};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "\xef\xbb\xbfnewmtl red\r\nKd 1 0 0\r\nnewmtl tiles\r\nmap_Kd %s\r\n",
                 references[i]);
        scratch_write("cube.mtl", text);
        model m = must_load_model("cube.obj");
        expect_cube_materials(&m);
        model_free(&m);
    }
}

static void expect_warning(const char *part) {
    model m = must_load_model("cube.obj");
    assert_int_equal(m.mesh.triangle_count, 12);
    assert_int_equal(m.textures.count, 0);
    assert_int_equal(m.warnings.count, 1);
    assert_contains(m.warnings.items[0], part);
    model_free(&m);
}

static void a_bad_texture_or_material_file_is_a_warning(void **state) {
    (void)state;
    write_textured_cube();
    scratch_write("tiles.png", "no picture");
    expect_warning("\"tiles.png\" is no PNG");
    remove("tiles.png");
    expect_warning("\"tiles.png\" is missing");
    assert_int_equal(mkfifo("tiles.png", 0600), 0);
    expect_warning("\"tiles.png\" is missing");
    remove("cube.mtl");
    expect_warning("cube.mtl");
}

static void hostile_names_stay_text(void **state) {
    (void)state;
    write_textured_cube();
    model m = must_load_model("cube.obj");
    const char hostile[] = "a\"}\\\nv 9 9 9\nf 1 2 3 #\xff";
    char **const names[] = {&m.parts.items[0].name, &m.materials.items[0].name,
                            &m.materials.items[1].name};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        free(*names[i]);
        *names[i] = memory_copy_text(hostile);
    }
    const char *const files[] = {"new\nline.obj", "out.glb"};
    for (size_t n = 0; n < COUNT_OF(files); n++) {
        failure error;
        assert_true(model_save(&m, files[n], &error));
        model back = must_load_model(files[n]);
        assert_int_equal(back.mesh.triangle_count, 12);
        assert_int_equal(back.materials.count, 2);
        assert_int_equal(back.textures.count, 1);
        assert_contains(back.parts.items[0].name, n ? "a\"}\\\nv 9 9 9\n" : "a\"}__v_9_9_9_");
        model_free(&back);
    }
    model_free(&m);
}

static void an_obj_file_as_exporters_write_it_reads_right(void **state) {
    (void)state;
    scratch_write("m.obj", "\xef\xbb\xbf# C:\\art\\\r\nv\t0 0 0\r\n  v 2 0 0 2\r\nv 0 2,5 \\\r\n"
                           "0 # tip\r\nl 1 2\r\nf -3 -2 -1 # sail");
    model m = must_load_model("m.obj");
    assert_int_equal(m.mesh.triangle_count, 1);
    assert_near_point(mesh_measure(&m.mesh).high, heft_v3(1, 2.5f, 0), 0);
    model_free(&m);
}

static void sound_files_that_assimp_trips_over_load(void **state) {
    (void)state;
    write_triangles();
    scratch_run("printf '\\357\\273\\277' | cat - text.gltf > marked.gltf; echo >> binary.stl");
    size_t size;
    char *ply = scratch_read("binary.ply", &size);
    strstr(ply, "end_header\n")[strlen("end_header\n")] = '\n';
    scratch_write_bytes("binary.ply", ply, size);
    free(ply);
    const char *const names[] = {"marked.gltf", "binary.stl", "binary.ply"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        model m = must_load_model(names[i]);
        assert_near_point(mesh_measure(&m.mesh).high, heft_v3(1, 2, 0), 0);
        model_free(&m);
    }
}

static void a_textures_transform_and_other_maps_are_kept(void **state) {
    (void)state;
    write_textured_cube();
    scratch_write_bytes("data.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1}, 60);
    // clang-format off
    scratch_write("m.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_texture_transform\"],"
        "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":["
        "{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"normalTexture\":{\"index\":0},\"alphaMode\":\"MASK\",\"doubleSided\":true,"
        "\"pbrMetallicRoughness\":{\"roughnessFactor\":0.25,\"metallicRoughnessTexture\":{\"index\":0},"
        "\"baseColorTexture\":{\"index\":0,\"extensions\":{\"KHR_texture_transform\":"
        "{\"offset\":[0.25,0.5],\"rotation\":1.5707963,\"scale\":[2,3]}}}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"til%65s.png\"}],"
        "\"accessors\":[" ACCESSOR(0, 5126, 3, VEC3) "," ACCESSOR(36, 5126, 3, VEC2) "],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],"
        "\"buffers\":[{\"uri\":\"data.bin\",\"byteLength\":60}]}");
    // clang-format on
    model m = must_load_model("m.gltf");
    failure error;
    assert_true(model_save(&m, "m.glb", &error));
    model_free(&m);
    m = must_load_model("m.glb");
    const heft_vec2 expected[] = {{0.25f, 0.5f}, {0.25f, -1.5f}, {3.25f, 0.5f}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const heft_vec2 uv =
            model_map_uv(&m.materials.items[0].maps[MODEL_MAP_COLOUR], &m.mesh.vertices[i]);
        assert_near(uv.x, expected[i].x, 1e-5);
        assert_near(uv.y, expected[i].y, 1e-5);
    }
    const model_material *material = &m.materials.items[0];
    assert_true(material->maps[MODEL_MAP_NORMAL].used && !material->maps[MODEL_MAP_EMISSIVE].used);
    assert_true(material->maps[MODEL_MAP_METALLIC_ROUGHNESS].used && material->double_sided);
    assert_true(material->roughness == 0.25f && material->alpha_cutoff == 0.5f);
    assert_int_equal(m.textures.count, 1);
    model_free(&m);
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"m.obj", "", "empty"},
        {"m.obj", "v 0 0 0\nv 1 0 0\n", "no triangles"},
        {"m.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "m.obj:2: a vertex has \"nan 0\""},
        {"m.obj", "v 0 0 0\nv 1e39 0 0\nv 0 1 0\nf 1 2 3\n", "m.obj:2:"},
        {"m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "m.obj:4: a face uses vertex 9"},
        {"m.blend", "BLENDER", "must end in .gltf"},
        {"m.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"m.glb", "<html>Not found</html>", "GLB file's header"},
        {"m.fbx", "<html>Not found</html>", "cannot be read"},
        {"m.gltf", "{\"asset\": 5}", "cannot be read"},
        {"m.gltf", "{\n\"asset\" 5}", "m.gltf:2:9: "},
        {"m.ply",
         "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n1\n",
         "cut short"},
        {"m.ply",
         "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
         "property list uchar int vertex_indices\nend_header\n1\n3 0 1 70000\n",
         "m.ply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write(cases[i][0], cases[i][1]);
        assert_contains(refusal(cases[i][0]), cases[i][2]);
    }
    assert_contains(refusal("absent.glb"), "No such file");
    assert_int_equal(mkdir("folder.obj", 0700), 0);
    assert_contains(refusal("folder.obj"), "directory");
    write_gltf("loop.gltf",
               "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0,\"children\":[0]}]");
    refusal("loop.gltf");
    write_gltf("m.gltf", "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}]");
    remove("corners.bin");
    assert_contains(refusal("m.gltf"), "corners.bin");
}

// Two bones, one on the other. The triangle's tip follows the upper, and a rigid copy hangs on it.
static void write_rig(void) {
    const struct {
        float positions[9], weights[12], binds[32], times[2], moves[6];
        uint8_t joints[12];
    } data = {
        {0, 0, 0, 1, 0, 0, 0, 2, 0},
        {1, 0, 0, 0, 1, 0, 0, 0, 0.25f, 0.75f, 0, 0},
        {[0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1, [29] = -1, [31] = 1},
        {0, 2},
        {0, 3, 0, 0, 5, 0},
        {[9] = 1}};
    scratch_write_bytes("rig.bin", &data, sizeof data);
    // clang-format off
    scratch_write("rig.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,3]}],\"nodes\":["
        "{\"name\":\"lower\",\"children\":[1]},"
        "{\"name\":\"upper\",\"translation\":[0,3,0],\"children\":[2]},"
        "{\"name\":\"flag\",\"mesh\":1},{\"name\":\"sail\",\"mesh\":0,\"skin\":0}],"
        "\"skins\":[{\"joints\":[0,1],\"inverseBindMatrices\":2}],\"meshes\":["
        "{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"WEIGHTS_0\":1,\"JOINTS_0\":5}}]},"
        "{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"animations\":[{\"name\":\"rise\",\"samplers\":[{\"input\":3,\"output\":4}],"
        "\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}]}],"
        "\"accessors\":[" ACCESSOR(0, 5126, 3, VEC3) "," ACCESSOR(36, 5126, 3, VEC4) ","
        ACCESSOR(84, 5126, 2, MAT4) "," ACCESSOR(212, 5126, 2, SCALAR) ","
        ACCESSOR(220, 5126, 2, VEC3) "," ACCESSOR(244, 5121, 3, VEC4) "],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":256}],"
        "\"buffers\":[{\"uri\":\"rig.bin\",\"byteLength\":256}]}");
    // clang-format on
}

static void a_rig_gives_its_joints_and_clips(void **state) {
    (void)state;
    write_rig();
    model m = must_load_model("rig.gltf");
    assert_near_point(m.mesh.vertices[2].position, heft_v3(0, 2 + 0.75f * 2, 0), 1e-6);
    assert_near_point(m.mesh.vertices[5].position, heft_v3(0, 5, 0), 1e-6);
    model_free(&m);
    failure error;
    assert_true(model_load_rigged(&m, "rig.gltf", &error));
    assert_near_point(m.mesh.vertices[2].position, heft_v3(0, 2, 0), 0);
    const model_joint *upper = &m.joints.items[m.mesh.skin[2].joints[1]];
    const model_joint *flag = &m.joints.items[m.mesh.skin[5].joints[0]];
    assert_near(m.mesh.skin[2].weights[1], 0.75, 1e-6);
    assert_string_equal(m.nodes.items[upper->node].name, "upper");
    assert_near(upper->inverse_bind[13], -1, 0);
    assert_near(m.nodes.items[upper->node].rest.position.y, 3, 0);
    assert_true(flag->rigid && !upper->rigid);
    assert_int_equal(m.nodes.items[flag->node].parent, upper->node);
    const model_clip *clip = &m.clips.items[0];
    assert_string_equal(clip->name, "rise");
    assert_near(clip->duration, 2, 1e-6);
    assert_int_equal(clip->tracks[0].node, upper->node);
    assert_near(clip->tracks[0].position.keys[1].time, 2, 1e-6);
    assert_near(clip->tracks[0].position.keys[1].value[1], 5, 0);
    model_free(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_format_gives_the_same_triangle),
        SCRATCH_TEST(nodes_are_baked_and_a_mirror_keeps_the_outside),
        SCRATCH_TEST(an_fbx_file_in_inches_with_z_up_comes_in_metres_with_y_up),
        SCRATCH_TEST(made_normals_keep_sharp_edges),
        SCRATCH_TEST(written_vertices_read_back_to_the_same_bits),
        SCRATCH_TEST(materials_and_textures_are_kept),
        SCRATCH_TEST(companions_are_found_as_windows_names_them),
        SCRATCH_TEST(a_bad_texture_or_material_file_is_a_warning),
        SCRATCH_TEST(hostile_names_stay_text),
        SCRATCH_TEST(an_obj_file_as_exporters_write_it_reads_right),
        SCRATCH_TEST(sound_files_that_assimp_trips_over_load),
        SCRATCH_TEST(a_textures_transform_and_other_maps_are_kept),
        SCRATCH_TEST(faults_are_named),
        SCRATCH_TEST(a_rig_gives_its_joints_and_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
