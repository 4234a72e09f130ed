// Splits the surface by planes until its parts' hulls hold little air. Each round takes the part
// whose triangles lie deepest under its hull, tries a few planes, and keeps the one that leaves the
// smallest hulls. The plane of a deep triangle parts the legs of an L, and planes across the
// principal axes halve a curved shell. A part needs no caps, since only its points make its hull.
#include "mesh/hulls.h"

#include "mesh/mass.h"
#include "mesh/order.h"
#include "mesh/quickhull.h"
#include "mesh/surface.h"

#include <string.h>

// Hulls that hold this many times the volume are good enough.
#define HULLS_CLOSE_ENOUGH 1.12
// More hulls are only worth their cost to the physics engine if they shrink the total to this.
#define HULLS_WORTHWHILE 0.97
// Halving a ring gains nothing until the halves are split again, so even splits get this favour.
#define HULLS_BALANCE 0.05
#define HULLS_SAMPLES 48 // triangles of a part whose depth is measured
#define HULLS_FACE_CUTS 2
#define HULLS_MOST_CUTS (HULLS_FACE_CUTS + 2)
// The cosine between two triangles that suggest the same cut.
#define HULLS_SAME_FACE 0.95
// A cut along a triangle passes this share of the size in front of it, so the face stays whole.
#define HULLS_CLEARANCE 1e-4
#define HULLS_UNMEASURED (-1.0)

// The triangles within some planes.
typedef struct hulls_part {
    POOL_LIST(heft_vec3) points;
    heft_index_list indices;
    heft_halfspace walls[HEFT_MAX_HULLS];
    uint32_t wall_count;
    heft_quickhull hull;
    double air; // an estimate of the hull's empty volume; 0 once it cannot be split
    heft_halfspace cuts[HULLS_MOST_CUTS];
    uint32_t cut_count;
} hulls_part;

// The best hulls so far.
typedef struct hulls_set {
    uint32_t count;
    uint32_t point_counts[HEFT_MAX_HULLS];
    heft_vec3 points[HEFT_MAX_HULLS][HEFT_MAX_HULL_POINTS];
    double volume; // of all of them
} hulls_set;

struct heft_hull_fitter {
    heft_pool *pool;
    heft_surface surface;
    double clearance;
    heft_quickhull_scratch scratch;
    heft_index_list numbers;
    POOL_LIST(double) heights;
    hulls_part storage[HEFT_MAX_HULLS + 3];
    // The parts in use, then the best two halves so far, then the two on trial.
    hulls_part *parts[HEFT_MAX_HULLS + 3];
    uint32_t count;
};

heft_hull_fitter *heft_hull_fitter_make(heft_pool *pool) {
    heft_hull_fitter *fitter = POOL_TAKE_ZEROED(pool, heft_hull_fitter, 1);
    for (uint32_t i = 0; fitter && i < HEFT_MAX_HULLS + 3; i++) {
        fitter->pool = pool;
        fitter->parts[i] = &fitter->storage[i];
    }
    return fitter;
}

static bool hulls_open(heft_hull_fitter *fitter, hulls_part *part, size_t points, size_t indices) {
    part->points.count = part->indices.count = part->wall_count = 0;
    return POOL_RESERVE(fitter->pool, part->points, points) &&
           POOL_RESERVE(fitter->pool, part->indices, indices);
}

static bool hulls_wrap(heft_hull_fitter *fitter, hulls_part *part) {
    return heft_quickhull_build(&part->hull, &fitter->scratch, fitter->pool, part->points.items,
                                part->points.count);
}

