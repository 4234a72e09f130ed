// The small changes of a climb's state that all of its files make.
#include "move/climb_parts.h"

#include <heft/query.h>

#define CLIMB_TORN_OFF 0.6f // radii that the motor may be held back from its path
#define CLIMB_LET_GO_STRENGTH 0.2f

heft_climb_anchor heft_anchor_make(const heft_context *context, heft_body_id body, heft_vec3 point,
                                   heft_vec3 normal) {
    heft_transform pose;
    heft_body_pose(context, body, &pose);
    const heft_quat back = heft_quat_invert(pose.rotation);
    return (heft_climb_anchor){body, heft_rotate(back, heft_subtract(point, pose.position)),
                               heft_rotate(back, normal)};
}

heft_climb_anchor heft_anchor_of_edge(const heft_context *context, const heft_edge *edge) {
    return heft_anchor_make(context, edge->body, edge->point, edge->normal);
}

bool heft_anchor_place(const heft_context *context, heft_climb_anchor anchor,
                       heft_climb_anchor *placed) {
    heft_transform pose;
    const bool there = heft_body_pose(context, anchor.body, &pose);
    *placed = (heft_climb_anchor){anchor.body, heft_transform_point(pose, anchor.point),
                                  heft_heading(heft_rotate(pose.rotation, anchor.normal))};
    return there;
}

heft_climb_anchor heft_anchor_placed(const heft_context *context, heft_climb_anchor anchor) {
    heft_anchor_place(context, anchor, &anchor);
    return anchor;
}

heft_hang_position heft_spot_store(const heft_climber *c, const heft_spot *spot) {
    heft_hang_position position = {.on_surface = spot->on_surface, .material = spot->edge.material};
    position.edge = heft_anchor_of_edge(c->context, &spot->edge);
    position.axis = heft_anchor_make(c->context, spot->edge.body,
                                     heft_raise(spot->feet, c->def->hang_depth), spot->back);
    position.grips[HEFT_LEFT] = heft_anchor_of_edge(c->context, &spot->grips[HEFT_LEFT]);
    position.grips[HEFT_RIGHT] = heft_anchor_of_edge(c->context, &spot->grips[HEFT_RIGHT]);
    return position;
}

void heft_climb_ride(heft_climber *c, const heft_hang_position *position) {
    heft_climb *climb = c->climb;
    climb->body = position->edge.body;
    climb->material = position->material;
    climb->inner.up =
        heft_anchor_make(c->context, climb->body, c->motor->feet, heft_v3(0, 1, 0)).normal;
}

void heft_climb_emit(const heft_climber *c, heft_event_type type, heft_vec3 point, uint32_t detail,
                     float strength) {
    heft_emit(c->context, (heft_event){.type = type,
                                       .detail = detail,
                                       .body = c->climb->body,
                                       .material = c->climb->material,
                                       .point = point,
                                       .normal = c->climb->normal,
                                       .direction = c->climb->direction,
                                       .strength = strength,
                                       .rumble = strength * strength,
                                       .late = c->remaining});
}

void heft_climb_refuse(const heft_climber *c, const heft_edge *edge, heft_refusal refusal) {
    heft_emit(c->context, (heft_event){.type = HEFT_EVENT_LEDGE_REFUSED,
                                       .detail = refusal,
                                       .body = edge->body,
                                       .material = edge->material,
                                       .flags = edge->flags,
                                       .point = edge->point,
                                       .normal = edge->normal,
                                       .late = c->remaining});
}

void heft_climb_end(heft_climber *c, heft_vec3 velocity) {
    *c->climb = (heft_climb){0};
    if (c->motor->mode == HEFT_MOTOR_LED) {
        heft_motor_unleash(c->motor, &c->prober.mover, velocity);
    }
}

void heft_climb_push_off(heft_climber *c, heft_vec3 velocity) {
    heft_climb_emit(c, HEFT_EVENT_LET_GO, heft_raise(c->motor->feet, c->def->hang_depth), 0,
                    CLIMB_LET_GO_STRENGTH);
    heft_climb_end(c, velocity);
    c->climb->inner.regrab_wait = c->def->regrab_time;
}

void heft_climb_drop(heft_climber *c) {
    heft_climb_push_off(c, heft_climb_is_flying(c->climb)
                               ? heft_shorten(c->motor->velocity, c->motor_def->sprint_speed)
                               : heft_scale(c->climb->normal, c->def->let_go_speed));
}

bool heft_climb_lead(heft_climber *c, heft_vec3 feet, float yaw) {
    heft_mover *mover = &c->prober.mover;
    heft_motor_follow(c->motor, mover, feet, yaw);
    if (c->motor->crushed > 0.0f ||
        heft_distance(c->motor->feet, feet) > CLIMB_TORN_OFF * mover->radius) {
        heft_climb_drop(c);
        return false;
    }
    return true;
}
