// Finds the connected surfaces, winds each one way, and measures it and its holes.
#include "mesh/draft.h"

// A hole is flat when its rim keeps this near to a plane, as a share of the root of its area.
#define SHELLS_FLAT_HOLE 0.05

static void shells_swap(uint32_t *a, uint32_t *b) {
    const uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

static void shells_flip(heft_draft *draft, uint32_t index) {
    heft_triangle *triangle = &draft->triangles.items[index];
    draft_links *links = &draft->links.items[index];
    shells_swap(&triangle->points[1], &triangle->points[2]);
    shells_swap(&triangle->vertices[1], &triangle->vertices[2]);
    shells_swap(&triangle->edges[0], &triangle->edges[2]);
    shells_swap(&links->twins[0], &links->twins[2]);
    links->flipped = !links->flipped;
    for (uint32_t k = 0; k < 3; k++) {
        if (links->twins[k] != POOL_NONE) {
            *draft_twin(draft, links->twins[k]) = 4 * index + k;
        }
    }
}

static bool shells_agree(const heft_draft *draft, uint32_t half, uint32_t twin) {
    return draft_point(draft, half) != draft_point(draft, twin);
}

// Flips the triangles that twins lead to from `seed` until they agree with it, and marks them as
// shell 0. Where a surface has only one side, as a Moebius strip does, it is slit.
static void shells_wind_like(heft_draft *draft, uint32_t seed, uint32_t *queue) {
    draft_links *links = draft->links.items;
    uint32_t count = 0;
    queue[count++] = seed;
    links[seed].shell = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t half = 4 * queue[i]; half < 4 * queue[i] + 3; half++) {
            const uint32_t twin = *draft_twin(draft, half);
            if (twin != POOL_NONE && links[twin / 4].shell == POOL_NONE) {
                links[twin / 4].shell = 0;
                queue[count++] = twin / 4;
                if (!shells_agree(draft, half, twin)) {
                    shells_flip(draft, twin / 4);
                }
            } else if (twin != POOL_NONE && !shells_agree(draft, half, twin)) {
                *draft_twin(draft, half) = *draft_twin(draft, twin) = POOL_NONE;
            }
        }
    }
}

// Joins the sets of neighbouring triangles. Returns whether all of them agree.
static bool shells_connect(const heft_draft *draft, uint32_t *sets) {
    bool agreed = true;
    heft_sets_reset(sets, draft->triangles.count);
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        uint32_t root = i;
        for (uint32_t half = 4 * i; half < 4 * i + 3; half++) {
            const uint32_t twin = *draft_twin(draft, half);
            if (twin < half) {
                root = sets_absorb(sets, root, twin / 4);
                agreed &= shells_agree(draft, half, twin);
            }
        }
    }
    return agreed;
}

// The half-edge with no twin that leaves the end of `half`, round the same fan of triangles.
static uint32_t shells_next_on_rim(const heft_draft *draft, uint32_t half) {
    half = draft_next(half);
    while (*draft_twin(draft, half) != POOL_NONE) {
        half = draft_next(*draft_twin(draft, half));
    }
    return half;
}

// `traced` has a bit for each half-edge of each triangle.
static bool shells_trace_hole(heft_draft *draft, uint32_t start, uint8_t *traced) {
    draft_hole hole = {.first_edge = draft->rims.count};
    const heft_vec3 origin = draft_position(draft, start);
    uint32_t half = start;
    do {
        if (!POOL_RESERVE(draft->pool, draft->rims, 1)) {
            return false;
        }
        POOL_PUSH(draft->rims) = half;
        traced[half / 4] = (uint8_t)(traced[half / 4] | 1u << half % 4);
        const heft_vec3 from = draft_position(draft, half);
        half = shells_next_on_rim(draft, half);
        hole.centre = dvec_add(hole.centre, dvec_from(from));
        hole.normal = dvec_add_scaled(
            hole.normal, dvec_triangle_normal(origin, draft_position(draft, half), from), 0.5);
        hole.edge_count++;
    } while (half != start);
    hole.centre = dvec_scale(hole.centre, 1.0 / hole.edge_count);
    if (!POOL_RESERVE(draft->pool, draft->holes, 1)) {
        return false;
    }
    POOL_PUSH(draft->holes) = hole;
    return true;
}

static bool shells_trace_holes(heft_draft *draft, draft_shell *shell, uint8_t *traced) {
    shell->first_hole = draft->holes.count;
    for (uint32_t i = 0; i < shell->member_count; i++) {
        const uint32_t triangle = draft->members.items[shell->first_member + i];
        for (uint32_t k = 0; k < 3; k++) {
            if (draft->links.items[triangle].twins[k] == POOL_NONE &&
                !(traced[triangle] >> k & 1) &&
                !shells_trace_hole(draft, 4 * triangle + k, traced)) {
                return false;
            }
        }
    }
    shell->hole_count = draft->holes.count - shell->first_hole;
    return true;
}

static void shells_add_cone(draft_shell *shell, dvec normal, dvec offset) {
    const double volume = dvec_dot(normal, offset) / 3.0;
    shell->volume += volume;
    shell->sweep += fabs(volume);
}

