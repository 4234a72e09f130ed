// Turns the scene's meshes into one, with a part for each node. Corners become one vertex only when
// they are the same to the bit: Assimp's own joining has a tolerance, and moves positions.
#include "files/model/import.h"

#include <string.h>

#define SMOOTH_COSINE 0.7f // faces within about 45 degrees share a made normal
#define MOST_SMOOTHED 64   // faces round a corner, which keeps a fan's cost linear

// Finds equal items of an array by their bytes.
typedef struct item_set {
    uint32_t *slots; // an index + 1, or 0
    size_t mask;
} item_set;

typedef struct placed_vertex {
    mesh_vertex vertex; // its normal is zero when the file gives no usable one
    mesh_skin skin;
} placed_vertex;

// One of the scene's meshes on one node.
typedef struct instance {
    const struct aiMesh *source;
    uint32_t material;
    placed_vertex *vertices;
    LIST(uint32_t) corners;
    bool mirrored;
    heft_vec3 *face_normals;              // as long as twice the area; null until one is needed
    uint32_t *first_corner, *next_corner; // for each vertex, a chain of the corners at its place
} instance;

static item_set set_create(size_t most) {
    size_t size = 16;
    while (size < most + most / 2) {
        size *= 2;
    }
    return (item_set){memory_take(size, sizeof(uint32_t)), size - 1};
}

