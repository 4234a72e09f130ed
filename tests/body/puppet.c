#include "puppet.h"

#include "support/scratch.h"

#include <jansson.h>
#include <string.h>

enum {
    GLTF_U16 = 5123,
    GLTF_FLOAT = 5126
};

uint32_t puppet_add_bone(puppet *p, const char *name, uint32_t parent, heft_vec3 place) {
    assert_true(p->count < PUPPET_BONES);
    puppet_bone bone = {.parent = parent, .place = place};
    snprintf(bone.name, sizeof bone.name, "%s", name ? name : "");
    p->bones[p->count] = bone;
    return p->count++;
}

static void take_mesh(puppet *p, const character_kind *kind) {
    const model *m = &kind->model;
    float(*matrices)[16] = memory_take(m->joints.count, sizeof *matrices);
    kind_skin_at_rest(kind, matrices);
    const size_t room = m->mesh.vertex_count + 64;
    p->mesh.vertices = memory_take(room, sizeof *p->mesh.vertices);
    p->mesh.skin = memory_take(room, sizeof *p->mesh.skin);
    p->mesh.vertex_capacity = (uint32_t)room;
    p->mesh.vertex_count = m->mesh.vertex_count;
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
        p->mesh.vertices[i].position = kind_skinned_point(&m->mesh, i, matrices);
        for (int k = 0; k < 4; k++) {
            const model_joint *joint = &m->joints.items[m->mesh.skin[i].joints[k]];
            const uint32_t bone = joint->rigid ? m->nodes.items[joint->node].parent : joint->node;
            p->mesh.skin[i].joints[k] = (uint16_t)bone;
            p->mesh.skin[i].weights[k] = m->mesh.skin[i].weights[k];
        }
    }
    for (uint32_t i = 0; i < m->mesh.triangle_count; i++) {
        const uint32_t *corners = &m->mesh.indices[3 * i];
        mesh_add_triangle(&p->mesh, corners[0], corners[1], corners[2], 0);
    }
    for (; p->part_count < m->parts.count; p->part_count++) {
        const model_part *part = &m->parts.items[p->part_count];
        p->parts[p->part_count].first_triangle = part->first_triangle;
        p->parts[p->part_count].triangle_count = part->triangle_count;
        p->parts[p->part_count].rigid =
            m->joints.items[m->mesh.skin[part->first_vertex].joints[0]].rigid;
    }
    free(matrices);
}

puppet *puppet_open(const char *path) {
    failure error;
    scratch_write("all.json", "{\"hide\": []}");
    character_kind *kind =
        path ? character_kind_load_mapped(path, "all.json", &error) : character_kind_hero();
    if (!kind) {
        fail_msg("%s", error.text);
        return NULL;
    }
    puppet *p = memory_take(1, sizeof *p);
    p->root_scale = heft_v3(1, 1, 1);
    memcpy(p->joints, kind->humanoid.bones, sizeof p->joints);
    for (uint32_t i = 0; i < kind->model.nodes.count; i++) {
        puppet_add_bone(p, kind->bones[i].name, kind->bones[i].parent,
                        kind->bones[i].rest.position);
    }
    for (uint32_t i = 0; i < kind->model.joints.count; i++) {
        p->bones[kind->model.joints.items[i].node].gone = kind->model.joints.items[i].rigid;
    }
    take_mesh(p, kind);
    character_kind_free(kind);
    return p;
}

void puppet_free(puppet *p) {
    mesh_free(&p->mesh);
    free(p);
}

void puppet_remove_bone(puppet *p, uint32_t bone) {
    const uint32_t parent = p->bones[bone].parent;
    p->bones[bone].gone = true;
    for (uint32_t i = 0; i < p->count; i++) {
        p->bones[i].parent = p->bones[i].parent == bone ? parent : p->bones[i].parent;
    }
    for (uint32_t i = 0; i < p->mesh.vertex_count; i++) {
        mesh_skin *skin = &p->mesh.skin[i];
        int first = -1; // glTF lets a vertex name a bone once
        for (int k = 0; k < 4; k++) {
            if (skin->joints[k] == bone || skin->joints[k] == parent) {
                const float weight = skin->weights[k];
                first = first < 0 ? k : first;
                skin->joints[k] = (uint16_t)parent;
                skin->weights[k] = 0;
                skin->weights[first] += weight;
            }
        }
    }
}

