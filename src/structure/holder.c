// What holds a point after a change, and so where stuck weapons go.
#include "fracture/stuck.h"
#include "mesh/surface.h"
#include "structure/state.h"

#include <heft/check.h>

// m from a weapon's edge or tip to the material that still holds it.
#define HOLDER_WEAPON_REACH 0.05f
// Triangles of a chunk that are measured at a time.
#define HOLDER_BATCH 32u

typedef struct holder_search {
    heft_vec3 point;
    double nearest; // m^2
    heft_holder holder;
} holder_search;

static bool holder_may_beat(const holder_search *search, heft_bounds bounds) {
    return bounds_distance_squared(&bounds, search->point) <= search->nearest;
}

static void holder_offer(holder_search *search, double distance, heft_holder holder) {
    if (distance < search->nearest ||
        (distance == search->nearest && search->holder.kind == HEFT_HOLDER_NONE)) {
        search->nearest = distance;
        search->holder = holder;
    }
}

// The square of the distance to a chunk: 0 inside it. Winding numbers and distances can both be
// taken a few triangles at a time, which needs no memory.
static double holder_chunk_distance(const structure_chunk *chunk, heft_vec3 point) {
    const chunk_arrays arrays = chunks_arrays(chunk);
    heft_vertex vertices[3 * HOLDER_BATCH];
    uint32_t indices[3 * HOLDER_BATCH];
    double nearest = DBL_MAX;
    int32_t winding = 0;
    for (const chunk_face *face = arrays.faces; face < arrays.faces + chunk->face_count; face++) {
        for (uint32_t first = 0; first < face->triangle_count; first += HOLDER_BATCH) {
            const uint32_t left = face->triangle_count - first;
            const heft_surface batch = {.vertices = vertices,
                                        .indices = indices,
                                        .triangle_count =
                                            left < HOLDER_BATCH ? left : HOLDER_BATCH};
            for (uint32_t i = 0; i < 3 * batch.triangle_count; i++) {
                vertices[i].position = chunks_corner(&arrays, face, first + i / 3, i % 3);
                indices[i] = i;
            }
            winding += heft_surface_winding(&batch, point);
            nearest = dvec_min(nearest, heft_surface_distance(&batch, point));
        }
    }
    return winding != 0 ? 0.0 : nearest;
}

static heft_holder holder_find(const heft_structure *structure, heft_vec3 point, float reach) {
    holder_search search = {.point = point, .nearest = (double)reach * reach};
    for (uint32_t i = 0; structure->struck == OWNER_STANDING && i < structure->slots.count; i++) {
        const structure_slot *slot = &structure->slots.items[i];
        if (structure_stands(slot) && holder_may_beat(&search, slot->chunk->bounds)) {
            holder_offer(&search, holder_chunk_distance(slot->chunk, point),
                         (heft_holder){HEFT_HOLDER_SECTION, slot->chunk->lineage.section});
        }
    }
    for (uint32_t i = 0; i < structure->changes.piece_count; i++) {
        const heft_piece *piece = &structure->changes.pieces[i];
        if (holder_may_beat(&search, (heft_bounds){piece->low, piece->high})) {
            const heft_surface surface = {.vertices = piece->vertices,
                                          .indices = piece->indices,
                                          .triangle_count = piece->triangle_count};
            const bool inside = heft_surface_winding(&surface, point) != 0;
            holder_offer(&search, inside ? 0.0 : heft_surface_distance(&surface, point),
                         (heft_holder){HEFT_HOLDER_PIECE, i});
        }
    }
    return search.holder;
}

heft_status heft_structure_find(const heft_structure *structure, heft_vec3 point, float reach,
                                heft_holder *holder) {
    if (!structure || !holder) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status =
        heft_check_floats((const float[]){point.x, point.y, point.z, reach}, 4);
    if (status != HEFT_OK || reach < 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    *holder = holder_find(structure, point, reach);
    return HEFT_OK;
}

typedef struct holder_bodies {
    const heft_structure *structure;
    const heft_body_id *sections, *pieces;
} holder_bodies;

static heft_body_id holder_body(const void *user, heft_vec3 point) {
    const holder_bodies *bodies = user;
    const heft_holder holder = holder_find(bodies->structure, point, HOLDER_WEAPON_REACH);
    if (holder.kind == HEFT_HOLDER_NONE) {
        return 0;
    }
    return (holder.kind == HEFT_HOLDER_SECTION ? bodies->sections : bodies->pieces)[holder.index];
}

heft_status heft_structure_pass(const heft_structure *structure, const heft_breakage *breakage,
                                const heft_body_id *sections, const heft_body_id *pieces,
                                const heft_stuck_weapons *weapons, const heft_context *context) {
    if (!structure || !sections || (structure->changes.piece_count > 0 && !pieces)) {
        return HEFT_ERROR_NULL;
    }
    const holder_bodies bodies = {structure, sections, pieces};
    return heft_stuck_pass(breakage, weapons, holder_body, &bodies, context);
}
