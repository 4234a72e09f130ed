// How the motor would move with nothing in its way, in closed form. Walls never change the drive:
// they only bend the path, which keeps the outcome the same at every tick rate.
#include "move/motor_parts.h"

#include <heft/timer.h>

// How much of its starting speed a thrust has lost by its end, as (first - last) / (first + last).
#define DRIVE_ROLL_FADE 0.45f
#define DRIVE_STAGGER_FADE 1.0f
#define DRIVE_DEAD_ZONE 1e-3f // of a move or a facing, below which it has no direction

heft_vec3 heft_motor_stick(const heft_motor_input *input) {
    return heft_shorten(heft_flatten(input->move), 1.0f);
}

heft_vec3 heft_motor_dash(const heft_motor_input *input) {
    return heft_shorten(heft_flatten(input->dash), HEFT_MOTOR_FASTEST);
}

heft_vec3 heft_motor_wish(const heft_motor *motor, const heft_motor_def *def,
                          const heft_motor_input *input) {
    float speed = input->sprint ? def->sprint_speed : def->run_speed;
    if (motor->crouched) {
        speed = def->run_speed * (1.0f - def->crouch_slow);
    }
    return heft_scale(heft_motor_stick(input), speed * (1.0f - input->slow));
}

float heft_motor_mode_length(const heft_motor *motor, const heft_motor_def *def) {
    if (motor->mode == HEFT_MOTOR_ROLL) {
        return def->roll_time;
    }
    return motor->mode == HEFT_MOTOR_STAGGER ? def->stagger_time : 0.0f;
}

// Accelerates evenly toward `wish`, holds it once there, and returns the distance covered.
static heft_vec3 drive_toward(heft_vec3 *velocity, heft_vec3 wish, float acceleration, float time) {
    const heft_vec3 before = *velocity;
    const float change = heft_distance(wish, before);
    const float possible = acceleration * time;
    if (change > possible) {
        *velocity = heft_lerp(before, wish, possible / change);
        return heft_scale(heft_add(before, *velocity), 0.5f * time);
    }
    *velocity = wish;
    const float gaining = change > 0.0f ? change / acceleration : 0.0f;
    return heft_add_scaled(heft_scale(wish, time), heft_subtract(before, wish), 0.5f * gaining);
}

static heft_vec3 drive_thrust(const heft_motor *motor, float length, float time,
                              heft_vec3 *velocity) {
    const float fade = motor->mode == HEFT_MOTOR_ROLL ? DRIVE_ROLL_FADE : DRIVE_STAGGER_FADE;
    const float from = heft_min(motor->mode_time / length, 1.0f);
    const float to = heft_min((motor->mode_time + time) / length, 1.0f);
    *velocity = heft_scale(motor->thrust, (1.0f + fade - 2.0f * fade * to) / length);
    return heft_scale(motor->thrust, (to - from) * (1.0f + fade - fade * (to + from)));
}

static void drive_turn(heft_motor *motor, const heft_motor_def *def, const heft_motor_input *input,
                       float time) {
    heft_vec3 toward = heft_flatten(input->facing);
    if (motor->mode == HEFT_MOTOR_ROLL) {
        toward = motor->thrust;
    } else if (heft_length(toward) < DRIVE_DEAD_ZONE) {
        toward = heft_flatten(input->move);
    }
    if (motor->mode == HEFT_MOTOR_STAGGER || heft_length(toward) < DRIVE_DEAD_ZONE) {
        return;
    }
    const float goal = heft_yaw_of(toward);
    const float left = heft_wrap_angle(goal - motor->yaw);
    motor->yaw = heft_wrap_angle(goal - heft_approach(left, 0.0f, def->turn_speed * time));
}

heft_vec3 heft_motor_drive(heft_motor *motor, const heft_motor_def *def,
                           const heft_motor_input *input, bool dashing, float time) {
    heft_vec3 level = heft_flatten(motor->inner.drive);
    heft_vec3 upright = heft_v3(0, motor->inner.drive.y, 0);
    const float length = heft_motor_mode_length(motor, def);
    heft_vec3 motion;
    if (length > 0.0f) {
        motion = drive_thrust(motor, length, time, &level);
    } else if (dashing) {
        // The drive is what the motor goes on with, should the dash end here.
        motion = heft_scale(heft_motor_dash(input), time);
        level =
            heft_shorten(heft_motor_dash(input), heft_length(heft_motor_wish(motor, def, input)));
    } else {
        const float fastest = heft_max(heft_max(def->run_speed, def->sprint_speed), 1.0f);
        const float grip = motor->grounded ? fastest / def->response_time : def->air_acceleration;
        motion = drive_toward(&level, heft_motor_wish(motor, def, input), grip, time);
    }
    if (dashing && input->dash_hovers) {
        upright.y = 0.0f;
    } else if (!motor->grounded) {
        motion.y =
            drive_toward(&upright, heft_v3(0, -def->max_fall_speed, 0), def->gravity, time).y;
    }
    motor->inner.drive = heft_add(level, upright);
    drive_turn(motor, def, input, time);
    return motion;
}
