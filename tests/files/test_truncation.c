// Every truncation of every kind of file either loads, or gives a message that names the file.
#include "files/fixtures.h"
#include "files/gltf_maker.h"
#include "files/paths.h"
#include "files/pieces.h"

#include <string.h>

typedef bool reader(const char *path, failure *error);

static bool read_level(const char *path, failure *error) {
    level l;
    const bool loaded = level_load(&l, path, error);
    level_free(&l);
    return loaded;
}

static bool read_tuning(const char *path, failure *error) {
    game_tuning tuning = game_tuning_default();
    const bool loaded = tuning_load(&tuning, path, error);
    assert_ok(heft_tuning_check(&tuning.heft, NULL, NULL));
    return loaded;
}

static bool read_sites(const char *path, failure *error) {
    heft_vec3 *sites = NULL;
    uint32_t count = 0;
    const bool loaded = pieces_load_sites(path, &sites, &count, error);
    assert_int_equal(loaded, count > 0);
    free(sites);
    return loaded;
}

static bool read_model(const char *path, failure *error) {
    model m;
    const bool loaded = model_load(&m, path, error);
    assert_int_equal(loaded, m.mesh.triangle_count > 0);
    for (size_t i = 0; i < 3 * (size_t)m.mesh.triangle_count; i++) {
        assert_at_most(heft_length(m.mesh.vertices[m.mesh.indices[i]].position), 1000);
    }
    model_free(&m);
    return loaded;
}

// Cuts `file`, and reads `opened`. Returns how many of the truncations loaded.
static size_t cut_everywhere(const char *file, const char *opened, reader *read, size_t stride) {
    size_t size;
    char *bytes = scratch_read(file, &size);
    failure error;
    assert_true(read(opened, &error));
    size_t loaded = 0;
    for (size_t kept = 0; kept < size; kept += stride) {
        scratch_write_bytes(file, bytes, kept);
        if (read(opened, &error)) {
            loaded++;
        } else {
            assert_memory_equal(error.text, opened, strlen(opened));
        }
    }
    scratch_write_bytes(file, bytes, size);
    free(bytes);
    return loaded;
}

static void levels(void **state) {
    (void)state;
    assert_int_equal(scratch_run("cp '%s'* .", SAMPLES)->status, 0);
    // Only the last line's end can be spared.
    assert_int_equal(cut_everywhere("level.json", "level.json", read_level, 1), 1);
    assert_int_equal(cut_everywhere("recording.json", "recording.json", read_level, 1), 1);
    size_t size;
    char *wide = to_utf16("{\"heft\": 1, \"objects\": []}", false, &size);
    scratch_write_bytes("wide.json", wide, size);
    free(wide);
    assert_int_equal(cut_everywhere("wide.json", "wide.json", read_level, 1), 0);
}

static void tuning_and_sites(void **state) {
    (void)state;
    assert_int_equal(scratch_run("cp '%stuning.ini' .", SAMPLES)->status, 0);
    cut_everywhere("tuning.ini", "tuning.ini", read_tuning, 1);
    scratch_write("a.sites",
                  "\xef\xbb\xbf# sites\r\n-0.25 1e-3 \u22123\r\n0,5 0,25 1\r\n1, 2, 3\r\n");
    cut_everywhere("a.sites", "a.sites", read_sites, 1);
}

static void models(void **state) {
    (void)state;
    for (const char *const *name = write_triangles(); *name; name++) {
        // A cut in the last line, or in an FBX file's closing record, may lose nothing.
        assert_at_most(cut_everywhere(*name, *name, read_model, 1), 13);
    }
    assert_int_equal(cut_everywhere("corners.bin", "text.gltf", read_model, 1), 0);
    write_textured_cube();
    cut_everywhere("cube.mtl", "cube.obj", read_model, 1);
    cut_everywhere("tiles.png", "cube.obj", read_model, 1);
}

// A GLB file's header shows that it is cut, so the decoders meet a cut only in a view of its own.
static void compressed_models(void **state) {
    (void)state;
    void (*const packers[])(gltf_maker *) = {maker_pack_with_draco, maker_pack_with_meshopt};
    for (size_t i = 0; i < COUNT_OF(packers); i++) {
        gltf_maker maker;
        maker_start(&maker);
        packers[i](&maker);
        maker_save(&maker, "whole.glb");
        assert_int_equal(cut_everywhere("whole.glb", "whole.glb", read_model, 1), 0);
        for (json_int_t kept = 0, size = 1; kept < size; kept++) {
            maker_start(&maker);
            packers[i](&maker);
            json_t *views = json_object_get(maker.root, "bufferViews"),
                   *packed = json_array_get(views, 2);
            json_unpack(views, "[{s{so}}]", "extensions", "EXT_meshopt_compression", &packed);
            size = json_integer_value(json_object_get(packed, "byteLength"));
            json_object_set_new(packed, "byteLength", json_integer(kept));
            maker_save(&maker, "cut.glb");
            failure error;
            assert_false(read_model("cut.glb", &error));
            assert_contains(error.text, "cut.glb: the file is damaged or cut short");
        }
    }
}

static void real_models(void **state) {
    (void)state;
    const char *corpus = getenv("HEFT_CORPUS");
    if (!corpus) {
        skip();
    }
    const char *const names[] = {"meshes/barrel.fbx", "meshes/barrel.glb", "meshes/barrel.obj",
                                 "models/statue_draco_u32.glb", "models/statue_optimize.glb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(scratch_run("cp '%s/%s' .", corpus, names[i])->status, 0);
        cut_everywhere(path_name(names[i]), path_name(names[i]), read_model, 499);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(levels),      SCRATCH_TEST(tuning_and_sites),
        SCRATCH_TEST(models),      SCRATCH_TEST(compressed_models),
        SCRATCH_TEST(real_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