// Makes the whole surface the first part, with each position once.
static bool hulls_take_surface(heft_hull_fitter *fitter) {
    const heft_surface *surface = &fitter->surface;
    hulls_part *part = fitter->parts[0];
    const uint32_t corners = 3 * surface->triangle_count;
    const uint32_t size = order_table_size(corners / 2 + 1); // above `corners`, so never full
    if (!hulls_open(fitter, part, corners, corners) ||
        !POOL_RESERVE(fitter->pool, fitter->numbers, size)) {
        return false;
    }
    uint32_t *table = memset(fitter->numbers.items, POOL_NONE_BYTE, size * sizeof *table);
    heft_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < corners; i++) {
        const heft_vec3 position = surface->vertices[surface->indices[i]].position;
        uint32_t place = order_hash_position(position) & (size - 1);
        while (table[place] != POOL_NONE &&
               !order_same_position(part->points.items[table[place]], position)) {
            place = (place + 1) & (size - 1);
        }
        if (table[place] == POOL_NONE) {
            table[place] = part->points.count;
            POOL_PUSH(part->points) = position;
            bounds = bounds_add(bounds, position);
        }
        POOL_PUSH(part->indices) = table[place];
    }
    fitter->clearance = HULLS_CLEARANCE * bounds_size(bounds) + bounds_precision(bounds);
    fitter->count = 1;
    return hulls_wrap(fitter, part);
}

// How far a ray from inside the hull goes before it leaves. `way` has length 1.
static double hulls_depth(const heft_quickhull *hull, dvec from, dvec way) {
    double room = 1.0;
    double slope = 0.0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const double face_slope = dvec_dot(hull->faces[i].normal, way);
        const double face_room = hull->faces[i].offset - dvec_dot(hull->faces[i].normal, from);
        if (face_slope > 0.0 && face_room * slope < room * face_slope) {
            room = face_room;
            slope = face_slope;
        }
    }
    return slope > 0.0 ? dvec_max(room / slope, 0.0) : 0.0;
}

// A triangle that stands for `area` of its part.
typedef struct hulls_sample {
    dvec centre, normal;
    double area, air;
} hulls_sample;

static dvec hulls_normal(const hulls_part *part, const uint32_t corners[3]) {
    const heft_vec3 *points = part->points.items;
    return dvec_triangle_normal(points[corners[0]], points[corners[1]], points[corners[2]]);
}

// Takes a triangle each time that another equal share of the area has gone by.
static uint32_t hulls_take_samples(const hulls_part *part, hulls_sample samples[HULLS_SAMPLES]) {
    double total = 0.0;
    for (uint32_t i = 0; i < part->indices.count; i += 3) {
        total += dvec_length(hulls_normal(part, part->indices.items + i));
    }
    uint32_t count = 0;
    double area = 0.0;
    for (uint32_t i = 0; i < part->indices.count && count < HULLS_SAMPLES; i += 3) {
        const uint32_t *corners = part->indices.items + i;
        const dvec normal = hulls_normal(part, corners);
        area += dvec_length(normal);
        if (area * HULLS_SAMPLES > total) {
            hulls_sample *sample = &samples[count++];
            *sample = (hulls_sample){.normal = dvec_unit(normal), .area = area};
            for (int k = 0; k < 3; k++) {
                sample->centre = dvec_add_scaled(
                    sample->centre, dvec_from(part->points.items[corners[k]]), 1.0 / 3.0);
            }
            sample->air = area * hulls_depth(&part->hull, sample->centre, sample->normal);
            area = 0.0;
        }
    }
    return count;
}

// Proposes the two longest principal axes as normals, through the middle of the air.
static void hulls_propose_axes(hulls_part *part, const hulls_sample *samples, uint32_t count) {
    dvec hollow = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        hollow = dvec_add_scaled(hollow, samples[i].centre, samples[i].air / part->air);
    }
    const heft_quickhull *hull = &part->hull;
    dvec mean = {0, 0, 0};
    for (uint32_t i = 0; i < hull->point_count; i++) {
        mean = dvec_add_scaled(mean, dvec_from(hull->points[i]), 1.0 / hull->point_count);
    }
    heft_covariance spread = {0};
    for (uint32_t i = 0; i < hull->point_count; i++) {
        covariance_add(&spread, dvec_subtract(dvec_from(hull->points[i]), mean), 1.0);
    }
    dvec axes[3];
    heft_covariance_axes(&spread, axes);
    int thinnest = 0;
    for (int i = 1; i < 3; i++) {
        if (dvec_dot(axes[i], covariance_apply(&spread, axes[i])) <
            dvec_dot(axes[thinnest], covariance_apply(&spread, axes[thinnest]))) {
            thinnest = i;
        }
    }
    for (int i = 1; i < 3; i++) {
        const dvec axis = axes[(thinnest + i) % 3];
        part->cuts[part->cut_count++] = (heft_halfspace){axis, dvec_dot(axis, hollow)};
    }
}

