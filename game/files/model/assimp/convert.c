// Hands Assimp's nodes, meshes and clips to the importer.
#include "files/model/assimp/assimp.h"

#include "files/paths.h"

#include <assimp/cimport.h>
#include <string.h>

#define METRES_A_CENTIMETRE 0.01
#define USUAL_TICKS_A_SECOND 25.0 // Assimp's, for a clip that gives no rate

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

static const float *to_columns(struct aiMatrix4x4 matrix, float columns[16]) {
    aiTransposeMatrix4(&matrix);
    return memcpy(columns, &matrix, sizeof matrix);
}

static uint32_t find_node(const assimp_reader *r, const struct aiString *name) {
    const json_t *number = json_object_get(r->node_numbers, name->data);
    return number ? (uint32_t)json_integer_value(number) : MODEL_NONE;
}

// NOLINTBEGIN(bugprone-sizeof-expression): a list of pointers
static void add_node(assimp_reader *r, const struct aiNode *source, uint32_t parent) {
    float columns[16];
    const uint32_t node = import_add_node(r->im, source->mName.data, parent,
                                          to_columns(source->mTransformation, columns));
    // Bones and tracks find their node by name. A mesh's node often has the name of a bone.
    const uint32_t namesake = find_node(r, &source->mName);
    *LIST_APPEND(r->nodes) = source;
    if (namesake == MODEL_NONE || r->nodes.items[namesake]->mNumMeshes) {
        json_object_set_new_nocheck(r->node_numbers, source->mName.data, json_integer(node));
    }
}
// NOLINTEND(bugprone-sizeof-expression)

static bool add_nodes(assimp_reader *r) {
    const struct aiScene *scene = r->scene;
    if (path_has_extension(r->im->path, "fbx")) {
        scene->mRootNode->mTransformation = fbx_root(scene);
    }
    add_node(r, scene->mRootNode, MODEL_NONE);
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < r->nodes.count; i++) {
        const struct aiNode *source = r->nodes.items[i];
        for (unsigned k = 0; k < source->mNumChildren; k++) {
            add_node(r, source->mChildren[k], i);
        }
        for (unsigned k = 0; k < source->mNumMeshes; k++) {
            const unsigned index = source->mMeshes[k];
            const struct aiMesh *m = index < scene->mNumMeshes ? scene->mMeshes[index] : NULL;
            if (!m || !m->mVertices || m->mMaterialIndex >= scene->mNumMaterials) {
                return FAIL(r->im->error,
                            "%s: node \"%.60s\": its mesh, its positions or its material are "
                            "missing",
                            r->im->path, source->mName.data);
            }
            triangles += m->mNumFaces;
        }
    }
    return import_expect_triangles(r->im, triangles);
}

static mesh_skin *read_skins(const assimp_reader *r, const struct aiMesh *source, uint32_t node) {
    mesh_skin *skins = memory_take(source->mNumVertices, sizeof *skins);
    for (unsigned b = 0; b < source->mNumBones; b++) {
        const struct aiBone *bone = source->mBones[b];
        const uint32_t own = find_node(r, &bone->mName);
        float columns[16];
        const uint16_t joint =
            own == MODEL_NONE
                ? import_use_joint(r->im, node, NULL)
                : import_use_joint(r->im, own, to_columns(bone->mOffsetMatrix, columns));
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            const struct aiVertexWeight *w = &bone->mWeights[i];
            if (w->mVertexId < source->mNumVertices) {
                import_add_weight(&skins[w->mVertexId], joint, w->mWeight);
            }
        }
    }
    return skins;
}

static heft_vec2 read_uv(const struct aiMesh *source, const assimp_material *material, unsigned i) {
    const struct aiVector3D *set = source->mTextureCoords[material->uv_set];
    if (!set) {
        set = source->mTextureCoords[0];
    }
    if (!set) {
        return (heft_vec2){0, 0};
    }
    const float(*t)[3] = material->uv;
    const float u = set[i].x;
    const float v = 1 - set[i].y;
    return (heft_vec2){t[0][0] * u + t[0][1] * v + t[0][2], t[1][0] * u + t[1][1] * v + t[1][2]};
}

static float linear_from_srgb(float c) {
    return c <= 0.04045f ? c / 12.92f : powf((c + 0.055f) / 1.055f, 2.4f);
}

