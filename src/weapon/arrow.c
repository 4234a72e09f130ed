#include "weapon/arrow.h"

#include "core/debug.h"
#include "weapon/projectile.h"

#include <heft/query.h>

#define ARROW_TUMBLE 7.0f       // rad/s as it falls
#define ARROW_TOPPLE_RATE 25.0f // 1/s at which it comes to lie flat
#define ARROW_THICKNESS 0.012f  // m
#define ARROW_HIT_RUMBLE 0.25f  // of a hit on a character

static heft_transform arrow_in_flight(heft_arc arc, float time) {
    return (heft_transform){heft_arc_point(arc, time),
                            heft_quat_look(heft_arc_velocity(arc, time), heft_v3(0, 1, 0))};
}

heft_arrow heft_arrow_loose(const heft_bow_def *def, heft_arc arc, float speed, uint32_t serial) {
    const float time = def->arrow_length / speed;
    return (heft_arrow){.inner = {.arc = arc, .time = time},
                        .pose = arrow_in_flight(arc, time),
                        .state = HEFT_ARROW_FLYING,
                        .serial = serial,
                        .speed = speed};
}

static void arrow_fall(heft_arrow *arrow, heft_fall fall, float dt, const heft_context *context) {
    heft_hit rest;
    const bool landed = heft_fall_advance(context, &fall, dt, HEFT_WEAPON_BOW, &rest);
    const heft_quat tumble = heft_quat_about(heft_v3(1, 0, 0), -ARROW_TUMBLE * dt);
    arrow->state = HEFT_ARROW_FALLING;
    arrow->body = 0;
    arrow->inner = (heft_arrow_inner){.fall = fall};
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

static heft_event arrow_hit_event(const heft_arrow *arrow, const heft_bow_def *def,
                                  const heft_arc_end *end, float late) {
    heft_event event = heft_hit_event(&end->hit, HEFT_WEAPON_BOW,
                                      heft_arc_velocity(arrow->inner.arc, end->time), late);
    const float pace = arrow->speed / def->poise_speed;
    event.blow =
        (heft_blow){arrow->speed / def->damage_speed, def->bonus, def->poise * pace * pace * pace};
    event.attack = HEFT_ATTACK_SHOT;
    event.arrow = arrow->serial;
    event.strength = heft_min(arrow->speed / def->fastest, 1.0f);
    event.rumble = end->hit.flags & HEFT_BODY_CHARACTER ? ARROW_HIT_RUMBLE * event.strength : 0.0f;
    return event;
}

static void arrow_strike(heft_arrow *arrow, const heft_bow_def *def, const heft_arc_end *end,
                         float late, const heft_context *context) {
    const heft_event event = arrow_hit_event(arrow, def, end, late);
    heft_emit(context, event);
    arrow->flags = end->hit.flags;
    arrow->pose =
        (heft_transform){end->point, arrow_in_flight(arrow->inner.arc, end->time).rotation};
    if (def->sticks && (arrow->flags & (HEFT_BODY_SOFT | HEFT_BODY_CHARACTER)) &&
        heft_anchor_set(context, end->hit.body, arrow->pose, &arrow->inner.anchor)) {
        arrow->state = HEFT_ARROW_STUCK;
        arrow->body = end->hit.body;
        heft_emit_sequel(context, event, HEFT_EVENT_STICK);
    } else if (arrow->flags & HEFT_BODY_CHARACTER) {
        *arrow = (heft_arrow){0};
    } else {
        heft_emit_sequel(context, event, HEFT_EVENT_GLANCE);
        const heft_vec3 velocity = heft_scale(event.direction, event.speed);
        arrow_fall(
            arrow,
            heft_fall_glance(context, &end->hit, end->point, velocity, def->bounce, def->gravity),
            late, context);
    }
}

// The shaft is traced with the tip's path. That finds a target nearer than the tip, and a body that
// has moved over the tip since the last step.
static void arrow_fly(heft_arrow *arrow, const heft_bow_def *def, const heft_context *context) {
    heft_arrow_inner *inner = &arrow->inner;
    const float tail = arrow->age == 0.0f ? 0.0f : inner->time - def->arrow_length / arrow->speed;
    const float until = inner->time + context->dt;
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_arc_end end;
    if (heft_arc_cast(context, inner->arc, tail, until, 0.0f, &query, &end)) {
        arrow_strike(arrow, def, &end, heft_clamp(until - end.time, 0.0f, context->dt), context);
        return;
    }
    inner->time = until;
    arrow->pose = arrow_in_flight(inner->arc, until);
    heft_arc_draw(context, inner->arc, until, HEFT_COLOUR_PROBE);
}

static void arrow_ride(heft_arrow *arrow, const heft_bow_def *def, const heft_context *context) {
    heft_transform pose;
    if (!heft_anchor_get(context, arrow->body, arrow->inner.anchor, &pose)) {
        const heft_fall fall = {.arc = {.origin = arrow->pose.position, .gravity = def->gravity}};
        arrow_fall(arrow, fall, context->dt, context);
        return;
    }
    if (arrow->state == HEFT_ARROW_LYING) {
        pose.rotation = heft_quat_slerp(pose.rotation, arrow->pose.rotation,
                                        heft_exp(-ARROW_TOPPLE_RATE * context->dt));
    }
    arrow->pose = pose;
}

void heft_arrow_advance(heft_arrow *arrow, const heft_bow_def *def, const heft_context *context) {
    if (arrow->state == HEFT_ARROW_FLYING) {
        arrow_fly(arrow, def, context);
    } else if (arrow->state == HEFT_ARROW_FALLING) {
        arrow_fall(arrow, arrow->inner.fall, context->dt, context);
    } else if (arrow->state != HEFT_ARROW_NONE) {
        arrow_ride(arrow, def, context);
    }
    if (arrow->state != HEFT_ARROW_NONE) {
        arrow->age += context->dt;
        // Half a step of slack, since thousands of steps do not sum exactly.
        if (arrow->age + 0.5f * context->dt >= def->lifetime) {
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
