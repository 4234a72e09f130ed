// Hollows a solid out, by lining each thick part with a copy of its surface one wall further in.
//
// A point of the lining lies where its triangles' planes meet once they have all moved inward. A
// bevel narrower than the wall would turn inside out on the way, so an edge that would reverse is
// collapsed and the planes round both its ends decide. Where a part is thin, such as a handle, the
// lining stops short of its middle. A lining that still crosses the surface is tried thinner.
#include "mesh/draft.h"
#include "mesh/mass.h"
#include "mesh/surface.h"

// A part is hollowed when its volume is more than its area times this many walls. For a cube, that
// is when it is over five walls wide.
#define HOLLOW_LEAST_BULK 0.85
// The lining goes at most this share of the way to the far side.
#define HOLLOW_MOST_OF_GAP 0.4
// At a sharp corner, it moves at most this many walls.
#define HOLLOW_SHARPEST 2.5
// Holds a point back along the directions that its planes say little about.
#define HOLLOW_DAMPING 0.01
#define HOLLOW_COLLAPSE_ROUNDS 8
#define HOLLOW_MOST_TRIES 4
// A lining that comes within this share of a wall of the surface touches it.
#define HOLLOW_LEAST_WALL 0.002

// The least-squares problem of a set of points that move as one.
typedef struct hollow_fit {
    heft_covariance planes;
    dvec pull, mean;
    double weight;
    uint32_t count;
} hollow_fit;

// One part, with its points numbered from 0.
typedef struct hollow_work {
    heft_draft *draft;
    uint32_t *numbers;         // by point of the draft: its number here, or POOL_NONE
    uint32_t *backs;           // by vertex of the draft: its copy for the lining
    const heft_keyed *members; // its triangles
    uint32_t point_count, triangle_count;
    uint32_t *indices, *lining_indices;
    heft_vertex *outside, *inside; // by point; `outside` has the mean normal
    float *gaps;                   // by point: how far it is to the far side
    uint32_t *sets;                // by point
    hollow_fit *fits;              // by a set's root
    heft_surface surface;
} hollow_work;

static dvec hollow_normal(const heft_vertex *points, const uint32_t corners[3]) {
    return dvec_triangle_normal(points[corners[0]].position, points[corners[1]].position,
                                points[corners[2]].position);
}

static void hollow_gather(hollow_work *work) {
    const heft_draft *draft = work->draft;
    work->point_count = 0;
    for (uint32_t i = 0; i < 3 * work->triangle_count; i++) {
        const uint32_t half = 4 * work->members[i / 3].index + i % 3;
        uint32_t *number = &work->numbers[draft_point(draft, half)];
        if (*number == POOL_NONE) {
            *number = work->point_count++;
            work->outside[*number] = (heft_vertex){.position = draft_position(draft, half)};
        }
        heft_vec3 *normal = &work->outside[*number].normal;
        *normal = heft_add_scaled(*normal, dvec_round(dvec_unit(draft_normal(draft, half / 4))),
                                  (float)draft_angle(draft, half));
        work->indices[i] = *number;
    }
    for (uint32_t i = 0; i < 3 * work->triangle_count; i++) {
        work->numbers[draft_point(draft, 4 * work->members[i / 3].index + i % 3)] = POOL_NONE;
    }
    work->surface = (heft_surface){.vertices = work->outside,
                                   .indices = work->indices,
                                   .triangle_count = work->triangle_count};
}

static double hollow_volume(const heft_surface *surface, double *area) {
    const heft_vec3 origin = surface->vertices[0].position;
    double volume = 0.0;
    *area = 0.0;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const dvec normal = hollow_normal(surface->vertices, surface->indices + 3 * i);
        volume += dvec_dot(normal, dvec_between(origin, surface_corner(surface, i, 0))) / 6.0;
        *area += 0.5 * dvec_length(normal);
    }
    return volume;
}

static void hollow_measure_gaps(hollow_work *work, double wall) {
    for (uint32_t i = 0; i < work->point_count; i++) {
        const dvec inward = dvec_scale(dvec_unit(dvec_from(work->outside[i].normal)), -1.0);
        const dvec from =
            dvec_add_scaled(dvec_from(work->outside[i].position), inward, HOLLOW_LEAST_WALL * wall);
        work->gaps[i] = (float)heft_surface_ray(&work->surface, from, inward,
                                                HOLLOW_SHARPEST * wall / HOLLOW_MOST_OF_GAP);
    }
}