// Measures a part's air, and proposes its cuts.
static void hulls_survey(const heft_hull_fitter *fitter, hulls_part *part) {
    hulls_sample samples[HULLS_SAMPLES];
    const uint32_t count = hulls_take_samples(part, samples);
    part->air = 0.0;
    part->cut_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        part->air += samples[i].air;
    }
    if (part->air == 0.0) {
        return;
    }
    hulls_propose_axes(part, samples, count);
    for (int cut = 0; cut < HULLS_FACE_CUTS; cut++) {
        hulls_sample deepest = {.air = 0.0};
        for (uint32_t i = 0; i < count; i++) {
            deepest = samples[i].air > deepest.air ? samples[i] : deepest;
        }
        if (deepest.air == 0.0) {
            return;
        }
        part->cuts[part->cut_count++] = (heft_halfspace){
            deepest.normal, dvec_dot(deepest.normal, deepest.centre) + fitter->clearance};
        for (uint32_t i = 0; i < count; i++) {
            if (dvec_dot(samples[i].normal, deepest.normal) > HULLS_SAME_FACE) {
                samples[i].air = 0.0;
            }
        }
    }
}

static void hulls_add_triangle(hulls_part *part, uint32_t a, uint32_t b, uint32_t c) {
    POOL_PUSH(part->indices) = a;
    POOL_PUSH(part->indices) = b;
    POOL_PUSH(part->indices) = c;
}

// Hands a triangle to its side, or its tip to one side and its base to the other.
static void hulls_clip_triangle(const heft_hull_fitter *fitter, const hulls_part *part,
                                const uint32_t corners[3], hulls_part *const halves[2]) {
    const double *heights = fitter->heights.items;
    const uint32_t *numbers = fitter->numbers.items;
    const bool above[3] = {heights[corners[0]] > 0.0, heights[corners[1]] > 0.0,
                           heights[corners[2]] > 0.0};
    if (above[0] == above[1] && above[1] == above[2]) {
        hulls_add_triangle(halves[above[0]], numbers[corners[0]], numbers[corners[1]],
                           numbers[corners[2]]);
        return;
    }
    const int lone = above[1] == above[2] ? 0 : 1 + (above[0] == above[1]);
    const uint32_t tip = corners[lone];
    const uint32_t base[2] = {corners[(lone + 1) % 3], corners[(lone + 2) % 3]};
    hulls_part *tip_side = halves[above[lone]];
    hulls_part *base_side = halves[!above[lone]];
    const uint32_t t = tip_side->points.count;
    const uint32_t b = base_side->points.count;
    for (int i = 0; i < 2; i++) {
        const heft_vec3 crossing = dvec_round(
            dvec_lerp(dvec_from(part->points.items[tip]), dvec_from(part->points.items[base[i]]),
                      heights[tip] / (heights[tip] - heights[base[i]])));
        POOL_PUSH(tip_side->points) = crossing;
        POOL_PUSH(base_side->points) = crossing;
    }
    hulls_add_triangle(tip_side, numbers[tip], t, t + 1);
    hulls_add_triangle(base_side, b, numbers[base[0]], numbers[base[1]]);
    hulls_add_triangle(base_side, b, numbers[base[1]], b + 1);
}

