// Describes a model's materials, nodes and skin in glTF's terms, for gltf/writer.h to write.
#include "files/model/export.h"

#include "files/input.h"
#include "files/json_text.h"
#include "files/model/gltf/material_json.h"
#include "files/model/gltf/writer.h"
#include "files/model/picture.h"
#include "files/output.h"

#include <string.h>

typedef struct glb_export {
    const model *model;
    glb_writer *writer;
    json_t *root;
    uint32_t uv_sets;
    uint32_t first_texture; // of the material at hand
    LIST(uint32_t) images;  // each is twice a texture's number, and 1 more to write it as it came
} glb_export;

// Appends to a list that is made on demand, since glTF forbids an empty one. Returns the index.
static json_int_t append(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_array());
    }
    json_t *list = json_object_get(object, key);
    json_array_append_new(list, item);
    return (json_int_t)json_array_size(list) - 1;
}

static json_int_t append_once(json_t *object, const char *key, json_t *item) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_decref(item);
            return (json_int_t)i;
        }
    }
    return append(object, key, item);
}

static json_t *pack_map(const model_map *map) {
    json_t *texture = json_pack("{sI}", "source", (json_int_t)map->texture);
    const model_sampler *s = &map->sampler;
    const uint16_t values[] = {s->wrap_u, s->wrap_v, s->magnify, s->minify};
    json_t *sampler = json_object();
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        static const char *const keys[] = {"wrapS", "wrapT", "magFilter", "minFilter"};
        if (values[i]) {
            json_object_set_new(sampler, keys[i], json_integer(values[i]));
            json_object_set(texture, "sampler", sampler);
        }
    }
    json_decref(sampler);
    return json_pack("{so}", "index", texture);
}

// What model_material.gltf would be, for a material that came from elsewhere.
static json_t *pack_material(const model_material *m) {
    const float *c = m->colour;
    json_t *material = json_pack(
        "{s{s[ffff] sf sf} s[fff] sb}", "pbrMetallicRoughness", "baseColorFactor", c[0], c[1], c[2],
        c[3], "metallicFactor", m->metallic, "roughnessFactor", m->roughness, "emissiveFactor",
        m->emissive[0], m->emissive[1], m->emissive[2], "doubleSided", m->double_sided);
    if (m->blended) {
        json_object_set_new(material, "alphaMode", json_string("BLEND"));
    } else if (m->alpha_cutoff > 0) {
        json_object_set_new(material, "alphaMode", json_string("MASK"));
        json_object_set_new(material, "alphaCutoff", json_real(m->alpha_cutoff));
    }
    for (model_map_kind k = 0; k < MODEL_MAP_COUNT; k++) {
        if (m->maps[k].used) {
            json_object_set_new(gltf_map_holder(material, k), gltf_map_key(k),
                                pack_map(&m->maps[k]));
        }
    }
    return material;
}

// Turns a "source" from one of the model's textures into one of the file's images.
static void number_image(glb_export *e, json_t *source, bool as_it_came) {
    if (!source) {
        return;
    }
    const uint32_t texture = e->first_texture + (uint32_t)json_integer_value(source);
    const uint32_t wanted = 2 * texture + as_it_came;
    uint32_t image = 0;
    while (image < e->images.count && e->images.items[image] != wanted) {
        image++;
    }
    if (image == e->images.count) {
        *LIST_APPEND(e->images) = wanted;
    }
    json_integer_set(source, image);
}

// Moves a reference's texture and sampler out into the file's lists.
static bool number_texture(void *user, json_t *reference) {
    glb_export *e = user;
    json_t *texture = json_incref(json_object_get(reference, "index"));
    json_t *sampler = json_incref(json_object_get(texture, "sampler"));
    if (sampler) {
        json_object_set_new(texture, "sampler",
                            json_integer(append_once(e->root, "samplers", sampler)));
    }
    json_t *fallback = json_object_get(texture, "source");
    number_image(e, fallback, false);
    const char *name;
    json_t *extension;
    json_object_foreach(json_object_get(texture, "extensions"), name, extension) {
        number_image(e, json_object_get(extension, "source"), true);
        append_once(e->root, "extensionsUsed", json_string(name));
        if (!fallback) {
            append_once(e->root, "extensionsRequired", json_string(name));
        }
    }
    json_object_set_new(reference, "index",
                        json_integer(append_once(e->root, "textures", texture)));
    const uint64_t set = gltf_uv_set(reference);
    e->uv_sets = set < e->uv_sets ? e->uv_sets : (uint32_t)set + 1;
    return true;
}

