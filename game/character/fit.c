// Makes a kind of a rigged model: hands its bones and skin to the library, takes out what is
// hidden, and cuts out its arms for first person.
#include "character/hide.h"

#include "files/words.h"

#include <string.h>

mat4s kind_matrix(heft_transform transform, heft_vec3 scale) {
    const heft_vec3 x = heft_rotate(transform.rotation, heft_v3(scale.x, 0, 0));
    const heft_vec3 y = heft_rotate(transform.rotation, heft_v3(0, scale.y, 0));
    const heft_vec3 z = heft_rotate(transform.rotation, heft_v3(0, 0, scale.z));
    const heft_vec3 at = transform.position;
    return (mat4s){
        .raw = {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {at.x, at.y, at.z, 1}}};
}

void kind_skin(const character_kind *kind, const heft_pose *pose, float (*matrices)[16]) {
    heft_transform posed[HEFT_MAX_BONES];
    const bool written = heft_humanoid_write(&kind->humanoid, kind->bones, pose, posed) == HEFT_OK;
    const float scale = written ? kind->humanoid.scale : 0.0f;
    for (uint32_t i = 0; i < kind->model.joints.count; i++) {
        const model_joint *joint = &kind->model.joints.items[i];
        mat4s bind;
        memcpy(bind.raw, joint->inverse_bind, sizeof bind.raw);
        mat4s rest = kind->node_rests[joint->node];
        rest.col[3] = (vec4s){.raw = {0, 0, 0, 1}};
        const mat4s place =
            kind_matrix(written ? posed[joint->node] : pose->root, heft_v3(scale, scale, scale));
        const mat4s skin = glms_mat4_mul(place, glms_mat4_mul(rest, bind));
        memcpy(matrices[i], skin.raw, sizeof skin.raw);
    }
}

void kind_skin_at_rest(const character_kind *kind, float (*matrices)[16]) {
    const model *m = &kind->model;
    for (uint32_t i = 0; i < m->joints.count; i++) {
        mat4s bind;
        memcpy(bind.raw, m->joints.items[i].inverse_bind, sizeof bind.raw);
        const mat4s skin = glms_mat4_mul(kind->node_rests[m->joints.items[i].node], bind);
        memcpy(matrices[i], skin.raw, sizeof skin.raw);
    }
}

static bool has_skin(const model *m) {
    for (uint32_t i = 0; i < m->joints.count; i++) {
        if (!m->joints.items[i].rigid) {
            return true;
        }
    }
    return false;
}

// In a skinned model, the nodes of meshes go unnamed, so that one called "Head" is not taken for
// the bone.
static void make_bones(character_kind *kind) {
    const model *m = &kind->model;
    kind->bones = memory_take(m->nodes.count, sizeof *kind->bones);
    kind->node_rests = memory_take(m->nodes.count, sizeof *kind->node_rests);
    const bool skinned = has_skin(m);
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        const model_node *node = &m->nodes.items[i];
        const mat4s local = kind_matrix(node->rest, node->scale);
        const mat4s rest = node->parent == MODEL_NONE
                               ? local
                               : glms_mat4_mul(kind->node_rests[node->parent], local);
        kind->node_rests[i] = rest;
        kind->bones[i] = (heft_bone){skinned ? NULL : node->name, node->parent,
                                     heft_transform_at(heft_v3(rest.m30, rest.m31, rest.m32))};
    }
    for (uint32_t i = 0; i < m->joints.count; i++) {
        uint32_t node = m->joints.items[i].rigid ? MODEL_NONE : m->joints.items[i].node;
        for (; node != MODEL_NONE; node = m->nodes.items[node].parent) {
            kind->bones[node].name = m->nodes.items[node].name;
        }
    }
    // A bone that moves no vertex still counts where it ends a limb.
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        const uint32_t parent = m->nodes.items[i].parent;
        if (parent != MODEL_NONE && kind->bones[parent].name &&
            heft_distance(kind->bones[i].rest.position, kind->bones[parent].rest.position) > 0.0f) {
            kind->bones[i].name = m->nodes.items[i].name;
        }
    }
}

