#include "core/check.h"
#include "core/debug.h"
#include "move/climb_parts.h"
#include "move/sections.h"

#include <heft/query.h>
#include <heft/timer.h>

#define CLIMB_CATCH_FALL 0.3f     // m of fall between two looks for an edge
#define CLIMB_CATCH_SLICE 0.001f  // s to which the moment of a catch is found
#define CLIMB_MOST_PHASES 5       // in one tick
#define CLIMB_FARTHEST_GRAB 10.0f // m

// Steps the motor for a part of the tick.
static void climb_run_motor(heft_climber *c, float time, bool ride) {
    heft_context part = *c->context;
    part.dt = time;
    heft_motor_input input = c->input->motor;
    if (c->remaining < c->context->dt) {
        input.roll = 0;
    }
    input.dash_time = heft_max(input.dash_time - (c->context->dt - c->remaining), 0.0f);
    heft_motor_advance(c->motor, c->motor_def, &input, &part, ride);
    c->climb->inner.regrab_wait = heft_time_count_down(c->climb->inner.regrab_wait, time);
    c->remaining -= time;
}

static bool climb_is_pressed(const heft_motor *motor, const heft_climb_input *input) {
    return motor->jump_wait > 0.0f && !input->forbid;
}

// Plans from where this tick's ride will have put the motor, since the ledge has moved already.
static void climb_from_ground(heft_climber *c) {
    const bool pressed = climb_is_pressed(c->motor, c->input);
    // With no press it looks only to draw what a press would find.
    const bool looks = pressed || heft_debug_is_on(c->context);
    const bool walks = !pressed && heft_plan_may_follow_walk(c->climb, c->def, c->motor, c->input);
    heft_motor ridden = *c->motor;
    heft_climber trial = *c;
    trial.motor = &ridden;
    heft_motor_ride(&ridden, &trial.prober.mover);
    heft_plan plan;
    heft_refusal refusal = HEFT_REFUSAL_NONE;
    if (heft_mover_free(&trial.prober.mover, &ridden.feet) &&
        ((looks && heft_plan_from_ground(&trial, &plan, &refusal) && pressed) ||
         (walks && heft_plan_from_walk(&trial, &plan)))) {
        *c->motor = ridden;
        heft_move_begin(c, &plan);
        return;
    }
    if (pressed && refusal != HEFT_REFUSAL_NONE) {
        heft_climb_refuse(c, &plan.spot.edge, refusal);
    }
    climb_run_motor(c, c->remaining, true);
}

typedef struct climb_moment {
    heft_motor motor;
    heft_events events;
    float regrab_wait, remaining;
} climb_moment;

// Flies on from `moment` for `time`, and says whether an edge can be caught there.
static bool climb_fly(heft_climber *c, const climb_moment *moment, float time, heft_plan *plan) {
    *c->motor = moment->motor;
    c->climb->inner.regrab_wait = moment->regrab_wait;
    c->remaining = moment->remaining;
    if (c->context->events) {
        *c->context->events = moment->events;
    }
    climb_run_motor(c, time, true);
    return c->motor->mode == HEFT_MOTOR_AIR && c->motor->crushed <= 0.0f &&
           c->climb->inner.regrab_wait <= 0.0f && heft_plan_from_air(c, plan);
}

// Halves its way to the first moment of a catch, so that the grip is the same at every tick rate.
static void climb_from_air(heft_climber *c) {
    const climb_moment moment = {*c->motor,
                                 c->context->events ? *c->context->events : (heft_events){0},
                                 c->climb->inner.regrab_wait, c->remaining};
    const float fall = heft_min(fabsf(c->motor->inner.drive.y), c->motor_def->max_fall_speed);
    float late = fall * c->remaining > CLIMB_CATCH_FALL ? CLIMB_CATCH_FALL / fall : c->remaining;
    heft_plan plan;
    if (!climb_fly(c, &moment, late, &plan)) {
        return;
    }
    for (float early = 0.0f; late - early > CLIMB_CATCH_SLICE;) {
        const float middle = 0.5f * (early + late);
        if (climb_fly(c, &moment, middle, &plan)) {
            late = middle;
        } else {
            early = middle;
        }
    }
    if (climb_fly(c, &moment, late, &plan)) {
        heft_move_begin(c, &plan);
    }
}

static void climb_move_freely(heft_climber *c) {
    if (c->motor->mode == HEFT_MOTOR_GROUND) {
        climb_from_ground(c);
    } else if (c->motor->mode != HEFT_MOTOR_AIR || c->input->forbid) {
        climb_run_motor(c, c->remaining, true);
    }
    while (c->motor->mode == HEFT_MOTOR_AIR && c->climb->phase == HEFT_CLIMB_NONE &&
           c->remaining > 0.0f) {
        climb_from_air(c);
    }
}

