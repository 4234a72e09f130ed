#include "files/gltf_maker.h"

#include "support/glb.h"
#include "support/scratch.h"

#include <meshoptimizer.h>
#include <stdarg.h>
#include <string.h>

const float cube_positions[8][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                    {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
const uint32_t cube_indices[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

json_t *quoted_json(const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = text; (c = strchr(c, '\''));) {
        *c = '"';
    }
    json_error_t error;
    json_t *value = json_loads(text, 0, &error);
    if (!value) {
        fail_msg("%s in %s", error.text, text);
    }
    return value;
}

// Returns where the bytes start.
static size_t add_bytes(gltf_maker *m, const void *bytes, size_t size) {
    const size_t start = m->bytes.size;
    fwrite(bytes, 1, size, m->stream);
    fwrite("\0\0\0", 1, -size % 4, m->stream);
    fflush(m->stream);
    return start;
}

void maker_add_view(gltf_maker *m, const void *bytes, size_t size) {
    json_array_append_new(json_object_get(m->root, "bufferViews"),
                          quoted_json("{'buffer':0,'byteOffset':%zu,'byteLength':%zu}",
                                      add_bytes(m, bytes, size), size));
}

void maker_add_accessor(gltf_maker *m, const void *bytes, size_t size, const char *keys) {
    const size_t view = json_array_size(json_object_get(m->root, "bufferViews"));
    maker_add_view(m, bytes, size);
    json_array_append_new(json_object_get(m->root, "accessors"),
                          quoted_json("{'bufferView':%zu,%s}", view, keys));
}

void maker_start(gltf_maker *m) {
    *m = (gltf_maker){quoted_json(
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'cube','mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
        "'accessors':[],'bufferViews':[],'buffers':[{}]}")};
    m->stream = input_gather(&m->bytes);
    maker_add_accessor(m, cube_positions, sizeof cube_positions,
                       "'componentType':5126,'type':'VEC3','count':8");
    maker_add_accessor(m, cube_indices, sizeof cube_indices,
                       "'componentType':5125,'type':'SCALAR','count':36");
}

static json_t *item(const gltf_maker *m, const char *list, size_t index) {
    return json_array_get(json_object_get(m->root, list), index);
}

static json_t *cube_primitive(const gltf_maker *m) {
    return json_array_get(json_object_get(item(m, "meshes", 0), "primitives"), 0);
}

void maker_add_attributes(gltf_maker *m, const char *attributes) {
    json_object_update_new(json_object_get(cube_primitive(m), "attributes"),
                           quoted_json("{%s}", attributes));
    if (item(m, "materials", 0)) {
        json_object_set_new(cube_primitive(m), "material", json_integer(0));
    }
}

static void replace_view(gltf_maker *m, size_t view, const void *packed, size_t size,
                         const char *keys) {
    json_object_update_new(item(m, "bufferViews", view),
                           quoted_json("{'buffer':1,'extensions':{'EXT_meshopt_compression':"
                                       "{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}}",
                                       add_bytes(m, packed, size), size, keys));
}

void maker_pack_with_meshopt(gltf_maker *m) {
    unsigned char packed[1024];
    float filtered[8][3];
    meshopt_encodeFilterExp(filtered, 8, sizeof *filtered, 12, *cube_positions);
    replace_view(m, 0, packed,
                 meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 8, sizeof *filtered),
                 "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':8,'byteStride':12");
    replace_view(m, 1, packed, meshopt_encodeIndexBuffer(packed, sizeof packed, cube_indices, 36),
                 "'mode':'TRIANGLES','count':36,'byteStride':4");
    maker_set(m, "{'extensionsRequired':['EXT_meshopt_compression'],'buffers':[{},"
                 "{'byteLength':100000,'extensions':{'EXT_meshopt_compression':"
                 "{'fallback':true}}}]}");
}

void maker_pack_with_draco(gltf_maker *m) {
    const input packed = encode_cube_with_draco();
    json_object_set_new(
        cube_primitive(m), "extensions",
        quoted_json("{'KHR_draco_mesh_compression':{'bufferView':%zu,'attributes':{'POSITION':0}}}",
                    json_array_size(json_object_get(m->root, "bufferViews"))));
    maker_add_view(m, packed.bytes, packed.size);
    free(packed.bytes);
    json_object_del(item(m, "accessors", 0), "bufferView");
    json_object_del(item(m, "accessors", 1), "bufferView");
    maker_set(m, "{'extensionsRequired':['KHR_draco_mesh_compression']}");
}

void maker_save(gltf_maker *m, const char *path) {
    input_finish(m->stream);
    json_object_set_new(item(m, "buffers", 0), "byteLength",
                        json_integer((json_int_t)m->bytes.size));
    char *text = json_dumps(m->root, JSON_COMPACT);
    const uint32_t size = (uint32_t)(strlen(text) + 3) / 4 * 4, binary = (uint32_t)m->bytes.size;
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fputs("glTF", out);
    fwrite((uint32_t[]){2, GLB_JSON_START + size + 8 + binary, size}, 4, 3, out);
    fprintf(out, "JSON%-*s", (int)size, text);
    fwrite(&binary, 4, 1, out);
    fwrite("BIN", 1, 4, out);
    fwrite(m->bytes.bytes, 1, binary, out);
    assert_int_equal(fclose(out), 0);
    free(text);
    free(m->bytes.bytes);
    json_decref(m->root);
}
