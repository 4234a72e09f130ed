// The node tree, skins and clips.
#include "files/model/import.h"

#include "files/paths.h"

#include <assimp/cimport.h>
#include <string.h>

#define METRES_A_CENTIMETRE 0.01
#define USUAL_TICKS_A_SECOND 25.0 // Assimp's, for a clip that gives no rate

static affine affine_from(const struct aiMatrix4x4 *a) {
    return (affine){
        {{a->a1, a->a2, a->a3, a->a4}, {a->b1, a->b2, a->b3, a->b4}, {a->c1, a->c2, a->c3, a->c4}}};
}

static affine affine_multiply(const affine *a, const affine *b) {
    affine product;
    for (size_t row = 0; row < 3; row++) {
        const double *r = a->m[row];
        for (size_t k = 0; k < 4; k++) {
            product.m[row][k] =
                r[0] * b->m[0][k] + r[1] * b->m[1][k] + r[2] * b->m[2][k] + (k == 3 ? r[3] : 0);
        }
    }
    return product;
}

static double scene_fact(const struct aiScene *scene, const char *name, double otherwise) {
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++) {
        const struct aiMetadataEntry *fact = &facts->mValues[i];
        if (strcmp(facts->mKeys[i].data, name) != 0) {
            continue;
        }
        if (fact->mType == AI_INT32) {
            return *(const int32_t *)fact->mData;
        }
        if (fact->mType == AI_FLOAT) {
            return *(const float *)fact->mData;
        }
        return fact->mType == AI_DOUBLE ? *(const double *)fact->mData : otherwise;
    }
    return otherwise;
}

// An FBX file states its unit and axes, which some versions of Assimp apply and others do not.
static struct aiMatrix4x4 fbx_root(const struct aiScene *scene) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double stated = scene_fact(scene, "UnitScaleFactor", 1);
    const float unit = (float)((stated > 0 ? stated : 1) * METRES_A_CENTIMETRE);
    float rows[4][4] = {[3][3] = 1};
    unsigned used = 0;
    for (unsigned row = 0; row < 3; row++) {
        const double axis = scene_fact(scene, names[row][0], row);
        const unsigned column = axis >= 0 && axis < 3 ? (unsigned)axis : row;
        rows[row][column] = scene_fact(scene, names[row][1], 1) < 0 ? -unit : unit;
        used |= 1u << column;
    }
    struct aiMatrix4x4 root = {.a1 = unit, .b2 = unit, .c3 = unit, .d4 = 1};
    if (used == 7) {
        memcpy(&root, rows, sizeof root);
    }
    return root;
}

static void add_node(import *im, const struct aiNode *source, uint32_t parent) {
    const affine local = affine_from(&source->mTransformation);
    const affine world =
        parent == MODEL_NONE ? local : affine_multiply(&im->nodes.items[parent].world, &local);
    // Bones and tracks find their node by name. A mesh's node often has the name of a bone.
    const struct aiString *name = &source->mName;
    const uint32_t namesake = import_look_up(im->node_numbers, name->data, name->length);
    if (namesake == MODEL_NONE || im->nodes.items[namesake].source->mNumMeshes) {
        import_remember(im->node_numbers, name->data, name->length, im->nodes.count);
    }
    *LIST_APPEND(im->nodes) = (import_node){source, parent, world};
}

void import_nodes(import *im) {
    if (path_has_extension(im->path, "fbx")) {
        im->scene->mRootNode->mTransformation = fbx_root(im->scene);
    }
    add_node(im, im->scene->mRootNode, MODEL_NONE);
    for (uint32_t i = 0; i < im->nodes.count; i++) {
        const struct aiNode *source = im->nodes.items[i].source;
        for (unsigned k = 0; k < source->mNumChildren; k++) {
            add_node(im, source->mChildren[k], i);
        }
    }
}

// Meshes that share a skin share its joints. A null `bind` makes a rigid joint.
static uint16_t use_joint(import *im, uint32_t node, const struct aiMatrix4x4 *bind) {
    model_joint joint;
    memset(&joint, 0, sizeof joint); // its bytes are the key
    joint.node = node;
    joint.rigid = !bind;
    struct aiMatrix4x4 columns =
        bind ? *bind : (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    aiTransposeMatrix4(&columns);
    memcpy(joint.inverse_bind, &columns, sizeof joint.inverse_bind);
    uint32_t index = import_look_up(im->joint_numbers, &joint, sizeof joint);
    if (index == MODEL_NONE) {
        index = im->model->joints.count;
        import_remember(im->joint_numbers, &joint, sizeof joint, index);
        *LIST_APPEND(im->model->joints) = joint;
    }
    return (uint16_t)index;
}

// Keeps the four heaviest.
static void add_weight(mesh_skin *skin, uint16_t joint, float weight) {
    size_t lightest = 0;
    for (size_t k = 1; k < 4; k++) {
        lightest = skin->weights[k] < skin->weights[lightest] ? k : lightest;
    }
    if (isfinite(weight) && weight > skin->weights[lightest]) {
        skin->joints[lightest] = joint;
        skin->weights[lightest] = weight;
    }
}

mesh_skin *import_skin(import *im, const struct aiMesh *source, uint32_t node) {
    mesh_skin *skins = memory_take(source->mNumVertices, sizeof *skins);
    for (unsigned b = 0; b < source->mNumBones; b++) {
        const struct aiBone *bone = source->mBones[b];
        const uint32_t own = import_look_up(im->node_numbers, bone->mName.data, bone->mName.length);
        const uint16_t joint = own == MODEL_NONE ? use_joint(im, node, NULL)
                                                 : use_joint(im, own, &bone->mOffsetMatrix);
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            if (bone->mWeights[i].mVertexId < source->mNumVertices) {
                add_weight(&skins[bone->mWeights[i].mVertexId], joint, bone->mWeights[i].mWeight);
            }
        }
    }
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        float *w = skins[i].weights;
        const float sum = w[0] + w[1] + w[2] + w[3];
        for (size_t k = 0; k < 4 && sum > 0; k++) {
            w[k] /= sum;
        }
        if (sum == 0) {
            skins[i] = (mesh_skin){{use_joint(im, node, NULL)}, {1}};
        }
    }
    return skins;
}

