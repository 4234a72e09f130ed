// The hand is not the eye, so a path from one can be blocked where the line from the other is
// clear. The launch then tries paths that start ever nearer to the eye's line and are ever flatter,
// the last being that line itself, and takes the first that arrives.
//
// Aboard a moving body the path is solved in that body's frame, and moved with it a whole step at a
// time. The body also moves a step at a time, so the two meet at the same point at any tick rate.
#include "weapon/flight.h"

#include "core/debug.h"
#include "core/vector.h"
#include "weapon/projectile.h"

#include <heft/field.h>
#include <heft/query.h>

#define FLIGHT_LONGEST_ARM 2.0f  // m; a hand farther from the owner's axis belongs to no such owner
#define FLIGHT_HIGHEST_HAND 8.0f // m, likewise above or below the feet
#define FLIGHT_ANKLE 0.1f        // m above the feet: inside any capsule, so in the open
#define FLIGHT_CLEARANCE 0.02f   // m between a start and a surface
#define FLIGHT_SHORTEST 0.1f     // m
#define FLIGHT_NEAR_ENOUGH 0.05f // m from the target at which a hit counts as arriving
#define FLIGHT_AT_TARGET 0.3f    // m from the target within which a broken body was the target
#define FLIGHT_STRAIGHT_ON 0.5f  // m past the target before gravity takes a flattened path
#define FLIGHT_ONWARD 200.0f     // m along the crosshair's line to look for the next target
#define FLIGHT_LEAST_SHARE 0.1f  // of its speed, that a shot against the carrier's motion keeps
#define FLIGHT_SEAM 0.01f        // m by which the path's two parts overlap
#define FLIGHT_STILL 1e-3f       // m within which a body has not moved
#define FLIGHT_NO_GAP (-1.0f)

static bool flight_is_zero(heft_vec3 v) {
    return v.x == 0.0f && v.y == 0.0f && v.z == 0.0f;
}

void heft_sighting_watch(heft_sighting *sighting, const heft_context *context, heft_vec3 eye,
                         heft_vec3 held, heft_vec3 target, heft_vec3 carry) {
    if (flight_is_zero(carry)) {
        *sighting = (heft_sighting){0};
        return;
    }
    const heft_vec3 from = flight_is_zero(eye) ? held : eye;
    const heft_vec3 margin =
        heft_scale(heft_normalize(heft_subtract(target, from)), FLIGHT_NEAR_ENOUGH);
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    heft_transform now, local;
    if (!heft_raycast(context, heft_subtract(target, margin), heft_scale(margin, 2.0f), &query,
                      &hit) ||
        !heft_anchor_set(context, hit.body, heft_transform_at(hit.point), &local)) {
        *sighting = (heft_sighting){.drift = carry};
        return;
    }
    heft_vec3 drift = sighting->watching ? sighting->drift : carry;
    if (sighting->watching &&
        heft_anchor_get(context, sighting->body, heft_transform_at(sighting->local), &now)) {
        drift = heft_scale(heft_subtract(now.position, sighting->point), 1.0f / context->dt);
        // What moves otherwise than the carrier is not led, and a character's own gait never is.
        if (heft_distance(drift, carry) > heft_length(drift) ||
            heft_distance(drift, carry) > 2.0f * heft_length(carry)) {
            drift = heft_v3(0, 0, 0);
        } else if (hit.flags & HEFT_BODY_CHARACTER) {
            drift = carry;
        }
    }
    *sighting = (heft_sighting){hit.body, local.position, hit.point, drift, 1};
}

static bool flight_is_stopped(const heft_context *context, heft_vec3 from, heft_vec3 to,
                              uint32_t skip_flags, heft_hit *hit) {
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, skip_flags);
    const heft_vec3 line = heft_subtract(to, from);
    return heft_raycast(context, from,
                        heft_add_scaled(line, heft_normalize(line), FLIGHT_CLEARANCE), &query, hit);
}

// How far the owner can get a weapon toward `point`: up their own axis to any ceiling, then out
// unless a body is in the way. `axis` gets the corner of that route.
static heft_vec3 flight_reach(const heft_context *context, heft_vec3 feet, heft_vec3 point,
                              heft_vec3 *axis) {
    *axis = heft_v3(feet.x, point.y, feet.z);
    if (heft_distance(point, *axis) > FLIGHT_LONGEST_ARM ||
        fabsf(point.y - feet.y) > FLIGHT_HIGHEST_HAND) {
        *axis = point;
        return point;
    }
    heft_hit hit;
    if (flight_is_stopped(context, heft_raise(feet, FLIGHT_ANKLE), *axis,
                          HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS, &hit)) {
        point.y = axis->y =
            hit.point.y - copysignf(FLIGHT_CLEARANCE, point.y - feet.y - FLIGHT_ANKLE);
    }
    return flight_is_stopped(context, *axis, point, 0, &hit) ? *axis : point;
}

static heft_vec3 flight_origin(const heft_context *context, const heft_shot *shot) {
    heft_vec3 axis;
    const heft_vec3 held = flight_reach(context, shot->feet, shot->held, &axis);
    const heft_vec3 ahead = heft_normalize(heft_subtract(shot->target, axis));
    return heft_dot(heft_subtract(shot->target, held), ahead) < FLIGHT_SHORTEST ? axis : held;
}

