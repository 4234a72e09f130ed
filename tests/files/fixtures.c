#include "files/fixtures.h"

#include "files/input.h"
#include "files/level/format.h"
#include "files/output.h"

#include <string.h>

#define CUBE_CORNERS                                                       \
    "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0.5 0.5 -0.5\nv -0.5 0.5 -0.5\n" \
    "v -0.5 -0.5 0.5\nv 0.5 -0.5 0.5\nv 0.5 0.5 0.5\nv -0.5 0.5 0.5\n"
#define PLY_HEADER(format)                                                               \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n" \
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"

const char cube_obj[] =
    CUBE_CORNERS "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};

void write_textured_cube(void) {
    scratch_write("cube.obj", "mtllib cube.mtl\n" CUBE_CORNERS "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                              "usemtl red\nf 1/1 4/2 3/3 2/4\nf 5/1 6/2 7/3 8/4\nusemtl tiles\n"
                              "f 1/1 2/2 6/3 5/4\nf 4/1 8/2 7/3 3/4\nf 1/1 5/2 8/3 4/4\n"
                              "f 2/1 3/2 7/3 6/4\n");
    scratch_write("cube.mtl", "newmtl red\nKd 1 0 0\nnewmtl tiles\nKd 1 1 1\nmap_Kd tiles.png\n");
    const uint8_t pixels[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9};
    failure error;
    assert_true(output_write_png("tiles.png", pixels, 2, 2, 3, false, &error));
}

void write_gltf(const char *path, const char *rest) {
    scratch_write_bytes("corners.bin", corners, sizeof corners);
    char text[4096];
    snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,%s,"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"corners.bin\",\"byteLength\":36}]}",
        rest);
    scratch_write(path, text);
}

void write_text_fbx(const char *path, const char *settings) {
    char text[4096];
    snprintf(text, sizeof text,
             "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
             "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
             "Vertices: *9 {\na: 0,0,0,1,0,0,0,2,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
             "Model: 2, \"Model::sail\", \"Mesh\" {\nVersion: 232\n}\n}\n"
             "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n",
             settings);
    scratch_write(path, text);
}

static void put_word(FILE *out, size_t value) {
    fwrite(&(uint32_t){(uint32_t)value}, sizeof(uint32_t), 1, out);
}

// Returns the record's start, for fbx_end. `values` are its properties, already encoded.
static long fbx_begin(FILE *out, const char *name, size_t count, const char *values, size_t size) {
    const long start = ftell(out);
    put_word(out, 0);
    put_word(out, count);
    put_word(out, size);
    fprintf(out, "%c%s", (int)strlen(name), name);
    fwrite(values, 1, size, out);
    return start;
}

static void fbx_end(FILE *out, long start, bool has_children) {
    fwrite((char[13]){0}, 13, has_children, out);
    const long end = ftell(out);
    fseek(out, start, SEEK_SET);
    put_word(out, (size_t)end);
    fseek(out, end, SEEK_SET);
}

#define FBX_BEGIN(name, count, values) fbx_begin(out, name, count, values, sizeof(values) - 1)
#define FBX_LEAF(name, count, values) fbx_end(out, FBX_BEGIN(name, count, values), false)
#define FBX_ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define FBX_TEXT(size, text) "S" size "\0\0\0" text
#define FBX_ZERO "\0\0\0\0"

// In centimetres, the unit that a file has when it names none.
static void write_binary_fbx(const char *path) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fwrite("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0", 27, 1, out);
    long parent = FBX_BEGIN("FBXHeaderExtension", 0, "");
    FBX_LEAF("FBXVersion", 1, "I\xe8\x1c\0\0");
    fbx_end(out, parent, true);
    parent = FBX_BEGIN("Objects", 0, "");
    long child = FBX_BEGIN("Geometry", 3, FBX_ID("\1") FBX_TEXT("\1", "g") FBX_TEXT("\4", "Mesh"));
    FBX_LEAF("Vertices", 1,
             "f\x09\0\0\0" FBX_ZERO "\x24\0\0\0" FBX_ZERO FBX_ZERO FBX_ZERO
             "\0\0\xc8\x42" FBX_ZERO FBX_ZERO FBX_ZERO "\0\0\x48\x43" FBX_ZERO);
    FBX_LEAF("PolygonVertexIndex", 1,
             "i\3\0\0\0" FBX_ZERO "\x0c\0\0\0" FBX_ZERO "\1\0\0\0\xfd\xff\xff\xff");
    fbx_end(out, child, true);
    child = FBX_BEGIN("Model", 3, FBX_ID("\2") FBX_TEXT("\4", "sail") FBX_TEXT("\4", "Mesh"));
    FBX_LEAF("Version", 1, "I\xe8\0\0\0");
    fbx_end(out, child, true);
    fbx_end(out, parent, true);
    parent = FBX_BEGIN("Connections", 0, "");
    FBX_LEAF("C", 3, FBX_TEXT("\2", "OO") FBX_ID("\2") FBX_ID("\0"));
    FBX_LEAF("C", 3, FBX_TEXT("\2", "OO") FBX_ID("\1") FBX_ID("\2"));
    fbx_end(out, parent, true);
    fwrite((char[13]){0}, 13, 1, out);
    fclose(out);
}

