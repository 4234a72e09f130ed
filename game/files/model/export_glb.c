// Written directly, since Assimp's exporter renames, merges and can abort.
#include "files/model/export.h"

#include "files/input.h"
#include "files/json_text.h"
#include "files/model/gltf.h"
#include "files/output.h"

#include <string.h>

typedef struct glb_writer {
    const model *model;
    bool coloured;
    json_t *views, *accessors;
    input binary;
    FILE *out;            // into `binary`
    uint32_t *new_number; // for each of the model's vertices: its number in this primitive + 1
} glb_writer;

static json_int_t append(json_t *list, json_t *item) {
    json_array_append_new(list, item);
    return (json_int_t)json_array_size(list) - 1;
}

// A view of what has been written since `start`.
static json_int_t end_view(glb_writer *w, long start, int target) {
    const long size = ftell(w->out) - start;
    fwrite("\0\0\0", 1, (size_t)(-size & 3), w->out);
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)start,
                             "byteLength", (json_int_t)size);
    if (target) {
        json_object_set_new(view, "target", json_integer(target));
    }
    return append(w->views, view);
}

static json_t *add_accessor(glb_writer *w, json_int_t view, int component, const char *type,
                            uint32_t count) {
    json_t *accessor = json_pack("{sI si ss sI}", "bufferView", view, "componentType", component,
                                 "type", type, "count", (json_int_t)count);
    append(w->accessors, accessor);
    return accessor;
}

static json_t *last_accessor(const glb_writer *w) {
    return json_integer((json_int_t)json_array_size(w->accessors) - 1);
}

static json_t *pack_vector(heft_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

typedef struct attribute {
    const char *name, *type;
    int component;
    size_t offset, size;
} attribute;

static json_t *add_attribute(glb_writer *w, const mesh *m, const attribute *a, json_t *attributes) {
    const long start = ftell(w->out);
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        fwrite((const char *)&m->vertices[i] + a->offset, a->size, 1, w->out);
    }
    const json_int_t view = end_view(w, start, GLTF_VERTEX_BUFFER);
    json_t *accessor = add_accessor(w, view, a->component, a->type, m->vertex_count);
    json_object_set_new(attributes, a->name, last_accessor(w));
    return accessor;
}

static json_t *add_attributes(glb_writer *w, const mesh *m) {
    static const attribute kinds[] = {
        {"POSITION", "VEC3", GLTF_FLOAT, offsetof(mesh_vertex, position), sizeof(heft_vec3)},
        {"NORMAL", "VEC3", GLTF_FLOAT, offsetof(mesh_vertex, normal), sizeof(heft_vec3)},
        {"TEXCOORD_0", "VEC2", GLTF_FLOAT, offsetof(mesh_vertex, uv), sizeof(heft_vec2)},
        {"COLOR_0", "VEC4", GLTF_UNSIGNED_BYTE, offsetof(mesh_vertex, colour), 4}};
    json_t *attributes = json_object();
    json_t *positions = add_attribute(w, m, &kinds[0], attributes);
    const mesh_bounds bounds = mesh_measure(m);
    json_object_set_new(positions, "min", pack_vector(bounds.low));
    json_object_set_new(positions, "max", pack_vector(bounds.high));
    add_attribute(w, m, &kinds[1], attributes);
    add_attribute(w, m, &kinds[2], attributes);
    if (w->coloured) {
        json_object_set_new(add_attribute(w, m, &kinds[3], attributes), "normalized", json_true());
    }
    return attributes;
}

// The triangles with only the vertices that they use.
static mesh gather(glb_writer *w, const export_triangle *triangles, size_t count) {
    const mesh *all = &w->model->mesh;
    mesh m = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = &all->indices[3 * (size_t)triangles[i].index];
        for (size_t k = 0; k < 3; k++) {
            if (!w->new_number[corners[k]]) {
                mesh_vertex v = all->vertices[corners[k]];
                v.normal =
                    heft_length(v.normal) > 1e-6f ? heft_normalize(v.normal) : heft_v3(0, 1, 0);
                w->new_number[corners[k]] = mesh_add_vertex(&m, v) + 1;
            }
        }
        mesh_add_triangle(&m, w->new_number[corners[0]] - 1, w->new_number[corners[1]] - 1,
                          w->new_number[corners[2]] - 1, triangles[i].material);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        w->new_number[all->indices[3 * (size_t)triangles[i / 3].index + i % 3]] = 0;
    }
    return m;
}

static json_t *add_primitive(glb_writer *w, const export_triangle *triangles, size_t count) {
    mesh m = gather(w, triangles, count);
    json_t *attributes = add_attributes(w, &m);
    const long start = ftell(w->out);
    fwrite(m.indices, 3 * sizeof *m.indices, m.triangle_count, w->out);
    add_accessor(w, end_view(w, start, GLTF_INDEX_BUFFER), GLTF_UNSIGNED_INT, "SCALAR",
                 3 * m.triangle_count);
    mesh_free(&m);
    return json_pack("{so so sI}", "attributes", attributes, "indices", last_accessor(w),
                     "material", (json_int_t)triangles->material);
}

static json_t *add_mesh(glb_writer *w, const model_part *part) {
    export_triangle *order = export_sort_triangles(w->model, part);
    json_t *primitives = json_array();
    for (size_t first = 0, end = 0; first < part->triangle_count; first = end) {
        while (end < part->triangle_count && order[end].material == order[first].material) {
            end++;
        }
        append(primitives, add_primitive(w, order + first, end - first));
    }
    free(order);
    return json_pack("{so so}", "name", json_text(part->name), "primitives", primitives);
}

