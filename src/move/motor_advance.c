// A tick in which nothing happens is one move. One that meets a wall is cut into the slices that a
// 240 Hz tick would take, and a landing or a fall is closed in on by halving. So events come at the
// same moments at every tick rate, and only eventful ticks pay for it.
#include "move/motor_parts.h"

#include <heft/timer.h>

#define ADVANCE_WALL_SLICE (1.01f / 240.0f) // s
#define ADVANCE_EVENT_SLICE 0.0006f         // s
#define ADVANCE_REFINEMENTS 96              // tries in a tick, after which any slice is taken
#define ADVANCE_MOST_SLICES 1024
#define ADVANCE_SOFT_LANDING 1.0f // m/s below which a landing is no event
#define ADVANCE_CRUSH_TIME 0.25f  // s after which a crushed capsule is squeezed out
#define ADVANCE_CRUSH_DEPTH 0.3f  // in radii, at which it is squeezed out at once
#define ADVANCE_SHOVE_SPEED 0.1f  // m/s below which debris is left alone
#define ADVANCE_JUMP_STRENGTH 0.5f
#define ADVANCE_ROLL_STRENGTH 0.6f

typedef struct advance_tick {
    const heft_motor_def *def;
    const heft_motor_input *input;
    heft_mover *mover;
    float ground_turn; // rad in this tick
    float remaining;   // s
    bool deflected;
    bool dashing; // in the last slice
} advance_tick;

typedef enum advance_outcome {
    ADVANCE_PLAIN,
    ADVANCE_TOO_FAR,
    ADVANCE_DEFLECTED,
    ADVANCE_EVENT,
    ADVANCE_CRUSHED,
} advance_outcome;

static void advance_emit(const advance_tick *tick, heft_event event) {
    event.late = tick->remaining;
    heft_emit(tick->mover->context, event);
}

// s that the input's dash goes on for, or 0.
static float advance_dash_left(const heft_motor *motor, const advance_tick *tick) {
    const float left = tick->input->dash_time - (tick->mover->context->dt - tick->remaining);
    return left > 0.1f * HEFT_TIME_SLACK && motor->mode <= HEFT_MOTOR_AIR ? left : 0.0f;
}

static void advance_start_roll(heft_motor *motor, const advance_tick *tick) {
    if (!tick->input->roll || motor->mode != HEFT_MOTOR_GROUND) {
        return;
    }
    const heft_vec3 stick = heft_heading(tick->input->move);
    heft_event event = heft_motor_event(motor, HEFT_EVENT_ROLL, ADVANCE_ROLL_STRENGTH);
    event.direction = heft_length(stick) > 0.0f ? stick : heft_direction(motor->yaw, 0.0f);
    event.speed = tick->def->roll_distance / tick->def->roll_time;
    heft_motor_set_mode(motor, HEFT_MOTOR_ROLL);
    motor->thrust = heft_scale(event.direction, tick->def->roll_distance);
    advance_emit(tick, event);
}

static void advance_start_jump(heft_motor *motor, const advance_tick *tick) {
    const bool in_time = motor->mode == HEFT_MOTOR_AIR && motor->inner.coyote > 0.0f;
    if (motor->jump_wait <= 0.0f || !(motor->mode == HEFT_MOTOR_GROUND || in_time) ||
        (tick->input->dash_hovers && advance_dash_left(motor, tick) > 0.0f)) {
        return;
    }
    heft_event event = heft_motor_event(motor, HEFT_EVENT_JUMP, ADVANCE_JUMP_STRENGTH);
    event.direction = heft_v3(0, 1, 0);
    event.speed = sqrtf(2.0f * tick->def->gravity * tick->def->jump_height);
    advance_emit(tick, event);
    heft_motor_set_ground(motor, NULL);
    heft_motor_set_mode(motor, HEFT_MOTOR_AIR);
    motor->inner.drive.y = event.speed;
    motor->jump_wait = 0.0f;
    motor->inner.coyote = 0.0f;
}