// Sets the path from `from` to `to`, lofted against a `share` of its gravity. False if it falls
// short.
static bool flight_aim(heft_flight *flight, heft_vec3 from, heft_vec3 to, float speed, float share,
                       float most_loft) {
    const float gravity = share * flight->gravity;
    heft_launch launch = {.arc = {from, heft_v3(0, 0, -speed), gravity}};
    heft_arc_solve(from, to, speed, gravity, most_loft, &launch);
    flight->arc = launch.arc;
    flight->arrival = launch.time;
    flight->bend = share < 1.0f ? launch.time + FLIGHT_STRAIGHT_ON / speed : HEFT_MAX_ARC_TIME;
    return launch.reaches || gravity == 0.0f;
}

// A path that falls short cannot arrive, so only its straight line need be clear.
static bool flight_arrives(const heft_context *context, const heft_flight *flight,
                           const heft_query *query, heft_vec3 target, bool sighted, bool reaches) {
    const heft_vec3 line = heft_subtract(target, flight->arc.origin);
    heft_arc_end end;
    bool met;
    if (reaches && flight->arc.gravity > 0.0f) {
        const float beyond = FLIGHT_NEAR_ENOUGH / heft_length(flight->arc.velocity);
        met =
            heft_arc_cast(context, flight->arc, 0.0f, flight->arrival + beyond, 0.0f, query, &end);
    } else {
        met = heft_raycast(context, flight->arc.origin,
                           heft_add_scaled(line, heft_normalize(line), FLIGHT_NEAR_ENOUGH), query,
                           &end.hit);
    }
    return met ? heft_distance(end.hit.point, target) <= FLIGHT_NEAR_ENOUGH : !sighted;
}

// The point of the crosshair's line that is abreast of the owner.
static heft_vec3 flight_abreast(const heft_shot *shot, heft_vec3 line) {
    const heft_vec3 flat = heft_flatten(line);
    const float along = heft_dot(heft_subtract(shot->feet, shot->eye), flat) /
                        heft_max(heft_dot(flat, flat), 0.01f);
    const float farthest = heft_distance(shot->target, shot->eye) - FLIGHT_SHORTEST;
    return heft_add_scaled(shot->eye, line, heft_max(heft_min(along, farthest), 0.0f));
}

// In the target's frame, of a shot that leaves the carrier at its own speed and heads for `way`.
static float flight_speed(const heft_shot *shot, heft_vec3 way) {
    const heft_vec3 carry = heft_subtract(shot->carry, shot->drift);
    if (flight_is_zero(carry)) {
        return shot->speed;
    }
    const heft_vec3 across = heft_reject(carry, way);
    const float own = sqrtf(heft_max(shot->speed * shot->speed - heft_dot(across, across), 0.0f));
    return heft_max(own + heft_dot(carry, way), FLIGHT_LEAST_SHARE * shot->speed);
}

heft_flight heft_flight_launch(const heft_context *context, const heft_shot *shot, bool *reaches) {
    static const struct {
        float shift, gravity; // shares of the way to the eye's line, and of the gravity
    } tries[] = {{0.5f, 1.0f}, {1.0f, 1.0f}, {1.0f, 0.5f}, {1.0f, 0.0f}};
    const heft_vec3 origin = flight_origin(context, shot);
    const float speed = flight_speed(shot, heft_normalize(heft_subtract(shot->target, origin)));
    const float share = shot->straight ? 0.0f : 1.0f;
    heft_flight flight = {
        .drift = shot->drift, .gravity = shot->gravity, .side_gap = FLIGHT_NO_GAP};
    *reaches = flight_aim(&flight, origin, shot->target, speed, share, shot->most_loft);
    if (flight_is_zero(shot->eye)) {
        return flight;
    }
    flight.line = heft_normalize(heft_subtract(shot->target, shot->eye));
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    if (flight_arrives(context, &flight, &query, shot->target, shot->sighted, *reaches)) {
        return flight;
    }
    const heft_vec3 abreast = flight_abreast(shot, flight.line);
    const uint32_t count = *reaches && !shot->straight ? HEFT_COUNT_OF(tries) : 2;
    for (uint32_t i = 0; i < count; i++) {
        heft_vec3 axis;
        const heft_vec3 start = heft_lerp(origin, abreast, tries[i].shift);
        heft_flight other = flight;
        const bool other_reaches = flight_aim(&other, start, shot->target, speed,
                                              share * tries[i].gravity, shot->most_loft);
        if (heft_distance(flight_reach(context, shot->feet, start, &axis), start) == 0.0f &&
            heft_distance(start, origin) <= FLIGHT_LONGEST_ARM && (other_reaches || !*reaches) &&
            flight_arrives(context, &other, &query, shot->target, shot->sighted, other_reaches)) {
            *reaches = other_reaches;
            return other;
        }
    }
    return flight;
}

