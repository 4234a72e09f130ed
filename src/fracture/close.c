// Closes the open shells: a solid by filling its holes, and a sheet by giving it a back and a rim.
#include "fracture/draft.h"
#include "fracture/polygon.h"

// Among this many holes of one shell, those that lie within another in its plane are left open in
// that one's filling, as at the end of a pipe.
#define CLOSE_MOST_NESTED 64u
// Such holes are this near to one plane: as a share of the root of the area, and as a cosine.
#define CLOSE_SAME_PLANE 0.01
#define CLOSE_OPPOSITE (-0.99)
// A sheet's thickness is at most this share of its size, and at least this many gaps between
// floats.
#define CLOSE_THICKEST 0.05
#define CLOSE_THINNEST 8.0
// At a sharp fold, the back moves by at most the thickness over the root of this.
#define CLOSE_SHARPEST 0.25

// A point of the sheet at hand.
typedef struct close_point {
    uint32_t shell;
    uint32_t copy; // the point a thickness away
    dvec normal;   // the sum of its triangles' normals, each times its angle there
    double angle;
} close_point;

typedef struct close_work {
    heft_draft *draft;
    heft_polygon polygon;
    heft_index_list halves; // the rim edge at each corner of the polygon
    close_point *points;
    uint32_t *backs; // by vertex: its copy for the back of a sheet
} close_work;

static bool close_reserve(heft_draft *draft, size_t triangles, size_t vertices) {
    draft->edges_numbered = false;
    return POOL_RESERVE(draft->pool, draft->triangles, triangles) &&
           POOL_RESERVE(draft->pool, draft->links, triangles) &&
           heft_draft_reserve_vertices(draft, vertices);
}

// Adds a triangle to the shell of `model`, with its material.
static void close_add_triangle(heft_draft *draft, uint32_t model, heft_triangle triangle) {
    const draft_links links = draft->links.items[model];
    triangle.material = draft->triangles.items[model].material;
    POOL_PUSH(draft->triangles) = triangle;
    POOL_PUSH(draft->links) = links;
}

static uint32_t close_vertex(const heft_draft *draft, uint32_t half) {
    return draft->triangles.items[half / 4].vertices[half % 4];
}

static bool close_is_within(const heft_draft *draft, const draft_hole *outer,
                            const draft_hole *inner) {
    const double area = dvec_length(outer->normal);
    const double inner_area = dvec_length(inner->normal);
    const double height = dvec_dot(outer->normal, dvec_subtract(inner->centre, outer->centre));
    if (inner_area >= area || fabs(height) > CLOSE_SAME_PLANE * area * sqrt(area) ||
        dvec_dot(outer->normal, inner->normal) >= CLOSE_OPPOSITE * area * inner_area) {
        return false;
    }
    // Counts the outer rim's crossings of a ray from a point of the inner.
    const heft_vec3 from = draft_position(draft, draft->rims.items[inner->first_edge]);
    const dvec along = dvec_across(outer->normal);
    const dvec beside = dvec_cross(outer->normal, along);
    bool inside = false;
    for (uint32_t i = 0; i < outer->edge_count; i++) {
        const uint32_t half = draft->rims.items[outer->first_edge + i];
        const dvec a = dvec_between(from, draft_position(draft, half));
        const dvec b = dvec_between(from, draft_position(draft, draft_next(half)));
        const bool rising = dvec_dot(b, beside) > 0.0;
        inside ^= (dvec_dot(a, beside) > 0.0) != rising &&
                  (dvec_dot(dvec_cross(a, b), outer->normal) > 0.0) == rising;
    }
    return inside;
}

// A filling runs against its rim.
static void close_add_loop(close_work *work, const draft_hole *hole) {
    for (uint32_t i = hole->edge_count; i-- > 0;) {
        const uint32_t half = work->draft->rims.items[hole->first_edge + i];
        POOL_PUSH(work->halves) = half;
        polygon_add(&work->polygon, dvec_from(draft_position(work->draft, half)));
    }
    polygon_close_loop(&work->polygon);
}

