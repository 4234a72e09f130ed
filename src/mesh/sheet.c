// Closes a sheet by giving it a back and a rim.
#include "mesh/draft.h"

// A sheet's thickness is at most this share of its size, and at least this many gaps between
// floats.
#define SHEET_THICKEST 0.05
#define SHEET_THINNEST 8.0
// At a sharp fold, the back moves by at most the thickness over the root of this.
#define SHEET_SHARPEST 0.25
// A back that encloses less than this share of a flat sheet's volume is too deep for its curls.
#define SHEET_LEAST_FULLNESS 0.6
#define SHEET_MOST_TRIES 6

// A point of the sheet at hand.
typedef struct sheet_point {
    uint32_t copy; // the point a thickness away
    dvec normal;   // the sum of its triangles' normals, each times its angle there
    double angle;
} sheet_point;

typedef struct sheet_work {
    heft_draft *draft;
    sheet_point *points;
    uint32_t *backs; // by vertex: its copy for the back
} sheet_work;

// Copies each point of a sheet, `depth` along its normal; farther at a fold, to keep the thickness.
static void sheet_offset_points(sheet_work *work, const draft_shell *shell, double depth) {
    heft_draft *draft = work->draft;
    const uint32_t *members = draft->members.items + shell->first_member;
    const uint32_t corners = 3 * shell->member_count;
    for (uint32_t i = 0; i < corners; i++) {
        work->points[draft_point(draft, 4 * members[i / 3] + i % 3)] =
            (sheet_point){.copy = POOL_NONE};
    }
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t half = 4 * members[i / 3] + i % 3;
        sheet_point *point = &work->points[draft_point(draft, half)];
        const double angle = draft_angle(draft, half);
        point->normal =
            dvec_add_scaled(point->normal, dvec_unit(draft_normal(draft, half / 4)), angle);
        point->angle += angle;
    }
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t half = 4 * members[i / 3] + i % 3;
        sheet_point *point = &work->points[draft_point(draft, half)];
        if (point->copy == POOL_NONE) {
            const dvec mean =
                dvec_scale(point->normal, point->angle > 0.0 ? 1.0 / point->angle : 0.0);
            const double reach = depth / dvec_max(dvec_dot(mean, mean), SHEET_SHARPEST);
            const dvec position =
                dvec_add_scaled(dvec_from(draft_position(draft, half)), mean, reach);
            point->copy = draft->points.count;
            POOL_PUSH(draft->points) = dvec_round(position);
        }
    }
}

// The points of a corner of a sheet. Its front stays put, unless the other face of a two-sided
// sheet is behind it: then each face moves out, and they meet where they were.
static void sheet_layers(const sheet_work *work, uint32_t half, uint32_t *front, uint32_t *back) {
    const uint32_t point = draft_point(work->draft, half);
    const bool two_sided = work->draft->links.items[half / 4].two_sided;
    *front = two_sided ? work->points[point].copy : point;
    *back = two_sided ? point : work->points[point].copy;
}

static void sheet_add_rim(const sheet_work *work, uint32_t half) {
    heft_draft *draft = work->draft;
    const uint32_t ends[2] = {half, draft_next(half)};
    const dvec edge = dvec_between(draft_position(draft, ends[0]), draft_position(draft, ends[1]));
    const dvec outward = dvec_cross(edge, draft_normal(draft, half / 4));
    uint32_t p[4]; // the front and back at the start, then at the end
    uint32_t v[4];
    for (uint32_t i = 0; i < 4; i++) {
        v[i] = draft_copy_facing(draft, draft_vertex(draft, ends[i / 2]), outward);
    }
    sheet_layers(work, ends[0], &p[0], &p[1]);
    sheet_layers(work, ends[1], &p[2], &p[3]);
    draft_add_triangle(
        draft, half / 4,
        (heft_triangle){.points = {p[2], p[0], p[1]}, .vertices = {v[2], v[0], v[1]}});
    draft_add_triangle(
        draft, half / 4,
        (heft_triangle){.points = {p[2], p[1], p[3]}, .vertices = {v[2], v[1], v[3]}});
}

static void sheet_add_back(const sheet_work *work, uint32_t index) {
    heft_draft *draft = work->draft;
    heft_triangle front = draft->triangles.items[index];
    heft_triangle back = {0};
    for (uint32_t k = 0; k < 3; k++) {
        back.vertices[2 - k] = draft_copy_reversed(draft, work->backs, front.vertices[k]);
        sheet_layers(work, 4 * index + k, &front.points[k], &back.points[2 - k]);
    }
    draft->triangles.items[index] = front;
    draft_add_triangle(draft, index, back);
}

