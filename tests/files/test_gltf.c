// glTF's geometry, skins and clips, as exporters and optimisers write them.
#include "files/fixtures.h"
#include "files/gltf_maker.h"
#include "files/paths.h"
#include "support/corpus.h"

#include <string.h>

static model load_made(gltf_maker *maker, bool rigged) {
    maker_save(maker, "m.glb");
    model m;
    failure error;
    if (!(rigged ? model_load_rigged : model_load)(&m, "m.glb", &error)) {
        fail_msg("%s", error.text);
    }
    return m;
}

static void expect_cubes(gltf_maker *maker, double volume, heft_vec3 high) {
    model m = load_made(maker, false);
    assert_true(mesh_is_closed(&m.mesh));
    assert_near(mesh_volume(&m.mesh), volume, 1e-3 * volume);
    assert_near_point(mesh_measure(&m.mesh).high, high, 1e-3);
    assert_int_equal(m.warnings.count, 0);
    model_free(&m);
}

static const char *refusal(gltf_maker *maker) {
    static failure error;
    model m;
    if (maker) {
        maker_save(maker, "m.glb");
    }
    assert_false(model_load_rigged(&m, maker ? "m.glb" : "m.gltf", &error));
    return error.text;
}

static void draco_and_meshopt_are_unpacked(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_pack_with_draco(&maker);
    expect_cubes(&maker, 1, heft_v3(1, 1, 1));
    maker_start(&maker);
    maker_pack_with_meshopt(&maker);
    expect_cubes(&maker, 1, heft_v3(1, 1, 1));
}

static void quantised_positions_of_each_type_are_read(void **state) {
    (void)state;
    static const struct {
        int type, size, high;
        bool normalized;
        float side;
    } cases[] = {{5120, 1, -128, true, -1},   {5121, 1, 255, true, 1},
                 {5122, 2, -32767, true, -1}, {5123, 2, 13107, true, 0.2f},
                 {5120, 1, -3, false, -3},    {5123, 2, 40, false, 40}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        uint8_t bytes[8][8] = {0}; // padded, as glTF demands
        for (size_t i = 0; i < 24; i++) {
            const int value = cube_positions[i / 3][i % 3] > 0 ? cases[c].high : 0;
            memcpy(&bytes[i / 3][i % 3 * (size_t)cases[c].size], &value, (size_t)cases[c].size);
        }
        gltf_maker maker;
        maker_start(&maker);
        char *keys = path_format("'componentType':%d,'normalized':%s,'type':'VEC3','count':8",
                                 cases[c].type, cases[c].normalized ? "true" : "false");
        maker_add_accessor(&maker, bytes, sizeof bytes, keys);
        free(keys);
        json_object_set_new(json_array_get(json_object_get(maker.root, "bufferViews"), 2),
                            "byteStride", json_integer(8));
        maker_add_attributes(&maker, "'POSITION':2");
        maker_set(&maker, "{'extensionsRequired':['KHR_mesh_quantization']}");
        const float side = cases[c].side, high = heft_max(side, 0);
        model m = load_made(&maker, false);
        assert_near(mesh_volume(&m.mesh) / (side * side * side), 1, 1e-5);
        assert_near_point(mesh_measure(&m.mesh).high, heft_v3(high, high, high), 1e-6);
        model_free(&m);
    }
}

static void each_instance_is_a_part_within_its_node(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_add_floats(&maker, "VEC3", 3, 0, 0, 0, 3, 0, 0, 6, 0, 0);
    maker_add_floats(&maker, "VEC3", 3, 1, 1, 1, -1, 1, 1, 1, 1, 2);
    maker_add_accessor(&maker, (int16_t[]){0, 0, 0, 32767, 0, 0, 0, 32767, 0, 23170, 0, 23170}, 24,
                       "'componentType':5122,'normalized':true,'type':'VEC4','count':3");
    maker_set(&maker, "{'nodes':[{'mesh':0,'translation':[0,10,0],'extensions':"
                      "{'EXT_mesh_gpu_instancing':{'attributes':"
                      "{'TRANSLATION':2,'SCALE':3,'ROTATION':4}}}}]}");
    expect_cubes(&maker, 4, heft_v3(8, 11, 1));
    model m = must_load_model("m.glb");
    assert_int_equal(m.parts.count, 3);
    model_free(&m);
}

