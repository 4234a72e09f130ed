// The library's only way to the host's world. Answers come back checked: finite, near the query,
// with a unit normal and never from a body that the query skips.
#ifndef HEFT_CORE_ASK_H
#define HEFT_CORE_ASK_H

#include <heft/context.h>

// Ignores the context's own body.
heft_query heft_query_make(const heft_context *context, heft_purpose purpose, uint32_t skip_flags);

// Does nothing when the list is full. Body 0 is never listed.
void heft_query_ignore(heft_query *query, heft_body_id body);

bool heft_ask_ray(const heft_context *context, heft_vec3 from, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit);
bool heft_ask_sweep(const heft_context *context, heft_capsule capsule, heft_vec3 motion,
                    const heft_query *query, heft_hit *hit);

// Deepest first, in an order that does not depend on the engine's.
uint32_t heft_ask_contacts(const heft_context *context, heft_capsule capsule,
                           const heft_query *query, heft_hit *contacts, uint32_t capacity);

// False when the body is gone. Body 0, and any body of a world with no poses, is at the origin.
bool heft_ask_pose(const heft_context *context, heft_body_id body, heft_transform *pose);

static inline heft_capsule heft_sphere(heft_vec3 centre, float radius) {
    return (heft_capsule){centre, centre, radius};
}

#endif
