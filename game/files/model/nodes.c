// The node tree, skins and clips.
#include "files/model/import.h"

#include <assimp/cimport.h>
#include <string.h>

uint32_t import_add_node(importer *im, const char *name, uint32_t parent, const float columns[16]) {
    const affine local = affine_from_columns(columns);
    const affine world =
        parent == MODEL_NONE ? local : affine_multiply(&im->nodes.items[parent].world, &local);
    *LIST_APPEND(im->nodes) = (import_node){world, MODEL_NONE};

    struct aiMatrix4x4 rows;
    memcpy(&rows, columns, sizeof rows);
    aiTransposeMatrix4(&rows);
    struct aiVector3D s;
    struct aiQuaternion q;
    struct aiVector3D p;
    aiDecomposeMatrix(&rows, &s, &q, &p);
    *LIST_APPEND(im->model->nodes) = (model_node){
        .name = memory_copy_text(name),
        .parent = parent,
        .rest = {{p.x, p.y, p.z}, heft_quat_normalize((heft_quat){q.x, q.y, q.z, q.w})},
        .scale = {s.x, s.y, s.z}};
    return im->nodes.count - 1;
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

uint16_t import_use_joint(importer *im, uint32_t node, const float inverse_bind[16]) {
    model_joint joint = {node, {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, .rigid = !inverse_bind};
    if (inverse_bind) {
        memcpy(joint.inverse_bind, inverse_bind, sizeof joint.inverse_bind);
    }
    uint32_t *last = &im->nodes.items[node].last_joint;
    for (uint32_t i = *last; i != MODEL_NONE; i = im->earlier_joints.items[i]) {
        const model_joint *other = &im->model->joints.items[i];
        if (other->rigid == joint.rigid &&
            same_bits(other->inverse_bind, joint.inverse_bind, sizeof joint.inverse_bind)) {
            return (uint16_t)i;
        }
    }
    *LIST_APPEND(im->earlier_joints) = *last;
    *last = im->model->joints.count;
    *LIST_APPEND(im->model->joints) = joint;
    return (uint16_t)*last;
}

void import_add_weight(mesh_skin *skin, uint16_t joint, float weight) {
    size_t lightest = 0;
    for (size_t k = 1; k < 4; k++) {
        if (skin->weights[k] < skin->weights[lightest]) {
            lightest = k;
        }
    }
    if (isfinite(weight) && weight > skin->weights[lightest]) {
        skin->joints[lightest] = joint;
        skin->weights[lightest] = weight;
    }
}

static bool all_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(values[i]);
    }
    return finite;
}

void import_add_key(model_curve *curve, model_key key) {
    const bool later = curve->count == 0 || key.time > curve->keys[curve->count - 1].time;
    if (later && isfinite(key.time) && all_finite(key.value, 4)) {
        curve->keys[curve->count++] = key;
    }
}

bool import_check_rig(const importer *im) {
    const model *m = im->model;
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        const model_node *node = &m->nodes.items[i];
        const heft_vec3 s = node->scale, p = node->rest.position;
        const heft_quat q = node->rest.rotation;
        if (!all_finite((float[]){s.x, s.y, s.z, q.x, q.y, q.z, q.w, p.x, p.y, p.z}, 10)) {
            return FAIL(im->error, "%s: the transform of node \"%.60s\" is not finite", im->path,
                        node->name);
        }
    }
    for (uint32_t i = 0; i < m->joints.count; i++) {
        const model_joint *joint = &m->joints.items[i];
        if (!all_finite(joint->inverse_bind, COUNT_OF(joint->inverse_bind))) {
            return FAIL(im->error, "%s: the bind pose of bone \"%.60s\" is not finite", im->path,
                        m->nodes.items[joint->node].name);
        }
    }
    return true;
}
