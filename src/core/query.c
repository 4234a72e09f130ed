#include "core/check.h"

#include <heft/query.h>

#include <string.h>

// m that an answer's point may lie outside the query's reach: room for engines' margins.
#define QUERY_POINT_SLACK 1.0f
// m. Ten times the supported range: a body's place or a depth beyond it is nonsense, and following
// it would carry a character out of the range that steps accept.
#define QUERY_FARTHEST 1e5f

heft_query heft_query_make(const heft_context *context, heft_purpose purpose, uint32_t skip_flags) {
    heft_query query = {.purpose = purpose, .skip_flags = skip_flags};
    query.skip_flags |=
        purpose == HEFT_PURPOSE_PROJECTILE ? HEFT_BODY_SHOOT_THROUGH : HEFT_BODY_HITBOX;
    heft_query_ignore(&query, context ? context->self : 0);
    return query;
}

void heft_query_ignore(heft_query *query, heft_body_id body) {
    if (query && body != 0 && query->ignore_count < HEFT_MAX_IGNORED) {
        query->ignore[query->ignore_count++] = body;
    }
}

// Mends what rounding explains and refuses the rest.
static bool query_accept(heft_hit *hit, heft_capsule capsule, heft_vec3 motion,
                         const heft_query *query) {
    const float normal_length = heft_length(hit->normal);
    if (!(normal_length > 0.5f && normal_length < 2.0f) || !(fabsf(hit->fraction - 0.5f) < 0.51f) ||
        !isfinite(hit->depth) || heft_query_skips_owned(query, hit->body, hit->owner, hit->flags)) {
        return false;
    }
    hit->normal = heft_scale(hit->normal, 1.0f / normal_length);
    hit->fraction = heft_clamp(hit->fraction, 0.0f, 1.0f);
    const float reach =
        heft_distance(capsule.a, capsule.b) + capsule.radius + hit->depth + QUERY_POINT_SLACK;
    return heft_distance(hit->point, heft_add_scaled(capsule.a, motion, hit->fraction)) <= reach;
}

// Null when there is nothing to ask, or no way to.
static const heft_world *query_world(const heft_context *context, const heft_query *query) {
    const heft_world *world = context && query ? context->world : NULL;
    return world && world->ray && world->sweep && world->contacts ? world : NULL;
}

static bool query_is_move(heft_vec3 from, heft_vec3 motion) {
    return heft_vec3_is_sane(from) && heft_vec3_is_sane(motion) &&
           heft_dot(motion, motion) > 1e-14f;
}

bool heft_raycast(const heft_context *context, heft_vec3 from, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit) {
    if (!hit) {
        return false;
    }
    const heft_world *world = query_world(context, query);
    *hit = (heft_hit){0};
    if (!world || !query_is_move(from, motion) ||
        !world->ray(world->user, from, motion, query, hit)) {
        return false;
    }
    hit->depth = 0.0f;
    return query_accept(hit, heft_sphere(from, 0.0f), motion, query);
}

bool heft_sweep(const heft_context *context, heft_capsule capsule, heft_vec3 motion,
                const heft_query *query, heft_hit *hit) {
    if (!hit) {
        return false;
    }
    const heft_world *world = query_world(context, query);
    *hit = (heft_hit){0};
    if (!world || !query_is_move(capsule.a, motion) ||
        !world->sweep(world->user, &capsule, motion, query, hit)) {
        return false;
    }
    hit->depth = 0.0f;
    return query_accept(hit, capsule, motion, query);
}

static bool query_comes_before(const heft_hit *a, const heft_hit *b) {
    const float first[] = {-a->depth,  a->normal.y, a->normal.x, a->normal.z,
                           a->point.x, a->point.y,  a->point.z};
    const float second[] = {-b->depth,  b->normal.y, b->normal.x, b->normal.z,
                            b->point.x, b->point.y,  b->point.z};
    for (size_t i = 0; i < sizeof first / sizeof *first; i++) {
        if (first[i] != second[i]) {
            return first[i] < second[i];
        }
    }
    return a->body < b->body;
}

uint32_t heft_overlap(const heft_context *context, heft_capsule capsule, const heft_query *query,
                      heft_hit *contacts, uint32_t capacity) {
    const heft_world *world = query_world(context, query);
    if (!world || !contacts || !heft_vec3_is_sane(capsule.a)) {
        return 0;
    }
    memset(contacts, 0, capacity * sizeof *contacts);
    const uint32_t found = world->contacts(world->user, &capsule, query, contacts, capacity);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found && i < capacity; i++) {
        heft_hit contact = contacts[i];
        contact.fraction = 0.0f;
        if (!(contact.depth >= 0.0f && contact.depth <= QUERY_FARTHEST) ||
            !query_accept(&contact, capsule, heft_v3(0, 0, 0), query)) {
            continue;
        }
        uint32_t slot = kept++;
        for (; slot > 0 && query_comes_before(&contact, &contacts[slot - 1]); slot--) {
            contacts[slot] = contacts[slot - 1];
        }
        contacts[slot] = contact;
    }
    return kept;
}

bool heft_body_pose(const heft_context *context, heft_body_id body, heft_transform *pose) {
    if (!context || !pose) {
        return false;
    }
    const heft_world *world = context->world;
    *pose = heft_transform_at(heft_v3(0, 0, 0));
    if (body == 0 || !world || !world->body_pose) {
        return true;
    }
    heft_transform answer = *pose;
    if (!world->body_pose(world->user, body, &answer) ||
        !(heft_quat_is_unit(answer.rotation) || heft_quat_is_zero(answer.rotation)) ||
        !(heft_length(answer.position) <= QUERY_FARTHEST)) {
        return false;
    }
    *pose = (heft_transform){answer.position, heft_quat_normalize(answer.rotation)};
    return true;
}
