// Quickhull, after Barber, Dobkin and Huhdanpaa: start from a tetrahedron, and keep adding the
// point that spans the most volume with a face. Points are rounded to small whole numbers first.
// Every test is then exact in a double, so flat and repeated points need no tolerance.
#include "mesh/quickhull.h"

// Steps across the points' box. A product of three differences then fits in 48 bits.
#define QUICKHULL_STEPS 32767.0
// A point that would add less than this share of the volume is left out.
#define QUICKHULL_LEAST_GAIN 2e-4

// A point that the hull does not hold yet.
typedef struct quickhull_outsider {
    dvec at;
    double height; // over `face`: six times the volume between them
    uint32_t face; // its slot
    uint32_t index;
} quickhull_outsider;

typedef struct quickhull_work {
    const heft_vec3 *points;
    quickhull_outsider *outsiders;
    uint32_t outsider_count;
    dvec corners[HEFT_MAX_HULL_POINTS];
    uint32_t indices[HEFT_MAX_HULL_POINTS];
    uint32_t corner_count;
    // A face keeps its slot. Adding a point frees two slots fewer than it fills, or more if it
    // swallows corners.
    heft_halfspace planes[QUICKHULL_MOST_FACES];
    uint8_t faces[QUICKHULL_MOST_FACES][3];
    uint32_t slot_count;
    uint8_t free_slots[QUICKHULL_MOST_FACES];
    uint32_t free_count;
    double volume; // times 6
} quickhull_work;

static inline double quickhull_height(const heft_halfspace *plane, dvec at) {
    return dvec_dot(plane->normal, at) - plane->offset;
}

static uint32_t quickhull_add_corner(quickhull_work *work, const quickhull_outsider *point) {
    work->corners[work->corner_count] = point->at;
    work->indices[work->corner_count] = point->index;
    return work->corner_count++;
}

static uint8_t quickhull_add_face(quickhull_work *work, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t slot =
        work->free_count > 0 ? work->free_slots[--work->free_count] : work->slot_count++;
    const dvec origin = work->corners[a];
    const dvec normal = dvec_cross(dvec_subtract(work->corners[b], origin),
                                   dvec_subtract(work->corners[c], origin));
    work->planes[slot] = (heft_halfspace){normal, dvec_dot(normal, origin)};
    work->faces[slot][0] = (uint8_t)a;
    work->faces[slot][1] = (uint8_t)b;
    work->faces[slot][2] = (uint8_t)c;
    return (uint8_t)slot;
}

// Gives the outsiders of the `removed` slots to the `added` faces, and drops those now inside.
// Returns the highest of all.
static quickhull_outsider quickhull_reassign(quickhull_work *work, uint64_t removed,
                                             const uint8_t *added, uint32_t added_count) {
    quickhull_outsider *outsiders = work->outsiders;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < work->outsider_count;) {
        quickhull_outsider *point = &outsiders[i];
        if (removed >> point->face & 1) {
            double best = 0.0;
            uint32_t face = 0;
            for (uint32_t k = 0; k < added_count; k++) {
                const double height = quickhull_height(&work->planes[added[k]], point->at);
                face = height > best ? added[k] : face;
                best = dvec_max(height, best);
            }
            if (best == 0.0) {
                *point = outsiders[--work->outsider_count];
                continue;
            }
            point->height = best;
            point->face = face;
        }
        highest = point->height > outsiders[highest].height ? i : highest;
        i++;
    }
    return work->outsider_count > 0 ? outsiders[highest] : (quickhull_outsider){.height = 0.0};
}

// Replaces the faces that a point sees by a cone from it to their horizon. Returns the next point.
static quickhull_outsider quickhull_insert(quickhull_work *work, const quickhull_outsider *point) {
    uint32_t seen_edges[HEFT_MAX_HULL_POINTS] = {0}; // bit b of [a] is the edge from a to b
    uint8_t edges[3 * QUICKHULL_MOST_FACES][2];
    uint32_t edge_count = 0;
    uint64_t removed = 0;
    for (uint32_t slot = 0; slot < work->slot_count; slot++) {
        const double height = quickhull_height(&work->planes[slot], point->at);
        if (height <= 0.0) {
            continue;
        }
        for (int k = 0; k < 3; k++) {
            const uint8_t from = edges[edge_count][0] = work->faces[slot][k];
            const uint8_t to = edges[edge_count++][1] = work->faces[slot][(k + 1) % 3];
            seen_edges[from] |= 1u << to;
        }
        work->volume += height;
        work->planes[slot] = (heft_halfspace){{0, 0, 0}, 0}; // which nothing is above
        work->free_slots[work->free_count++] = (uint8_t)slot;
        removed |= (uint64_t)1 << slot;
    }
    const uint32_t apex = quickhull_add_corner(work, point);
    uint8_t added[HEFT_MAX_HULL_POINTS];
    uint32_t added_count = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        if (!(seen_edges[edges[i][1]] >> edges[i][0] & 1)) {
            added[added_count++] = quickhull_add_face(work, edges[i][0], edges[i][1], apex);
        }
    }
    return quickhull_reassign(work, removed, added, added_count);
}