static void sparse_accessors_strips_and_fans_are_read(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_add_view(&maker, (uint8_t[]){4, 5, 6, 7}, 4);
    maker_add_view(&maker, (float[]){0, 0, 3, 1, 0, 3, 0, 1, 3, 1, 1, 3}, 48);
    json_object_set_new(json_array_get(json_object_get(maker.root, "accessors"), 0), "sparse",
                        quoted_json("{'count':4,'indices':{'bufferView':2,'componentType':5121},"
                                    "'values':{'bufferView':3}}"));
    maker_add_accessor(&maker, (uint8_t[]){4, 0, 5, 1, 7, 3, 6, 2, 4, 0}, 10,
                       "'componentType':5121,'type':'SCALAR','count':10");
    maker_add_accessor(&maker, (uint8_t[]){0, 2, 3, 1}, 4,
                       "'componentType':5121,'type':'SCALAR','count':4");
    maker_add_accessor(&maker, (uint8_t[]){4, 5, 7, 6}, 4,
                       "'componentType':5121,'type':'SCALAR','count':4");
    maker_set(&maker, "{'meshes':[{'primitives':["
                      "{'attributes':{'POSITION':0},'indices':2,'mode':5},"
                      "{'attributes':{'POSITION':0},'indices':3,'mode':6},"
                      "{'attributes':{'POSITION':0},'indices':4,'mode':6},"
                      "{'attributes':{'POSITION':0},'mode':1}]}]}");
    expect_cubes(&maker, 3, heft_v3(1, 1, 3));
}

static void what_exporters_get_slightly_wrong_is_read(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    json_object_set_new(json_array_get(json_object_get(maker.root, "accessors"), 1), "count",
                        json_real(36));
    json_object_del(maker.root, "scenes");
    maker_set(&maker, "{'extras':{'id':1.8e19},'cameras':[{}],'images':[{'uri':'unused.png'}],"
                      "'extensionsUsed':['ACME_sparkle'],"
                      "'extensionsRequired':['KHR_lights_punctual']}");
    expect_cubes(&maker, 1, heft_v3(1, 1, 1));
}

static void other_versions_and_required_extensions_are_named(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_set(&maker, "{'extensionsRequired':['KHR_mesh_quantization','ACME_sparkle']}");
    assert_contains(refusal(&maker), "requires the extension ACME_sparkle");
    scratch_write("m.gltf", "{\"asset\": {\"version\": \"1.0\"}}");
    assert_contains(refusal(NULL), "glTF 1.0");
    scratch_write("m.gltf", "{\"asset\": {\"version\": 1}, \"meshes\": {\"cube\": {}}}");
    assert_contains(refusal(NULL), "glTF 1.0");
    scratch_write_bytes("old.glb", "glTF\1\0\0\0\26\0\0\0\2\0\0\0\0\0\0\0{}", 22);
    assert_contains(scratch_run("heft sim old.glb")->err, "glTF 1.0");
}

static void damage_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':4}]", "no mesh 4"},
        {"'nodes':[{'mesh':0,'children':[1]},{'children':[0]}]", "its own ancestor"},
        {"'nodes':[{'mesh':0,'scale':[1,1]}]", "wrong length"},
        {"'scene':3", "no scene 3"},
        {"'meshes':[{'primitives':[{'attributes':{'POSITION':9}}]}]", "no accessor 9"},
        {"'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':2}]}]", "no material 2"},
        {"'meshes':[{'primitives':[{'attributes':{'POSITION':1,'NORMAL':0}}]}]", "fewer NORMAL"},
        {"'bufferViews':[{'buffer':0,'byteLength':95},{'buffer':0,'byteLength':144}]",
         "an accessor runs past"},
        {"'bufferViews':[{'buffer':0,'byteLength':9999},{'buffer':0,'byteLength':144}]",
         "buffer view 0 runs past"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf_maker maker;
        maker_start(&maker);
        maker_set(&maker, "{%s}", cases[i][0]);
        assert_contains(refusal(&maker), cases[i][1]);
    }
}

// Two bones of one name, with no inverse bind matrices. The cube's top is a fifth the lower's.
static void start_rig(gltf_maker *maker) {
    uint8_t joints[8][4] = {0}, weights[8][4] = {0};
    for (size_t i = 0; i < 8; i++) {
        joints[i][1] = 1;
        weights[i][1] = cube_positions[i][1] > 0 ? 204 : 0;
        weights[i][0] = (uint8_t)(255 - weights[i][1]);
    }
    maker_start(maker);
    maker_add_accessor(maker, joints, sizeof joints,
                       "'componentType':5121,'type':'VEC4','count':8");
    maker_add_accessor(maker, weights, sizeof weights,
                       "'componentType':5121,'normalized':true,'type':'VEC4','count':8");
    maker_add_attributes(maker, "'JOINTS_0':2,'WEIGHTS_0':3");
    maker_set(maker, "{'scenes':[{'nodes':[0,1]}],'skins':[{'joints':[1,2]}],'nodes':["
                     "{'mesh':0,'skin':0},{'name':'bone','children':[2]},"
                     "{'name':'bone','translation':[0,5,0]}]}");
}

static void byte_weights_namesakes_and_no_inverse_binds_are_read(void **state) {
    (void)state;
    gltf_maker maker;
    start_rig(&maker);
    expect_cubes(&maker, 5, heft_v3(1, 5, 1));
    start_rig(&maker);
    model m = load_made(&maker, true);
    assert_int_equal(m.joints.count, 2);
    assert_int_equal(m.nodes.items[m.joints.items[1].node].parent, m.joints.items[0].node);
    assert_false(m.has_humanoid_map);
    model_free(&m);
}

