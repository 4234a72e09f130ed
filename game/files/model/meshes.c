// Turns primitives into one mesh, with a part for each node. Corners become one vertex only when
// they are the same to the bit, so that no position moves.
#include "files/model/import.h"

#include "files/model/subprocess.h"

#include <string.h>

#define SMOOTH_COSINE 0.7f // faces within about 45 degrees share a made normal
#define BYTES_A_TRIANGLE 8 // of a file, which cost as much time and memory as one triangle does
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

// A primitive on one node.
typedef struct instance {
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

static affine rest_pose(const importer *im, const mesh_skin *skin) {
    affine sum = {0};
    for (size_t k = 0; k < 4; k++) {
        if (skin->weights[k] > 0) {
            const model_joint *joint = &im->model->joints.items[skin->joints[k]];
            const affine bind = affine_from_columns(joint->inverse_bind);
            const affine pose = affine_multiply(&im->nodes.items[joint->node].world, &bind);
            for (size_t i = 0; i < 12; i++) {
                sum.m[i / 4][i % 4] += skin->weights[k] * pose.m[i / 4][i % 4];
            }
        }
    }
    return sum;
}

// With weights that sum to 1. A vertex that has none follows its node.
static mesh_skin whole_skin(importer *im, uint32_t node, mesh_skin skin) {
    float *w = skin.weights;
    const float sum = w[0] + w[1] + w[2] + w[3];
    if (sum == 0) {
        return (mesh_skin){{import_use_joint(im, node, NULL)}, {1}};
    }
    for (size_t k = 0; k < 4; k++) {
        w[k] /= sum;
    }
    return skin;
}

static void zero_unless_finite(heft_vec2 *uv) {
    *uv = isfinite(uv->x) && isfinite(uv->y) ? *uv : (heft_vec2){0, 0};
}

static void place_vertices(importer *im, instance *in, uint32_t node,
                           const import_primitive *source) {
    const affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    affine pose = im->rigged ? identity : im->nodes.items[node].world;
    in->vertices = memory_take(source->vertex_count, sizeof *in->vertices);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        if (im->rigged) {
            in->vertices[i].skin =
                whole_skin(im, node, source->skins ? source->skins[i] : (mesh_skin){0});
        } else if (source->skins) {
            const mesh_skin skin = whole_skin(im, node, source->skins[i]);
            pose = rest_pose(im, &skin);
        }
        mesh_vertex *v = &in->vertices[i].vertex;
        *v = source->vertices[i];
        v->position = affine_point(&pose, v->position);
        v->normal = affine_normal(&pose, v->normal);
        zero_unless_finite(&v->uv);
        for (size_t set = 0; set < COUNT_OF(v->more_uvs); set++) {
            zero_unless_finite(&v->more_uvs[set]);
        }
    }
    in->mirrored = affine_mirrors(&pose);
}

static bool gather_corners(instance *in, const import_primitive *source, failure *error) {
    for (size_t i = 0; i < 3 * (size_t)source->triangle_count; i++) {
        const uint32_t index = source->corners[in->mirrored ? i / 3 * 3 + (3 - i % 3) % 3 : i];
        const heft_vec3 p = in->vertices[index].vertex.position;
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
            return FAIL(error, "a position of triangle %zu is not finite", i / 3);
        }
        *LIST_APPEND(in->corners) = index;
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
        if (!places.slots[slot]) {
            places.slots[slot] = c + 1;
        }
        const uint32_t first = places.slots[slot] - 1;
        in->first_corner[c] = first;
        in->next_corner[c] = first == c ? MODEL_NONE : in->next_corner[first];
        in->next_corner[first] = first == c ? MODEL_NONE : c;
        if (c % 3 == 0) {
            in->face_normals[c / 3] =
                mesh_area_vector(*p, *corner_position(in, c + 1), *corner_position(in, c + 2));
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
        if (heft_dot(other, own) > SMOOTH_COSINE * heft_length(other)) {
            sum = heft_add(sum, other);
        }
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

static void add_triangles(mesh *m, instance *in, uint32_t material) {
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
        mesh_add_triangle(m, indices[0], indices[1], indices[2], material);
    }
    free(set.slots);
}

static bool check_triangles(const importer *im, uint64_t count) {
    return count <= MODEL_MOST_TRIANGLES ||
           FAIL(im->error, "%s: the model has %llu triangles, more than the limit of %u million",
                im->path, (unsigned long long)count, MODEL_MOST_TRIANGLES / 1000000);
}

bool import_expect_triangles(const importer *im, uint64_t count) {
    if (!check_triangles(im, count)) {
        return false;
    }
    subprocess_allow(count * BYTES_A_TRIANGLE);
    im->model->mesh.triangle_count = im->peeking ? (uint32_t)count : 0;
    return !im->peeking;
}

bool import_add_primitive(importer *im, uint32_t node, const import_primitive *primitive) {
    mesh *m = &im->model->mesh;
    if (!check_triangles(im, (uint64_t)m->triangle_count + primitive->triangle_count)) {
        return false;
    }
    instance in = {0};
    place_vertices(im, &in, node, primitive);
    const bool done = im->model->joints.count <= UINT16_MAX
                          ? gather_corners(&in, primitive, im->error)
                          : FAIL(im->error, "the model has more than %u joints", UINT16_MAX);
    if (done) {
        add_triangles(m, &in, primitive->material);
    } else {
        failure_prefix(im->error, "%s: node \"%.60s\"", im->path,
                       im->model->nodes.items[node].name);
    }
    free(in.vertices);
    free(in.corners.items);
    free(in.face_normals);
    free(in.first_corner);
    free(in.next_corner);
    return done;
}

void import_end_part(importer *im, uint32_t node) {
    model *m = im->model;
    const model_part *last = m->parts.count ? &m->parts.items[m->parts.count - 1] : NULL;
    if (m->mesh.triangle_count > (last ? last->first_triangle + last->triangle_count : 0)) {
        model_end_part(m, m->nodes.items[node].name);
    }
}
