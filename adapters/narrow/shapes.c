// Each kind of query against each kind of shape, in the shape's frame.
#include "narrow/gap.h"

#define SHAPE_ARRIVED 1e-7   // m from touching at which a sweep has its answer
#define SHAPE_MOST_STEPS 48  // a graze halves its distance with each step; others take two or three
#define SHAPE_BLURRED 1e-4   // m between cores below which an engine's normal is noise
#define SHAPE_SLIDING 1e-5   // sine of the angle below which a motion runs along a surface
#define SHAPE_RAY_SLACK 1e-5 // m by which a ray may miss an edge: closes the seams left by rounding

// A convex core with a radius round it. One kind is set.
typedef struct shape_solid {
    const heft_exact *half;
    const heft_segment *axis;
    const heft_facet *facet;
    const heft_exact *plane; // its normal
    heft_search_support *support;
    heft_search_measure *measure;
    const void *shape; // for those two
    double radius;
} shape_solid;

static void shape_offer(heft_search *search, heft_exact point, heft_exact normal, double amount) {
    const heft_place *place = &search->place;
    heft_search_offer(search, exact_round(exact_combine(place->origin, place->axes, point)),
                      exact_round(exact_combine(exact_make(0, 0, 0), place->axes, normal)),
                      (float)amount);
}

static heft_gap shape_gap_to_core(const heft_segment *segment, const shape_solid *solid) {
    if (solid->facet) {
        return heft_gap_to_facet(segment, solid->facet);
    }
    if (solid->half) {
        return heft_gap_to_box(segment, *solid->half);
    }
    if (solid->support) {
        return heft_gap_to_convex(segment, solid->support, solid->shape);
    }
    if (solid->plane) {
        const heft_exact normal = *solid->plane;
        const heft_exact lower = exact_add_scaled(
            segment->start, segment->along, exact_dot(segment->along, normal) < 0.0 ? 1.0 : 0.0);
        const double height = exact_dot(lower, normal);
        return (heft_gap){height, normal, exact_add_scaled(lower, normal, -height)};
    }
    return heft_gap_to_segment(segment, solid->axis);
}

// Between the two surfaces, with the query moved on to `fraction`.
static heft_gap shape_gap(const heft_search *search, const shape_solid *solid, double fraction) {
    const heft_segment core = {exact_add_scaled(search->start, search->local_motion, fraction),
                               search->along};
    if (solid->measure) {
        heft_gap gap = {0.0, {0, 0, 0}, core.start};
        solid->measure(solid->shape, &core, search->capsule.radius, &gap);
        return gap;
    }
    heft_gap gap = shape_gap_to_core(&core, solid);
    gap.distance -= solid->radius + search->capsule.radius;
    gap.point = exact_add_scaled(gap.point, gap.normal, solid->radius);
    return gap;
}

// The distance between convex shapes is convex in time, so Newton's method never oversteps.
static void shape_sweep(heft_search *search, const shape_solid *solid, double fraction) {
    const heft_exact motion = search->local_motion;
    const double sliding = SHAPE_SLIDING * SHAPE_SLIDING * exact_dot(motion, motion);
    // A query with no radius must stop just short, where there still is a normal.
    const double short_by =
        search->capsule.radius + solid->radius < SHAPE_ARRIVED ? 0.5 * SHAPE_ARRIVED : 0.0;
    heft_exact normal = {0, 0, 0};
    for (int step = 1; fraction <= search->limit; step++) {
        const heft_gap gap = shape_gap(search, solid, fraction);
        if (step == 1 || !solid->measure || gap.distance + search->capsule.radius > SHAPE_BLURRED) {
            normal = gap.normal;
        }
        const double closing = -exact_dot(normal, motion);
        if (closing <= 0.0 || closing * closing <= sliding) {
            return;
        }
        if (gap.distance <= SHAPE_ARRIVED || step == SHAPE_MOST_STEPS) {
            shape_offer(search, gap.point, normal, fraction);
            return;
        }
        fraction += (gap.distance - short_by) / closing;
    }
}

static void shape_meet(heft_search *search, const shape_solid *solid, double earliest) {
    if (search->kind != HEFT_SEARCH_CONTACTS) {
        shape_sweep(search, solid, earliest);
        return;
    }
    const heft_gap gap = shape_gap(search, solid, 0.0);
    if (gap.distance < 0.0) {
        shape_offer(search, gap.point, gap.normal, -gap.distance);
    }
}

static void shape_ray_box(heft_search *search, heft_exact half) {
    const double starts[] = {search->start.x, search->start.y, search->start.z};
    const double moves[] = {search->local_motion.x, search->local_motion.y, search->local_motion.z};
    const double halves[] = {half.x, half.y, half.z};
    double enter = -HUGE_VAL, leave = HUGE_VAL;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double size = halves[axis] + SHAPE_RAY_SLACK, speed = fabs(moves[axis]);
        const double ahead = moves[axis] < 0.0 ? starts[axis] : -starts[axis];
        if (speed == 0.0 && fabs(ahead) > size) {
            return;
        }
        if (speed > 0.0) {
            face = (ahead - size) / speed > enter ? axis : face;
            enter = exact_max(enter, (ahead - size) / speed);
            leave = exact_min(leave, (ahead + size) / speed);
        }
    }
    const double side = moves[face] < 0.0 ? 1.0 : -1.0;
    const double height = side * starts[face] - halves[face];
    const double fraction = exact_clamp(height / fabs(moves[face]), 0.0, leave);
    if (enter <= leave && leave >= 0.0 && height >= -SHAPE_RAY_SLACK && fraction <= search->limit) {
        shape_offer(search, exact_add_scaled(search->start, search->local_motion, fraction),
                    exact_make(face == 0 ? side : 0, face == 1 ? side : 0, face == 2 ? side : 0),
                    fraction);
    }
}

