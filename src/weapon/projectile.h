// What the axe and the arrow share: leaving a hand, following an arc, sticking and falling.
#ifndef HEFT_WEAPON_PROJECTILE_H
#define HEFT_WEAPON_PROJECTILE_H

#include <heft/ballistics.h>

// The first body on an arc between two times. A `radius` of 0 casts rays.
bool heft_arc_cast(const heft_context *context, heft_arc arc, float from_time, float to_time,
                   float radius, const heft_query *query, heft_arc_end *end);

void heft_arc_draw(const heft_context *context, heft_arc arc, float duration, uint32_t rgb);

// Checks the places in a weapon's input. A rotation may be zero.
heft_status heft_wield_check(heft_transform owner, heft_transform hand, heft_vec3 target);

// Where a flight to `target` starts: at `held`, unless the arm has put that through a wall or past
// the target. Then it is on the owner's axis, which is always in the open.
heft_vec3 heft_wield_origin(const heft_context *context, heft_vec3 feet, heft_vec3 held,
                            heft_vec3 target);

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
// GLANCE.
bool heft_fall_advance(const heft_context *context, heft_fall *fall, float dt, heft_weapon weapon,
                       heft_hit *rest);

#define HEFT_LONGEST_FLIGHT 30.0f // s, after which what has met nothing waits where it is

#endif