// Fills a hole, less the `holes` whose `outers` entry is its own. It takes the texture and colour
// of one point of the rim: blending round the rim would smear an atlas across it.
static bool close_fill(close_work *work, const draft_hole *holes, const uint32_t *outers,
                       uint32_t count, uint32_t outer) {
    heft_draft *draft = work->draft;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += outers[i] == outer ? holes[i].edge_count : 0;
    }
    work->halves.count = 0;
    if (!heft_polygon_begin(&work->polygon, draft->pool, corners, holes[outer].normal,
                            bounds_precision(draft->bounds)) ||
        !POOL_RESERVE(draft->pool, work->halves, corners) ||
        !close_reserve(draft, 2 * (size_t)corners, corners)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (outers[i] == outer) {
            close_add_loop(work, &holes[i]);
        }
    }
    heft_polygon_triangulate(&work->polygon);
    const uint32_t model = draft->rims.items[holes[outer].first_edge];
    const uint32_t source = close_vertex(draft, model);
    const bool has_area = dvec_largest(holes[outer].normal) > 0.0;
    const heft_vec3 normal = has_area ? dvec_round(dvec_unit(holes[outer].normal))
                                      : draft->vertices.items[source].normal;
    const uint32_t first_vertex = draft->vertices.count;
    for (uint32_t i = 0; i < corners; i++) {
        draft_copy_vertex(draft, source, normal);
    }
    for (uint32_t i = 0; i < work->polygon.triangles.count; i += 3) {
        heft_triangle triangle = {0};
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t corner = work->polygon.triangles.items[i + k];
            triangle.points[k] = draft_point(draft, work->halves.items[corner]);
            triangle.vertices[k] = first_vertex + corner;
        }
        // A rim may pass a point twice.
        if (!draft_is_collapsed(&triangle)) {
            close_add_triangle(draft, model / 4, triangle);
        }
    }
    return true;
}

static bool close_fill_holes(close_work *work, const draft_hole *holes, uint32_t count) {
    uint32_t outers[CLOSE_MOST_NESTED];
    for (uint32_t i = 0; i < count; i++) {
        outers[i] = i;
        for (uint32_t k = 0; k < count; k++) {
            const bool wider = dvec_length(holes[k].normal) > dvec_length(holes[outers[i]].normal);
            outers[i] = wider && close_is_within(work->draft, &holes[k], &holes[i]) ? k : outers[i];
        }
    }
    // A hole within a hole within another is filled by itself.
    for (uint32_t i = 0; i < count; i++) {
        outers[i] = outers[outers[i]] == outers[i] ? outers[i] : i;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (outers[i] == i && !close_fill(work, holes, outers, count, i)) {
            return false;
        }
    }
    work->draft->repairs.filled_holes += count;
    return true;
}

static bool close_solid(close_work *work, const draft_shell *shell) {
    const draft_hole *holes = work->draft->holes.items + shell->first_hole;
    const uint32_t batch = shell->hole_count <= CLOSE_MOST_NESTED ? shell->hole_count : 1;
    for (uint32_t i = 0; i < shell->hole_count; i += batch) {
        if (!close_fill_holes(work, holes + i, batch)) {
            return false;
        }
    }
    return true;
}

// Copies each point of a sheet, `depth` along its normal; farther at a fold, to keep the thickness.
static void close_offset_points(close_work *work, uint32_t shell, double depth) {
    heft_draft *draft = work->draft;
    const uint32_t *members = draft->members.items + draft->shells.items[shell].first_member;
    const uint32_t corners = 3 * draft->shells.items[shell].member_count;
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t half = 4 * members[i / 3] + i % 3;
        close_point *point = &work->points[draft_point(draft, half)];
        if (point->shell != shell) {
            *point = (close_point){.shell = shell, .copy = POOL_NONE};
        }
        const double angle = draft_angle(draft, half);
        point->normal =
            dvec_add_scaled(point->normal, dvec_unit(draft_normal(draft, half / 4)), angle);
        point->angle += angle;
    }
    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t half = 4 * members[i / 3] + i % 3;
        close_point *point = &work->points[draft_point(draft, half)];
        if (point->copy == POOL_NONE) {
            const dvec mean =
                dvec_scale(point->normal, point->angle > 0.0 ? 1.0 / point->angle : 0.0);
            const double reach = depth / dvec_max(dvec_dot(mean, mean), CLOSE_SHARPEST);
            const dvec position =
                dvec_add_scaled(dvec_from(draft_position(draft, half)), mean, reach);
            point->copy = draft->points.count;
            POOL_PUSH(draft->points) = dvec_round(position);
        }
    }
}

