// Arithmetic on heft_exact.
#ifndef HEFT_NARROW_EXACT_H
#define HEFT_NARROW_EXACT_H

#include <heft/narrow.h>

static inline heft_exact exact_make(double x, double y, double z) {
    const heft_exact v = {x, y, z};
    return v;
}

static inline heft_exact exact_from(heft_vec3 v) {
    return exact_make(v.x, v.y, v.z);
}

static inline heft_vec3 exact_round(heft_exact v) {
    return heft_v3((float)v.x, (float)v.y, (float)v.z);
}

static inline heft_exact exact_subtract(heft_exact a, heft_exact b) {
    return exact_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline heft_exact exact_scale(heft_exact v, double s) {
    return exact_make(v.x * s, v.y * s, v.z * s);
}

// a + b * s
static inline heft_exact exact_add_scaled(heft_exact a, heft_exact b, double s) {
    return exact_make(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

static inline double exact_dot(heft_exact a, heft_exact b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline heft_exact exact_cross(heft_exact a, heft_exact b) {
    return exact_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The sum of the three axes, each times one component of `v`.
static inline heft_exact exact_combine(heft_exact origin, const heft_exact axes[3], heft_exact v) {
    return exact_add_scaled(exact_add_scaled(exact_add_scaled(origin, axes[0], v.x), axes[1], v.y),
                            axes[2], v.z);
}

// The dot product of `v` with each axis.
static inline heft_exact exact_project(const heft_exact axes[3], heft_exact v) {
    return exact_make(exact_dot(axes[0], v), exact_dot(axes[1], v), exact_dot(axes[2], v));
}

static inline heft_exact exact_multiply(heft_exact a, heft_exact b) {
    return exact_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline heft_exact exact_abs(heft_exact v) {
    return exact_make(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline double exact_min(double a, double b) {
    return a < b ? a : b;
}

static inline double exact_max(double a, double b) {
    return a > b ? a : b;
}

static inline double exact_clamp(double x, double low, double high) {
    return exact_min(exact_max(x, low), high);
}

#endif
