// Vectors of doubles, and boxes.
#ifndef HEFT_MESH_DVEC_H
#define HEFT_MESH_DVEC_H

#include <heft/math.h>

#include <float.h>

typedef struct dvec {
    double x, y, z;
} dvec;

static inline dvec dvec_from(heft_vec3 v) {
    return (dvec){v.x, v.y, v.z};
}

static inline heft_vec3 dvec_round(dvec v) {
    return (heft_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dvec dvec_add(dvec a, dvec b) {
    return (dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec dvec_subtract(dvec a, dvec b) {
    return (dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

// From `from` to `to`, without rounding to float.
static inline dvec dvec_between(heft_vec3 from, heft_vec3 to) {
    return dvec_subtract(dvec_from(to), dvec_from(from));
}

static inline dvec dvec_scale(dvec v, double s) {
    return (dvec){v.x * s, v.y * s, v.z * s};
}

static inline dvec dvec_add_scaled(dvec a, dvec b, double s) {
    return dvec_add(a, dvec_scale(b, s));
}

static inline dvec dvec_lerp(dvec a, dvec b, double t) {
    return dvec_add_scaled(a, dvec_subtract(b, a), t);
}

static inline double dvec_dot(dvec a, dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec dvec_cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec_length(dvec v) {
    return sqrt(dvec_dot(v, v));
}

// At least the length, and cheaper.
static inline double dvec_taxicab(dvec v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline double dvec_max(double a, double b) {
    return a > b ? a : b;
}

static inline double dvec_min(double a, double b) {
    return a < b ? a : b;
}

// NaN becomes 0.
static inline double dvec_saturate(double t) {
    return dvec_min(dvec_max(t, 0.0), 1.0);
}

static inline double dvec_largest(dvec v) {
    return dvec_max(fabs(v.x), dvec_max(fabs(v.y), fabs(v.z)));
}

// Zero for zero.
static inline dvec dvec_unit(dvec v) {
    const double length = dvec_length(v);
    return dvec_scale(v, length > 0.0 ? 1.0 / length : 0.0);
}

// Twice the area, along the normal.
static inline dvec dvec_triangle_normal(heft_vec3 a, heft_vec3 b, heft_vec3 c) {
    return dvec_cross(dvec_between(a, b), dvec_between(a, c));
}

// Some unit vector at right angles to `v`.
static inline dvec dvec_across(dvec v) {
    const dvec other = fabs(v.x) < 0.7 * dvec_largest(v) ? (dvec){1, 0, 0} : (dvec){0, 1, 0};
    const dvec across = dvec_cross(v, other);
    return dvec_unit(across);
}

// To the nearest multiple of `step`, a power of two: the sum has no bits left for the rest.
static inline dvec dvec_snap(dvec v, double step) {
    const double large = 0x1.8p52 * step;
    return (dvec){(v.x + large) - large, (v.y + large) - large, (v.z + large) - large};
}

typedef struct heft_bounds {
    heft_vec3 low, high;
} heft_bounds;

static inline heft_bounds bounds_empty(void) {
    return (heft_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline heft_bounds bounds_join(heft_bounds a, heft_bounds b) {
    return (heft_bounds){
        {heft_min(a.low.x, b.low.x), heft_min(a.low.y, b.low.y), heft_min(a.low.z, b.low.z)},
        {heft_max(a.high.x, b.high.x), heft_max(a.high.y, b.high.y), heft_max(a.high.z, b.high.z)}};
}

static inline heft_bounds bounds_add(heft_bounds bounds, heft_vec3 point) {
    return bounds_join(bounds, (heft_bounds){point, point});
}

static inline bool bounds_meet(const heft_bounds *a, const heft_bounds *b, float gap) {
    return a->low.x - b->high.x <= gap && b->low.x - a->high.x <= gap &&
           a->low.y - b->high.y <= gap && b->low.y - a->high.y <= gap &&
           a->low.z - b->high.z <= gap && b->low.z - a->high.z <= gap;
}

static inline bool bounds_hold(const heft_bounds *outer, const heft_bounds *inner) {
    return outer->low.x <= inner->low.x && inner->high.x <= outer->high.x &&
           outer->low.y <= inner->low.y && inner->high.y <= outer->high.y &&
           outer->low.z <= inner->low.z && inner->high.z <= outer->high.z;
}

static inline heft_vec3 bounds_nearest(const heft_bounds *bounds, heft_vec3 point) {
    return (heft_vec3){heft_clamp(point.x, bounds->low.x, bounds->high.x),
                       heft_clamp(point.y, bounds->low.y, bounds->high.y),
                       heft_clamp(point.z, bounds->low.z, bounds->high.z)};
}

// 0 inside the box.
static inline double bounds_distance_squared(const heft_bounds *bounds, heft_vec3 point) {
    const dvec offset = dvec_between(point, bounds_nearest(bounds, point));
    return dvec_dot(offset, offset);
}

// The longest side.
static inline double bounds_size(heft_bounds bounds) {
    return dvec_largest(dvec_between(bounds.low, bounds.high));
}

static inline dvec bounds_centre(heft_bounds bounds) {
    return dvec_lerp(dvec_from(bounds.low), dvec_from(bounds.high), 0.5);
}

// The widest gap between neighbouring floats inside the box.
static inline double bounds_precision(heft_bounds bounds) {
    const double reach =
        dvec_max(dvec_largest(dvec_from(bounds.low)), dvec_largest(dvec_from(bounds.high)));
    return reach * FLT_EPSILON;
}

#endif