static void write_round_corners(const char *path, const void *before, size_t before_size,
                                const void *after, size_t after_size) {
    input file = {0};
    FILE *out = input_gather(&file);
    fwrite(before, 1, before_size, out);
    fwrite(corners, 1, sizeof corners, out);
    fwrite(after, 1, after_size, out);
    input_finish(out);
    scratch_write_bytes(path, file.bytes, file.size);
    free(file.bytes);
}

const char *const *write_triangles(void) {
    static const char *const names[] = {"text.obj",   "text.stl",  "binary.stl", "text.ply",
                                        "binary.ply", "text.gltf", "binary.glb", "text.fbx",
                                        "binary.fbx", NULL};
    scratch_write("text.obj",
                  "o sail\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n");
    scratch_write("text.stl", "solid sail\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\n"
                              "vertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid sail\n");
    write_round_corners("binary.stl", (char[96]){[80] = 1}, 96, "\0", 2);
    scratch_write("text.ply", PLY_HEADER("ascii") "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n");
    const char header[] = PLY_HEADER("binary_little_endian");
    write_round_corners("binary.ply", header, strlen(header), "\3\0\0\0\0\1\0\0\0\2\0\0", 13);
    write_gltf("text.gltf", "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}]");
    write_text_fbx("text.fbx", "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n");
    write_binary_fbx("binary.fbx");
    model m = must_load_model("text.obj");
    failure error;
    assert_true(model_save(&m, "binary.glb", &error));
    model_free(&m);
    return names;
}

model must_load_model(const char *path) {
    model m;
    failure error;
    if (!model_load(&m, path, &error)) {
        fail_msg("%s", error.text);
    }
    return m;
}

level must_load_level(const char *path) {
    level l;
    failure error;
    if (!level_load(&l, path, &error)) {
        fail_msg("%s", error.text);
    }
    return l;
}

void must_save_level(const level *l, const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    level_put(l, path, file);
    assert_int_equal(fclose(file), 0);
}

level must_parse_level(const char *text) {
    scratch_write("level.json", text);
    return must_load_level("level.json");
}

static heft_vec3 corner(const mesh *m, size_t index) {
    return m->vertices[m->indices[index]].position;
}

double mesh_volume(const mesh *m) {
    double volume = 0;
    for (size_t i = 0; i < 3 * (size_t)m->triangle_count; i += 3) {
        const heft_vec3 a = heft_subtract(corner(m, i), corner(m, 0));
        const heft_vec3 b = heft_subtract(corner(m, i + 1), corner(m, 0));
        const heft_vec3 c = heft_subtract(corner(m, i + 2), corner(m, 0));
        volume += heft_dot(a, heft_cross(b, c)) / 6;
    }
    return volume;
}

// Sums a hash of each edge, and takes away that of its reverse.
bool mesh_is_closed(const mesh *m) {
    uint64_t balance = 0;
    for (size_t i = 0; i < 3 * (size_t)m->triangle_count; i++) {
        const heft_vec3 zero = {0, 0, 0}; // adding it turns -0 into 0
        const heft_vec3 from = heft_add(corner(m, i), zero);
        const heft_vec3 to = heft_add(corner(m, i % 3 == 2 ? i - 2 : i + 1), zero);
        const uint64_t along = heft_hash(0, (heft_vec3[]){from, to}, 2 * sizeof from);
        const uint64_t back = heft_hash(0, (heft_vec3[]){to, from}, 2 * sizeof from);
        balance += along * (along >> 32) - back * (back >> 32);
    }
    return balance == 0;
}

char *to_utf16(const char *text, bool big_endian, size_t *size) {
    *size = 2 * strlen(text) + 2;
    char *wide = memory_take(*size, 1);
    wide[big_endian] = '\xff';
    wide[!big_endian] = '\xfe';
    for (size_t i = 0; text[i]; i++) {
        wide[2 + 2 * i + big_endian] = text[i];
    }
    return wide;
}
