// The narrow phase works in rigid frames, so a shape's scale goes into the shape: the linear map
// from the shape's own space to the frame that the search has entered. A box that stays square and
// a capsule that stays round keep their closed forms. Any other convex shape is known by its
// support function, which a linear map passes through. Triangles are mapped as they are met.
#include "simple/shape.h"

#define PART_BOUNDLESS 1e9f   // m: the bounds of a plane, which no query can leave
#define PART_EVEN 1e-6        // by which cosines may differ from 0, and scales from each other
#define PART_UNIT_SLACK 0.01f // in the squared length of a rotation

typedef struct part_mapped {
    const heft_simple_shape *shape;
    heft_exact map[3];     // where the shape's X, Y and Z go
    bool square;           // the map only scales along the axes
    bool plain;            // it does nothing
    heft_tree_bounds near; // of the query, in the shape's own space; for height fields
} part_mapped;

heft_status heft_simple_read_pose(heft_transform given, heft_transform *pose) {
    const heft_quat q = given.rotation;
    const float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    const heft_status status =
        isfinite(squared) ? heft_simple_check_point(given.position) : HEFT_ERROR_NOT_FINITE;
    if (status != HEFT_OK || (squared != 0.0f && fabsf(squared - 1.0f) > PART_UNIT_SLACK)) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    *pose = squared == 0.0f ? heft_transform_at(given.position) : given;
    return HEFT_OK;
}

heft_status heft_simple_read_scale(heft_vec3 given, heft_vec3 *scale) {
    if (!isfinite(given.x) || !isfinite(given.y) || !isfinite(given.z)) {
        return HEFT_ERROR_NOT_FINITE;
    }
    const float least = heft_min(heft_min(fabsf(given.x), fabsf(given.y)), fabsf(given.z));
    const float most = heft_max(heft_max(fabsf(given.x), fabsf(given.y)), fabsf(given.z));
    if (most > HEFT_SIMPLE_MAX_SCALE || (most > 0.0f && least < 1.0f / HEFT_SIMPLE_MAX_SCALE)) {
        return HEFT_ERROR_RANGE;
    }
    *scale = most == 0.0f ? heft_v3(1, 1, 1) : given;
    return HEFT_OK;
}

static heft_status part_check_size(const heft_simple *simple, const heft_simple_shape *shape) {
    const heft_vec3 size = shape->size;
    bool valid = false;
    switch (shape->kind) {
    case HEFT_SIMPLE_BOX:
        valid = size.x >= 0.0f && size.y >= 0.0f && size.z >= 0.0f;
        break;
    case HEFT_SIMPLE_SPHERE:
        valid = shape->radius > 0.0f;
        break;
    case HEFT_SIMPLE_CAPSULE:
        valid = shape->radius > 0.0f && shape->height >= 2.0f * shape->radius;
        break;
    case HEFT_SIMPLE_CYLINDER:
        valid = shape->radius > 0.0f && shape->height >= 0.0f;
        break;
    case HEFT_SIMPLE_PLANE:
        valid = true;
        break;
    case HEFT_SIMPLE_MESH:
        if (!shape->mesh) {
            return HEFT_ERROR_NULL;
        }
        valid = shape->mesh->owner == simple;
        break;
    default:
        break;
    }
    return valid ? HEFT_OK : HEFT_ERROR_RANGE;
}

heft_status heft_simple_read_shape(const heft_simple *simple, const heft_simple_shape *given,
                                   heft_simple_shape *shape) {
    *shape = *given;
    shape->mesh = given->kind == HEFT_SIMPLE_MESH ? given->mesh : NULL;
    heft_status status = heft_simple_check_point(given->size);
    if (status == HEFT_OK) {
        status = heft_simple_check_point(heft_v3(given->radius, given->height, 0.0f));
    }
    if (status == HEFT_OK) {
        status = part_check_size(simple, given);
    }
    if (status == HEFT_OK) {
        status = heft_simple_read_pose(given->pose, &shape->pose);
    }
    return status == HEFT_OK ? heft_simple_read_scale(given->scale, &shape->scale) : status;
}