// Sums the moved planes round each set, about the set's mean. A collapsed triangle has no say.
static void hollow_sum_planes(hollow_work *work, double wall) {
    for (uint32_t i = 0; i < work->point_count; i++) {
        work->sets[i] = sets_root(work->sets, i);
        work->fits[i] = (hollow_fit){0};
        hollow_fit *fit = &work->fits[work->sets[i]];
        fit->mean = dvec_lerp(fit->mean, dvec_from(work->outside[i].position), 1.0 / ++fit->count);
    }
    for (uint32_t i = 0; i < 3 * work->triangle_count; i += 3) {
        const uint32_t *corners = work->indices + i;
        const heft_triangle merged = {
            .points = {work->sets[corners[0]], work->sets[corners[1]], work->sets[corners[2]]}};
        const dvec normal = dvec_unit(hollow_normal(work->outside, corners));
        for (int k = 0; k < 3 && !draft_is_collapsed(&merged); k++) {
            hollow_fit *fit = &work->fits[merged.points[k]];
            const dvec offset =
                dvec_subtract(dvec_from(work->outside[corners[k]].position), fit->mean);
            const double depth = dvec_min(wall, HOLLOW_MOST_OF_GAP * work->gaps[corners[k]]);
            covariance_add(&fit->planes, normal, 1.0);
            fit->pull = dvec_add_scaled(fit->pull, normal, dvec_dot(normal, offset) - depth);
            fit->weight += 1.0;
        }
    }
}

// The damped least-squares shift, by Cramer's rule.
static dvec hollow_solve(const hollow_fit *fit, dvec pull) {
    const heft_covariance *m = &fit->planes;
    const double damping = HOLLOW_DAMPING * dvec_max(fit->weight, 1.0);
    const dvec x = {m->xx + damping, m->xy, m->xz};
    const dvec y = {m->xy, m->yy + damping, m->yz};
    const dvec z = {m->xz, m->yz, m->zz + damping};
    const dvec yz = dvec_cross(y, z);
    const dvec shift = {dvec_dot(pull, yz), dvec_dot(pull, dvec_cross(z, x)),
                        dvec_dot(pull, dvec_cross(x, y))};
    return dvec_scale(shift, 1.0 / dvec_dot(x, yz));
}

static void hollow_place(hollow_work *work, double wall) {
    hollow_sum_planes(work, wall);
    for (uint32_t i = 0; i < work->point_count; i++) {
        if (work->sets[i] != i) {
            work->inside[i] = work->inside[work->sets[i]];
            continue;
        }
        // A second pass wins back what the damping took from the well-founded directions.
        const hollow_fit *fit = &work->fits[i];
        dvec shift = hollow_solve(fit, fit->pull);
        const dvec rest = dvec_subtract(fit->pull, covariance_apply(&fit->planes, shift));
        shift = dvec_add(shift, hollow_solve(fit, rest));
        const double most = HOLLOW_SHARPEST * wall;
        shift = dvec_scale(shift, most / dvec_max(dvec_length(shift), most));
        work->inside[i] = (heft_vertex){.position = dvec_round(dvec_add(fit->mean, shift))};
    }
}

// Joins the ends of each edge that points backward in the lining. Returns whether any did.
static bool hollow_collapse(hollow_work *work) {
    bool joined = false;
    for (uint32_t i = 0; i < 3 * work->triangle_count; i++) {
        const uint32_t a = work->indices[i];
        const uint32_t b = work->indices[i % 3 == 2 ? i - 2 : i + 1];
        if (dvec_dot(dvec_between(work->outside[a].position, work->outside[b].position),
                     dvec_between(work->inside[a].position, work->inside[b].position)) < 0.0) {
            sets_join(work->sets, a, b);
            joined = true;
        }
    }
    return joined;
}

static heft_surface hollow_make_lining(hollow_work *work, double wall) {
    heft_sets_reset(work->sets, work->point_count);
    hollow_place(work, wall);
    for (int round = 0; round < HOLLOW_COLLAPSE_ROUNDS && hollow_collapse(work); round++) {
        hollow_place(work, wall);
    }
    heft_surface lining = {.vertices = work->inside, .indices = work->lining_indices};
    for (uint32_t i = 0; i < 3 * work->triangle_count; i += 3) {
        heft_triangle merged = {0};
        for (uint32_t k = 0; k < 3; k++) {
            merged.points[k] = work->sets[work->indices[i + k]];
            work->lining_indices[3 * lining.triangle_count + k] = merged.points[k];
        }
        lining.triangle_count += !draft_is_collapsed(&merged);
    }
    return lining;
}