bool puppet_is_under(const puppet *p, uint32_t bone, uint32_t top) {
    while (bone != top && bone != HEFT_NO_BONE) {
        bone = p->bones[bone].parent;
    }
    return bone == top;
}

void puppet_add_spike(puppet *p, uint32_t bone, heft_vec3 from, heft_vec3 to, bool own_mesh) {
    const float width = 0.03f * heft_distance(from, to);
    const heft_vec3 corners[] = {from, heft_add(from, heft_v3(width, 0, 0)),
                                 heft_add(from, heft_v3(0, width, width)), to};
    const uint32_t first = p->mesh.vertex_count;
    if (own_mesh) {
        p->parts[p->part_count++].first_triangle = p->mesh.triangle_count;
    }
    for (uint32_t i = 0; i < 4; i++) {
        p->mesh.vertices[p->mesh.vertex_count].position = corners[i];
        p->mesh.skin[p->mesh.vertex_count++] = (mesh_skin){{(uint16_t)bone}, {1}};
        mesh_add_triangle(&p->mesh, first + i, first + (i + 1) % 4, first + (i + 2) % 4, 0);
    }
    p->parts[p->part_count - 1].triangle_count += 4;
}

void puppet_add_box(puppet *p, uint32_t bone, heft_vec3 centre, heft_vec3 size) {
    // A corner's bits are its ends along X, Y and Z.
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const uint32_t first = p->mesh.vertex_count;
        for (size_t k = 0; k < 4; k++) {
            const int c = faces[i][k];
            const heft_vec3 offset = {size.x * (c & 1 ? 0.5f : -0.5f),
                                      size.y * (c & 2 ? 0.5f : -0.5f),
                                      size.z * (c & 4 ? 0.5f : -0.5f)};
            const uint32_t vertex =
                mesh_add_vertex(&p->mesh, (mesh_vertex){.position = heft_add(centre, offset)});
            p->mesh.skin[vertex] = (mesh_skin){{(uint16_t)bone}, {1}};
        }
        mesh_add_triangle(&p->mesh, first, first + 1, first + 2, 0);
        mesh_add_triangle(&p->mesh, first, first + 2, first + 3, 0);
        p->parts[p->part_count - 1].triangle_count += 2;
    }
}

typedef struct writer {
    FILE *bin;
    json_t *views, *accessors, *nodes, *meshes;
} writer;

static int add_accessor(writer *w, const void *data, uint32_t count, size_t size, int component,
                        const char *type) {
    const int index = (int)json_array_size(w->views);
    json_array_append_new(w->views,
                          json_pack("{si si si}", "buffer", 0, "byteOffset", (int)ftell(w->bin),
                                    "byteLength", (int)(count * size)));
    json_array_append_new(w->accessors,
                          json_pack("{si si si ss}", "bufferView", index, "componentType",
                                    component, "count", (int)count, "type", type));
    assert_int_equal(fwrite(data, size, count, w->bin), count);
    return index;
}

