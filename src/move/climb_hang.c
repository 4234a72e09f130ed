// A shimmy goes from one checked spot to the next. The spots do not depend on the tick rate, and
// neither does the time between them.
#include "move/climb_parts.h"

#include <heft/timer.h>

#define HANG_DEAD_ZONE 0.2f   // of the stick, sideways
#define HANG_PUSH 0.35f       // of the stick, forward or back
#define HANG_SHORTEST 0.01f   // m that a stride counts as, at least
#define HANG_SPLIT 0.2f       // m that the bodies under the two hands may part by
#define HANG_BRACE_DEPTH 0.7f // of the hanging depth, where the feet look for a wall
#define HANG_BRACE_REACH 1.8f // radii from the axis
#define HANG_MOST_SLICES 64

// Puts the motor where the stride has got to. Returns whether it still hangs.
static bool hang_place(heft_climber *c) {
    heft_climb *climb = c->climb;
    heft_climb_anchor from;
    heft_climb_anchor to;
    heft_climb_anchor left;
    heft_climb_anchor right;
    if (!heft_anchor_place(c->context, climb->inner.from.axis, &from) ||
        !heft_anchor_place(c->context, climb->inner.to.axis, &to) ||
        !heft_anchor_place(c->context, climb->inner.to.grips[HEFT_LEFT], &left) ||
        !heft_anchor_place(c->context, climb->inner.to.grips[HEFT_RIGHT], &right) ||
        heft_distance(left.point, right.point) > c->def->hand_spacing + 2.0f * HANG_SPLIT ||
        heft_distance(from.point, to.point) > c->def->hand_spacing + 2.0f * c->motor_def->radius) {
        heft_climb_drop(c);
        return false;
    }
    const heft_vec3 axis = heft_lerp(from.point, to.point, climb->inner.stride);
    climb->normal = heft_heading(heft_lerp(from.normal, to.normal, climb->inner.stride));
    const heft_vec3 forward = heft_scale(climb->normal, -1.0f);
    heft_hit wall;
    climb->braced =
        heft_probe_ray(&c->prober, heft_raise(axis, -HANG_BRACE_DEPTH * c->def->hang_depth),
                       heft_scale(forward, HANG_BRACE_REACH * c->motor_def->radius), &wall);
    return heft_climb_lead(c, heft_raise(axis, -c->def->hang_depth), heft_yaw_of(forward));
}

static void hang_climb_up(heft_climber *c) {
    const heft_climb *climb = c->climb;
    heft_edge edge = {.body = climb->body, .point = climb->holds[HEFT_LEFT].point};
    heft_plan plan;
    const heft_refusal refusal =
        heft_perch_edge(c, climb->inner.stride < 0.5f ? &climb->inner.from : &climb->inner.to,
                        &edge)
            ? heft_plan_from_hang(c, &edge, &plan)
            : HEFT_REFUSAL_BLOCKED;
    if (refusal == HEFT_REFUSAL_NONE) {
        heft_move_begin(c, &plan);
    } else {
        heft_climb_refuse(c, &edge, refusal);
    }
}

// A jump with the stick centred waits in the buffer for a direction.
static void hang_take_jump(heft_climber *c) {
    const heft_vec2 stick = c->input->stick;
    if (c->motor->jump_wait <= 0.0f ||
        fabsf(stick.y) < heft_max(HANG_PUSH, 0.5f * fabsf(stick.x)) || !hang_place(c)) {
        return;
    }
    c->motor->jump_wait = 0.0f;
    if (stick.y > 0.0f) {
        hang_climb_up(c);
    } else {
        heft_climb_drop(c);
    }
}

// Sets a stride going toward `side`, or turns the present one round.
static heft_stride hang_steer(heft_climber *c, float side) {
    heft_climb *climb = c->climb;
    if (climb->inner.stride_side == -side) {
        const heft_climb_perch behind = climb->inner.from;
        climb->inner.from = climb->inner.to;
        climb->inner.to = behind;
        climb->inner.stride = 1.0f - climb->inner.stride;
    } else if (climb->inner.stride_side == 0.0f) {
        heft_spot spot;
        const heft_stride stride = heft_spot_next(c, &climb->inner.to, side, &spot);
        if (stride != HEFT_STRIDE_OPEN) {
            return stride;
        }
        climb->inner.to = heft_spot_store(c, &spot);
        climb->material = spot.edge.material;
    }
    climb->inner.stride_side = side;
    return HEFT_STRIDE_OPEN;
}

static float hang_apart(const heft_climber *c, heft_climb_anchor a, heft_climb_anchor b) {
    heft_anchor_place(c->context, a, &a);
    heft_anchor_place(c->context, b, &b);
    return heft_distance(a.point, b.point);
}

// s that the whole stride takes. Round a corner the body has farther to go than the hands.
static float hang_stride_time(const heft_climber *c, float speed) {
    const heft_climb *climb = c->climb;
    const float length = heft_max(hang_apart(c, climb->inner.from.edge, climb->inner.to.edge),
                                  hang_apart(c, climb->inner.from.axis, climb->inner.to.axis));
    return heft_max(length, HANG_SHORTEST) / fabsf(speed);
}

// Runs until the tick, the stride or a hand's move ends.
static void hang_slice(heft_climber *c, float speed) {
    heft_climb *climb = c->climb;
    heft_hands_choose(c, speed);
    float time = heft_min(c->remaining, heft_hands_time_left(c));
    if (speed != 0.0f) {
        const float whole = hang_stride_time(c, speed);
        const float to_go = (1.0f - climb->inner.stride) * whole;
        time = heft_min(time, to_go);
        climb->inner.stride += time / whole;
        if (heft_time_reached(time, to_go)) {
            climb->inner.from = climb->inner.to;
            climb->inner.stride = climb->inner.stride_side = 0.0f;
        }
    }
    c->remaining -= time;
    c->motor->jump_wait = heft_time_count_down(c->motor->jump_wait, time);
    heft_hands_advance(c, time);
}

// The climb belongs to the body that the stride leads to.
static void hang_change_body(heft_climber *c) {
    heft_climb *climb = c->climb;
    if (climb->body != climb->inner.to.edge.body) {
        climb->body = climb->inner.to.edge.body;
        climb->inner.up =
            heft_anchor_make(c->context, climb->body, c->motor->feet, heft_v3(0, 1, 0)).normal;
    }
}

void heft_hang_advance(heft_climber *c) {
    hang_take_jump(c);
    if (c->climb->phase != HEFT_CLIMB_HANG) {
        return;
    }
    const float stick = heft_clamp(c->input->stick.x, -1.0f, 1.0f);
    float speed = fabsf(stick) > HANG_DEAD_ZONE ? stick * c->def->shimmy_speed : 0.0f;
    speed = fabsf(speed) > HANG_SHORTEST ? speed : 0.0f;
    bool falls = false;
    for (int i = 0; i < HANG_MOST_SLICES && c->remaining > HEFT_TIME_SLACK && !falls; i++) {
        const heft_stride stride =
            speed != 0.0f ? hang_steer(c, speed > 0.0f ? 1.0f : -1.0f) : HEFT_STRIDE_OPEN;
        falls = stride == HEFT_STRIDE_ENDS && c->def->fall_at_end;
        speed = stride == HEFT_STRIDE_OPEN ? speed : 0.0f;
        if (!falls) {
            hang_slice(c, speed);
        }
    }
    hang_change_body(c);
    c->remaining = falls ? c->remaining : 0.0f;
    if (hang_place(c) && falls) {
        heft_climb_drop(c);
    }
}