static bool explain_unknown_bone(const character_kind *kind, uint32_t joints, failure *error) {
    const uint32_t joint = (uint32_t)__builtin_ctz(joints);
    nearest_word nearest = {.word = kind->map.bones[joint]};
    for (uint32_t i = 0; i < kind->model.nodes.count; i++) {
        if (kind->bones[i].name) {
            words_offer(&nearest, kind->bones[i].name);
        }
    }
    return FAIL(
        error, "the map gives \"%s\" for %s, but the model has no such bone; the nearest is \"%s\"",
        nearest.word, heft_joint_name(joint), nearest.best ? nearest.best : "");
}

// A doubt is passed on as a warning.
static bool find_humanoid(character_kind *kind, const heft_skeleton *skeleton, failure *error) {
    uint32_t faulty = 0;
    const heft_status status = heft_humanoid_init(&kind->humanoid, skeleton, &faulty);
    if (status == HEFT_OK && kind->humanoid.doubts == 0) {
        return true;
    }
    char text[sizeof error->text];
    heft_humanoid_explain(skeleton, text, sizeof text);
    if (status == HEFT_OK) {
        char *warning = memory_copy_text(text);
        *LIST_APPEND(kind->model.warnings) = warning;
        return true;
    }
    if (!has_skin(&kind->model)) {
        return FAIL(error,
                    "the model has no skeleton: a character needs a mesh that is skinned to bones");
    }
    if (status == HEFT_ERROR_INDEX && faulty != 0) {
        return explain_unknown_bone(kind, faulty, error);
    }
    return FAIL(error, "%s", text);
}

static bool is_on_arm(uint32_t joint) {
    return joint > HEFT_JOINT_LEFT_SHOULDER && joint < HEFT_JOINT_LEFT_THIGH &&
           joint != HEFT_JOINT_RIGHT_SHOULDER;
}

heft_vec3 kind_skinned_point(const mesh *m, uint32_t vertex, float (*matrices)[16]) {
    const heft_vec3 v = m->vertices[vertex].position;
    heft_vec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        const float *a = matrices[m->skin[vertex].joints[i]];
        const heft_vec3 moved = {a[0] * v.x + a[4] * v.y + a[8] * v.z + a[12],
                                 a[1] * v.x + a[5] * v.y + a[9] * v.z + a[13],
                                 a[2] * v.x + a[6] * v.y + a[10] * v.z + a[14]};
        sum = heft_add_scaled(sum, moved, m->skin[vertex].weights[i]);
    }
    return sum;
}

// The bone that each of the model's joints moves with: that of a rigid mesh is the one it hangs on.
static uint32_t *find_bones(const model *m) {
    bool *is_bone = memory_take(m->nodes.count, sizeof *is_bone);
    for (uint32_t i = 0; i < m->joints.count; i++) {
        is_bone[m->joints.items[i].node] |= !m->joints.items[i].rigid;
    }
    uint32_t *bones = memory_take(m->joints.count, sizeof *bones);
    for (uint32_t i = 0; i < m->joints.count; i++) {
        const uint32_t node = m->joints.items[i].node;
        const uint32_t parent = m->nodes.items[node].parent;
        bones[i] = !is_bone[node] && parent != MODEL_NONE && is_bone[parent] ? parent : node;
    }
    free(is_bone);
    return bones;
}

// Each vertex where it is drawn while the nodes are at rest.
static heft_skin_vertex *make_skin_vertices(const character_kind *kind) {
    const model *m = &kind->model;
    float(*matrices)[16] = memory_take(m->joints.count, sizeof *matrices);
    kind_skin_at_rest(kind, matrices);
    uint32_t *bones = find_bones(m);
    heft_skin_vertex *vertices = memory_take(m->mesh.vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
        vertices[i].position = kind_skinned_point(&m->mesh, i, matrices);
        for (int k = 0; k < 4; k++) {
            vertices[i].bones[k] = bones[m->mesh.skin[i].joints[k]];
            vertices[i].weights[k] = heft_max(m->mesh.skin[i].weights[k], 0.0f);
        }
    }
    free(bones);
    free(matrices);
    return vertices;
}