void heft_search_box(heft_search *search, heft_exact half) {
    if (!search || search->low.y > half.y || search->high.y < -half.y || search->low.x > half.x ||
        search->high.x < -half.x || search->low.z > half.z || search->high.z < -half.z) {
        return;
    }
    if (search->kind == HEFT_SEARCH_RAY) {
        shape_ray_box(search, half);
    } else {
        shape_meet(search, &(shape_solid){.half = &half}, 0.0);
    }
}

static void shape_meet_from_outside(heft_search *search, const shape_solid *solid) {
    if (search && (search->kind != HEFT_SEARCH_RAY ||
                   shape_gap(search, solid, 0.0).distance >= -SHAPE_RAY_SLACK)) {
        shape_meet(search, solid, 0.0);
    }
}

void heft_search_convex(heft_search *search, heft_search_support *support, const void *shape) {
    if (support) {
        shape_meet_from_outside(search, &(shape_solid){.support = support, .shape = shape});
    }
}

void heft_search_measured(heft_search *search, heft_search_measure *measure, const void *shape) {
    if (measure) {
        shape_meet_from_outside(search, &(shape_solid){.measure = measure, .shape = shape});
    }
}

void heft_search_plane(heft_search *search, heft_exact normal) {
    shape_meet_from_outside(search, &(shape_solid){.plane = &normal});
}

void heft_search_capsule(heft_search *search, heft_exact tip, double radius) {
    const heft_segment axis = {exact_scale(tip, -1.0), exact_scale(tip, 2.0)};
    shape_meet_from_outside(search, &(shape_solid){.axis = &axis, .radius = radius});
}

// A ray that starts on a triangle meets it only by going in at the front, as with a box.
static void shape_ray_facet(heft_search *search, const heft_facet *facet, double height,
                            double rise) {
    const bool starts_on = fabs(height) <= SHAPE_RAY_SLACK;
    if (starts_on ? rise >= -SHAPE_RAY_SLACK : height * rise >= 0.0) {
        return;
    }
    const double fraction = exact_max(-height / rise, 0.0);
    const heft_exact point = exact_add_scaled(search->start, search->local_motion, fraction);
    if (fraction <= search->limit && heft_facet_covers(facet, point, SHAPE_RAY_SLACK)) {
        shape_offer(search, point, exact_scale(facet->normal, rise < 0.0 ? 1.0 : -1.0), fraction);
    }
}

// Nothing touches a triangle before it touches its plane, which rules most of them out.
static void shape_meet_facet(heft_search *search, const heft_facet *facet) {
    const double start = exact_dot(exact_subtract(search->start, facet->corners[0]), facet->normal);
    const double rise = exact_dot(search->local_motion, facet->normal);
    if (search->kind == HEFT_SEARCH_RAY) {
        shape_ray_facet(search, facet, start, rise);
        return;
    }
    const double half_span = 0.5 * exact_dot(search->along, facet->normal);
    const double middle = start + half_span;
    const double clear =
        fabs(middle) - fabs(half_span) - search->capsule.radius - 0.5 * SHAPE_ARRIVED;
    const double closing = middle < 0.0 ? rise : -rise;
    if (clear <= 0.0 || clear <= closing * search->limit) {
        shape_meet(search, &(shape_solid){.facet = facet}, clear > 0.0 ? clear / closing : 0.0);
    }
}

static bool shape_spans(float a, float b, float c, float low, float high) {
    return heft_max(heft_max(a, b), c) >= low && heft_min(heft_min(a, b), c) <= high;
}

void heft_search_triangles(heft_search *search, const heft_vec3 *corners, uint32_t triangle_count) {
    for (uint32_t i = 0; search && corners && i < triangle_count; i++) {
        const heft_vec3 a = corners[3 * i], b = corners[3 * i + 1], c = corners[3 * i + 2];
        if (!shape_spans(a.x, b.x, c.x, search->low.x, search->high.x) ||
            !shape_spans(a.z, b.z, c.z, search->low.z, search->high.z) ||
            !shape_spans(a.y, b.y, c.y, search->low.y, search->high.y)) {
            continue;
        }
        heft_facet facet = {.corners = {exact_from(a), exact_from(b), exact_from(c)}};
        const heft_exact across = exact_cross(exact_subtract(facet.corners[1], facet.corners[0]),
                                              exact_subtract(facet.corners[2], facet.corners[0]));
        const double length = sqrt(exact_dot(across, across));
        if (length > 0.0) {
            facet.normal = exact_scale(across, 1.0 / length);
            shape_meet_facet(search, &facet);
        }
    }
}
