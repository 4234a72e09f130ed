// Materials, textures, UV sets and colours, as they are read and as pieces carry them.
#include "files/fixtures.h"
#include "files/gltf_maker.h"
#include "support/glb.h"

#include <string.h>
#include <webp/encode.h>

#define COLOUR_MAP "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]"

static const char ktx2[] = "\xabKTX 20\xbb\r\n\x1a\n and what only a GPU reads";

// UV set 0 is the cube's x and y, and set 1 its z and a fifth of its x, as shorts.
static void start_textured(gltf_maker *maker) {
    write_textured_cube();
    float first[8][2];
    uint16_t second[8][2];
    for (size_t i = 0; i < 8; i++) {
        memcpy(first[i], cube_positions[i], sizeof *first);
        second[i][0] = (uint16_t)(cube_positions[i][2] * 65535);
        second[i][1] = (uint16_t)(cube_positions[i][0] * 13107);
    }
    maker_start(maker);
    maker_add_accessor(maker, first, sizeof first, "'componentType':5126,'type':'VEC2','count':8");
    maker_add_accessor(maker, second, sizeof second,
                       "'componentType':5123,'normalized':true,'type':'VEC2','count':8");
    maker_set(maker, "{'images':[{'uri':'tiles.png'}],'textures':[{'source':0}]," COLOUR_MAP "}");
    maker_add_attributes(maker, "'TEXCOORD_0':2,'TEXCOORD_1':3");
}

// Breaks the made model into pieces.glb, which must pass the Khronos validator, if installed.
static model load_pieces(gltf_maker *maker) {
    maker_save(maker, "m.glb");
    assert_int_equal(scratch_run("heft fracture m.glb -o pieces.glb --pieces 5")->status, 0);
    const char *validator = glb_validator_folder();
    if (validator) {
        glb_expect_valid(validator, "pieces.glb");
    }
    return must_load_model("pieces.glb");
}

static const model_material *surface_material(const model *m) {
    return &m->materials.items[strcmp(m->materials.items[0].name, "cut") == 0];
}

static void expect_same_json(const json_t *found, const json_t *wanted) {
    char *a = json_dumps(found, JSON_SORT_KEYS), *b = json_dumps(wanted, JSON_SORT_KEYS);
    assert_non_null(a);
    assert_string_equal(a, b);
    free(a);
    free(b);
}

static void pieces_have_the_sources_material_sampler_and_extensions(void **state) {
    (void)state;
    json_t *kept = quoted_json(
        "{'materials':[{'name':'lacquer','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'extras':{'sound':'ring','layers':[1,2.5]},'emissiveFactor':[0.5,0.25,0.125],"
        "'pbrMetallicRoughness':{'metallicFactor':0.5,'baseColorTexture':{'index':0,'extensions':"
        "{'KHR_texture_transform':{'offset':[0.25,0.5],'rotation':0.1}}},"
        "'metallicRoughnessTexture':{'index':0,'extensions':"
        "{'KHR_texture_transform':{'scale':[2.5,0.001],'texCoord':1}}}},"
        "'normalTexture':{'index':0,'scale':0.1},"
        "'occlusionTexture':{'index':0,'texCoord':1,'strength':0.2},'extensions':{"
        "'KHR_materials_emissive_strength':{'emissiveStrength':4},'ACME_flag':{},"
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.5,'clearcoatTexture':{'index':1}}}}],"
        "'textures':[{'source':0,'sampler':0},{'source':0}],"
        "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9984}]}");
    gltf_maker maker;
    start_textured(&maker);
    json_object_update(maker.root, kept);
    model m = load_pieces(&maker);
    json_t *written = glb_read_json("pieces.glb");
    json_array_remove(json_object_get(written, "materials"), 1); // of cut faces
    const char *key;
    const json_t *wanted;
    json_object_foreach(kept, key, wanted) {
        expect_same_json(json_object_get(written, key), wanted);
    }
    const model_material *drawn = surface_material(&m);
    const model_map *packed = &drawn->maps[MODEL_MAP_METALLIC_ROUGHNESS];
    assert_true(packed->used && packed->uv_set == 1 && packed->uv_matrix[1][1] == 0.001f);
    assert_memory_equal(&packed->sampler, (&(model_sampler){33071, 33648, 9728, 9984}), 8);
    assert_near(drawn->maps[MODEL_MAP_OCCLUSION].weakening, 0.8, 1e-6);
    assert_near(drawn->emissive[0], 2, 0);
    json_decref(written);
    json_decref(kept);
    model_free(&m);
}

