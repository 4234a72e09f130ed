#include "mesh/surface.h"

#define SURFACE_LEAF_TRIANGLES 4u
// Twice the depth of a tree over 2^32 triangles.
#define SURFACE_STACK 64

static heft_bounds surface_triangle_bounds(const heft_surface *surface, uint32_t triangle) {
    const heft_vec3 first = surface_corner(surface, triangle, 0);
    const heft_bounds two =
        bounds_add((heft_bounds){first, first}, surface_corner(surface, triangle, 1));
    return bounds_add(two, surface_corner(surface, triangle, 2));
}

static uint32_t surface_leaf_start(const heft_surface *surface, uint32_t box) {
    const uint32_t start = (box - surface->leaf_count) * SURFACE_LEAF_TRIANGLES;
    return start < surface->triangle_count ? start : surface->triangle_count;
}

bool heft_surface_index(heft_surface *surface, heft_pool *pool) {
    if (surface->boxes) {
        return true;
    }
    surface->leaf_count = 1;
    while (surface->leaf_count * SURFACE_LEAF_TRIANGLES < surface->triangle_count) {
        surface->leaf_count *= 2;
    }
    heft_bounds *boxes = POOL_TAKE(pool, heft_bounds, 2 * surface->leaf_count);
    if (!boxes) {
        return false;
    }
    for (uint32_t box = surface->leaf_count; box < 2 * surface->leaf_count; box++) {
        boxes[box] = bounds_empty();
        for (uint32_t i = surface_leaf_start(surface, box);
             i < surface_leaf_start(surface, box + 1); i++) {
            boxes[box] = bounds_join(boxes[box], surface_triangle_bounds(surface, i));
        }
    }
    for (uint32_t box = surface->leaf_count - 1; box > 0; box--) {
        boxes[box] = bounds_join(boxes[2 * box], boxes[2 * box + 1]);
    }
    surface->boxes = boxes;
    return true;
}

// +1 or -1 when an edge passes above the origin along x. Its reverse gives just the opposite, so a
// ray through an edge counts once.
static int32_t surface_passes_above(dvec a, dvec b) {
    if ((a.x > 0.0) == (b.x > 0.0)) {
        return 0;
    }
    const double turn = a.x * b.y - a.y * b.x;
    return a.x > 0.0 ? turn > 0.0 : -(turn < 0.0);
}

// +1 where a ray up the z axis leaves through a triangle, and -1 where it enters.
static int32_t surface_crossings(const heft_surface *surface, uint32_t first, uint32_t end,
                                 heft_vec3 point) {
    int32_t sum = 0;
    for (uint32_t i = first; i < end; i++) {
        const dvec a = dvec_between(point, surface_corner(surface, i, 0));
        const dvec b = dvec_between(point, surface_corner(surface, i, 1));
        const dvec c = dvec_between(point, surface_corner(surface, i, 2));
        const int32_t facing =
            surface_passes_above(a, b) + surface_passes_above(b, c) + surface_passes_above(c, a);
        if (facing != 0 && facing * dvec_dot(a, dvec_cross(b, c)) > 0.0) {
            sum += facing;
        }
    }
    return sum;
}

int32_t heft_surface_winding(const heft_surface *surface, heft_vec3 point) {
    if (!surface->boxes) {
        return surface_crossings(surface, 0, surface->triangle_count, point);
    }
    const heft_bounds ray = {point, {point.x, point.y, 0.5f * FLT_MAX}};
    uint32_t stack[SURFACE_STACK] = {1};
    int32_t sum = 0;
    for (int depth = 1; depth > 0;) {
        const uint32_t box = stack[--depth];
        if (!bounds_meet(&surface->boxes[box], &ray, 0.0f)) {
            continue;
        }
        if (box < surface->leaf_count) {
            stack[depth++] = 2 * box;
            stack[depth++] = 2 * box + 1;
        } else {
            sum += surface_crossings(surface, surface_leaf_start(surface, box),
                                     surface_leaf_start(surface, box + 1), point);
        }
    }
    return sum;
}