// Where the cut meets two walls inside the material, both halves have a corner on no triangle.
static void hulls_add_inner_corner(const heft_hull_fitter *fitter, const hulls_part *part,
                                   const heft_halfspace *const planes[3],
                                   hulls_part *const halves[2]) {
    dvec corner = {0, 0, 0};
    const double determinant =
        dvec_dot(planes[0]->normal, dvec_cross(planes[1]->normal, planes[2]->normal));
    if (fabs(determinant) < HULLS_CLEARANCE) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        const dvec edge = dvec_cross(planes[(i + 1) % 3]->normal, planes[(i + 2) % 3]->normal);
        corner = dvec_add_scaled(corner, edge, planes[i]->offset / determinant);
    }
    for (uint32_t i = 0; i < part->wall_count; i++) {
        if (dvec_dot(part->walls[i].normal, corner) > part->walls[i].offset + fitter->clearance) {
            return;
        }
    }
    if (heft_surface_winding(&fitter->surface, dvec_round(corner)) != 0) {
        POOL_PUSH(halves[0]->points) = dvec_round(corner);
        POOL_PUSH(halves[1]->points) = dvec_round(corner);
    }
}

static bool hulls_clip(heft_hull_fitter *fitter, const hulls_part *part, const heft_halfspace *cut,
                       hulls_part *const halves[2]) {
    const size_t most_points =
        (size_t)part->points.count + part->indices.count + HEFT_MAX_HULLS * HEFT_MAX_HULLS;
    if (!POOL_RESERVE(fitter->pool, fitter->numbers, part->points.count) ||
        !POOL_RESERVE(fitter->pool, fitter->heights, part->points.count) ||
        !hulls_open(fitter, halves[0], most_points, 2 * (size_t)part->indices.count) ||
        !hulls_open(fitter, halves[1], most_points, 2 * (size_t)part->indices.count)) {
        return false;
    }
    for (uint32_t i = 0; i < part->points.count; i++) {
        const double height = dvec_dot(cut->normal, dvec_from(part->points.items[i])) - cut->offset;
        hulls_part *half = halves[height > 0.0];
        fitter->heights.items[i] = height;
        fitter->numbers.items[i] = half->points.count;
        POOL_PUSH(half->points) = part->points.items[i];
    }
    for (uint32_t i = 0; i < part->indices.count; i += 3) {
        hulls_clip_triangle(fitter, part, part->indices.items + i, halves);
    }
    for (uint32_t a = 0; a < part->wall_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            const heft_halfspace *const planes[3] = {cut, &part->walls[a], &part->walls[b]};
            hulls_add_inner_corner(fitter, part, planes, halves);
        }
    }
    for (int side = 0; side < 2; side++) {
        const double sign = side == 0 ? 1.0 : -1.0;
        memcpy(halves[side]->walls, part->walls, sizeof part->walls);
        halves[side]->walls[part->wall_count] =
            (heft_halfspace){dvec_scale(cut->normal, sign), sign * cut->offset};
        halves[side]->wall_count = part->wall_count + 1;
    }
    return hulls_wrap(fitter, halves[0]) && hulls_wrap(fitter, halves[1]);
}

static void hulls_swap(hulls_part **a, hulls_part **b) {
    hulls_part *kept = *a;
    *a = *b;
    *b = kept;
}

// Replaces a part by the halves of its best cut, or marks it as having none.
static bool hulls_split(heft_hull_fitter *fitter, uint32_t index) {
    hulls_part *part = fitter->parts[index];
    hulls_part **best = fitter->parts + fitter->count;
    hulls_part **trial = best + 2;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < part->cut_count; i++) {
        if (!hulls_clip(fitter, part, &part->cuts[i], trial)) {
            return false;
        }
        const double a = trial[0]->hull.volume;
        const double b = trial[1]->hull.volume;
        const double cost = a + b + HULLS_BALANCE * fabs(a - b);
        if (a > 0.0 && b > 0.0 && cost < least) {
            least = cost;
            hulls_swap(&best[0], &trial[0]);
            hulls_swap(&best[1], &trial[1]);
        }
    }
    part->air = 0.0;
    if (least < DBL_MAX) {
        best[0]->air = best[1]->air = HULLS_UNMEASURED;
        hulls_swap(&fitter->parts[index], &best[1]);
        fitter->count++;
    }
    return true;
}

