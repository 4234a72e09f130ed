// Vectors, rotations and functions that give the same bits on every compiler.
//
// Metres, seconds and radians; right-handed, Y up. Yaw 0 faces -Z and positive yaw turns left;
// positive pitch looks up. These functions have no status: a NaN goes in and a NaN comes out.
#ifndef HEFT_MATH_H
#define HEFT_MATH_H

#include "base.h"

#include <math.h>

#define HEFT_PI 3.14159265358979f
#define HEFT_DEGREE (HEFT_PI / 180.0f)

typedef struct heft_vec2 {
    float x, y;
} heft_vec2;

typedef struct heft_vec3 {
    float x, y, z;
} heft_vec3;

typedef struct heft_quat {
    float x, y, z, w;
} heft_quat;

// The rotation Ry(yaw) * Rx(pitch) * Rz(roll).
typedef struct heft_angles {
    float yaw, pitch, roll; // rad
} heft_angles;

typedef struct heft_transform {
    heft_vec3 position;
    heft_quat rotation;
} heft_transform;

HEFT_API float heft_sin(float angle);
HEFT_API float heft_cos(float angle);
HEFT_API float heft_atan2(float y, float x);
HEFT_API float heft_acos(float cosine); // clamps its argument to -1..1
HEFT_API float heft_exp(float x);
HEFT_API float heft_log(float x);
HEFT_API float heft_wrap_angle(float angle); // into -pi..pi

HEFT_INLINE float heft_min(float a, float b) {
    return a < b ? a : b;
}

HEFT_INLINE float heft_max(float a, float b) {
    return a > b ? a : b;
}

HEFT_INLINE float heft_clamp(float x, float low, float high) {
    return x < low ? low : (x > high ? high : x);
}

HEFT_INLINE float heft_mix(float a, float b, float t) {
    return a + (b - a) * t;
}

// 0 at or below 0, 1 at or above 1, and flat at both ends.
HEFT_INLINE float heft_ease(float t) {
    const float s = heft_clamp(t, 0.0f, 1.0f);
    return s * s * (3.0f - 2.0f * s);
}

HEFT_INLINE heft_vec3 heft_v3(float x, float y, float z) {
    const heft_vec3 v = {x, y, z};
    return v;
}

HEFT_INLINE heft_vec3 heft_add(heft_vec3 a, heft_vec3 b) {
    return heft_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

HEFT_INLINE heft_vec3 heft_subtract(heft_vec3 a, heft_vec3 b) {
    return heft_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

HEFT_INLINE heft_vec3 heft_scale(heft_vec3 v, float s) {
    return heft_v3(v.x * s, v.y * s, v.z * s);
}

// a + b * s
HEFT_INLINE heft_vec3 heft_add_scaled(heft_vec3 a, heft_vec3 b, float s) {
    return heft_add(a, heft_scale(b, s));
}

HEFT_INLINE heft_vec3 heft_lerp(heft_vec3 a, heft_vec3 b, float t) {
    return heft_add_scaled(a, heft_subtract(b, a), t);
}

HEFT_INLINE float heft_dot(heft_vec3 a, heft_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HEFT_INLINE heft_vec3 heft_cross(heft_vec3 a, heft_vec3 b) {
    return heft_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

HEFT_INLINE float heft_length(heft_vec3 v) {
    return sqrtf(heft_dot(v, v));
}

HEFT_INLINE float heft_distance(heft_vec3 a, heft_vec3 b) {
    return heft_length(heft_subtract(a, b));
}

// The zero vector when `v` is too short to have a direction.
HEFT_INLINE heft_vec3 heft_normalize(heft_vec3 v) {
    const float length = heft_length(v);
    return length < 1e-15f ? heft_v3(0.0f, 0.0f, 0.0f) : heft_scale(v, 1.0f / length);
}

// The part of `v` at right angles to the unit vector `normal`.
HEFT_INLINE heft_vec3 heft_reject(heft_vec3 v, heft_vec3 normal) {
    return heft_add_scaled(v, normal, -heft_dot(v, normal));
}

// The horizontal part of `v`.
HEFT_INLINE heft_vec3 heft_flatten(heft_vec3 v) {
    return heft_v3(v.x, 0.0f, v.z);
}

HEFT_INLINE heft_quat heft_quat_identity(void) {
    const heft_quat q = {0.0f, 0.0f, 0.0f, 1.0f};
    return q;
}

HEFT_INLINE heft_quat heft_quat_invert(heft_quat q) {
    const heft_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

// Turns by `b`, then by `a`.
HEFT_INLINE heft_quat heft_quat_multiply(heft_quat a, heft_quat b) {
    const heft_quat q = {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

HEFT_INLINE heft_vec3 heft_rotate(heft_quat q, heft_vec3 v) {
    const heft_vec3 axis = heft_v3(q.x, q.y, q.z);
    const heft_vec3 twice = heft_scale(heft_cross(axis, v), 2.0f);
    return heft_add(heft_add_scaled(v, twice, q.w), heft_cross(axis, twice));
}

HEFT_API heft_quat heft_quat_normalize(heft_quat q);             // identity for a zero quaternion
HEFT_API heft_quat heft_quat_about(heft_vec3 axis, float angle); // `axis` has length 1
HEFT_API heft_quat heft_quat_from_angles(heft_angles angles);
HEFT_API heft_quat heft_quat_from_yaw(float yaw);
// Turns -Z onto `forward`, with +Y as near to `up` as it can be.
HEFT_API heft_quat heft_quat_look(heft_vec3 forward, heft_vec3 up);
// The shortest turn from one direction to another.
HEFT_API heft_quat heft_quat_between(heft_vec3 from, heft_vec3 to);
// To and from axis times angle, taking the short way round.
HEFT_API heft_vec3 heft_quat_to_vector(heft_quat q);
HEFT_API heft_quat heft_quat_from_vector(heft_vec3 turn);
HEFT_API heft_quat heft_quat_slerp(heft_quat a, heft_quat b, float t);

// The unit vector that a yaw and pitch face, and back again (with roll 0).
HEFT_API heft_vec3 heft_direction(float yaw, float pitch);
HEFT_API heft_angles heft_direction_angles(heft_vec3 direction);

HEFT_INLINE heft_transform heft_transform_at(heft_vec3 position) {
    const heft_transform t = {position, heft_quat_identity()};
    return t;
}

HEFT_INLINE heft_vec3 heft_transform_point(heft_transform t, heft_vec3 point) {
    return heft_add(t.position, heft_rotate(t.rotation, point));
}

HEFT_INLINE heft_transform heft_transform_invert(heft_transform t) {
    const heft_quat back = heft_quat_invert(t.rotation);
    const heft_transform inverse = {heft_rotate(back, heft_scale(t.position, -1.0f)), back};
    return inverse;
}

// `child`, given in the frame of `parent`, in the frame that `parent` is in.
HEFT_INLINE heft_transform heft_transform_multiply(heft_transform parent, heft_transform child) {
    const heft_transform t = {heft_transform_point(parent, child.position),
                              heft_quat_multiply(parent.rotation, child.rotation)};
    return t;
}

// `t` in the frame of `parent`. Subtracts first, so it stays exact far from the origin.
HEFT_API heft_transform heft_transform_relative(heft_transform parent, heft_transform t);
HEFT_API heft_transform heft_transform_blend(heft_transform a, heft_transform b, float t);

#endif