static bool surface_axis_parts(const dvec a[3], const dvec b[3], dvec axis, double gap) {
    const double a0 = dvec_dot(axis, a[0]);
    const double a1 = dvec_dot(axis, a[1]);
    const double a2 = dvec_dot(axis, a[2]);
    const double b0 = dvec_dot(axis, b[0]);
    const double b1 = dvec_dot(axis, b[1]);
    const double b2 = dvec_dot(axis, b[2]);
    const double apart = dvec_max(dvec_min(a0, dvec_min(a1, a2)) - dvec_max(b0, dvec_max(b1, b2)),
                                  dvec_min(b0, dvec_min(b1, b2)) - dvec_max(a0, dvec_max(a1, a2)));
    return apart > 0.0 && apart * apart > gap * gap * dvec_dot(axis, axis);
}

// Looks for an axis that parts two triangles: a normal, a pair of edges, or an edge in the plane.
static bool surface_triangles_touch(const dvec a[3], const dvec b[3], double gap) {
    dvec edges[2][3];
    for (int i = 0; i < 3; i++) {
        edges[0][i] = dvec_subtract(a[(i + 1) % 3], a[i]);
        edges[1][i] = dvec_subtract(b[(i + 1) % 3], b[i]);
    }
    const dvec normals[2] = {dvec_cross(edges[0][0], edges[0][1]),
                             dvec_cross(edges[1][0], edges[1][1])};
    bool parted =
        surface_axis_parts(a, b, normals[0], gap) || surface_axis_parts(a, b, normals[1], gap);
    for (int i = 0; i < 9 && !parted; i++) {
        parted = surface_axis_parts(a, b, dvec_cross(edges[0][i / 3], edges[1][i % 3]), gap);
    }
    for (int i = 0; i < 6 && !parted; i++) {
        parted = surface_axis_parts(a, b, dvec_cross(normals[i / 3], edges[i / 3][i % 3]), gap);
    }
    return !parted;
}

static void surface_read_triangle(const heft_surface *surface, uint32_t triangle, dvec corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = dvec_from(surface_corner(surface, triangle, i));
    }
}

// Where a ray meets a triangle from either side, by the signs of the volumes along its three edges.
static double surface_ray_triangle(const heft_surface *surface, uint32_t triangle, dvec from,
                                   dvec way) {
    dvec corners[3];
    surface_read_triangle(surface, triangle, corners);
    const dvec a = dvec_subtract(corners[0], from);
    const dvec b = dvec_subtract(corners[1], from);
    const dvec c = dvec_subtract(corners[2], from);
    const double u = dvec_dot(way, dvec_cross(b, c));
    const double v = dvec_dot(way, dvec_cross(c, a));
    const double w = dvec_dot(way, dvec_cross(a, b));
    const bool meets = dvec_min(u, dvec_min(v, w)) >= 0.0 || dvec_max(u, dvec_max(v, w)) <= 0.0;
    const double distance = u + v + w != 0.0 ? dvec_dot(a, dvec_cross(b, c)) / (u + v + w) : 0.0;
    return meets && distance > 0.0 ? distance : DBL_MAX;
}

// Whether a segment, given by its middle and half of it, is parted from a box across its length.
static bool surface_passes_beside(const heft_bounds *box, dvec middle, dvec half) {
    const dvec size = dvec_scale(dvec_between(box->low, box->high), 0.5);
    const dvec turn = dvec_cross(dvec_subtract(middle, bounds_centre(*box)), half);
    const dvec reach = {fabs(half.x), fabs(half.y), fabs(half.z)};
    return fabs(turn.x) > size.y * reach.z + size.z * reach.y ||
           fabs(turn.y) > size.z * reach.x + size.x * reach.z ||
           fabs(turn.z) > size.x * reach.y + size.y * reach.x;
}

