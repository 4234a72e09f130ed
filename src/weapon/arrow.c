#include "weapon/arrow.h"

#include "core/debug.h"
#include "weapon/flight.h"
#include "weapon/projectile.h"

#include <heft/query.h>

#define ARROW_TUMBLE 7.0f       // rad/s as it falls
#define ARROW_TOPPLE_RATE 25.0f // 1/s at which it comes to lie flat
#define ARROW_THICKNESS 0.012f  // m
#define ARROW_HIT_RUMBLE 0.25f  // of a hit on a character
#define ARROW_PIERCES_A_STEP 4
#define ARROW_SLOWEST 5.0f // m/s under which it pierces nothing

static heft_transform arrow_in_flight(const heft_flight *flight, float time) {
    const heft_vec3 way = heft_subtract(heft_flight_velocity(flight, time), flight->drift);
    return (heft_transform){heft_flight_point(flight, time), heft_quat_look(way, heft_v3(0, 1, 0))};
}

heft_arrow heft_arrow_loose(const heft_bow_def *def, heft_flight flight, float speed,
                            uint32_t serial, uint32_t weapon) {
    const float pace = speed / def->poise_speed;
    flight.time = def->arrow_length / heft_length(flight.arc.velocity);
    const heft_arrow_inner inner = {
        .flight = flight,
        .blow = {speed / def->damage_speed, def->bonus, def->poise * pace * pace * pace},
        .strength = heft_min(speed / def->fastest, 1.0f),
        .head_bonus = def->head_bonus,
        .length = def->arrow_length,
        .lifetime = def->lifetime,
        .bounce = def->bounce,
        .most_loft = def->most_loft,
        .pierce_depth = def->pierce_depth,
        .pierce_loss = def->pierce_loss,
        .sticks = def->sticks};
    return (heft_arrow){.inner = inner,
                        .pose = arrow_in_flight(&flight, flight.time),
                        .state = HEFT_ARROW_FLYING,
                        .serial = serial,
                        .speed = speed,
                        .weapon = weapon};
}

static void arrow_fall(heft_arrow *arrow, heft_fall fall, float dt, const heft_context *context) {
    heft_hit rest;
    const bool landed =
        heft_fall_advance(context, &fall, dt, HEFT_WEAPON_BOW, arrow->serial, &rest);
    const heft_quat tumble = heft_quat_about(heft_v3(1, 0, 0), -ARROW_TUMBLE * dt);
    arrow->state = HEFT_ARROW_FALLING;
    arrow->body = 0;
    arrow->inner.fall = fall;
    arrow->pose.position = heft_arc_point(fall.arc, fall.time);
    arrow->pose.rotation = heft_quat_normalize(heft_quat_multiply(arrow->pose.rotation, tumble));
    if (!landed) {
        return;
    }
    const heft_vec3 along = heft_rotate(arrow->pose.rotation, heft_v3(0, 0, -1));
    const heft_transform flat = {heft_add_scaled(rest.point, rest.normal, ARROW_THICKNESS),
                                 heft_quat_look(heft_reject(along, rest.normal), rest.normal)};
    if (heft_anchor_set(context, rest.body, flat, &arrow->inner.anchor)) {
        arrow->state = HEFT_ARROW_LYING;
        arrow->body = rest.body;
        arrow->pose.position = flat.position;
    }
}

static heft_event arrow_hit_event(const heft_arrow *arrow, const heft_arc_end *end, float late) {
    const heft_arrow_inner *inner = &arrow->inner;
    heft_event event = heft_hit_event(&end->hit, HEFT_WEAPON_BOW,
                                      heft_flight_velocity(&inner->flight, end->time), late);
    event.blow = heft_blow_on_part(inner->blow, end->hit.part, inner->head_bonus);
    event.attack = HEFT_ATTACK_SHOT;
    event.arrow = arrow->serial;
    event.strength = inner->strength;
    event.rumble = end->hit.flags & HEFT_BODY_CHARACTER ? ARROW_HIT_RUMBLE * event.strength : 0.0f;
    return event;
}

// Once it has broken something, it passes through that and through the pieces.
static heft_query arrow_query(const heft_arrow *arrow, const heft_context *context) {
    const bool has_pierced = arrow->flags & HEFT_BODY_BREAKABLE;
    heft_query query =
        heft_query_make(context, HEFT_PURPOSE_PROJECTILE, has_pierced ? HEFT_BODY_DEBRIS : 0);
    heft_query_ignore(&query, arrow->inner.pierced);
    return query;
}

static bool arrow_pierce(heft_arrow *arrow, const heft_arc_end *end, const heft_event *hit,
                         const heft_context *context) {
    heft_arrow_inner *inner = &arrow->inner;
    const uint32_t kind = hit->flags & (HEFT_BODY_BREAKABLE | HEFT_BODY_SOFT | HEFT_BODY_CHARACTER);
    const heft_vec3 own =
        heft_subtract(heft_scale(hit->direction, hit->speed), inner->flight.drift);
    if (kind != HEFT_BODY_BREAKABLE || inner->pierce_depth == 0.0f ||
        heft_length(own) < ARROW_SLOWEST ||
        !heft_body_is_thin(context, &end->hit, heft_scale(hit->normal, -1.0f),
                           inner->pierce_depth)) {
        return false;
    }
    const float share = 1.0f - inner->pierce_loss;
    inner->pierced = hit->body;
    inner->blow.scale *= share;
    inner->blow.poise *= share * share * share;
    inner->strength *= share;
    const heft_query query = arrow_query(arrow, context);
    heft_flight_pass(&inner->flight, context, &query, end->time, share, inner->most_loft);
    inner->flight.time = 0.0f;
    return true;
}