// The shape's pose and scale, as an origin and three axes that are not of length 1.
static heft_place part_affine(const heft_simple_shape *shape) {
    heft_place affine = heft_place_make(exact_from(shape->pose.position), shape->pose.rotation);
    affine.axes[0] = exact_scale(affine.axes[0], shape->scale.x);
    affine.axes[1] = exact_scale(affine.axes[1], shape->scale.y);
    affine.axes[2] = exact_scale(affine.axes[2], shape->scale.z);
    return affine;
}

heft_tree_bounds heft_simple_shape_bounds(const heft_simple_shape *shape) {
    heft_vec3 half = {shape->radius, 0.5f * shape->height, shape->radius};
    if (shape->kind == HEFT_SIMPLE_PLANE) {
        half = heft_v3(PART_BOUNDLESS, PART_BOUNDLESS, PART_BOUNDLESS);
        return (heft_tree_bounds){heft_scale(half, -1.0f), half};
    }
    if (shape->kind == HEFT_SIMPLE_BOX) {
        half = heft_scale(shape->size, 0.5f);
    } else if (shape->kind == HEFT_SIMPLE_SPHERE) {
        half.y = shape->radius;
    }
    const heft_tree_bounds own =
        shape->mesh ? shape->mesh->bounds : (heft_tree_bounds){heft_scale(half, -1.0f), half};
    const heft_place affine = part_affine(shape);
    return heft_tree_bounds_map(own, affine.origin, affine.axes, 0.0);
}

// m from a capsule's centre to that of a cap.
static double part_tip(const heft_simple_shape *shape) {
    return shape->kind == HEFT_SIMPLE_CAPSULE ? 0.5f * shape->height - shape->radius : 0.0f;
}

static heft_exact part_stretch_to(heft_exact v, double length) {
    const double now = sqrt(exact_dot(v, v));
    return now > 0.0 ? exact_scale(v, length / now) : v;
}

static heft_exact part_own_support(const heft_simple_shape *shape, heft_exact way) {
    if (shape->mesh) {
        const heft_vec3 *points = shape->mesh->corners, *best = points;
        double farthest = -HUGE_VAL;
        for (uint32_t i = 0; i < shape->mesh->hull_count; i++) {
            const double reach = exact_dot(exact_from(points[i]), way);
            if (reach > farthest) {
                farthest = reach;
                best = &points[i];
            }
        }
        return exact_from(*best);
    }
    const heft_exact side = {way.x < 0.0 ? -1.0 : 1.0, way.y < 0.0 ? -1.0 : 1.0,
                             way.z < 0.0 ? -1.0 : 1.0};
    if (shape->kind == HEFT_SIMPLE_BOX) {
        return exact_multiply(side, exact_scale(exact_from(shape->size), 0.5));
    }
    const heft_exact upward = {0.0, side.y, 0.0};
    if (shape->kind == HEFT_SIMPLE_CYLINDER) {
        return exact_add_scaled(part_stretch_to(exact_make(way.x, 0.0, way.z), shape->radius),
                                upward, 0.5 * shape->height);
    }
    return exact_add_scaled(part_stretch_to(way, shape->radius), upward, part_tip(shape));
}

static heft_exact part_support(const void *user, heft_exact direction) {
    const part_mapped *part = user;
    return exact_combine(exact_make(0, 0, 0), part->map,
                         part_own_support(part->shape, exact_project(part->map, direction)));
}

// A height field's leaf holds a column and a row, and a mesh's a run of triangles.
static void part_visit(const void *user, uint32_t first, uint32_t second, heft_search *search) {
    const part_mapped *part = user;
    const heft_simple_mesh *mesh = part->shape->mesh;
    heft_vec3 made[HEFT_SIMPLE_TILE_CORNERS];
    const heft_vec3 *corners = mesh->heights ? made : &mesh->corners[3 * first];
    const uint32_t count =
        mesh->heights ? heft_simple_field_tile(mesh, first, second, part->near, made) : second;
    for (uint32_t i = 0; i < 3 * count && !part->plain; i++) {
        made[i] =
            exact_round(exact_combine(exact_make(0, 0, 0), part->map, exact_from(corners[i])));
    }
    heft_search_triangles(search, part->plain ? corners : made, count);
}