static void add_parts(glb_writer *w, json_t *root) {
    json_t *meshes = json_array();
    json_t *nodes = json_array();
    json_t *shown = json_array();
    for (uint32_t i = 0; i < w->model->parts.count; i++) {
        const model_part *part = &w->model->parts.items[i];
        const json_int_t index = append(meshes, add_mesh(w, part));
        append(nodes, json_pack("{so sI}", "name", json_text(part->name), "mesh", index));
        append(shown, json_integer(index));
    }
    json_object_update_new(root, json_pack("{si s[{so}] so so}", "scene", 0, "scenes", "nodes",
                                           shown, "nodes", nodes, "meshes", meshes));
}

static void set_texture(json_t *object, const char *key, bool used, uint32_t texture) {
    if (used) {
        json_object_set_new(object, key, json_pack("{sI}", "index", (json_int_t)texture));
    }
}

static json_t *pack_material(const model_material *m) {
    static const char *const map_keys[MODEL_MAP_COUNT] = {
        "normalTexture", "metallicRoughnessTexture", "occlusionTexture", "emissiveTexture"};
    const float *c = m->colour;
    json_t *surface = json_pack("{s[ffff] sf sf}", "baseColorFactor", c[0], c[1], c[2], c[3],
                                "metallicFactor", m->metallic, "roughnessFactor", m->roughness);
    const char *mode = m->alpha_cutoff > 0 ? "MASK" : "OPAQUE";
    json_t *material =
        json_pack("{so so s[fff] sb ss}", "name", json_text(m->name), "pbrMetallicRoughness",
                  surface, "emissiveFactor", m->emissive[0], m->emissive[1], m->emissive[2],
                  "doubleSided", m->double_sided, "alphaMode", m->blended ? "BLEND" : mode);
    if (m->alpha_cutoff > 0 && !m->blended) {
        json_object_set_new(material, "alphaCutoff", json_real(m->alpha_cutoff));
    }
    set_texture(surface, "baseColorTexture", m->texture != MODEL_NONE, m->texture);
    for (size_t k = 0; k < MODEL_MAP_COUNT; k++) {
        set_texture(k == MODEL_MAP_METALLIC_ROUGHNESS ? surface : material, map_keys[k],
                    m->maps[k].used, m->maps[k].texture);
    }
    return material;
}

// glTF forbids an empty list.
static void set_list(json_t *root, const char *key, json_t *list) {
    if (json_array_size(list)) {
        json_object_set(root, key, list);
    }
    json_decref(list);
}

static bool add_materials(glb_writer *w, json_t *root) {
    json_t *materials = json_array();
    json_t *textures = json_array();
    json_t *images = json_array();
    bool encoded = true;
    for (uint32_t i = 0; i < w->model->materials.count; i++) {
        append(materials, pack_material(&w->model->materials.items[i]));
    }
    for (uint32_t i = 0; i < w->model->textures.count; i++) {
        const model_texture *texture = &w->model->textures.items[i];
        const long start = ftell(w->out);
        encoded = export_put_texture(texture, w->out) && encoded;
        append(textures, json_pack("{sI}", "source", (json_int_t)i));
        append(images, json_pack("{sI ss}", "bufferView", end_view(w, start, 0), "mimeType",
                                 export_is_jpeg(texture) ? "image/jpeg" : "image/png"));
    }
    set_list(root, "materials", materials);
    set_list(root, "textures", textures);
    set_list(root, "images", images);
    return encoded;
}

static void put_word(size_t value, FILE *out) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(value >> shift & UINT8_MAX), out);
    }
}

static bool write_file(const char *text, const input *binary, const char *path, failure *error) {
    const size_t padding = -strlen(text) & 3;
    const size_t total =
        GLB_JSON_START + strlen(text) + padding + GLB_CHUNK_HEADER_SIZE + binary->size;
    if (total > UINT32_MAX) {
        return FAIL(error, "%s: the model is larger than the 4 GiB that a GLB file holds", path);
    }
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    fputs("glTF", out.stream);
    put_word(GLB_VERSION, out.stream);
    put_word(total, out.stream);
    put_word(strlen(text) + padding, out.stream);
    fprintf(out.stream, "JSON%s%*s", text, (int)padding, "");
    put_word(binary->size, out.stream);
    fwrite("BIN", 1, 4, out.stream);
    fwrite(binary->bytes, 1, binary->size, out.stream);
    return output_commit(&out, error);
}

// Jansson would leave out what it has no memory for.
static void *take_memory(size_t size) {
    return memory_take(size, 1);
}

bool export_glb(const model *m, const char *path, failure *error) {
    json_set_alloc_funcs(take_memory, free);
    glb_writer w = {m, mesh_has_colours(&m->mesh), json_array(), json_array(),
                    .new_number = memory_take(m->mesh.vertex_count, sizeof *w.new_number)};
    w.out = input_gather(&w.binary);
    json_t *root =
        json_pack("{s{ss ss+}}", "asset", "version", "2.0", "generator", "Heft ", heft_version());
    add_parts(&w, root);
    const bool encoded = add_materials(&w, root);
    input_finish(w.out);
    set_list(root, "accessors", w.accessors);
    set_list(root, "bufferViews", w.views);
    json_object_set_new(root, "buffers",
                        json_pack("[{sI}]", "byteLength", (json_int_t)w.binary.size));
    char *text = json_dumps(root, JSON_COMPACT);
    const bool done = encoded && text
                          ? write_file(text, &w.binary, path, error)
                          : FAIL(error, "%s: there is too little memory to write it", path);
    free(text);
    json_decref(root);
    free(w.binary.bytes);
    free(w.new_number);
    return done;
}