static void shells_measure_hole(const heft_draft *draft, draft_shell *shell, draft_hole *hole,
                                dvec origin) {
    const double area = dvec_length(hole->normal);
    const dvec normal = dvec_unit(hole->normal);
    double height = 0.0;
    double length = 0.0;
    double slant = 0.0;
    for (uint32_t i = 0; i < hole->edge_count; i++) {
        const uint32_t half = draft->rims.items[hole->first_edge + i];
        const heft_vec3 from = draft_position(draft, half);
        const double edge =
            dvec_length(dvec_between(from, draft_position(draft, draft_next(half))));
        height =
            dvec_max(height, fabs(dvec_dot(normal, dvec_subtract(dvec_from(from), hole->centre))));
        length += edge;
        slant += edge * fabs(dvec_dot(normal, dvec_unit(draft_normal(draft, half / 4))));
    }
    hole->flat = height <= SHELLS_FLAT_HOLE * sqrt(area);
    shell->hole_area += area;
    shell->flat_area += hole->flat ? area : 0.0;
    shell->slant += area > 0.0 ? (slant / length - shell->slant) * area / shell->hole_area : 0.0;
    shells_add_cone(shell, hole->normal, dvec_subtract(hole->centre, origin));
}

// Also marks the shell to flip when most of it has been flipped.
static void shells_measure(const heft_draft *draft, draft_shell *shell) {
    const uint32_t *members = draft->members.items + shell->first_member;
    draft_hole *holes = draft->holes.items + shell->first_hole;
    dvec origin = dvec_from(draft_position(draft, 4 * members[0]));
    for (uint32_t i = 0; i < shell->hole_count; i++) {
        origin = dvec_lerp(origin, holes[i].centre, 1.0 / (i + 1));
    }
    heft_bounds bounds = bounds_empty();
    double flipped_area = 0.0;
    shell->area = shell->volume = shell->sweep = 0.0;
    shell->hole_area = shell->flat_area = shell->slant = 0.0;
    for (uint32_t i = 0; i < shell->member_count; i++) {
        const heft_vec3 a = draft_position(draft, 4 * members[i]);
        const heft_vec3 b = draft_position(draft, 4 * members[i] + 1);
        const heft_vec3 c = draft_position(draft, 4 * members[i] + 2);
        const dvec normal = dvec_scale(dvec_triangle_normal(a, b, c), 0.5);
        const double area = dvec_length(normal);
        bounds = bounds_join(bounds, bounds_add(bounds_add((heft_bounds){a, a}, b), c));
        shell->area += area;
        flipped_area += draft->links.items[members[i]].flipped ? area : 0.0;
        shells_add_cone(shell, normal, dvec_subtract(dvec_from(a), origin));
    }
    shell->bounds = bounds;
    shell->flip = 2.0 * flipped_area > shell->area;
    for (uint32_t i = 0; i < shell->hole_count; i++) {
        shells_measure_hole(draft, shell, &holes[i], origin);
    }
}

static bool shells_measure_all(heft_draft *draft) {
    uint8_t *traced = POOL_TAKE_ZEROED(draft->pool, uint8_t, draft->triangles.count);
    draft->holes.count = draft->rims.count = 0;
    bool fine = traced && POOL_RESERVE(draft->pool, draft->holes, 1);
    for (uint32_t i = 0; fine && i < draft->shells.count; i++) {
        fine = shells_trace_holes(draft, &draft->shells.items[i], traced);
        if (fine) {
            shells_measure(draft, &draft->shells.items[i]);
        }
    }
    heft_pool_drop(draft->pool, traced);
    return fine;
}

bool heft_draft_flip_shells(heft_draft *draft) {
    bool turned = false;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        const draft_shell *shell = &draft->shells.items[i];
        for (uint32_t k = 0; shell->flip && k < shell->member_count; k++) {
            shells_flip(draft, draft->members.items[shell->first_member + k]);
        }
        turned |= shell->flip;
    }
    return !turned || shells_measure_all(draft);
}

static void shells_list_members(heft_draft *draft, const uint32_t *numbers) {
    draft_shell *shells = draft->shells.items;
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        shells[i] = (draft_shell){.body = i};
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        draft->links.items[i].shell = numbers[i];
        shells[numbers[i]].member_count++;
    }
    for (uint32_t i = 0, listed = 0; i < draft->shells.count; i++) {
        shells[i].first_member = listed;
        listed += shells[i].member_count;
        shells[i].member_count = 0;
    }
    for (uint32_t i = 0; i < draft->triangles.count; i++) {
        draft_shell *shell = &shells[numbers[i]];
        draft->members.items[shell->first_member + shell->member_count++] = i;
    }
}

bool heft_draft_find_shells(heft_draft *draft) {
    const uint32_t count = draft->triangles.count;
    uint32_t *sets = POOL_TAKE(draft->pool, uint32_t, count);
    if (!sets || !POOL_RESERVE(draft->pool, draft->members, count)) {
        return false;
    }
    // Only the first search can find neighbours that disagree, and then no triangle has a shell
    // yet.
    const bool agreed = shells_connect(draft, sets);
    for (uint32_t i = 0; !agreed && i < count; i++) {
        if (draft->links.items[i].shell == POOL_NONE) {
            shells_wind_like(draft, i, draft->members.items);
        }
    }
    const uint32_t shell_count = heft_sets_number(sets, count);
    draft->shells.count = 0;
    if (!POOL_RESERVE(draft->pool, draft->shells, shell_count)) {
        return false;
    }
    draft->shells.count = shell_count;
    shells_list_members(draft, sets);
    heft_pool_drop(draft->pool, sets);
    return shells_measure_all(draft) && heft_draft_flip_shells(draft);
}
