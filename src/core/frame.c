#include <heft/frame.h>

#include "core/check.h"

#define FRAME_SLACK 1e-4f       // in the axes' lengths and right angles
#define FRAME_LEAST_SCALE 1e-6f // units a metre

heft_vec3 heft_frame_direction_in(const heft_frame *frame, heft_vec3 direction) {
    return frame ? heft_v3(heft_dot(direction, frame->right), heft_dot(direction, frame->up),
                           -heft_dot(direction, frame->forward))
                 : direction;
}

heft_vec3 heft_frame_direction_out(const heft_frame *frame, heft_vec3 direction) {
    if (!frame) {
        return direction;
    }
    const heft_vec3 level =
        heft_add_scaled(heft_scale(frame->right, direction.x), frame->forward, -direction.z);
    return heft_add_scaled(level, frame->up, direction.y);
}

static float frame_units(const heft_frame *frame) {
    return frame ? frame->units_per_metre : 1.0f;
}

// Divides, since 1/100 is not a float and 250 cm should be exactly 2.5 m.
heft_vec3 heft_frame_point_in(const heft_frame *frame, heft_vec3 point) {
    const heft_vec3 turned = heft_frame_direction_in(frame, point);
    const float units = frame_units(frame);
    return heft_v3(turned.x / units, turned.y / units, turned.z / units);
}

heft_vec3 heft_frame_point_out(const heft_frame *frame, heft_vec3 point) {
    return heft_scale(heft_frame_direction_out(frame, point), frame_units(frame));
}

static heft_vec3 frame_positive(heft_vec3 v) {
    return heft_v3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

heft_vec3 heft_frame_size_in(const heft_frame *frame, heft_vec3 size) {
    return frame_positive(heft_frame_point_in(frame, size));
}

heft_vec3 heft_frame_size_out(const heft_frame *frame, heft_vec3 size) {
    return frame_positive(heft_frame_point_out(frame, size));
}

// 1 for a right-handed host, -1 for a left-handed one.
static float frame_hand(const heft_frame *frame) {
    return frame && heft_dot(heft_cross(frame->right, frame->up), frame->forward) > 0.0f ? -1.0f
                                                                                         : 1.0f;
}

heft_vec3 heft_frame_spin_in(const heft_frame *frame, heft_vec3 spin) {
    return heft_scale(heft_frame_direction_in(frame, spin), frame_hand(frame));
}

heft_vec3 heft_frame_spin_out(const heft_frame *frame, heft_vec3 spin) {
    return heft_scale(heft_frame_direction_out(frame, spin), frame_hand(frame));
}

heft_transform heft_frame_transform_in(const heft_frame *frame, heft_transform transform) {
    const heft_quat q = transform.rotation;
    const heft_vec3 axis = heft_frame_spin_in(frame, heft_v3(q.x, q.y, q.z));
    return (heft_transform){heft_frame_point_in(frame, transform.position),
                            {axis.x, axis.y, axis.z, q.w}};
}

heft_transform heft_frame_transform_out(const heft_frame *frame, heft_transform transform) {
    const heft_quat q = transform.rotation;
    const heft_vec3 axis = heft_frame_spin_out(frame, heft_v3(q.x, q.y, q.z));
    return (heft_transform){heft_frame_point_out(frame, transform.position),
                            {axis.x, axis.y, axis.z, q.w}};
}

heft_event heft_frame_event_out(const heft_frame *frame, heft_event event) {
    event.point = heft_frame_point_out(frame, event.point);
    event.normal = heft_frame_direction_out(frame, event.normal);
    event.direction = heft_frame_direction_out(frame, event.direction);
    event.speed *= frame_units(frame);
    return event;
}

static heft_capsule frame_capsule_out(const heft_frame *frame, const heft_capsule *capsule) {
    return (heft_capsule){heft_frame_point_out(frame, capsule->a),
                          heft_frame_point_out(frame, capsule->b),
                          capsule->radius * frame->units_per_metre};
}

// Converts the `count` hits that the host found, and returns that count.
static uint32_t frame_hits_in(const heft_frame *frame, heft_hit *hits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hits[i].point = heft_frame_point_in(frame, hits[i].point);
        hits[i].normal = heft_frame_direction_in(frame, hits[i].normal);
        hits[i].depth /= frame->units_per_metre;
    }
    return count;
}

static bool frame_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                      heft_hit *hit) {
    const heft_frame_inner *host = user;
    const heft_frame *frame = &host->frame;
    const bool found = host->world.ray(host->world.user, heft_frame_point_out(frame, from),
                                       heft_frame_point_out(frame, motion), query, hit);
    return frame_hits_in(frame, hit, found);
}

static bool frame_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                        const heft_query *query, heft_hit *hit) {
    const heft_frame_inner *host = user;
    const heft_frame *frame = &host->frame;
    const heft_capsule outer = frame_capsule_out(frame, capsule);
    const bool found = host->world.sweep(host->world.user, &outer,
                                         heft_frame_point_out(frame, motion), query, hit);
    return frame_hits_in(frame, hit, found);
}

static uint32_t frame_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                               heft_hit *contacts, uint32_t capacity) {
    const heft_frame_inner *host = user;
    const heft_capsule outer = frame_capsule_out(&host->frame, capsule);
    const uint32_t found =
        host->world.contacts(host->world.user, &outer, query, contacts, capacity);
    return frame_hits_in(&host->frame, contacts, found < capacity ? found : capacity);
}

static bool frame_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const heft_frame_inner *host = user;
    const bool found = host->world.body_pose(host->world.user, body, pose);
    if (found) {
        *pose = heft_frame_transform_in(&host->frame, *pose);
    }
    return found;
}

static void frame_line(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                       uint32_t rgb) {
    const heft_frame_inner *host = user;
    if (host->debug.line) {
        host->debug.line(host->debug.user, layer, heft_frame_point_out(&host->frame, from),
                         heft_frame_point_out(&host->frame, to), rgb);
    }
}

static heft_status frame_check(const heft_frame *frame) {
    const heft_vec3 axes[] = {frame->right, frame->up, frame->forward};
    heft_status status = heft_check_floats(&frame->units_per_metre, 1);
    for (int i = 0; i < 3 && status == HEFT_OK; i++) {
        if (!heft_vec3_is_finite(axes[i]) || !heft_vec3_is_finite(axes[(i + 1) % 3])) {
            status = HEFT_ERROR_NOT_FINITE;
        } else if (!(fabsf(heft_length(axes[i]) - 1.0f) < FRAME_SLACK &&
                     fabsf(heft_dot(axes[i], axes[(i + 1) % 3])) < FRAME_SLACK &&
                     frame->units_per_metre >= FRAME_LEAST_SCALE)) {
            status = HEFT_ERROR_RANGE;
        }
    }
    return status;
}

heft_status heft_frame_wrap(heft_frame_wrapper *wrapper, const heft_frame *frame,
                            const heft_world *world, const heft_debug_draw *debug) {
    if (!wrapper || !frame || !world) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_check_world(&(heft_context){.world = world});
    if (status == HEFT_OK) {
        status = frame_check(frame);
    }
    if (status == HEFT_OK) {
        heft_frame_inner *host = &wrapper->inner;
        *host = (heft_frame_inner){*frame, *world, debug ? *debug : (heft_debug_draw){0}};
        wrapper->world = (heft_world){host, frame_ray, frame_sweep, frame_contacts,
                                      host->world.body_pose ? frame_body_pose : NULL};
        wrapper->debug = (heft_debug_draw){host, frame_line};
    }
    return status;
}
