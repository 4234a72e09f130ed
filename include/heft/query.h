// Checked queries of the host's world: the way that every mechanic asks it, and that yours can.
//
// An answer comes back finite, near the query, with a normal of length 1, and never from a body
// that the query skips. One that makes no sense is a miss, and so is a null argument.
#ifndef HEFT_QUERY_H
#define HEFT_QUERY_H

#include "context.h"

// A query that passes through the context's own bodies and those with any of `skip_flags`. A
// projectile's also passes through HEFT_BODY_SHOOT_THROUGH, and any other through HEFT_BODY_HITBOX.
HEFT_API heft_query heft_query_make(const heft_context *context, heft_purpose purpose,
                                    uint32_t skip_flags);

// Adds a body or an owner to those passed through. Does nothing for 0, or when the list is full.
HEFT_API void heft_query_ignore(heft_query *query, heft_body_id body);

// The closest hit from `from` to `from + motion`.
HEFT_API bool heft_raycast(const heft_context *context, heft_vec3 from, heft_vec3 motion,
                           const heft_query *query, heft_hit *hit);

// The closest hit of a moving capsule.
HEFT_API bool heft_sweep(const heft_context *context, heft_capsule capsule, heft_vec3 motion,
                         const heft_query *query, heft_hit *hit);

// Writes a capsule's contacts and returns how many: the deepest first, in an order that does not
// depend on the engine's.
HEFT_API uint32_t heft_overlap(const heft_context *context, heft_capsule capsule,
                               const heft_query *query, heft_hit *contacts, uint32_t capacity);

// False when the body is gone. Body 0, and any body of a world with no poses, is at the origin.
HEFT_API bool heft_body_pose(const heft_context *context, heft_body_id body, heft_transform *pose);

HEFT_INLINE heft_capsule heft_sphere(heft_vec3 centre, float radius) {
    const heft_capsule sphere = {centre, centre, radius};
    return sphere;
}

#endif
