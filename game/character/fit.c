// Makes a kind of a rigged model: finds its humanoid, and measures from the mesh what bones cannot
// tell, such as where its soles and palms are.
#include "character/kind.h"

#include "files/words.h"

#include <stdio.h>
#include <string.h>

#define NO_JOINT HEFT_JOINT_COUNT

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

static bool explain_missing(uint32_t joints, failure *error) {
    if (joints == 0) {
        return FAIL(
            error,
            "not a humanoid: it has four limbs, but its trunk does not stand upright on two legs");
    }
    char list[512] = "";
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const size_t used = strlen(list);
        if (joints >> joint & 1u) {
            snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "",
                     heft_joint_name(joint));
        }
    }
    return FAIL(error,
                "not a humanoid: no bone was found for %s; if it has them, name them under "
                "\"bones\" in a map file",
                list);
}

static bool find_humanoid(character_kind *kind, float scale, failure *error) {
    heft_skeleton skeleton = {
        .bones = kind->bones, .count = kind->model.nodes.count, .scale = scale};
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        skeleton.names[joint] = kind->map.bones[joint];
    }
    uint32_t faulty = 0;
    const heft_status status = heft_humanoid_init(&kind->humanoid, &skeleton, &faulty);
    if (status == HEFT_OK) {
        return true;
    }
    if (!has_skin(&kind->model)) {
        return FAIL(error,
                    "the model has no skeleton: a character needs a mesh that is skinned to bones");
    }
    if (status == HEFT_ERROR_LIMIT) {
        return FAIL(error, "the model has %u nodes; a character may have %d", skeleton.count,
                    HEFT_MAX_BONES);
    }
    if (status == HEFT_ERROR_INDEX && faulty != 0) {
        return explain_unknown_bone(kind, faulty, error);
    }
    return status == HEFT_ERROR_NOT_HUMANOID
               ? explain_missing(faulty, error)
               : FAIL(error, "not a humanoid: a bone of its limbs has no length, or is out of all "
                             "proportion");
}

static const model_joint *main_joint(const model *m, uint32_t vertex) {
    const mesh_skin *skin = &m->mesh.skin[vertex];
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = skin->weights[i] > skin->weights[best] ? i : best;
    }
    return &m->joints.items[skin->joints[best]];
}

// The humanoid's joint that carries a vertex most, or NO_JOINT.
static uint32_t carrier_of(const character_kind *kind, uint32_t vertex) {
    for (uint32_t node = main_joint(&kind->model, vertex)->node; node != MODEL_NONE;
         node = kind->bones[node].parent) {
        for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
            if (kind->humanoid.bones[joint] == node) {
                return joint;
            }
        }
    }
    return NO_JOINT;
}

static bool is_on_arm(uint32_t joint) {
    return joint > HEFT_JOINT_LEFT_SHOULDER && joint < HEFT_JOINT_LEFT_THIGH &&
           joint != HEFT_JOINT_RIGHT_SHOULDER;
}

// A rig's own sword and shield would be in the way of the axe and the bow.
static bool is_held(const character_kind *kind, const model_part *part) {
    if (part->vertex_count == 0 || !main_joint(&kind->model, part->first_vertex)->rigid ||
        !has_skin(&kind->model)) {
        return false;
    }
    const uint32_t carrier = carrier_of(kind, part->first_vertex);
    return carrier == HEFT_JOINT_LEFT_HAND || carrier == HEFT_JOINT_RIGHT_HAND;
}

static bool is_hidden(const character_kind *kind, const model_part *part) {
    for (uint32_t i = 0; i < kind->map.hidden.count; i++) {
        if (strcmp(kind->map.hidden.items[i], part->name) == 0) {
            return true;
        }
    }
    return !kind->map.hides && is_held(kind, part);
}

static bool check_hidden_names(const character_kind *kind, failure *error) {
    for (uint32_t i = 0; i < kind->map.hidden.count; i++) {
        nearest_word nearest = {.word = kind->map.hidden.items[i]};
        bool known = false;
        for (uint32_t part = 0; part < kind->model.parts.count; part++) {
            known = known || strcmp(kind->model.parts.items[part].name, nearest.word) == 0;
            words_offer(&nearest, kind->model.parts.items[part].name);
        }
        if (!known) {
            return FAIL(
                error,
                "the map hides \"%s\", but the model has no such mesh; the nearest is \"%s\"",
                nearest.word, nearest.best ? nearest.best : "");
        }
    }
    return true;
}

static bool hide_parts(character_kind *kind, failure *error) {
    mesh *m = &kind->model.mesh;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < kind->model.parts.count; i++) {
        model_part *part = &kind->model.parts.items[i];
        const uint32_t count = is_hidden(kind, part) ? 0 : part->triangle_count;
        memmove(&m->indices[3 * kept], &m->indices[3 * part->first_triangle],
                3 * sizeof *m->indices * count);
        memmove(&m->materials[kept], &m->materials[part->first_triangle],
                sizeof *m->materials * count);
        part->first_triangle = kept;
        part->triangle_count = count;
        kept += count;
    }
    m->triangle_count = kept;
    return kept > 0 || FAIL(error, "the map hides every mesh of the model");
}

// The bounds of what each joint carries, standing straight. Toes count with their foot, and the
// waist with the chest. Rigid extras, such as a cloak, are kept apart under NO_JOINT.
typedef struct survey {
    mesh_bounds of[HEFT_JOINT_COUNT + 1];
    mesh_bounds all;
} survey;

