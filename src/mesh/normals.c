// Normals for the vertices that have none, or one that points into the surface.
#include "mesh/draft.h"

// The cosine of 35 degrees: faces that meet at a sharper angle do not share a normal.
#define NORMALS_CREASE 0.82

// The corners round a point that no crease divides.
typedef struct normals_fan {
    heft_vec3 sum;
    uint32_t source, vertex; // the vertex last copied for it, and the copy
} normals_fan;

static bool normals_is_missing(const heft_draft *draft, uint32_t vertex) {
    const heft_vec3 normal = draft->vertices.items[vertex].normal;
    return heft_dot(normal, normal) == 0.0f;
}

// Corners are numbered 3 * triangle + corner here.
static uint32_t normals_corner(uint32_t half) {
    return half - half / 4;
}

static uint32_t normals_find_fans(const heft_draft *draft, const heft_vec3 *faces, uint32_t *fans) {
    heft_sets_reset(fans, 3 * draft->triangles.count);
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t twin = draft->links.items[i].twins[k];
            if (twin != POOL_NONE && heft_dot(faces[i], faces[twin / 4]) > NORMALS_CREASE) {
                sets_join(fans, 3 * i + k, normals_corner(draft_next(twin)));
            }
        }
    }
    return heft_sets_number(fans, 3 * draft->triangles.count);
}

static bool normals_hand_out(heft_draft *draft, const uint32_t *corner_fans, normals_fan *fans) {
    for (uint32_t corner = 0; corner < 3 * draft->triangles.count; corner++) {
        uint32_t *vertex = &draft->triangles.items[corner / 3].vertices[corner % 3];
        normals_fan *fan = &fans[corner_fans[corner]];
        if (!normals_is_missing(draft, *vertex)) {
            continue;
        }
        if (fan->vertex == 0 || fan->source != *vertex) {
            if (!draft_reserve(draft, 0, 1)) {
                return false;
            }
            const heft_vec3 normal = heft_normalize(fan->sum);
            fan->source = *vertex;
            fan->vertex = draft_copy_vertex(
                draft, *vertex, heft_dot(normal, normal) > 0.0f ? normal : heft_v3(0, 1, 0));
        }
        *vertex = fan->vertex;
    }
    return true;
}

static bool normals_make(heft_draft *draft) {
    const uint32_t count = draft->triangles.count;
    heft_vec3 *faces = POOL_TAKE(draft->pool, heft_vec3, count);
    uint32_t *corner_fans = POOL_TAKE(draft->pool, uint32_t, 3 * (size_t)count);
    if (!faces || !corner_fans) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = dvec_round(dvec_unit(draft_normal(draft, i)));
    }
    const uint32_t fan_count = normals_find_fans(draft, faces, corner_fans);
    normals_fan *fans = POOL_TAKE_ZEROED(draft->pool, normals_fan, fan_count);
    if (!fans) {
        return false;
    }
    for (uint32_t corner = 0; corner < 3 * count; corner++) {
        normals_fan *fan = &fans[corner_fans[corner]];
        fan->sum = heft_add(fan->sum, faces[corner / 3]);
    }
    const bool fine = normals_hand_out(draft, corner_fans, fans);
    heft_pool_drop(draft->pool, fans);
    heft_pool_drop(draft->pool, corner_fans);
    heft_pool_drop(draft->pool, faces);
    return fine;
}

// A mirrored mesh has good normals on reversed triangles; one that is inside out has both reversed.
static bool normals_turn_with(heft_draft *draft, uint32_t triangle, uint32_t *turned) {
    uint32_t *vertices = draft->triangles.items[triangle].vertices;
    const dvec face = draft_normal(draft, triangle);
    for (uint32_t k = 0; k < 3; k++) {
        const heft_vec3 normal = draft->vertices.items[vertices[k]].normal;
        if (dvec_dot(face, dvec_from(normal)) >= 0.0) {
            continue;
        }
        if (turned[vertices[k]] == POOL_NONE) {
            if (!draft_reserve(draft, 0, 1)) {
                return false;
            }
            turned[vertices[k]] = draft_copy_vertex(draft, vertices[k], heft_scale(normal, -1.0f));
        }
        vertices[k] = turned[vertices[k]];
    }
    return true;
}

bool heft_draft_mend_normals(heft_draft *draft) {
    bool missing = false;
    for (uint32_t i = 0; i < draft->vertices.count; i++) {
        missing |= normals_is_missing(draft, i);
    }
    uint32_t *turned = POOL_TAKE_NONE(draft->pool, uint32_t, draft->vertices.count);
    bool fine = turned != NULL;
    for (uint32_t i = 0; fine && i < draft->triangles.count; i++) {
        if (draft->links.items[i].flipped) {
            draft->repairs.flipped_triangles++;
            fine = normals_turn_with(draft, i, turned);
        }
    }
    heft_pool_drop(draft->pool, turned);
    return fine && (!missing || normals_make(draft));
}