static void each_uv_set_lies_on_the_pieces_as_on_the_source(void **state) {
    (void)state;
    // A set past those that a vertex has room for is drawn too.
    static const int sets[] = {1, 6};
    for (size_t s = 0; s < COUNT_OF(sets); s++) {
        gltf_maker maker;
        start_textured(&maker);
        maker_add_attributes(&maker, sets[s] == 1 ? "" : "'TEXCOORD_1':2,'TEXCOORD_6':3");
        maker_set(&maker,
                  "{'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
                  "'occlusionTexture':{'index':0,'texCoord':%d}}]}",
                  sets[s]);
        model m = load_pieces(&maker);
        const model_material *material = surface_material(&m);
        size_t checked = 0;
        for (size_t i = 0; i < 3 * (size_t)m.mesh.triangle_count; i++) {
            const mesh_vertex *v = &m.mesh.vertices[m.mesh.indices[i]];
            if (&m.materials.items[m.mesh.materials[i / 3]] == material) {
                const heft_vec2 first = model_map_uv(&material->maps[MODEL_MAP_COLOUR], v);
                const heft_vec2 second = model_map_uv(&material->maps[MODEL_MAP_OCCLUSION], v);
                assert_near_point(heft_v3(first.x, first.y, second.x), v->position, 1e-4);
                assert_near(second.y, v->position.x / 5, 1e-4);
                checked++;
            }
        }
        assert_at_least(checked, 37);
        model_free(&m);
    }
}

static void a_colour_map_on_the_second_set_stays_there(void **state) {
    (void)state;
    gltf_maker maker;
    start_textured(&maker);
    maker_set(&maker, "{'materials':[{'normalTexture':{'index':0},'pbrMetallicRoughness':"
                      "{'baseColorTexture':{'index':0,'texCoord':1}}}]}");
    model m = load_pieces(&maker);
    const model_material *material = surface_material(&m);
    assert_contains(material->gltf, "\"texCoord\":1");
    for (size_t i = 0; i < 3 * (size_t)m.mesh.triangle_count; i++) {
        const mesh_vertex *v = &m.mesh.vertices[m.mesh.indices[i]];
        if (&m.materials.items[m.mesh.materials[i / 3]] == material) {
            const heft_vec2 other = model_map_uv(&material->maps[MODEL_MAP_NORMAL], v);
            assert_near_point(heft_v3(other.x, other.y, v->uv.x), v->position, 1e-4);
        }
    }
    assert_int_equal(material->maps[MODEL_MAP_COLOUR].uv_set, 0); // which the game's pieces keep
    model_free(&m);
}

static void webp_is_drawn_and_carried(void **state) {
    (void)state;
    uint8_t *webp;
    const size_t size = WebPEncodeLosslessRGBA((uint8_t[]){9, 99, 199, 255}, 1, 1, 4, &webp);
    gltf_maker maker;
    start_textured(&maker);
    maker_add_view(&maker, webp, size);
    maker_set(&maker, "{'images':[{'bufferView':4,'mimeType':'image/webp'}],"
                      "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],"
                      "'extensionsRequired':['EXT_texture_webp']}");
    model m = load_pieces(&maker);
    assert_true(surface_material(&m)->maps[MODEL_MAP_COLOUR].used);
    assert_memory_equal(m.textures.items[0].pixels, "\x09\x63\xc7\xff", 4);
    assert_memory_equal(m.textures.items[0].encoded, webp, size);
    model_free(&m);
    WebPFree(webp);
}

