#include "narrow/exact.h"

#define SEARCH_FARTHEST 1e9f    // m
#define SEARCH_SPARE 1e-3       // m added round a reach
#define SEARCH_ROUNDING 1e-6    // of a coordinate: several steps of a float
#define SEARCH_SAME_SHARE 1e-6f // fractions this close may round to the same float

static heft_reach search_reach(heft_exact start, heft_exact along, heft_exact motion,
                               double radius) {
    const heft_exact ones = {1, 1, 1};
    const double size = exact_dot(exact_abs(start), ones) + exact_dot(exact_abs(motion), ones);
    const heft_exact extent = exact_add_scaled(exact_scale(exact_abs(along), 0.5), ones,
                                               radius + SEARCH_SPARE + SEARCH_ROUNDING * size);
    return (heft_reach){exact_round(exact_add_scaled(start, along, 0.5)), exact_round(extent),
                        exact_round(motion)};
}

static bool search_is_sane(heft_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) < SEARCH_FARTHEST;
}

static uint32_t search_run(heft_search_walk *walk, const void *user, heft_search_kind kind,
                           const heft_capsule *capsule, heft_vec3 motion, const heft_query *query,
                           heft_hit *hits, uint32_t capacity) {
    if (!walk || !user || !capsule || !query || !hits || capacity == 0 ||
        !search_is_sane(capsule->a) || !search_is_sane(capsule->b) || !search_is_sane(motion) ||
        !(capsule->radius >= 0.0f && capsule->radius < SEARCH_FARTHEST) ||
        (kind != HEFT_SEARCH_CONTACTS && heft_dot(motion, motion) == 0.0f)) {
        return 0;
    }
    // The rest is set for each shape, and clearing it would cost a tenth of a small query.
    heft_search search;
    search.kind = kind;
    search.capsule = *capsule;
    search.motion = motion;
    search.query = query;
    search.hits = hits;
    search.capacity = capacity;
    search.count = 0;
    search.limit = 1.0f;
    const heft_exact start = exact_from(capsule->a);
    search.reach = search_reach(start, exact_subtract(exact_from(capsule->b), start),
                                exact_from(motion), capsule->radius);
    walk(user, &search);
    return search.count;
}

bool heft_search_ray(heft_search_walk *walk, const void *user, heft_vec3 from, heft_vec3 motion,
                     const heft_query *query, heft_hit *hit) {
    const heft_capsule point = {from, from, 0.0f};
    return search_run(walk, user, HEFT_SEARCH_RAY, &point, motion, query, hit, 1) != 0;
}

bool heft_search_sweep(heft_search_walk *walk, const void *user, const heft_capsule *capsule,
                       heft_vec3 motion, const heft_query *query, heft_hit *hit) {
    return search_run(walk, user, HEFT_SEARCH_SWEEP, capsule, motion, query, hit, 1) != 0;
}

uint32_t heft_search_contacts(heft_search_walk *walk, const void *user, const heft_capsule *capsule,
                              const heft_query *query, heft_hit *contacts, uint32_t capacity) {
    return search_run(walk, user, HEFT_SEARCH_CONTACTS, capsule, heft_v3(0, 0, 0), query, contacts,
                      capacity);
}

heft_place heft_place_make(heft_exact origin, heft_quat rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double squared = x * x + y * y + z * z + w * w, s = squared > 0.0 ? 2.0 / squared : 0.0;
    return (heft_place){origin,
                        {{1.0 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                         {s * (x * y - w * z), 1.0 - s * (x * x + z * z), s * (y * z + w * x)},
                         {s * (x * z + w * y), s * (y * z - w * x), 1.0 - s * (x * x + y * y)}}};
}

void heft_reach_bounds(const heft_reach *reach, float from, float to, heft_vec3 *low,
                       heft_vec3 *high) {
    if (!reach || !low || !high) {
        return;
    }
    const heft_vec3 middle = heft_add_scaled(reach->centre, reach->motion, 0.5f * (from + to));
    const heft_vec3 travel =
        heft_v3(fabsf(reach->motion.x), fabsf(reach->motion.y), fabsf(reach->motion.z));
    const heft_vec3 extent = heft_add_scaled(reach->extent, travel, 0.5f * (to - from));
    *low = heft_subtract(middle, extent);
    *high = heft_add(middle, extent);
}

bool heft_reach_is_long(const heft_reach *reach) {
    return reach && heft_dot(reach->motion, reach->motion) > 1.0f;
}

bool heft_search_admit(heft_search *search, heft_body_tag tag) {
    if (!search) {
        return false;
    }
    search->tag = tag;
    return !heft_query_skips_owned(search->query, tag.body, tag.owner, tag.flags);
}

void heft_search_enter(heft_search *search, const heft_place *place) {
    if (!search || !place) {
        return;
    }
    const heft_exact start = exact_from(search->capsule.a);
    search->place = *place;
    search->start = exact_project(place->axes, exact_subtract(start, place->origin));
    search->along =
        exact_project(place->axes, exact_subtract(exact_from(search->capsule.b), start));
    search->local_motion = exact_project(place->axes, exact_from(search->motion));
    search->local_reach =
        search_reach(search->start, search->along, search->local_motion, search->capsule.radius);
    heft_reach_bounds(&search->local_reach, 0.0f, search->limit, &search->low, &search->high);
}

// A total order, so that the answer does not depend on the shape of the engine's tree. Of two hits
// at once, the one that faces the motion wins: the floor, not the seam's edge or hidden side.
static bool search_is_better(const heft_search *search, const heft_hit *a, const heft_hit *b) {
    const float first[] = {a->fraction, -a->depth,   heft_dot(a->normal, search->motion),
                           a->point.y,  a->point.x,  a->point.z,
                           a->normal.y, a->normal.x, a->normal.z};
    const float second[] = {b->fraction, -b->depth,   heft_dot(b->normal, search->motion),
                            b->point.y,  b->point.x,  b->point.z,
                            b->normal.y, b->normal.x, b->normal.z};
    size_t i = 0;
    while (i < sizeof first / sizeof *first && first[i] == second[i]) {
        i++;
    }
    return i < sizeof first / sizeof *first ? first[i] < second[i] : a->body < b->body;
}

void heft_search_offer(heft_search *search, heft_vec3 point, heft_vec3 normal, float amount) {
    if (!search) {
        return;
    }
    const bool is_contact = search->kind == HEFT_SEARCH_CONTACTS;
    const heft_hit hit = {.body = search->tag.body,
                          .point = point,
                          .normal = normal,
                          .fraction = is_contact ? 0.0f : heft_clamp(amount, 0.0f, 1.0f),
                          .depth = is_contact ? amount : 0.0f,
                          .material = search->tag.material,
                          .flags = search->tag.flags,
                          .owner = search->tag.owner,
                          .part = search->tag.part};
    if (search->count < search->capacity) {
        search->hits[search->count++] = hit;
    } else {
        heft_hit *worst = search->hits;
        for (uint32_t i = 1; i < search->count; i++) {
            worst = search_is_better(search, worst, &search->hits[i]) ? &search->hits[i] : worst;
        }
        if (search_is_better(search, &hit, worst)) {
            *worst = hit;
        }
    }
    if (!is_contact) {
        search->limit = heft_min(search->limit, hit.fraction + SEARCH_SAME_SHARE);
    }
}
