// On a ledge or a surface, the body strides from one checked spot to the next. The spots do not
// depend on the tick rate, and neither does the time between them.
#include "move/climb_parts.h"

#include <heft/field.h>
#include <heft/timer.h>

// All in metres.
#define HANG_SHORTEST 0.01f // that a stride counts as, at least
#define HANG_SPLIT 0.4f     // that the bodies under the two hands may part by
#define HANG_STEP_OFF 0.14f // above the ground, from which the feet leave a surface
#define HANG_SAME_EDGE 0.05f

#define HANG_DEAD_ZONE 0.2f    // of the stick
#define HANG_TURN_BACK (-0.5f) // the cosine between the stick and a stride that it reverses
#define HANG_BRACE_DEPTH 0.7f  // of the hanging depth, where the feet look for a wall
#define HANG_BRACE_REACH 1.8f  // radii from the axis
#define HANG_SEARCH_TIME 0.1f  // s between two searches for the next hold
#define HANG_LEAN_TIME 0.2f    // s for `reach` to follow
#define HANG_JUMP_OFF 0.6f     // of the running speed
#define HANG_JUMP_STRENGTH 0.5f
#define HANG_MOST_SLICES 64

static float hang_length(heft_vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static heft_vec2 hang_scale(heft_vec2 v, float scale) {
    return (heft_vec2){v.x * scale, v.y * scale};
}

// Whether the bodies that it holds are all there, and have not moved apart.
static bool hang_holds_together(const heft_climber *c, heft_climb_anchor *from,
                                heft_climb_anchor *to) {
    const heft_climb_inner *inner = &c->climb->inner;
    const float widest = c->def->hand_spacing + c->def->gap_reach + HANG_SPLIT;
    heft_climb_anchor left;
    heft_climb_anchor right;
    return heft_anchor_place(c->context, inner->from.axis, from) &&
           heft_anchor_place(c->context, inner->to.axis, to) &&
           heft_anchor_place(c->context, inner->to.grips[HEFT_LEFT], &left) &&
           heft_anchor_place(c->context, inner->to.grips[HEFT_RIGHT], &right) &&
           heft_length(heft_flatten(heft_subtract(left.point, right.point))) <= widest &&
           fabsf(left.point.y - right.point.y) <= widest &&
           heft_distance(from->point, to->point) <= inner->stride_length + widest;
}

// Puts the motor where the stride has got to. Returns whether it still hangs.
static bool hang_place(heft_climber *c) {
    heft_climb *climb = c->climb;
    heft_climb_anchor from;
    heft_climb_anchor to;
    if (!hang_holds_together(c, &from, &to)) {
        heft_climb_drop(c);
        return false;
    }
    const heft_vec3 axis = heft_lerp(from.point, to.point, climb->inner.stride);
    climb->normal = heft_heading(heft_lerp(from.normal, to.normal, climb->inner.stride));
    const heft_vec3 forward = heft_scale(climb->normal, -1.0f);
    heft_hit wall;
    climb->braced =
        climb->phase == HEFT_CLIMB_SURFACE ||
        heft_probe_ray(&c->prober, heft_raise(axis, -HANG_BRACE_DEPTH * c->def->hang_depth),
                       heft_scale(forward, HANG_BRACE_REACH * c->motor_def->radius), &wall);
    return heft_climb_lead(c, heft_raise(axis, -c->def->hang_depth), heft_yaw_of(forward));
}

// Up or to the side with the stick, where it may catch the surface again; or else away from it.
static void hang_jump_off(heft_climber *c) {
    const heft_motor_def *def = c->motor_def;
    const heft_vec2 stick = c->input->stick;
    const bool along = stick.y > -HEFT_CLIMB_PUSH && hang_length(stick) >= HEFT_CLIMB_PUSH;
    const heft_vec3 way =
        along ? heft_wall_way(c->climb->normal, (heft_vec2){stick.x, 0.0f}) : c->climb->normal;
    heft_event jump = heft_motor_event(c->motor, HEFT_EVENT_JUMP, HANG_JUMP_STRENGTH);
    jump.direction = heft_v3(0, 1, 0);
    jump.speed = sqrtf(2.0f * def->gravity * def->jump_height) * (along ? 1.0f : HANG_JUMP_OFF);
    jump.late = c->remaining;
    heft_emit(c->context, jump);
    const heft_vec3 level = heft_scale(heft_shorten(way, 1.0f), HANG_JUMP_OFF * def->run_speed);
    heft_climb_push_off(c, heft_raise(level, jump.speed));
}

// On a ledge, a jump that starts nothing waits in the buffer for the stick to go forward or back.
static void hang_take_jump(heft_climber *c) {
    const heft_vec2 stick = c->input->stick;
    if (c->motor->jump_wait <= 0.0f || !hang_place(c)) {
        return;
    }
    heft_plan plan;
    heft_refusal refusal;
    if (heft_plan_from_hang(c, &plan, &refusal)) {
        heft_move_begin(c, &plan);
    } else if (c->climb->phase == HEFT_CLIMB_SURFACE) {
        hang_jump_off(c);
    } else if (refusal != HEFT_REFUSAL_NONE) {
        heft_climb_refuse(c, &plan.spot.edge, refusal);
    } else if (-stick.y >= heft_max(HEFT_CLIMB_PUSH, 0.5f * fabsf(stick.x))) {
        heft_climb_drop(c);
    } else {
        return;
    }
    c->motor->jump_wait = 0.0f;
}

static float hang_apart(const heft_climber *c, heft_climb_anchor a, heft_climb_anchor b) {
    const heft_vec3 first = heft_anchor_placed(c->context, a).point;
    return heft_distance(first, heft_anchor_placed(c->context, b).point);
}

// Round a corner the body has farther to go than the hands.
static void hang_begin_stride(heft_climber *c, const heft_spot *spot, heft_vec2 way) {
    heft_climb_inner *inner = &c->climb->inner;
    inner->to = heft_spot_store(c, spot);
    inner->stride_way = way;
    inner->stride_length = heft_max(hang_apart(c, inner->from.edge, inner->to.edge),
                                    hang_apart(c, inner->from.axis, inner->to.axis));
    inner->stride_length = heft_max(inner->stride_length, HANG_SHORTEST);
}

static bool hang_has_ground_within(const heft_climber *c, float drop) {
    heft_hit ground;
    return heft_mover_sweep(&c->prober.mover, c->motor->feet, heft_v3(0, -drop, 0), HANG_SHORTEST,
                            &ground) &&
           heft_mover_can_stand(&c->prober.mover, &ground);
}

// From a ledge to a surface or back, or off a surface's top. The climb may have ended or begun a
// move even when there is no stride.
static bool hang_transfer(heft_climber *c, heft_vec2 way) {
    heft_plan plan;
    if (c->def->surface_speed <= 0.0f || !hang_place(c) || !heft_plan_transfer(c, way, &plan)) {
        return false;
    }
    if (plan.phase != HEFT_CLIMB_NONE) {
        heft_move_begin(c, &plan);
        return false;
    }
    hang_begin_stride(c, &plan.spot, way);
    return true;
}

static bool hang_start_on_ledge(heft_climber *c, heft_vec2 stick) {
    heft_climb *climb = c->climb;
    if (fabsf(stick.y) >= heft_max(HEFT_CLIMB_PUSH, fabsf(stick.x)) &&
        hang_transfer(c, (heft_vec2){0.0f, stick.y > 0.0f ? 1.0f : -1.0f})) {
        return true;
    }
    if (!heft_climb_is_hanging(climb) || fabsf(stick.x) <= HANG_DEAD_ZONE ||
        c->def->shimmy_speed <= HANG_SHORTEST) {
        return false;
    }
    const heft_vec2 way = {stick.x > 0.0f ? 1.0f : -1.0f, 0.0f};
    heft_spot spot;
    const heft_stride stride = heft_spot_next(c, &climb->inner.to, way.x, &spot);
    if (stride == HEFT_STRIDE_OPEN) {
        hang_begin_stride(c, &spot, way);
        return true;
    }
    if (hang_transfer(c, way)) {
        return true;
    }
    if (stride == HEFT_STRIDE_ENDS && c->def->fall_at_end && heft_climb_is_hanging(climb) &&
        hang_place(c)) {
        heft_climb_drop(c);
    }
    return false;
}

// At its border, a diagonal goes on along whichever of its two parts is open.
static bool hang_start_on_surface(heft_climber *c, heft_vec2 stick) {
    const heft_vec2 way = hang_scale(stick, 1.0f / hang_length(stick));
    const heft_vec2 ways[] = {
        way, {0.0f, way.y > 0.0f ? 1.0f : -1.0f}, {way.x > 0.0f ? 1.0f : -1.0f, 0.0f}};
    const bool descends = way.y < -HEFT_CLIMB_PUSH;
    if (descends && hang_place(c) && hang_has_ground_within(c, HANG_STEP_OFF)) {
        heft_climb_drop(c);
    }
    for (size_t i = 0; i < HEFT_COUNT_OF(ways) && heft_climb_is_hanging(c->climb); i++) {
        const float share = way.x * ways[i].x + way.y * ways[i].y;
        const bool straight = way.x == 0.0f || way.y == 0.0f;
        heft_spot spot;
        if (share < HEFT_CLIMB_PUSH || (i == 0 && straight)) {
            continue;
        }
        if (heft_surface_next(c, &c->climb->inner.to, ways[i], &spot) == HEFT_STRIDE_OPEN) {
            hang_begin_stride(c, &spot, ways[i]);
            return true;
        }
        if (i > 0 && hang_transfer(c, ways[i])) {
            return true;
        }
    }
    if (descends && heft_climb_is_hanging(c->climb) &&
        hang_has_ground_within(c, c->def->leap_highest)) {
        heft_climb_drop(c);
    }
    return false;
}

// Sets a stride going, or turns the present one round. Returns its m/s, or 0 when it stays.
static float hang_steer(heft_climber *c, heft_vec2 stick) {
    heft_climb_inner *inner = &c->climb->inner;
    if (hang_length(stick) <= HANG_DEAD_ZONE) {
        return 0.0f;
    }
    if (inner->stride_length == 0.0f &&
        !(inner->to.on_surface ? hang_start_on_surface(c, stick) : hang_start_on_ledge(c, stick))) {
        return 0.0f;
    }
    const bool shimmies = !inner->from.on_surface && !inner->to.on_surface;
    const heft_vec2 push = {stick.x, shimmies ? 0.0f : stick.y};
    const float length = hang_length(push);
    if (length <= HANG_DEAD_ZONE) {
        return 0.0f;
    }
    if (push.x * inner->stride_way.x + push.y * inner->stride_way.y < HANG_TURN_BACK * length) {
        const heft_hang_position behind = inner->from;
        inner->from = inner->to;
        inner->to = behind;
        inner->stride = 1.0f - inner->stride;
        inner->stride_way = hang_scale(inner->stride_way, -1.0f);
    }
    return heft_min(length, 1.0f) * (shimmies ? c->def->shimmy_speed : c->def->surface_speed);
}

// Runs until the tick, the stride or a hand's move ends.
static void hang_slice(heft_climber *c, float speed) {
    heft_climb *climb = c->climb;
    heft_climb_inner *inner = &climb->inner;
    heft_hands_choose(c, hang_scale(inner->stride_way, speed));
    float time = heft_min(c->remaining, heft_hands_time_left(c));
    if (speed > 0.0f) {
        const float whole = inner->stride_length / speed;
        const float to_go = (1.0f - inner->stride) * whole;
        time = heft_min(time, to_go);
        inner->stride += time / whole;
        if (heft_time_reached(time, to_go)) {
            inner->from = inner->to;
            inner->stride = inner->stride_length = 0.0f;
            inner->stride_way = (heft_vec2){0};
            climb->phase = inner->to.on_surface ? HEFT_CLIMB_SURFACE : HEFT_CLIMB_HANG;
        }
    }
    c->remaining -= time;
    c->motor->jump_wait = heft_time_count_down(c->motor->jump_wait, time);
    heft_hands_advance(c, time);
}

void heft_hang_advance(heft_climber *c) {
    heft_climb *climb = c->climb;
    hang_take_jump(c);
    heft_vec2 stick = c->input->stick;
    if (c->def->one_hand_free && (c->input->free_hand || climb->inner.freed)) {
        stick = (heft_vec2){0};
    }
    for (int i = 0; i < HANG_MOST_SLICES && c->remaining > HEFT_TIME_SLACK; i++) {
        const float speed = heft_climb_is_hanging(climb) ? hang_steer(c, stick) : 0.0f;
        if (!heft_climb_is_hanging(climb)) {
            return;
        }
        stick = speed > 0.0f ? stick : (heft_vec2){0};
        hang_slice(c, speed);
    }
    if (!heft_climb_is_hanging(climb)) {
        return;
    }
    // The climb belongs to the body that the stride leads to.
    if (climb->body != climb->inner.to.edge.body) {
        heft_climb_ride(c, &climb->inner.to);
    }
    climb->material = climb->inner.to.material;
    c->remaining = 0.0f;
    hang_place(c);
}

// A search takes some hundreds of queries, so it is made ten times a second, and when the stick
// moves. A jump always makes its own.
static void hang_search(heft_climber *c) {
    const heft_climb_def *def = c->def;
    heft_climb *climb = c->climb;
    heft_climb_inner *inner = &climb->inner;
    const heft_vec2 stick = c->input->stick;
    const heft_vec2 change = {stick.x - inner->search_stick.x, stick.y - inner->search_stick.y};
    inner->search_wait = heft_time_count_down(inner->search_wait, c->context->dt);
    if (def->hop_height + def->hop_distance + def->leap_back <= 0.0f || inner->freed) {
        climb->has_next_hold = 0;
        return;
    }
    if (inner->search_wait > 0.0f && hang_length(change) < HANG_DEAD_ZONE) {
        return;
    }
    inner->search_wait = HANG_SEARCH_TIME;
    inner->search_stick = stick;
    heft_plan plan;
    heft_refusal refusal;
    climb->has_next_hold = heft_plan_from_hang(c, &plan, &refusal) && plan.phase == HEFT_CLIMB_HOP;
    if (climb->has_next_hold) {
        inner->next_hold = heft_anchor_of_edge(c->context, &plan.spot.edge);
    }
}

void heft_hang_look_ahead(heft_climber *c) {
    heft_climb *climb = c->climb;
    if (heft_climb_is_hanging(climb)) {
        hang_search(c);
    }
    heft_climb_anchor hold;
    if (climb->has_next_hold) {
        climb->has_next_hold = heft_anchor_place(c->context, climb->inner.next_hold, &hold);
    }
    if (climb->has_next_hold) {
        climb->next_hold = (heft_handhold){hold.point, hold.normal, 0.0f};
    }
    climb->reach = heft_approach(climb->reach, (float)climb->has_next_hold,
                                 c->context->dt * (1.0f / HANG_LEAN_TIME));
}

bool heft_hang_regrip(heft_climber *c) {
    heft_climb *climb = c->climb;
    const uint32_t side = climb->holds[HEFT_LEFT].lift > 0.0f ? HEFT_RIGHT : HEFT_LEFT;
    const heft_vec3 grip = climb->holds[side].point;
    const heft_vec3 right = heft_wall_right(climb->normal);
    const heft_vec3 centre =
        heft_add_scaled(grip, right, heft_offset_along(c->motor->feet, grip, right));
    heft_edge edge;
    heft_spot spot;
    // What has come loose is no hold.
    if (climb->phase != HEFT_CLIMB_HANG ||
        !heft_edge_near(&c->prober, centre, climb->normal, &edge) ||
        (edge.flags & HEFT_BODY_PUSHABLE) || !heft_spot_square(c, &edge, &spot) ||
        !heft_spot_fit(c, &spot) || heft_distance(spot.feet, c->motor->feet) > HANG_SAME_EDGE) {
        return false;
    }
    climb->inner.from = climb->inner.to = heft_spot_store(c, &spot);
    climb->inner.stride = climb->inner.stride_length = 0.0f;
    climb->inner.stride_way = (heft_vec2){0};
    heft_hands_take(climb);
    heft_climb_ride(c, &climb->inner.to);
    return true;
}