// The points of a corner of a sheet. Its front stays put, unless the other face of a two-sided
// sheet is behind it: then each face moves out, and they meet where they were.
static void close_layers(const close_work *work, uint32_t half, uint32_t *front, uint32_t *back) {
    const uint32_t point = draft_point(work->draft, half);
    const bool two_sided = work->draft->links.items[half / 4].two_sided;
    *front = two_sided ? work->points[point].copy : point;
    *back = two_sided ? point : work->points[point].copy;
}

static void close_add_rim(const close_work *work, uint32_t half) {
    heft_draft *draft = work->draft;
    const uint32_t ends[2] = {half, draft_next(half)};
    const dvec edge = dvec_between(draft_position(draft, ends[0]), draft_position(draft, ends[1]));
    const dvec outward = dvec_unit(dvec_cross(edge, draft_normal(draft, half / 4)));
    uint32_t p[4]; // the front and back at the start, then at the end
    uint32_t v[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t source = close_vertex(draft, ends[i / 2]);
        const heft_vec3 normal = dvec_largest(outward) > 0.0 ? dvec_round(outward)
                                                             : draft->vertices.items[source].normal;
        v[i] = draft_copy_vertex(draft, source, normal);
    }
    close_layers(work, ends[0], &p[0], &p[1]);
    close_layers(work, ends[1], &p[2], &p[3]);
    close_add_triangle(
        draft, half / 4,
        (heft_triangle){.points = {p[2], p[0], p[1]}, .vertices = {v[2], v[0], v[1]}});
    close_add_triangle(
        draft, half / 4,
        (heft_triangle){.points = {p[2], p[1], p[3]}, .vertices = {v[2], v[1], v[3]}});
}

static void close_add_back(const close_work *work, uint32_t index) {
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
        close_layers(work, 4 * index + k, &front.points[k], &back.points[2 - k]);
    }
    draft->triangles.items[index] = front;
    close_add_triangle(draft, index, back);
}

static bool close_sheet(close_work *work, uint32_t index, double thickness) {
    heft_draft *draft = work->draft;
    const draft_shell *shell = &draft->shells.items[index];
    const uint32_t *members = draft->members.items + shell->first_member;
    const size_t count = shell->member_count;
    size_t rim_count = 0;
    for (uint32_t i = 0; i < shell->hole_count; i++) {
        rim_count += draft->holes.items[shell->first_hole + i].edge_count;
    }
    if (!POOL_RESERVE(draft->pool, draft->points, 3 * count) ||
        !close_reserve(draft, count + 2 * rim_count, 3 * count + 4 * rim_count)) {
        return false;
    }
    const double least = CLOSE_THINNEST * bounds_precision(draft->bounds);
    const double depth = dvec_min(thickness, CLOSE_THICKEST * bounds_size(shell->bounds));
    const bool two_sided = draft->links.items[members[0]].two_sided;
    close_offset_points(work, index,
                        two_sided ? dvec_max(0.5 * depth, least) : -dvec_max(depth, least));
    for (size_t i = 0; i < rim_count; i++) {
        close_add_rim(work,
                      draft->rims.items[draft->holes.items[shell->first_hole].first_edge + i]);
    }
    for (size_t i = 0; i < count; i++) {
        close_add_back(work, members[i]);
    }
    draft->repairs.thickened_sheets++;
    return true;
}

bool heft_draft_close(heft_draft *draft, double sheet_thickness) {
    close_work work = {.draft = draft};
    bool fine = true;
    for (uint32_t i = 0; fine && i < draft->shells.count; i++) {
        const draft_shell *shell = &draft->shells.items[i];
        if (shell->fate == DRAFT_SHEET && !work.backs) {
            work.points = POOL_TAKE_NONE(draft->pool, close_point, draft->points.count);
            work.backs = POOL_TAKE_NONE(draft->pool, uint32_t, draft->vertices.count);
        }
        if (shell->fate == DRAFT_SHEET) {
            fine = work.points && work.backs && close_sheet(&work, i, sheet_thickness);
        } else if (shell->fate == DRAFT_SOLID) {
            fine = close_solid(&work, shell);
        }
    }
    return fine;
}