// Adds the lining, facing the cavity, with the look of the triangles that it backs.
static bool hollow_add_lining(hollow_work *work) {
    heft_draft *draft = work->draft;
    if (!POOL_RESERVE(draft->pool, draft->points, work->point_count) ||
        !draft_reserve(draft, work->triangle_count, 3 * (size_t)work->triangle_count)) {
        return false;
    }
    const uint32_t first_point = draft->points.count;
    for (uint32_t i = 0; i < work->point_count; i++) {
        POOL_PUSH(draft->points) = work->inside[i].position;
    }
    for (uint32_t i = 0; i < work->triangle_count; i++) {
        const uint32_t front = work->members[i].index;
        heft_triangle back = {0};
        for (uint32_t k = 0; k < 3; k++) {
            back.points[2 - k] = first_point + work->sets[work->indices[3 * i + k]];
            back.vertices[2 - k] =
                draft_copy_reversed(draft, work->backs, draft_vertex(draft, 4 * front + k));
        }
        if (!draft_is_collapsed(&back)) {
            draft_add_triangle(draft, front, back);
        }
    }
    draft->repairs.hollowed_parts++;
    return true;
}

static bool hollow_part(hollow_work *work, double wall) {
    heft_pool *pool = work->draft->pool;
    hollow_gather(work);
    double area;
    const double volume = hollow_volume(&work->surface, &area);
    if (volume <= HOLLOW_LEAST_BULK * wall * area) {
        return true;
    }
    if (!heft_surface_index(&work->surface, pool)) {
        return false;
    }
    hollow_measure_gaps(work, wall);
    bool fits = false;
    for (int i = 0; i < HOLLOW_MOST_TRIES && !fits; i++) {
        heft_surface lining = hollow_make_lining(work, wall);
        if (!heft_surface_index(&lining, pool)) {
            return false;
        }
        const double cavity = hollow_volume(&lining, &area);
        fits = cavity > 0.0 && cavity < volume &&
               !heft_surfaces_touch(&work->surface, &lining, (float)(HOLLOW_LEAST_WALL * wall));
        heft_pool_drop(pool, lining.boxes);
        wall /= 2.0;
    }
    heft_pool_drop(pool, work->surface.boxes);
    return !fits || hollow_add_lining(work);
}

// Lists the triangles of the parts that have no cavity yet, part by part, and returns how many.
static uint32_t hollow_list_members(const heft_draft *draft, heft_keyed *members, bool *excluded) {
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        const draft_shell *shell = &draft->shells.items[i];
        excluded[i] |= shell->kind != DRAFT_SOLID;
        excluded[shell->body] |= shell->kind == DRAFT_CAVITY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        if (!excluded[draft->links.items[i].shell]) {
            members[count++] = (heft_keyed){draft->links.items[i].shell, i};
        }
    }
    heft_sort_keyed(members, count);
    return count;
}

bool heft_draft_hollow(heft_draft *draft, double wall) {
    heft_pool *pool = draft->pool;
    const size_t points = draft->points.count;
    const size_t triangles = draft->triangles.count;
    hollow_work work = {.draft = draft};
    work.numbers = POOL_TAKE_NONE(pool, uint32_t, points);
    work.backs = POOL_TAKE_NONE(pool, uint32_t, draft->vertices.count);
    work.indices = POOL_TAKE(pool, uint32_t, 3 * triangles);
    work.lining_indices = POOL_TAKE(pool, uint32_t, 3 * triangles);
    work.outside = POOL_TAKE(pool, heft_vertex, points);
    work.inside = POOL_TAKE(pool, heft_vertex, points);
    work.gaps = POOL_TAKE(pool, float, points);
    work.sets = POOL_TAKE(pool, uint32_t, points);
    work.fits = POOL_TAKE(pool, hollow_fit, points);
    heft_keyed *members = POOL_TAKE(pool, heft_keyed, 2 * triangles);
    bool *excluded = POOL_TAKE_ZEROED(pool, bool, draft->shells.count);
    if (pool->status != HEFT_OK) {
        return false;
    }
    const uint32_t count = hollow_list_members(draft, members, excluded);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && members[end].key == members[start].key) {
            end++;
        }
        work.members = members + start;
        work.triangle_count = end - start;
        if (!hollow_part(&work, wall)) {
            return false;
        }
    }
    return true;
}