static size_t set_start(const item_set *set, const void *item, size_t size) {
    const uint64_t hash = heft_hash(0, item, size);
    return (size_t)(hash ^ hash >> 32) & set->mask;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static heft_vec3 place_point(const affine *a, struct aiVector3D v) {
    float p[3];
    for (size_t i = 0; i < 3; i++) {
        p[i] = (float)(a->m[i][0] * v.x + a->m[i][1] * v.y + a->m[i][2] * v.z + a->m[i][3]);
    }
    return heft_v3(p[0], p[1], p[2]);
}

static double cofactor(const affine *a, size_t row, size_t column) {
    const double *next = a->m[(row + 1) % 3];
    const double *last = a->m[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

static bool mirrors(const affine *a) {
    return a->m[0][0] * cofactor(a, 0, 0) + a->m[0][1] * cofactor(a, 0, 1) +
               a->m[0][2] * cofactor(a, 0, 2) <
           0;
}

static heft_vec3 place_normal(const affine *a, struct aiVector3D v) {
    double n[3];
    for (size_t i = 0; i < 3; i++) {
        n[i] = cofactor(a, i, 0) * v.x + cofactor(a, i, 1) * v.y + cofactor(a, i, 2) * v.z;
    }
    const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    if (!isfinite(length) || length == 0) {
        return heft_v3(0, 0, 0);
    }
    const double scale = (mirrors(a) ? -1 : 1) / length;
    return heft_v3((float)(n[0] * scale), (float)(n[1] * scale), (float)(n[2] * scale));
}

static affine rest_pose(const import *im, const mesh_skin *skin) {
    affine sum = {0};
    for (size_t k = 0; k < 4; k++) {
        const affine pose = skin->weights[k] > 0 ? import_joint_pose(im, skin->joints[k]) : sum;
        for (size_t i = 0; i < 12; i++) {
            sum.m[i / 4][i % 4] += skin->weights[k] * pose.m[i / 4][i % 4];
        }
    }
    return sum;
}

static heft_vec2 read_uv(const struct aiMesh *source, const import_material *material, unsigned i) {
    const struct aiVector3D *set = source->mTextureCoords[material->uv_set];
    set = set ? set : source->mTextureCoords[0];
    if (!set) {
        return (heft_vec2){0, 0};
    }
    const float(*t)[3] = material->uv;
    const float u = set[i].x;
    const float v = 1 - set[i].y;
    const heft_vec2 uv = {t[0][0] * u + t[0][1] * v + t[0][2], t[1][0] * u + t[1][1] * v + t[1][2]};
    return isfinite(uv.x) && isfinite(uv.y) ? uv : (heft_vec2){0, 0};
}

static void read_colour(const struct aiMesh *source, unsigned i, uint8_t colour[4]) {
    const struct aiColor4D c =
        source->mColors[0] ? source->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    const float channels[] = {c.r, c.g, c.b, c.a};
    for (size_t k = 0; k < 4; k++) {
        colour[k] = mesh_colour_byte(channels[k]);
    }
}

static void place_vertices(import *im, instance *in, uint32_t node) {
    const struct aiMesh *source = in->source;
    const import_material *material = import_use_material(im, source->mMaterialIndex);
    mesh_skin *skins = im->rigged || source->mNumBones ? import_skin(im, source, node) : NULL;
    const affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    affine pose = im->rigged ? identity : im->nodes.items[node].world;
    in->material = material->index;
    in->vertices = memory_take(source->mNumVertices, sizeof *in->vertices);
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        mesh_vertex *v = &in->vertices[i].vertex;
        if (im->rigged) {
            in->vertices[i].skin = skins[i];
        } else if (skins) {
            pose = rest_pose(im, &skins[i]);
        }
        v->position = place_point(&pose, source->mVertices[i]);
        v->normal = source->mNormals ? place_normal(&pose, source->mNormals[i]) : v->normal;
        v->uv = read_uv(source, material, i);
        read_colour(source, i, v->colour);
    }
    in->mirrored = mirrors(&pose);
    free(skins);
}

static bool gather_corners(import *im, instance *in) {
    for (unsigned f = 0; f < in->source->mNumFaces; f++) {
        const struct aiFace *face = &in->source->mFaces[f];
        for (unsigned k = 0; k < 3 && face->mNumIndices == 3; k++) {
            const unsigned index = face->mIndices[in->mirrored ? (3 - k) % 3 : k];
            if (index >= in->source->mNumVertices) {
                return FAIL(im->error, "face %u uses vertex %u, but there are only %u", f, index,
                            in->source->mNumVertices);
            }
            const heft_vec3 p = in->vertices[index].vertex.position;
            if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
                return FAIL(im->error, "the position of vertex %u is not finite", index);
            }
            *LIST_APPEND(in->corners) = index;
        }
    }
    return true;
}

static const heft_vec3 *corner_position(const instance *in, uint32_t corner) {
    return &in->vertices[in->corners.items[corner]].vertex.position;
}

static void link_corners(instance *in) {
    const uint32_t count = in->corners.count;
    const item_set places = set_create(count);
    in->face_normals = memory_take(count / 3, sizeof *in->face_normals);
    in->first_corner = memory_take(count, sizeof *in->first_corner);
    in->next_corner = memory_take(count, sizeof *in->next_corner);
    for (uint32_t c = 0; c < count; c++) {
        const heft_vec3 *p = corner_position(in, c);
        size_t slot = set_start(&places, p, sizeof *p);
        while (places.slots[slot] &&
               !same_bytes(corner_position(in, places.slots[slot] - 1), p, sizeof *p)) {
            slot = (slot + 1) & places.mask;
        }
        places.slots[slot] = places.slots[slot] ? places.slots[slot] : c + 1;
        const uint32_t first = places.slots[slot] - 1;
        in->first_corner[c] = first;
        in->next_corner[c] = first == c ? MODEL_NONE : in->next_corner[first];
        in->next_corner[first] = first == c ? MODEL_NONE : c;
        if (c % 3 == 0) {
            in->face_normals[c / 3] = heft_cross(heft_subtract(*corner_position(in, c + 1), *p),
                                                 heft_subtract(*corner_position(in, c + 2), *p));
        }
    }
    free(places.slots);
}

// Smooth across gentle edges and flat across sharp ones.
static heft_vec3 make_normal(instance *in, uint32_t corner) {
    if (!in->face_normals) {
        link_corners(in);
    }
    const heft_vec3 own = heft_normalize(in->face_normals[corner / 3]);
    heft_vec3 sum = {0, 0, 0};
    uint32_t c = in->first_corner[corner];
    for (size_t seen = 0; c != MODEL_NONE && seen < MOST_SMOOTHED; c = in->next_corner[c], seen++) {
        const heft_vec3 other = in->face_normals[c / 3];
        sum =
            heft_dot(other, own) > SMOOTH_COSINE * heft_length(other) ? heft_add(sum, other) : sum;
    }
    const heft_vec3 normal = c == MODEL_NONE ? heft_normalize(sum) : own;
    return heft_length(normal) > 0.5f ? normal : heft_v3(0, 1, 0);
}

static uint32_t use_vertex(mesh *m, const item_set *set, const placed_vertex *v) {
    size_t slot = set_start(set, &v->vertex, sizeof v->vertex);
    for (; set->slots[slot]; slot = (slot + 1) & set->mask) {
        const uint32_t index = set->slots[slot] - 1;
        if (same_bytes(&m->vertices[index], &v->vertex, sizeof v->vertex) &&
            (!m->skin || same_bytes(&m->skin[index], &v->skin, sizeof v->skin))) {
            return index;
        }
    }
    const uint32_t index = mesh_add_vertex(m, v->vertex);
    if (m->skin) {
        m->skin[index] = v->skin;
    }
    set->slots[slot] = index + 1;
    return index;
}

static void add_triangles(mesh *m, instance *in) {
    const item_set set = set_create(in->corners.count);
    for (uint32_t c = 0; c + 2 < in->corners.count; c += 3) {
        uint32_t indices[3];
        for (uint32_t k = 0; k < 3; k++) {
            placed_vertex v = in->vertices[in->corners.items[c + k]];
            if (heft_length(v.vertex.normal) == 0) {
                v.vertex.normal = make_normal(in, c + k);
            }
            indices[k] = use_vertex(m, &set, &v);
        }
        mesh_add_triangle(m, indices[0], indices[1], indices[2], in->material);
    }
    free(set.slots);
}

static bool add_instance(import *im, uint32_t node, unsigned index) {
    instance in = {.source = index < im->scene->mNumMeshes ? im->scene->mMeshes[index] : NULL};
    if (!in.source || !in.source->mVertices ||
        in.source->mMaterialIndex >= im->scene->mNumMaterials) {
        return FAIL(im->error, "its mesh, its positions or its material are missing");
    }
    place_vertices(im, &in, node);
    const bool done = im->model->joints.count <= UINT16_MAX
                          ? gather_corners(im, &in)
                          : FAIL(im->error, "the model has more than %u joints", UINT16_MAX);
    if (done) {
        add_triangles(&im->model->mesh, &in);
    }
    free(in.vertices);
    free(in.corners.items);
    free(in.face_normals);
    free(in.first_corner);
    free(in.next_corner);
    return done;
}

bool import_meshes(import *im) {
    mesh *m = &im->model->mesh;
    m->skin = im->rigged ? memory_take(1, sizeof *m->skin) : NULL;
    for (uint32_t node = 0; node < im->nodes.count; node++) {
        const struct aiNode *source = im->nodes.items[node].source;
        const uint32_t before = m->triangle_count;
        for (unsigned i = 0; i < source->mNumMeshes; i++) {
            if (!add_instance(im, node, source->mMeshes[i])) {
                failure_prefix(im->error, "%s: node \"%.60s\"", im->path, source->mName.data);
                return false;
            }
        }
        if (m->triangle_count > before) {
            model_end_part(im->model, source->mName.data);
        }
    }
    return true;
}