static void ktx2_is_carried_and_warned_of_unless_it_has_a_fallback(void **state) {
    (void)state;
    scratch_write("tiles.ktx2", ktx2);
    for (int fallback = 0; fallback < 2; fallback++) {
        gltf_maker maker;
        start_textured(&maker);
        maker_set(&maker,
                  "{'images':[{'uri':'tiles.ktx2'},{'uri':'tiles.png'}],'textures':[{%s"
                  "'extensions':{'KHR_texture_basisu':{'source':0}}}]}",
                  fallback ? "'source':1," : "");
        maker_save(&maker, "m.glb");
        const command_result *r =
            scratch_run("heft fracture m.glb -o pieces.glb && heft fracture m.glb -o pieces.obj");
        assert_int_equal(r->status, 0);
        assert_int_equal(strstr(r->err, "\"tiles.ktx2\" is KTX2") == NULL, fallback);
        model m = must_load_model("pieces.glb");
        assert_int_equal(surface_material(&m)->maps[MODEL_MAP_COLOUR].used, fallback);
        assert_memory_equal(m.textures.items[fallback].encoded, ktx2, strlen(ktx2));
        model_free(&m);
    }
}

static void a_missing_picture_is_one_warning_and_leaves_sound_pieces(void **state) {
    (void)state;
    gltf_maker maker;
    start_textured(&maker);
    maker_set(&maker, "{'images':[{'uri':'lost.png'}],'materials':[{'emissiveFactor':[1,1,1],"
                      "'emissiveTexture':{'index':0},'normalTexture':{'index':0}}]}");
    model m = load_pieces(&maker);
    assert_int_equal(m.warnings.count + m.textures.count, 0);
    model_free(&m);
    m = must_load_model("m.glb");
    assert_int_equal(m.warnings.count, 1);
    assert_contains(m.warnings.items[0], "\"lost.png\" is missing");
    assert_near(m.materials.items[0].emissive[0], 0, 0);
    model_free(&m);
}

static void specular_and_glossiness_give_their_colour(void **state) {
    (void)state;
    gltf_maker maker;
    start_textured(&maker);
    maker_set(&maker, "{'materials':[{'extensions':{'KHR_materials_pbrSpecularGlossiness':{"
                      "'diffuseFactor':[0.75,0.25,0.125,1],'diffuseTexture':{'index':0},"
                      "'specularFactor':[0,0,0],'glossinessFactor':0.25}}}]}");
    model m = load_pieces(&maker);
    const model_material *material = surface_material(&m);
    assert_memory_equal(material->colour, ((float[]){0.75f, 0.25f, 0.125f, 1}), 16);
    assert_true(material->metallic == 0 && material->roughness == 0.75f);
    assert_true(material->maps[MODEL_MAP_COLOUR].used);
    model_free(&m);
}

static void colours_with_no_alpha_are_opaque(void **state) {
    (void)state;
    gltf_maker maker;
    maker_start(&maker);
    maker_add_attributes(&maker, "'COLOR_0':0");
    model m = load_pieces(&maker);
    assert_true(mesh_has_colours(&m.mesh));
    for (uint32_t i = 0; i < m.mesh.vertex_count; i++) {
        assert_int_equal(m.mesh.vertices[i].colour[3], 255);
    }
    model_free(&m);
}

static void ply_colours_are_srgb(void **state) {
    (void)state;
    scratch_write("m.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                           "property float y\nproperty float z\nproperty uchar red\n"
                           "property uchar green\nproperty uchar blue\nproperty uchar alpha\n"
                           "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                           "0 0 0 255 188 64 128\n1 0 0 0 0 0 0\n0 1 0 0 0 0 0\n3 0 1 2\n");
    model m = must_load_model("m.ply");
    assert_memory_equal(m.mesh.vertices[0].colour, ((uint8_t[]){255, 128, 13, 128}), 4);
    model_free(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(pieces_have_the_sources_material_sampler_and_extensions),
        SCRATCH_TEST(each_uv_set_lies_on_the_pieces_as_on_the_source),
        SCRATCH_TEST(a_colour_map_on_the_second_set_stays_there),
        SCRATCH_TEST(webp_is_drawn_and_carried),
        SCRATCH_TEST(ktx2_is_carried_and_warned_of_unless_it_has_a_fallback),
        SCRATCH_TEST(a_missing_picture_is_one_warning_and_leaves_sound_pieces),
        SCRATCH_TEST(specular_and_glossiness_give_their_colour),
        SCRATCH_TEST(colours_with_no_alpha_are_opaque),
        SCRATCH_TEST(ply_colours_are_srgb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