static heft_arc flight_falling_part(const heft_flight *flight) {
    return (heft_arc){heft_arc_point(flight->arc, flight->bend),
                      heft_arc_velocity(flight->arc, flight->bend), flight->gravity};
}

heft_vec3 heft_flight_point(const heft_flight *flight, float time) {
    return time <= flight->bend ? heft_arc_point(flight->arc, time)
                                : heft_arc_point(flight_falling_part(flight), time - flight->bend);
}

static heft_vec3 flight_own_velocity(const heft_flight *flight, float time) {
    return time <= flight->bend
               ? heft_arc_velocity(flight->arc, time)
               : heft_arc_velocity(flight_falling_part(flight), time - flight->bend);
}

heft_vec3 heft_flight_velocity(const heft_flight *flight, float time) {
    return heft_add(flight_own_velocity(flight, time), flight->drift);
}

bool heft_flight_cast(const heft_flight *flight, const heft_context *context, float from, float to,
                      float radius, const heft_query *query, heft_arc_end *end) {
    const float bend = flight->bend;
    const float seam = FLIGHT_SEAM / heft_max(heft_length(flight->arc.velocity), 1.0f);
    const bool early =
        heft_arc_cast(context, flight->arc, from, heft_min(to, bend + seam), radius, query, end);
    if (early || to <= bend) {
        return early;
    }
    const bool met = heft_arc_cast(context, flight_falling_part(flight), from - bend, to - bend,
                                   radius, query, end);
    end->time += bend;
    return met;
}

// m along the drift from the weapon to a body, looking as far as the longest step would carry it.
static float flight_side_gap(const heft_flight *flight, const heft_context *context,
                             const heft_query *query, heft_hit *hit) {
    const heft_vec3 motion = heft_scale(flight->drift, HEFT_MAX_DT);
    if (!heft_raycast(context, heft_flight_point(flight, flight->time), motion, query, hit)) {
        return FLIGHT_NO_GAP;
    }
    return hit->fraction * heft_length(motion);
}

// A wall that rides along is never met sideways, though it may lie in the way of either ray. One
// that stands still is at the same distance before the world's step and after it.
bool heft_flight_drift(heft_flight *flight, const heft_context *context, const heft_query *query,
                       heft_arc_end *end) {
    const float gap = flight->side_gap;
    if (gap >= 0.0f && gap <= heft_length(flight->drift) * context->dt &&
        fabsf(flight_side_gap(flight, context, query, &end->hit) - gap) < FLIGHT_STILL) {
        *end = (heft_arc_end){end->hit, end->hit.point, flight->time, 1, 0};
        return true;
    }
    flight->arc.origin = heft_add_scaled(flight->arc.origin, flight->drift, context->dt);
    return false;
}

void heft_flight_look_aside(heft_flight *flight, const heft_context *context,
                            const heft_query *query) {
    heft_hit hit;
    flight->side_gap = flight_side_gap(flight, context, query, &hit);
}

void heft_flight_pass(heft_flight *flight, const heft_context *context, const heft_query *query,
                      float time, float share, float most_loft) {
    const heft_vec3 from = heft_flight_point(flight, time);
    const heft_vec3 velocity = flight_own_velocity(flight, time);
    const float speed = heft_length(velocity);
    const float to_go = (flight->arrival - time) * speed;
    const float lofted = flight->gravity > 0.0f ? flight->arc.gravity / flight->gravity : 0.0f;
    heft_vec3 target = heft_flight_point(flight, flight->arrival);
    flight->time -= time;
    if (to_go < -FLIGHT_AT_TARGET || (to_go <= FLIGHT_AT_TARGET && flight_is_zero(flight->line))) {
        const float gravity = time <= flight->bend ? flight->arc.gravity : flight->gravity;
        flight->arc = (heft_arc){from, heft_scale(velocity, share), gravity};
        flight->arrival = (flight->arrival - time) / share;
        flight->bend = heft_max(flight->bend - time, 0.0f) / share;
        return;
    }
    bool sighted = false;
    if (to_go <= FLIGHT_AT_TARGET) {
        const heft_vec3 motion = heft_scale(flight->line, FLIGHT_ONWARD);
        heft_hit next;
        sighted = heft_raycast(context, target, motion, query, &next);
        target = heft_add_scaled(target, motion, sighted ? next.fraction : 1.0f);
    }
    const bool reaches = flight_aim(flight, from, target, share * speed, lofted, most_loft);
    if (reaches && lofted > 0.0f &&
        !flight_arrives(context, flight, query, target, sighted, true)) {
        flight_aim(flight, from, target, share * speed, 0.0f, most_loft);
    }
}

void heft_flight_draw(const heft_flight *flight, const heft_context *context, uint32_t rgb) {
    if (!heft_debug_is_on(context)) {
        return;
    }
    const bool straight = flight->arc.gravity == 0.0f && flight->bend < HEFT_MAX_ARC_TIME;
    heft_arc_draw(context, flight->arc,
                  straight ? flight->bend : heft_min(flight->time, flight->bend), rgb);
    if (flight->time > flight->bend) {
        heft_arc_draw(context, flight_falling_part(flight), flight->time - flight->bend,
                      HEFT_COLOUR_PROBE);
    }
}
