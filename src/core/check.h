// Argument checks that run before a call touches its state.
#ifndef HEFT_CORE_CHECK_H
#define HEFT_CORE_CHECK_H

#include <heft/context.h>
#include <heft/field.h>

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

static inline bool heft_quat_is_unit(heft_quat q) {
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1.0f) < 0.01f;
}

static inline bool heft_transform_is_sane(heft_transform t) {
    return heft_vec3_is_sane(t.position) && heft_quat_is_unit(t.rotation);
}

// HEFT_ERROR_NOT_FINITE or HEFT_ERROR_RANGE when any of `count` floats is not sane.
heft_status heft_check_floats(const float *values, size_t count);

// Checks the context and its world, but not `dt`: for calls that take no time.
heft_status heft_check_world(const heft_context *context);

// The opening check of a step: the pointers, the world, `dt` and every field of the def.
heft_status heft_check_step(const void *state, const heft_section *section, const void *def,
                            const void *input, const heft_context *context);

#endif
