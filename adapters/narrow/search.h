// One query under way. An adapter walks its engine's trees and shows the search each shape that it
// meets; the search does the geometry. Boxes, capsules and triangles therefore have no margins and
// answer alike on every engine, whatever the order in which they are met.
#ifndef HEFT_NARROW_SEARCH_H
#define HEFT_NARROW_SEARCH_H

#include "narrow/gap.h"

#include <heft/tag.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum heft_search_kind {
    HEFT_SEARCH_RAY,
    HEFT_SEARCH_SWEEP,
    HEFT_SEARCH_CONTACTS,
} heft_search_kind;

// Where a shape is in the world.
typedef struct heft_place {
    heft_exact origin;
    heft_exact axes[3];
} heft_place;

// A box that holds the query with a little to spare, and how it moves.
typedef struct heft_reach {
    heft_vec3 centre, extent, motion;
} heft_reach;

typedef struct heft_search {
    heft_search_kind kind;
    heft_capsule capsule; // of no size for a ray
    heft_vec3 motion;     // zero for contacts
    const heft_query *query;
    heft_hit *hits;
    uint32_t capacity, count;
    float limit;      // no fraction past this can be the answer
    heft_reach reach; // in the world

    // The shape in hand, and the query in its frame.
    heft_body_tag tag;
    heft_place place;
    heft_exact start, along, local_motion;
    heft_reach local_reach;
    heft_vec3 low, high; // bounds of the whole motion
} heft_search;

// An adapter's walk: shows the search every shape that its reach may touch.
typedef void heft_search_walk(const void *user, heft_search *search);

// The three queries of a heft_world. Arguments that are null or not finite find nothing.
bool heft_search_ray(heft_search_walk *walk, const void *user, heft_vec3 from, heft_vec3 motion,
                     const heft_query *query, heft_hit *hit);
bool heft_search_sweep(heft_search_walk *walk, const void *user, const heft_capsule *capsule,
                       heft_vec3 motion, const heft_query *query, heft_hit *hit);
uint32_t heft_search_contacts(heft_search_walk *walk, const void *user, const heft_capsule *capsule,
                              const heft_query *query, heft_hit *contacts, uint32_t capacity);

// Defines them for one walk, as the callbacks PREFIX_ray, PREFIX_sweep and PREFIX_contacts.
#define HEFT_SEARCH_CALLBACKS(prefix, walk)                                               \
    static bool prefix##_ray(void *user, heft_vec3 from, heft_vec3 motion,                \
                             const heft_query *query, heft_hit *hit) {                    \
        return heft_search_ray(walk, user, from, motion, query, hit);                     \
    }                                                                                     \
    static bool prefix##_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion, \
                               const heft_query *query, heft_hit *hit) {                  \
        return heft_search_sweep(walk, user, capsule, motion, query, hit);                \
    }                                                                                     \
    static uint32_t prefix##_contacts(void *user, const heft_capsule *capsule,            \
                                      const heft_query *query, heft_hit *contacts,        \
                                      uint32_t capacity) {                                \
        return heft_search_contacts(walk, user, capsule, query, contacts, capacity);      \
    }

// Takes up a body. False when the query passes through it.
static inline bool heft_search_admit(heft_search *search, heft_body_tag tag) {
    search->tag = tag;
    return !heft_query_skips_owned(search->query, tag.body, tag.owner, tag.flags);
}

heft_place heft_place_make(heft_exact origin, heft_quat rotation);

// Sets the frame of the shapes that follow.
void heft_search_enter(heft_search *search, const heft_place *place);
void heft_search_box(heft_search *search, heft_exact half);
void heft_search_capsule(heft_search *search, heft_exact tip, double radius); // from -tip to tip
void heft_search_triangles(heft_search *search, const heft_vec3 *corners, uint32_t triangle_count);

// Any other convex shape, through the engine's distance query between it and a capsule. That
// returns false when it has no answer.
typedef bool heft_search_measure(const void *shape, const heft_segment *core, double radius,
                                 heft_gap *gap);
void heft_search_convex(heft_search *search, heft_search_measure *measure, const void *shape);

// The engine's own answer for any other shape, in the world. `amount` is its fraction, or for
// contacts its depth.
void heft_search_offer(heft_search *search, heft_vec3 point, heft_vec3 normal, float amount);

// The bounds of a reach between two fractions of its motion.
static inline void heft_reach_bounds(const heft_reach *reach, float from, float to, heft_vec3 *low,
                                     heft_vec3 *high) {
    const heft_vec3 middle = heft_add_scaled(reach->centre, reach->motion, 0.5f * (from + to));
    const heft_vec3 travel =
        heft_v3(fabsf(reach->motion.x), fabsf(reach->motion.y), fabsf(reach->motion.z));
    const heft_vec3 extent = heft_add_scaled(reach->extent, travel, 0.5f * (to - from));
    *low = heft_subtract(middle, extent);
    *high = heft_add(middle, extent);
}

// Whether a cast along the motion visits much less than a box round all of it.
static inline bool heft_reach_is_long(const heft_reach *reach) {
    return heft_dot(reach->motion, reach->motion) > 1.0f;
}

#ifdef __cplusplus
}
#endif

#endif
