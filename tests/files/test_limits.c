// The program at and past each limit, with its memory capped.
#include "files/fixtures.h"
#include "files/gltf_maker.h"

#include <string.h>

// Sanitizers reserve terabytes of address space, so under them the limits are checked with no cap.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAPPED ""
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CAPPED ""
#endif
#endif
#ifndef CAPPED
#define CAPPED "ulimit -v 1048576; "
#endif

// `item` is a format, which gets the item's number twice.
static void write_repeated(const char *path, const char *head, const char *item, uint32_t count,
                           const char *tail) {
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    fputs(head, out);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(out, item, i % 300, i / 300);
    }
    fputs(tail, out);
    assert_int_equal(fclose(out), 0);
}

static void expect_refusal(const char *arguments, const char *message) {
    const command_result *r = scratch_run(CAPPED "heft %s", arguments);
    assert_contains(r->err, message);
    assert_int_equal(r->status, 1);
}

static void expect_success(const char *arguments) {
    const command_result *r = scratch_run(CAPPED "heft %s", arguments);
    assert_string_equal(r->err, "");
    assert_int_equal(r->status, 0);
}

static void file_sizes(void **state) {
    (void)state;
    write_repeated("full.ini", "", "; sixteen bytes\n", 65536, "");
    expect_success("tuning --tuning full.ini");
    scratch_run(
        "echo >> full.ini; truncate -s 268435457 big.json big.glb; truncate -s 64G huge.obj");
    expect_refusal("tuning --tuning full.ini",
                   "full.ini: the file is larger than the limit of 1 MiB");
    expect_refusal("tuning --tuning /dev/zero", "limit of 1 MiB");
    expect_refusal("sim big.json", "big.json: the file is larger than the limit of 256 MiB");
    expect_refusal("sim big.glb", "limit of 256 MiB");
    expect_refusal("fracture huge.obj -o out.glb", "limit of 256 MiB");
}

static void objects(void **state) {
    (void)state;
    const char head[] = "{\"heft\": 1, \"seconds\": 0.05, \"objects\": [";
    write_repeated("full.json", head, "{\"box\": [1, 1, 1], \"at\": [%u, -0.5, %u]},", 100000,
                   "]}");
    expect_success("sim full.json");
    write_repeated("over.json", head, "{\"model\": \"absent%u-%u.glb\"},", 100001, "]}");
    expect_refusal("sim over.json", "objects[100000]: the level has more than the limit of 100000");
}

static void levels_that_would_swell(void **state) {
    (void)state;
    write_repeated("deep.json", "{\"heft\": 1, \"objects\": ", "[[[[[[[[[[", 100000, "");
    expect_refusal("sim deep.json", "deep.json:1:25: objects[0]");
    write_repeated("long.json", "{\"heft\": 1, \"title\": \"", "0123456789", 100000, "\"}");
    expect_refusal("sim long.json", "64 KiB");
    write_repeated("knot.json", "{\"heft\": 1, \"objects\": [",
                   "{\"name\": \"a\", \"box\": [1, 1, 1], \"rests_on\": [\"a\"]},", 5000, "]}");
    expect_refusal("sim knot.json", "limit of 4000000");
}

static void shapes_of_too_many_triangles(void **state) {
    (void)state;
    const char head[] = "{\"heft\": 1, \"seconds\": 0.05, \"objects\": [";
    // A tree has 880 triangles.
    write_repeated("wood.json", head, "{\"shape\": \"tree\", \"box\": [1%u, 1%u, 3]},",
                   20000000 / 880 + 1, "]}");
    expect_refusal("sim wood.json", "limit of 20 million triangles");
}

static void coordinates(void **state) {
    (void)state;
    scratch_write("edge.json",
                  "{\"heft\": 1, \"seconds\": 0.1, \"player\": {\"at\": [10000, 0, -10000]},"
                  "\"objects\": [{\"box\": [20000, 1, 20000], \"at\": [0, -0.5, 0]}]}");
    expect_success("sim edge.json");
    scratch_write("far.json",
                  "{\"heft\": 1, \"player\": {\"at\": [10001, 0, 0]}, \"objects\": []}");
    expect_refusal("sim far.json", "10 km");
    scratch_write("far.obj", "v 0 0 0\nv 10001 0 0\nv 0 0 1\nf 1 2 3\n");
    expect_refusal("sim far.obj", "10 km");
    expect_refusal("fracture far.obj -o out.glb", "10 km");
}

static void pieces(void **state) {
    (void)state;
    scratch_write("cube.obj", cube_obj);
    expect_success("fracture cube.obj -o out.glb --pieces 10000 --pattern uniform");
    write_repeated("many.sites", "", "%u %u 0\n", 10001, "");
    expect_refusal("fracture cube.obj -o out.glb --sites many.sites", "many.sites:10001: ");
}

static void triangles(void **state) {
    (void)state;
    model m = {0};
    model_add_material(&m, "plain", 1, 1, 1);
    for (uint32_t i = 0; i < 3; i++) {
        mesh_add_vertex(&m.mesh, (mesh_vertex){.position = {(float)(i == 1), (float)(i == 2), 0}});
    }
    for (uint32_t i = 0; i < 2000001; i++) {
        mesh_add_triangle(&m.mesh, 0, 1, 2, 0);
    }
    model_end_part(&m, "heap");
    failure error;
    assert_true(model_save(&m, "heap.glb", &error));
    model_free(&m);
    expect_refusal("fracture heap.glb -o out.glb", "2000001 triangles, more than the limit");
}