double heft_surface_ray(const heft_surface *surface, dvec from, dvec way, double limit) {
    const dvec half = dvec_scale(way, 0.5 * limit);
    const dvec middle = dvec_add(from, half);
    const heft_bounds reach = bounds_add(bounds_add(bounds_empty(), dvec_round(from)),
                                         dvec_round(dvec_add(middle, half)));
    uint32_t stack[SURFACE_STACK] = {1};
    for (int depth = 1; depth > 0;) {
        const uint32_t box = stack[--depth];
        if (!bounds_meet(&surface->boxes[box], &reach, 0.0f) ||
            surface_passes_beside(&surface->boxes[box], middle, half)) {
            continue;
        }
        if (box < surface->leaf_count) {
            stack[depth++] = 2 * box;
            stack[depth++] = 2 * box + 1;
            continue;
        }
        for (uint32_t i = surface_leaf_start(surface, box);
             i < surface_leaf_start(surface, box + 1); i++) {
            limit = dvec_min(limit, surface_ray_triangle(surface, i, from, way));
        }
    }
    return limit;
}

static bool surface_leaves_touch(const heft_surface *a, uint32_t a_box, const heft_surface *b,
                                 uint32_t b_box, float gap) {
    for (uint32_t i = surface_leaf_start(a, a_box); i < surface_leaf_start(a, a_box + 1); i++) {
        const heft_bounds a_bounds = surface_triangle_bounds(a, i);
        if (!bounds_meet(&a_bounds, &b->boxes[b_box], gap)) {
            continue;
        }
        dvec corners[2][3];
        surface_read_triangle(a, i, corners[0]);
        for (uint32_t k = surface_leaf_start(b, b_box); k < surface_leaf_start(b, b_box + 1); k++) {
            const heft_bounds b_bounds = surface_triangle_bounds(b, k);
            surface_read_triangle(b, k, corners[1]);
            if (bounds_meet(&a_bounds, &b_bounds, gap) &&
                surface_triangles_touch(corners[0], corners[1], gap)) {
                return true;
            }
        }
    }
    return false;
}

bool heft_surfaces_touch(const heft_surface *a, const heft_surface *b, float gap) {
    uint32_t stack[SURFACE_STACK][2] = {{1, 1}};
    for (int depth = 1; depth > 0;) {
        depth--;
        const uint32_t boxes[2] = {stack[depth][0], stack[depth][1]};
        if (!bounds_meet(&a->boxes[boxes[0]], &b->boxes[boxes[1]], gap)) {
            continue;
        }
        const bool a_leaf = boxes[0] >= a->leaf_count;
        const bool b_leaf = boxes[1] >= b->leaf_count;
        if (a_leaf && b_leaf) {
            if (surface_leaves_touch(a, boxes[0], b, boxes[1], gap)) {
                return true;
            }
            continue;
        }
        const int split = a_leaf || (!b_leaf && bounds_size(b->boxes[boxes[1]]) >
                                                    bounds_size(a->boxes[boxes[0]]));
        for (uint32_t child = 0; child < 2; child++, depth++) {
            stack[depth][split] = 2 * boxes[split] + child;
            stack[depth][!split] = boxes[!split];
        }
    }
    return false;
}

// The square of the distance from the origin.
static double surface_triangle_distance(const dvec corners[3]) {
    const dvec normal =
        dvec_cross(dvec_subtract(corners[1], corners[0]), dvec_subtract(corners[2], corners[0]));
    bool over = true;
    double nearest = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        const dvec edge = dvec_subtract(corners[(i + 1) % 3], corners[i]);
        const double along = -dvec_dot(corners[i], edge) / dvec_max(dvec_dot(edge, edge), DBL_MIN);
        const dvec foot = dvec_add_scaled(corners[i], edge, dvec_saturate(along));
        nearest = dvec_min(nearest, dvec_dot(foot, foot));
        over = over && dvec_dot(normal, dvec_cross(corners[i], edge)) > 0.0;
    }
    const double height = dvec_dot(normal, corners[0]);
    return over ? height * height / dvec_dot(normal, normal) : nearest;
}

double heft_surface_distance(const heft_surface *surface, heft_vec3 point) {
    double nearest = DBL_MAX;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const dvec corners[3] = {dvec_between(point, surface_corner(surface, i, 0)),
                                 dvec_between(point, surface_corner(surface, i, 1)),
                                 dvec_between(point, surface_corner(surface, i, 2))};
        nearest = dvec_min(nearest, surface_triangle_distance(corners));
    }
    return nearest;
}
