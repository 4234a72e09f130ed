// Argument checks that run before a call touches its state.
#ifndef HEFT_CORE_CHECK_H
#define HEFT_CORE_CHECK_H

#include <heft/check.h>

// m. Far past the supported 10 km, yet its square is well within a float.
#define HEFT_FARTHEST 1e7f

static inline bool heft_vec3_is_finite(heft_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Finite, and small enough that arithmetic on it stays finite.
static inline bool heft_vec3_is_sane(heft_vec3 v) {
    return fabsf(v.x) <= HEFT_FARTHEST && fabsf(v.y) <= HEFT_FARTHEST &&
           fabsf(v.z) <= HEFT_FARTHEST;
}

// heft_check_floats, for vectors.
heft_status heft_check_points(const heft_vec3 *points, size_t count);

static inline bool heft_quat_is_unit(heft_quat q) {
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1.0f) < 0.01f;
}

static inline bool heft_transform_is_sane(heft_transform t) {
    return heft_vec3_is_sane(t.position) && heft_quat_is_unit(t.rotation);
}

static inline bool heft_quat_is_zero(heft_quat q) {
    return q.x == 0.0f && q.y == 0.0f && q.z == 0.0f && q.w == 0.0f;
}

// With a rotation of length 1.
static inline heft_transform heft_transform_normalize(heft_transform transform) {
    return (heft_transform){transform.position, heft_quat_normalize(transform.rotation)};
}

#endif