// A roll runs on into the speed that the stick asks for, so with none it covers just its distance.
static void advance_end_thrust(heft_motor *motor, const advance_tick *tick) {
    const float length = heft_motor_mode_length(motor, tick->def);
    if (length <= 0.0f || !heft_time_reached(motor->mode_time, length)) {
        return;
    }
    if (motor->grounded) {
        motor->inner.drive = heft_shorten(
            motor->inner.drive, heft_length(heft_motor_wish(motor, tick->def, tick->input)));
    }
    heft_motor_set_mode(motor, motor->grounded ? HEFT_MOTOR_GROUND : HEFT_MOTOR_AIR);
}

static bool advance_collide(const heft_motor *motor, heft_mover *mover, heft_vec3 motion,
                            heft_moved *moved) {
    if (motor->grounded) {
        return heft_mover_walk(mover, motor->feet, motor->ground_normal, motion, moved);
    }
    const bool falling = motor->inner.drive.y + heft_min(motor->ground_velocity.y, 0.0f) <= 0.0f;
    return heft_mover_fly(mover, motor->feet, motion, falling, moved);
}

// When a move finds no room, the capsule stays: first with its fall alone, then with no move.
static bool advance_stay(const heft_motor *motor, heft_mover *mover, float fall,
                         heft_moved *moved) {
    if (!advance_collide(motor, mover, heft_v3(0, fall, 0), moved)) {
        const heft_hit rest = {.body = motor->ground,
                               .normal = motor->ground_normal,
                               .material = motor->ground_material};
        *moved = (heft_moved){.feet = motor->feet, .ground = rest, .bumped = fall > 0.0f};
        if (!heft_mover_free(mover, &moved->feet)) {
            return false;
        }
        // What stops a fall holds the capsule up.
        moved->grounded = motor->grounded || (fall < 0.0f && moved->feet.y >= motor->feet.y);
    }
    moved->deflected = true;
    return true;
}

static void advance_take_ground(heft_motor *motor, const advance_tick *tick,
                                const heft_moved *moved) {
    const bool changed = moved->grounded != (motor->grounded != 0);
    heft_motor_set_ground(motor, moved->grounded ? &moved->ground : NULL);
    if (changed) {
        motor->inner.drive.y = 0.0f;
        motor->inner.coyote = moved->grounded ? 0.0f : tick->def->coyote_time;
    }
    if (changed && heft_motor_mode_length(motor, tick->def) <= 0.0f) {
        heft_motor_set_mode(motor, moved->grounded ? HEFT_MOTOR_GROUND : HEFT_MOTOR_AIR);
    }
}

// Advances `motor`, which is a copy that the caller may throw away.
static advance_outcome advance_try(heft_motor *motor, advance_tick *tick, float time) {
    heft_vec3 motion = heft_motor_drive(motor, tick->def, tick->input, tick->dashing, time);
    if (heft_length(motion) > HEFT_MOVER_STRIDE * tick->mover->radius) {
        return ADVANCE_TOO_FAR;
    }
    if (tick->ground_turn != 0.0f && motor->grounded) {
        // The ground turns each bit of the move by the share of the tick that comes after it.
        const float share = (tick->remaining - 0.5f * time) / tick->mover->context->dt;
        motion = heft_rotate(heft_quat_from_yaw(share * tick->ground_turn), motion);
    }
    heft_moved moved;
    if (!advance_collide(motor, tick->mover, motion, &moved) &&
        !advance_stay(motor, tick->mover, motion.y, &moved)) {
        return ADVANCE_CRUSHED;
    }
    const bool stopped = moved.bumped && motor->inner.drive.y + motor->ground_velocity.y > 0.0f;
    const bool eventful = stopped || moved.grounded != (motor->grounded != 0);
    motor->feet = moved.feet;
    if (stopped) {
        motor->inner.drive.y = -motor->ground_velocity.y;
    }
    motor->mode_time += time;
    motor->jump_wait = heft_time_count_down(motor->jump_wait, time);
    motor->inner.coyote = heft_time_count_down(motor->inner.coyote, time);
    advance_take_ground(motor, tick, &moved);
    if (eventful) {
        return ADVANCE_EVENT;
    }
    return moved.deflected ? ADVANCE_DEFLECTED : ADVANCE_PLAIN;
}

