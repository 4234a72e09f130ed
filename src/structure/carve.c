// The hole is a convex polyhedron round the hit's sphere. Each chunk that it meets is parted into
// what is inside and what is left, so a hit adds faces nowhere but in its own hole. What is left
// close round the hole goes too, which makes the edge ragged and leaves no slivers.
#include "structure/carve.h"

#include <heft/random.h>

// In radii. The corners of the hole are 1.26 times as far out as its planes, which keeps them
// within CARVE_REACH.
#define CARVE_FARTHEST_PLANE 1.18f
#define CARVE_REACH 1.5
#define CARVE_MARGIN 1.3
// The area of the mouth of a pit, in radii squared.
#define CARVE_MOUTH 4.0

// The axes through the corners of a dodecahedron, then through those of its dual, which round off a
// hole that is wider than a chunk. The first three nearly make a box, and so cut the most away.
#define CARVE_GOLD 1.618034
#define CARVE_THIN 0.618034
#define CARVE_FEW_AXES 10u
static const dvec carve_axes[] = {{0, CARVE_GOLD, CARVE_THIN},
                                  {CARVE_GOLD, -CARVE_THIN, 0},
                                  {-CARVE_THIN, 0, CARVE_GOLD},
                                  {1, 1, -1},
                                  {1, -1, 1},
                                  {1, 1, 1},
                                  {-1, 1, 1},
                                  {0, CARVE_GOLD, -CARVE_THIN},
                                  {CARVE_THIN, 0, CARVE_GOLD},
                                  {CARVE_GOLD, CARVE_THIN, 0},
                                  {0, 1, CARVE_GOLD},
                                  {0, -1, CARVE_GOLD},
                                  {1, CARVE_GOLD, 0},
                                  {-1, CARVE_GOLD, 0},
                                  {CARVE_GOLD, 0, 1},
                                  {CARVE_GOLD, 0, -1}};

typedef struct carve_hole {
    heft_vec3 centre;
    double radius;
    cutter_plane planes[2 * HEFT_COUNT_OF(carve_axes)];
    uint32_t plane_count;
    dvec mouth; // m^2: the sum of the areas of the hole's walls, along their normals
} carve_hole;

static void carve_shape_hole(carve_hole *hole, const heft_structure_hit_input *hit,
                             const structure_facts *facts) {
    // No two holes are alike, since a cut along an older one would leave flakes of no thickness.
    const uint64_t seeds[2] = {hit->seed, facts->edits};
    heft_random random = heft_random_seed(heft_hash(0, seeds, sizeof seeds));
    float turn[4];
    for (int i = 0; i < 4; i++) {
        turn[i] = heft_random_range(&random, -1.0f, 1.0f);
    }
    const heft_quat rotation = heft_quat_normalize((heft_quat){turn[0], turn[1], turn[2], turn[3]});
    const uint32_t axes =
        hit->radius > facts->def.chunk_size ? HEFT_COUNT_OF(carve_axes) : CARVE_FEW_AXES;
    *hole = (carve_hole){.centre = hit->point, .radius = hit->radius, .plane_count = 2 * axes};
    for (uint32_t i = 0; i < hole->plane_count; i++) {
        const heft_vec3 axis = heft_rotate(rotation, dvec_round(carve_axes[i / 2]));
        const dvec normal = dvec_scale(dvec_unit(dvec_from(axis)), i % 2 ? -1.0 : 1.0);
        const double distance =
            hole->radius * heft_random_range(&random, 1.0f, CARVE_FARTHEST_PLANE);
        hole->planes[i] =
            (cutter_plane){normal, dvec_dot(normal, dvec_from(hit->point)) + distance};
    }
}

static bool carve_may_reach(const carve_hole *hole, const heft_bounds *bounds) {
    const double reach = CARVE_REACH * hole->radius;
    return bounds_distance_squared(bounds, hole->centre) <= reach * reach;
}

