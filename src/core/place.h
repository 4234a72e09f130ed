// A transform that the host may leave out. All zero is absent; otherwise a zero rotation is none.
#ifndef HEFT_CORE_PLACE_H
#define HEFT_CORE_PLACE_H

#include "core/check.h"

static inline bool heft_quat_is_zero(heft_quat q) {
    return q.x == 0.0f && q.y == 0.0f && q.z == 0.0f && q.w == 0.0f;
}

static inline bool heft_place_is_given(heft_transform place) {
    const heft_vec3 p = place.position;
    return p.x != 0.0f || p.y != 0.0f || p.z != 0.0f || !heft_quat_is_zero(place.rotation);
}

// With a rotation of length 1.
static inline heft_transform heft_place_tidy(heft_transform place) {
    return (heft_transform){place.position, heft_quat_normalize(place.rotation)};
}

static inline heft_transform heft_place_or(heft_transform place, heft_transform otherwise) {
    return heft_place_is_given(place) ? heft_place_tidy(place) : otherwise;
}

static inline heft_status heft_check_place(heft_transform place) {
    const heft_vec3 p = place.position;
    const heft_quat q = place.rotation;
    const float values[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    const heft_status status = heft_check_floats(values, sizeof values / sizeof *values);
    return status == HEFT_OK && !heft_quat_is_zero(q) && !heft_quat_is_unit(q) ? HEFT_ERROR_RANGE
                                                                               : status;
}

#endif