static void advance_commit(heft_motor *motor, const heft_motor *next, advance_tick *tick,
                           float time) {
    const float fall = -motor->inner.drive.y;
    const bool landed = next->grounded && !motor->grounded;
    const bool boarded = next->grounded && (landed || next->ground != motor->ground);
    // New ground was reached somewhere in the slice, but ground found by a first step was there all
    // along.
    const float share = motor->grounded && motor->ground == 0 ? 1.0f : 0.5f;
    *motor = *next;
    tick->remaining = time < tick->remaining ? tick->remaining - time : 0.0f;
    if (boarded) {
        heft_motor_board(motor, tick->mover->context);
        motor->inner.ride_owed = tick->remaining + share * time;
    }
    if (landed && fall >= ADVANCE_SOFT_LANDING) {
        const float strength = heft_min(fall / tick->def->hard_landing, 1.0f);
        heft_event event = heft_motor_event(motor, HEFT_EVENT_LAND, strength);
        event.direction = heft_v3(0, -1, 0);
        event.speed = fall;
        advance_emit(tick, event);
    }
    advance_end_thrust(motor, tick);
}

// The longest slice that an outcome may have.
static float advance_longest(advance_outcome outcome, float time, bool refine) {
    if (outcome == ADVANCE_TOO_FAR) {
        return 0.5f * time;
    }
    if (!refine || outcome == ADVANCE_PLAIN) {
        return time;
    }
    return outcome == ADVANCE_EVENT ? heft_max(0.5f * time, ADVANCE_EVENT_SLICE)
                                    : ADVANCE_WALL_SLICE;
}

// Returns false when the capsule is crushed.
static bool advance_slices(heft_motor *motor, advance_tick *tick) {
    float time = tick->remaining;
    bool closing_in = false;
    for (int tries = 0; tries < ADVANCE_MOST_SLICES && tick->remaining > 0.0f; tries++) {
        advance_start_jump(motor, tick);
        const float to_go = heft_motor_mode_length(motor, tick->def) - motor->mode_time;
        if (to_go > HEFT_TIME_SLACK) {
            time = heft_min(time, to_go);
        }
        const float dash_left = advance_dash_left(motor, tick);
        tick->dashing = dash_left > 0.0f;
        if (tick->dashing) {
            time = heft_min(time, dash_left);
        }
        if (time > tick->remaining - 0.1f * HEFT_TIME_SLACK) {
            time = tick->remaining;
        }
        heft_motor next = *motor;
        const advance_outcome outcome = advance_try(&next, tick, time);
        if (outcome == ADVANCE_CRUSHED) {
            return false;
        }
        const float longest = advance_longest(outcome, time, tries < ADVANCE_REFINEMENTS);
        if (time > longest) {
            while (time > longest) {
                time *= 0.5f;
            }
            closing_in = true;
            continue;
        }
        advance_commit(motor, &next, tick, time);
        tick->deflected |= outcome == ADVANCE_DEFLECTED;
        if (outcome == ADVANCE_EVENT || (outcome == ADVANCE_PLAIN && !closing_in)) {
            time = tick->remaining;
        }
        closing_in = false;
    }
    // After a landing at the tick's very end, the press would otherwise go to a ledge.
    advance_start_jump(motor, tick);
    return true;
}

// Ducks under what comes down on it, if the def can crouch and that makes room.
static bool advance_duck(heft_motor *motor, advance_tick *tick) {
    heft_mover low = *tick->mover;
    heft_mover_crouch(&low, tick->def);
    if (low.height >= tick->mover->height || !heft_mover_free(&low, &motor->feet)) {
        return false;
    }
    heft_motor_resize(motor, tick->def, tick->mover, true);
    return true;
}

// A crushed capsule stays where it was, so that it is never pressed through a wall.
static void advance_crush(heft_motor *motor, advance_tick *tick, heft_vec3 start) {
    heft_mover *mover = tick->mover;
    motor->feet = start;
    motor->crushed += mover->context->dt;
    motor->mode_time += tick->remaining;
    motor->jump_wait = 0.0f;
    motor->inner.drive = heft_v3(0, 0, 0);
    advance_end_thrust(motor, tick);
    heft_nearby nearby;
    heft_mover_look(mover, start, &nearby);
    const bool deep = nearby.count && nearby.hits[0].depth > ADVANCE_CRUSH_DEPTH * mover->radius;
    if ((deep || heft_time_reached(motor->crushed, ADVANCE_CRUSH_TIME)) &&
        heft_mover_squeeze_out(mover, &motor->feet)) {
        const heft_moved loose = {.feet = motor->feet};
        advance_take_ground(motor, tick, &loose);
        motor->ground_velocity = heft_v3(0, 0, 0);
        heft_event event = heft_motor_event(motor, HEFT_EVENT_ESCAPE, 1.0f);
        event.direction = heft_normalize(heft_subtract(motor->feet, start));
        advance_emit(tick, event);
    }
}

