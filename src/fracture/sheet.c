// Closes a sheet by giving it a back and a rim.
#include "fracture/draft.h"

// A sheet's thickness is at most this share of its size, and at least this many gaps between
// floats.
#define SHEET_THICKEST 0.05
#define SHEET_THINNEST 8.0
// At a sharp fold, the back moves by at most the thickness over the root of this.
#define SHEET_SHARPEST 0.25

// A point of the sheet at hand.
typedef struct sheet_point {
    uint32_t shell;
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
static void sheet_offset_points(sheet_work *work, uint32_t shell, double depth) {
    heft_draft *draft = work->draft;
    const uint32_t *members = draft->members.items + draft->shells.items[shell].first_member;
    const uint32_t corners = 3 * draft->shells.items[shell].member_count;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t half = 4 * members[i / 3] + i % 3;
        sheet_point *point = &work->points[draft_point(draft, half)];
        if (point->shell != shell) {
            *point = (sheet_point){.shell = shell, .copy = POOL_NONE};
        }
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
        const uint32_t vertex = front.vertices[k];
        if (work->backs[vertex] == POOL_NONE) {
            work->backs[vertex] = draft_copy_vertex(
                draft, vertex, heft_scale(draft->vertices.items[vertex].normal, -1.0f));
        }
        back.vertices[2 - k] = work->backs[vertex];
        sheet_layers(work, 4 * index + k, &front.points[k], &back.points[2 - k]);
    }
    draft->triangles.items[index] = front;
    draft_add_triangle(draft, index, back);
}

static bool sheet_thicken(sheet_work *work, uint32_t index, double thickness) {
    heft_draft *draft = work->draft;
    const draft_shell *shell = &draft->shells.items[index];
    const uint32_t *members = draft->members.items + shell->first_member;
    const size_t count = shell->member_count;
    size_t rim_count = 0;
    for (uint32_t i = 0; i < shell->hole_count; i++) {
        rim_count += draft->holes.items[shell->first_hole + i].edge_count;
    }
    if (!POOL_RESERVE(draft->pool, draft->points, 3 * count) ||
        !heft_draft_reserve(draft, count + 2 * rim_count, 3 * count + 4 * rim_count)) {
        return false;
    }
    const double least = SHEET_THINNEST * bounds_precision(draft->bounds);
    const double depth = dvec_min(thickness, SHEET_THICKEST * bounds_size(shell->bounds));
    const bool two_sided = draft->links.items[members[0]].two_sided;
    sheet_offset_points(work, index,
                        two_sided ? dvec_max(0.5 * depth, least) : -dvec_max(depth, least));
    for (size_t i = 0; i < rim_count; i++) {
        sheet_add_rim(work,
                      draft->rims.items[draft->holes.items[shell->first_hole].first_edge + i]);
    }
    for (size_t i = 0; i < count; i++) {
        sheet_add_back(work, members[i]);
    }
    draft->repairs.thickened_sheets++;
    return true;
}

bool heft_draft_thicken_sheets(heft_draft *draft, double thickness) {
    sheet_work work = {.draft = draft};
    for (uint32_t i = 0; i < draft->shells.count; i++) {
        if (draft->shells.items[i].fate != DRAFT_SHEET) {
            continue;
        }
        if (!work.backs) {
            work.points = POOL_TAKE_NONE(draft->pool, sheet_point, draft->points.count);
            work.backs = POOL_TAKE_NONE(draft->pool, uint32_t, draft->vertices.count);
        }
        if (!work.points || !work.backs || !sheet_thicken(&work, i, thickness)) {
            return false;
        }
    }
    return true;
}