// The rows of the map's inverse.
static void part_invert(const heft_exact map[3], heft_exact rows[3]) {
    const double volume = exact_dot(exact_cross(map[0], map[1]), map[2]);
    for (int i = 0; i < 3; i++) {
        rows[i] = exact_scale(exact_cross(map[(i + 1) % 3], map[(i + 2) % 3]), 1.0 / volume);
    }
}

static void part_search_triangles(part_mapped *part, heft_search *search) {
    heft_reach reach = search->local_reach;
    if (!part->plain) {
        heft_exact rows[3];
        part_invert(part->map, rows);
        reach = heft_tree_reach_map(reach, rows);
    }
    if (part->shape->mesh->heights) {
        heft_reach_bounds(&reach, 0.0f, search->limit, &part->near.low, &part->near.high);
    }
    heft_tree_walk(&part->shape->mesh->tree, reach, part_visit, part, search);
}

// Enters the rigid frame that leaves the map as simple as it can be.
static void part_enter(part_mapped *part, const heft_place *body, heft_vec3 scale,
                       heft_search *search) {
    const heft_place affine = part_affine(part->shape);
    heft_place place = *body;
    place.origin =
        exact_combine(body->origin, body->axes, exact_multiply(affine.origin, exact_from(scale)));
    heft_exact units[3];
    for (int i = 0; i < 3; i++) {
        part->map[i] = exact_multiply(affine.axes[i], exact_from(scale));
        units[i] = part_stretch_to(part->map[i], 1.0);
    }
    for (int i = 0; i < 3; i++) {
        part->square &= fabs(exact_dot(units[i], units[(i + 1) % 3])) < PART_EVEN;
    }
    if (part->square) {
        for (int i = 0; i < 3; i++) {
            place.axes[i] = exact_combine(exact_make(0, 0, 0), body->axes, units[i]);
        }
        part->map[0] = exact_make(exact_dot(units[0], part->map[0]), 0, 0);
        part->map[1] = exact_make(0, exact_dot(units[1], part->map[1]), 0);
        part->map[2] = exact_make(0, 0, exact_dot(units[2], part->map[2]));
    }
    heft_search_enter(search, &place);
}

static bool part_is_at_origin(const heft_simple_shape *shape) {
    const heft_vec3 p = shape->pose.position;
    const heft_quat q = shape->pose.rotation;
    return p.x == 0.0f && p.y == 0.0f && p.z == 0.0f && q.x == 0.0f && q.y == 0.0f && q.z == 0.0f;
}

void heft_simple_shape_search(const heft_simple_shape *shape, const heft_place *place,
                              heft_vec3 scale, heft_search *search) {
    part_mapped part = {.shape = shape,
                        .map = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                        .square = true,
                        .plain = heft_simple_is_unscaled(scale) &&
                                 heft_simple_is_unscaled(shape->scale)};
    if (part.plain && part_is_at_origin(shape)) {
        heft_search_enter(search, place);
    } else {
        part_enter(&part, place, scale, search);
    }
    const heft_exact size = {part.map[0].x, part.map[1].y, part.map[2].z};
    const bool is_round = shape->kind == HEFT_SIMPLE_SPHERE || shape->kind == HEFT_SIMPLE_CAPSULE;
    if (shape->kind == HEFT_SIMPLE_BOX && part.square) {
        heft_search_box(search, exact_multiply(exact_from(shape->size), exact_scale(size, 0.5)));
    } else if (shape->mesh && shape->mesh->hull_count == 0) {
        part_search_triangles(&part, search);
    } else if (is_round && part.square &&
               fabs(size.x - size.y) + fabs(size.x - size.z) < PART_EVEN * size.x) {
        heft_search_capsule(search, exact_make(0, part_tip(shape) * size.y, 0),
                            shape->radius * size.x);
    } else if (shape->kind == HEFT_SIMPLE_PLANE) {
        heft_exact rows[3];
        part_invert(part.map, rows);
        heft_search_plane(search, part_stretch_to(rows[1], 1.0));
    } else {
        heft_search_convex(search, part_support, &part);
    }
}
