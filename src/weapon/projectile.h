// What the weapons share: following an arc, reporting a hit, sticking and falling.
#ifndef HEFT_WEAPON_PROJECTILE_H
#define HEFT_WEAPON_PROJECTILE_H

#include <heft/ballistics.h>

// The first body on an arc between two times. A `radius` of 0 casts rays.
bool heft_arc_cast(const heft_context *context, heft_arc arc, float from_time, float to_time,
                   float radius, const heft_query *query, heft_arc_end *end);

void heft_arc_draw(const heft_context *context, heft_arc arc, float duration, uint32_t rgb);

// Checks the places in a weapon's input. A rotation may be zero.
heft_status heft_wield_check(heft_transform owner, heft_transform hand, const heft_vec3 *points,
                             size_t count);

// Whether the body that `hit` enters along the unit vector `way` ends within `depth` metres.
bool heft_body_is_thin(const heft_context *context, const heft_hit *hit, heft_vec3 way,
                       float depth);

// `blow` as it lands on a heft_part.
heft_blow heft_blow_on_part(heft_blow blow, uint32_t part, float head_bonus);

// `pose` in a body's frame, and back. Both are false when the body is gone.
bool heft_anchor_set(const heft_context *context, heft_body_id body, heft_transform pose,
                     heft_transform *anchor);
bool heft_anchor_get(const heft_context *context, heft_body_id body, heft_transform anchor,
                     heft_transform *pose);

// Hands what is at `pose` in `*body` to another body.
heft_status heft_anchor_move(const heft_context *context, heft_body_id to, heft_transform pose,
                             heft_body_id *body, heft_transform *anchor);

// The HIT of a weapon that moves at `velocity`. A STICK or a GLANCE is a copy of it.
heft_event heft_hit_event(const heft_hit *hit, heft_weapon weapon, heft_vec3 velocity, float late);

// Emits the STICK or GLANCE that follows `hit`.
void heft_emit_sequel(const heft_context *context, heft_event hit, heft_event_type type);

// From `point`, off the surface `hit` that was met at `velocity`, keeping a share of the speed.
heft_fall heft_fall_glance(const heft_context *context, const heft_hit *hit, heft_vec3 point,
                           heft_vec3 velocity, float share, float gravity);

// Bounces a harmless point along. True when it has come to rest, on `rest`. Each landing is a
// GLANCE, with `serial` as its `arrow`.
bool heft_fall_advance(const heft_context *context, heft_fall *fall, float dt, heft_weapon weapon,
                       uint32_t serial, heft_hit *rest);

#define HEFT_LONGEST_FLIGHT 30.0f // s, after which what has met nothing waits where it is

#endif