static void declare_extensions(json_t *root, json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(object, "extensions"), key, value) {
        append_once(root, "extensionsUsed", json_string(key));
    }
    json_object_foreach(object, key, value) {
        if (strcmp(key, "extras") != 0) {
            declare_extensions(root, value);
        }
    }
}

static void add_materials(glb_export *e) {
    for (uint32_t i = 0; i < e->model->materials.count; i++) {
        const model_material *m = &e->model->materials.items[i];
        json_t *material = m->gltf ? json_loads(m->gltf, JSON_ALLOW_NUL, NULL) : pack_material(m);
        json_object_set_new(material, "name", json_text(m->name));
        e->first_texture = m->gltf ? m->first_texture : 0;
        gltf_visit_textures(material, number_texture, e);
        declare_extensions(e->root, material);
        append(e->root, "materials", material);
    }
}

static void add_images(glb_export *e) {
    for (uint32_t i = 0; i < e->images.count; i++) {
        const model_texture *texture = &e->model->textures.items[e->images.items[i] / 2];
        const picture_format format = picture_format_of(texture);
        if (format == PICTURE_JPEG || (e->images.items[i] % 2 && format != PICTURE_OTHER)) {
            glb_add_image(e->writer, texture->encoded, texture->encoded_size,
                          picture_media_type(format));
            continue;
        }
        input png = {0};
        FILE *out = input_gather(&png);
        if (!picture_put_plain(texture, out)) {
            memory_exhausted();
        }
        input_finish(out);
        glb_add_image(e->writer, png.bytes, png.size, picture_media_type(PICTURE_PNG));
        free(png.bytes);
    }
}

static bool is_rigged(const model *m) {
    return m->mesh.skin && m->joints.count;
}

// glTF wants weights that sum to 1, each joint once, and joint 0 where there is no weight.
static mesh_skin tidy_skin(const mesh_skin *skin) {
    const float sum = skin->weights[0] + skin->weights[1] + skin->weights[2] + skin->weights[3];
    mesh_skin tidy = {0};
    for (size_t i = 0; i < 4; i++) {
        size_t slot = 0;
        while (tidy.weights[slot] > 0 && tidy.joints[slot] != skin->joints[i]) {
            slot++;
        }
        if (skin->weights[i] > 0) {
            tidy.joints[slot] = skin->joints[i];
            tidy.weights[slot] += skin->weights[i] / sum;
        }
    }
    return tidy;
}

// The triangles with only the vertices that they use. `numbers` has a zero for each of the model's
// vertices, and is left so.
static mesh gather(const model *source, const export_triangle *triangles, size_t count,
                   uint32_t *numbers) {
    const mesh *all = &source->mesh;
    mesh m = {.skin = is_rigged(source) ? memory_take(1, sizeof *m.skin) : NULL};
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = &all->indices[3 * (size_t)triangles[i].index];
        for (size_t k = 0; k < 3; k++) {
            if (numbers[corners[k]]) {
                continue;
            }
            mesh_vertex v = all->vertices[corners[k]];
            v.normal = heft_length(v.normal) > 1e-6f ? heft_normalize(v.normal) : heft_v3(0, 1, 0);
            const uint32_t swapped = source->materials.items[triangles[i].material].swapped_uv_set;
            if (swapped) {
                v.uv = v.more_uvs[swapped - 1];
                v.more_uvs[swapped - 1] = all->vertices[corners[k]].uv;
            }
            numbers[corners[k]] = mesh_add_vertex(&m, v) + 1;
            if (m.skin) {
                m.skin[m.vertex_count - 1] = tidy_skin(&all->skin[corners[k]]);
            }
        }
        mesh_add_triangle(&m, numbers[corners[0]] - 1, numbers[corners[1]] - 1,
                          numbers[corners[2]] - 1, triangles[i].material);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        numbers[all->indices[3 * (size_t)triangles[i / 3].index + i % 3]] = 0;
    }
    return m;
}

// Returns each part's mesh, or MODEL_NONE for an empty part. To be freed.
static uint32_t *add_meshes(glb_export *e) {
    uint32_t *numbers = memory_take(e->model->mesh.vertex_count, sizeof *numbers);
    uint32_t *meshes = memory_take(e->model->parts.count, sizeof *meshes);
    for (uint32_t i = 0, next = 0; i < e->model->parts.count; i++) {
        const model_part *part = &e->model->parts.items[i];
        export_triangle *order = export_sort_triangles(e->model, part);
        json_t *name = json_text(part->name);
        meshes[i] = part->triangle_count ? next++ : MODEL_NONE;
        for (size_t first = 0, end = 0; first < part->triangle_count; first = end) {
            while (end < part->triangle_count && order[end].material == order[first].material) {
                end++;
            }
            mesh primitive = gather(e->model, order + first, end - first, numbers);
            glb_add_primitive(e->writer, meshes[i], json_string_value(name), &primitive);
            mesh_free(&primitive);
        }
        json_decref(name);
        free(order);
    }
    free(numbers);
    return meshes;
}