// With half the memory of the others, and 2 s of CPU.
static void expect_quick_refusal(gltf_maker *maker, const char *file, const char *message) {
    maker_save(maker, "small.glb");
    const command_result *r =
        scratch_run("%s heft sim %s", *CAPPED ? "ulimit -v 524288; ulimit -t 2;" : "", file);
    assert_contains(r->err, message);
    assert_int_equal(r->status, 1);
}

static void promise_indices(gltf_maker *maker, json_int_t count) {
    json_object_set_new(json_array_get(json_object_get(maker->root, "accessors"), 1), "count",
                        json_integer(count));
}

static void small_files_that_unpack_past_the_limits(void **state) {
    (void)state;
    gltf_maker m;
    maker_start(&m);
    maker_pack_with_draco(&m);
    promise_indices(&m, 60000003);
    expect_quick_refusal(&m, "small.glb", "20000001 triangles, more than the limit of 20 million");

    maker_start(&m);
    maker_pack_with_draco(&m);
    promise_indices(&m, 6000003);
    maker_save(&m, "small.glb");
    expect_refusal("fracture small.glb -o out.glb", "2000001 triangles, more than the limit of 2");

    maker_start(&m);
    maker_pack_with_meshopt(&m);
    json_t *packing = NULL;
    json_unpack(m.root, "{s[{s{so}}]}", "bufferViews", "extensions", "EXT_meshopt_compression",
                &packing);
    json_object_set_new(packing, "count", json_integer(100000000));
    expect_quick_refusal(&m, "small.glb", "limit of 1024 MiB");

    // An accessor with no bytes is all zeros, however long.
    const int instances[] = {1001, 50000000};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        maker_start(&m);
        promise_indices(&m, 60000);
        json_array_append_new(
            json_object_get(m.root, "accessors"),
            quoted_json("{'componentType':5126,'type':'VEC3','count':%d}", instances[i]));
        maker_set(&m, "{'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                      "{'attributes':{'TRANSLATION':2}}}}]}");
        expect_quick_refusal(&m, "small.glb", i ? "limit of 1 million" : "limit of 20 million");
    }

    // Each node has the next twice as its child.
    maker_start(&m);
    json_t *nodes = json_object_get(m.root, "nodes");
    for (int i = 0; i < 40; i++) {
        json_array_append_new(nodes, quoted_json("{'children':[%d,%d]}", i, i));
    }
    maker_set(&m, "{'scenes':[{'nodes':[40]}]}");
    expect_quick_refusal(&m, "small.glb", "limit of 1 million");

    // The header of a picture of 16384 by 16384.
    const char *wide = "{'uri':'wide.tga'}";
    scratch_write_bytes("wide.tga", (uint8_t[18]){[2] = 10, [13] = 64, [15] = 64, [16] = 32}, 18);
    maker_start(&m);
    maker_set(&m, "{'images':[%s,%s,%s,%s,%s]}", wide, wide, wide, wide, wide);
    expect_quick_refusal(&m, "small.glb", "more pixels than the limit");
}

static void a_level_of_too_many_triangles_is_refused_before_its_models_are_unpacked(void **state) {
    (void)state;
    gltf_maker m;
    maker_start(&m);
    maker_pack_with_draco(&m);
    promise_indices(&m, 3000000);
    write_repeated("level.json", "{\"heft\": 1, \"objects\": [",
                   "{\"model\": \"small.glb\", \"scale\": 1.%u1},", 21, "]}");
    expect_quick_refusal(&m, "level.json", "objects[20].model: the level's models pass the limit");
    write_repeated("level.json", "{\"heft\": 1, \"seconds\": 0.05, \"objects\": [",
                   "{\"model\": \"small.glb\", \"at\": [%u, -1, 0]},", 21, "]}");
    expect_success("sim level.json");
}

static void a_mesh_at_the_limit_breaks(void **state) {
    (void)state;
    enum {
        SIDE = 1000
    };
    model m = {0};
    model_add_material(&m, "plain", 1, 1, 1);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t row = i / SIDE, next = row * SIDE + (i + 1) % SIDE;
        const uint32_t above = (i + SIDE) % (SIDE * SIDE), across = (next + SIDE) % (SIDE * SIDE);
        const heft_vec3 out = heft_direction(2 * HEFT_PI * (float)row / SIDE, 0);
        const heft_vec3 normal =
            heft_direction(2 * HEFT_PI * (float)row / SIDE, 2 * HEFT_PI * (float)(i % SIDE) / SIDE);
        mesh_add_vertex(
            &m.mesh, (mesh_vertex){.position = heft_add_scaled(normal, out, 3), .normal = normal});
        mesh_add_triangle(&m.mesh, i, above, next, 0);
        mesh_add_triangle(&m.mesh, next, above, across, 0);
    }
    model_end_part(&m, "ring");
    failure error;
    assert_true(model_save(&m, "ring.glb", &error));
    model_free(&m);
    expect_success("fracture ring.glb -o out.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(file_sizes),
        SCRATCH_TEST(objects),
        SCRATCH_TEST(levels_that_would_swell),
        SCRATCH_TEST(shapes_of_too_many_triangles),
        SCRATCH_TEST(coordinates),
        SCRATCH_TEST(pieces),
        SCRATCH_TEST(triangles),
        SCRATCH_TEST(small_files_that_unpack_past_the_limits),
        SCRATCH_TEST(a_level_of_too_many_triangles_is_refused_before_its_models_are_unpacked),
        SCRATCH_TEST(a_mesh_at_the_limit_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
