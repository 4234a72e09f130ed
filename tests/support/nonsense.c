#include "support/nonsense.h"

static float odd_number(heft_random *random, float low, float high) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, 0.0f, 3e38f, -1e9f, 1e-40f, -1.0f, 9e6f};
    const uint32_t pick = heft_random_next(random) % 100;
    return pick < sizeof odd / sizeof *odd ? odd[pick] : heft_random_range(random, low, high);
}

static heft_vec3 odd_vector(heft_random *random) {
    const float x = odd_number(random, -1, 1);
    const float y = odd_number(random, -1, 1);
    return heft_v3(x, y, odd_number(random, -1, 1));
}

static bool ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                heft_hit *hit) {
    (void)query;
    hit->body = heft_random_next(user) % 5;
    hit->fraction = odd_number(user, 0, 1);
    hit->depth = odd_number(user, 0, 1);
    hit->point = heft_add(heft_add_scaled(from, motion, hit->fraction), odd_vector(user));
    hit->normal = odd_vector(user);
    hit->material = heft_random_next(user);
    hit->flags = heft_random_next(user) % 4 ? 0 : heft_random_next(user);
    return heft_random_next(user) % 4 != 0;
}

static bool sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit) {
    return ray(user, capsule->a, motion, query, hit);
}

static uint32_t contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                         heft_hit *found, uint32_t capacity) {
    const uint32_t count = heft_random_next(user) % 8 ? heft_random_next(user) % 3 : UINT32_MAX;
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        ray(user, capsule->a, heft_v3(0, 0, 0), query, &found[i]);
    }
    return count;
}

static bool body_pose(void *user, heft_body_id body, heft_transform *pose) {
    (void)body;
    pose->position = odd_vector(user);
    pose->rotation = heft_quat_from_vector(odd_vector(user));
    return heft_random_next(user) % 8 != 0;
}

heft_world nonsense_world(heft_random *random) {
    return (heft_world){random, ray, sweep, contacts, body_pose};
}
