// Plays a plan. Its path is kept in the frame of the body that it leads to, so it still ends on its
// hold when that moves. A hop first gathers on the hold that it leaves, and rides that one
// meanwhile.
#include "move/climb_parts.h"

#include <heft/query.h>
#include <heft/timer.h>

#define MOVE_TURN_SHARE 0.5f     // of a move in which the body turns square to the wall
#define MOVE_HOP_TURN_SHARE 0.8f // the same of a hop's flight
#define MOVE_VAULT_EASE 0.3f     // a vault keeps most of its pace from end to end
#define MOVE_HOP_SLOWING 0.5f    // of a leap's, since a hop arrives with some of its speed
#define MOVE_LEAST_LEAP 0.25f    // m up; less than that is a step onto a surface, and no jump
#define MOVE_START_STRENGTH 0.4f
#define MOVE_GRAB_STRENGTH 0.6f
#define MOVE_END_STRENGTH 0.3f

static void move_announce(const heft_climber *c, const heft_plan *plan) {
    static const heft_event_type types[HEFT_CLIMB_DROP + 1] = {
        [HEFT_CLIMB_LEAP] = HEFT_EVENT_LEAP,
        [HEFT_CLIMB_MANTLE] = HEFT_EVENT_MANTLE,
        [HEFT_CLIMB_VAULT] = HEFT_EVENT_VAULT,
        [HEFT_CLIMB_HOP] = HEFT_EVENT_HOP};
    if (plan->phase == HEFT_CLIMB_LEAP) {
        const bool steps =
            plan->spot.on_surface && plan->spot.feet.y - c->motor->feet.y < MOVE_LEAST_LEAP;
        if (!c->motor->grounded || steps) {
            return;
        }
        heft_event jump = heft_motor_event(c->motor, HEFT_EVENT_JUMP, MOVE_START_STRENGTH);
        jump.direction = heft_v3(0, 1, 0);
        jump.late = c->remaining;
        heft_emit(c->context, jump);
    }
    if (types[plan->phase]) {
        heft_climb_emit(c, types[plan->phase], plan->spot.edge.point, 0, MOVE_START_STRENGTH);
    }
}

static void move_note_turn(const heft_climber *c) {
    c->climb->inner.start_turn = heft_wrap_angle(c->motor->yaw - heft_wall_yaw(c->climb->normal));
}

static heft_vec3 move_to_frame(const heft_climber *c, heft_vec3 point) {
    return heft_anchor_make(c->context, c->climb->inner.to.edge.body, point, heft_v3(0, 1, 0))
        .point;
}

void heft_move_begin(heft_climber *c, const heft_plan *plan) {
    heft_climb *climb = c->climb;
    heft_climb_inner *inner = &climb->inner;
    const bool hops = plan->phase == HEFT_CLIMB_HOP;
    inner->from.axis = heft_anchor_make(c->context, climb->body, c->motor->feet, climb->normal);
    inner->to = heft_spot_store(c, &plan->spot);
    if (climb->phase == HEFT_CLIMB_NONE) {
        heft_hands_take(climb);
    }
    if (hops) {
        climb->direction = heft_normalize(heft_subtract(plan->spot.feet, c->motor->feet));
        inner->next_hold = inner->to.edge;
    } else {
        heft_climb_ride(c, &inner->to);
        climb->normal = plan->spot.back;
        move_note_turn(c);
    }
    move_announce(c, plan);
    climb->phase = plan->phase;
    climb->has_next_hold = hops;
    climb->progress = inner->stride = inner->stride_length = 0.0f;
    inner->stride_way = (heft_vec2){0};
    inner->duration = plan->duration;
    inner->crouches = plan->crouches || c->motor->crouched;
    inner->path_count = plan->path_count;
    for (uint32_t i = 0; i < plan->path_count; i++) {
        inner->path[i] = move_to_frame(c, plan->path[i]);
    }
    c->motor->jump_wait = 0.0f;
}

// 0 to 1 through the part of the move in which the body travels.
static float move_travel(const heft_climb *climb) {
    const float gather = climb->phase == HEFT_CLIMB_HOP ? HEFT_CLIMB_HOP_GATHER : 0.0f;
    return (climb->progress - gather) / (1.0f - gather);
}