static json_t *vector_of(heft_vec3 v) {
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

static void adopt(writer *w, uint32_t parent, size_t child) {
    json_t *node = json_array_get(w->nodes, parent);
    if (!json_object_get(node, "children")) {
        json_object_set_new(node, "children", json_array());
    }
    json_array_append_new(json_object_get(node, "children"), json_integer((json_int_t)child));
}

// Its triangles share no vertices. `slots` has each bone's place in the skin.
static void add_part(writer *w, const puppet *p, uint32_t index, const uint16_t *slots) {
    const uint32_t *corners = &p->mesh.indices[3 * p->parts[index].first_triangle];
    const uint32_t count = 3 * p->parts[index].triangle_count;
    heft_vec3 *positions = memory_take(count, sizeof *positions);
    uint16_t(*joints)[4] = memory_take(count, sizeof *joints);
    float(*weights)[4] = memory_take(count, sizeof *weights);
    for (uint32_t i = 0; i < 4 * count; i++) {
        const mesh_skin *skin = &p->mesh.skin[corners[i / 4]];
        positions[i / 4] = p->mesh.vertices[corners[i / 4]].position;
        weights[i / 4][i % 4] = skin->weights[i % 4];
        joints[i / 4][i % 4] = skin->weights[i % 4] > 0 ? slots[skin->joints[i % 4]] : 0;
    }
    json_t *attributes =
        json_pack("{si}", "POSITION",
                  add_accessor(w, positions, count, sizeof *positions, GLTF_FLOAT, "VEC3"));
    json_t *node = json_pack("{ss si}", "name", "Mesh", "mesh", (int)index);
    uint32_t parent = p->count;
    if (p->parts[index].rigid) {
        parent = p->mesh.skin[corners[0]].joints[0];
        json_object_set_new(node, "translation", vector_of(heft_scale(p->bones[parent].place, -1)));
    } else {
        const int first = add_accessor(w, joints, count, sizeof *joints, GLTF_U16, "VEC4");
        add_accessor(w, weights, count, sizeof *weights, GLTF_FLOAT, "VEC4");
        json_object_set_new(attributes, "JOINTS_0", json_integer(first));
        json_object_set_new(attributes, "WEIGHTS_0", json_integer(first + 1));
        json_object_set_new(node, "skin", json_integer(0));
    }
    json_array_append_new(w->meshes,
                          json_pack("{s[{so}]}", "primitives", "attributes", attributes));
    adopt(w, parent, json_array_size(w->nodes));
    json_array_append_new(w->nodes, node);
    free(positions);
    free(joints);
    free(weights);
}

// Gives the skin. The root is the node after the bones; those that are gone are in no scene.
static json_t *add_bones(writer *w, const puppet *p, uint16_t *slots) {
    float binds[PUPPET_BONES][16];
    json_t *joints = json_array();
    for (uint32_t i = 0; i < p->count; i++) {
        const puppet_bone *bone = &p->bones[i];
        const heft_vec3 from =
            bone->parent == HEFT_NO_BONE ? heft_v3(0, 0, 0) : p->bones[bone->parent].place;
        json_array_append_new(w->nodes, json_pack("{ss so}", "name", bone->name, "translation",
                                                  vector_of(heft_subtract(bone->place, from))));
    }
    json_array_append_new(w->nodes, json_pack("{so}", "scale", vector_of(p->root_scale)));
    for (uint32_t i = 0; i < p->count; i++) {
        if (!p->bones[i].gone) {
            const mat4s bind =
                kind_matrix(heft_transform_at(heft_scale(p->bones[i].place, -1)), heft_v3(1, 1, 1));
            slots[i] = (uint16_t)json_array_size(joints);
            memcpy(binds[slots[i]], bind.raw, sizeof bind.raw);
            json_array_append_new(joints, json_integer(i));
            adopt(w, p->bones[i].parent == HEFT_NO_BONE ? p->count : p->bones[i].parent, i);
        }
    }
    const int accessor = add_accessor(w, binds, (uint32_t)json_array_size(joints), sizeof *binds,
                                      GLTF_FLOAT, "MAT4");
    return json_pack("{so si}", "joints", joints, "inverseBindMatrices", accessor);
}

const char *puppet_save(const puppet *p) {
    writer w = {fopen("puppet.bin", "wb"), json_array(), json_array(), json_array(), json_array()};
    uint16_t slots[PUPPET_BONES] = {0};
    json_t *skin = add_bones(&w, p, slots);
    for (uint32_t i = 0; i < p->part_count; i++) {
        add_part(&w, p, i, slots);
    }
    json_t *file =
        json_pack("{s{ss} si s[{s[i]}] so so s[o] so so s[{ss si}]}", "asset", "version", "2.0",
                  "scene", 0, "scenes", "nodes", (int)p->count, "nodes", w.nodes, "meshes",
                  w.meshes, "skins", skin, "accessors", w.accessors, "bufferViews", w.views,
                  "buffers", "uri", "puppet.bin", "byteLength", (int)ftell(w.bin));
    if (p->extensions) {
        json_object_set_new(file, "extensions", json_loads(p->extensions, 0, NULL));
    }
    assert_int_equal(fclose(w.bin), 0);
    assert_int_equal(json_dump_file(file, "puppet.gltf", 0), 0);
    json_decref(file);
    return "puppet.gltf";
}