// Returns whether the flight goes on.
static bool arrow_strike(heft_arrow *arrow, const heft_arc_end *end, float late,
                         const heft_context *context) {
    heft_arrow_inner *inner = &arrow->inner;
    const heft_event event = arrow_hit_event(arrow, end, late);
    heft_emit(context, event);
    arrow->flags = end->hit.flags;
    arrow->pose = (heft_transform){end->point, arrow_in_flight(&inner->flight, end->time).rotation};
    if (arrow_pierce(arrow, end, &event, context)) {
        return true;
    }
    if (inner->sticks && (arrow->flags & (HEFT_BODY_SOFT | HEFT_BODY_CHARACTER)) &&
        heft_anchor_set(context, end->hit.body, arrow->pose, &inner->anchor)) {
        arrow->state = HEFT_ARROW_STUCK;
        arrow->body = end->hit.body;
        heft_emit_sequel(context, event, HEFT_EVENT_STICK);
    } else if (arrow->flags & HEFT_BODY_CHARACTER) {
        *arrow = (heft_arrow){0};
    } else {
        heft_emit_sequel(context, event, HEFT_EVENT_GLANCE);
        const heft_vec3 velocity = heft_scale(event.direction, event.speed);
        const heft_fall fall = heft_fall_glance(context, &end->hit, end->point, velocity,
                                                inner->bounce, inner->flight.gravity);
        arrow_fall(arrow, fall, late, context);
    }
    return false;
}

// The shaft is traced with the tip's path. That finds a target nearer than the tip, and a body that
// has moved over the tip since the last step.
static void arrow_fly(heft_arrow *arrow, const heft_context *context) {
    heft_flight *flight = &arrow->inner.flight;
    heft_query query = arrow_query(arrow, context);
    heft_arc_end end;
    if (arrow->age > 0.0f && heft_flight_drift(flight, context, &query, &end) &&
        !arrow_strike(arrow, &end, context->dt, context)) {
        return;
    }
    const float shaft = arrow->inner.length + heft_length(flight->drift) * context->dt;
    float tail =
        arrow->age > 0.0f ? flight->time - shaft / heft_length(flight->arc.velocity) : 0.0f;
    float left = context->dt;
    for (uint32_t i = 0; i < ARROW_PIERCES_A_STEP; i++) {
        const float until = flight->time + left;
        query = arrow_query(arrow, context);
        if (!heft_flight_cast(flight, context, tail, until, 0.0f, &query, &end)) {
            flight->time = until;
            break;
        }
        left = heft_clamp(until - end.time, 0.0f, left);
        if (!arrow_strike(arrow, &end, left, context)) {
            return;
        }
        tail = 0.0f;
    }
    arrow->pose = arrow_in_flight(flight, flight->time);
    heft_flight_look_aside(flight, context, &query);
    heft_flight_draw(flight, context, HEFT_COLOUR_PROBE);
}

static void arrow_ride(heft_arrow *arrow, const heft_context *context) {
    heft_transform pose;
    if (!heft_anchor_get(context, arrow->body, arrow->inner.anchor, &pose)) {
        const heft_arc drop = {.origin = arrow->pose.position,
                               .gravity = arrow->inner.flight.gravity};
        arrow_fall(arrow, (heft_fall){.arc = drop}, context->dt, context);
        return;
    }
    if (arrow->state == HEFT_ARROW_LYING) {
        pose.rotation = heft_quat_slerp(pose.rotation, arrow->pose.rotation,
                                        heft_exp(-ARROW_TOPPLE_RATE * context->dt));
    }
    arrow->pose = pose;
}

void heft_arrow_advance(heft_arrow *arrow, const heft_context *context) {
    heft_context own = *context;
    own.weapon = arrow->weapon;
    if (arrow->state == HEFT_ARROW_FLYING) {
        arrow_fly(arrow, &own);
    } else if (arrow->state == HEFT_ARROW_FALLING) {
        arrow_fall(arrow, arrow->inner.fall, context->dt, &own);
    } else if (arrow->state != HEFT_ARROW_NONE) {
        arrow_ride(arrow, &own);
    }
    if (arrow->state != HEFT_ARROW_NONE) {
        arrow->age += context->dt;
        // Half a step of slack, since thousands of steps do not sum exactly.
        if (arrow->age + 0.5f * context->dt >= arrow->inner.lifetime) {
            *arrow = (heft_arrow){0};
        }
    }
}

heft_status heft_arrow_attach(heft_arrow *arrow, heft_body_id body, const heft_context *context) {
    if (!arrow || !context) {
        return HEFT_ERROR_NULL;
    }
    if (arrow->state != HEFT_ARROW_STUCK && arrow->state != HEFT_ARROW_LYING) {
        return HEFT_ERROR_STATE;
    }
    return heft_anchor_move(context, body, arrow->pose, &arrow->body, &arrow->inner.anchor);
}
