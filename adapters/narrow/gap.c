#include "narrow/gap.h"

#define GAP_PARALLEL 1e-14 // squared sine below which two directions are the same

static heft_exact gap_point_on(const heft_segment *segment, double share) {
    return exact_add_scaled(segment->start, segment->along, share);
}

static heft_exact gap_clamp_to_box(heft_exact point, heft_exact half) {
    return exact_make(exact_clamp(point.x, -half.x, half.x), exact_clamp(point.y, -half.y, half.y),
                      exact_clamp(point.z, -half.z, half.z));
}

// How fast half the squared distance to the box grows along the segment.
static double gap_box_slope(const heft_segment *segment, heft_exact half, double share) {
    const heft_exact point = gap_point_on(segment, share);
    return exact_dot(exact_subtract(point, gap_clamp_to_box(point, half)), segment->along);
}

// The slope rises in straight pieces, which bend where the segment crosses a face's plane. So find
// the piece in which it passes zero.
static double gap_nearest_to_box(const heft_segment *segment, heft_exact half) {
    double low = 0.0, low_slope = gap_box_slope(segment, half, low);
    if (low_slope >= 0.0) {
        return low;
    }
    double high = 1.0, high_slope = gap_box_slope(segment, half, high);
    if (high_slope < 0.0) {
        return high;
    }
    const double starts[] = {segment->start.x, segment->start.y, segment->start.z};
    const double alongs[] = {segment->along.x, segment->along.y, segment->along.z};
    const double planes[] = {-half.x, half.x, -half.y, half.y, -half.z, half.z};
    for (int i = 0; i < 6; i++) {
        const double bend =
            alongs[i / 2] != 0.0 ? (planes[i] - starts[i / 2]) / alongs[i / 2] : low;
        if (bend <= low || bend >= high) {
            continue;
        }
        const double slope = gap_box_slope(segment, half, bend);
        if (slope < 0.0) {
            low = bend;
            low_slope = slope;
        } else {
            high = bend;
            high_slope = slope;
        }
    }
    return low + (high - low) * low_slope / (low_slope - high_slope);
}