// The share of the path's length that is covered.
static float move_pace(const heft_climb *climb) {
    const float t = move_travel(climb);
    const float slowing = t * (2.0f - t); // as a jump slows toward its peak
    switch (climb->phase) {
    case HEFT_CLIMB_LEAP:
        return slowing;
    case HEFT_CLIMB_HOP:
        return heft_mix(heft_ease(t), slowing, MOVE_HOP_SLOWING);
    case HEFT_CLIMB_VAULT:
        return heft_mix(t, heft_ease(t), MOVE_VAULT_EASE);
    default:
        return heft_ease(t);
    }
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
    heft_climb_inner *inner = &climb->inner;
    if (climb->phase == HEFT_CLIMB_UP || climb->phase == HEFT_CLIMB_MANTLE ||
        climb->phase == HEFT_CLIMB_VAULT) {
        heft_climb_emit(c, HEFT_EVENT_CLIMBED, c->motor->feet, 0, MOVE_END_STRENGTH);
        const bool runs_on = climb->phase == HEFT_CLIMB_VAULT;
        heft_climb_end(c, runs_on ? heft_motor_wish(c->motor, c->motor_def, &c->input->motor)
                                  : heft_v3(0, 0, 0));
        return;
    }
    heft_climb_emit(c, HEFT_EVENT_GRAB, heft_anchor_placed(c->context, inner->to.edge).point, 0,
                    MOVE_GRAB_STRENGTH);
    heft_hands_take(climb);
    inner->from = inner->to;
    inner->crouches = climb->has_next_hold = 0;
    climb->phase = inner->to.on_surface ? HEFT_CLIMB_SURFACE : HEFT_CLIMB_HANG;
    climb->progress = climb->reach = inner->search_wait = 0.0f;
    climb->direction = heft_v3(0, 0, 0);
}

// Leaves the old hold. The two bodies may have moved since the plan was made, so the path's start
// and the hands are taken afresh.
static void move_launch(heft_climber *c) {
    heft_climb *climb = c->climb;
    heft_climb_inner *inner = &climb->inner;
    const heft_vec3 drift = heft_subtract(move_to_frame(c, c->motor->feet), inner->path[0]);
    for (uint32_t i = 0; i + 1 < inner->path_count; i++) {
        const float share = 1.0f - (float)i / (float)(inner->path_count - 1);
        inner->path[i] = heft_add_scaled(inner->path[i], drift, share);
    }
    heft_hands_place(c);
    heft_climb_ride(c, &inner->to);
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        inner->hands[side] = heft_anchor_make(c->context, climb->body, climb->holds[side].point,
                                              climb->holds[side].normal);
    }
    inner->from.axis = heft_anchor_make(c->context, climb->body, c->motor->feet, climb->normal);
    inner->travelling = inner->freed = 0;
    inner->hand_progress = inner->freed_lift = 0.0f;
    climb->normal = heft_anchor_placed(c->context, inner->to.axis).normal;
    move_note_turn(c);
}

// Spends time on the move, as far as the progress `end`. Returns whether it got there.
static bool move_spend(heft_climber *c, float end) {
    heft_climb *climb = c->climb;
    const float to_go = (end - climb->progress) * climb->inner.duration;
    const bool ends = heft_time_reached(c->remaining, to_go);
    const float time = heft_min(c->remaining, to_go);
    climb->progress += ends ? 0.0f : time / climb->inner.duration;
    c->remaining -= time;
    c->motor->jump_wait = heft_time_count_down(c->motor->jump_wait, time);
    // Off the top of a surface, the hands have yet to go to the edge.
    if (climb->phase == HEFT_CLIMB_UP && climb->inner.from.on_surface) {
        heft_hands_choose(c, (heft_vec2){0});
    }
    heft_hands_advance(c, time);
    return ends;
}

static void move_gather(heft_climber *c) {
    heft_climb *climb = c->climb;
    const bool ends = move_spend(c, HEFT_CLIMB_HOP_GATHER);
    const heft_climb_anchor start = heft_anchor_placed(c->context, climb->inner.from.axis);
    climb->normal = start.normal;
    if (heft_climb_lead(c, start.point, heft_wall_yaw(start.normal)) && ends) {
        move_launch(c);
        climb->progress = HEFT_CLIMB_HOP_GATHER;
    }
}

void heft_move_advance(heft_climber *c) {
    heft_climb *climb = c->climb;
    heft_transform pose;
    if (!heft_body_pose(c->context, climb->inner.to.edge.body, &pose)) {
        heft_climb_drop(c);
        return;
    }
    climb->stand = heft_transform_point(pose, move_point(climb, 1.0f));
    if (climb->phase == HEFT_CLIMB_HOP && !heft_climb_is_flying(climb)) {
        move_gather(c);
        return;
    }
    const bool ends = move_spend(c, 1.0f);
    if (ends) {
        climb->progress = 1.0f;
    }
    climb->normal = heft_heading(heft_rotate(pose.rotation, climb->inner.to.axis.normal));
    const float share = climb->phase == HEFT_CLIMB_HOP ? MOVE_HOP_TURN_SHARE : MOVE_TURN_SHARE;
    const float turn = climb->inner.start_turn * (1.0f - heft_ease(move_travel(climb) / share));
    if (heft_climb_lead(c, heft_transform_point(pose, move_point(climb, move_pace(climb))),
                        heft_wall_yaw(climb->normal) + turn) &&
        ends) {
        move_finish(c);
    }
}