// Notes how fast the held body moves, and lets go of one that has gone or tipped over.
static void climb_check_hold(heft_climber *c) {
    heft_motor *motor = c->motor;
    heft_transform pose;
    const bool led = motor->mode == HEFT_MOTOR_LED;
    if (led && !heft_body_pose(c->context, c->climb->body, &pose) && heft_hang_regrip(c)) {
        heft_body_pose(c->context, c->climb->body, &motor->inner.ground_pose);
    }
    if (!led || !heft_body_pose(c->context, c->climb->body, &pose) ||
        heft_rotate(pose.rotation, c->climb->inner.up).y < c->prober.mover.least_up) {
        heft_climb_drop(c);
        return;
    }
    float turn;
    const heft_vec3 motion = heft_ride_motion(motor->inner.ground_pose, pose, motor->feet, &turn);
    motor->ground_velocity = heft_ride_velocity(motion, turn, c->context->dt);
}

// Fills in what the host sees of a climb, or ends one whose grips are gone.
static void climb_show(heft_climber *c) {
    heft_climb *climb = c->climb;
    if (!heft_hands_place(c) || (heft_climb_is_hanging(climb) && !heft_hands_grip(c))) {
        heft_climb_drop(c);
        return;
    }
    climb->can_free_hand = c->def->one_hand_free && heft_climb_is_hanging(climb);
    climb->hand_is_free = climb->can_free_hand && climb->inner.freed != 0 &&
                          climb->inner.freed == c->input->free_hand;
    heft_body_pose(c->context, climb->body, &c->motor->inner.ground_pose);
}

static void climb_move_held(heft_climber *c, heft_vec3 start) {
    heft_climb *climb = c->climb;
    heft_motor *motor = c->motor;
    const float time = c->remaining;
    for (int i = 0; i < CLIMB_MOST_PHASES && climb->phase != HEFT_CLIMB_NONE; i++) {
        heft_motor_resize(motor, c->motor_def, &c->prober.mover, climb->inner.crouches != 0);
        if (heft_climb_is_hanging(climb)) {
            heft_hang_advance(c);
        } else {
            heft_move_advance(c);
        }
        if (c->remaining <= HEFT_TIME_SLACK && motor->mode == HEFT_MOTOR_LED) {
            break;
        }
    }
    heft_motor_blend_crouch(motor, time - c->remaining);
    if (climb->phase != HEFT_CLIMB_NONE) {
        climb_show(c);
    }
    if (climb->phase != HEFT_CLIMB_NONE) {
        const heft_vec3 motion = heft_subtract(motor->feet, start);
        motor->velocity =
            heft_subtract(heft_ride_velocity(motion, 0.0f, c->context->dt), motor->ground_velocity);
        motor->mode_time += c->context->dt;
        heft_hang_look_ahead(c);
    }
}

static heft_status climb_check(const heft_climb *climb, const heft_motor *motor,
                               const heft_motor_def *motor_def, const heft_climb_input *input) {
    const float numbers[] = {input->stick.x, input->stick.y, input->look.x, input->look.y,
                             input->look.z};
    heft_status status =
        motor ? heft_section_check(&heft_motor_section, motor_def, NULL) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_motor_check(motor, &input->motor);
    }
    if (status == HEFT_OK) {
        status = heft_check_floats(numbers, HEFT_COUNT_OF(numbers));
    }
    if (status == HEFT_OK && input->free_hand > HEFT_RIGHT + 1) {
        return HEFT_ERROR_RANGE;
    }
    const bool on_path =
        climb->inner.path_count - 1 < HEFT_CLIMB_PATH_POINTS && climb->inner.duration > 0.0f;
    const bool sound = climb->phase == HEFT_CLIMB_NONE ||
                       (climb->phase <= HEFT_CLIMB_DROP && on_path &&
                        climb->inner.travelling <= 2 && climb->inner.freed <= 2);
    return status == HEFT_OK && !sound ? HEFT_ERROR_STATE : status;
}

heft_status heft_climb_init(heft_climb *climb) {
    if (!climb) {
        return HEFT_ERROR_NULL;
    }
    *climb = (heft_climb){0};
    return HEFT_OK;
}

static heft_climber climb_open(heft_climb *climb, const heft_climb_def *def, heft_motor *motor,
                               const heft_motor_def *motor_def, const heft_climb_input *input,
                               const heft_context *context) {
    return (heft_climber){
        .climb = climb,
        .motor = motor,
        .def = def,
        .motor_def = motor_def,
        .input = input,
        .context = context,
        .prober = heft_prober_make(heft_mover_of_motor(context, motor, motor_def), def->gap_reach)};
}

// Most ticks are a plain run, in which no climb can start, and pay nothing for climbing.
static bool climb_only_runs(const heft_climb *climb, const heft_climb_def *def,
                            const heft_motor *motor, const heft_climb_input *input,
                            const heft_context *context) {
    return climb->phase == HEFT_CLIMB_NONE && motor->mode == HEFT_MOTOR_GROUND &&
           !climb_is_pressed(motor, input) && !heft_debug_is_on(context) &&
           !heft_plan_may_follow_walk(climb, def, motor, input);
}

