// Stands in for a host's engine in own_world.c: boxes, and one distance function.
#ifndef TOY_ENGINE_H
#define TOY_ENGINE_H

#include <heft/conformance.h>

static struct box {
    heft_conformance_body body;
    heft_vec3 half;
    bool gone;
} boxes[128];
static heft_body_id last_id; // an id is an index, and 0 is unused

// The nearest point of a box's surface. `depth` is how far inside `point` is.
static inline heft_hit nearest(heft_body_id id, heft_vec3 point) {
    const heft_conformance_body *body = &boxes[id].body;
    const heft_vec3 p = heft_transform_relative(body->pose, heft_transform_at(point)).position;
    const heft_vec3 out =
        heft_subtract(heft_v3(fabsf(p.x), fabsf(p.y), fabsf(p.z)), boxes[id].half);
    const float most = heft_max(out.x, heft_max(out.y, out.z));
    const heft_vec3 face = out.y == most   ? heft_v3(0, 1, 0)
                           : out.x == most ? heft_v3(1, 0, 0)
                                           : heft_v3(0, 0, 1);
    const heft_vec3 way =
        most > 1e-6f ? heft_v3(heft_max(out.x, 0), heft_max(out.y, 0), heft_max(out.z, 0)) : face;
    const heft_vec3 side = {copysignf(way.x, p.x), copysignf(way.y, p.y), copysignf(way.z, p.z)};
    const heft_vec3 normal = heft_rotate(body->pose.rotation, heft_normalize(side));
    const float depth = most > 1e-6f ? -heft_length(way) : -most;
    return (heft_hit){.body = id,
                      .point = heft_add_scaled(point, normal, depth),
                      .normal = normal,
                      .depth = depth,
                      .material = body->material,
                      .flags = body->flags};
}

// The same for a capsule, moved by `shift`: closes in on the deepest point of its axis.
static inline heft_hit touch(heft_body_id id, const heft_capsule *capsule, heft_vec3 shift) {
    heft_vec3 a = heft_add(capsule->a, shift), b = heft_add(capsule->b, shift);
    for (int i = 0; i < 30; i++) {
        const heft_vec3 first = heft_lerp(a, b, 0.4f), second = heft_lerp(a, b, 0.6f);
        const bool first_is_deeper = nearest(id, first).depth >= nearest(id, second).depth;
        a = first_is_deeper ? a : first;
        b = first_is_deeper ? second : b;
    }
    heft_hit hit = nearest(id, a);
    hit.depth += capsule->radius;
    return hit;
}

// Moves a capsule on by its distance from a box until it touches. False if it is not there by 1.
static inline bool cast(heft_body_id id, const heft_capsule *capsule, heft_vec3 motion,
                        heft_hit *hit) {
    for (float fraction = 0; fraction <= 1;) {
        *hit = touch(id, capsule, heft_scale(motion, fraction));
        hit->fraction = fraction;
        const float closing = -heft_dot(hit->normal, motion);
        if (closing <= 0 || hit->depth > -1e-4f) {
            return closing > 0 && hit->depth < 1e-4f;
        }
        fraction -= hit->depth / closing;
    }
    return false;
}

#endif