// The part with the most air, or POOL_NONE. A part is only measured once that is asked.
static uint32_t hulls_airiest(const heft_hull_fitter *fitter) {
    uint32_t airiest = POOL_NONE;
    double most = 0.0;
    for (uint32_t i = 0; i < fitter->count; i++) {
        hulls_part *part = fitter->parts[i];
        if (part->air == HULLS_UNMEASURED) {
            hulls_survey(fitter, part);
        }
        airiest = part->air > most ? i : airiest;
        most = dvec_max(part->air, most);
    }
    return airiest;
}

static double hulls_volume(const heft_hull_fitter *fitter) {
    double volume = 0.0;
    for (uint32_t i = 0; i < fitter->count; i++) {
        volume += fitter->parts[i]->hull.volume;
    }
    return volume;
}

static void hulls_record(const heft_hull_fitter *fitter, hulls_set *set) {
    set->volume = hulls_volume(fitter);
    set->count = fitter->count;
    for (uint32_t i = 0; i < set->count; i++) {
        // Points that lie in a plane have no hull, and the first few stand in for it.
        const hulls_part *part = fitter->parts[i];
        const bool flat = part->hull.point_count == 0;
        const uint32_t count = flat ? part->points.count : part->hull.point_count;
        set->point_counts[i] = count < HEFT_MAX_HULL_POINTS ? count : HEFT_MAX_HULL_POINTS;
        memcpy(set->points[i], flat ? part->points.items : part->hull.points,
               set->point_counts[i] * sizeof **set->points);
    }
}

static bool hulls_refine(heft_hull_fitter *fitter, double volume, uint32_t most, hulls_set *set) {
    fitter->parts[0]->air = HULLS_UNMEASURED;
    while (fitter->count < most && fitter->count < HEFT_MAX_HULLS &&
           set->volume > HULLS_CLOSE_ENOUGH * volume) {
        const uint32_t airiest = hulls_airiest(fitter);
        if (airiest == POOL_NONE) {
            break;
        }
        if (!hulls_split(fitter, airiest)) {
            return false;
        }
        if (hulls_volume(fitter) < HULLS_WORTHWHILE * set->volume) {
            hulls_record(fitter, set);
        }
    }
    return true;
}

// Copies the hulls into one block, as a piece lists them. Null when memory runs out.
static heft_convex *hulls_keep(const hulls_set *set, heft_pool *pool) {
    size_t size = set->count * sizeof(heft_convex);
    for (uint32_t i = 0; i < set->count; i++) {
        size += set->point_counts[i] * sizeof(heft_vec3);
    }
    heft_convex *kept = heft_pool_take(pool, 1, size);
    if (!kept) {
        return NULL;
    }
    heft_vec3 *points = (heft_vec3 *)(kept + set->count);
    for (uint32_t i = 0; i < set->count; i++) {
        memcpy(points, set->points[i], set->point_counts[i] * sizeof *points);
        kept[i] = (heft_convex){points, set->point_counts[i]};
        points += set->point_counts[i];
    }
    return kept;
}

bool heft_hulls_fit(heft_hull_fitter *fitter, heft_piece *piece, uint32_t most,
                    heft_pool *lasting) {
    fitter->surface = (heft_surface){.vertices = piece->vertices,
                                     .indices = piece->indices,
                                     .triangle_count = piece->triangle_count};
    if (!hulls_take_surface(fitter)) {
        return false;
    }
    hulls_set set;
    hulls_record(fitter, &set);
    const heft_convex *whole = hulls_keep(&set, lasting);
    if (!whole || !hulls_refine(fitter, piece->volume, most, &set)) {
        return false;
    }
    piece->hull = whole->points;
    piece->hull_count = whole->point_count;
    piece->colliders = set.count > 1 ? hulls_keep(&set, lasting) : whole;
    piece->collider_count = set.count;
    return piece->colliders != NULL;
}