// The volume between a sheet and its copy, over what a flat sheet of its area would have.
static double sheet_fullness(const sheet_work *work, const draft_shell *shell, double depth) {
    const heft_draft *draft = work->draft;
    double volume = 0.0;
    for (uint32_t i = 0; i < shell->member_count; i++) {
        const uint32_t triangle = draft->members.items[shell->first_member + i];
        heft_vec3 copies[3];
        dvec shift = {0};
        for (uint32_t k = 0; k < 3; k++) {
            copies[k] =
                draft->points.items[work->points[draft_point(draft, 4 * triangle + k)].copy];
            shift =
                dvec_add(shift, dvec_between(draft_position(draft, 4 * triangle + k), copies[k]));
        }
        const dvec normal = dvec_add(draft_normal(draft, triangle),
                                     dvec_triangle_normal(copies[0], copies[1], copies[2]));
        volume += dvec_dot(normal, shift) / 12.0;
    }
    return volume / (depth * shell->area);
}

// Copies the points as deep as the sheet's curls allow. False when no depth down to `least` does.
static bool sheet_find_back(sheet_work *work, const draft_shell *shell, double depth,
                            double least) {
    const uint32_t point_count = work->draft->points.count;
    for (int i = 0; i < SHEET_MOST_TRIES && fabs(depth) >= least; i++) {
        sheet_offset_points(work, shell, depth);
        if (sheet_fullness(work, shell, depth) >= SHEET_LEAST_FULLNESS) {
            return true;
        }
        work->draft->points.count = point_count;
        depth /= 2.0;
    }
    return false;
}

static bool sheet_reserve(heft_draft *draft, size_t triangles, size_t rim_edges) {
    return POOL_RESERVE(draft->pool, draft->points, 3 * triangles) &&
           draft_reserve(draft, triangles + 2 * rim_edges, 3 * triangles + 4 * rim_edges);
}

// The last resort, for a sheet too crumpled to have a back: each triangle becomes a slab.
static bool sheet_thicken_each(sheet_work *work, const draft_shell *shell, double depth) {
    heft_draft *draft = work->draft;
    if (!sheet_reserve(draft, shell->member_count, 3 * (size_t)shell->member_count)) {
        return false;
    }
    for (uint32_t i = 0; i < shell->member_count; i++) {
        const uint32_t triangle = draft->members.items[shell->first_member + i];
        const dvec normal = dvec_unit(draft_normal(draft, triangle));
        for (uint32_t half = 4 * triangle; half < 4 * triangle + 3; half++) {
            const dvec position =
                dvec_add_scaled(dvec_from(draft_position(draft, half)), normal, depth);
            work->points[draft_point(draft, half)].copy = draft->points.count;
            POOL_PUSH(draft->points) = dvec_round(position);
        }
        for (uint32_t half = 4 * triangle; half < 4 * triangle + 3; half++) {
            sheet_add_rim(work, half);
        }
        sheet_add_back(work, triangle);
    }
    return true;
}

static bool sheet_thicken(sheet_work *work, const draft_shell *shell, double thickness) {
    heft_draft *draft = work->draft;
    const uint32_t *members = draft->members.items + shell->first_member;
    size_t rim_count = 0;
    for (uint32_t i = 0; i < shell->hole_count; i++) {
        rim_count += draft->holes.items[shell->first_hole + i].edge_count;
    }
    if (!sheet_reserve(draft, shell->member_count, rim_count)) {
        return false;
    }
    const double least = SHEET_THINNEST * bounds_precision(draft->bounds);
    const double full = dvec_min(thickness, SHEET_THICKEST * bounds_size(shell->bounds));
    const bool two_sided = draft->links.items[members[0]].two_sided;
    const double depth = two_sided ? dvec_max(0.5 * full, least) : -dvec_max(full, least);
    draft->repairs.thickened_sheets++;
    if (!sheet_find_back(work, shell, depth, least)) {
        return sheet_thicken_each(work, shell, depth);
    }
    for (size_t i = 0; i < rim_count; i++) {
        sheet_add_rim(work,
                      draft->rims.items[draft->holes.items[shell->first_hole].first_edge + i]);
    }
    for (uint32_t i = 0; i < shell->member_count; i++) {
        sheet_add_back(work, members[i]);
    }
    return true;
}

bool heft_draft_thicken_sheets(heft_draft *draft, double thickness) {
    sheet_work work = {.draft = draft};
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        if (draft->shells.items[i].kind != DRAFT_SHEET) {
            continue;
        }
        if (!work.backs) {
            work.points = POOL_TAKE(draft->pool, sheet_point, draft->points.count);
            work.backs = POOL_TAKE_NONE(draft->pool, uint32_t, draft->vertices.count);
        }
        if (!work.points || !work.backs ||
            !sheet_thicken(&work, &draft->shells.items[i], thickness)) {
            return false;
        }
    }
    return true;
}