// The shortest way out is along a face's normal, or across the segment and an edge.
static heft_gap gap_inside_box(const heft_segment *segment, heft_exact half) {
    static const heft_exact faces[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    const heft_exact middle = gap_point_on(segment, 0.5);
    heft_gap gap = {-HUGE_VAL, faces[0], middle};
    for (int i = 0; i < 6; i++) {
        heft_exact axis = i < 3 ? faces[i] : exact_cross(faces[i - 3], segment->along);
        const double length = sqrt(exact_dot(axis, axis));
        if (length < HEFT_GAP_TOUCHING) {
            continue;
        }
        axis = exact_scale(axis, (exact_dot(axis, middle) < 0.0 ? -1.0 : 1.0) / length);
        const double distance = exact_dot(axis, middle) - exact_dot(exact_abs(axis), half) -
                                0.5 * fabs(exact_dot(axis, segment->along));
        if (distance > gap.distance) {
            gap.distance = distance;
            gap.normal = axis;
        }
    }
    const heft_exact way_out = exact_scale(gap.normal, -gap.distance);
    const heft_segment freed = {exact_add_scaled(segment->start, way_out, 1.0), segment->along};
    gap.point = gap_clamp_to_box(gap_point_on(&freed, gap_nearest_to_box(&freed, half)), half);
    return gap;
}

// False when the points are too close to give a normal.
static bool gap_between(heft_exact on_segment, heft_exact on_shape, heft_gap *gap) {
    const heft_exact apart = exact_subtract(on_segment, on_shape);
    gap->point = on_shape;
    gap->distance = sqrt(exact_dot(apart, apart));
    if (gap->distance < HEFT_GAP_TOUCHING) {
        return false;
    }
    gap->normal = exact_scale(apart, 1.0 / gap->distance);
    return true;
}

heft_gap heft_gap_to_box(const heft_segment *segment, heft_exact half) {
    const heft_exact nearest = gap_point_on(segment, gap_nearest_to_box(segment, half));
    heft_gap gap;
    return gap_between(nearest, gap_clamp_to_box(nearest, half), &gap)
               ? gap
               : gap_inside_box(segment, half);
}

static double gap_share(double part, double whole) {
    return part <= 0.0 ? 0.0 : (part >= whole ? 1.0 : part / whole);
}

static void gap_nearest_pair(const heft_segment *a, const heft_segment *b, heft_exact pair[2]) {
    const heft_exact offset = exact_subtract(b->start, a->start);
    const double aa = exact_dot(a->along, a->along), bb = exact_dot(b->along, b->along);
    const double ab = exact_dot(a->along, b->along);
    const double on_a = exact_dot(offset, a->along), on_b = exact_dot(offset, b->along);
    const double skew = aa * bb - ab * ab;
    const double guess = skew > GAP_PARALLEL * aa * bb ? gap_share(on_a * bb - on_b * ab, skew) : 0;
    const double share_b = gap_share(guess * ab - on_b, bb);
    pair[0] = gap_point_on(a, gap_share(share_b * ab + on_a, aa));
    pair[1] = gap_point_on(b, share_b);
}

// A direction at right angles to both segments, for when they meet.
static heft_exact gap_across(const heft_segment *a, const heft_segment *b) {
    const heft_exact along = exact_dot(a->along, a->along) > 0.0 ? a->along : b->along;
    const heft_exact others[] = {b->along, {0, 0, 1}, {1, 0, 0}};
    for (int i = 0; i < 3; i++) {
        const heft_exact across = exact_cross(along, others[i]);
        const double length = sqrt(exact_dot(across, across));
        if (length > HEFT_GAP_TOUCHING) {
            return exact_scale(across, 1.0 / length);
        }
    }
    return exact_make(0, 1, 0);
}

heft_gap heft_gap_to_segment(const heft_segment *segment, const heft_segment *other) {
    heft_exact pair[2];
    gap_nearest_pair(segment, other, pair);
    heft_gap gap;
    if (!gap_between(pair[0], pair[1], &gap)) {
        gap.normal = gap_across(segment, other);
    }
    return gap;
}

static heft_segment gap_edge(const heft_facet *facet, int index) {
    const heft_exact start = facet->corners[index];
    return (heft_segment){start, exact_subtract(facet->corners[index == 2 ? 0 : index + 1], start)};
}

bool heft_facet_covers(const heft_facet *facet, heft_exact point, double slack) {
    bool inside = true;
    for (int i = 0; i < 3 && inside; i++) {
        const heft_segment edge = gap_edge(facet, i);
        inside = exact_dot(exact_cross(edge.along, exact_subtract(point, edge.start)),
                           facet->normal) >= 0.0;
    }
    for (int i = 0; i < 3 && !inside && slack > 0.0; i++) {
        const heft_segment edge = gap_edge(facet, i);
        const double share = gap_share(exact_dot(exact_subtract(point, edge.start), edge.along),
                                       exact_dot(edge.along, edge.along));
        const heft_exact apart = exact_subtract(point, gap_point_on(&edge, share));
        inside = exact_dot(apart, apart) <= slack * slack;
    }
    return inside;
}

static heft_gap gap_to_rim(const heft_segment *segment, const heft_facet *facet,
                           heft_exact facing) {
    heft_exact best[2] = {segment->start, facet->corners[0]};
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        const heft_segment edge = gap_edge(facet, i);
        heft_exact pair[2];
        gap_nearest_pair(segment, &edge, pair);
        const heft_exact apart = exact_subtract(pair[0], pair[1]);
        const double squared = exact_dot(apart, apart);
        if (squared < least) {
            least = squared;
            best[0] = pair[0];
            best[1] = pair[1];
        }
    }
    heft_gap gap = {.normal = facing};
    gap_between(best[0], best[1], &gap);
    return gap;
}

heft_gap heft_gap_to_facet(const heft_segment *segment, const heft_facet *facet) {
    const double start =
        exact_dot(exact_subtract(segment->start, facet->corners[0]), facet->normal);
    const double end = start + exact_dot(segment->along, facet->normal);
    const double side = start + end < 0.0 ? -1.0 : 1.0;
    const heft_exact facing = exact_scale(facet->normal, side);
    const bool start_is_lower = side * start <= side * end;
    const double height = side * (start_is_lower ? start : end);
    const heft_exact foot =
        height < 0.0
            ? gap_point_on(segment, start / (start - end))
            : exact_add_scaled(gap_point_on(segment, start_is_lower ? 0.0 : 1.0), facing, -height);
    return heft_facet_covers(facet, foot, 0.0) ? (heft_gap){height, facing, foot}
                                               : gap_to_rim(segment, facet, facing);
}
