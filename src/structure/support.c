// An anchor is a bond from a face of the mesh's surface to the ground. A face that looks down needs
// ground under any of it, as a lintel has. Any other needs it all over, or a wall's sides would be
// held by the floor that their lowest edges touch.
#include "structure/support.h"

#include "core/check.h"

#include <heft/query.h>

// m between a face and the ground that it rests on, at most.
#define SUPPORT_REACH 0.02f
// The cosine within which a face looks down, or faces what it touches.
#define SUPPORT_FACING 0.5f
// A face is probed at this share of the way from each triangle's centre to its corners.
#define SUPPORT_PROBE_SPREAD 0.8f
#define SUPPORT_MOST_CONTACTS 8u
// The lowest points of an island are within this share of its height of the very lowest.
#define SUPPORT_LOWEST 0.005
// The least span of an anchor, as a share of the width of its chunk.
#define SUPPORT_LEAST_SPAN 0.1

typedef struct support_ground {
    const heft_anchors *anchors;
    heft_transform pose;
    heft_context context;
    heft_query query;
} support_ground;

heft_status heft_support_check(const heft_anchors *anchors) {
    if (anchors->box_count > 0 && !anchors->boxes) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_check_transform(anchors->pose);
    for (uint32_t i = 0; status == HEFT_OK && i < anchors->box_count; i++) {
        const heft_vec3 size = anchors->boxes[i].size;
        status = heft_check_points(&size, 1);
        if (status == HEFT_OK) {
            const bool inverted = size.x < 0.0f || size.y < 0.0f || size.z < 0.0f;
            status = inverted ? HEFT_ERROR_RANGE : heft_check_transform(anchors->boxes[i].pose);
        }
    }
    return status == HEFT_OK ? heft_check_world(&(heft_context){.world = anchors->world}) : status;
}

static support_ground support_ground_of(const heft_anchors *anchors) {
    support_ground ground = {.anchors = anchors,
                             .pose = heft_transform_normalize(anchors->pose),
                             .context = {.world = anchors->world, .self = anchors->self}};
    ground.query = heft_query_make(&ground.context, HEFT_PURPOSE_MOVE,
                                   HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS | HEFT_BODY_PUSHABLE);
    return ground;
}

static bool support_box_holds(const heft_anchor_box *box, heft_vec3 point) {
    const heft_vec3 local =
        heft_transform_relative(heft_transform_normalize(box->pose), heft_transform_at(point))
            .position;
    return 2.0f * fabsf(local.x) <= box->size.x && 2.0f * fabsf(local.y) <= box->size.y &&
           2.0f * fabsf(local.z) <= box->size.z;
}

// Whether there is ground just outside a point of a face, both given in the world. A face may also
// be buried, by up to `depth` m.
static bool support_probe(const support_ground *ground, heft_vec3 point, heft_vec3 normal,
                          float depth) {
    const heft_vec3 outside = heft_add_scaled(point, normal, SUPPORT_REACH);
    for (uint32_t i = 0; i < ground->anchors->box_count; i++) {
        if (support_box_holds(&ground->anchors->boxes[i], outside)) {
            return true;
        }
    }
    if (!ground->context.world) {
        return false;
    }
    const bool underside = normal.y < -SUPPORT_FACING;
    heft_query query = ground->query;
    query.skip_flags |= underside ? 0 : HEFT_BODY_BREAKABLE;
    heft_hit hits[SUPPORT_MOST_CONTACTS];
    const uint32_t count = heft_overlap(&ground->context, heft_sphere(point, SUPPORT_REACH), &query,
                                        hits, SUPPORT_MOST_CONTACTS);
    for (uint32_t i = 0; i < count; i++) {
        if (heft_dot(hits[i].normal, normal) < -SUPPORT_FACING ||
            hits[i].depth > 2.0f * SUPPORT_REACH) {
            return true;
        }
    }
    const heft_vec3 above = {point.x, point.y + depth, point.z};
    return underside &&
           heft_raycast(&ground->context, above, (heft_vec3){0.0f, -depth, 0.0f}, &query, hits);
}

static bool support_touches(const support_ground *ground, const structure_chunk *chunk,
                            const chunk_face *face) {
    const chunk_arrays arrays = chunks_arrays(chunk);
    const heft_vec3 normal = heft_rotate(ground->pose.rotation, face->kind.normal);
    const bool underside = normal.y < -SUPPORT_FACING;
    const heft_vec3 centre = heft_transform_point(ground->pose, dvec_round(chunk->mass.centre));
    for (uint32_t i = 0; i < face->triangle_count; i++) {
        heft_vec3 probes[4] = {0};
        for (uint32_t k = 0; k < 3; k++) {
            probes[k] = heft_transform_point(ground->pose, chunks_corner(&arrays, face, i, k));
            probes[3] = heft_add_scaled(probes[3], probes[k], 1.0f / 3.0f);
        }
        for (uint32_t k = 0; k < 4; k++) {
            const heft_vec3 point = heft_lerp(probes[3], probes[k], SUPPORT_PROBE_SPREAD);
            const float depth = heft_max(2.0f * (centre.y - point.y), SUPPORT_REACH);
            if (support_probe(ground, point, normal, depth) == underside) {
                return underside;
            }
        }
    }
    return !underside && face->triangle_count > 0;
}

// How far up a face's highest corner is.
static double support_top(const heft_edit *edit, const chunk_arrays *arrays,
                          const chunk_face *face) {
    double top = -DBL_MAX;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const heft_vec3 corner = arrays->points[arrays->corners[face->first_corner + i]];
        top = dvec_max(top, -dvec_dot(dvec_from(corner), dvec_from(edit->facts.down)));
    }
    return top;
}

