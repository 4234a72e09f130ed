#include <heft/math.h>

heft_quat heft_quat_normalize(heft_quat q) {
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (length < 1e-15f) {
        return heft_quat_identity();
    }
    return (heft_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

heft_quat heft_quat_about(heft_vec3 axis, float angle) {
    const heft_vec3 v = heft_scale(axis, heft_sin(0.5f * angle));
    return (heft_quat){v.x, v.y, v.z, heft_cos(0.5f * angle)};
}

heft_quat heft_quat_from_yaw(float yaw) {
    return heft_quat_about(heft_v3(0, 1, 0), yaw);
}

heft_quat heft_quat_from_angles(heft_angles angles) {
    const heft_quat tilt = heft_quat_multiply(heft_quat_about(heft_v3(1, 0, 0), angles.pitch),
                                              heft_quat_about(heft_v3(0, 0, 1), angles.roll));
    return heft_quat_multiply(heft_quat_from_yaw(angles.yaw), tilt);
}

static heft_vec3 rotation_any_perpendicular(heft_vec3 unit) {
    return heft_normalize(
        heft_cross(fabsf(unit.y) < 0.9f ? heft_v3(0, 1, 0) : heft_v3(0, 0, -1), unit));
}

// Each branch divides by the largest component, which keeps the others accurate.
static heft_quat rotation_from_axes(heft_vec3 x, heft_vec3 y, heft_vec3 z) {
    const float trace = x.x + y.y + z.z;
    if (trace > 0.0f) {
        return heft_quat_normalize((heft_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1.0f + trace});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return heft_quat_normalize(
            (heft_quat){1.0f + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) {
        return heft_quat_normalize(
            (heft_quat){x.y + y.x, 1.0f + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    }
    return heft_quat_normalize(
        (heft_quat){z.x + x.z, y.z + z.y, 1.0f + z.z - x.x - y.y, x.y - y.x});
}

heft_quat heft_quat_look(heft_vec3 forward, heft_vec3 up) {
    const heft_vec3 z = heft_normalize(heft_scale(forward, -1.0f));
    if (heft_dot(z, z) == 0.0f) {
        return heft_quat_identity();
    }
    const heft_vec3 side = heft_cross(heft_normalize(up), z);
    const heft_vec3 x = heft_length(side) < 1e-5f ? rotation_any_perpendicular(z)
                                                  : heft_normalize(heft_reject(side, z));
    return rotation_from_axes(x, heft_cross(z, x), z);
}

heft_quat heft_quat_between(heft_vec3 from, heft_vec3 to) {
    const heft_vec3 a = heft_normalize(from);
    const heft_vec3 b = heft_normalize(to);
    const heft_vec3 axis = heft_cross(a, b);
    const float cosine = heft_dot(a, b);
    if (cosine > -0.9f) {
        return heft_quat_normalize((heft_quat){axis.x, axis.y, axis.z, 1.0f + cosine});
    }
    // Near a half turn, 1 + cosine has lost its digits.
    const float sine = heft_length(axis);
    const heft_vec3 about =
        sine < 1e-6f ? rotation_any_perpendicular(a) : heft_normalize(heft_reject(axis, a));
    return heft_quat_about(about, heft_atan2(sine, cosine));
}

heft_vec3 heft_quat_to_vector(heft_quat q) {
    const heft_vec3 axis = heft_scale(heft_v3(q.x, q.y, q.z), q.w < 0.0f ? -1.0f : 1.0f);
    return heft_scale(heft_normalize(axis), 2.0f * heft_atan2(heft_length(axis), fabsf(q.w)));
}

heft_quat heft_quat_from_vector(heft_vec3 turn) {
    return heft_quat_about(heft_normalize(turn), heft_length(turn));
}

heft_quat heft_quat_slerp(heft_quat a, heft_quat b, float t) {
    const heft_vec3 turn = heft_quat_to_vector(heft_quat_multiply(b, heft_quat_invert(a)));
    return heft_quat_normalize(heft_quat_multiply(heft_quat_from_vector(heft_scale(turn, t)), a));
}

heft_vec3 heft_direction(float yaw, float pitch) {
    const float level = heft_cos(pitch);
    return heft_v3(-heft_sin(yaw) * level, heft_sin(pitch), -heft_cos(yaw) * level);
}

heft_angles heft_direction_angles(heft_vec3 direction) {
    return (heft_angles){heft_atan2(-direction.x, -direction.z),
                         heft_atan2(direction.y, heft_length(heft_flatten(direction))), 0.0f};
}

heft_transform heft_transform_relative(heft_transform parent, heft_transform t) {
    const heft_quat back = heft_quat_invert(parent.rotation);
    return (heft_transform){heft_rotate(back, heft_subtract(t.position, parent.position)),
                            heft_quat_multiply(back, t.rotation)};
}

heft_transform heft_transform_blend(heft_transform a, heft_transform b, float t) {
    return (heft_transform){heft_lerp(a.position, b.position, t),
                            heft_quat_slerp(a.rotation, b.rotation, t)};
}