// One for each part, which is empty if the map hides it.
static heft_skin *make_skins(const character_kind *kind, const heft_skin_vertex *vertices) {
    const model *m = &kind->model;
    heft_skin *skins = memory_take(m->parts.count, sizeof *skins);
    for (uint32_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        skins[i].rigid = part->vertex_count == 0 || model_main_joint(m, part->first_vertex)->rigid;
        if (!map_hides(&kind->map, part->name)) {
            skins[i].vertices = &vertices[part->first_vertex];
            skins[i].vertex_count = part->vertex_count;
        }
    }
    return skins;
}

// Under a mirroring node the triangles would be drawn inside out.
static void rewind_mirrored(character_kind *kind) {
    mesh *m = &kind->model.mesh;
    float(*matrices)[16] = memory_take(kind->model.joints.count, sizeof *matrices);
    kind_skin_at_rest(kind, matrices);
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        uint32_t *corners = &m->indices[3 * i];
        mat4s skin;
        memcpy(skin.raw,
               matrices[model_main_joint(&kind->model, corners[0]) - kind->model.joints.items],
               sizeof skin.raw);
        if (glms_mat4_det(skin) < 0.0f) {
            const uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
    free(matrices);
}

static heft_vec3 rest_place(const heft_rig *rig, uint32_t joint) {
    const heft_pose rest = heft_pose_rest(rig);
    return heft_pose_joint(rig, &rest, joint).position;
}

// From the middle of an upper arm down, since shoulders would fill a first-person view.
static bool is_in_first_person(const character_kind *kind, uint32_t vertex, float (*matrices)[16]) {
    const heft_rig *rig = &kind->humanoid.rig;
    const float top = rest_place(rig, HEFT_JOINT_LEFT_UPPER_ARM).y +
                      0.45f * rig->offsets[HEFT_JOINT_LEFT_FOREARM].y;
    return is_on_arm(kind->humanoid.carriers[model_main_joint(&kind->model, vertex)->node]) &&
           kind_skinned_point(&kind->model.mesh, vertex, matrices).y < top;
}

static void cut_arms(character_kind *kind) {
    const heft_pose rest = heft_pose_rest(&kind->humanoid.rig);
    float(*matrices)[16] = memory_take(kind->model.joints.count, sizeof *matrices);
    kind_skin(kind, &rest, matrices);
    const mesh *whole = &kind->model.mesh;
    kind->arms = model_copy(&kind->model);
    mesh *arms = &kind->arms.mesh;
    free(arms->skin);
    arms->skin = memory_copy(whole->skin, whole->vertex_count, sizeof *whole->skin);
    arms->vertex_capacity = whole->vertex_count;
    arms->triangle_count = 0;
    for (uint32_t i = 0; i < whole->triangle_count; i++) {
        const uint32_t *corners = &whole->indices[3 * i];
        if (is_in_first_person(kind, corners[0], matrices) &&
            is_in_first_person(kind, corners[1], matrices) &&
            is_in_first_person(kind, corners[2], matrices)) {
            mesh_add_triangle(arms, corners[0], corners[1], corners[2], whole->materials[i]);
        }
    }
    for (uint32_t i = 0; i < kind->arms.parts.count; i++) {
        kind->arms.parts.items[i].first_triangle = 0;
        kind->arms.parts.items[i].triangle_count = i == 0 ? arms->triangle_count : 0;
    }
    free(matrices);
}

bool kind_fit(character_kind *kind, float height, failure *error) {
    make_bones(kind);
    heft_skin_vertex *vertices = make_skin_vertices(kind);
    heft_skin *skins = make_skins(kind, vertices);
    heft_skeleton skeleton = {.bones = kind->bones,
                              .count = kind->model.nodes.count,
                              .scale = height > 0.0f ? 0.0f : 1.0f,
                              .skins = skins,
                              .skin_count = kind->model.parts.count,
                              .height = height};
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        skeleton.names[joint] = kind->map.bones[joint];
        if (kind->model.has_humanoid_map && kind->model.humanoid_nodes[joint] != MODEL_NONE) {
            skeleton.numbers[joint] = kind->model.humanoid_nodes[joint] + 1;
        }
    }
    const bool fitted =
        find_humanoid(kind, &skeleton, error) && hide_parts(kind, &skeleton, vertices, error);
    free(skins);
    free(vertices);
    if (fitted) {
        rewind_mirrored(kind);
        cut_arms(kind);
        heft_hitboxes_init(&kind->hitboxes, &kind->humanoid.rig);
    }
    return fitted;
}
