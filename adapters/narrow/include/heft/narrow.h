// The exact narrow phase, for a heft_world over your own engine. The engine only finds the shapes
// near a query, and these functions do the geometry in double precision. Answers therefore have no
// margins, and are the same on every engine, whatever the order in which shapes are found.
//
// Write one `walk`, and HEFT_SEARCH_CALLBACKS makes a world's three queries of it:
//
//     static void walk(const void *user, heft_search *search) {
//         for (each body that touches heft_reach_bounds(&search->reach, 0, search->limit, ...)) {
//             if (heft_search_admit(search, body->tag)) {
//                 heft_search_enter(search, &body->place);
//                 heft_search_box(search, body->half);
//             }
//         }
//     }
//
// Nothing here allocates. A null pointer makes a call do nothing.
#ifndef HEFT_NARROW_H
#define HEFT_NARROW_H

#include <heft/tag.h>

// A vector in double precision, so that a 1 km triangle answers as well as a small one.
typedef struct heft_exact {
    double x, y, z;
} heft_exact;

// Where a shape is in the world.
typedef struct heft_place {
    heft_exact origin;  // m
    heft_exact axes[3]; // the shape's X, Y and Z: of length 1, at right angles, mirrored or not
} heft_place;

// A box that holds the query with a little to spare, and how it moves.
typedef struct heft_reach {
    heft_vec3 centre; // m
    heft_vec3 extent; // m from the centre to the sides
    heft_vec3 motion; // m
} heft_reach;

typedef enum heft_search_kind {
    HEFT_SEARCH_RAY = 0,
    HEFT_SEARCH_SWEEP = 1,
    HEFT_SEARCH_CONTACTS = 2,
} heft_search_kind;

// One query under way. A walk may read it, and changes it only through the functions below.
typedef struct heft_search {
    heft_search_kind kind;
    heft_capsule capsule; // of no size for a ray
    heft_vec3 motion;     // zero for contacts
    const heft_query *query;
    heft_hit *hits; // the best so far
    uint32_t capacity, count;
    float limit;      // no fraction past this can be the answer; it falls as hits are found
    heft_reach reach; // in the world

    heft_body_tag tag;       // of the body last admitted
    heft_place place;        // the frame last entered; the rest is the query in that frame
    heft_exact start, along; // the capsule's axis runs from `start` to `start + along`
    heft_exact local_motion;
    heft_reach local_reach;
    heft_vec3 low, high; // bounds of the whole motion
} heft_search;

// Shows the search every shape that its reach may touch. Showing it more only costs time.
typedef void heft_search_walk(const void *user, heft_search *search);

// The three queries of a heft_world. Arguments that are null or not finite find nothing.
HEFT_API bool heft_search_ray(heft_search_walk *walk, const void *user, heft_vec3 from,
                              heft_vec3 motion, const heft_query *query, heft_hit *hit);
HEFT_API bool heft_search_sweep(heft_search_walk *walk, const void *user,
                                const heft_capsule *capsule, heft_vec3 motion,
                                const heft_query *query, heft_hit *hit);
HEFT_API uint32_t heft_search_contacts(heft_search_walk *walk, const void *user,
                                       const heft_capsule *capsule, const heft_query *query,
                                       heft_hit *contacts, uint32_t capacity);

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

// The bounds of a reach between two fractions of its motion, for the engine's broad phase.
HEFT_API void heft_reach_bounds(const heft_reach *reach, float from, float to, heft_vec3 *low,
                                heft_vec3 *high);

// Whether casting the reach along its motion visits much less than one box round all of it.
HEFT_API bool heft_reach_is_long(const heft_reach *reach);

// Names the body of the shapes that follow. False when the query passes through it.
HEFT_API bool heft_search_admit(heft_search *search, heft_body_tag tag);

// A zero rotation is read as none.
HEFT_API heft_place heft_place_make(heft_exact origin, heft_quat rotation);

// Sets the frame of the shapes that follow. Call it after heft_search_admit and before a shape.
HEFT_API void heft_search_enter(heft_search *search, const heft_place *place);

// A box from `-half` to `half`.
HEFT_API void heft_search_box(heft_search *search, heft_exact half);

// A capsule whose axis runs from `-tip` to `tip`. A zero `tip` makes a sphere.
HEFT_API void heft_search_capsule(heft_search *search, heft_exact tip, double radius);

// Everything behind the plane through the origin. `normal` has length 1.
HEFT_API void heft_search_plane(heft_search *search, heft_exact normal);

// Three corners a triangle. They are solid from both sides.
HEFT_API void heft_search_triangles(heft_search *search, const heft_vec3 *corners,
                                    uint32_t triangle_count);

// The point of a convex shape that lies farthest along `direction`, which may have any length.
typedef heft_exact heft_search_support(const void *shape, heft_exact direction);

// Any convex shape, such as a hull, a cylinder or a cone, by its support function.
HEFT_API void heft_search_convex(heft_search *search, heft_search_support *support,
                                 const void *shape);

typedef struct heft_segment {
    heft_exact start, along; // it ends at `start + along`
} heft_segment;

// The closest approach of a shape and a query.
typedef struct heft_gap {
    double distance;   // m; when they overlap, minus how far the query must move to leave
    heft_exact normal; // length 1, from the shape toward the query
    heft_exact point;  // on the shape
} heft_gap;

// The engine's own distance from a convex shape to the capsule of `radius` round `core`. False
// when it has no answer.
typedef bool heft_search_measure(const void *shape, const heft_segment *core, double radius,
                                 heft_gap *gap);

// A convex shape that only the engine can measure. The search steps along the motion with it.
HEFT_API void heft_search_measured(heft_search *search, heft_search_measure *measure,
                                   const void *shape);

// The engine's own hit on any other shape, in the world. `amount` is its fraction, or for contacts
// its depth.
HEFT_API void heft_search_offer(heft_search *search, heft_vec3 point, heft_vec3 normal,
                                float amount);

#endif
