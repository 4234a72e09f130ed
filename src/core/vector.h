#ifndef HEFT_CORE_VECTOR_H
#define HEFT_CORE_VECTOR_H

#include <heft/math.h>

static inline heft_vec3 heft_raise(heft_vec3 point, float height) {
    return heft_v3(point.x, point.y + height, point.z);
}

// The yaw that faces along `v`.
static inline float heft_yaw_of(heft_vec3 v) {
    return heft_atan2(-v.x, -v.z);
}

static inline heft_vec3 heft_shorten(heft_vec3 v, float longest) {
    const float length = heft_length(v);
    return length > longest ? heft_scale(v, longest / length) : v;
}

#endif