static void a_mirror_stays_on_its_axis(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_set(&maker, "{'nodes':[{'mesh':0,'scale':[-1,2,3]}]}");
    model m = load_made(&maker, true);
    assert_near_point(m.nodes.items[0].scale, heft_v3(-1, 2, 3), 0);
    assert_near(m.nodes.items[0].rest.rotation.w, 1, 0);
    model_free(&m);
}

static float curve_at(const model_curve *curve, float time) {
    uint32_t i = 0;
    while (i + 2 < curve->count && curve->keys[i + 1].time <= time) {
        i++;
    }
    const model_key *a = &curve->keys[i], *b = a + 1;
    return a->value[1] + (b->value[1] - a->value[1]) * (time - a->time) / (b->time - a->time);
}

static void steps_and_splines_play_as_the_file_says(void **state) {
    (void)state;
    gltf_maker maker;
    start_rig(&maker);
    maker_add_floats(&maker, "SCALAR", 3, 0, 2, 3);
    maker_add_floats(&maker, "VEC3", 3, 0, 1, 0, 0, 4, 0, 0, 2, 0);
    // y = t^3, whose slope is 3 t^2
    maker_add_floats(&maker, "VEC3", 9, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 12, 0, 0,
                     27, 0, 0, 27, 0, 0, 9, 0);
    maker_set(&maker, "{'animations':[{'samplers':[{'input':4,'output':5,'interpolation':'STEP'},"
                      "{'input':4,'output':6,'interpolation':'CUBICSPLINE'}],'channels':["
                      "{'sampler':0,'target':{'node':2,'path':'scale'}},"
                      "{'sampler':1,'target':{'node':2,'path':'translation'}}]}]}");
    model m = load_made(&maker, true);
    const model_track *track = m.clips.items[0].tracks;
    assert_int_equal(m.clips.items[0].track_count, 1);
    assert_int_equal(track->node, m.joints.items[1].node);
    assert_near(m.clips.items[0].duration, 3, 0);
    for (int i = 0; i < 3000; i++) {
        const float t = (float)i / 1000;
        assert_near(curve_at(&track->scale, t), t < 2 ? 1 : 4, 1e-6);
        assert_near(curve_at(&track->position, t), t * t * t, 1e-3);
    }
    model_free(&m);
}

static void the_bone_maps_of_both_vrm_versions_are_read(void **state) {
    (void)state;
    static const char *const maps[] = {
        "'VRM':{'humanoid':{'humanBones':[{'bone':'leftLowerArm','node':2},"
        "{'bone':'hips','node':1},{'bone':'head','node':77}]}}",
        "'VRMC_vrm':{'humanoid':{'humanBones':{'hips':{'node':1},'leftLowerArm':{'node':2}}}}"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        gltf_maker maker;
        start_rig(&maker);
        maker_set(&maker, "{'extensions':{%s}}", maps[i]);
        model m = load_made(&maker, true);
        assert_true(m.has_humanoid_map);
        assert_int_equal(m.humanoid_nodes[HEFT_JOINT_HIPS], m.joints.items[0].node);
        assert_int_equal(m.humanoid_nodes[HEFT_JOINT_LEFT_FOREARM], m.joints.items[1].node);
        assert_int_equal(m.humanoid_nodes[HEFT_JOINT_HEAD], MODEL_NONE);
        model_free(&m);
    }
}

static void the_outside_statues_are_one_statue(void **state) {
    (void)state;
    static const char *const names[] = {"statue_webp.glb", "statue_draco_u32.glb",
                                        "statue_gltfpack.glb", "statue_optimize.glb"};
    mesh_bounds first = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        model m = must_load_model(corpus_file("models", names[i]));
        const mesh_bounds bounds = mesh_measure(&m.mesh);
        first = i ? first : bounds;
        assert_near_point(bounds.low, first.low, 1e-3);
        assert_near_point(bounds.high, first.high, 1e-3);
        assert_int_equal(m.mesh.triangle_count, 549);
        assert_true(m.materials.items[0].maps[MODEL_MAP_COLOUR].used && !m.warnings.count);
        model_free(&m);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(draco_and_meshopt_are_unpacked),
        SCRATCH_TEST(quantised_positions_of_each_type_are_read),
        SCRATCH_TEST(each_instance_is_a_part_within_its_node),
        SCRATCH_TEST(sparse_accessors_strips_and_fans_are_read),
        SCRATCH_TEST(what_exporters_get_slightly_wrong_is_read),
        SCRATCH_TEST(other_versions_and_required_extensions_are_named),
        SCRATCH_TEST(damage_is_named),
        SCRATCH_TEST(byte_weights_namesakes_and_no_inverse_binds_are_read),
        SCRATCH_TEST(a_mirror_stays_on_its_axis),
        SCRATCH_TEST(steps_and_splines_play_as_the_file_says),
        SCRATCH_TEST(the_bone_maps_of_both_vrm_versions_are_read),
        SCRATCH_TEST(the_outside_statues_are_one_statue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
