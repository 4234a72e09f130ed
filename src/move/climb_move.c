#include "move/climb_parts.h"

#include <heft/query.h>
#include <heft/timer.h>

#define MOVE_TURN_SHARE 0.5f // of a move in which the body turns square to the wall
#define MOVE_VAULT_EASE 0.3f // a vault keeps most of its pace from end to end
#define MOVE_START_STRENGTH 0.4f
#define MOVE_GRAB_STRENGTH 0.6f
#define MOVE_END_STRENGTH 0.3f

static void move_announce(const heft_climber *c, const heft_plan *plan) {
    static const heft_event_type types[] = {[HEFT_CLIMB_LEAP] = HEFT_EVENT_LEAP,
                                            [HEFT_CLIMB_MANTLE] = HEFT_EVENT_MANTLE,
                                            [HEFT_CLIMB_VAULT] = HEFT_EVENT_VAULT};
    const bool catching = plan->phase == HEFT_CLIMB_LEAP && !c->motor->grounded;
    if (plan->phase == HEFT_CLIMB_LEAP && !catching) {
        heft_event jump = heft_motor_event(c->motor, HEFT_EVENT_JUMP, MOVE_START_STRENGTH);
        jump.direction = heft_v3(0, 1, 0);
        jump.late = c->remaining;
        heft_emit(c->context, jump);
    }
    if (plan->phase != HEFT_CLIMB_UP && !catching) {
        heft_climb_emit(c, types[plan->phase], plan->spot.edge.point, 0, MOVE_START_STRENGTH);
    }
}

void heft_move_begin(heft_climber *c, const heft_plan *plan) {
    heft_climb *climb = c->climb;
    const heft_spot *spot = &plan->spot;
    climb->body = spot->edge.body;
    climb->material = spot->edge.material;
    climb->normal = spot->back;
    move_announce(c, plan);
    climb->inner.from = climb->inner.to = heft_spot_store(c, spot);
    if (climb->phase == HEFT_CLIMB_NONE) {
        climb->inner.hands[HEFT_LEFT] = climb->inner.to.grips[HEFT_LEFT];
        climb->inner.hands[HEFT_RIGHT] = climb->inner.to.grips[HEFT_RIGHT];
    }
    climb->phase = plan->phase;
    climb->inner.duration = plan->duration;
    climb->progress = climb->inner.stride = climb->inner.stride_side = 0.0f;
    climb->inner.start_turn =
        heft_wrap_angle(c->motor->yaw - heft_yaw_of(heft_scale(spot->back, -1.0f)));
    climb->inner.path_count = plan->path_count;
    for (uint32_t i = 0; i < plan->path_count; i++) {
        const heft_climb_anchor anchor =
            heft_anchor_make(c->context, climb->body, plan->path[i], heft_v3(0, 1, 0));
        climb->inner.path[i] = anchor.point;
        climb->inner.up = anchor.normal;
    }
    c->motor->jump_wait = 0.0f;
}

// The share of the path's length that is covered.
static float move_pace(const heft_climb *climb) {
    const float t = climb->progress;
    if (climb->phase == HEFT_CLIMB_LEAP) {
        return t * (2.0f - t); // as a jump slows toward its peak
    }
    return heft_mix(t, heft_ease(t), climb->phase == HEFT_CLIMB_VAULT ? MOVE_VAULT_EASE : 1.0f);
}

static heft_vec3 move_point(const heft_climb *climb, float share) {
    float length = 0.0f;
    for (uint32_t i = 1; i < climb->inner.path_count; i++) {
        length += heft_distance(climb->inner.path[i - 1], climb->inner.path[i]);
    }
    float left = share * length;
    for (uint32_t i = 1; i < climb->inner.path_count && share < 1.0f; i++) {
        const float leg = heft_distance(climb->inner.path[i - 1], climb->inner.path[i]);
        if (left < leg) {
            return heft_lerp(climb->inner.path[i - 1], climb->inner.path[i], left / leg);
        }
        left -= leg;
    }
    return climb->inner.path[climb->inner.path_count - 1];
}

static void move_finish(heft_climber *c) {
    heft_climb *climb = c->climb;
    if (climb->phase == HEFT_CLIMB_LEAP) {
        heft_climb_anchor edge;
        heft_anchor_place(c->context, climb->inner.to.edge, &edge);
        climb->phase = HEFT_CLIMB_HANG;
        climb->progress = 0.0f;
        heft_climb_emit(c, HEFT_EVENT_GRAB, edge.point, 0, MOVE_GRAB_STRENGTH);
        return;
    }
    heft_climb_emit(c, HEFT_EVENT_CLIMBED, c->motor->feet, 0, MOVE_END_STRENGTH);
    const bool runs_on = climb->phase == HEFT_CLIMB_VAULT;
    heft_climb_end(c, runs_on ? heft_motor_wish(c->motor, c->motor_def, &c->input->motor)
                              : heft_v3(0, 0, 0));
}

void heft_move_advance(heft_climber *c) {
    heft_climb *climb = c->climb;
    const float to_go = (1.0f - climb->progress) * climb->inner.duration;
    const bool ends = heft_time_reached(c->remaining, to_go);
    const float time = heft_min(c->remaining, to_go);
    climb->progress = ends ? 1.0f : climb->progress + time / climb->inner.duration;
    c->remaining -= time;
    c->motor->jump_wait = heft_time_count_down(c->motor->jump_wait, time);
    heft_hands_advance(c, time);

    heft_transform pose;
    heft_body_pose(c->context, climb->body, &pose);
    climb->normal = heft_heading(heft_rotate(pose.rotation, climb->inner.to.axis.normal));
    climb->stand = heft_transform_point(pose, move_point(climb, 1.0f));
    const float turn =
        climb->inner.start_turn * (1.0f - heft_ease(climb->progress / MOVE_TURN_SHARE));
    const float yaw = heft_yaw_of(heft_scale(climb->normal, -1.0f)) + turn;
    if (heft_climb_lead(c, heft_transform_point(pose, move_point(climb, move_pace(climb))), yaw) &&
        ends) {
        move_finish(c);
    }
}