// How far an outsider is from what the corners so far span: a side of the box, a point, a line or a
// plane. Only the order matters.
static double quickhull_distance(const quickhull_work *work, dvec at, dvec span) {
    if (work->corner_count == 0) {
        return 1.0 + at.x + at.y + at.z;
    }
    const dvec offset = dvec_subtract(at, work->corners[0]);
    if (work->corner_count == 1) {
        return dvec_dot(offset, offset);
    }
    return work->corner_count == 2 ? dvec_taxicab(dvec_cross(offset, span))
                                   : fabs(dvec_dot(offset, span));
}

// Finds four corners, each as far as can be from those before. False when the points are flat.
static bool quickhull_find_tetrahedron(quickhull_work *work) {
    dvec span = {0, 0, 0}; // the line's direction, and then the plane's normal
    while (work->corner_count < 4) {
        uint32_t farthest = 0;
        double distance = 0.0;
        for (uint32_t i = 0; i < work->outsider_count; i++) {
            const double other = quickhull_distance(work, work->outsiders[i].at, span);
            farthest = other > distance ? i : farthest;
            distance = dvec_max(other, distance);
        }
        if (distance == 0.0) {
            return false;
        }
        const uint32_t corner = quickhull_add_corner(work, &work->outsiders[farthest]);
        const dvec offset = dvec_subtract(work->corners[corner], work->corners[0]);
        if (corner == 3) {
            work->volume = dvec_dot(offset, span);
        }
        span = corner == 1 ? offset : dvec_cross(span, offset);
    }
    return true;
}

static quickhull_outsider quickhull_start(quickhull_work *work) {
    const uint32_t b = work->volume < 0.0 ? 1 : 2; // so that corner 3 is below the face 0, b, c
    const uint32_t c = 3 - b;
    uint8_t added[4];
    added[0] = quickhull_add_face(work, 0, b, c);
    added[1] = quickhull_add_face(work, b, 0, 3);
    added[2] = quickhull_add_face(work, c, b, 3);
    added[3] = quickhull_add_face(work, 0, c, 3);
    work->volume = fabs(work->volume);
    return quickhull_reassign(work, 1, added, 4);
}

// Takes the faces and the corners that they use back out of the grid.
static void quickhull_finish(const quickhull_work *work, dvec low, dvec scale,
                             heft_quickhull *hull) {
    uint32_t used = 0;
    for (uint32_t slot = 0; slot < work->slot_count; slot++) {
        const dvec n = work->planes[slot].normal;
        if (dvec_taxicab(n) > 0.0) {
            const dvec normal = {n.x * scale.x, n.y * scale.y, n.z * scale.z};
            const uint8_t *corners = work->faces[slot];
            hull->faces[hull->face_count++] =
                (heft_halfspace){normal, work->planes[slot].offset + dvec_dot(normal, low)};
            used |= 1u << corners[0] | 1u << corners[1] | 1u << corners[2];
        }
    }
    for (uint32_t i = 0; i < work->corner_count; i++) {
        if (used >> i & 1) {
            hull->points[hull->point_count++] = work->points[work->indices[i]];
        }
    }
    hull->volume = work->volume / (6.0 * scale.x * scale.y * scale.z);
}

bool heft_quickhull_build(heft_quickhull *hull, heft_quickhull_scratch *scratch, heft_pool *pool,
                          const heft_vec3 *points, uint32_t count) {
    hull->point_count = hull->face_count = 0;
    hull->volume = 0.0;
    if (!POOL_RESERVE(pool, *scratch, count)) {
        return false;
    }
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        bounds = bounds_add(bounds, points[i]);
    }
    const dvec sides = dvec_between(bounds.low, bounds.high);
    if (!(sides.x > 0.0 && sides.y > 0.0 && sides.z > 0.0)) {
        return true;
    }
    const dvec scale = {QUICKHULL_STEPS / sides.x, QUICKHULL_STEPS / sides.y,
                        QUICKHULL_STEPS / sides.z};
    for (uint32_t i = 0; i < count; i++) {
        const dvec at = dvec_between(bounds.low, points[i]);
        scratch->items[i] = (quickhull_outsider){
            .at = dvec_snap((dvec){at.x * scale.x, at.y * scale.y, at.z * scale.z}, 1.0),
            .index = i};
    }
    quickhull_work work = {.points = points, .outsiders = scratch->items, .outsider_count = count};
    if (!quickhull_find_tetrahedron(&work)) {
        return true;
    }
    quickhull_outsider next = quickhull_start(&work);
    while (work.corner_count < HEFT_MAX_HULL_POINTS &&
           next.height > QUICKHULL_LEAST_GAIN * work.volume) {
        next = quickhull_insert(&work, &next);
    }
    quickhull_finish(&work, dvec_from(bounds.low), scale, hull);
    return true;
}