static mesh_vertex *read_vertices(const struct aiMesh *source, const assimp_material *material,
                                  bool srgb) {
    mesh_vertex *vertices = memory_take(source->mNumVertices, sizeof *vertices);
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const struct aiVector3D p = source->mVertices[i];
        const struct aiVector3D n = source->mNormals ? source->mNormals[i] : (struct aiVector3D){0};
        const struct aiColor4D c =
            source->mColors[0] ? source->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        const float channels[] = {c.r, c.g, c.b, c.a};
        vertices[i] = (mesh_vertex){{p.x, p.y, p.z}, {n.x, n.y, n.z}, read_uv(source, material, i)};
        for (size_t k = 0; k < 4; k++) {
            vertices[i].colour[k] =
                mesh_colour_byte(srgb && k < 3 ? linear_from_srgb(channels[k]) : channels[k]);
        }
    }
    return vertices;
}

static bool add_mesh(assimp_reader *r, uint32_t node, const struct aiMesh *source) {
    const assimp_material *material = assimp_use_material(r, source->mMaterialIndex);
    uint32_t *corners = memory_take(source->mNumFaces, 3 * sizeof *corners);
    uint32_t count = 0;
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        const struct aiFace *face = &source->mFaces[f];
        for (unsigned k = 0; k < 3 && face->mNumIndices == 3; k++) {
            if (face->mIndices[k] >= source->mNumVertices) {
                free(corners);
                return FAIL(r->im->error, "%s: face %u uses vertex %u, but there are only %u",
                            r->im->path, f, face->mIndices[k], source->mNumVertices);
            }
            corners[count++] = face->mIndices[k];
        }
    }
    mesh_vertex *vertices = read_vertices(source, material, path_has_extension(r->im->path, "ply"));
    mesh_skin *skins = source->mNumBones ? read_skins(r, source, node) : NULL;
    const import_primitive primitive = {vertices, skins,     source->mNumVertices,
                                        corners,  count / 3, material->index};
    const bool done = import_add_primitive(r->im, node, &primitive);
    free(vertices);
    free(skins);
    free(corners);
    return done;
}

static model_curve vector_curve(const struct aiVectorKey *keys, unsigned count, double rate) {
    model_curve curve = {memory_take(count, sizeof *curve.keys), 0};
    for (unsigned i = 0; i < count; i++) {
        const struct aiVector3D v = keys[i].mValue;
        import_add_key(&curve, (model_key){(float)(keys[i].mTime / rate), {v.x, v.y, v.z}});
    }
    return curve;
}

static model_curve rotation_curve(const struct aiQuatKey *keys, unsigned count, double rate) {
    model_curve curve = {memory_take(count, sizeof *curve.keys), 0};
    for (unsigned i = 0; i < count; i++) {
        const struct aiQuaternion v = keys[i].mValue;
        const heft_quat q = heft_quat_normalize((heft_quat){v.x, v.y, v.z, v.w});
        import_add_key(&curve, (model_key){(float)(keys[i].mTime / rate), {q.x, q.y, q.z, q.w}});
    }
    return curve;
}

static void add_clip(const assimp_reader *r, const struct aiAnimation *source) {
    const double rate =
        source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_A_SECOND;
    const float duration = (float)(source->mDuration / rate);
    model_clip clip = {.name = memory_copy_text(source->mName.data),
                       .duration = isfinite(duration) && duration > 0 ? duration : 0,
                       .tracks = memory_take(source->mNumChannels, sizeof *clip.tracks)};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *c = source->mChannels[i];
        const uint32_t node = find_node(r, &c->mNodeName);
        if (node != MODEL_NONE) {
            clip.tracks[clip.track_count++] =
                (model_track){node, vector_curve(c->mPositionKeys, c->mNumPositionKeys, rate),
                              rotation_curve(c->mRotationKeys, c->mNumRotationKeys, rate),
                              vector_curve(c->mScalingKeys, c->mNumScalingKeys, rate)};
        }
    }
    *LIST_APPEND(r->im->model->clips) = clip;
}

bool import_assimp(importer *im, input *file) {
    if (!assimp_check(file, im->path, im->error)) {
        return false;
    }
    assimp_reader r = {im, assimp_open(im, file), .node_numbers = json_object(),
                       .texture_numbers = json_object()};
    bool done = r.scene && add_nodes(&r);
    r.materials = done ? memory_take(r.scene->mNumMaterials, sizeof *r.materials) : NULL;
    for (uint32_t node = 0; done && node < r.nodes.count; node++) {
        const struct aiNode *source = r.nodes.items[node];
        for (unsigned i = 0; done && i < source->mNumMeshes; i++) {
            done = add_mesh(&r, node, r.scene->mMeshes[source->mMeshes[i]]);
        }
        import_end_part(im, node);
    }
    for (unsigned i = 0; done && im->rigged && i < r.scene->mNumAnimations; i++) {
        add_clip(&r, r.scene->mAnimations[i]);
    }
    free(r.materials);
    free((void *)r.nodes.items);
    return done;
}