static void advance_shove_debris(const heft_motor *motor, const advance_tick *tick) {
    const heft_vec3 velocity = heft_flatten(motor->velocity);
    const float speed = heft_length(velocity);
    for (uint32_t i = 0; i < tick->mover->debris_count && speed > ADVANCE_SHOVE_SPEED; i++) {
        const heft_hit *debris = &tick->mover->debris[i];
        heft_event event = heft_event_at_hit(HEFT_EVENT_SHOVE, debris);
        // Ahead, and a little to the side that it lies on, as a foot would send it.
        event.direction = heft_heading(
            heft_add_scaled(heft_scale(velocity, 1.0f / speed), debris->normal, -0.5f));
        event.speed = speed;
        event.strength = heft_min(speed / heft_max(tick->def->sprint_speed, 1.0f), 1.0f);
        advance_emit(tick, event);
    }
}

// m/s that the motor would move at with nothing in the way.
static heft_vec3 advance_drive(const heft_motor *motor, const advance_tick *tick) {
    return tick->dashing ? heft_raise(heft_motor_dash(tick->input), motor->inner.drive.y)
                         : motor->inner.drive;
}

// A pushable body stops the motor, so the push is what the motor would have moved at.
static void advance_push_bodies(const heft_motor *motor, const advance_tick *tick) {
    for (uint32_t i = 0; i < tick->mover->pushable_count; i++) {
        heft_event event = heft_event_at_hit(HEFT_EVENT_PUSH, &tick->mover->pushables[i]);
        event.direction = heft_heading(heft_scale(event.normal, -1.0f));
        event.speed = heft_dot(advance_drive(motor, tick), event.direction);
        event.strength = heft_min(event.speed / heft_max(tick->def->sprint_speed, 1.0f), 1.0f);
        if (event.speed > ADVANCE_SHOVE_SPEED &&
            !(motor->grounded && event.body == motor->ground)) {
            advance_emit(tick, event);
        }
    }
}

static heft_vec3 advance_velocity(const heft_motor *motor, const advance_tick *tick,
                                  heft_vec3 start) {
    heft_vec3 velocity = advance_drive(motor, tick);
    if (tick->deflected) {
        const heft_vec3 level = heft_flatten(heft_subtract(motor->feet, start));
        velocity = heft_shorten(heft_scale(level, 1.0f / tick->mover->context->dt),
                                heft_length(heft_flatten(velocity)));
    }
    velocity.y = motor->grounded ? heft_mover_rise(tick->mover, motor->ground_normal, velocity)
                                 : motor->inner.drive.y;
    return velocity;
}

void heft_motor_advance(heft_motor *motor, const heft_motor_def *def, const heft_motor_input *input,
                        const heft_context *context, bool ride) {
    heft_mover mover = heft_mover_of_motor(context, motor, def);
    advance_tick tick = {.def = def, .input = input, .mover = &mover, .remaining = context->dt};
    const heft_vec3 start = motor->feet;
    tick.ground_turn = ride ? heft_motor_ride(motor, &mover) : 0.0f;
    heft_motor_resize(motor, def, &mover, input->crouch != 0);
    const heft_vec3 carried = motor->feet;
    advance_start_roll(motor, &tick);
    if (advance_slices(motor, &tick) ||
        (advance_duck(motor, &tick) && advance_slices(motor, &tick))) {
        motor->crushed = 0.0f;
    } else {
        advance_crush(motor, &tick, start);
    }
    motor->velocity = advance_velocity(motor, &tick, carried);
    heft_motor_blend_crouch(motor, context->dt);
    advance_shove_debris(motor, &tick);
    advance_push_bodies(motor, &tick);
}