static heft_vec3 skinned_point(const mesh *m, uint32_t vertex, float (*matrices)[16]) {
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

static survey take_survey(const character_kind *kind) {
    const mesh *m = &kind->model.mesh;
    const heft_pose rest = heft_pose_rest(&kind->humanoid.rig);
    float(*matrices)[16] = memory_take(kind->model.joints.count, sizeof *matrices);
    kind_skin(kind, &rest, matrices);
    survey s = {.all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    for (uint32_t joint = 0; joint <= NO_JOINT; joint++) {
        s.of[joint] = s.all;
    }
    const bool skinned = has_skin(&kind->model);
    for (uint32_t i = 0; i < 3 * m->triangle_count; i++) {
        const heft_vec3 point = skinned_point(m, m->indices[i], matrices);
        uint32_t joint = carrier_of(kind, m->indices[i]);
        joint -= joint == HEFT_JOINT_LEFT_TOE || joint == HEFT_JOINT_RIGHT_TOE ? 1 : 0;
        joint = joint == HEFT_JOINT_SPINE ? HEFT_JOINT_CHEST : joint;
        if (!skinned || !main_joint(&kind->model, m->indices[i])->rigid) {
            mesh_bounds_widen(&s.of[joint], point);
            mesh_bounds_widen(&s.all, point);
        } else if (joint == HEFT_JOINT_CHEST) {
            mesh_bounds_widen(&s.of[NO_JOINT], point);
        }
    }
    free(matrices);
    return s;
}

static bool is_surveyed(mesh_bounds bounds) {
    return bounds.low.x <= bounds.high.x;
}

static heft_vec3 rest_place(const heft_rig *rig, uint32_t joint) {
    const heft_pose rest = heft_pose_rest(rig);
    return heft_pose_joint(rig, &rest, joint).position;
}

static void measure_limbs(heft_rig *rig, const survey *s) {
    const mesh_bounds hand = s->of[HEFT_JOINT_LEFT_HAND];
    if (is_surveyed(hand)) {
        const float forearm = -rig->offsets[HEFT_JOINT_LEFT_HAND].y;
        const float length = heft_clamp(rest_place(rig, HEFT_JOINT_LEFT_HAND).y - hand.low.y,
                                        0.3f * forearm, 1.2f * forearm);
        const float inward = heft_clamp(0.3f * (hand.high.x - hand.low.x), 0.02f, 0.04f);
        rig->palms[HEFT_LEFT] = heft_v3(inward, -0.48f * length, 0);
        rig->palms[HEFT_RIGHT] = heft_v3(-inward, -0.48f * length, 0);
    }
    const mesh_bounds foot = s->of[HEFT_JOINT_LEFT_FOOT];
    if (is_surveyed(foot)) {
        rig->heel = heft_clamp(foot.high.z - rest_place(rig, HEFT_JOINT_LEFT_FOOT).z, 0.02f, 0.2f);
        rig->toe = heft_clamp(rest_place(rig, HEFT_JOINT_LEFT_TOE).z - foot.low.z, 0.02f, 0.25f);
        rig->offsets[HEFT_JOINT_HIPS].y -=
            heft_min(foot.low.y, rest_place(rig, HEFT_JOINT_LEFT_FOOT).y);
    }
}

static void measure_body(character_kind *kind) {
    heft_rig *rig = &kind->humanoid.rig;
    const survey s = take_survey(kind);
    const mesh_bounds chest = s.of[HEFT_JOINT_CHEST];
    const mesh_bounds waist = s.of[HEFT_JOINT_HIPS];
    const mesh_bounds head = s.of[HEFT_JOINT_HEAD];
    kind->back = rig->body_depth;
    if (is_surveyed(chest)) {
        rig->body_depth = heft_clamp(0.45f * (chest.high.z - chest.low.z), 0.05f, 0.4f);
        const float back =
            heft_max(chest.high.z,
                     heft_mix(chest.high.z, heft_max(s.of[NO_JOINT].high.z, chest.high.z), 0.6f));
        kind->back = heft_clamp(back - rest_place(rig, HEFT_JOINT_CHEST).z, 0.05f, 0.5f);
    }
    if (is_surveyed(waist)) {
        rig->body_width = heft_clamp(0.5f * (waist.high.x - waist.low.x), 0.05f, 0.5f);
    }
    if (is_surveyed(head)) {
        rig->head_radius = heft_clamp(0.55f * (head.high.x - head.low.x), 0.06f, 0.5f);
    }
    const mesh_bounds hand = s.of[HEFT_JOINT_LEFT_HAND];
    kind->hand_thickness = heft_max(hand.high.x - hand.low.x, 0.01f);
    measure_limbs(rig, &s);
}

// From the middle of an upper arm down, since shoulders would fill a first-person view.
static bool is_in_first_person(const character_kind *kind, uint32_t vertex, float (*matrices)[16]) {
    const heft_rig *rig = &kind->humanoid.rig;
    const float top = rest_place(rig, HEFT_JOINT_LEFT_UPPER_ARM).y +
                      0.45f * rig->offsets[HEFT_JOINT_LEFT_FOREARM].y;
    return is_on_arm(carrier_of(kind, vertex)) &&
           skinned_point(&kind->model.mesh, vertex, matrices).y < top;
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
    if (!find_humanoid(kind, height > 0.0f ? 0.0f : 1.0f, error) ||
        !check_hidden_names(kind, error) || !hide_parts(kind, error)) {
        return false;
    }
    const mesh_bounds all = take_survey(kind).all;
    // Only a mesh about as tall as its skeleton says how tall the character is.
    const float tall = all.high.y - all.low.y;
    if (height > 0.0f && !find_humanoid(kind,
                                        kind->humanoid.scale * height /
                                            (tall > 1.4f && tall < 5.0f ? tall : CHARACTER_HEIGHT),
                                        error)) {
        return false;
    }
    measure_body(kind);
    cut_arms(kind);
    return true;
}