affine import_joint_pose(const import *im, uint32_t joint) {
    const model_joint *j = &im->model->joints.items[joint];
    affine bind;
    for (size_t i = 0; i < 12; i++) {
        bind.m[i / 4][i % 4] = j->inverse_bind[i % 4 * 4 + i / 4];
    }
    return affine_multiply(&im->nodes.items[j->node].world, &bind);
}

static bool all_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite = finite && isfinite(values[i]);
    }
    return finite;
}

static bool keep_node(import *im, const import_node *node) {
    struct aiVector3D s;
    struct aiQuaternion q;
    struct aiVector3D p;
    aiDecomposeMatrix(&node->source->mTransformation, &s, &q, &p);
    *LIST_APPEND(im->model->nodes) = (model_node){
        .name = memory_copy_text(node->source->mName.data),
        .parent = node->parent,
        .rest = {{p.x, p.y, p.z}, heft_quat_normalize((heft_quat){q.x, q.y, q.z, q.w})},
        .scale = {s.x, s.y, s.z}};
    return all_finite((float[]){s.x, s.y, s.z, q.x, q.y, q.z, q.w, p.x, p.y, p.z}, 10) ||
           FAIL(im->error, "%s: the transform of node \"%.60s\" is not finite", im->path,
                node->source->mName.data);
}

// Passes over a key that is not finite, or not later than the last.
static void add_key(model_curve *curve, model_key key) {
    const bool later = curve->count == 0 || key.time > curve->keys[curve->count - 1].time;
    if (later && isfinite(key.time) && all_finite(key.value, 4)) {
        curve->keys[curve->count++] = key;
    }
}

static model_curve vector_curve(const struct aiVectorKey *keys, unsigned count, double rate) {
    model_curve curve = {memory_take(count, sizeof *curve.keys), 0};
    for (unsigned i = 0; i < count; i++) {
        const struct aiVector3D v = keys[i].mValue;
        add_key(&curve, (model_key){(float)(keys[i].mTime / rate), {v.x, v.y, v.z}});
    }
    return curve;
}

static model_curve rotation_curve(const struct aiQuatKey *keys, unsigned count, double rate) {
    model_curve curve = {memory_take(count, sizeof *curve.keys), 0};
    for (unsigned i = 0; i < count; i++) {
        const struct aiQuaternion v = keys[i].mValue;
        const heft_quat q = heft_quat_normalize((heft_quat){v.x, v.y, v.z, v.w});
        add_key(&curve, (model_key){(float)(keys[i].mTime / rate), {q.x, q.y, q.z, q.w}});
    }
    return curve;
}

static void keep_clip(import *im, const struct aiAnimation *source) {
    const double rate =
        source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_A_SECOND;
    const float duration = (float)(source->mDuration / rate);
    model_clip clip = {.name = memory_copy_text(source->mName.data),
                       .duration = isfinite(duration) && duration > 0 ? duration : 0,
                       .tracks = memory_take(source->mNumChannels, sizeof *clip.tracks)};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *c = source->mChannels[i];
        const uint32_t node =
            import_look_up(im->node_numbers, c->mNodeName.data, c->mNodeName.length);
        if (node != MODEL_NONE) {
            clip.tracks[clip.track_count++] =
                (model_track){node, vector_curve(c->mPositionKeys, c->mNumPositionKeys, rate),
                              rotation_curve(c->mRotationKeys, c->mNumRotationKeys, rate),
                              vector_curve(c->mScalingKeys, c->mNumScalingKeys, rate)};
        }
    }
    *LIST_APPEND(im->model->clips) = clip;
}

bool import_rig(import *im) {
    for (uint32_t i = 0; i < im->nodes.count; i++) {
        if (!keep_node(im, &im->nodes.items[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < im->model->joints.count; i++) {
        const model_joint *joint = &im->model->joints.items[i];
        if (!all_finite(joint->inverse_bind, COUNT_OF(joint->inverse_bind))) {
            return FAIL(im->error, "%s: the bind pose of bone \"%.60s\" is not finite", im->path,
                        im->model->nodes.items[joint->node].name);
        }
    }
    for (unsigned i = 0; i < im->scene->mNumAnimations; i++) {
        keep_clip(im, im->scene->mAnimations[i]);
    }
    return true;
}