heft_status heft_climb_step(heft_climb *climb, const heft_climb_def *def, heft_motor *motor,
                            const heft_motor_def *motor_def, const heft_climb_input *input,
                            const heft_context *context) {
    heft_status status = heft_check_step(climb, &heft_climb_section, def, input, context);
    if (status == HEFT_OK) {
        status = climb_check(climb, motor, motor_def, input);
    }
    if (status != HEFT_OK) {
        return status;
    }
    if (climb->phase == HEFT_CLIMB_NONE && motor->mode == HEFT_MOTOR_LED) {
        // The host leads it.
        climb->inner.regrab_wait = heft_time_count_down(climb->inner.regrab_wait, context->dt);
        return heft_motor_step(motor, motor_def, &input->motor, context);
    }
    heft_motor_press(motor, motor_def, &input->motor);
    if (climb_only_runs(climb, def, motor, input, context)) {
        heft_motor_advance(motor, motor_def, &input->motor, context, true);
        climb->inner.regrab_wait = heft_time_count_down(climb->inner.regrab_wait, context->dt);
        return HEFT_OK;
    }
    heft_climber c = climb_open(climb, def, motor, motor_def, input, context);
    const heft_vec3 start = motor->feet;
    c.remaining = context->dt;
    if (climb->phase != HEFT_CLIMB_NONE) {
        climb_check_hold(&c);
    }
    if (climb->phase == HEFT_CLIMB_NONE) {
        climb_move_freely(&c);
    }
    if (climb->phase != HEFT_CLIMB_NONE) {
        climb_move_held(&c, start);
    }
    if (climb->phase == HEFT_CLIMB_NONE && c.remaining > 0.0f) {
        climb_run_motor(&c, c.remaining, false);
    }
    return HEFT_OK;
}

// The opening check of the calls that take no time.
static heft_status climb_check_call(const heft_climb *climb, const heft_climb_def *def,
                                    const heft_motor *motor, const heft_motor_def *motor_def,
                                    const heft_climb_input *input, const heft_context *context) {
    heft_status status = climb ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_section_check(&heft_climb_section, def, NULL);
    }
    return status == HEFT_OK ? climb_check(climb, motor, motor_def, input) : status;
}

static heft_refusal climb_plan_grab(heft_climber *c, const heft_ledge *ledge, heft_plan *plan) {
    const heft_vec3 normal = heft_heading(ledge->normal);
    heft_edge edge = {0};
    *plan =
        (heft_plan){.spot.edge = {.body = ledge->body, .point = ledge->point, .normal = normal}};
    if (heft_distance(ledge->point, c->motor->feet) > CLIMB_FARTHEST_GRAB) {
        return HEFT_REFUSAL_TOO_HIGH;
    }
    if (!heft_edge_around(&c->prober, ledge->point, normal, &edge)) {
        return edge.flags & HEFT_BODY_UNCLIMBABLE ? HEFT_REFUSAL_UNCLIMBABLE : HEFT_REFUSAL_NO_ROOM;
    }
    if (heft_climb_is_hanging(c->climb) && c->motor->mode == HEFT_MOTOR_LED) {
        return heft_plan_hop(c, &edge, plan);
    }
    const bool busy = c->climb->phase != HEFT_CLIMB_NONE || c->motor->mode == HEFT_MOTOR_STAGGER;
    return busy ? HEFT_REFUSAL_BLOCKED : heft_plan_to_edge(c, &edge, plan);
}

heft_status heft_climb_grab(heft_climb *climb, const heft_climb_def *def, heft_motor *motor,
                            const heft_motor_def *motor_def, const heft_ledge *ledge,
                            const heft_context *context, uint32_t *refusal) {
    if (!ledge) {
        return HEFT_ERROR_NULL;
    }
    // An input carries the ledge's numbers through the usual checks.
    const heft_climb_input numbers = {.motor.move = ledge->point, .look = ledge->normal};
    const heft_status status = climb_check_call(climb, def, motor, motor_def, &numbers, context);
    if (status != HEFT_OK || heft_length(heft_heading(ledge->normal)) == 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const heft_climb_input nothing = {0};
    heft_climber c = climb_open(climb, def, motor, motor_def, &nothing, context);
    heft_plan plan;
    const heft_refusal answer = climb_plan_grab(&c, ledge, &plan);
    if (answer == HEFT_REFUSAL_NONE) {
        heft_move_begin(&c, &plan);
        heft_motor_follow(motor, &c.prober.mover, motor->feet, motor->yaw);
        climb_show(&c);
    } else {
        heft_climb_refuse(&c, &plan.spot.edge, answer);
    }
    if (refusal) {
        *refusal = answer;
    }
    return HEFT_OK;
}

heft_status heft_climb_let_go(heft_climb *climb, const heft_climb_def *def, heft_motor *motor,
                              const heft_motor_def *motor_def, const heft_context *context) {
    const heft_climb_input nothing = {0};
    const heft_status status = climb_check_call(climb, def, motor, motor_def, &nothing, context);
    if (status == HEFT_OK && climb->phase != HEFT_CLIMB_NONE) {
        heft_climber c = climb_open(climb, def, motor, motor_def, &nothing, context);
        heft_climb_drop(&c);
    }
    return status;
}