static bool carve_within_margin(const carve_hole *hole, const structure_chunk *chunk) {
    const heft_vec3 *points = chunks_arrays(chunk).points;
    const double margin = CARVE_MARGIN * hole->radius;
    for (uint32_t i = 0; i < chunk->point_count; i++) {
        const dvec offset = dvec_between(hole->centre, points[i]);
        if (dvec_dot(offset, offset) > margin * margin) {
            return false;
        }
    }
    return true;
}

// The walls are the faces from `first_cap` on. Their area is a sum over their outline.
static void carve_measure_mouth(carve_hole *hole, const heft_cutter *cutter, polyhedron inside,
                                uint32_t first_cap) {
    for (uint32_t i = 0; i < inside.count; i++) {
        const cutter_edge *edge = &cutter->edges.items[inside.first + i];
        if (edge->left < first_cap && edge->right >= first_cap) {
            const dvec from =
                dvec_subtract(cutter->points.items[edge->from], dvec_from(hole->centre));
            const dvec to = dvec_subtract(cutter->points.items[edge->to], dvec_from(hole->centre));
            hole->mouth = dvec_add_scaled(hole->mouth, dvec_cross(from, to), 0.5);
        }
    }
}

static bool carve_add(heft_edit *edit, const carve_hole *hole, uint32_t slot, polyhedron shape,
                      chunk_lineage lineage, bool inside) {
    if (!heft_chunks_build(&edit->builder, shape, lineage, true)) {
        return false;
    }
    for (uint32_t i = 0; i < edit->builder.built.count; i++) {
        structure_chunk *chunk = edit->builder.built.items[i].chunk;
        const uint32_t added = heft_edit_add(edit, chunk, slot);
        if (added == POOL_NONE) {
            return false;
        }
        edit->slots.items[added].freed = inside || carve_within_margin(hole, chunk);
    }
    return true;
}

static bool carve_chunk(heft_edit *edit, carve_hole *hole, uint32_t slot, bool crowded) {
    const structure_chunk *chunk = edit->slots.items[slot].chunk;
    if (carve_within_margin(hole, chunk)) {
        edit->slots.items[slot].freed = true;
        return true;
    }
    heft_cutter *cutter = &edit->cutter;
    polyhedron whole, inside, outside;
    if (!heft_chunks_load(&edit->builder, chunk, &whole) ||
        !heft_cutter_intersect(cutter, whole, hole->planes, hole->plane_count, &inside)) {
        return false;
    }
    if (inside.count == 0) {
        return true;
    }
    if (crowded || chunk->edge_count > chunk->lineage.most_edges) {
        edit->slots.items[slot].freed = true;
        return true;
    }
    carve_measure_mouth(hole, cutter, inside, chunk->face_count);
    heft_edit_remove(edit, slot);
    return heft_cutter_subtract(cutter, whole, inside, chunk->face_count, &outside) &&
           carve_add(edit, hole, slot, outside, chunk->lineage, false) &&
           carve_add(edit, hole, slot, inside, chunk->lineage, true);
}

bool heft_carve(heft_edit *edit, const heft_structure_hit_input *hit, dvec *opening) {
    *opening = (dvec){0};
    if (hit->radius == 0.0f) {
        return true;
    }
    carve_hole hole;
    carve_shape_hole(&hole, hit, &edit->facts);
    const uint32_t count = edit->slots.count;
    uint32_t standing = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        standing += edit_concerns(edit, slot);
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        const edit_slot *item = &edit->slots.items[slot];
        if (edit_concerns(edit, slot) && !item->rebuilt &&
            carve_may_reach(&hole, &item->chunk->bounds) &&
            !carve_chunk(edit, &hole, slot, standing >= HEFT_MAX_STRUCTURE_CHUNKS)) {
            return false;
        }
    }
    *opening = dvec_scale(hole.mouth, 1.0 / (CARVE_MOUTH * hole.radius * hole.radius));
    return heft_edit_link(edit);
}