static json_t *scene_of(const glb_export *e) {
    return json_array_get(json_object_get(e->root, "scenes"), 0);
}

// A node with no parent goes into the scene.
static json_t *add_node(glb_export *e, const char *name, uint32_t parent, heft_transform pose) {
    const heft_vec3 p = pose.position;
    const heft_quat q = pose.rotation;
    json_t *node = json_pack("{so}", "name", json_text(name));
    if (p.x != 0 || p.y != 0 || p.z != 0 || !*name) { // tinygltf writes an empty node as null
        json_object_set_new(node, "translation", json_pack("[fff]", p.x, p.y, p.z));
    }
    if (q.x != 0 || q.y != 0 || q.z != 0) {
        json_object_set_new(node, "rotation", json_pack("[ffff]", q.x, q.y, q.z, q.w));
    }
    json_t *number = json_integer(append(e->root, "nodes", node));
    if (parent == MODEL_NONE) {
        append(scene_of(e), "nodes", number);
    } else {
        append(json_array_get(json_object_get(e->root, "nodes"), parent), "children", number);
    }
    return node;
}

static void add_skeleton(glb_export *e) {
    const model *m = e->model;
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        const model_node *n = &m->nodes.items[i];
        json_object_set_new(add_node(e, n->name, n->parent, n->rest), "scale",
                            json_pack("[fff]", n->scale.x, n->scale.y, n->scale.z));
    }
    // The first node is the root. Left unsaid, tinygltf 2.5 would write it as -1.
    json_t *skin = json_pack("{si si}", "skeleton", 0, "inverseBindMatrices",
                             glb_add_matrices(e->writer, m->joints.items->inverse_bind,
                                              sizeof *m->joints.items, m->joints.count));
    // A skin names a node once, so a second joint on it gets a child.
    bool *taken = memory_take(m->nodes.count, sizeof *taken);
    for (uint32_t i = 0, next = m->nodes.count; i < m->joints.count; i++) {
        const uint32_t node = m->joints.items[i].node;
        if (taken[node]) {
            add_node(e, "", node, heft_transform_at(heft_v3(0, 0, 0)));
        }
        append(skin, "joints", json_integer(taken[node] ? next++ : node));
        taken[node] = true;
    }
    free(taken);
    append(e->root, "skins", skin);
}

static void set_extras(json_t *object, const char *extras) {
    if (extras) {
        json_object_set_new(object, "extras", json_loads(extras, 0, NULL));
    }
}

static void add_layout(glb_export *e, const model_layout *layout) {
    uint32_t *meshes = add_meshes(e);
    if (is_rigged(e->model)) {
        add_skeleton(e);
    }
    for (uint32_t i = 0; i < layout->placements.count; i++) {
        const model_placement *p = &layout->placements.items[i];
        json_t *node = add_node(e, p->name, MODEL_NONE, p->pose);
        set_extras(node, p->extras);
        if (p->part != MODEL_NONE && meshes[p->part] != MODEL_NONE) {
            json_object_set_new(node, "mesh", json_integer(meshes[p->part]));
            if (is_rigged(e->model)) {
                json_object_set_new(node, "skin", json_integer(0));
            }
        }
    }
    set_extras(scene_of(e), layout->extras);
    free(meshes);
}

// Jansson would leave out what it has no memory for.
static void *take_memory(size_t size) {
    return memory_take(size, 1);
}

bool export_glb(const model *m, const model_layout *layout, const char *path, failure *error) {
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    json_set_alloc_funcs(take_memory, free);
    glb_export e = {.model = m, .uv_sets = mesh_count_uv_sets(&m->mesh)};
    e.root = json_pack("{s{ss ss+} si s[{ss}]}", "asset", "version", "2.0", "generator", "Heft ",
                       heft_version(), "scene", 0, "scenes", "name", "scene");
    add_materials(&e);
    e.writer = glb_create(e.uv_sets, mesh_has_colours(&m->mesh));
    add_layout(&e, layout);
    add_images(&e);
    char *text = json_dumps(e.root, JSON_COMPACT);
    const bool written = glb_finish(e.writer, text, out.stream, error);
    free(text);
    free(e.images.items);
    json_decref(e.root);
    glb_free(e.writer);
    if (!written) {
        failure_prefix(error, "%s", path);
        output_discard(&out);
    }
    return written && output_commit(&out, error);
}