// Rebuilds a chunk with anchors on the faces that touch `ground`, or with none, on those that lie
// wholly below `level`. Its other bonds are left for heft_edit_link.
static bool support_anchor_chunk(heft_edit *edit, uint32_t slot, heft_vec3 site,
                                 const support_ground *ground, double level) {
    const structure_chunk *chunk = edit->slots.items[slot].chunk;
    const chunk_arrays arrays = chunks_arrays(chunk);
    heft_cutter *cutter = &edit->cutter;
    polyhedron shape;
    if (!heft_chunks_load(&edit->builder, chunk, &shape)) {
        return false;
    }
    bool anchored = false;
    for (uint32_t i = 0; i < chunk->face_count; i++) {
        const chunk_face *face = &arrays.faces[i];
        if (face->kind.skin != FACE_CUT && (ground ? support_touches(ground, chunk, face)
                                                   : support_top(edit, &arrays, face) <= level)) {
            const heft_vec3 corner = arrays.points[arrays.corners[face->first_corner]];
            const double depth = dvec_dot(dvec_from(face->kind.normal), dvec_between(site, corner));
            cutter->faces.items[i].kind.span =
                (float)dvec_max(depth, SUPPORT_LEAST_SPAN * bounds_size(chunk->bounds));
            anchored = true;
        }
    }
    if (!anchored) {
        return true;
    }
    chunk_lineage lineage = chunk->lineage;
    lineage.pinned = !ground;
    if (!heft_chunks_build(&edit->builder, shape, lineage, false)) {
        return false;
    }
    edit->slots.items[slot].chunk = edit->builder.built.items[0].chunk;
    return true;
}

// Holds each island that touches nothing by the faces whose tops are lowest.
static bool support_anchor_lowest(heft_edit *edit, const heft_vec3 *sites) {
    const uint32_t count = edit->slots.count;
    support_islands islands;
    double *lowest = POOL_TAKE(&edit->scratch, double, count);
    double *highest = POOL_TAKE(&edit->scratch, double, count);
    if (!lowest || !highest || !heft_support_islands(edit, NULL, &islands)) {
        return false;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        const structure_chunk *chunk = edit->slots.items[slot].chunk;
        const chunk_arrays arrays = chunks_arrays(chunk);
        const uint32_t root = islands.roots[slot];
        lowest[slot] = DBL_MAX;
        highest[slot] = -DBL_MAX;
        for (uint32_t i = 0; i < chunk->face_count; i++) {
            if (arrays.faces[i].kind.skin != FACE_CUT) {
                const double top = support_top(edit, &arrays, &arrays.faces[i]);
                lowest[root] = dvec_min(lowest[root], top);
                highest[root] = dvec_max(highest[root], top);
            }
        }
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t root = islands.roots[slot];
        if (!islands.anchored[root] && lowest[root] <= highest[root]) {
            const double level = lowest[root] + SUPPORT_LOWEST * (highest[root] - lowest[root]);
            if (!support_anchor_chunk(edit, slot, sites[slot], NULL, level)) {
                return false;
            }
        }
    }
    return true;
}

bool heft_support_anchor(heft_edit *edit, const heft_anchors *anchors, const heft_vec3 *sites) {
    const support_ground ground = support_ground_of(anchors);
    edit->facts.down =
        heft_rotate(heft_quat_invert(ground.pose.rotation), (heft_vec3){0.0f, -1.0f, 0.0f});
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        if (!support_anchor_chunk(edit, slot, sites[slot], &ground, 0.0)) {
            return false;
        }
    }
    return heft_edit_link(edit) && support_anchor_lowest(edit, sites) && heft_edit_link(edit);
}

bool heft_support_release(heft_edit *edit, const heft_anchors *anchors) {
    const support_ground ground = support_ground_of(anchors);
    for (uint32_t slot = 0; slot < edit->slots.count; slot++) {
        if (!edit_concerns(edit, slot) || edit->slots.items[slot].chunk->lineage.pinned) {
            continue;
        }
        const structure_chunk *chunk = edit->slots.items[slot].chunk;
        const chunk_arrays arrays = chunks_arrays(chunk);
        for (uint32_t i = 0; i < chunk->bond_count; i++) {
            if (arrays.bonds[i].neighbour == BOND_GROUND &&
                !support_touches(&ground, chunk, &arrays.faces[arrays.bonds[i].face]) &&
                !heft_edit_set_neighbour(edit, slot, i, POOL_NONE)) {
                return false;
            }
        }
    }
    return true;
}

bool heft_support_islands(heft_edit *edit, const uint32_t *labels, support_islands *islands) {
    const uint32_t count = edit->slots.count;
    uint32_t *roots = POOL_TAKE(&edit->scratch, uint32_t, count);
    bool *anchored = POOL_TAKE_ZEROED(&edit->scratch, bool, count);
    if (!roots || !anchored) {
        return false;
    }
    heft_sets_reset(roots, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        const structure_chunk *chunk = edit->slots.items[slot].chunk;
        for (uint32_t i = 0; edit_concerns(edit, slot) && i < chunk->bond_count; i++) {
            const chunk_bond *bond = &chunks_bonds(chunk)[i];
            if (bond->neighbour <= slot || !chunks_holds(bond)) {
                continue;
            }
            if (bond->neighbour == BOND_GROUND) {
                anchored[slot] = true;
            } else if (!labels || labels[bond->neighbour] == labels[slot]) {
                sets_join(roots, slot, bond->neighbour);
            }
        }
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        roots[slot] = roots[roots[slot]];
        anchored[roots[slot]] |= anchored[slot];
    }
    *islands = (support_islands){roots, anchored};
    return true;
}
